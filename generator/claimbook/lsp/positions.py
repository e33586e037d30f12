"""Between our indexes into a file's text and the protocol's lines and columns."""

from bisect import bisect_right
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from claimbook.authoring.edits import Edit
from claimbook.model.source import Position, SourceFile
from claimbook.reading.following import place_of


def absolute(path: Path | str) -> Path:
    """Links are not followed, since an editor knows a file by the name that it opened."""
    return Path(place_of(path))


class Grid:
    """The text of a file as the editor has it.

    pygls has its own conversions, but they also break lines at form feeds and the like.
    """

    def __init__(self, uri: str, text: str, codec: PositionCodec) -> None:
        self.uri = uri
        self.file = SourceFile(uri, text.removeprefix("\ufeff"))
        self._units = codec.client_num_units
        # Most editors hide a byte order mark. One that sends it counts it too.
        self._mark = self._units("\ufeff") if text.startswith("\ufeff") else 0

    def position(self, index: int) -> types.Position:
        line = bisect_right(self.file.line_starts, index) - 1
        before = self.file.text[self.file.line_starts[line] : index]
        return types.Position(line, self._units(before) + (0 if line else self._mark))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def location(self, start: int, end: int) -> types.Location:
        return types.Location(self.uri, self.range(start, end))

    def edit(self, edit: Edit) -> types.TextEdit:
        return types.TextEdit(self.range(edit.start, edit.end), edit.text)

    def index(self, position: types.Position) -> int:
        """A position past the end of its line, or of the file, means that end."""
        if position.line >= len(self.file.line_starts):
            return len(self.file.text)
        index = self.file.line_starts[position.line]
        left = position.character - (0 if position.line else self._mark)
        for character in self.file.line(position.line + 1):
            if (left := left - self._units(character)) < 0:
                break
            index += 1
        return index

    def index_of(self, position: Position) -> int:
        starts = self.file.line_starts
        index = starts[min(position.line, len(starts)) - 1] + position.column - 1
        return min(index, len(self.file.text))
