"""The outline of a Markdown body: its sections and their paragraphs."""

import re
from collections.abc import Iterator

from msgspec import Struct

from claimbook.importing.free_text import trim

_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(\S.*)")
_FACTS = re.compile(r"facts(?: (?:&|&amp;|and) assumptions)?|assumptions (?:&|and) facts")


class Line(Struct, frozen=True):
    text: str
    literal: bool
    """Inside a fence, where nothing is a heading, a label or the end of a paragraph."""


class Section(Struct, frozen=True):
    heading: str
    """Empty for what stands before the first heading."""
    lines: list[Line]

    @property
    def name(self) -> str:
        return _name(self.heading)

    @property
    def holds_facts(self) -> bool:
        return bool(_FACTS.fullmatch(self.name))

    @property
    def text(self) -> str:
        return trim("\n".join(line.text for line in self.lines))

    @property
    def paragraphs(self) -> list[list[Line]]:
        paragraphs: list[list[Line]] = [[]]
        for line in self.lines:
            if line.literal or line.text.strip():
                paragraphs[-1].append(line)
            else:
                paragraphs.append([])
        return [paragraph for paragraph in paragraphs if paragraph]


def sections(body: str) -> list[Section]:
    """Split at `##`, or at the outermost headings of a body that has none of that level."""
    lines = [(line, None if line.literal else _HEADING.match(line.text)) for line in _lines(body)]
    levels = {len(heading[1]) for _, heading in lines if heading}
    level = 2 if 2 in levels else min(levels, default=2)
    found = [Section("", [])]
    for line, heading in lines:
        if heading and (len(heading[1]) == level or _FACTS.fullmatch(_name(heading[2]))):
            found.append(Section(re.sub(r"\s#+$", "", heading[2].rstrip()).rstrip(), []))
        else:
            found[-1].lines.append(line)
    return found


def _name(heading: str) -> str:
    return " ".join(heading.lower().strip("*_.:# \t").split())


def _lines(body: str) -> Iterator[Line]:
    fence = ""
    for text in body.split("\n"):
        yield Line(text, literal=bool(fence))
        if fence:
            if text.strip().startswith(fence) and not text.strip().strip(fence[0]):
                fence = ""
        elif opening := _FENCE.match(text):
            fence = opening[1]
