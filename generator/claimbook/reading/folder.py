"""The files of a library's folder."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import astuple, replace

from claimbook.model.finding import Finding
from claimbook.model.item import Written, can_be_id
from claimbook.model.source import Position, SourceFile
from claimbook.reading.document import Parsed, owner_of, read_file
from claimbook.reading.yaml_file import Unreadable, decode
from claimbook.workers import shared_out, worker_count

ENDINGS = (".yml", ".yaml")
MAX_FILE_BYTES = 2_000_000
MAX_BASELINE_BYTES = 100_000_000
_COARSEST_CLOCK_NS = 3 * 10**9


class StoredFile(Struct, dict=True):
    """It is read and parsed on first use."""

    path: str
    name: str
    folder: str
    stamp: tuple[int, ...] | None = None
    """Changes with the file. None while it is so new that another write might leave it as it is."""
    refusal: Finding | None = None

    def read(self) -> bytes:
        """Raises `Unreadable`."""
        if self.refusal:
            raise Unreadable(self.refusal)
        try:
            with open(self.path, "rb", buffering=0) as stream:  # noqa: PTH123 (a Path costs more than the read)
                return stream.read()
        except OSError as error:
            message = _cannot_read(error)
            raise Unreadable(Finding("file-unreadable", Position(self.path), message)) from None

    @cached_property
    def parsed(self) -> Parsed:
        return self.parse(self.read)

    def parse(self, read: Callable[[], bytes]) -> Parsed:
        try:
            return read_file(decode(self.path, read()), self.name, self.folder)
        except Unreadable as error:
            finding = replace(error.finding, item=owner_of(self.name))
            return Parsed(self.name, SourceFile(self.path, ""), None, (finding,))

    def reuse(self, earlier: "StoredFile") -> None:
        """Takes over what was parsed of the file before, if it is still the same."""
        with suppress(Unreadable):
            if earlier.parsed.content is not None and (
                (self.stamp and self.stamp == earlier.stamp)
                or astuple(decode(self.path, self.read())) == astuple(earlier.parsed.file)
            ):
                self.parsed = earlier.parsed


def parse_together(files: list[StoredFile]) -> None:
    results: list[Parsed] = shared_out(_parse_and_split, files, worker_count(len(files)))
    for file, parsed in zip(files, results, strict=True):
        file.parsed = parsed


def _parse_and_split(file: StoredFile) -> Parsed:
    parsed = file.parse(file.read)
    if isinstance(parsed.content, Written):
        for text in parsed.content.texts:
            _ = text.spans
    return parsed


def stored_files(root: Path, folder: str = "") -> Iterator[StoredFile]:
    """In the order of their paths. What may hide files, such as a link to a folder, is refused."""
    prefix = "" if root / folder == Path() else f"{(root / folder).as_posix()}/"
    settled = time.time_ns() - _COARSEST_CLOCK_NS
    for entry in sorted(os.scandir(root / folder), key=lambda entry: entry.name):
        if entry.name.startswith((".", "~$")):  # hidden, or an editor's lock
            continue
        if entry.is_dir(follow_symlinks=False) and os.access(entry, os.R_OK | os.X_OK):
            yield from stored_files(root, f"{folder}/{entry.name}".lstrip("/"))
        elif entry.name.lower().endswith(ENDINGS) or Path(entry).is_dir():
            path = prefix + entry.name
            name = normalize("NFC", entry.name.rpartition(".")[0] or entry.name)
            try:
                status = _admitted(entry, name, folder, root)
            except _Refused as reason:
                rule, message = reason.args
                shown = path.encode(errors="backslashreplace").decode()
                name = name.encode(errors="backslashreplace").decode()
                yield StoredFile(shown, name, folder, None, Finding(rule, Position(shown), message))
                continue
            times = status.st_mtime_ns, status.st_ctime_ns
            stamp = (*times, status.st_size, status.st_ino) if max(times) < settled else None
            yield StoredFile(path, name, folder, stamp)


class _Refused(Exception):
    """With the rule and the message."""


def _admitted(entry: os.DirEntry[str], name: str, folder: str, root: Path) -> os.stat_result:
    if name in ("_library", "_baseline") and folder:
        raise _Refused("file-unreadable", f"{entry.name} belongs at the root of the library")
    if not (can_be_id(name) and folder.isprintable()):
        raise _Refused("file-unreadable", "this name can't be an id")
    if entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(root.resolve()):
        raise _Refused("file-unreadable", "this link leads out of the library, and is not followed")
    try:
        if not entry.is_file():
            raise _Refused("file-unreadable", "this is not a file or folder that can be read")
        status = entry.stat()
    except OSError as error:
        raise _Refused("file-unreadable", _cannot_read(error)) from None
    limit = MAX_BASELINE_BYTES if name == "_baseline" else MAX_FILE_BYTES
    if status.st_size > limit:
        raise _Refused("file-limit", f"the file is larger than {limit:,} bytes")
    return status


def _cannot_read(error: OSError) -> str:
    return f"the file can't be read: {error.strerror}"
