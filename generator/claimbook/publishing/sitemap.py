"""The sitemap, with the library's pages and without the day of the build."""

import gzip
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from urllib.parse import urlsplit

import jinja2
import mkdocs
from markupsafe import escape
from mkdocs.config.defaults import MkDocsConfig
from msgspec import Struct

SITEMAP = "sitemap.xml"
MOST_ADDRESSES = 50_000
"""The protocol's limit for one file."""

_INDEX = """\
<?xml version="1.0" encoding="UTF-8"?>
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{}</sitemapindex>
"""


class _Page(Struct, frozen=True):
    """What the template reads of a page."""

    url: str
    canonical_url: str
    abs_url: str
    is_link: bool = False
    update_date: str = ""


def sitemap_files(
    urls: Sequence[str], config: MkDocsConfig, environment: jinja2.Environment
) -> dict[str, Callable[[], bytes]]:
    """The files by path. Addresses must be full, so without `site_url` none is listed."""
    # A plugin that adds a version to `site_url` may leave no slash after it.
    top = (config.site_url or "").rstrip("/") + "/"
    listed = urls if config.site_url else []

    def part(start: int) -> bytes:
        top_path = urlsplit(top).path
        relative = (url.removeprefix("./") for url in listed[start : start + MOST_ADDRESSES])
        pages = [{"page": _Page(url, top + url, top_path + url)} for url in relative]
        return _template(config, environment).render(pages=pages, config=config).encode()

    files: dict[str, Callable[[], bytes]] = {SITEMAP: partial(part, 0)}
    if len(listed) > MOST_ADDRESSES:
        starts = enumerate(range(0, len(listed), MOST_ADDRESSES), 1)
        files = {f"sitemap-{number}.xml": partial(part, start) for number, start in starts}
        entries = (f"<sitemap><loc>{escape(top + name)}</loc></sitemap>\n" for name in files)
        files[SITEMAP] = _INDEX.format("".join(entries)).encode
    whole = cache(files[SITEMAP])
    return files | {
        SITEMAP: whole,
        f"{SITEMAP}.gz": lambda: gzip.compress(whole(), compresslevel=6, mtime=0),
    }


def _template(config: MkDocsConfig, environment: jinja2.Environment) -> jinja2.Template:
    """The user's own, or MkDocs'. One that a plugin brings lists only the pages that it knows."""
    folders = [config.theme.custom_dir, Path(mkdocs.__file__).with_name("templates")]
    loader = jinja2.FileSystemLoader(list(filter(None, folders)))
    return loader.load(environment, SITEMAP, environment.globals)
