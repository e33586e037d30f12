"""Writing files so that a kill or a full disk leaves the earlier ones whole."""

import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

STAGED_NAME = re.compile(r"\.[0-9a-f]{16}\.tmp")
"""What `staging` calls its files, for clearing away those that a kill left."""


class CannotEdit(Exception):
    """The edit was refused, and nothing was changed."""


def write_atomically(path: Path, data: bytes) -> None:
    write_together({path: data})


def write_together(files: Mapping[Path, bytes]) -> None:
    with staging(files) as put_in_place:
        for path in files:
            put_in_place(path)


@contextmanager
def staging(files: Mapping[Path, bytes]) -> Iterator[Callable[[Path], None]]:
    """Writes every file in full beside its place, so that putting it there needs no more room."""
    # Hidden names: one that a kill leaves behind is not read as an item.
    staged = {path: path.resolve().with_name(f".{os.urandom(8).hex()}.tmp") for path in files}

    def put_in_place(path: Path) -> None:
        staged[path].replace(path.resolve())

    try:
        for path, data in files.items():
            _write_beside(path, staged[path], data)
        yield put_in_place
    finally:
        for temporary in filter(Path.exists, staged.values()):
            temporary.unlink()


def _write_beside(path: Path, temporary: Path, data: bytes) -> None:
    try:
        temporary.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
