"""What an export gathers as it is written: places in the library, files, works and warnings."""

import re
from bisect import bisect_right

from msgspec import Struct

from claimbook.model.finding import Finding
from claimbook.model.source import Position
from claimbook.reading.diagrams import Diagram

_MARK = re.compile(r"\0(\d+)\0")


class Notes:
    def __init__(self, pictures: str) -> None:
        self.picture_folder = pictures
        self.files: dict[str, bytes] = {}
        """The pictures, by their paths from the LaTeX file."""
        self.diagrams: list[Diagram] = []
        self.works: set[str] = set()
        self.warnings: list[Finding] = []
        self._positions: list[Position] = []

    def mark(self, position: Position) -> str:
        """Says where in the library the LaTeX that follows came from. `finished` takes it out."""
        self._positions.append(position)
        return f"\0{len(self._positions) - 1}\0"

    def warn(self, position: Position, message: str, hint: str | None = None) -> None:
        warning = Finding("export-lossy", position, message, hint=hint, severity="warning")
        self.warnings.append(warning)

    def finished(self, marked: str) -> "Export":
        origins = [
            (number, self._positions[int(found[1])])
            for number, line in enumerate(marked.split("\n"), 1)
            for found in _MARK.finditer(line)
        ]
        return Export(_MARK.sub("", marked), origins, self)


class Export(Struct, frozen=True):
    tex: str
    origins: list[tuple[int, Position]]
    """Lines of the LaTeX, in order, each with a place in the library."""
    notes: Notes

    def position(self, line: int) -> Position | None:
        index = bisect_right(self.origins, line, key=lambda origin: origin[0])
        return self.origins[index - 1][1] if index else None
