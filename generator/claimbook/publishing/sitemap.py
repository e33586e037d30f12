"""The sitemap, with the library's pages and without the day of the build."""

from collections.abc import Iterable
from urllib.parse import urlsplit

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from msgspec import Struct

SITEMAP = "sitemap.xml"


class _Page(Struct, frozen=True):
    """What the theme's template reads of a page."""

    url: str
    canonical_url: str
    abs_url: str
    is_link: bool = False
    update_date: str = ""


def sitemap(urls: Iterable[str], config: MkDocsConfig, environment: jinja2.Environment) -> bytes:
    """Without `site_url` it has only paths, as for a site at the top of its host."""
    top = config.site_url or "/"
    top_path = urlsplit(top).path
    relative = [url.removeprefix("./") for url in urls]
    pages = [{"page": _Page(url, top + url, top_path + url)} for url in relative]
    return environment.get_template(SITEMAP).render(pages=pages, config=config).encode()
