"""A library with its documents, kept up to date while its files are edited."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from unicodedata import normalize

from claimbook.checking.checker import Checker, check
from claimbook.documents.collection import id_of, read_documents
from claimbook.documents.files import read_source
from claimbook.documents.pages import page_paths
from claimbook.model.library import Library
from claimbook.model.manuscript import Manuscript, is_document
from claimbook.model.report import Report
from claimbook.model.source import SourceFile
from claimbook.reading.folder import StoredFile, stored_files
from claimbook.reading.library import assemble, has_library, with_documents
from claimbook.reading.yaml_file import decode


class Workspace:
    """Its documents are the site's pages, and those that have unsaved text.

    The paths in its findings are absolute, or relative to the current folder.
    """

    library: Library
    """As of the last update."""

    def __init__(self, root: Path, config: Path) -> None:
        """`root` is the library's folder, and `config` is `mkdocs.yml`. Neither need exist."""
        self._root, self._config = root, config
        self._unsaved: dict[str, bytes] = {}
        self._stored: dict[str, StoredFile] = {}
        self._documents: dict[str, Manuscript] = {}
        self._checker = Checker()
        self._report: Report | None = None
        self.update()

    def update(self, paths: Iterable[Path] | None = None) -> None:
        """These files changed, came or went. Without any, it looks at all."""
        library = assemble(self._root, self._library_files())
        has_site = self._config.exists() or has_library(self._root)
        pages = page_paths(self._config) if has_site else []
        unsaved = [Path(path) for path in self._unsaved if is_document(path)]
        ids = {id_of(path, self._root) for path in pages}
        documents = read_documents(unsaved + pages, self._root, ids, self._documents, self._read)
        self.library = with_documents(library, documents)
        self._documents, self._report = self.library.documents, None

    def set_text(self, path: Path, text: str | None) -> None:
        """Unsaved text of an item or document, which wins over the disk. None drops it."""
        if text is None:
            self._unsaved.pop(_place(path), None)
        else:
            self._unsaved[_place(path)] = text.encode(errors="surrogatepass")
        self.update([path])

    def check(self, paths: Iterable[Path]) -> Report:
        """Checks just these files."""
        places = set(map(_place, paths))
        return check(self.library, {name for name in self.library.files if _place(name) in places})

    @property
    def report(self) -> Report:
        """The whole check."""
        self._report = self._report or self._checker.check(self.library)
        return self._report

    def _library_files(self) -> list[StoredFile]:
        root = self._root
        files = {_place(file.path): file for file in (stored_files(root) if root.is_dir() else ())}
        for file in files.values():
            if file.path in self._stored:
                file.reuse(self._stored[file.path])
        self._stored = {file.path: file for file in files.values()}
        for place, data in self._unsaved.items():
            if not is_document(place):
                path = Path(place).relative_to(_place(root))
                name, folder = normalize("NFC", path.stem), "/".join(path.parts[:-1])
                file = files[place] = StoredFile((root / path).as_posix(), name, folder)
                file.parsed = file.parse(partial(bytes, data))
        return sorted(files.values(), key=lambda file: file.path.split("/"))

    def _read(self, path: Path) -> SourceFile:
        data = self._unsaved.get(_place(path))
        return read_source(path) if data is None else decode(path.as_posix(), data)


def _place(path: Path | str) -> str:
    return os.path.abspath(path)  # noqa: PTH100 (a link keeps its own name)
