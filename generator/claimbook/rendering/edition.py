"""The part of a checked library that a site shows, and what each thing in it is called."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import TypeVar

from msgspec import Struct

from claimbook.model.claim import Claim
from claimbook.model.finding import Finding
from claimbook.model.item import Item, Page, Written
from claimbook.model.library import LIBRARY
from claimbook.model.picture import Picture
from claimbook.model.report import Report, Result
from claimbook.model.source import SourceFile
from claimbook.model.text import Span, Text
from claimbook.reading.text import split
from claimbook.typesetting import plain_text, typesetter
from claimbook.typesetting.text import opening

Shown = TypeVar("Shown", Item, Page)
_NOTHING_FOUND = Result()
OPENING_LENGTH = 200
_REMEMBERED_OPENINGS = 128
_REMEMBERED_RESULTS = 128
_REMEMBERED_PAGES = 64
_REMEMBERED_TITLES = 6000


class Neighbours(Struct, frozen=True):
    previous: Item | Page | None = None
    next: Item | Page | None = None


class Edition:
    def __init__(self, report: Report, *, drafts: bool, preview: bool) -> None:
        self.report = report
        self.library = report.library
        self.typesetter = typesetter(self.library.settings.macros)
        self.preview = preview
        self._drafts = drafts or preview
        self._plain = lru_cache(_REMEMBERED_TITLES)(lambda title: plain_text(title, self.library))
        self._result = lru_cache(_REMEMBERED_RESULTS)(
            lambda name: report.results.get(name, _NOTHING_FOUND)
        )
        # Each opening is asked for twice, for a page's description and for search.
        self.opening = lru_cache(_REMEMBERED_OPENINGS)(self._opening)
        self._neighbours_on = lru_cache(_REMEMBERED_PAGES)(
            lambda page: _neighbours(self.contents(page))
        )

    def shows(self, document: Item | Page) -> bool:
        return self._drafts or document.status != "draft"

    def shown(self, documents: Iterable[Shown]) -> list[Shown]:
        return [document for document in documents if self.shows(document)]

    @cached_property
    def items(self) -> list[Item]:
        return self.shown(self.library.items.values())

    @cached_property
    def pages(self) -> list[Page]:
        """In reading order."""
        return self.shown(self.library.reading_order)

    @cached_property
    def citers(self) -> dict[str, list[Item | Page]]:
        """The items and pages that cite each work, in the bibliography's order.

        A work that only categories or documents cite has an empty list.
        """
        library = self.library
        works = library.bibliography.works
        found: dict[str, list[Item | Page]] = {}
        for written in (*library.written, *library.documents.values()) if works else ():
            for key in written.cited_works:
                if not isinstance(written, Item | Page):
                    found.setdefault(key, [])
                elif self.shows(written):
                    found.setdefault(key, []).append(written)
        return {key: found[key] for key in works if key in found}

    @cached_property
    def pictures(self) -> list[Picture]:
        """The pictures to publish. One that only unpublished drafts show is left out."""
        library = self.library
        if not library.pictures:
            return []
        owners = (*self.items, *self.pages, *library.categories.values())
        found = (library.pictures[each.file.path, url] for each in owners for url in each.images)
        return [picture for picture in found if not picture.problem]

    def number(self, document: Item | Page) -> str:
        """Its number, such as `2.3`, or the empty string if it has none."""
        return self.library.numbering.number(document.id) if self.library.settings.numbered else ""

    def contents(self, page: Page) -> list[Item]:
        return self.shown(self.library.contents(page))

    def home(self, item: Item) -> Page | None:
        page = self.library.homes.get(item)
        return page if page and self.shows(page) else None

    def neighbours(self, document: Item | Page) -> Neighbours:
        """An item's are on its home page; a page's are in the reading order."""
        if isinstance(document, Page):
            return self._page_neighbours[document]
        home = self.home(document)
        return self._neighbours_on(home)[document] if home else Neighbours()

    @cached_property
    def _page_neighbours(self) -> dict[Item | Page, Neighbours]:
        return _neighbours(self.pages)

    @cached_property
    def all_findings(self) -> list[Finding]:
        """The findings that a preview shows. A built site shows none.

        Errors come first. Those of reading come before the others, which they may have caused.
        """
        if not self.preview:
            return []
        of_reading = {finding.position for finding in self.library.findings}
        found = [*self.report.errors, *self.report.warnings]
        if any(f.item == LIBRARY and f.position in of_reading for f in self.report.errors):
            # Without its settings and macros, the library would be blamed for much that is right.
            return [finding for finding in found if finding.position in of_reading]
        return sorted(found, key=lambda f: (f.severity != "error", f.position not in of_reading))

    @cached_property
    def findings(self) -> dict[str, list[Finding]]:
        """`all_findings`, by the path of their file."""
        found: dict[str, list[Finding]] = {}
        for finding in sorted(self.all_findings, key=lambda finding: finding.position):
            found.setdefault(finding.position.file, []).append(finding)
        return found

    def result(self, name: str) -> Result:
        return self._result(name)

    def claims(self, owners: Iterable[Written]) -> Iterator[Claim]:
        return (claim for owner in owners for claim in self.result(owner.id).claims)

    def plain(self, title: Text) -> str:
        """A title with no TeX and no Markdown."""
        return self._plain(title)

    def _opening(self, text: Text) -> tuple[str, list[Span]]:
        """The first paragraphs as plain text, and the nodes of the rest."""
        return opening(text, self.library, OPENING_LENGTH)

    def short_title(self, item: Item) -> str:
        return self.plain(item.short or item.title)

    def folder_title(self, folder: str) -> str:
        category = self.library.categories.get(folder)
        if category and category.title:
            return self.plain(category.title)
        name = folder.rpartition("/")[2].replace("-", " ").replace("_", " ")
        return name[:1].upper() + name[1:]


def as_title(words: str) -> Text:
    """The library's title, which its settings hold as a string, as a text that can be typeset."""
    return Text(words, SourceFile("", words), 0, len(words), "", "title", split)


def warned(item: Item, words: str) -> str:
    """Puts `False: ` before a false item's title or summary, for places that have no chips."""
    return f"False: {words}" if item.is_false and words[:5].lower() != "false" else words


def folders_to(folder: str) -> list[str]:
    """`a/b` gives `a` and `a/b`."""
    parts = folder.split("/") if folder else []
    return ["/".join(parts[: depth + 1]) for depth in range(len(parts))]


def _neighbours(documents: list[Shown]) -> dict[Item | Page, Neighbours]:
    padded = [None, *documents, None]
    return {
        document: Neighbours(padded[index], padded[index + 2])
        for index, document in enumerate(documents)
    }
