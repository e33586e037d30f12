"""Files, and the way back from a character of a YAML value to its line and column."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import force_setattr

from claimbook.keeping import Kept

_LINE_END = re.compile(r"\r\n?|\n")
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")
# One match stands for at most one visible character of the value.
_VISIBLE = re.compile(r"[^ \t\r\n\x85]")
_PAIR = r"u[dD][89abAB]..\\u...."  # JSON's way to write one character such as 𝔽
_DOUBLE_QUOTED = re.compile(rf"\\(?:x..|{_PAIR}|u.{{4}}|U.{{8}}|.)|{_VISIBLE.pattern}", re.DOTALL)
_SINGLE_QUOTED = re.compile(f"''|{_VISIBLE.pattern}")
_ESCAPED_SPACE = re.compile(r"\\(?:[ntr \t\r\n]|(?:x|u00|U000000)(?:09|0[aAdD]|20))")
_LONGEST_COUNTED = 20_000  # counting lines from the start for every position is quadratic


class Position(Struct, frozen=True, order=True):
    """Lines and columns count from 1."""

    file: str
    line: int = 1
    column: int = 1


class SourceFile(Struct, frozen=True, eq=False, dict=True):
    path: str
    """As findings show it: the library's folder as the user named it, then the file."""
    content: str | Kept[str]
    """The text, or the same compressed."""
    encoding: str = "utf-8"
    has_bom: bool = False

    @property
    def text(self) -> str:
        content = self.content
        return content if isinstance(content, str) else content.value

    def pack(self) -> None:
        """From now on it takes less memory, and longer to read."""
        force_setattr(self, "content", Kept.of(self.text, packed=True))
        vars(self).clear()

    @cached_property
    def line_starts(self) -> Sequence[int]:
        # Each line end becomes one `\n`, and no character moves.
        lines = self.text.replace("\r\n", " \n").replace("\r", "\n").split("\n")
        return array("I", accumulate([len(line) + 1 for line in lines[:-1]], initial=0))

    def position(self, index: int) -> Position:
        line = bisect_right(self.line_starts, index)
        return Position(self.path, line, index - self.line_starts[line - 1] + 1)

    def line(self, number: int) -> str:
        starts = self.line_starts[number - 1 : number + 1]
        if not starts:
            return ""
        return self.text[starts[0] : starts[1] if len(starts) > 1 else None].rstrip("\r\n")


class Scalar(Struct, frozen=True, eq=False, dict=True):
    """A YAML value as the author typed it. `start` and `end` index the file's text."""

    value: str
    file: SourceFile
    start: int
    end: int
    style: str
    """Empty for a plain value, else its first character: a quote, `|` or `>`."""

    def position(self, offset: int = 0) -> Position:
        return self.file.position(self.index(offset))

    def index(self, offset: int) -> int:
        """Where in the file the value's first visible character from `offset` on stands."""
        if (index := self._index_on_its_line(offset)) is not None:
            return index
        offsets, indexes = self._alignment
        if not indexes:
            return self.start
        return indexes[min(bisect_right(offsets, offset - 1), len(indexes) - 1)]

    def _index_on_its_line(self, offset: int) -> int | None:
        """The quick way, for the usual values: those whose lines stand in the file as they are."""
        value, file = self.value, self.file
        if not value[offset : offset + 1].strip() or len(value) > _LONGEST_COUNTED:
            return None
        if self.style != "|":
            start = self.start + len(self.style)
            return (
                start + offset if file.text[start : self.end - len(self.style)] == value else None
            )
        line = bisect_right(file.line_starts, self.start) + 1 + value.count("\n", 0, offset)
        typed = file.line(line)
        rest = value[offset:].partition("\n")[0]
        return file.line_starts[line - 1] + len(typed) - len(rest) if typed.endswith(rest) else None

    @cached_property
    def _alignment(self) -> tuple[list[int], list[int]]:
        # Indentation and folding change only white space, so visible characters pair up in order.
        text = self.file.text
        properties = _PROPERTIES.match(text, self.start, self.end)
        start = properties.end() if properties else self.start
        if self.style in ("|", ">"):
            header = _LINE_END.search(text, start, self.end)
            typed = _VISIBLE.finditer(text, header.end() if header else self.end, self.end)
        elif self.style == "'":
            typed = _SINGLE_QUOTED.finditer(text, start + 1, self.end - 1)
        elif self.style == '"':
            quoted = _DOUBLE_QUOTED.finditer(text, start + 1, self.end - 1)
            typed = (match for match in quoted if not _ESCAPED_SPACE.fullmatch(match[0]))
        else:
            typed = _VISIBLE.finditer(text, start, self.end)
        offsets = [match.start() for match in _VISIBLE.finditer(self.value)]
        return offsets, [match.start() for match in typed]
