"""What the report and the data files say of each item and page.

In a build, the worker that renders a document makes its abstract, while its formulas and its result
are at hand. Otherwise only the part that is asked for is made.
"""

from msgspec import Struct

from claimbook.keeping import Kept, Spool
from claimbook.model.item import Item, Page, Written
from claimbook.model.source import SourceFile
from claimbook.reading.folder import is_large
from claimbook.rendering import export, search
from claimbook.rendering.edition import Edition
from claimbook.rendering.graphs import explorer
from claimbook.rendering.routes import Urls
from claimbook.rendering.standings import Standing, standing_of


class _Summary(Struct, frozen=True, gc=False):
    abridged: search.Abridged
    standing: Standing
    facts: explorer.Facts | None
    """None for a page."""


class Abstract(Struct, frozen=True):
    record: Kept[bytes]
    """It is kept apart since it is large, and is needed only once."""
    summary: Kept[_Summary]


class Abstracts:
    def __init__(self, edition: Edition, urls: Urls) -> None:
        self._edition, self._urls = edition, urls
        self._packs = is_large(len(edition.library.files))
        self._made: dict[str, Abstract] = {}
        self._spool = Spool()
        self.searched: dict[SourceFile, search.Abridged] | None = None
        """What search needs of each file. A preview sets this, and keeps it from site to site until
        the index or a title changes. Otherwise a search after each save would parse every file."""

    def make(self, document: Item | Page) -> Abstract:
        facts = self.facts(document) if isinstance(document, Item) else None
        summary = _Summary(self.abridged(document), self.standing(document), facts)
        record = Kept.of(self.record(document), packed=self._packs)
        return Abstract(record, Kept.of(summary, packed=self._packs))

    def enter(self, made: dict[str, Abstract]) -> None:
        """Takes in, by id, abstracts that were made in any process."""
        self._made |= made
        for abstract in made.values():
            abstract.record.move_to(self._spool)
            abstract.summary.move_to(self._spool)

    def record(self, document: Item | Page) -> bytes:
        made = self._made.get(document.id)
        return made.record.value if made else export.record(document, self._edition, self._urls)

    def abridged(self, document: Item | Page) -> search.Abridged:
        if made := self._made.get(document.id):
            return made.summary.value.abridged
        known = {} if self.searched is None else self.searched
        if document.file not in known:
            known[document.file] = search.abridge(document, self._edition, self._urls.of(document))
        return known[document.file]

    def standing(self, owner: Written) -> Standing:
        made = self._made.get(owner.id)
        return made.summary.value.standing if made else standing_of(owner, self._edition)

    def facts(self, item: Item) -> explorer.Facts:
        made = self._made.get(item.id)
        return (made and made.summary.value.facts) or explorer.facts(item, self._edition)
