"""Filling each `?` with the value that was computed for it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from claimbook.authoring.edits import Edit, save, within
from claimbook.model.claim import Claim
from claimbook.model.item import Item, Written
from claimbook.model.report import Report
from claimbook.model.text import Formula, Phrase, Text

_PLAIN_NUMBER = re.compile(r"-?[\d./]+")

_DECIMAL = re.compile(r"\.\d")
_FRACTION = re.compile(r"\d+/\d+")
_ONLY_FRACTIONS = re.compile(r"(?:\\(?:begin|end)\{pmatrix\}|\d{1,20}+(?!\d)|[-/(),& ]|\\\\)+")
_MOST_PLACES = 8


class Placed(NamedTuple):
    """A claim, with the text and the span that make it."""

    claim: Claim
    text: Text
    span: Formula | Phrase

    @property
    def start(self) -> int:
        """Where `Claim.text` starts in the text."""
        return self.span.latex_start if isinstance(self.span, Formula) else self.span.words.start


def placed(written: Written, claims: Iterable[Claim]) -> Iterator[Placed]:
    """Those of the claims that stand in a text, which the checks of trials do not."""
    by_place = {(claim.key, claim.start): claim for claim in claims}
    for text in written.texts if by_place else ():
        for span in text.all_spans:
            claim = by_place.get((text.key, span.start))
            if claim and isinstance(span, Formula | Phrase):
                yield Placed(claim, text, span)


def fill_placeholders(report: Report) -> list[Claim]:
    """Returns the claims that were filled in."""
    edits, filled = {}, []
    for written in report.library.written:
        result = report.results.get(written.id)
        asking = [claim for claim in (result.claims if result else ()) if any(claim.answers)]
        if answered := [each for each in placed(written, asking) if answers(written, each)]:
            edits[written.file] = filling(written, answered)
            filled += [each.claim for each in answered]
    save(edits)
    return filled


def filling(written: Written, asking: Iterable[Placed]) -> list[Edit]:
    """The edits of the file that fill in these claims."""
    changes: defaultdict[Text, list[Edit]] = defaultdict(list)
    for each in asking:
        changes[each.text] += answers(written, each)
    return [edit for text, new in changes.items() for edit in within(text, new)]


def answers(written: Written, asking: Placed, *, decimals: bool = False) -> list[Edit]:
    """A change to the text for each `?` of a claim whose value is known."""
    claim, text, span = asking
    places = [asking.start + offset for offset, sign in enumerate(claim.text) if sign == "?"]
    if len(places) != len(claim.answers):  # One `?` is in a macro, or in \text.
        return []
    spelled = _as_decimals if decimals or _in_decimals(written) else str
    is_prose = claim.text == "?" and isinstance(span, Phrase)
    return [
        Edit(at, at + 1, _fitted(spelled(answer), text.value[:at], is_prose=is_prose))
        for at, answer in zip(places, claim.answers, strict=True)
        if answer
    ]


def _in_decimals(written: Written) -> bool:
    data = (
        " ".join(entry.value.value for entry in written.inputs) if isinstance(written, Item) else ""
    )
    return bool(_DECIMAL.search(data)) and "/" not in data and "frac" not in data


def _as_decimals(answer: str) -> str:
    """An author who gave decimals gets decimals, where all of them are short and exact."""
    if not _ONLY_FRACTIONS.fullmatch(answer):
        return answer
    values = {found: Fraction(found) for found in _FRACTION.findall(answer)}
    if any(10**_MOST_PLACES % value.denominator or value > 10**9 for value in values.values()):
        return answer
    return _FRACTION.sub(
        lambda found: f"{Decimal(values[found[0]].numerator) / values[found[0]].denominator:f}",
        answer,
    )


def _fitted(answer: str, before: str, *, is_prose: bool) -> str:
    if is_prose and not _PLAIN_NUMBER.fullmatch(answer):
        return f"${answer}$"
    # `\approx?` must not become `\approxe`.
    return f" {answer}" if before[-1:].isalpha() and answer[0].isalpha() else answer
