"""Which files must be read to check a few: the rest can't change what is found in those."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from claimbook.model.item import Item
from claimbook.model.text import ItemLink
from claimbook.reading.document import SPECIAL_FILES
from claimbook.reading.folder import StoredFile

_PAGE = re.compile(rb"kind\W+(?i:page)")
_DEFINES = re.compile(rb"defines\W?\s*:")


def files_needed(files: list[StoredFile], chosen: set[str]) -> list[StoredFile]:
    """The chosen items, all that they link and rest on, and whatever may list or lend."""
    waiting = [file for file in files if file.path in chosen]
    if not all(isinstance(file.parsed.content, Item | None) for file in waiting):
        return files
    known_as = _by_name(files)

    def named(names: Iterable[str]) -> Iterator[StoredFile]:
        return (file for name in names for file in known_as.get(name.casefold(), ()))

    needed = {file.path for file in files if _may_bear_on_any(file)}
    needed.update(linked.path for file in waiting for linked in named(_mentioned(file)))
    followed = set()
    while waiting:
        file = waiting.pop()
        if file.path not in followed:
            followed.add(file.path)
            if isinstance(item := file.parsed.content, Item):
                waiting += named(item.cited_ids)
    return [file for file in files if file.path in needed or file.path in followed]


def _by_name(files: list[StoredFile]) -> dict[str, list[StoredFile]]:
    known_as = defaultdict(list)
    for file in files:
        known_as[file.name.casefold()].append(file)
        may_have_aliases = b"aliases" in file.data or b"kind" not in file.data
        if may_have_aliases and isinstance(item := file.parsed.content, Item):
            for alias in item.aliases:
                known_as[alias.value.casefold()].append(file)
    return known_as


def _may_bear_on_any(file: StoredFile) -> bool:
    """Anything but a plain item that defines nothing, as far as its bytes show."""
    data = file.data
    plain = b"kind" in data and not _PAGE.search(data) and not _DEFINES.search(data)
    return file.name in SPECIAL_FILES or not plain


def _mentioned(file: StoredFile) -> Iterator[str]:
    yield file.name
    if isinstance(item := file.parsed.content, Item):
        yield from (name.value for name in item.listed_ids + item.aliases)
        yield from (link.target for _, link in item.spans(ItemLink))
