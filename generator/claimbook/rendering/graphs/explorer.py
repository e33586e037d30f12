"""The data behind the graph explorer. Items and pages refer to each other by index."""

from collections.abc import Callable, Iterable

import msgspec
from msgspec import Struct

from claimbook.model.graph import components
from claimbook.model.item import Item, Page
from claimbook.model.report import Report, Result
from claimbook.model.trust import AssumptionReason, taken_on_trust
from claimbook.rendering.graphs.context import GraphContext
from claimbook.typesetting import plain_text
from claimbook.verdict import Status

# An item's check state is the first of these that one of its claims has.
_STATES: dict[Status, str] = {
    "refuted": "refuted",
    "suspect": "suspect",
    "unchecked": "unchecked",
    "partial": "unchecked",
    "skipped": "unchecked",
    "tested": "tested",
    "rounded": "confirmed",
    "confirmed": "confirmed",
}


class _Item(Struct, frozen=True, omit_defaults=True, rename="camel"):
    id: str
    url: str
    label: str
    kind: str
    provenance: str
    check: str
    rests_on: list[int]
    home: int | None = None
    trust: AssumptionReason | None = None


class _Page(Struct, frozen=True, rename="camel"):
    id: str
    url: str
    label: str
    category: str
    items: list[int]
    rests_on: list[int]


def data(
    report: Report,
    context: GraphContext,
    pages: Iterable[Page],
    title: Callable[[Page], str],
    href: Callable[[Item | Page], str],
) -> bytes:
    """`graph.json`, for the published pages. `href` starts at the site's root."""
    library = report.library
    items = [item for item in library.items.values() if context.shown(item)]
    place = {item.id: index for index, item in enumerate(items)}
    page_place = {page: index for index, page in enumerate(pages)}
    states = _check_states(items, report, context)

    def item_node(item: Item) -> _Item:
        home = library.homes.get(item)
        return _Item(
            item.id,
            href(item),
            context.label(item),
            item.kind,
            item.provenance.statement or "not-recorded",
            states[item],
            [place[premise.id] for premise in context.rests_on(item)],
            page_place.get(home) if home else None,
            taken_on_trust(item),
        )

    def page_node(page: Page) -> _Page:
        folder = page.folder.partition("/")[0]
        category = library.categories.get(folder)
        return _Page(
            page.id,
            href(page),
            title(page),
            plain_text(category.title, library) if category and category.title else folder,
            [place[item.id] for item in library.contents(page) if item.id in place],
            [page_place[other] for other in library.prerequisites[page] if other in page_place],
        )

    renamed: dict[str, Item | Page] = {**library.page_aliases, **library.aliases}
    return msgspec.json.encode(
        {
            "items": list(map(item_node, items)),
            "pages": list(map(page_node, page_place)),
            "aliases": {
                n: to.id for n, to in renamed.items() if to in page_place or to.id in place
            },
        }
    )


def _check_states(items: list[Item], report: Report, context: GraphContext) -> dict[Item, str]:
    """An item is `founded` if it is checked, and so is all beneath it but for definitions."""
    states: dict[Item, str] = {}
    solid: set[Item] = set()
    for group in components(items, context.rests_on):
        for item in group:
            state = _own_state(report.results.get(item.id, Result()))
            is_checked = state in ("confirmed", "lean")
            is_agreed = state == "none" and item.kind == "definition"
            is_trusted = taken_on_trust(item) not in (None, "ai-generated")
            stands = (is_checked or is_agreed) and not is_trusted
            if stands and solid.issuperset(context.rests_on(item)):
                solid.add(item)
            states[item] = "founded" if is_checked and item in solid else state
    return states


def _own_state(result: Result) -> str:
    statuses = {claim.status for claim in result.claims}
    states = (state for status, state in _STATES.items() if status in statuses)
    return next(states, "lean" if result.formal_checked else "none")
