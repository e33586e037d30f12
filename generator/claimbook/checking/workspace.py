"""A library with its documents, kept up to date while its files are edited.

Most edits leave the index as it is, and then cost the same in a library of any size. After any
other edit, the library's tables are made again. `rechecking.py` decides which results still hold.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from claimbook.checking.checker import check
from claimbook.checking.rechecking import Rechecker
from claimbook.documents.collection import id_of, pages_of_site, read_documents
from claimbook.documents.files import read_source
from claimbook.model.item import Item, Page
from claimbook.model.library import Library
from claimbook.model.manuscript import Manuscript, is_document
from claimbook.model.report import Report
from claimbook.model.source import SourceFile
from claimbook.reading.bibliography import read_bibliography
from claimbook.reading.diagrams import recorded
from claimbook.reading.following import Change, FollowedFolder
from claimbook.reading.index import Indexed
from claimbook.reading.library import assemble, with_documents
from claimbook.reading.pictures import find_pictures
from claimbook.reading.yaml_file import decode


class Workspace:
    """Its documents are the site's pages, and those that have unsaved text.

    The paths in its findings are absolute, or relative to the current folder.
    """

    library: Library
    """As of the last update. It is the same object until something changes."""

    def __init__(self, root: Path, config: Path) -> None:
        """`root` is the library's folder, and `config` is `mkdocs.yml`. Neither need exist."""
        self._root, self._config = root, config
        self._folder = FollowedFolder(root)
        self.library = assemble(root, [])
        self.index_version = 0
        """Rises when files come or go, or their edges or declarations change."""
        self.title_version = 0
        """Rises when a title is edited in place. Other files may show it."""
        self._rechecker = Rechecker()
        self.update()

    def update(self, paths: Iterable[Path] | None = None) -> None:
        """Reads these files again, which changed, came or went. With None, it reads all."""
        places = None if paths is None else list(map(self._folder.place_of, paths))
        changes = self._folder.refresh(places)
        documents = self.library.documents
        may_be_other_files = places is None or not all(map(self._folder.holds, places))
        in_place = [self._edit_in_place(change) for change in changes]
        if not all(in_place) or (may_be_other_files and self._other_files_changed()):
            earlier = self.library
            self.library = assemble(self._root, list(self._folder.files.values()))
            self.library.trust.inherit(earlier.trust)
            self.index_version += 1
        elif changes:
            files = {new.path: new.parsed.file for _, new in changes if new}
            self.library = self.library.revised(files=self.library.files | files)
        if may_be_other_files:
            documents = self._read_documents(documents)
        if documents != self.library.documents:
            self.library = with_documents(self.library, documents.values())

    def set_text(self, path: Path, text: str | None) -> None:
        """Unsaved text of an item or document, which wins over the disk. None drops it."""
        place = self._folder.place_of(path)
        if text is None:
            self._folder.unsaved.pop(place, None)
        else:
            self._folder.unsaved[place] = text.encode(errors="surrogatepass")
        self.update([path])

    def check(self, paths: Iterable[Path]) -> Report:
        """Checks just these files."""
        place_of, files = self._folder.place_of, self._folder.files
        places = set(map(place_of, paths))
        only = {files[place].path for place in places if place in files}
        if len(only) < len(places):
            documents = (document.file.path for document in self.library.documents.values())
            only.update(path for path in documents if place_of(Path(path)) in places)
        return check(self.library, only)

    @property
    def report(self) -> Report:
        """The whole check."""
        return self._rechecker.report_on(self.library, self.index_version)

    def _other_files_changed(self) -> bool:
        """Whether a drawing, a picture or the bibliography has."""
        library = self.library
        return (
            recorded(self._root) != library.drawings
            or read_bibliography(self._root) is not library.bibliography
            or find_pictures(self._root, library.written if library.pictures else ())
            != library.pictures
        )

    def _edit_in_place(self, change: Change) -> bool:
        """Gives the file's entry its new text, if it can. Returns whether that was enough."""
        before, after = change
        if not (before and after):
            return False
        entry = before.parsed.content
        if not isinstance(entry, Item | Page):
            return False
        title = entry.title.value
        if not cast(Indexed, entry).take_over(after.parsed.content):
            return False
        after.parsed = replace(after.parsed, content=entry)
        is_retitled = entry.title.value != title
        self.title_version += is_retitled
        self._rechecker.note_edit(entry, is_retitled=is_retitled)
        return after.parsed.findings == before.parsed.findings

    def _read_documents(self, earlier: dict[str, Manuscript]) -> dict[str, Manuscript]:
        pages = pages_of_site(self._root, self._config)
        unsaved = [Path(place) for place in self._folder.unsaved if is_document(place)]
        ids = {id_of(path, self._root) for path in pages}
        found = read_documents(unsaved + pages, self._root, ids, earlier, self._read)
        return {document.id: document for document in found}

    def _read(self, path: Path) -> SourceFile:
        data = self._folder.unsaved.get(self._folder.place_of(path))
        return read_source(path) if data is None else decode(path.as_posix(), data)
