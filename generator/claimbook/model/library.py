"""A whole library, and what follows from it without any checking."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from claimbook.model.bibliography import NO_BIBLIOGRAPHY, Bibliography
from claimbook.model.finding import Accepted, Finding
from claimbook.model.graph import components
from claimbook.model.item import Category, Entry, Item, Page, Written, can_be_id
from claimbook.model.manuscript import Manuscript
from claimbook.model.numbering import Numbering, Target
from claimbook.model.order import arranged
from claimbook.model.picture import Picture
from claimbook.model.source import Position, Scalar, SourceFile
from claimbook.model.text import EquationLink, ItemLink, Text
from claimbook.model.trust import Trust

LIBRARY = "_library"
"""Stands for the id of what belongs to the library as a whole."""


class Settings(Struct, frozen=True, eq=False):
    """`_library.yml`."""

    title: str | None = None
    macros: tuple[Entry, ...] = ()
    defines: tuple[Entry, ...] = ()
    constants: tuple[Scalar, ...] | None = None
    rules: tuple[Entry, ...] = ()
    numbered: bool = False
    normal: str | None = None


class Dependency(Struct, frozen=True):
    """An edge of the graph, with the place that makes it."""

    target: Item
    at: Scalar
    offset: int = 0

    @property
    def position(self) -> Position:
        return self.at.position(self.offset)


class Library(Struct, frozen=True, eq=False, dict=True, weakref=True):
    """Items and pages are keyed by id, in the order of their paths."""

    root: Path
    settings: Settings
    items: dict[str, Item]
    pages: dict[str, Page]
    categories: dict[str, Category]
    """By folder; only those with a `_category.yml`."""
    baseline: tuple[Accepted, ...]
    files: dict[str, SourceFile]
    """By the path that findings show."""
    findings: tuple[Finding, ...]
    """What was wrong with the files themselves."""
    ids: tuple[str, ...]
    """The ids of all its files, whether they were read or not."""
    unreadable: frozenset[str]
    """Ids whose files could not be read: links to them are not reported a second time."""
    documents: dict[str, Manuscript] = {}
    """The hand-written pages and other documents that are checked with it, by id."""
    drawings: frozenset[str] = frozenset()
    """The names of the files in which `claimbook draw` has recorded its diagrams."""
    bibliography: Bibliography = NO_BIBLIOGRAPHY
    pictures: dict[tuple[str, str], Picture] = {}
    """By the path of the file that shows each, and its address as typed there."""

    @cached_property
    def aliases(self) -> dict[str, Item]:
        """Old ids that lead somewhere. An id wins over an alias; the first alias wins."""
        aliases: dict[str, Item] = {}
        for item in self.items.values():
            for alias in item.aliases:
                taken = alias.value in self.items or alias.value in self.pages
                if can_be_id(alias.value) and not taken:
                    aliases.setdefault(alias.value, item)
        return aliases

    @cached_property
    def page_aliases(self) -> dict[str, Page]:
        """Old ids of pages, whose addresses redirect. Here too an id wins, then the first alias."""
        names = ((alias.value, page) for page in self.pages.values() for alias in page.aliases)
        free = [(name, page) for name, page in names if can_be_id(name) and name not in self.pages]
        return dict(reversed(free))

    @cached_property
    def item_names(self) -> dict[str, Item]:
        return self.items | self.aliases

    @cached_property
    def lending(self) -> dict[Item, None]:
        """The items with `defines` to lend."""
        return dict.fromkeys(item for item in self.items.values() if item.lends)

    def lenders(self, item: Item) -> list[Item]:
        """The items whose `defines` this one sees."""
        targets = self.rests_on(item) if self.lending else ()
        return [target for target in targets if target in self.lending and target is not item]

    @cached_property
    def accepted(self) -> dict[str, list[Accepted]]:
        """The baseline's entries, by the id that they stand under."""
        accepted: dict[str, list[Accepted]] = {}
        for entry in self.baseline:
            accepted.setdefault(entry.item, []).append(entry)
        return accepted

    def revised(self, **changes: object) -> "Library":
        """A copy with other `files`, `findings` or `documents`. It shares this one's tables."""
        library = replace(self, **changes)
        vars(library).update(vars(self))
        return library

    def item(self, name: str) -> Item | None:
        """The item with this id or alias."""
        return self.item_names.get(name)

    def target(self, name: str) -> Item | Page | None:
        """What `[[name]]` leads to."""
        return self.item(name) or self.pages.get(name)

    @property
    def written(self) -> tuple[Written, ...]:
        return (*self.items.values(), *self.pages.values(), *self.categories.values())

    def dependencies(self, item: Item) -> Iterator[Dependency]:
        """Every place where the item says that it rests on another."""
        for name in item.deps:
            if target := self.item(name.value):
                yield Dependency(target, name)
        only_linked = {item, *(self.item(name.value) for name in item.only_linked)}
        for text, link in item.fact_links:
            target = self.item(link.target)
            if target and target not in only_linked:
                yield Dependency(target, text, link.start)

    @cached_property
    def _rests_on(self) -> dict[Item, tuple[Item, ...]]:
        return {}

    def rests_on(self, item: Item) -> tuple[Item, ...]:
        """The items that this one rests on directly, each once."""
        targets = self._rests_on.get(item)
        if targets is None:
            named = list(map(self.item_names.get, item.cited_ids))
            passing = {item, *map(self.item_names.get, item.passing_ids)}
            named[item.dep_count :] = [t for t in named[item.dep_count :] if t not in passing]
            targets = self._rests_on[item] = tuple(dict.fromkeys(filter(None, named)))
        return targets

    @cached_property
    def _loops(self) -> dict[Item, list[Item] | None]:
        return {}

    def loop_of(self, item: Item) -> list[Item] | None:
        """If the item lies on a loop, all the items that it rests on and that rest on it."""
        known = self._loops

        def unexplored(item: Item) -> list[Item]:
            return [target for target in self.rests_on(item) if target not in known]

        for group in () if item in known else components([item], unexplored):
            is_loop = len(group) > 1 or group[0] in self.rests_on(group[0])
            known.update(dict.fromkeys(group, group if is_loop else None))
        return known[item]

    @cached_property
    def _users(self) -> dict[Item, list[Item]]:
        users = defaultdict(list)
        for item in self.items.values():
            for target in self.rests_on(item):
                users[target].append(item)
        return users

    def used_by(self, item: Item) -> list[Item]:
        """The items that rest directly on this one."""
        return self._users.get(item, [])

    @cached_property
    def trust(self) -> Trust:
        return Trust(self.items, self.rests_on)

    def listed(self, names: tuple[Scalar, ...]) -> list[Item]:
        """The items of a list of ids, each once, without the unknown ones."""
        items = (self.item(name.value) for name in names)
        return list(dict.fromkeys(item for item in items if item))

    def contents(self, page: Page) -> list[Item]:
        return self.listed(page.listed_ids)

    @cached_property
    def homes(self) -> dict[Item, Page]:
        """The first page that lists each item; a published page comes before any draft.

        The reading order follows from the homes, so here pages go by `order` and name alone.
        """
        homes: dict[Item, Page] = {}
        pages = arranged(self.pages.values(), self.categories.values(), {})
        for page in sorted(pages, key=lambda page: page.status == "draft"):
            for item in self.contents(page):
                homes.setdefault(item, page)
        return homes

    @cached_property
    def _needs(self) -> dict[Page, set[Page]]:
        needs = {}
        for page in self.pages.values():
            own = set(self.contents(page))
            needed = {target for item in own for target in self.rests_on(item)} - own
            needs[page] = {self.homes[target] for target in needed if target in self.homes}
        return needs

    @cached_property
    def reading_order(self) -> tuple[Page, ...]:
        return arranged(self.pages.values(), self.categories.values(), self._needs)

    @cached_property
    def prerequisites(self) -> dict[Page, tuple[Page, ...]]:
        """For each page, the homes of what its items rest on beyond it, in reading order."""
        rank = {page: index for index, page in enumerate(self.reading_order)}
        return {page: tuple(sorted(self._needs[page], key=rank.__getitem__)) for page in rank}

    @cached_property
    def numbering(self) -> Numbering:
        def at_home(page: Page) -> list[Item]:
            published = (item for item in self.contents(page) if item.status != "draft")
            return [item for item in published if self.homes[item] is page]

        documents: list[Item | Page] = [*self.items.values(), *self.pages.values()]
        labelled = [each for each in documents if each.equations]
        numbered = self.settings.numbered
        pages = self.reading_order if numbered or labelled else ()
        chapters = [(page, at_home(page)) for page in pages if page.status != "draft"]
        return Numbering(chapters, labelled, numbered=numbered)

    def referent(self, link: ItemLink | EquationLink, text: Text) -> Target | None:
        r"""What a `\ref` or an `\eqref` of this text leads to, if that has a number."""
        if isinstance(link, ItemLink) and (document := self.target(link.target)):
            return self.numbering.documents.get(document.id)
        return self.numbering.equation(link.target, text.file.path)
