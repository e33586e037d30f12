"""A site that lives in memory and follows its sources. A page is rendered when it is asked for."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from claimbook.checking.workspace import Workspace
from claimbook.documents.project import require_content
from claimbook.model.item import Category, Page
from claimbook.model.source import SourceFile
from claimbook.publishing.handwritten import with_excerpts
from claimbook.publishing.layout import config_file
from claimbook.publishing.output import Frame, Output, site_for
from claimbook.publishing.project import BadSetup, BuildFailed, Project, site_title
from claimbook.reading.library import NoLibrary
from claimbook.rendering.findings import error_bar
from claimbook.rendering.search import Abridged
from claimbook.rendering.site import Site
from claimbook.typesetting.text import MAY_LINK


class Preview:
    """MkDocs writes the hand-written pages and the assets to `folder`, and runs again only when
    they change, or the library's outline, or what they show of the library."""

    def __init__(self, root: Path | None, folder: Path, url: str) -> None:
        self.changed = threading.Condition()
        """Held while anything is read or renewed, and notified of each new `version`."""
        self.version = 0
        self.folder = folder
        self._chosen_root = root
        self._absence: str | None = None
        self._breakdown: str | None = None
        self._overrides: dict[str, Any] = {
            "site_dir": str(folder),
            "site_url": url,
            "strict": False,
        }
        self._project = Project(**self._overrides)
        self._setup = self._project.fingerprint()
        self._workspace = Workspace(self.root, config_file(Path()))
        require_content(self._workspace.library, config_file(Path()))
        self.report = self._workspace.report
        self._searched_at: object = None
        self._searched: dict[SourceFile, Abridged] = {}
        self._run_mkdocs()
        self._framed: object = self._outline()
        """The outline for which MkDocs last ran, or None if it must run again anyway."""

    @property
    def root(self) -> Path:
        return self._chosen_root or self._project.root

    def setup_changed(self) -> bool:
        return self._project.fingerprint() != self._setup

    @property
    def failures(self) -> list[str]:
        """What is wrong beyond the library's files, and so is in no report."""
        return [failure for failure in (self._absence, self._breakdown) if failure]

    def refresh(self, paths: Iterable[Path] | None = None) -> None:
        """Reads these files, or whatever has changed. After a failure, it shows what it can."""
        with self.changed:
            if self.setup_changed():
                self._setup, self._framed, paths = self._project.fingerprint(), None, None
                with suppress(BadSetup):  # It is raised again, and recorded, when MkDocs is to run.
                    self._project = Project(**self._overrides)
            absence, index = self._absence, (self._workspace, self._workspace.index_version)
            self._update(paths)
            is_same = self._workspace.library is self.report.library and absence == self._absence
            if self._framed and is_same:
                return
            self.report = self._workspace.report
            try:
                self._show(self._frame)
            except Exception:  # From one of the user's templates, which MkDocs will name.
                self._framed = None
            is_reindexed = index != (self._workspace, self._workspace.index_version)
            if not self._framed or self._is_frame_outdated(is_reindexed=is_reindexed):
                self._reframe()
            self.version += 1
            self.changed.notify_all()

    def _update(self, paths: Iterable[Path] | None) -> None:
        self._absence, config = None, config_file(Path())
        try:
            if self._workspace.library.root == self.root:
                self._workspace.update(paths)
            else:
                self._workspace = Workspace(self.root, config)
            require_content(self._workspace.library, config)
        except (NoLibrary, OSError) as error:
            self._absence = str(error)

    def _reframe(self) -> None:
        self._framed, self._breakdown = self._outline(), None
        try:
            self._project = Project(**self._overrides)
            self._run_mkdocs()
        except (BadSetup, BuildFailed, OSError) as error:
            self._breakdown = str(error)

    def errors(self) -> str:
        """Every error, as a bar to add to any page."""
        return error_bar(self._site.edition, self._site.urls, self.failures)

    def read(self, path: str) -> bytes | None:
        """The file at this path of the site."""
        with self.changed:
            if content := self._output.get(path):
                return content()
            if path not in self._written:
                return None
            data = (self.folder / path).read_bytes()
            if path.endswith(".html") and b"claimbook:" in data:
                return with_excerpts(data.decode(errors="replace"), path, self._site).encode()
            return data

    def has(self, path: str) -> bool:
        return bool(self._output.get(path)) or path in self._written

    def _run_mkdocs(self) -> None:
        frame = self._project.frame_for(self.report)
        files = (file for file in self.folder.rglob("*") if file.is_file())
        self._written = {file.relative_to(self.folder).as_posix() for file in files}
        self._show(frame)
        self._borrowed = self._shown_by_mkdocs()

    def _show(self, frame: Frame) -> None:
        self._site: Site = site_for(self.report, frame.config, drafts=True, preview=True)
        workspace = self._workspace
        versions = workspace, workspace.index_version, workspace.title_version, self._site.urls
        if versions != self._searched_at:
            self._searched_at, self._searched = versions, {}
        self._site.abstracts.searched = self._searched
        self._frame = frame
        self._output = Output(self._site, frame)

    def _is_frame_outdated(self, *, is_reindexed: bool) -> bool:
        """The outline takes long to make for a large library, and changes only with the index."""
        if is_reindexed and self._framed != self._outline():
            return True
        return self._borrowed != self._shown_by_mkdocs()

    def _shown_by_mkdocs(self) -> object:
        """What the hand-written pages and the navigation's titles take from the library's files."""
        edition, library = self._site.edition, self.report.library
        links = [pointers.shown(edition) for pointers in self._frame.pointers]
        titled: list[Page | Category] = [*library.pages.values(), *library.categories.values()]
        titles = [
            edition.plain(t) for each in titled if (t := each.title) and MAY_LINK.search(t.value)
        ]
        entries = (entry for id in library.documents for entry in library.accepted.get(id, ()))
        accepted = [(entry.item, entry.rule, entry.subject) for entry in entries]
        return links, titles, accepted, library.settings

    def _outline(self) -> object:
        """The site's title, its navigation and its addresses."""
        output = self._output
        title = site_title(self.report.library)
        return title, self._site.navigation(), {*output.routes}, output.moved
