"""The pages of `docs/`: their text for search, and the items that they quote."""

import logging
import re
from collections.abc import Iterator
from html import unescape

from mkdocs.structure.pages import Page

from claimbook.rendering.search import Section
from claimbook.rendering.site import Site

_log = logging.getLogger("mkdocs.plugins.claimbook")
_EXCERPT = re.compile(r"<!--\s*claimbook:\s*(.+?)\s*-->")
_HEADING = re.compile(r'<h([1-6])\b[^>]*?\bid="([^"]*)"[^>]*>(.*?)</h\1>', re.DOTALL)
_UNREAD = re.compile(
    r'<!--.*?-->|<(script|style|svg)\b.*?</\1>|<a class="headerlink".*?</a>', re.DOTALL
)
_TAG = re.compile(r"<[^>]*>")


def sections(page: Page) -> Iterator[Section]:
    search = page.meta.get("search")
    if isinstance(search, dict) and search.get("exclude"):
        return
    title, url = _plain(str(page.title or "")), page.url or "./"
    opening, *rest = _HEADING.split(page.content or "")
    if rest and rest[0] == "1":
        opening, rest = opening + rest[3], rest[4:]
    yield Section(title, url, _plain(opening))
    for anchor, heading, text in zip(rest[1::4], rest[2::4], rest[3::4], strict=True):
        yield Section(_plain(heading), f"{url}#{unescape(anchor)}", _plain(text), title)


def _plain(html: str) -> str:
    return " ".join(unescape(_TAG.sub("", _UNREAD.sub("", html))).split())


def with_excerpts(html: str, path: str, site: Site) -> str:
    """Each `<!-- claimbook: ID -->` becomes that item's statement. `path` is within the site."""

    def excerpt(match: re.Match[str]) -> str:
        shown = site.excerpt(match[1], "../" * path.count("/"))
        if shown is None:
            _log.warning("%s quotes `%s`, which is not a published item.", path, match[1])
        return shown or ""

    return _EXCERPT.sub(excerpt, html)
