"""The library's place in Material's navigation. Items stay out of it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from markupsafe import escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from claimbook.publishing.files import RouteFile
from claimbook.rendering.routes import HOME, REFERENCES, Branch, Route


class Shelf(Section):
    """A section that the library made. One of many entries is shown only in part."""

    everything: str
    """The URL of the list of all pages."""


def with_file_names(nav: Any, routes: Mapping[str, str]) -> Any:
    """`nav` of mkdocs.yml may give our pages by address, as in `Graph: graph/`, or by an alias.

    `routes` says where each address leads.
    """
    if isinstance(nav, list):
        return [with_file_names(entry, routes) for entry in nav]
    if isinstance(nav, dict):
        return {title: with_file_names(entry, routes) for title, entry in nav.items()}
    if isinstance(nav, str):
        names = (nav.removesuffix("/index.md").strip("/"), nav.removesuffix(".md"))
        return next((f"{routes[name]}.md" for name in names if name in routes), nav)
    return nav


def with_plain_titles(items: list[StructureItem], plain: Callable[[str], str]) -> None:
    """A title in `nav` may hold formulas. A page that has none there gets its own later."""
    for item in items:
        if isinstance(item.title, str) and (title := plain(item.title)) != item.title:
            item.title = title
        if isinstance(item, Section):
            with_plain_titles(item.children, plain)


def add_library(
    nav: Navigation,
    branches: tuple[Branch, ...],
    routes: Mapping[str, Route],
    files: Files,
    config: MkDocsConfig,
) -> None:
    """What the user's `nav` does not place comes after the home page.

    `nav` is changed in place, since other plugins keep hold of it.
    """
    placed = {page.file.address: page for page in nav.pages if isinstance(page.file, RouteFile)}

    def page_at(address: str) -> Page:
        page = placed.get(address) or Page(None, files.src_uris[f"{address}.md"], config)
        # Material does not escape titles.
        page.title = page.title or escape("Home" if address == HOME else routes[address].title)
        return page

    def shelf(title: str, children: list[StructureItem]) -> Shelf:
        section = Shelf(title, children)
        section.everything = files.src_uris["library.md"].url
        return section

    def entries(branches: tuple[Branch, ...]) -> list[StructureItem]:
        found: list[StructureItem] = []
        for branch in branches:
            if branch.address and branch.address not in placed:
                found.append(page_at(branch.address))
            elif children := entries(branch.children):
                found.append(shelf(escape(branch.title), children))
        return found

    for address in placed:
        page_at(address)
    items = list(nav.items)
    if HOME in routes and HOME not in placed:
        items.insert(0, page_at(HOME))
    first = 1 if items and isinstance(items[0], Page) and items[0].is_homepage else 0
    items[first:first] = [page_at(a) for a in ("library", "graph", "report") if a not in placed]
    if REFERENCES in routes and REFERENCES not in placed:
        report = files.src_uris["report.md"].page
        after = next((at for at, each in enumerate(items, 1) if each is report), len(items))
        items.insert(after, page_at(REFERENCES))
    overview = files.src_uris["library.md"].page
    if overview and (pages := entries(branches)):
        siblings = overview.parent.children if overview.parent else items
        if isinstance(overview, Section):
            overview.children[:0] = pages
        else:
            siblings[siblings.index(overview)] = shelf(overview.title or "", [overview, *pages])
    linked = _linked(items)
    nav.items, nav.pages, nav.homepage = items, linked.pages, nav.homepage or linked.homepage


def _linked(items: list[StructureItem]) -> Navigation:
    pages = []
    pending = items[::-1]
    while pending:
        item = pending.pop()
        if isinstance(item, Page):
            item.previous_page = item.next_page = None
            pages.append(item)
        # With mkdocs-section-index, a section may be a page as well.
        if isinstance(item, Section):
            for child in item.children:
                child.parent = item
            pending += item.children[::-1]
    for before, after in pairwise(pages):
        before.next_page, after.previous_page = after, before
    return Navigation(items, pages)


def first_url(entry: StructureItem) -> str:
    """Where an entry of the navigation leads: a section, to the first page in it."""
    if isinstance(entry, Page | Link):
        return entry.url
    return first_url(entry.children[0]) if isinstance(entry, Section) and entry.children else ""


@contextmanager
def focused(page: Page | None, width: int) -> Iterator[None]:
    """Marks the page as the current one, with at most `width` entries around it at each level.

    Without that bound, a site's size would grow with the square of its number of pages.
    """
    if page is None:
        yield
        return
    path: list[StructureItem] = [page, *page.ancestors]
    shelves = [(s, s.children, child) for child, s in pairwise(path) if isinstance(s, Shelf)]
    for shelf, children, child in shelves:
        if len(children) > width + 2:
            place = next(index for index, entry in enumerate(children) if entry is child)
            start = max(0, min(place - width // 2, len(children) - width))
            overview = [entry for entry in children[: min(start, 1)] if _is_overview(entry)]
            more = Link("All pages…", shelf.everything)
            shelf.children = [*overview, *children[start : start + width], more]
    page.active = True
    try:
        yield
    finally:
        page.active = False
        for shelf, children, _ in shelves:
            shelf.children = children


def remembered_entry(
    render: Callable[..., str], page: Page | None, entry: Page | Section, path: str, *others: object
) -> str:
    """Caches Material's macro `render`, since one of our entries is the same on many pages."""
    file = page and page.file
    is_ours = isinstance(entry, Shelf) or isinstance(getattr(entry, "file", None), RouteFile)
    if not (is_ours and isinstance(file, RouteFile) and "/" in file.address) or entry.active:
        return render(entry, path, *others)
    # Links are relative to the page's folder, and only a section uses its `path`.
    key = file.address.partition("/")[0], path if entry.is_section else ""
    known: dict[tuple[str, str], str] = vars(entry).setdefault("claimbook_html", {})
    if key not in known:
        known[key] = render(entry, path, *others)
    return known[key]


def _is_overview(entry: StructureItem) -> bool:
    return isinstance(entry, Page) and entry.is_index
