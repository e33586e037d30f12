"""The files of a library's folder."""

import os
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from claimbook.model.finding import Finding
from claimbook.model.item import Written, can_be_id
from claimbook.model.source import Position, SourceFile
from claimbook.reading.document import Parsed, owner_of, read_file
from claimbook.reading.yaml_file import Unreadable, decode
from claimbook.workers import shared_out, worker_count

ENDINGS = (".yml", ".yaml")
MAX_FILE_BYTES = 2_000_000
MAX_BASELINE_BYTES = 100_000_000


class StoredFile(Struct, dict=True):
    """It is parsed on first use."""

    path: str
    name: str
    folder: str
    data: bytes
    refusal: Finding | None = None

    @cached_property
    def version(self) -> tuple[str, bytes, Finding | None]:
        """The same for the same place and bytes."""
        return self.path, sha256(self.data).digest(), self.refusal

    def forget_bytes(self) -> None:
        """Once parsed, they would only be a second copy of the text."""
        _ = self.version, self.parsed
        self.data = b""

    @cached_property
    def parsed(self) -> Parsed:
        try:
            if self.refusal:
                raise Unreadable(self.refusal)
            return read_file(decode(self.path, self.data), self.name, self.folder)
        except Unreadable as error:
            finding = replace(error.finding, item=owner_of(self.name))
            return Parsed(self.name, SourceFile(self.path, ""), None, (finding,))


def parse_together(files: list[StoredFile]) -> None:
    def parse_and_split(file: StoredFile) -> Parsed:
        parsed = replace(file).parsed  # of a copy, so that a worker does not keep it
        if isinstance(parsed.content, Written):
            for text in parsed.content.texts:
                _ = text.spans
        return parsed

    results = shared_out(parse_and_split, files, worker_count(len(files)))
    for file, parsed in zip(files, results, strict=True):
        file.parsed = parsed


def stored_files(root: Path, folder: str = "") -> Iterator[StoredFile]:
    """In the order of their paths. What may hide files, such as a link to a folder, is refused."""
    prefix = "" if root / folder == Path() else f"{(root / folder).as_posix()}/"
    for entry in sorted(os.scandir(root / folder), key=lambda entry: entry.name):
        if entry.name.startswith((".", "~$")):  # hidden, or an editor's lock
            continue
        if entry.is_dir(follow_symlinks=False) and os.access(entry, os.R_OK | os.X_OK):
            yield from stored_files(root, f"{folder}/{entry.name}".lstrip("/"))
        elif entry.name.lower().endswith(ENDINGS) or Path(entry).is_dir():
            path = prefix + entry.name
            name = normalize("NFC", entry.name.rpartition(".")[0] or entry.name)
            try:
                yield StoredFile(path, name, folder, _read_bytes(entry, name, folder, root))
            except _Refused as reason:
                rule, message = reason.args
                shown = path.encode(errors="backslashreplace").decode()
                name = name.encode(errors="backslashreplace").decode()
                yield StoredFile(shown, name, folder, b"", Finding(rule, Position(shown), message))


class _Refused(Exception):
    """With the rule and the message."""


def _read_bytes(entry: os.DirEntry[str], name: str, folder: str, root: Path) -> bytes:
    if name in ("_library", "_baseline") and folder:
        raise _Refused("file-unreadable", f"{entry.name} belongs at the root of the library")
    if not (can_be_id(name) and folder.isprintable()):
        raise _Refused("file-unreadable", "this name can't be an id")
    if entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(root.resolve()):
        raise _Refused("file-unreadable", "this link leads out of the library, and is not followed")
    limit = MAX_BASELINE_BYTES if name == "_baseline" else MAX_FILE_BYTES
    try:
        if not entry.is_file():
            raise _Refused("file-unreadable", "this is not a file or folder that can be read")
        if entry.stat().st_size > limit:
            raise _Refused("file-limit", f"the file is larger than {limit:,} bytes")
        with open(entry, "rb", buffering=0) as stream:  # noqa: PTH123 (a Path costs more than the read)
            return stream.read()
    except OSError as error:
        raise _Refused("file-unreadable", f"the file can't be read: {error.strerror}") from None
