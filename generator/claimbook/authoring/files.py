"""Changing files so that a kill, a full disk or another writer loses nothing."""

import os
import re
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec import Struct

_STAGED_NAME = re.compile(r"\.[0-9a-f]{16}\.tmp")


class CannotEdit(Exception):
    """The edit was refused, and nothing was changed."""


class Change(Struct, frozen=True):
    """New content for a file, to be written only if the file is still as it was read."""

    path: Path
    before: bytes | None
    """None for a file that does not exist yet."""
    after: bytes
    moved_to: Path | None = None


@contextmanager
def editing(root: Path) -> Iterator[None]:
    """Gives one command at a time its turn with a library, from reading it to writing it.

    The command whose turn it is also clears away what a killed one left.
    """
    with ExitStack() as stack:
        if root.is_dir():
            stack.enter_context(_locked(root))
            remove_leftovers(root)
        stack.enter_context(unwinding_on_termination())
        yield


if sys.platform == "win32":
    from claimbook.publishing.locks import lock_for as _locked
else:
    import fcntl

    @contextmanager
    def _locked(folder: Path) -> Iterator[None]:
        # Locking the folder itself needs no file, and holds between users and containers too.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            fcntl.flock(descriptor, fcntl.LOCK_UN)  # Workers may have a copy of the descriptor.
            os.close(descriptor)


@contextmanager
def unwinding_on_termination() -> Iterator[None]:
    """Makes `kill` run our `finally` blocks, as Ctrl-C does."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)


def remove_leftovers(folder: Path, *, below: bool = True) -> None:
    """Removes the files that a killed command had not yet put in their places."""
    for parent, inner, names in os.walk(folder):
        inner[:] = [name for name in inner if below and not name.startswith(".")]
        for name in filter(_STAGED_NAME.fullmatch, names):
            Path(parent, name).unlink(missing_ok=True)


def content_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def write_atomically(path: Path, data: bytes) -> None:
    write_together([Change(path, content_of(path), data)])


def write_together(changes: Iterable[Change]) -> None:
    """Makes all the changes, in order, or none.

    Every file is first written in full beside its place, so that putting it there needs no room.
    """
    # The names are hidden, so that a file which a kill leaves behind is not read as an item.
    staged = {c: c.path.resolve().with_name(f".{os.urandom(8).hex()}.tmp") for c in changes}
    made: list[Change] = []
    try:
        for change, temporary in staged.items():
            _write_beside(change.path, temporary, change.after)
        for change, temporary in staged.items():
            place = change.path.resolve()
            # An editor does not take our lock, so we look again at the last moment.
            if content_of(place) != change.before:
                raise CannotEdit(
                    f"{change.path} was changed while claimbook was at work: try again"
                )
            temporary.replace(place)
            made.append(change)
            if change.moved_to:
                _move(change.path, change.moved_to)
    except BaseException:
        for change in reversed(made):
            _undo(change)
        raise
    finally:
        for temporary in filter(Path.exists, staged.values()):
            temporary.unlink()


def _move(path: Path, to: Path) -> None:
    # Where letter case is ignored, the two names may be one file.
    if to.exists() and not to.samefile(path):
        raise CannotEdit(f"{to} exists already")
    path.rename(to)


def _undo(change: Change) -> None:
    """A file that someone has saved again in the meantime keeps what they saved."""
    if change.moved_to and not change.path.exists():
        change.moved_to.rename(change.path)
    if content_of(change.path) != change.after:
        return
    if change.before is None:
        change.path.unlink()
    else:
        write_together([Change(change.path, change.after, change.before)])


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
