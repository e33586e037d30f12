"""Values of which a large library has too many for the memory: files, results and abstracts.

Each is kept whole, or packed, or packed and spooled to a temporary file. That file has no name and
ends with the process, so it is no cache: no later run can read it.
"""

import mmap
import pickle
import weakref
import zlib
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct

Value = TypeVar("Value")


class Spool:
    """Only the process that made it may add to it. Forked workers may read it."""

    def __init__(self) -> None:
        from tempfile import TemporaryFile

        self._file = TemporaryFile()  # noqa: SIM115 (it lives as long as what is in it)
        self._size = 0
        weakref.finalize(self, self._file.close)

    def add(self, data: bytes) -> "_Spooled":
        self._file.write(data)
        self._file.flush()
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
        """From now on a packed value takes almost no memory."""
        if isinstance(self.form, bytes):
            self.form = spool.add(self.form)

    @property
    def value(self) -> Value:
        form = self.form
        return form[0] if isinstance(form, tuple) else cast(Value, _unpacked(form))


@lru_cache(maxsize=600)
def _unpacked(form: bytes | _Spooled) -> object:
    return pickle.loads(zlib.decompress(form if isinstance(form, bytes) else form.read()))
