"""Everything that the library adds to a site, by path, each file made when it is asked for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from msgspec import Struct

from claimbook.model.report import Report
from claimbook.publishing.handwritten import sections
from claimbook.publishing.shell import Shell
from claimbook.publishing.sitemap import sitemap_files
from claimbook.rendering.routes import HOME, Body, Route
from claimbook.rendering.site import Site

Output = dict[str, Callable[[], bytes]]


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


def routes_of(site: Site, needs_home: bool) -> dict[str, Route]:
    if not (site.edition.library.ids or site.edition.library.categories):
        return {}  # The site has only hand-written pages.
    return {HOME: site.home(), **site.routes} if needs_home else site.routes


def document(site: Site, frame: Frame, address: str, title: str, body: Body) -> bytes:
    html = frame.shell.around(address, title, body, site.home_of(address))
    return html.encode(errors="xmlcharrefreplace")


def output(site: Site, routes: dict[str, Route], frame: Frame) -> Output:
    def rendered(address: str, route: Route) -> bytes:
        return document(site, frame, address, route.title, route.render())

    path = site.urls.path
    return {
        **{path(address): partial(rendered, address, route) for address, route in routes.items()},
        **{path(address): html.encode for address, html in site.redirects().items()},
        **indexes(site, routes, frame),
    }


def indexes(site: Site, routes: dict[str, Route], frame: Frame) -> Output:
    """The data files and the sitemap, which cover the hand-written pages too."""
    urls = [*(page.url for page in frame.pages), *map(site.urls.to, routes)]
    return {
        **site.files(section for page in frame.pages for section in sections(page)),
        **sitemap_files(urls, frame.config, frame.environment),
    }
