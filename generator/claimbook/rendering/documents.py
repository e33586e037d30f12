"""The pages of items and of library pages. An item's body is rendered once, for both."""

from functools import cache, lru_cache

from jinja2 import Environment
from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from claimbook.model.item import Item, Page
from claimbook.rendering.claims import tally
from claimbook.rendering.edition import Edition, warned
from claimbook.rendering.graphs import GraphContext, dependency_graph, flowchart, step_graph
from claimbook.rendering.routes import Body, Heading, Urls, encoded, insert_mark
from claimbook.rendering.text import Prose
from claimbook.rendering.views import DocumentView, ItemView, description, embedded

_REMEMBERED_ITEMS = 160
"""A page's items are rendered straight after it, so a large site need not be held in memory."""


class Rendered(Struct, frozen=True):
    view: ItemView
    chips: Markup
    statement: bytes
    details: bytes
    toc: tuple[Heading, ...]


class Parts(Struct, frozen=True):
    """What `item.html` is given as `parts`."""

    chips: Markup
    statement: Markup
    details: Markup


class Documents:
    def __init__(
        self, edition: Edition, urls: Urls, jinja: Environment, *, has_overrides: bool
    ) -> None:
        self.edition = edition
        self._has_overrides = has_overrides
        self.urls = urls.seen_from("items/id")
        self.prose = Prose(edition, self.urls)
        self._among_items = Prose(edition, replace(self.urls, among_items=True), self.prose)
        self.graphs = GraphContext(
            library=edition.library,
            href=self.urls.of,
            item_href=self._among_items.urls.of,
            label=edition.short_title,
            shown=edition.shows,
            explorer=self.urls.to("graph"),
        )
        self._template = cache(lambda name: jinja.get_template(f"claimbook/{name}.html"))
        self._rendered = lru_cache(_REMEMBERED_ITEMS)(self._render_parts)

    def item(self, item: Item) -> Body:
        parts = self._rendered(item)
        view = parts.view
        view.toc[:] = parts.toc
        inserts: list[bytes] = []
        statement, details = (self._insert(inserts, p) for p in (parts.statement, parts.details))
        html = self._render(
            "item",
            view=view,
            item=item,
            parts=Parts(parts.chips, statement, details),
            prose=self._among_items,
            graph=Markup(dependency_graph(item, self.graphs)),
        )
        summary = description(item.statement, self.edition)
        return Body(html, tuple(view.toc), warned(item, summary), inserts=tuple(inserts))

    def page(self, page: Page) -> Body:
        edition, library = self.edition, self.edition.library
        view = DocumentView(self.prose, page)
        contents = edition.contents(page)
        theory = set(library.listed(page.items))
        origins = {item.origin for item in contents}
        inserts: list[bytes] = []

        def entry(item: Item) -> Markup:
            parts = self._rendered(item)
            title = f"{parts.view.number} {warned(item, edition.short_title(item))}".lstrip()
            view.toc.append(Heading(parts.view.id, title, 3))
            body = self._insert(inserts, embedded(parts.statement + parts.details, parts.view.id))
            return Markup(
                self._render("entry", view=parts.view, item=item, chips=parts.chips, body=body)
            )

        html = self._render(
            "page",
            view=view,
            page=page,
            summary=view.block(page.summary) if page.summary else "",
            origin=origins.pop() if len(origins) == 1 else None,
            tally=tally(edition.claims([page, *contents])),
            flowchart=Markup(flowchart(page, self.graphs)),
            theory=[item for item in contents if item in theory],
            examples=[item for item in contents if item not in theory],
            entry=entry,
        )
        summary = description(page.summary, edition) if page.summary else ""
        return Body(html, tuple(view.toc), summary, inserts=tuple(inserts))

    def _render_parts(self, item: Item) -> Rendered:
        view = ItemView(self.prose, item)
        graphs = {
            proof: Markup(step_graph(proof, name, view.anchors_of(proof).__getitem__))
            for proof, name in view.proof_names.items()
        }
        chips = self._render("chips", view=view, item=item)
        statement = self._render("statement", view=view, item=item)
        details = self._render(
            "details", view=view, item=item, step_graph=graphs[item], step_graphs=graphs
        )
        return Rendered(view, Markup(chips), encoded(statement), encoded(details), tuple(view.toc))

    def _insert(self, inserts: list[bytes], html: bytes) -> Markup:
        """What stands for the HTML in a template. A user's own gets it whole, to filter."""
        if self._has_overrides:
            return Markup(html.decode())
        inserts.append(html)
        return insert_mark(len(inserts) - 1)

    def _render(self, name: str, **values: object) -> str:
        return self._template(name).render({"prose": self.prose, "urls": self.urls, **values})
