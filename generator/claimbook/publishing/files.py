"""Our addresses as MkDocs files, so that `nav` and hand-written pages can name them."""

from collections.abc import Iterable
from functools import cached_property
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel

import claimbook_theme
from claimbook.publishing.theme import ASSETS, BUNDLES
from claimbook.rendering.routes import HOME, Urls

_UNPUBLISHED = (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)


class RouteFile(File):
    """`items/x.md` for the address `items/x`. MkDocs neither renders nor copies it."""

    # A large library has very many, so they share or work out nearly all that a `File` has.
    src_dir = None
    inclusion = InclusionLevel.NOT_IN_NAV
    generated_by = "claimbook"

    def __init__(self, address: str, site_dir: str, use_directory_urls: bool) -> None:
        self.address, self.src_uri = address, f"{address}.md"
        self.dest_dir, self.use_directory_urls = site_dir, use_directory_urls

    @cached_property
    def name(self) -> str:  # type: ignore[override]
        return "index" if self.address in (HOME, "library") else self.address

    @cached_property
    def url(self) -> str:  # type: ignore[override]
        return Urls(self.use_directory_urls).to(self.address)

    @cached_property
    def dest_uri(self) -> str:  # type: ignore[override]
        return Urls(self.use_directory_urls).path(self.address)

    def is_documentation_page(self) -> bool:
        return False

    def copy_file(self, dirty: bool = False) -> None:
        pass


class DataFile(File):
    """`library.json` and its like, which are written with the routes."""

    def __init__(self, path: str, config: MkDocsConfig) -> None:
        super().__init__(path, None, config.site_dir, True, inclusion=InclusionLevel.INCLUDED)
        self.url = quote(path)
        self.generated_by = "claimbook"

    def copy_file(self, dirty: bool = False) -> None:
        pass


def has_home(files: Files) -> bool:
    return any(
        file.dest_uri == "index.html" and file.inclusion not in _UNPUBLISHED for file in files
    )


def register(files: Files, ours: Iterable[File]) -> None:
    taken = {file.dest_uri: file for file in files if file.inclusion != InclusionLevel.EXCLUDED}
    for file in ours:
        if theirs := taken.get(file.dest_uri):
            raise PluginError(
                f"{theirs.abs_src_path or theirs.src_uri} would be published as {file.dest_uri}, "
                "where claimbook puts a part of the library: rename the file."
            )
        if excluded := files.src_uris.get(file.src_uri):
            files.remove(excluded)
        files.append(file)


def register_assets(files: Files, config: MkDocsConfig) -> None:
    """A file of the same path in `docs/` or `custom_dir` replaces ours."""
    for path in sorted(claimbook_theme.ASSETS.rglob("*")):
        name = f"{ASSETS}/{path.relative_to(claimbook_theme.ASSETS).as_posix()}"
        if path.is_file() and name not in files.src_uris:
            files.append(File.generated(config, name, abs_src_path=str(path)))
    for bundle, names in BUNDLES.items():
        content = b"\n".join((claimbook_theme.ASSETS / name).read_bytes() for name in names)
        files.append(File.generated(config, f"{ASSETS}/{bundle}", content=content))
