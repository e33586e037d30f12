"""The text that search looks through. The reader's browser indexes it, on first use."""

from collections.abc import Callable, Iterable

import msgspec
from msgspec import Struct

from claimbook.model.item import Item, Page
from claimbook.model.library import Library
from claimbook.model.text import Text
from claimbook.typesetting import plain_text


class Section(Struct, frozen=True):
    """A section of a hand-written page, in plain text. Its `url` starts at the site's root."""

    title: str
    url: str
    text: str
    page: str = ""
    """The title of the page that it is a part of."""


class _Entry(Struct, frozen=True, omit_defaults=True):
    kind: str
    url: str
    title: str
    text: str
    id: str = ""
    names: str = ""
    """What else it is called: its short title, aliases and Lean name."""
    tags: str = ""
    place: str = ""
    uses: int = 0
    """How many items rest on it. Of two equal matches, the more used comes first."""
    landmark: bool = False


def index(
    library: Library,
    documents: Iterable[Item | Page],
    href: Callable[[Item | Page], str],
    extra_documents: Iterable[Section],
) -> bytes:
    """`search.json`, for the published documents. `href` starts at the site's root."""
    titles = {document: plain_text(document.title, library) for document in documents}

    def plain(text: Text | None) -> str:
        return plain_text(text, library) if text else ""

    def page_entry(page: Page) -> _Entry:
        return _Entry("page", href(page), titles[page], plain(page.summary), page.id)

    def item_entry(item: Item) -> _Entry:
        names = [plain(item.short), *(alias.value for alias in item.aliases)]
        names.append(item.formal.name or "" if item.formal else "")
        home = library.homes.get(item)
        return _Entry(
            item.kind,
            href(item),
            titles[item],
            plain(item.statement),
            item.id,
            names="\n".join(filter(None, names)),
            tags=" ".join(item.tags),
            place=titles.get(home, "") if home else "",
            uses=sum(user in titles for user in library.used_by(item)),
            landmark=item.landmark,
        )

    entries = [
        item_entry(document) if isinstance(document, Item) else page_entry(document)
        for document in titles
    ]
    entries += [
        _Entry("section", section.url, section.title, section.text, place=section.page)
        for section in extra_documents
    ]
    return msgspec.json.encode(entries)
