"""TikZ fences, and the drawings of them that `claimbook draw` records in the library."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from claimbook.latex.macros import definitions_used
from claimbook.model.item import Entry, Written
from claimbook.model.prose import CodeBlock, Plain, walk
from claimbook.model.source import Position
from claimbook.model.text import Text
from claimbook.reading.prose import blocks

LANGUAGES = ("tikz", "tikzcd")
FOLDER = "_drawings"
USUAL_SECONDS = 20
"""The time limit for drawing one."""
MAX_DRAWING_BYTES = 2_000_000
_NAME = re.compile(r"[0-9a-f]{20}\.svg")


class Diagram(Struct, frozen=True):
    text: Text
    fence: CodeBlock
    source: str
    macros: tuple[tuple[str, str], ...]
    """The name and body of each of the library's macros that it uses."""

    @property
    def file_name(self) -> str:
        """It changes with all that the drawing depends on, and with nothing else."""
        lines = [line.strip() for line in self.source.splitlines()]
        content = ascii((self.fence.language, lines, self.macros))
        return f"{sha256(content.encode()).hexdigest()[:20]}.svg"

    def position(self, line: int = 0) -> Position:
        """Of a line of the source, counted from 1. Line 0 opens the fence."""
        offset = self.fence.start
        for _ in range(line):
            offset = self.text.value.find("\n", offset, self.fence.end) + 1 or offset
        return self.text.position(offset)


def diagram_of(text: Text, fence: CodeBlock, macros: Sequence[Entry]) -> Diagram:
    source = "".join(
        node.text if type(node) is Plain else text.value[node.start : node.end]
        for node in fence.children
    ).rstrip()
    definitions = [(entry.name.value, entry.value.value) for entry in macros]
    return Diagram(text, fence, source, definitions_used(source, definitions))


def diagrams_in(written: Written, macros: Sequence[Entry]) -> Iterator[Diagram]:
    for text in written.texts if "tikz" in written.file.text else ():
        for node in walk(blocks(text).children) if "tikz" in text.value else ():
            if type(node) is CodeBlock and node.language in LANGUAGES:
                yield diagram_of(text, node, macros)


def recorded(root: Path) -> frozenset[str]:
    """The names of the library's drawings. A link is none, since it could lead to any file."""
    folder = root / FOLDER
    with suppress(OSError):
        return frozenset(
            file.name
            for file in ([] if folder.is_symlink() else folder.iterdir())
            if _NAME.fullmatch(file.name) and file.is_file() and not file.is_symlink()
            if 0 < file.stat().st_size <= MAX_DRAWING_BYTES
        )
    return frozenset()
