"""How many of the numerals that a reader sees were checked.

Every numeral counts, whether or not the item is worked, so no edit that checks less can raise the
share.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from claimbook.checking.claims.prose import numbers
from claimbook.model.claim import Claim, Numerals
from claimbook.model.report import Report
from claimbook.model.text import Code, Formula, ItemLink, Phrase, Span, Text
from claimbook.verdict import HOLDING

Fate = Literal["checked", "skipped"]

# Subscripts and labels are matched only to be passed over.
_NUMERAL = re.compile(
    r"(?:_|\\(?:label|tag\*?|\w*ref))\{[^{}]*\}|_\w|(\d+(?:(?:\.|\{,\}|\\,)\d+)*)"
)
_INGREDIENT = re.compile(r"\\(?:left|right|q?quad|[,;:! ])|([\d.]+|\\[a-zA-Z]+|[^\s(){}])")


def is_particular(text: Text) -> bool:
    """False for facts, which are general, and for what is about other texts, such as sources."""
    return not text.part.startswith(("facts/", "sources/", "formal/"))


def count_numerals(report: Report) -> dict[str, Numerals]:
    """By the id of each item or document that was checked."""
    library = report.library
    return {
        name: numerals_of(written.texts, result.claims)
        for name, result in report.results.items()
        if (written := library.items.get(name) or library.documents.get(name))
    }


def in_all(counts: Iterable[Numerals]) -> Numerals:
    rows = ((each.total, each.checked, each.skipped, each.labelled) for each in counts)
    return Numerals(*map(sum, zip(*rows, strict=True)))


def numerals_of(texts: Iterable[Text], claims: tuple[Claim, ...]) -> Numerals:
    holding = [claim for claim in claims if claim.status in HOLDING and not _is_empty(claim)]
    repeats = set(_repeats(holding))
    # Data that no result is computed from could be anything.
    used = {name for claim in holding if claim.status != "input" for name in claim.used}
    fates: dict[tuple[str, int], Fate] = {
        (claim.key, claim.start): "checked"
        for claim in holding
        if claim.status != "input" or used.issuperset(claim.used)
    }
    fates |= {(claim.key, claim.start): "skipped" for claim in claims if claim.status == "skipped"}
    found = Numerals()
    for text in filter(is_particular, texts):
        for span, count in _numerals(text, text.spans, 0, len(text.value)):
            if span and (text.key, span.start) in repeats:
                continue
            fate = fates.get((text.key, span.start)) if span else None
            is_label = isinstance(span, Formula | Phrase) and _is_label(span)
            found.total += count
            found.checked += count * (fate == "checked")
            found.skipped += count * (fate == "skipped")
            found.labelled += count * (is_label and fate is None)
    return found


def _is_empty(claim: Claim) -> bool:
    """`17=17` says nothing, and neither do `2+3=(3+2)` and `$17${= 17}`."""
    links = (link.latex.split("=") for link in claim.links)
    return bool(claim.links) and all(
        len(sides) > 1 and len({*map(_ingredients, sides)}) == 1 for sides in links
    )


def _ingredients(latex: str) -> tuple[str, ...]:
    """Its numbers, commands and signs, sorted, without brackets and spacing."""
    return tuple(sorted(filter(None, _INGREDIENT.findall(latex))))


def _repeats(claims: list[Claim]) -> Iterator[tuple[str, int]]:
    """Repeating a claim checks nothing more, so its numerals are left out of the count."""
    said = set()
    for claim in claims:
        own = tuple(_ingredients(link.latex) for link in claim.links)
        # A bare number is no repeat: two cells of a table may well be alike.
        if "=" in claim.text and own and own in said:
            yield claim.key, claim.start
        said.add(own)


def _is_label(span: Formula | Phrase) -> bool:
    return any(mark.kind == "label" for mark in span.marks)


def _numerals(
    text: Text, spans: tuple[Span, ...], start: int, end: int
) -> Iterator[tuple[Span | None, int]]:
    """How many there are in each span, and in the prose between."""
    for span in spans:
        yield None, sum(1 for _ in numbers(text.value, start, span.start))
        start = span.end
        if isinstance(span, Formula):
            yield span, sum(map(bool, _NUMERAL.findall(span.latex)))
        elif isinstance(span, Code):
            yield None, sum(1 for _ in numbers(text.value, span.start, span.end))
        elif isinstance(span, Phrase | ItemLink) and (words := span.words):
            inside = list(_numerals(text, words.spans, words.start, words.end))
            # `{check}` on a phrase tests what the words say, but none of the numbers in them.
            is_covered = isinstance(span, Phrase) and any(m.kind != "check" for m in span.marks)
            yield from [(span, sum(count for _, count in inside))] if is_covered else inside
    yield None, sum(1 for _ in numbers(text.value, start, end))
