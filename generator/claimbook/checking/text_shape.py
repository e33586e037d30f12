"""A text's tree as plain data for a digest. How the text was wrapped and marked up is left out.

This is stored data, by way of the digest: no name or order in it may change.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from claimbook.checking.hashing import squeezed
from claimbook.model import prose
from claimbook.model.text import Formula, ItemLink, Mark, Phrase, Span, Text

Identify = Callable[[str], object]
"""Gives what stands for a link's target. Ids stay out, so that renaming changes nothing."""

_DETAILS: dict[type[Span], Callable[[Any], tuple[object, ...]]] = {
    prose.Emphasis: lambda node: ("emphasis",),
    prose.Strong: lambda node: ("strong",),
    prose.InlineCode: lambda node: ("code",),
    prose.Link: lambda node: ("link", node.url, node.title),
    prose.Image: lambda node: ("image", node.url, node.title),
    prose.Heading: lambda node: ("heading", node.level),
    prose.Quote: lambda node: ("quote",),
    prose.Divider: lambda node: ("divider",),
    prose.CodeBlock: lambda node: ("code block", node.language, node.caption),
    prose.Listing: lambda node: ("list", node.first),
    prose.ListEntry: lambda node: ("entry", node.number),
    prose.Table: lambda node: ("table",),
    prose.Row: lambda node: ("row",),
    prose.Cell: lambda node: ("cell",),
}


def shape(
    text: Text, nodes: Sequence[Span], identify: Identify, exact: bool = False
) -> list[object]:
    """Runs of words, and a tuple for everything else. White space counts only if `exact`."""
    parts: list[object] = []
    for are_words, run in groupby(_parts(text, nodes, identify), lambda part: type(part) is str):
        if not are_words:
            parts += run
        elif words := "".join(map(str, run)).rstrip():
            parts.append(words if exact else squeezed(words))
    return parts


def _parts(text: Text, nodes: Sequence[Span], identify: Identify) -> Iterator[object]:
    for node in nodes:
        match node:
            case prose.Plain():
                yield node.text
            case Formula():
                yield "formula", squeezed(node.latex), node.display, _marks(node.marks)
            case ItemLink():
                yield "item", identify(node.target)
            case prose.Worded(span=ItemLink() as link):
                yield "item", identify(link.target), shape(text, node.children, identify)
            case prose.Worded(span=Phrase() as phrase):
                yield "phrase", _marks(phrase.marks), shape(text, node.children, identify)
            case prose.Paragraph():
                # Folding a YAML block joins its paragraphs, and that is only reformatting.
                yield from (" ", *_parts(text, node.children, identify), " ")
            case prose.Parent():
                inner = shape(text, node.children, identify, isinstance(node, prose.CodeBlock))
                yield *_DETAILS[type(node)](node), inner
            case prose.LineBreak():
                yield " "
            case _:
                yield text.value[node.start : node.end]


def _marks(marks: tuple[Mark, ...]) -> list[tuple[str, str]]:
    return [(mark.kind, squeezed(mark.argument)) for mark in marks]
