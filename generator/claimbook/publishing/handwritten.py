"""The pages of `docs/`: their text for search, and the items that they quote."""

import logging
import posixpath
import re
from collections.abc import Iterator
from html import escape, unescape

from mkdocs.structure.pages import Page as HandwrittenPage

from claimbook.model.item import Item, Page
from claimbook.model.library import Library
from claimbook.model.prose import is_elsewhere, path_in
from claimbook.model.spelling import did_you_mean
from claimbook.rendering.edition import Edition
from claimbook.rendering.search import Section
from claimbook.rendering.site import Site
from claimbook.typesetting.plain import to_unicode

_log = logging.getLogger("mkdocs.plugins.claimbook")
_EXCERPT = re.compile(r"<!--\s*claimbook\s*:(?!\s*\{)(.*?)-->", re.DOTALL | re.IGNORECASE)
_LINK = re.compile(r"""<a\s[^<>]*?href=(["'])([^<>"']*)\1[^<>]*>(.*?)</a>""", re.DOTALL)
_ADDRESS = re.compile(r"/(items|library)/([^/]+?)(?:\.md|\.html|/index\.html)?")
_HEADING = re.compile(r'<h([1-6])\b[^>]*?\bid="([^"]*)"[^>]*>(.*?)</h\1>', re.DOTALL)
_UNREAD = re.compile(
    r'<!--.*?-->|<(script|style|svg)\b.*?</\1>|<a class="headerlink".*?</a>', re.DOTALL
)
_FORMULA = re.compile(r"<math\b.*?</math>", re.DOTALL)
_SIGN = re.compile(r'<button class="cb-sign".*?</button>', re.DOTALL)
_SPAN = re.compile(r"<(/?)span\b[^>]*>")
_TAG = re.compile(r"<[^>]*>")


def sections(page: HandwrittenPage) -> Iterator[Section]:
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
    html = _FORMULA.sub(lambda formula: escape(to_unicode(formula[0])), _without_notes(html))
    return " ".join(unescape(_TAG.sub("", _UNREAD.sub("", html))).split())


def _without_notes(html: str) -> str:
    """What was computed for a claim is no part of the page's words."""
    opening, *signed = _SIGN.split(html)
    kept = [opening]
    for rest in signed:
        depth = 0
        for tag in _SPAN.finditer(rest):
            depth += -1 if tag[1] else 1
            if depth == 0:
                kept.append(rest[tag.end() :])
                break
    return "".join(kept)


def with_excerpts(html: str, path: str, site: Site) -> str:
    """Replaces each `<!-- claimbook: ID -->` by that item's statement, and unlinks drafts.

    `path` is the page's file within the site.
    """

    def excerpt(match: re.Match[str]) -> str:
        name = match[1].strip()
        return site.excerpt(name, "../" * path.count("/")) or _unquotable(name, path, site.edition)

    return _EXCERPT.sub(excerpt, _without_links_to_drafts(html, path, site.edition))


def _unquotable(name: str, path: str, edition: Edition) -> str:
    """The text around a quotation counts on it, so readers are told that it is missing."""
    library = edition.library
    if draft := library.item(name):
        _log.warning("%s quotes `%s`, which is a draft.", path, name)
        note = f"“{edition.plain(draft.title)}” is not published yet."
    else:
        hint = "it is a page" if name in library.pages else did_you_mean(name, library.items)
        _log.warning(
            "%s quotes `%s`, which is not an item%s", path, name, f": {hint}" if hint else "."
        )
        note = f"There is no item “{name}” to quote here."
    return f'<span class="cb-unquoted">{escape(note)}</span>'


def _without_links_to_drafts(html: str, path: str, edition: Edition) -> str:
    def unlinked(link: re.Match[str]) -> str:
        for document in _targets(unescape(link[2]), path, edition.library):
            if not edition.shows(document):
                _log.warning("%s links `%s`, which is a draft: shown as text.", path, document.id)
                return link[3]
        return link[0]

    return _LINK.sub(unlinked, html)


def _targets(href: str, path: str, library: Library) -> Iterator[Item | Page]:
    """The items and pages that a link may mean, by their address or by their `.md` name."""
    if is_elsewhere(href):
        return
    href = path_in(href)
    folders = [posixpath.dirname(path)]
    if href.endswith(".md") and path.endswith("/index.html"):
        # MkDocs leaves such a link as typed, and `a/b/index.html` may come from `a/b.md`.
        folders.append(posixpath.dirname(folders[0]))
    for folder in folders:
        if address := _ADDRESS.fullmatch(posixpath.normpath(posixpath.join("/", folder, href))):
            kind, name = address.groups()
            if document := library.item(name) if kind == "items" else library.pages.get(name):
                yield document
