"""Fourteen examples, written as a lecturer would: few marks, and hardly a number that can slip."""

from pathlib import Path

import claimbook
from claimbook.reading.marks import BRACES, LOOKS_LIKE_MARK
from shipped.changes import changes

LIBRARY = claimbook.load(Path(__file__).parents[1] / "libraries/lecture/items")


def marks_in(text):
    starts = (found.start() for found in LOOKS_LIKE_MARK.finditer(text.value))
    return [BRACES.match(text.value, start) for start in starts if text.value[start - 1] in "$]"]


def visible_changes(text):
    start = 0
    for mark in marks_in(text):
        yield from changes(text, start, mark.start())
        start = mark.end()
    yield from changes(text, start, len(text.value))


def test_they_pass_with_no_skip_and_few_marks():
    report = claimbook.check(LIBRARY)
    marks = [mark[0] for item in LIBRARY.items.values() for mark in marks_in(item.statement)]
    assert not report.findings
    assert not [mark for mark in marks if "skip" in mark]
    assert len(marks) - marks.count("{let}") <= 0.3 * len(report.claims)


def test_nearly_every_changed_numeral_is_found():
    every = [(id, c) for id, item in LIBRARY.items.items() for c in visible_changes(item.statement)]
    missed = [id for id, c in every if not claimbook.check_item(LIBRARY, id, c.file).findings]
    assert len(missed) <= 0.05 * len(every), missed
