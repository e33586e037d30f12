"""A checked library as a site: every address, and how to render it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path

from claimbook.model.item import Item, Page
from claimbook.model.report import Report
from claimbook.rendering import export, listings, pictures, search, shards
from claimbook.rendering.abstracts import Abstracts
from claimbook.rendering.documents import Documents
from claimbook.rendering.edition import Edition
from claimbook.rendering.graphs import explorer
from claimbook.rendering.overview import Overview
from claimbook.rendering.routes import (
    HOME,
    REFERENCES,
    Body,
    Branch,
    Route,
    Routes,
    Urls,
    address_of,
)
from claimbook.rendering.standings import title_of
from claimbook.rendering.templates import environment
from claimbook.rendering.text import Prose
from claimbook.rendering.views import ItemView, View

LIBRARY_JSON = "library.json"
SHARDED = ("search", "graph", "report-lists")
"""The data that browsers fetch. Like `library.json`, it is best written once all is rendered."""
_LINKS_WITHOUT_A_SCRIPT = 3000
"""How many links the graph's page lists for a reader who has no JavaScript."""


class Site:
    """Nothing is rendered until it is asked for, so one page costs only that page.

    `preview` shows drafts, and findings where they occur. Templates are looked for in
    `overrides` before the theme.
    """

    def __init__(
        self,
        report: Report,
        *,
        drafts: bool = False,
        preview: bool = False,
        directory_urls: bool = True,
        overrides: Sequence[Path] = (),
    ) -> None:
        self._again = partial(
            Site,
            report,
            drafts=drafts,
            preview=preview,
            directory_urls=directory_urls,
            overrides=overrides,
        )
        self.urls = Urls(directory_urls)
        self.edition = Edition(report, drafts=drafts, preview=preview)
        self._jinja = environment(self.edition, overrides)
        self._documents = Documents(
            self.edition, self.urls, self._jinja, has_overrides=bool(overrides)
        )
        self.abstracts = Abstracts(self.edition, self.urls)
        self._overview = Overview(self.edition, self.abstracts.standing)
        self.routes = Routes(self._route_at, self._addresses)

    def __reduce__(self) -> tuple[Callable[[], "Site"], tuple[()]]:
        """A worker is sent only what the site is made from."""
        return self._again, ()

    def prepare(self, documents: Iterable[Item | Page]) -> None:
        """Makes it quicker to render these next. There should be a hundred at most."""
        self._documents.prepare([each for each in documents if isinstance(each, Item)])

    def _addresses(self) -> list[str]:
        """Each page is followed by its items, so that a body is rendered once for both."""
        edition = self.edition
        documents: list[Item | Page] = []
        for page in edition.pages:
            documents += page, *edition.contents(page)
        found = ["library", "graph", "report", *[REFERENCES] * bool(edition.citers)]
        found += map(address_of, [*documents, *self._overview.homeless])
        for name in sorted(edition.library.unreadable) if edition.preview else ():
            found += f"items/{name}", f"library/{name}"
        return list(dict.fromkeys(found))

    def _route_at(self, address: str) -> Route | None:
        edition = self.edition
        if (document := self.document_at(address)) and edition.shows(document):
            return self._route(document)
        match address.split("/"):
            case ["library"]:
                return self._general("library", "Library", "The pages, in reading order.")
            case ["graph"]:
                return Route("Graph", self._graph)
            case ["report"]:
                return self._general("report", "Report", "What was checked, and by whom.")
            case ["references"] if edition.citers:
                return self._general(REFERENCES, "References", "The works, and what cites each.")
            # Whoever is looking at a file when a save breaks it should see why, not a missing page.
            case ["items" | "library", name] if edition.preview:
                if name in edition.library.unreadable:
                    return Route(name, partial(self._unreadable, name))
        return None

    def document_at(self, address: str) -> Item | Page | None:
        library = self.edition.library
        folder, _, name = address.partition("/")
        if folder == "items":
            return library.items.get(name)
        return library.pages.get(name) if folder == "library" else None

    def home(self) -> Route:
        """The page at the top of a site that has no `index.md`."""
        title = self.edition.library.settings.title or "Home"
        return self._general(HOME, title, "")

    def home_of(self, address: str) -> str | None:
        """The address of the page that is home to the item at this address."""
        item = self.document_at(address)
        page = self.edition.home(item) if isinstance(item, Item) else None
        return address_of(page) if page else None

    def redirect(self, address: str) -> str:
        """The HTML file that sends a reader on from an address in `moved`."""
        template, target = self._jinja.get_template("claimbook/redirect.html"), self._moved[address]
        return template.render(item=target, url=self._documents.urls.of(target))

    def moved(self) -> dict[str, str]:
        """Where the address of each alias leads."""
        return {address: address_of(target) for address, target in self._moved.items()}

    @cached_property
    def _moved(self) -> dict[str, Item | Page]:
        library = self.edition.library
        moved: dict[str, Item | Page] = {f"items/{n}": item for n, item in library.aliases.items()}
        moved |= {f"library/{name}": page for name, page in library.page_aliases.items()}
        return {address: target for address, target in moved.items() if self.edition.shows(target)}

    def navigation(self) -> tuple[Branch, ...]:
        """Categories and pages, in reading order."""
        branches: dict[str, tuple[Branch, ...]] = {}
        for shelf in reversed(self._overview.shelves.values()):
            branches[shelf.folder] = (
                *(Branch(self._title(page), address_of(page)) for page in shelf.pages),
                *(Branch(inner.title, None, branches[inner.folder]) for inner in shelf.shelves),
            )
        return branches[""]

    def files(self) -> dict[str, Callable[[], bytes]]:
        """The files that are neither pages nor `sharded`, by path."""
        shown = self.edition.pictures
        return {
            LIBRARY_JSON: lambda: b"".join(self.library_json()),
            **{pictures.path_of(each): partial(pictures.content_of, each) for each in shown},
        }

    def sharded(
        self, name: str, sections: Iterable[search.Section] = ()
    ) -> Iterator[tuple[str, bytes]]:
        """The files of one of `SHARDED`. `sections` are the hand-written pages, for search."""
        edition = self.edition
        if name == "search":
            items = map(self.abstracts.abridged, self._by_home)
            pages = map(self.abstracts.abridged, edition.pages)
            return shards.files(name, search.shards(items, pages, sections))
        if name == "graph":
            graph = explorer.shards_of(edition, self._by_home, self.abstracts.facts, self.urls.of)
            return shards.files(name, graph)
        overview = self._overview
        lists = listings.shards(overview.listings, lambda o: overview.standings[o].title, self.urls)
        return shards.files(name, lists)

    @cached_property
    def _by_home(self) -> list[Item]:
        """The items in reading order, and last those on no page."""
        edition = self.edition
        homed = [i for p in edition.pages for i in edition.contents(p) if edition.home(i) is p]
        return homed + self._overview.homeless

    def library_json(self) -> Iterator[bytes]:
        return export.library_json(self.edition, self.abstracts.record)

    def excerpt(self, name: str, root: str) -> str | None:
        """An item's statement, for a hand-written page that is `root` below the top of the site."""
        item = self.edition.library.item(name)
        if not item or not self.edition.shows(item):
            return None
        prose = Prose(self.edition, Urls(self.urls.directory_urls, root))
        view = ItemView(prose, item, alone=True)
        template = self._jinja.get_template("claimbook/excerpt.html")
        return template.render(view=view, item=item, prose=prose, urls=prose.urls)

    def _title(self, document: Item | Page) -> str:
        return title_of(document, self.edition)

    def _route(self, document: Item | Page) -> Route:
        if isinstance(document, Item):
            return Route(self._title(document), partial(self._documents.item, document))
        return Route(self._title(document), partial(self._documents.page, document))

    def _general(self, address: str, title: str, description: str) -> Route:
        """A page about the whole library, from the template that is named for its address."""

        def render() -> Body:
            prose = Prose(self.edition, self.urls.seen_from(address))
            view = View(prose)
            html = self._jinja.get_template(f"claimbook/{address}.html").render(
                title=title,
                view=view,
                view_of=partial(View, prose),
                prose=prose,
                urls=prose.urls,
                overview=self._overview,
            )
            return Body(html, tuple(view.toc), description)

        return Route(title, render)

    def _graph(self) -> Body:
        edition, urls = self.edition, self.urls.seen_from("graph")

        def linked(page: Page) -> tuple[str, str]:
            return self._title(page), urls.of(page)

        pages, room = [], _LINKS_WITHOUT_A_SCRIPT
        for page in edition.pages:
            needed = edition.shown(edition.library.prerequisites[page])
            if (room := room - 1 - len(needed)) < 0:
                break
            pages.append((*linked(page), [*map(linked, needed)]))
        html = self._jinja.get_template("claimbook/graph.html").render(urls=urls, pages=pages)
        return Body(html, description="What rests on what, to explore.", wide=True)

    def _unreadable(self, name: str) -> Body:
        files = self.edition.findings.items()
        found = [finding for path, own in files if Path(path).stem == name for finding in own]
        template = self._jinja.get_template("claimbook/unreadable.html")
        return Body(template.render(name=name, found=found))
