"""Filling each `?` with the value that was computed for it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from claimbook.authoring.edits import Edit, save, within
from claimbook.model.claim import Claim
from claimbook.model.item import Written
from claimbook.model.report import Report
from claimbook.model.text import Formula, Phrase, Text

_PLAIN_NUMBER = re.compile(r"-?[\d./]+")


def fill_placeholders(report: Report) -> list[Claim]:
    """Returns the claims that were filled in."""
    edits, filled = {}, []
    for written in report.library.written:
        result = report.results.get(written.id)
        asking = {(c.key, c.start): c for c in (result.claims if result else ()) if any(c.answers)}
        changes: defaultdict[Text, list[Edit]] = defaultdict(list)
        for text, span in _places(written) if asking else ():
            claim = asking.get((text.key, span.start))
            if claim and (new := _changes(text, span, claim)):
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


def _changes(text: Text, span: Formula | Phrase, claim: Claim) -> list[Edit]:
    start = span.latex_start if isinstance(span, Formula) else span.words.start
    places = [start + offset for offset, sign in enumerate(claim.text) if sign == "?"]
    if len(places) != len(claim.answers):  # a `?` in a macro, or in \text
        return []
    return [
        Edit(
            at,
            at + 1,
            _fitted(answer, text.value[:at], bare=claim.text == "?" and isinstance(span, Phrase)),
        )
        for at, answer in zip(places, claim.answers, strict=True)
        if answer
    ]


def _fitted(answer: str, before: str, *, bare: bool) -> str:
    if bare and not _PLAIN_NUMBER.fullmatch(answer):
        return f"${answer}$"
    # `\approx?` must not become `\approxe`.
    return f" {answer}" if before[-1:].isalpha() and answer[0].isalpha() else answer
