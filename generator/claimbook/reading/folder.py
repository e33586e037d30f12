"""The files of a library's folder."""

import os
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TypeAlias
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import astuple, replace

from claimbook.keeping import Kept, Spool
from claimbook.model.finding import Finding
from claimbook.model.item import Item, can_be_id
from claimbook.model.source import Position, SourceFile
from claimbook.reading.document import Parsed, owner_of, read_file
from claimbook.reading.index import indexed
from claimbook.reading.refusals import LEADS_OUTSIDE, cannot_read, leads_outside, too_large
from claimbook.reading.yaml_file import Unreadable, decode
from claimbook.workers import shared_out, worker_count

ENDINGS = (".yml", ".yaml")
MAX_FILE_BYTES = 2_000_000
MAX_BASELINE_BYTES = 100_000_000
MOST_HELD_WHOLE = 5000
"""A library of more files is held as an index, since a whole item takes about 30 kB."""
_COARSEST_CLOCK_NS = 3 * 10**9

_Entry: TypeAlias = "os.DirEntry[str] | Path"


class StoredFile(Struct, dict=True):
    """A file of the library. It is read and parsed on first use."""

    path: str
    name: str
    folder: str
    stamp: int | None = None
    """A hash of the file's times and size. A very new file has none, since a second write within
    one tick of the file system's clock could leave it unchanged."""
    refusal: Finding | None = None
    is_link: bool = False
    unsaved: bytes | None = None
    """An editor's text, which is read instead of what is on the disk."""

    def read(self) -> bytes:
        """Raises `Unreadable`."""
        if self.refusal:
            raise Unreadable(self.refusal)
        if self.unsaved is not None:
            return self.unsaved
        try:
            with open(self.path, "rb", buffering=0) as stream:  # noqa: PTH123 (a Path costs more than the read)
                return stream.read()
        except OSError as error:
            message = cannot_read(error)
            raise Unreadable(Finding("file-unreadable", Position(self.path), message)) from None

    @cached_property
    def parsed(self) -> Parsed:
        return self.parse()

    def parse(self) -> Parsed:
        try:
            return read_file(decode(self.path, self.read()), self.name, self.folder)
        except Unreadable as error:
            finding = replace(error.finding, item=owner_of(self.name))
            return Parsed(self.name, SourceFile(self.path, ""), None, (finding,))

    def has_content_of(self, earlier: "StoredFile") -> bool:
        """Whether parsing this file would give what parsing the earlier one gave."""
        if self.stamp and self.stamp == earlier.stamp:
            return True
        before = earlier.parsed
        try:
            now = decode(self.path, self.read())
        except Unreadable:
            return self.parse().findings == before.findings
        is_same = astuple(now) == astuple(replace(before.file, content=before.file.text))
        return is_same and bool(now.text or self.parse().findings == before.findings)


def is_large(files: int) -> bool:
    return files > MOST_HELD_WHOLE


def parse_together(
    files: list[StoredFile],
    *,
    as_index: bool = False,
    meanwhile: Callable[[], object] = lambda: None,
) -> None:
    """Shares the files among processes. Of a large library, only the index stays in memory."""
    files = [file for file in files if "parsed" not in vars(file)]
    spool = Spool() if is_large(len(files)) else None
    parse = _parse_and_index if as_index or spool else _parse_and_split

    def spooled(parsed: Parsed) -> Parsed:
        if spool and isinstance(parsed.file.content, Kept):
            parsed.file.content.move_to(spool)
        return parsed

    workers = worker_count(len(files))
    results = shared_out(parse, files, workers, meanwhile=meanwhile, keep=spooled, label="Reading")
    for file, parsed in zip(files, results, strict=True):
        file.parsed = parsed


def _parse_and_index(file: StoredFile) -> Parsed:
    return indexed(file.parse())


def _parse_and_split(file: StoredFile) -> Parsed:
    parsed = file.parse()
    if isinstance(parsed.content, Item):
        # Every worker needs the links in its facts. Its other texts are split by the one that
        # checks it, since spans take as long to send as to find.
        _ = parsed.content.cited_ids
    return parsed


def stored_files(root: Path, folder: str = "") -> Iterator[StoredFile]:
    """In the order of their paths. What may hide files, such as a link to a folder, is refused."""
    prefix = "" if root / folder == Path() else f"{(root / folder).as_posix()}/"
    for entry in sorted(os.scandir(root / folder), key=lambda entry: entry.name):
        if is_hidden(entry.name):
            continue
        if entry.is_dir(follow_symlinks=False) and os.access(entry, os.R_OK | os.X_OK):
            yield from stored_files(root, f"{folder}/{entry.name}".lstrip("/"))
        elif entry.name.lower().endswith(ENDINGS) or Path(entry).is_dir():
            yield stored_file(entry, prefix + entry.name, folder, root)


def is_hidden(name: str) -> bool:
    """Whether the name is that of a hidden file, or of an editor's lock file."""
    return name.startswith((".", "~$"))


def stored_file(entry: _Entry, path: str, folder: str, root: Path) -> StoredFile:
    """The file on the disk. If it may not be read, it has a `refusal`."""
    name = _without_ending(entry.name)
    try:
        _admit_name(entry.name, folder)
        status = _admitted(entry, name, root)
    except _Refused as reason:
        return replace(reason.file(path, name, folder), is_link=os.path.islink(entry))  # noqa: PTH114 (it never raises)
    times = status.st_mtime_ns, status.st_ctime_ns
    is_settled = max(times) < time.time_ns() - _COARSEST_CLOCK_NS
    stamp = hash((*times, status.st_size, status.st_ino)) if is_settled else None
    return StoredFile(path, name, folder, stamp, is_link=entry.is_symlink())


def unsaved_file(path: Path, folder: str, data: bytes) -> StoredFile:
    """A file whose content comes from an editor. Its name is judged like any other."""
    name = _without_ending(path.name)
    try:
        _admit_name(path.name, folder)
    except _Refused as reason:
        return reason.file(path.as_posix(), name, folder)
    return StoredFile(path.as_posix(), name, folder, unsaved=data)


def _without_ending(file_name: str) -> str:
    return normalize("NFC", file_name.rpartition(".")[0] or file_name)


class _Refused(Exception):
    """A file may not be read. The arguments are the rule and the message of the finding."""

    def file(self, path: str, name: str, folder: str) -> StoredFile:
        rule, message = self.args
        path, name = (text.encode(errors="backslashreplace").decode() for text in (path, name))
        return StoredFile(path, name, folder, refusal=Finding(rule, Position(path), message))


def _admit_name(file_name: str, folder: str) -> None:
    name = _without_ending(file_name)
    if name in ("_library", "_baseline") and folder:
        raise _Refused("file-unreadable", f"{file_name} belongs at the root of the library")
    if not (can_be_id(name) and folder.isprintable()):
        raise _Refused("file-unreadable", "this name can't be an id")


def _admitted(entry: _Entry, name: str, root: Path) -> os.stat_result:
    if entry.is_symlink() and leads_outside(entry, root):
        raise _Refused("file-unreadable", LEADS_OUTSIDE)
    try:
        if not entry.is_file():
            raise _Refused("file-unreadable", "this is not a file or folder that can be read")
        status = entry.stat()
    except OSError as error:
        raise _Refused("file-unreadable", cannot_read(error)) from None
    limit = MAX_BASELINE_BYTES if name == "_baseline" else MAX_FILE_BYTES
    if status.st_size > limit:
        raise _Refused("file-limit", too_large(limit))
    return status
