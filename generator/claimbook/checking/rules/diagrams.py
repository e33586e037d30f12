"""The rule on TikZ fences. It runs no TeX."""

from collections.abc import Iterator

from claimbook.checking.problem import Problem
from claimbook.model.item import Written
from claimbook.model.library import Library
from claimbook.reading.diagrams import diagrams_in


def missing_drawings(written: Written, library: Library) -> Iterator[Problem]:
    for diagram in diagrams_in(written, library.settings.macros):
        if diagram.file_name not in library.drawings:
            message = "this diagram has no current drawing, so it shows as source"
            yield Problem(diagram.position(), message, diagram.source, "run `claimbook draw`")
