"""The text that search looks through. The reader's browser indexes it, on first use."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from claimbook.model.item import Item, Page
from claimbook.model.library import Library
from claimbook.model.prose import Plain, walk
from claimbook.model.text import Formula, Span
from claimbook.reading.prose import blocks
from claimbook.rendering.edition import Edition
from claimbook.typesetting import plain_text

_LEAD = 160
_WORD = re.compile(r"(?<![\w\\])[^\W\d_]{3,}")
_NAMED = re.compile(r"\\(?:operatorname|mathrm|text)\{([^{}]*)")


class Section(Struct, frozen=True):
    """A section of a hand-written page, in plain text. Its `url` starts at the site's root."""

    title: str
    url: str
    text: str
    page: str = ""
    """The title of the page that it is a part of."""


class Abridged(Struct, frozen=True):
    lead: str
    words: str
    """Those that only the rest of the text has, with spaces between."""


class _Entry(Struct, frozen=True, omit_defaults=True):
    kind: str
    url: str
    title: str
    text: str
    id: str = ""
    names: str = ""
    """What else it is called: its short title, aliases, number and Lean name."""
    tags: str = ""
    place: str = ""
    uses: int = 0
    """How many items rest on it. Of two equal matches, the more used comes first."""
    landmark: bool = False


class _Index(Struct, frozen=True):
    """Whole statements would more than double the download, so an entry has only its lead."""

    entries: list[_Entry]
    words: dict[str, list[int]]
    """The words past the leads, each with the gaps between the numbers of its entries."""


def index(
    library: Library,
    documents: Mapping[Item | Page, Abridged],
    href: Callable[[Item | Page], str],
    extra_documents: Iterable[Section],
) -> bytes:
    """`search.json`, for the published documents. `href` starts at the site's root."""
    # Neighbours on a page share their words, so this order compresses best.
    ordered = sorted(documents, key=lambda document: (_home(document, library) or document).id)
    titles = {document: plain_text(document.title, library) for document in ordered}
    entries = []
    numbers: defaultdict[str, list[int]] = defaultdict(list)
    for number, (document, title) in enumerate(titles.items()):
        for word in documents[document].words.split():
            numbers[word].append(number)
        entry = _Entry("page", href(document), title, documents[document].lead, document.id)
        if isinstance(document, Item):
            entry = _of_item(entry, document, titles, library)
        entries.append(entry)
    entries += [
        _Entry("section", section.url, section.title, section.text, place=section.page)
        for section in extra_documents
    ]
    gaps = {word: [b - a for a, b in pairwise([0, *numbers[word]])] for word in sorted(numbers)}
    return msgspec.json.encode(_Index(entries, gaps))


def _home(document: Item | Page, library: Library) -> Page | None:
    return library.homes.get(document) if isinstance(document, Item) else None


def _of_item(entry: _Entry, item: Item, titles: dict[Item | Page, str], library: Library) -> _Entry:
    number = library.numbering.documents.get(item.id) if library.settings.numbered else None
    names = [
        item.short and plain_text(item.short, library),
        item.formal and item.formal.name,
        *(alias.value for alias in item.aliases),
        number and f"{number.noun} {number.number}",
    ]
    home = library.homes.get(item)
    return replace(
        entry,
        kind=item.kind,
        names="\n".join(name for name in names if name),
        tags=" ".join(item.tags),
        place=titles.get(home, "") if home else "",
        uses=sum(user in titles for user in library.used_by(item)),
        landmark=item.landmark,
    )


def abridge(document: Item | Page, edition: Edition) -> Abridged:
    text = document.statement if isinstance(document, Item) else document.summary
    if not text:
        return Abridged("", "")
    title = edition.plain(document.title)
    lead, later = edition.opening(text)
    rest = " ".join([lead, _words(later), *_further_words(document, edition.library)])
    if len(lead) > _LEAD or later:
        lead = (lead if len(lead) <= _LEAD else lead[:_LEAD].rsplit(" ", 1)[0]) + " …"
    words = set(_WORD.findall(rest.lower())) - {*_WORD.findall(f"{title} {lead}".lower())}
    return Abridged(lead, " ".join(sorted(words)))


def _further_words(document: Item | Page, library: Library) -> Iterator[str]:
    """These find an item, and are never shown in a result, where they might give an answer away."""
    for key in document.cited_works:
        if work := library.bibliography.works.get(key):
            yield from (part.text for part in work.reference if part.style != "formula")
    if isinstance(document, Item):
        texts = (document.hint, document.solution, *(proof.title for proof in document.proofs))
        yield from (_words(blocks(text).children) for text in texts if text)


def _words(nodes: Sequence[Span]) -> str:
    """The prose, and the named parts of formulas. The titles of linked items are left out."""
    pieces = []
    for node in walk(nodes):
        if type(node) is Plain:
            pieces.append(node.text)
        elif type(node) is Formula:
            pieces += _NAMED.findall(node.latex)
    return " ".join(pieces)
