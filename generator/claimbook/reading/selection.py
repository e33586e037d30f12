"""Which files must be parsed to answer a question about a few: the rest can't change the answer.

Searching a file's bytes is hundreds of times faster than parsing it, and a file can't name what
its bytes don't hold. One whose bytes might hide a name, as UTF-16 does, is always parsed.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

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

_Content = tuple[StoredFile, bytes]


class Selection:
    """Starts with `_library.yml` alone. Each `add` makes one kind of answer sound."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files = find_files(root)
        self._by_id = defaultdict(list)
        for file in self.files:
            self._by_id[file.name.casefold()].append(file)
        self._taken: set[str] = set()
        self._named: dict[str, list[StoredFile]] = {}
        self._take(self._by_id["_library"])

    def library(self) -> Library:
        """The other files are known by their names only."""
        taken = [file for file in self.files if file.path in self._taken]
        return assemble(self.root, self.files, taken)

    def add(self, names: Iterable[str]) -> list[Item]:
        """What has these ids or aliases, in any letter case. Returns the items among it."""
        return _items(self._take(file for name in names for file in self._with_name(name)))

    def add_everything(self) -> None:
        parse_together(self._take(self.files))

    def add_with_premises(self, names: Iterable[str]) -> None:
        """Also what they rest on directly, and all that they may borrow from."""
        self._add_below(self.add(names), only_lenders=True)

    def add_mentions_of(self, name: str) -> None:
        self._take(file for file, _ in _holding(name, self._contents))

    def add_for_checking(self, paths: set[str]) -> None:
        """The items in these files, all that they link and rest on, and what may list or lend."""
        chosen = self._take(file for file in self.files if file.path in paths)
        if not all(isinstance(file.parsed.content, Item | None) for file in chosen):
            self.add_everything()
            return
        self.add(file.name for file in chosen)
        self._take(self._by_id["_baseline"] + self._by_id["_category"])
        self._take(file for file, _ in _matching(_DEFINES, self._contents))
        # Where there is no page at all, no item is unlisted.
        pages = (file for file, _ in _matching(_PAGE, self._contents))
        self._take(islice((file for file in pages if isinstance(file.parsed.content, Page)), 1))
        for item in _items(chosen):
            self.add(name.value for name in item.listed_ids + item.aliases)
            self.add(link.target for _, link in item.links)
            for name in (item.id, *(alias.value for alias in item.aliases)):
                self._take(file for file, _ in _matching(_LISTS, _holding(name, self._contents)))
            for alias in item.aliases:
                self._take(file for file, _ in _holding(alias.value, self._with_aliases))
        self._add_below(_items(chosen), only_lenders=False)

    def _add_below(self, items: list[Item], *, only_lenders: bool) -> None:
        waiting, followed = items[:], set(items)
        while waiting:
            for premise in self.add(waiting.pop().cited_ids):
                if premise not in followed and (premise.defines or not only_lenders):
                    followed.add(premise)
                    waiting.append(premise)

    def _take(self, files: Iterable[StoredFile]) -> list[StoredFile]:
        taken = list(files)
        self._taken.update(file.path for file in taken)
        return taken

    def _with_name(self, name: str) -> list[StoredFile]:
        if name not in self._named:
            files = self._by_id[name.casefold()]
            # An id wins over an alias.
            if not any(file.name == name and file.parsed.content for file in files):
                files = files + [file for file, _ in _holding(name, self._with_aliases)]
            self._named[name] = files
        return self._named[name]

    @cached_property
    def _contents(self) -> list[_Content]:
        return [(file, _searchable(file)) for file in self.files]

    @cached_property
    def _with_aliases(self) -> list[_Content]:
        return [(file, data) for file, data in self._contents if not data or b"aliases" in data]


def _searchable(file: StoredFile) -> bytes:
    """Its bytes in lower case, or none if they may hide what it says."""
    with suppress(Unreadable):
        data = file.read()
        if b"\0" not in data and not (b'"' in data and _ESCAPE.search(data)):
            return data.lower()
    return b""


def _holding(name: str, contents: Iterable[_Content]) -> Iterator[_Content]:
    # The quotes, accents and spaces of a name can be typed in several ways.
    word = max(_ASCII_WORD.findall(name), key=len, default="").lower().encode()
    return ((file, data) for file, data in contents if not data or word in data)


def _matching(pattern: re.Pattern[bytes], contents: Iterable[_Content]) -> Iterator[_Content]:
    return ((file, data) for file, data in contents if not data or pattern.search(data))


def _items(files: Iterable[StoredFile]) -> list[Item]:
    return [item for file in files if isinstance(item := file.parsed.content, Item)]
