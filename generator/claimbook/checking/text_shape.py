"""A text's tree as plain data for a digest. How the text was wrapped and marked up is left out.

This is stored data, by way of the digest: no name or order in it may change.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from claimbook.checking.hashing import squeezed
from claimbook.model import prose
from claimbook.model.text import Cite, EquationLink, Formula, ItemLink, Mark, Phrase, Span, Text

Pointer = ItemLink | EquationLink | Cite | prose.Image
Identify = Callable[[Pointer, Text], object]
"""Gives what stands for a target, or nothing. Ids stay out, so that renaming changes nothing."""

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
                yield _formula(text, node, identify)
            case ItemLink(shows="title"):
                yield "item", identify(node, text)
            case ItemLink() if target := identify(node, text):
                yield node.shows, target
            case EquationLink() if target := identify(node, text):
                yield "equation", target
            case Cite() if works := identify(node, text):
                yield "cite", works, [(cited.before, cited.locator) for cited in node.works]
            case prose.Image() if content := identify(node, text):
                yield "picture", content, node.title, shape(text, node.children, identify)
            # The next two go in as typed, as they did when they were only words.
            case prose.Footnote():
                yield from (f" [^{node.label}]: ", *_parts(text, node.children, identify), " ")
            case prose.Alert():
                words = prose.Plain(node.start, node.start, f"[!{node.kind.upper()}] ")
                yield "quote", shape(text, [words, *node.children], identify)
            case prose.Worded(span=ItemLink() as link):
                yield "item", identify(link, text), shape(text, node.children, identify)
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


def _formula(text: Text, formula: Formula, identify: Identify) -> tuple[object, ...]:
    latex, shift = formula.latex, formula.latex_start
    links = formula.references
    for link in reversed(links):
        latex = rf"{latex[: link.start - shift]}\ref{{}}{latex[link.end - shift :]}"
    targets = list(_parts(text, links, identify))
    return "formula", squeezed(latex), formula.display, _marks(formula.marks), *targets


def _marks(marks: tuple[Mark, ...]) -> list[tuple[str, str]]:
    return [(mark.kind, squeezed(mark.argument)) for mark in marks]
