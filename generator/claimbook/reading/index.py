"""The index: what stays in memory of each item and page, when the library is large or edited.

An entry holds what other files and the library's tables need: ids, edges, titles and declarations.
It stands in for its item everywhere. Asking it for anything else parses the file again, from a
compressed copy, so a file that changes meanwhile can't be published unchecked.
"""

from functools import lru_cache
from sys import intern
from typing import Any, cast

from msgspec.structs import replace

from claimbook.model.item import Document, Entry, Item, Page, Written
from claimbook.model.source import Scalar, SourceFile
from claimbook.reading.document import Parsed, read_file
from claimbook.stages import Staged, Value

_OF_BOTH = ("id", "title", "status", "aliases", "equations", "cited_works", "images")
_OF_A_PAGE = (*_OF_BOTH, "folder", "items", "examples", "listed_ids")
_OF_AN_ITEM = (
    *_OF_BOTH,
    *("kind", "short", "landmark", "provenance", "origin", "tags"),
    *("cited_ids", "dep_count", "passing_ids"),
    *("proved_here", "has_proof", "is_false", "is_open", "is_solved", "is_stamped"),
    *("lends", "defines", "states", "states_mod", "constants"),
    *("has_inputs", "trial_count", "is_formal"),
)
_IN_NO_TABLE = frozenset(
    {"title", "short", "landmark", "origin", "tags", "has_inputs", "trial_count", "is_formal"}
)
"""None of the library's tables depends on these, so an edit may change them in place."""
_MOST_OPEN = 200
"""So many parsed files are cached. That covers the items of an ordinary page, which are rendered
twice: on the page, and then by themselves."""


class Indexed:
    """An entry of the index. `isinstance` takes it for an `Item` or a `Page`.

    Attributes that are not `kept` come from the whole item, and so do methods: within one, `self`
    is the whole item and not this entry.
    """

    __slots__ = ("file",)
    kept: tuple[str, ...]
    file: SourceFile

    def __init__(self, file: SourceFile, values: tuple[Any, ...]) -> None:
        self.file = file
        for name, value in zip(self.kept, values, strict=True):
            setattr(self, name, value)
        if isinstance(self, Item):  # Each id is then in memory once, however often it is cited.
            self.cited_ids = tuple(map(intern, self.cited_ids))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(_held.get(self) or self.whole(), name)

    def whole(self) -> Document:
        return _whole(self.file, self.id, self.folder if isinstance(self, Page) else "")

    def __reduce__(self) -> tuple[type["Indexed"], tuple[Any, ...]]:
        return type(self), (self.file, self._values())

    def _values(self) -> tuple[Any, ...]:
        return tuple([getattr(self, name) for name in self.kept])

    def take_over(self, newer: object) -> bool:
        """Copies a newer entry into this one, unless a table would change. Says whether it did."""
        if not (isinstance(newer, Indexed) and newer.kept is self.kept):
            return False
        for name in set(self.kept) - _IN_NO_TABLE if isinstance(self, Item) else self.kept:
            if _without_places(getattr(newer, name)) != _without_places(getattr(self, name)):
                return False
        Indexed.__init__(self, newer.file, newer._values())
        return True


class _IndexedItem(Indexed):
    __slots__ = kept = _OF_AN_ITEM
    __class__ = Item  # type: ignore[assignment]


class _IndexedPage(Indexed):
    __slots__ = kept = _OF_A_PAGE
    __class__ = Page  # type: ignore[assignment]


_held: dict[Indexed, Document] = {}


def held_open(written: Written, work: Staged[Value]) -> Staged[Value]:
    """Does the work with one parse of the file throughout, however many others are parsed between.

    Its texts and proofs can then be told apart by their identity.
    """
    if not isinstance(written, Indexed) or written in _held:
        return (yield from work)
    _held[written] = written.whole()
    try:
        yield
        return (yield from work)
    finally:
        del _held[written]


def indexed(parsed: Parsed) -> Parsed:
    """The same file, with an entry of the index in the place of its item or page."""
    document = parsed.content
    if not isinstance(document, Item | Page):
        return parsed
    kind = _IndexedItem if isinstance(document, Item) else _IndexedPage
    entry = kind(parsed.file, tuple([getattr(document, name) for name in kind.kept]))
    parsed.file.pack()
    return replace(parsed, content=cast(Item, entry))


@lru_cache(_MOST_OPEN)
def _whole(file: SourceFile, name: str, folder: str) -> Document:
    document = read_file(replace(file, content=file.text), name, folder).content
    assert isinstance(document, Document)
    return document


def _without_places(value: object) -> object:
    match value:
        case Scalar():
            return value.value
        case Entry():
            return value.name.value, value.value.value
        case tuple():
            return list(map(_without_places, value))
    return value
