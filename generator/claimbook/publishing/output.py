"""Everything that the library adds to a site, by path, each file made when it is asked for."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from msgspec import Struct

from claimbook.model.report import Report
from claimbook.publishing.handwritten import sections
from claimbook.publishing.pieces import Pointers
from claimbook.publishing.shell import Shell
from claimbook.publishing.sitemap import sitemap_files
from claimbook.rendering import shards
from claimbook.rendering.routes import Body, Route
from claimbook.rendering.site import SHARDED, Site


class Frame(Struct, frozen=True):
    """What a run of MkDocs leaves for the library's pages to be rendered with."""

    config: MkDocsConfig
    pages: list[Page]
    """The hand-written ones, in every language."""
    environment: jinja2.Environment
    shell: Shell
    needs_home: bool
    pointers: list[Pointers]
    """In a preview, where the hand-written pages show something of the library."""


def site_for(report: Report, config: MkDocsConfig, *, drafts: bool, preview: bool = False) -> Site:
    custom = config.theme.custom_dir
    return Site(
        report,
        drafts=drafts,
        preview=preview,
        directory_urls=config.use_directory_urls,
        overrides=[Path(custom)] if custom else [],
    )


def routes_of(site: Site, needs_home: bool) -> Mapping[str, Route]:
    if not (site.edition.library.ids or site.edition.library.categories):
        return {}  # The site has only hand-written pages.
    return site.routes.with_home(site.home()) if needs_home else site.routes


class Output:
    def __init__(self, site: Site, frame: Frame) -> None:
        self.site, self._frame = site, frame
        self.shell = frame.shell
        self.routes = routes_of(site, frame.needs_home)
        self._whole = cache(lambda name: dict(self.sharded(name)))

    def get(self, path: str) -> Callable[[], bytes] | None:
        """What makes the file at this path."""
        address = self.site.urls.address_at(path)
        if address is None and (name := shards.name_at(path)) in SHARDED:
            content = self._whole(name).get(path)
            return None if content is None else lambda: content
        if address is None:
            return self.shell.script_at(path) or self.indexes.get(path)
        if route := self.routes.get(address):
            return lambda: self.document(address, route.render())
        return self.site.redirect(address).encode if address in self.moved else None

    def document(self, address: str, body: Body) -> bytes:
        title, home = self.routes[address].title, self.site.home_of(address)
        return self.shell.around(address, title, body, home)

    def sharded(self, name: str) -> Iterator[tuple[str, bytes]]:
        """The files of one of `SHARDED`, each made when the one before has been taken."""
        pages = self._frame.pages
        return self.site.sharded(name, (section for page in pages for section in sections(page)))

    @cached_property
    def moved(self) -> dict[str, str]:
        return self.site.moved()

    @cached_property
    def indexes(self) -> dict[str, Callable[[], bytes]]:
        """`library.json`, pictures and the sitemap, which covers the hand-written pages too."""
        site, frame = self.site, self._frame
        urls = [*(page.url for page in frame.pages), *map(site.urls.to, self.routes)]
        return {
            **site.files(),
            **sitemap_files(urls, frame.config, frame.environment),
        }
