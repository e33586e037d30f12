"""Filling each `?` with the value that was computed for it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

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


def fill_placeholders(report: Report) -> list[Claim]:
    """Returns the claims that were filled in."""
    edits, filled = {}, []
    for written in report.library.written:
        result = report.results.get(written.id)
        asking = {(c.key, c.start): c for c in (result.claims if result else ()) if any(c.answers)}
        changes: defaultdict[Text, list[Edit]] = defaultdict(list)
        for text, span in _places(written) if asking else ():
            claim = asking.get((text.key, span.start))
            if claim and (new := _changes(text, span, claim, _in_decimals(written))):
                changes[text] += new
                filled.append(claim)
        if changes:
            edits[written.file] = [
                edit for text, new in changes.items() for edit in within(text, new)
            ]
    save(edits)
    return filled


def _places(written: Written) -> Iterator[tuple[Text, Formula | Phrase]]:
    yield from written.spans(Formula)
    yield from written.spans(Phrase)


def _changes(text: Text, span: Formula | Phrase, claim: Claim, decimals: bool) -> list[Edit]:
    start = span.latex_start if isinstance(span, Formula) else span.words.start
    places = [start + offset for offset, sign in enumerate(claim.text) if sign == "?"]
    if len(places) != len(claim.answers):  # a `?` in a macro, or in \text
        return []
    return [
        Edit(
            at,
            at + 1,
            _fitted(
                _as_decimals(answer) if decimals else answer,
                text.value[:at],
                bare=claim.text == "?" and isinstance(span, Phrase),
            ),
        )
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


def _fitted(answer: str, before: str, *, bare: bool) -> str:
    if bare and not _PLAIN_NUMBER.fullmatch(answer):
        return f"${answer}$"
    # `\approx?` must not become `\approxe`.
    return f" {answer}" if before[-1:].isalpha() and answer[0].isalpha() else answer
