"""A site is written beside its folder and takes that folder's place only when it is whole."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from mkdocs.exceptions import ConfigurationError

from claimbook.publishing.locks import lock_for
from claimbook.publishing.manifest import is_built, users_files, write_manifest

_SOURCE_ENDINGS = frozenset({".yml", ".yaml", ".md", ".tex", ".bib", ".lean", ".py", ".ipynb"})


class Staging:
    """Holds a lock from its creation until it is closed: a second build of the site waits."""

    def __init__(self, site: Path, sources: Iterable[Path]) -> None:
        self.site = site.resolve()
        _refuse_sources(self.site, [source.resolve() for source in sources])
        self.folder = self.site.with_name(f".{self.site.name}.new")
        self._old = self.site.with_name(f".{self.site.name}.old")
        self._lock = lock_for(self.site)
        self._lock.acquire()
        try:
            self._tidy()
            self.folder.mkdir(parents=True)
        except BaseException:
            self._lock.release()
            raise

    def publish(self) -> None:
        write_manifest(self.folder)
        if self.site.exists():
            _movable(self.site, self.folder)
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
        if self.folder.exists():
            shutil.rmtree(self.folder)
        if self._old.exists():
            for path in _movable(self._old, self.site):
                (self.site / path).parent.mkdir(parents=True, exist_ok=True)
                (self._old / path).rename(self.site / path)
            # Half deleted, and so perhaps without its manifest, it must not pass for the old site.
            shutil.rmtree(self._old.rename(self.folder))


def _movable(old: Path, new: Path) -> list[str]:
    """The user's files in the old site, if the new one has room for them all."""
    paths = users_files(old, new)
    for path in paths:
        if os.path.lexists(new / path) or any((new / up).is_file() for up in Path(path).parents):
            raise ConfigurationError(
                f"The site needs the place of {old / path}, which no build wrote: "
                "move or delete that file."
            )
    return paths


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
    if is_built(site):
        return None
    for folder, inner, names in os.walk(site):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        for name in sorted(names):
            if Path(name).suffix.lower() in _SOURCE_ENDINGS and not name.startswith("."):
                return Path(folder, name)
    return None
