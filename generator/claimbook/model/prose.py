"""A text as one tree, from which its HTML, plain text, search words and digest are all made.

Every node is a `Span`, so it knows its range in `Text.value`. The formulas, links and flaws of
`Text.spans` are leaves of the tree: the very objects that were checked.
"""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from msgspec import Struct

from claimbook.model.text import Flaw, Formula, ItemLink, Phrase, Span


class Plain(Span, frozen=True):
    text: str
    """As the reader sees it: escapes and entities are decoded."""


class LineBreak(Span, frozen=True):
    pass


class FootnoteMark(Span, frozen=True):
    number: int
    """The footnotes of a text count from 1, in the order of their first marks."""


class Parent(Span, frozen=True):
    children: Sequence[Span]


class Emphasis(Parent, frozen=True):
    pass


class Strong(Parent, frozen=True):
    pass


class InlineCode(Parent, frozen=True):
    pass


class Address(Parent, frozen=True):
    """What links and images share. The address is always safe to follow."""

    url: str
    title: str


class Link(Address, frozen=True):
    pass


class Image(Address, frozen=True):
    pass


class Worded(Parent, frozen=True):
    """A marked phrase, or a link to an item in the author's own words."""

    span: Phrase | ItemLink


class Block(Parent, frozen=True):
    """Anything that starts on a line of its own."""


class Paragraph(Block, frozen=True):
    pass


class Heading(Block, frozen=True):
    level: int


class Quote(Block, frozen=True):
    pass


class Alert(Block, frozen=True):
    """A quote that starts with `[!NOTE]` or its like."""

    kind: str
    """`Note`, `Tip`, `Important`, `Warning` or `Caution`."""


class Footnote(Block, frozen=True):
    """It stands where it was typed. Some mark of the same text has its number."""

    label: str
    number: int


class Divider(Block, frozen=True):
    pass


class CodeBlock(Block, frozen=True):
    language: str
    caption: str
    """The rest of the fence's first line."""


class Listing(Block, frozen=True):
    first: int | None
    """The number of its first entry. A list with bullets has none."""


class ListEntry(Block, frozen=True):
    number: int | None
    """It is set only where the author's numbering jumps."""


class Table(Block, frozen=True):
    """Its first row is the header."""


class Row(Block, frozen=True):
    pass


class Cell(Block, frozen=True):
    is_header: bool
    alignment: str
    """`left`, `center`, `right` or empty."""


class Tree(Struct, frozen=True):
    children: Sequence[Span]
    flaws: Sequence[Flaw] = ()
    """Where Markdown would drop or garble what was typed."""
    footnotes: Sequence[Footnote] = ()
    """In the order of their numbers."""


_COMMONEST_LEAVES = (Plain, Formula)
"""`isinstance` is slow to say no to a struct."""


def walk(nodes: Sequence[Span]) -> list[Span]:
    """Every node in reading order, each before its children."""
    found = []
    for node in nodes:
        found.append(node)
        if type(node) not in _COMMONEST_LEAVES and isinstance(node, Parent):
            found += walk(node.children)
    return found


_SCHEME = re.compile(r"([^/?#]*):")
_CONTROL = re.compile(r"[\x00-\x1f]")


def is_live(url: str) -> bool:
    """Only http, https, mailto and relative addresses may be followed."""
    scheme = _SCHEME.match(url)
    allowed = not scheme or scheme[1].lower() in ("http", "https", "mailto")
    return allowed and not _CONTROL.search(url)


def path_in(url: str) -> str:
    """The path of a relative address: `a%20b.svg#top` gives `a b.svg`."""
    return unquote(re.split("[?#]", url)[0])


def is_elsewhere(url: str) -> bool:
    """Whether the address leads away from the site."""
    return url.startswith("//") or _SCHEME.match(url) is not None
