"""The last step of each reader: a section and its spans become a text, with its marks."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from claimbook.documents.drafts import Draft
from claimbook.model.manuscript import Passage
from claimbook.model.source import SourceFile
from claimbook.model.text import Flaw, Formula, Mark, Span
from claimbook.reading.marks import BRACES, BadMark, read_marks
from claimbook.reading.tables import with_marked_cells

MARK = "\U000f0cb8"
"""Stands in a draft for a comment that holds marks."""

_MARKS = re.compile(rf"(?:{BRACES.pattern}\s*)+", re.DOTALL)
_STRAIGHT_AFTER = re.compile(rf"[\s.,;:!?)>*_{MARK}]{{0,200}}")
_STRAY = "this mark is attached to nothing: put its comment straight after a formula"


def passage(
    file: SourceFile, draft: Draft, spans: Sequence[Span], comments: Mapping[int, str]
) -> Passage:
    """`comments` has what follows `claimbook:` in each comment, by the comment's place."""
    found, flaws = list(spans), []
    for sign in re.finditer(MARK, draft.value):
        at = sign.start()
        index = bisect_right(found, at, key=lambda span: span.start) - 1
        before = found[index] if index >= 0 else None
        try:
            marks = _marks_in(comments.get(draft.places[at], ""))
        except BadMark as problem:
            flaws.append(Flaw(at, at + 1, "mark-invalid", str(problem)))
            continue
        if isinstance(before, Formula) and (
            at < before.end or _STRAIGHT_AFTER.fullmatch(draft.value, before.end, at)
        ):
            latex = before.latex.replace(MARK, " ")
            found[index] = replace(before, latex=latex, marks=before.marks + marks)
        else:
            flaws.append(Flaw(at, at + 1, "mark-stray", _STRAY))
    ordered = tuple(sorted(found + flaws, key=lambda span: span.start))
    # A flaw needs a visible character to point at.
    value = draft.edited([(flaw.start, flaw.end, "%") for flaw in flaws]).value.replace(MARK, " ")
    ordered = with_marked_cells(value, ordered)
    start, end = min(draft.places), max(draft.places) + 1
    return Passage(value, file, start, end, "", f"at/{start}", ordered, draft.places)


def _marks_in(comment: str) -> tuple[Mark, ...]:
    if not _MARKS.fullmatch(comment := comment.strip()):
        raise BadMark("marks stand in braces, as in `claimbook: {false}`")
    return tuple(mark for each in BRACES.findall(comment) for mark in read_marks(each[1:-1]))
