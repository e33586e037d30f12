"""Which files must be parsed to answer a question about a few: the rest can't change the answer.

Searching a file's bytes is hundreds of times faster than parsing it, and a file can't name what
its bytes don't hold. One whose bytes might hide a name, as UTF-16 does, is always parsed.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from claimbook.model.item import Item, Page
from claimbook.model.library import Library
from claimbook.reading.folder import StoredFile, parse_together
from claimbook.reading.library import assemble, find_files
from claimbook.reading.yaml_file import Unreadable

_PAGE = re.compile(rb"kind\W+page")
_LISTS = re.compile(rb"(?:items|examples)\W?\s*:")
_DEFINES = re.compile(rb"defines\W?\s*:")
# In double quotes, an escape may spell any letter or break a word across lines.
_ESCAPE = re.compile(rb"\\(?:(?:x|u00|U000000)[2-7][0-9a-fA-F]|[\r\n])")
_ASCII_WORD = re.compile(r"[\w.-]+", re.ASCII)


class _Content(Struct, frozen=True):
    file: StoredFile
    data: bytes | None
    """In lower case; none if its bytes may hide what it says."""

    def may_hold(self, word: bytes) -> bool:
        return self.data is None or word in self.data

    def may_match(self, pattern: re.Pattern[bytes]) -> bool:
        return self.data is None or bool(pattern.search(self.data))


class Selection:
    """Starts with `_library.yml` alone. Each `add` makes one kind of answer sound."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files = find_files(root)
        self._by_id = defaultdict(list)
        for file in self.files:
            self._by_id[file.name.casefold()].append(file)
        self._taken = {"_library"}
        """Keys of `_by_id`: of two files with one id, which counts depends on both."""
        self._named: dict[str, list[StoredFile]] = {}

    def library(self) -> Library:
        """The other files are known by their names only."""
        taken = [file for file in self.files if file.name.casefold() in self._taken]
        return assemble(self.root, self.files, taken)

    def add(self, names: Iterable[str]) -> list[Item]:
        """What has these ids or aliases, in any letter case. Returns the items among it."""
        return _items(self._take(file for name in names for file in self._with_name(name)))

    def add_everything(self) -> None:
        parse_together(self._take(self.files))

    def add_with_premises(self, names: Iterable[str]) -> None:
        """Also what they link and rest on directly, and all that they may borrow from."""
        self._add_below(self.add(names), only_lenders=True)

    def add_mentions_of(self, name: str) -> None:
        self._take(each.file for each in _naming(name, self._contents))

    def add_for_checking(self, paths: set[str]) -> None:
        """The items in these files, all that they link and rest on, and what may list or lend."""
        chosen = self._take(file for file in self.files if file.path in paths)
        if not all(isinstance(file.parsed.content, Item | None) for file in chosen):
            self.add_everything()
            return
        self._taken |= {"_baseline", "_category"}
        self._take(each.file for each in self._contents if each.may_match(_DEFINES))
        for item in _items(chosen):
            self.add(alias.value for alias in item.aliases)
            for alias in item.aliases:
                self._take(each.file for each in _naming(alias.value, self._with_aliases))
        if not all(map(self._add_home, _items(chosen))):
            # It may be listed by an alias, or on a page that can't be read.
            self._take(each.file for each in self._contents if _may_be_page(each))
        self._add_below(_items(chosen), only_lenders=False)

    def _add_home(self, item: Item) -> bool:
        """Whether a page lists it by its id."""
        listing = (each for each in _naming(item.id, self._contents) if each.may_match(_LISTS))
        pages = [file.parsed.content for file in self._take(each.file for each in listing)]
        names = (name for page in pages if isinstance(page, Page) for name in page.listed_ids)
        return any(name.value == item.id for name in names)

    def _add_below(self, items: list[Item], *, only_lenders: bool) -> None:
        # The digest of an item covers what its premises link and borrow.
        items = [*items, *self.add(name for item in items for name in item.cited_ids)]
        self.add(name for item in items for name in item.linked_ids)
        if any(text.references for item in items for text in item.texts):
            self._take(each.file for each in self._contents if each.may_hold(b"\\label"))
            self._take(each.file for each in self._contents if _may_be_page(each))
        waiting, followed = items[:], set(items)
        while waiting:
            item = waiting.pop()
            self.add(name.value for name in item.only_linked)
            for premise in self.add(item.cited_ids):
                if premise not in followed and (premise.defines or not only_lenders):
                    followed.add(premise)
                    waiting.append(premise)

    def _take(self, files: Iterable[StoredFile]) -> list[StoredFile]:
        taken = list(files)
        self._taken.update(file.name.casefold() for file in taken)
        return taken

    def _with_name(self, name: str) -> list[StoredFile]:
        if name not in self._named:
            files = self._by_id[name.casefold()]
            first = next((file for file in files if file.name == name), None)
            if not (first and first.parsed.content):  # else the id wins over any alias
                files = files + [each.file for each in _naming(name, self._with_aliases)]
            self._named[name] = files
        return self._named[name]

    @cached_property
    def _contents(self) -> list[_Content]:
        return [_Content(file, _searchable(file)) for file in self.files]

    @cached_property
    def _with_aliases(self) -> list[_Content]:
        return [each for each in self._contents if each.may_hold(b"aliases")]


def _searchable(file: StoredFile) -> bytes | None:
    with suppress(Unreadable):
        return _lowered(file.read())
    return None


def _lowered(data: bytes) -> bytes | None:
    return None if b"\0" in data or (b'"' in data and _ESCAPE.search(data)) else data.lower()


def _telling_word(name: str) -> bytes:
    """The quotes, accents and spaces of a name can be typed in several ways, but this can't."""
    return max(_ASCII_WORD.findall(name), key=len, default="").lower().encode()


def _naming(name: str, contents: Iterable[_Content]) -> Iterator[_Content]:
    word = _telling_word(name)
    return (each for each in contents if each.may_hold(word))


def may_name(text: str, names: Iterable[str]) -> bool:
    """False only if this YAML surely holds none of the names. It is not parsed."""
    data = _lowered(text.encode())
    return data is None or any(_telling_word(name) in data for name in names)


def _may_be_page(content: _Content) -> bool:
    return content.may_match(_PAGE) or content.may_hold(b"\nitems") or not content.may_hold(b"kind")


def _items(files: Iterable[StoredFile]) -> list[Item]:
    return [item for file in files if isinstance(item := file.parsed.content, Item)]
