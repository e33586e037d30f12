"""What a site is made of, and where each part lives."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from urllib.parse import quote

from markupsafe import Markup
from msgspec import Struct

from claimbook.model.item import Item, Page

HOME = "index"
REFERENCES = "references"
_INSERT = re.compile(rb"<cb-insert (\d+)>")
_UNFIT_FOR_ANCHOR = re.compile(r"^_|[^\w.-]")


class Heading(Struct, frozen=True):
    """A line of the table of contents. The title is plain text; the page's own is level 1."""

    anchor: str
    title: str
    level: int


class Body(Struct, frozen=True):
    outline: str
    """The article's content, with its `h1` and a mark for each insert. Every link is relative."""
    toc: tuple[Heading, ...] = ()
    description: str = ""
    """Plain text."""
    wide: bool = False
    """Hide the sidebars."""
    inserts: tuple[bytes, ...] = ()
    """The statements and proofs, which are most of a page. Templates would copy them many times,
    at up to four bytes a character."""

    @property
    def html(self) -> str:
        return self.filled(self.outline).decode()

    def filled(self, html: str) -> bytes:
        """Encodes HTML that holds the outline, with the inserts in the place of their marks."""
        pieces = _INSERT.split(encoded(html))
        pieces[1::2] = [self.inserts[int(number)] for number in pieces[1::2]]
        return b"".join(pieces)


def insert_mark(number: int) -> Markup:
    """Holds the place of one of a body's `inserts`. Authors' text is escaped, so can't hold it."""
    return Markup(f"<cb-insert {number}>")


def encoded(html: str) -> bytes:
    return html.encode(errors="xmlcharrefreplace")


class Route(Struct, frozen=True):
    title: str
    """Plain text."""
    render: Callable[[], Body]


class Routes(Mapping[str, Route]):
    """By address. One can be looked up without listing the others, which a preview never needs."""

    def __init__(
        self, find: Callable[[str], Route | None], addresses: Callable[[], list[str]]
    ) -> None:
        self._find, self._addresses = find, cache(addresses)

    def __getitem__(self, address: str) -> Route:
        if route := self._find(address):
            return route
        raise KeyError(address)

    def __iter__(self) -> Iterator[str]:
        return iter(self._addresses())

    def __len__(self) -> int:
        return len(self._addresses())

    def with_home(self, home: Route) -> "Routes":
        return Routes(lambda at: home if at == HOME else self._find(at), lambda: [HOME, *self])


class Branch(Struct, frozen=True):
    """A node of the navigation: a page has an address, and a category has children."""

    title: str
    """Plain text."""
    address: str | None = None
    children: tuple["Branch", ...] = ()


_quoted = lru_cache(maxsize=2**16)(quote)


class Urls(Struct, frozen=True):
    """Relative links, as seen from one depth of the site."""

    directory_urls: bool
    root: str = ""
    """The way up to the top of the site: nothing, `../` or `../../`."""
    among_items: bool = False
    """The links are for items' own pages, from which another item is only `../id/`."""

    def seen_from(self, address: str) -> "Urls":
        return Urls(self.directory_urls, "../" * self.path(address).count("/"))

    def path(self, address: str) -> str:
        """The file that holds an address, from the top of the site."""
        if self.directory_urls and address != HOME:
            return f"{address}/index.html"
        return f"{address}.html"

    def address_at(self, path: str) -> str | None:
        """The address that this file would hold."""
        address = path.removesuffix("/index.html" if self.directory_urls else "")
        address = address.removesuffix(".html") if address == path else address
        return address if self.path(address) == path else None

    def to(self, address: str) -> str:
        if not self.directory_urls:
            return f"{self.root}{_quoted(address)}.html"
        return (self.root or "./") if address == HOME else f"{self.root}{_quoted(address)}/"

    def of(self, document: Item | Page) -> str:
        if self.among_items and isinstance(document, Item):
            name = _quoted(document.id)
            return f"../{name}/" if self.directory_urls else f"./{name}.html"
        return self.to(address_of(document))


def address_of(document: Item | Page) -> str:
    return f"items/{document.id}" if isinstance(document, Item) else f"library/{document.id}"


@lru_cache(maxsize=1024)  # The labels of facts and steps recur in every item.
def anchor_of(name: str) -> str:
    """A name as an HTML id. It has no `/` or `:`, so those can join names without a clash."""
    return _UNFIT_FOR_ANCHOR.sub(lambda match: f"~{ord(match[0]):x}~", name)
