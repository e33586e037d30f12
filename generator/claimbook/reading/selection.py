"""Picks the files that must be parsed for a command about a few items."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain
from math import inf
from pathlib import Path

from claimbook.model.item import Item, Page
from claimbook.model.library import Library
from claimbook.reading.folder import StoredFile, parse_together
from claimbook.reading.library import assemble, find_files
from claimbook.reading.searching import Content, naming, possible_loops

_PAGE = re.compile(rb"kind\W+page")
_LISTS = re.compile(rb"(?:items|examples)\W?\s*:")
_DEFINES = re.compile(rb"defines\W?\s*:")
_LET = re.compile(rb"let(?<![a-z]let)\s*[;}]")
_MOST_FOLLOWED = 500
"""Past so many premises, searching for the rest is faster than parsing one after another."""


class Selection:
    """It starts with `_library.yml` alone. Each `add` adds what one kind of command needs."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files = find_files(root)
        self._by_id = defaultdict(list)
        for file in self.files:
            self._by_id[file.name.casefold()].append(file)
        self._taken = {"_library"}
        """Keys of `_by_id`. Files that share an id are taken together, to see which wins."""
        self._named: dict[str, list[StoredFile]] = {}

    def library(self) -> Library:
        """A library of the files that were added. The others are known by their names only."""
        taken = [file for file in self.files if file.name.casefold() in self._taken]
        return assemble(self.root, self.files, taken)

    def add(self, names: Iterable[str]) -> list[Item]:
        """Adds the files with these ids or aliases, in any letter case, and returns their items."""
        return _items(self._take(file for name in names for file in self._with_name(name)))

    def add_everything(self) -> None:
        parse_together(self._take(self.files))

    def add_with_premises(self, names: Iterable[str]) -> None:
        """Adds these, what they link and rest on directly, and all that they may borrow from."""
        self._add_near(self.add(names))

    def add_mentions_of(self, name: str) -> None:
        self._take(each.file for each in naming(name, self._contents))

    def add_for_checking(self, paths: set[str], *, assumptions: bool) -> None:
        """Adds these files, what they link and rest on, and what may list them or lend to them.

        Without `assumptions`, what they rest on only through others may be left out.
        """
        chosen = self._take(file for file in self.files if file.path in paths)
        if not all(isinstance(file.parsed.content, Item | None) for file in chosen):
            self.add_everything()
            return
        self._taken |= {"_baseline", "_category"}
        lending = (c for c in self._contents if c.may_match(_DEFINES) or c.may_match(_LET))
        parse_together(self._take(each.file for each in lending))
        for item in _items(chosen):
            self.add(alias.value for alias in item.aliases)
            for alias in item.aliases:
                self._take(each.file for each in naming(alias.value, self._with_aliases))
        if not all(map(self._add_home, _items(chosen))):
            # It may be listed by an alias, or on a page that can't be read.
            self._take(each.file for each in self._contents if _may_be_page(each))
        self._add_near(_items(chosen))
        if not self._follow(_items(chosen), lambda _: True, _MOST_FOLLOWED):
            start = [each for each in self._contents if each.file.path in paths]
            groups = possible_loops(start, self._contents)
            wanted = (g for g in groups if assumptions or any(e.file.path in paths for e in g))
            parse_together(self._take(each.file for group in wanted for each in group))

    def _add_home(self, item: Item) -> bool:
        """Adds the pages that may list the item. Returns whether one lists it by its id."""
        listing = (each for each in naming(item.id, self._contents) if each.may_match(_LISTS))
        pages = [file.parsed.content for file in self._take(each.file for each in listing)]
        names = (name for page in pages if isinstance(page, Page) for name in page.listed_ids)
        return any(name.value == item.id for name in names)

    def _add_near(self, items: list[Item]) -> None:
        # An item's digest covers what its premises link and borrow, and the titles that are linked.
        items = [*items, *self.add(name for item in items for name in item.cited_ids)]
        names = (name for item in items for name in item.linked_ids)
        linked = self._take(file for name in names for file in self._with_name(name))
        titles = [it.title for file in linked if isinstance(it := file.parsed.content, Item | Page)]
        self.add(link.target for title in titles for link in title.references)
        if any(text.references for text in chain(titles, *(item.texts for item in items))):
            self._take(each.file for each in self._contents if each.may_hold(b"\\label"))
            self._take(each.file for each in self._contents if _may_be_page(each))
        self._follow(items, lambda premise: bool(premise.defines))

    def _follow(self, items: list[Item], wanted: Callable[[Item], bool], most: float = inf) -> bool:
        """Adds what they rest on, and so on from each that is wanted. Says if it got to the end."""
        waiting, followed = items[:], set(items)
        while waiting and len(followed) <= most:
            item = waiting.pop()
            self.add(item.passing_ids)
            for premise in self.add(item.cited_ids):
                if premise not in followed and wanted(premise):
                    followed.add(premise)
                    waiting.append(premise)
        return not waiting

    def _take(self, files: Iterable[StoredFile]) -> list[StoredFile]:
        taken = list(files)
        self._taken.update(file.name.casefold() for file in taken)
        return taken

    def _with_name(self, name: str) -> list[StoredFile]:
        if name not in self._named:
            files = self._by_id[name.casefold()]
            first = next((file for file in files if file.name == name), None)
            if not (first and first.parsed.content):  # else the id wins over any alias
                files = files + [each.file for each in naming(name, self._with_aliases)]
            self._named[name] = files
        return self._named[name]

    @cached_property
    def _contents(self) -> list[Content]:
        return [Content.of(file) for file in self.files]

    @cached_property
    def _with_aliases(self) -> list[Content]:
        return [each for each in self._contents if each.may_hold(b"aliases")]


def _may_be_page(content: Content) -> bool:
    return content.may_match(_PAGE) or content.may_hold(b"\nitems") or not content.may_hold(b"kind")


def _items(files: Iterable[StoredFile]) -> list[Item]:
    return [item for file in files if isinstance(item := file.parsed.content, Item)]
