"""Material's frame around a body.

Rendering the theme costs more than all else that an item needs. So it is rendered once for all
the items of a page, with slots for what differs between them.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple
from urllib.parse import quote

import jinja2
from markupsafe import escape
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents
from mkdocs.utils import normalize_url
from msgspec.structs import replace

from claimbook.publishing import sharing
from claimbook.publishing.files import RouteFile
from claimbook.publishing.navigation import first_url, focused, remembered_entry
from claimbook.publishing.shortening import short_insert, unquoted
from claimbook.publishing.theme import ASSETS
from claimbook.rendering.routes import HOME, Body, Heading

# How many entries each level of the navigation shows. An item's page has few, so that its size
# does not grow with the library's.
_BESIDE_A_PAGE = 40
_BESIDE_AN_ITEM = 9
_FEW_ITEMS = 50
_REMEMBERED_FRAMES = 100
_REMEMBERED_OUTLINES = 1000

# A slot is a number between two characters of private use, which no template's filter changes.
_SLOT = re.compile("\U000f0cb0(\\d+)\U000f0cb1")


def _slot(number: int) -> str:
    return f"\U000f0cb0{number}\U000f0cb1"


_NAME, _TITLE, _DESCRIPTION, _CONTENT, _TOC, _ANCHOR = map(_slot, range(6))
_TOC_ALONE = '{% import "partials/language.html" as lang with context %}'
_TOC_ALONE += '{% include "partials/toc.html" %}'


class _Frame(NamedTuple):
    pieces: list[str]
    """Text and the numbers of slots, by turns."""
    script: bytes
    """What `sharing` has taken out of it."""


class Shell:
    def __init__(
        self,
        config: MkDocsConfig,
        files: Files,
        nav: Navigation,
        environment: jinja2.Environment,
        item_count: int,
    ) -> None:
        self._config = config
        self._files = files
        self._documentation = files.documentation_pages()
        self._nav = nav
        self._main = environment.get_template("main.html")
        self._toc_alone = environment.from_string(_TOC_ALONE)
        self._frame = lru_cache(_REMEMBERED_FRAMES)(self._make_frame)
        self._outline = lru_cache(_REMEMBERED_OUTLINES)(self._make_outline)
        self._from_an_item = partial(normalize_url, page=self._stand_in(Body("")))
        # Instant navigation takes the next page's header from its HTML, without running it.
        is_instant = "navigation.instant" in config.theme["features"]
        self._shares = item_count > _FEW_ITEMS and not is_instant

    def around(self, address: str, title: str, body: Body, home: str | None = None) -> bytes:
        """A whole document. `home` is the address to mark in the navigation, for an item."""
        folder, _, name = address.partition("/")
        if folder != "items" or self._in_nav(address):
            return body.filled(self.render(address, title, body, home))
        anchor = body.toc[0].anchor if body.toc else ""
        if self._shares:
            inserts = tuple(map(short_insert, body.inserts))
            body = replace(body, outline=unquoted(body.outline), inserts=inserts)
        values = [quote(name), escape(title), escape(body.description), body.outline]
        frame = self._frame(home, body.wide, bool(body.description), bool(body.toc))
        return body.filled(_filled(frame.pieces, [*values, self._toc(body.toc), escape(anchor)]))

    def scripts_of(self, address: str) -> list[str]:
        """The path of the script that a page's items share. `library` has that of homeless ones."""
        if not self._shares or address.partition("/")[0] != "library":
            return []
        return [_script_path(None if address == "library" else address)]

    def script_at(self, path: str) -> Callable[[], bytes] | None:
        """What makes the script at this path, if there is one."""
        if path not in self._homes:
            return None
        return lambda: self._frame(self._homes[path], False, True, True).script

    @cached_property
    def _homes(self) -> dict[str, str | None]:
        """By the path of their script."""
        files = [page.file for page in self._nav.pages]
        return {
            path: None if file.address == "library" else file.address
            for file in files
            if isinstance(file, RouteFile)
            for path in self.scripts_of(file.address)
        }

    def render(self, address: str, title: str, body: Body, home: str | None = None) -> str:
        """A document that shares nothing, by rendering the theme for it alone."""
        page = self._in_nav(address) or Page(None, self._file(address), self._config)
        _set_contents(page, title, body, is_home=address == HOME)
        return self._render(self._main, page, home)

    def _file(self, address: str) -> RouteFile:
        return RouteFile(address, self._config.site_dir, self._config.use_directory_urls)

    def _in_nav(self, address: str | None) -> Page | None:
        file = self._files.src_uris.get(f"{address}.md")
        return file.page if file else None

    def _render(
        self, template: jinja2.Template, page: Page, home: str | None, **values: object
    ) -> str:
        is_listed = page.file is self._files.src_uris.get(page.file.src_uri)
        current = (page, _BESIDE_A_PAGE) if is_listed else (self._in_nav(home), _BESIDE_AN_ITEM)
        with focused(*current):
            context = get_context(self._nav, self._documentation, self._config, page)
            html = template.render(context, cb_entry=remembered_entry, **values)
        if is_listed:
            # Thousands of pages would otherwise stay in memory.
            page.content = None
        return html

    def _make_frame(self, home: str | None, wide: bool, described: bool, has_toc: bool) -> _Frame:
        toc = (Heading(_ANCHOR, _TITLE, 1),) if has_toc else ()
        # Material adds a heading to content that has none.
        page = self._stand_in(Body(f"<h1{_CONTENT}", toc, _DESCRIPTION if described else "", wide))
        html = self._render(self._main, page, home, **(sharing.MARKS if self._shares else {}))
        html = html.replace(f"<h1{_CONTENT}", _CONTENT).replace(self._toc(toc), _TOC)
        url = self._from_an_item(_script_path(home))
        html, script = sharing.share(html, url, self._menu, title=_TITLE, slot=_SLOT)
        return _Frame(_SLOT.split(unquoted(html) if self._shares else html), script)

    @cached_property
    def _menu(self) -> str:
        """The header's links and the top of the navigation, for a reader without JavaScript."""
        config = self._config
        links = [(first_url(entry), entry.title) for entry in self._nav.items]
        links += [(config.repo_url, config.repo_name)] if config.repo_url else []
        menu = "".join(f'<a href="{escape(self._from_an_item(u))}">{t}</a>' for u, t in links)
        return f'<nav class="cb-menu"><b>{config.site_name}</b>{menu}</nav>'

    def _toc(self, toc: tuple[Heading, ...]) -> str:
        values = [escape(text) for heading in toc for text in (heading.anchor, heading.title)]
        return _filled(self._outline(tuple([heading.level for heading in toc])), values)

    def _make_outline(self, levels: tuple[int, ...]) -> list[str]:
        slots = [Heading(_slot(2 * n), _slot(2 * n + 1), level) for n, level in enumerate(levels)]
        page = self._stand_in(Body("", tuple(slots)))
        return _SLOT.split(self._render(self._toc_alone, page, None))

    def _stand_in(self, body: Body) -> Page:
        file = self._file("items/NAME")
        file.url = file.url.replace("NAME", _NAME)
        page = Page(None, file, self._config)
        _set_contents(page, _TITLE, body)
        return page


def _script_path(home: str | None) -> str:
    return f"{ASSETS}/{sharing.script_name(home)}"


def _filled(frame: list[str], values: Sequence[str]) -> str:
    parts = frame.copy()
    parts[1::2] = [values[int(number)] for number in frame[1::2]]
    return "".join(parts)


def _set_contents(page: Page, title: str, body: Body, is_home: bool = False) -> None:
    # Material writes all of these as they are; from `page.title` it would even undo the escaping.
    page.title = page.title or escape(title)
    page.meta = {} if is_home else {"title": escape(title)}
    if body.description:
        page.meta["description"] = escape(body.description)
    if body.wide:
        page.meta["hide"] = ["navigation", "toc"]
    page.content = body.outline
    page.toc = _nested(body.toc)


def _nested(headings: Sequence[Heading]) -> TableOfContents:
    top = AnchorLink("", "", 0)
    path = [top]
    for heading in headings:
        link = AnchorLink(escape(heading.title), str(escape(heading.anchor)), heading.level)
        while path[-1].level >= link.level:
            path.pop()
        path[-1].children.append(link)
        path.append(link)
    return TableOfContents(top.children)
