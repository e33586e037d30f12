"""Material's frame around a body.

Rendering the theme costs more than all else that an item needs. So it is rendered once for all
the items of a page, with slots for what differs between them.
"""

import re
from collections.abc import Sequence
from urllib.parse import quote

import jinja2
from markupsafe import escape
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

from claimbook.publishing.files import RouteFile
from claimbook.publishing.navigation import focused
from claimbook.rendering.routes import HOME, Body, Heading

# Entries at each level of the navigation. Few beside an item, whose size must not grow with
# the library's.
_BESIDE_A_PAGE = 40
_BESIDE_AN_ITEM = 9
_REMEMBERED_FRAMES = 100

# A slot is a number between two characters of private use, which no template's filter changes.
_SLOT = re.compile("\U000f0cb0(\\d+)\U000f0cb1")


def _slot(number: int) -> str:
    return f"\U000f0cb0{number}\U000f0cb1"


_NAME, _TITLE, _DESCRIPTION, _CONTENT, _TOC, _ANCHOR = map(_slot, range(6))
_TOC_ALONE = '{% import "partials/language.html" as lang with context %}'
_TOC_ALONE += '{% include "partials/toc.html" %}'


class Shell:
    def __init__(
        self, config: MkDocsConfig, files: Files, nav: Navigation, environment: jinja2.Environment
    ) -> None:
        self._config = config
        self._files = files
        self._documentation = files.documentation_pages()
        self._nav = nav
        self._main = environment.get_template("main.html")
        self._toc_alone = environment.from_string(_TOC_ALONE)
        self._frames: dict[tuple[str | None, bool, bool, bool], list[str]] = {}
        self._tocs: dict[tuple[int, ...], list[str]] = {}

    def around(self, address: str, title: str, body: Body, home: str | None = None) -> str:
        """A whole document. `home` is the address to mark in the navigation, for an item."""
        folder, _, name = address.partition("/")
        if folder != "items" or self._in_nav(address):
            return self.render(address, title, body, home)
        anchor = body.toc[0].anchor if body.toc else ""
        values = [quote(name), escape(title), escape(body.description), body.html]
        return _filled(self._frame(home, body), [*values, self._toc(body.toc), escape(anchor)])

    def render(self, address: str, title: str, body: Body, home: str | None = None) -> str:
        """The same document, by rendering the theme for it alone."""
        page = self._in_nav(address) or Page(None, RouteFile(address, self._config), self._config)
        _set_contents(page, title, body, is_home=address == HOME)
        return self._render(self._main, page, home)

    def _in_nav(self, address: str | None) -> Page | None:
        file = self._files.src_uris.get(f"{address}.md")
        return file.page if file else None

    def _render(self, template: jinja2.Template, page: Page, home: str | None) -> str:
        is_listed = page.file is self._files.src_uris.get(page.file.src_uri)
        current = (page, _BESIDE_A_PAGE) if is_listed else (self._in_nav(home), _BESIDE_AN_ITEM)
        with focused(*current):
            html = template.render(get_context(self._nav, self._documentation, self._config, page))
        if is_listed:
            # Thousands of pages would otherwise stay in memory.
            page.content = None
        return html

    def _frame(self, home: str | None, body: Body) -> list[str]:
        key = (home, body.wide, bool(body.description), bool(body.toc))
        if key not in self._frames:
            if len(self._frames) == _REMEMBERED_FRAMES:
                self._frames.clear()
            toc = (Heading(_ANCHOR, _TITLE, 1),) if body.toc else ()
            description = _DESCRIPTION if body.description else ""
            # Material adds a heading to content that has none.
            page = self._stand_in(Body(f"<h1{_CONTENT}", toc, description, body.wide))
            html = self._render(self._main, page, home).replace(f"<h1{_CONTENT}", _CONTENT)
            self._frames[key] = _SLOT.split(html.replace(self._toc(toc), _TOC))
        return self._frames[key]

    def _toc(self, toc: tuple[Heading, ...]) -> str:
        """Rendered once for each outline."""
        levels = tuple([heading.level for heading in toc])
        if levels not in self._tocs:
            slots = [Heading(_slot(2 * n), _slot(2 * n + 1), lv) for n, lv in enumerate(levels)]
            page = self._stand_in(Body("", tuple(slots)))
            self._tocs[levels] = _SLOT.split(self._render(self._toc_alone, page, None))
        values = [escape(text) for heading in toc for text in (heading.anchor, heading.title)]
        return _filled(self._tocs[levels], values)

    def _stand_in(self, body: Body) -> Page:
        file = RouteFile("items/NAME", self._config)
        file.url = file.url.replace("NAME", _NAME)
        page = Page(None, file, self._config)
        _set_contents(page, _TITLE, body)
        return page


def _filled(frame: list[str], values: Sequence[str]) -> str:
    """A frame holds text and the numbers of slots, by turns."""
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
    page.content = body.html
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
