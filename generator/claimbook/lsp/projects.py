"""The files that are open in the editor, and the libraries that they belong to."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from pygls.uris import from_fs_path
from pygls.workspace import PositionCodec

from claimbook.authoring.site_links import read_page
from claimbook.checking.workspace import Workspace
from claimbook.documents.collection import id_of
from claimbook.documents.site_settings import SiteSettings
from claimbook.lsp.positions import Grid, absolute
from claimbook.model.claim import Claim
from claimbook.model.item import Item, Written
from claimbook.model.library import Library
from claimbook.model.manuscript import is_document
from claimbook.model.report import Report
from claimbook.model.source import SourceFile
from claimbook.publishing.layout import config_file
from claimbook.reading.folder import ENDINGS, is_hidden


class Layout(NamedTuple):
    """Where a library and the settings of its site are, or would be."""

    root: Path
    config: Path

    @staticmethod
    def around(path: Path, root: Path | None) -> "Layout":
        """The nearest library or site above a file. `root` is a library that the user named."""
        # A library that is found on the way up may still belong to a site further above.
        for folder in path.parents:
            config = config_file(folder)
            library = absolute(SiteSettings(config).library)
            if library == root or (not root and (config.exists() or library.is_dir())):
                return Layout(library, config)
            if not root and any((folder / f"_library{end}").is_file() for end in ENDINGS):
                root = folder
        if root:
            return Layout(root, config_file(root.parent))
        return Layout(path.parent / "items", config_file(path.parent))

    def covers(self, path: Path) -> bool:
        """Whether we check this file. Editors also send YAML files from outside the library."""
        if is_document(path.name):
            return True
        if not (path.name.lower().endswith(ENDINGS) and path.is_relative_to(self.root)):
            return False
        return not any(is_hidden(part) for part in path.relative_to(self.root).parts)


class Project:
    def __init__(self, layout: Layout, codec: PositionCodec) -> None:
        self.layout, self.codec = layout, codec
        self.workspace = Workspace(*layout)
        self.buffers: dict[Path, Buffer] = {}

    @property
    def library(self) -> Library:
        return self.workspace.library

    def grid(self, file: SourceFile) -> Grid:
        path = absolute(file.path)
        if buffer := self.buffers.get(path):
            return buffer.grid
        return Grid(self.uri(path), file.text, self.codec)

    def uri(self, path: Path) -> str:
        """Editors differ in what they escape, so an open file keeps the editor's spelling."""
        buffer = self.buffers.get(path)
        return buffer.uri if buffer else from_fs_path(str(path)) or ""

    def read(self, path: Path) -> SourceFile:
        buffer = self.buffers.get(absolute(path))
        return SourceFile(path.as_posix(), buffer.text) if buffer else read_page(path)

    def written_at(self, path: Path) -> Written | None:
        """None for the library's settings and baseline, and for a file that can't be read."""
        library, name = self.library, normalize("NFC", path.stem)
        if is_document(path.name):
            return library.documents.get(id_of(path, self.layout.root))
        folder = "/".join(path.relative_to(self.layout.root).parts[:-1])
        category = library.categories.get(folder) if name == "_category" else None
        found = category or library.items.get(name) or library.pages.get(name)
        return found if found and absolute(found.file.path) == path else None

    def catch_up(self) -> None:
        """Gives the workspace the text of each file that was edited since the last call."""
        for buffer in self.buffers.values():
            if buffer.is_ahead:
                self.workspace.set_text(buffer.path, buffer.text)
                buffer.is_ahead = False
                if isinstance(item := buffer.written, Item):
                    buffer.last_item = item


class Buffer:
    """An open file."""

    grid: Grid
    version: int
    is_ahead: bool
    """The workspace has not seen this text yet."""

    def __init__(self, project: Project, uri: str, path: Path) -> None:
        self.project, self.uri, self.path = project, uri, path
        self.last_item: Item | None = None
        """The item as it could last be read: half way through a word, the YAML is often broken."""

    def receive(self, text: str, version: int) -> None:
        self.grid = Grid(self.uri, text, self.project.codec)
        self.version, self.is_ahead = version, True

    @property
    def text(self) -> str:
        return self.grid.file.text

    @property
    def written(self) -> Written | None:
        return self.project.written_at(self.path)

    def check(self) -> Report:
        return self.project.workspace.check([self.path])

    def claims(self) -> tuple[Claim, ...]:
        written = self.written
        result = self.check().results.get(written.id) if written else None
        return result.claims if result else ()

    @contextmanager
    def supposing(self, text: str) -> Iterator[None]:
        """For a while the workspace has this text for the file, to see what an edit would do."""
        self.project.workspace.set_text(self.path, text)
        try:
            yield
        finally:
            self.is_ahead = True
            self.project.catch_up()
