"""A site is written beside its folder and takes that folder's place only when it is whole."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from filelock import FileLock
from mkdocs.exceptions import ConfigurationError

_SOURCE_ENDINGS = frozenset({".yml", ".yaml", ".md", ".tex", ".bib", ".lean", ".py", ".ipynb"})


class Staging:
    """Holds a lock from its creation until it is closed: a second build of the site waits."""

    def __init__(self, site: Path, sources: Iterable[Path]) -> None:
        self.site = site.resolve()
        _refuse_sources(self.site, [source.resolve() for source in sources])
        self.folder = self.site.with_name(f".{self.site.name}.new")
        self._old = self.site.with_name(f".{self.site.name}.old")
        # A lock file can't be safely removed, so it is kept out of the user's project.
        user = os.getuid() if sys.platform != "win32" else ""
        name = sha256(os.fsencode(f"{user}:{self.site}")).hexdigest()[:20]
        self._lock = FileLock(Path(tempfile.gettempdir(), f"claimbook-{name}.lock"))
        self._lock.acquire()
        try:
            self._tidy()
            self.folder.mkdir(parents=True)
        except OSError:
            self._lock.release()
            raise

    def publish(self) -> None:
        if self.site.exists():
            self.site.rename(self._old)
        self.folder.rename(self.site)

    def close(self) -> None:
        try:
            self._tidy()
        finally:
            self._lock.release()

    def _tidy(self) -> None:
        """Finishes or undoes whatever a build left, this one or one that was killed."""
        if self._old.exists() and not self.site.exists():
            self._old.rename(self.site)
        # MkDocs keeps a site's hidden files, such as `.git` and `.nojekyll`.
        for hidden in list(self._old.glob(".*")):
            if not os.path.lexists(self.site / hidden.name):
                hidden.rename(self.site / hidden.name)
        for folder in (self._old, self.folder):
            if folder.exists():
                shutil.rmtree(folder)


def _refuse_sources(site: Path, sources: list[Path]) -> None:
    def refusal(reason: str) -> ConfigurationError:
        return ConfigurationError(
            f"The site can't be written to {site}: {reason}. Choose another `site_dir`."
        )

    for source in [*sources, Path.cwd()]:
        if source.is_relative_to(site):
            raise refusal(f"building replaces that folder, and it holds {source}")
    for source in sources:
        if site.is_relative_to(source):
            raise refusal(f"it lies among the sources in {source}")
    if site.is_file():
        raise refusal("that is a file")
    if site.is_mount():
        raise refusal("a mount point can't be replaced in one step, but a folder in it can")
    if found := _source_in(site):
        raise refusal(f"building replaces that folder, and {found} looks like a source")


def _source_in(site: Path) -> Path | None:
    """A built site may hold copies of sources for download; any other folder may hold none."""
    if (site / "sitemap.xml.gz").exists():
        return None
    for folder, inner, names in os.walk(site):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        for name in sorted(names):
            if Path(name).suffix.lower() in _SOURCE_ENDINGS and not name.startswith("."):
                return Path(folder, name)
    return None
