"""The pages of items and of library pages. An item's body is rendered once, for both."""

from functools import cache

from jinja2 import Environment
from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from claimbook.model.item import Item, Page
from claimbook.model.text import Formula
from claimbook.reading.index import held_open
from claimbook.rendering.claims import tally
from claimbook.rendering.edition import Edition, warned
from claimbook.rendering.graphs import GraphContext, dependency_graph, flowchart, step_graph
from claimbook.rendering.routes import Body, Heading, Urls, encoded, insert_mark
from claimbook.rendering.text import Prose
from claimbook.rendering.views import DocumentView, ItemView, description, embedded
from claimbook.stages import Staged, alone, together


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
        self._prepared: dict[Item, tuple[Rendered, str]] = {}
        """Each with its dependency graph."""

    def prepare(self, items: list[Item]) -> None:
        """Renders the bodies of the items that will be asked for next, on a page and alone."""
        self._prepared = dict(zip(items, together(map(self._preparing, items)), strict=True))

    def _preparing(self, item: Item) -> Staged[tuple[Rendered, str]]:
        graph = dependency_graph(item, self.graphs)
        yield
        return (yield from held_open(item, self._rendering(item))), graph

    def item(self, item: Item) -> Body:
        parts, graph = self._prepared.get(item) or alone(self._preparing(item))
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
            graph=Markup(graph),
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
            prepared = self._prepared.get(item)
            parts = prepared[0] if prepared else alone(held_open(item, self._rendering(item)))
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

    def _rendering(self, item: Item) -> Staged[Rendered]:
        mathml = self.edition.typesetter.mathml
        for _, formula in item.spans(Formula):
            mathml(formula.latex, formula.display)  # The typesetter remembers it.
        yield
        view = ItemView(self.prose, item)
        yield
        graphs = {
            proof: Markup(step_graph(proof, name, view.anchors_of(proof).__getitem__))
            for proof, name in view.proof_names.items()
        }
        yield
        chips = self._render("chips", view=view, item=item)
        yield
        statement = self._render("statement", view=view, item=item)
        yield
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
