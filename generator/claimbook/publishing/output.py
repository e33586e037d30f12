"""Everything that the library adds to a site, by path, each file made when it is asked for."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from msgspec import Struct

from claimbook.model.report import Report
from claimbook.publishing.handwritten import sections
from claimbook.publishing.shell import Shell
from claimbook.publishing.sitemap import sitemap_files
from claimbook.rendering.routes import Body, Route
from claimbook.rendering.site import Site


class Frame(Struct, frozen=True):
    """What a run of MkDocs leaves for the library's pages to be rendered with."""

    config: MkDocsConfig
    pages: list[Page]
    """The hand-written ones, in every language."""
    environment: jinja2.Environment
    shell: Shell
    needs_home: bool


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

    def get(self, path: str) -> Callable[[], bytes] | None:
        """What makes the file at this path."""
        address = self.site.urls.address_at(path)
        if address is None:
            return self.shell.script_at(path) or self.indexes.get(path)
        if route := self.routes.get(address):
            return lambda: self.document(address, route.render())
        return self.site.redirect(address).encode if address in self.moved else None

    def document(self, address: str, body: Body) -> bytes:
        title, home = self.routes[address].title, self.site.home_of(address)
        html = self.shell.around(address, title, body, home)
        return html.encode(errors="xmlcharrefreplace")

    @cached_property
    def moved(self) -> dict[str, str]:
        return self.site.moved()

    @cached_property
    def indexes(self) -> dict[str, Callable[[], bytes]]:
        """The data files and the sitemap, which cover the hand-written pages too."""
        site, frame = self.site, self._frame
        urls = [*(page.url for page in frame.pages), *map(site.urls.to, self.routes)]
        return {
            **site.files(section for page in frame.pages for section in sections(page)),
            **sitemap_files(urls, frame.config, frame.environment),
        }
