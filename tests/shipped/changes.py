"""The shipped library, and every way to get one of its numbers wrong by one."""

import re
from pathlib import Path
from typing import NamedTuple

import yaml

import claimbook
from claimbook.model.text import Formula, Phrase

LIBRARY = claimbook.load(Path(__file__).parents[2] / "items")
WORKED = sorted(item.id for item in LIBRARY.items.values() if item.inputs)

COUNTING = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
NEXT_WORD = dict(zip(COUNTING.split(), COUNTING.split()[1:], strict=False)) | {
    "fifteen": "sixteen",
    "third": "quarter",
    "thirds": "quarters",
}
DIGITS = re.compile(r"\d+")
DIGITS_OR_WORD = re.compile(r"\d+|\b(?!a\b)[a-z]+")
FIGURES = re.compile(r"^figures:\n(?:  - .*\n)+", re.MULTILINE)


class Change(NamedTuple):
    line: int
    shown: str
    """The formula or phrase, as it reads after the change."""
    file: str


def cases(name):
    return yaml.safe_load((Path(__file__).parent / name).read_text(encoding="utf-8"))


def findings(id, file):
    """Figures are the slow part of a check, and hold no claim."""
    bare = FIGURES.sub(lambda found: "\n" * found[0].count("\n"), file)
    return claimbook.check_item(LIBRARY, id, bare).errors


def _next(number):
    return str(int(number) + 1).zfill(len(number)) if number.isdigit() else NEXT_WORD[number]


def changes(scalar, start, end, pattern=DIGITS):
    """One for each number in this part of a YAML value."""
    value, file = scalar.value, scalar.file.text
    for found in pattern.finditer(value, start, end):
        wrong, index = _next(found[0]), scalar.index(found.start())
        yield Change(
            scalar.position(found.start()).line,
            value[start : found.start()] + wrong + value[found.end() : end],
            file[:index] + wrong + file[index + len(found[0]) :],
        )


def changed_claims(item, claims):
    """Of all that a reader sees in a recomputed claim; the marks are left alone."""
    recomputed = {(claim.key, claim.start) for claim in claims if claim.status != "skipped"}
    for text in item.texts:
        for span in text.all_spans:
            if (text.key, span.start) not in recomputed:
                continue
            if any(mark.kind == "let" for mark in span.marks):
                continue  # it is an input, or a formula that is lent
            if isinstance(span, Formula):
                yield from changes(text, span.latex_start, span.latex_start + len(span.latex))
            elif isinstance(span, Phrase) and {"=", "approx"} & {m.kind for m in span.marks}:
                yield from changes(text, span.words.start, span.words.end, DIGITS_OR_WORD)


def changed_inputs(item):
    for entry in item.inputs:
        yield from changes(entry.value, 0, len(entry.value.value))
