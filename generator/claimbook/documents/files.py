"""Finding documents on the disk, and reading their text."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from stat import S_ISREG

from claimbook.model.finding import Finding
from claimbook.model.manuscript import is_document
from claimbook.model.source import Position, SourceFile
from claimbook.reading.folder import MAX_FILE_BYTES, is_hidden
from claimbook.reading.yaml_file import Unreadable, decode

MAX_NOTEBOOK_BYTES = 100_000_000
"""A notebook holds its pictures too."""

Read = Callable[[Path], SourceFile]
"""`read_source`, or something that knows an editor's unsaved text too."""

_GENERATED_FOLDERS = frozenset({"node_modules", "site-packages", "_build", "_site", "_book"})


def documents_in(folder: Path, *, everywhere: bool = False) -> Iterator[Path]:
    """In the order of their paths, without hidden files and links that lead out of the folder.

    Given a document instead of a folder, it yields that document.
    """
    if is_document(folder.name) and not folder.is_dir():
        yield folder
    inside = os.path.realpath(folder)
    for place, folders, names in os.walk(folder):
        skipped = () if everywhere else _GENERATED_FOLDERS
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in skipped)
        for name in sorted(filter(is_document, names)):
            path = Path(place, name)
            leads_out = path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(
                inside
            )
            if not (is_hidden(name) or leads_out):
                yield path


def read_source(path: Path) -> SourceFile:
    """Raises `Unreadable`."""
    name = path.as_posix()
    limit = MAX_NOTEBOOK_BYTES if path.suffix.lower() == ".ipynb" else MAX_FILE_BYTES
    try:
        status = path.stat()
        if not S_ISREG(status.st_mode):
            rule, message = "file-unreadable", "this is not a file or folder that can be read"
        elif status.st_size > limit:
            rule, message = "file-limit", f"the file is larger than {limit:,} bytes"
        else:
            return decode(name, path.read_bytes())
    except OSError as error:
        rule, message = "file-unreadable", f"the file can't be read: {error.strerror}"
    raise Unreadable(Finding(rule, Position(name), message))
