"""Values of which a large library has too many for the memory: files, results and abstracts.

Each is kept whole, or packed, or packed and spooled to a temporary file. That file has no name and
ends with the process, so it is no cache: no later run can read it.
"""

import mmap
import pickle
import weakref
import zlib
from functools import cached_property, lru_cache
from io import FileIO
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct

Value = TypeVar("Value")


class Spool:
    """A temporary file. Only the process that made it may add to it. Forked workers may read it."""

    def __init__(self) -> None:
        self._size = 0
        self._has_room = True

    @cached_property
    def _file(self) -> FileIO:
        from tempfile import TemporaryFile

        file = TemporaryFile(buffering=0)  # noqa: SIM115 (it lives as long as what is in it)
        weakref.finalize(self, file.close)
        return file

    def add(self, data: bytes) -> "_Spooled | None":
        """None if the file can't be made or is full. The caller then keeps the data in memory."""
        try:
            self._has_room = self._has_room and self._file.write(data) == len(data)
        except OSError:
            self._has_room = False
        if not self._has_room:
            return None
        self._size += len(data)
        return _Spooled(self, self._size - len(data), len(data))

    def read(self, start: int, size: int) -> bytes:
        # Forked workers share the file's position, so this must not seek.
        page, skipped = divmod(start, mmap.ALLOCATIONGRANULARITY)
        offset = page * mmap.ALLOCATIONGRANULARITY
        number = self._file.fileno()
        with mmap.mmap(number, skipped + size, access=mmap.ACCESS_READ, offset=offset) as window:
            return window[skipped:]


class _Spooled(Struct, frozen=True, gc=False):
    spool: Spool
    start: int
    size: int

    def read(self) -> bytes:
        return self.spool.read(self.start, self.size)

    def __reduce__(self) -> tuple[Any, ...]:
        """A spawned worker does not have the file, and is sent the bytes."""
        return bytes, (self.read(),)


class Kept(Struct, Generic[Value], eq=False):
    form: tuple[Value] | bytes | _Spooled

    @classmethod
    def of(cls, value: Value, *, packed: bool) -> "Kept[Value]":
        return cls(zlib.compress(pickle.dumps(value, -1), 1) if packed else (value,))

    def move_to(self, spool: Spool) -> None:
        """Moves a packed value out of memory. One that is held whole stays as it is."""
        if isinstance(self.form, bytes):
            self.form = spool.add(self.form) or self.form

    @property
    def value(self) -> Value:
        form = self.form
        return form[0] if isinstance(form, tuple) else cast(Value, _unpacked(form))


@lru_cache(maxsize=600)
def _unpacked(form: bytes | _Spooled) -> object:
    return pickle.loads(zlib.decompress(form if isinstance(form, bytes) else form.read()))
