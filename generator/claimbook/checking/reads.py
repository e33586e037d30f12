"""Records what a result read of the library, to tell after an edit whether it still holds.

Whatever a rule asks of `Library` is seen here, so a new rule or table needs no list kept in step.
"""

from collections.abc import Collection, Hashable, Iterator, Mapping
from types import MethodType
from typing import Any, NamedTuple, cast

from claimbook.model.item import Item, Written
from claimbook.model.library import Library

_WHOLE, _ANY = ("whole",), ("any",)
"""The keys that are recorded for iterating over a table, and for asking whether it is empty."""
_OPAQUE = frozenset({"rests_on", "used_by", "lenders", "loop_of"})
"""For these methods only the answer is recorded, and not the tables that they consult."""


class Read(NamedTuple):
    name: str
    """An attribute of the library."""
    key: Hashable = _WHOLE
    is_id: bool = False
    """The key is the id of the item or page that was looked up."""

    def answer(self, library: Library) -> object:
        """What this read gives in that library."""
        source = getattr(library, self.name)
        key = self.key
        if key == _WHOLE:
            return list(source.items()) if isinstance(source, Mapping) else source
        if key == _ANY:
            return bool(source)
        if self.is_id and not (key := library.target(cast(str, key))):
            return None
        if callable(source):
            return source(key) if isinstance(key, Item) else None  # It may have become a page.
        return key in source, isinstance(source, Mapping) and source.get(key)


class Recorder:
    def __init__(self, library: Library) -> None:
        self._reads: dict[Read, None] = {}
        self.library = cast(Library, _Watched(library, self))
        """What is asked of this one is recorded."""

    def note(self, name: str, key: Hashable) -> None:
        read = Read(name, key.id, True) if isinstance(key, Written) else Read(name, key)
        self._reads[read] = None

    def take(self) -> tuple[Read, ...]:
        """Returns the reads since the last call, and forgets them."""
        reads, self._reads = tuple(self._reads), {}
        return reads


class _Watched:
    """Stands in for a library, and tells the recorder of all that is asked of it."""

    def __init__(self, library: Library, recorder: Recorder) -> None:
        self._library, self._recorder = library, recorder
        self.settings = library.settings  # When they change, everything is checked again.

    def __getattr__(self, name: str) -> Any:
        value, note = getattr(self._library, name), self._recorder.note

        def opaque(item: Written) -> Any:
            note(name, item)
            return value(item)

        if isinstance(value, MethodType):
            watched: object = opaque if name in _OPAQUE else MethodType(value.__func__, self)
        elif isinstance(value, dict | frozenset):
            watched = _Table(name, value, self._recorder)
        else:
            note(name, _WHOLE)
            return value
        setattr(self, name, watched)
        return watched


class _Table(Mapping[Any, Any]):
    def __init__(self, name: str, table: Collection[Any], recorder: Recorder) -> None:
        self._name, self._table, self._note = name, cast(Mapping[Any, Any], table), recorder.note

    def __getitem__(self, key: Any) -> Any:
        self._note(self._name, key)
        return self._table[key]

    def __contains__(self, key: Any) -> bool:
        self._note(self._name, key)
        return key in self._table

    def __bool__(self) -> bool:
        self._note(self._name, _ANY)
        return bool(self._table)

    def __iter__(self) -> Iterator[Any]:
        self._note(self._name, _WHOLE)
        return iter(self._table)

    def __len__(self) -> int:
        self._note(self._name, _WHOLE)
        return len(self._table)
