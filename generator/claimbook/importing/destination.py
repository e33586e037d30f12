"""Filing what an importer yields in a library, without ever overwriting someone's work.

Each file starts with a comment that holds the checksum of the rest. While it matches, the file is
as the importer left it, and may be brought up to date.
"""

import hashlib
import os
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import Literal
from unicodedata import normalize

from claimbook.authoring.files import Change, write_together
from claimbook.importing.output import Notice, Output
from claimbook.importing.source_files import Folder
from claimbook.importing.tidy import dump
from claimbook.reading.document import SPECIAL_FILES
from claimbook.reading.folder import ENDINGS, MAX_FILE_BYTES

Outcome = Literal["new", "updated", "unchanged", "kept", "left out"]

# Each write waits for the disk, so several run at once.
_WRITERS = 4
_STAMP = re.compile(rb"# imported as (.+), checksum ([0-9a-f]{12})\r?\n")


class Destination:
    def __init__(self, root: Path) -> None:
        self.counts: Counter[Outcome] = Counter()
        self._root = root
        self._folder = Folder(root)
        self._writers = ThreadPoolExecutor(_WRITERS)
        self._writing: deque[Future[None]] = deque()
        self._existing = _existing_files(root)
        self._filed: set[str] = set()

    def write(self, results: Iterable[Output | Notice]) -> Iterator[Notice]:
        """Files each output as it comes, and passes on what there is to say."""
        with self._writers:
            for result in results:
                notice = result if isinstance(result, Notice) else self._file(result)
                if notice:
                    self.counts["left out"] += notice.failed
                    yield notice
            self._wait(leave=0)

    def _file(self, output: Output) -> Notice | None:
        if output.copied is not None:
            return self._copy(self._root / output.path, output.copied)
        identity = _identity(output.path)
        path = self._existing.get(identity, self._root / output.path)
        body = dump(output.keys).encode()
        data = f"# imported as {PurePosixPath(output.path).stem}, ".encode()
        data += f"checksum {_checksum(body)}\n".encode() + body
        if identity in self._filed:
            return Notice(path, "another file of the source has the same id", failed=True)
        if len(data) > MAX_FILE_BYTES:
            return Notice(path, f"it would be larger than {MAX_FILE_BYTES:,} bytes", failed=True)
        self._filed.add(identity)
        if identity not in self._existing:
            return self._put(Change(path, None, data), "new")
        stored = _content(path)
        present = stored.replace(b"\r\n", b"\n")  # Git may change line ends, and that is no edit.
        if present == data:
            self.counts["unchanged"] += 1
            return None
        stamp = _STAMP.match(present)
        if stamp and stamp[2].decode() == _checksum(present[stamp.end() :]):
            return self._put(Change(path, stored, data), "updated")
        self.counts["kept"] += 1
        return Notice(path, _why_kept(output, stamp[2].decode() if stamp else None, body))

    def _copy(self, path: Path, data: bytes) -> Notice | None:
        """Such a file has no checksum in it, so one that differs is taken to be the user's."""
        if not os.path.lexists(path):
            return self._put(Change(path, None, data), "new")
        is_plain = path.is_file() and not path.is_symlink()
        if is_plain and path.read_bytes().replace(b"\r\n", b"\n") == data.replace(b"\r\n", b"\n"):
            self.counts["unchanged"] += 1
            return None
        self.counts["kept"] += 1
        return Notice(path, "kept, as it is yours; make sure that it has what the source's has")

    def _put(self, change: Change, outcome: Outcome) -> Notice | None:
        path = change.path
        if not self._folder.holds(path):
            return Notice(path, "its folder is a link that leads out of the library", failed=True)
        self._writing.append(self._writers.submit(write_together, [change]))
        self._wait(leave=8 * _WRITERS)
        self.counts[outcome] += 1
        return None

    def _wait(self, leave: int) -> None:
        while len(self._writing) > leave:
            self._writing.popleft().result()


def _why_kept(output: Output, checksum: str | None, body: bytes) -> str:
    if checksum == _checksum(body):
        return "kept, with your edits"
    if checksum:
        return "kept, with your edits; its source has changed since, so compare the two"
    if output.path == "_library.yml":
        return f"kept, as it is yours; make sure that it has this:\n{body.decode().rstrip()}"
    return "kept, as it is yours; the source's file of the same name was not imported"


def _checksum(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()[:12]


def _content(path: Path) -> bytes:
    """Nothing for a symbolic link, so that it counts as the user's and is never replaced."""
    if path.is_symlink() or not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(2 * MAX_FILE_BYTES)


def _identity(path: str) -> str:
    """An id names one file, whatever its folder, ending or letter case."""
    place = path.rpartition(".")[0]
    name = place.rpartition("/")[2]
    return normalize("NFC", place if name in SPECIAL_FILES else name).casefold()


def _existing_files(root: Path) -> dict[str, Path]:
    """By identity. A file that was renamed still stands for what it was imported as."""
    named: dict[str, Path] = {}
    renamed: dict[str, Path] = {}
    for folder, folders, files in os.walk(root):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(files + folders):
            if name.lower().endswith(ENDINGS) and not name.startswith("."):
                path = Path(folder, name)
                named.setdefault(_identity(path.relative_to(root).as_posix()), path)
                stamp = _STAMP.match(_content(path))
                if stamp and (was := stamp[1].decode(errors="replace")) not in SPECIAL_FILES:
                    renamed.setdefault(_identity(f"{was}.yml"), path)
    return renamed | named
