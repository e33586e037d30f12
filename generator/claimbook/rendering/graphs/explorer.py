"""The data behind the graph explorer: a table of items and one of pages.

A node's record has all that its box and its neighbourhood need. Questions that reach further are
answered from `links` and `traits`, which hold every node in a few bytes.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from claimbook.model.graph import components
from claimbook.model.item import Item, Page
from claimbook.model.report import Result
from claimbook.model.trust import AssumptionReason, taken_on_trust
from claimbook.rendering.edition import Edition
from claimbook.rendering.shards import HEAD, Shard, by_key, by_number
from claimbook.verdict import Status

_RECORDS_IN_A_SHARD = 128
_LINKS_IN_A_SHARD = 16_384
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
_WEAKEST_FIRST = ("refuted", "suspect", "unchecked", "tested", "confirmed", "lean", "founded")


class Traits(NamedTuple):
    """What boxes are coloured and filtered by. Few combinations occur, so each is sent once."""

    kind: str
    provenance: str
    check: str
    trust: AssumptionReason | None = None
    category: str | None = None


class Facts(Struct, frozen=True, gc=False):
    """What can be told of an item from the item alone."""

    label: str
    traits: Traits


class Node(Struct, frozen=True, gc=False):
    id: str
    url: str
    label: str
    traits: Traits
    premises: list[int]
    """Their places in the same table."""
    items: list[int] | None = None
    """Only a page has them."""


def facts(item: Item, edition: Edition) -> Facts:
    provenance = item.provenance.statement or "not-recorded"
    traits = Traits(
        item.kind, provenance, _own_state(edition.result(item.id)), taken_on_trust(item)
    )
    return Facts(edition.short_title(item), traits)


def _own_state(result: Result) -> str:
    statuses = {claim.status for claim in result.claims}
    states = (state for status, state in _STATES.items() if status in statuses)
    return next(states, "lean" if result.formal_checked else "none")


def shards_of(
    edition: Edition,
    items: Sequence[Item],
    facts_of: Callable[[Item], Facts],
    href: Callable[[Item | Page], str],
) -> Iterator[Shard]:
    """`items` are in the order of their homes, and `href` starts at the site's root."""
    library, pages = edition.library, edition.pages
    place = {item: index for index, item in enumerate(items)}
    page_place = {page: index for index, page in enumerate(pages)}

    def item_node(item: Item) -> Node:
        known = facts_of(item)
        premises = [place[p] for p in library.rests_on(item) if p in place and p is not item]
        return Node(item.id, href(item), known.label, known.traits, premises)

    def page_node(page: Page) -> Node:
        folder = page.folder.partition("/")[0]
        category = library.categories.get(folder)
        title = edition.plain(category.title) if category and category.title else folder
        own = [place[item] for item in edition.contents(page)]
        traits = _page_traits([item_nodes[index].traits for index in own], title)
        premises = [page_place[other] for other in edition.shown(library.prerequisites[page])]
        return Node(page.id, href(page), edition.plain(page.title), traits, premises, own)

    item_nodes = list(map(item_node, items))
    _mark_founded(item_nodes)
    homes = Counter(map(edition.home, items))
    renamed: dict[str, Item | Page] = {**library.page_aliases, **library.aliases}
    aliases = {name: to.id for name, to in renamed.items() if edition.shows(to)}
    return shards(item_nodes, list(map(page_node, pages)), [homes[p] for p in pages], aliases)


def _mark_founded(items: list[Node]) -> None:
    """An item is `founded` if it and all that it rests on are checked, definitions aside."""

    def stands(traits: Traits) -> bool:
        is_agreed = traits.check == "none" and traits.kind == "definition"
        is_trusted = traits.trust not in (None, "ai-generated")
        return (traits.check in ("confirmed", "lean") or is_agreed) and not is_trusted

    standing = {index for index, item in enumerate(items) if stands(item.traits)}
    solid: set[int] = set()
    for group in components(standing, lambda index: standing.intersection(items[index].premises)):
        item = items[group[0]]
        if len(group) == 1 and solid.issuperset(item.premises):
            solid.add(group[0])
            if item.traits.check != "none":
                items[group[0]] = replace(item, traits=item.traits._replace(check="founded"))


def _page_traits(items: list[Traits], category: str) -> Traits:
    """A page has the weakest check state among its items, and their commonest provenance."""
    states = {item.check for item in items}
    weakest = next((state for state in _WEAKEST_FIRST if state in states), "none")
    if weakest == "founded" and any(i.check == "none" and i.kind != "definition" for i in items):
        weakest = "confirmed"
    origins = Counter(item.provenance for item in items).most_common(1)
    return Traits("page", origins[0][0] if origins else "not-recorded", weakest, None, category)


def shards(
    items: Sequence[Node], pages: Sequence[Node], homes: list[int], aliases: dict[str, str]
) -> Iterator[Shard]:
    """`homes` says how many items each page is home to. Items on no page come last."""
    head: dict[str, object] = {}
    for name, nodes in (("items", items), ("pages", pages)):
        kinds = {each: n for n, each in enumerate(dict.fromkeys(node.traits for node in nodes))}
        yield from _table(name, nodes, [kinds[node.traits] for node in nodes])
        head[name] = {"count": len(nodes), "traits": list(kinds)}
    # Pages are numbered after the items. An item's id wins over a page's, and any id over an alias.
    numbers = {page.id: number for number, page in enumerate(pages, len(items))}
    numbers |= {item.id: number for number, item in enumerate(items)}
    numbers |= {alias: numbers[to] for alias, to in aliases.items() if alias not in numbers}
    firsts: list[str] = []
    ids = sorted(numbers, key=lambda name: name.encode("utf-16-be"))
    yield from by_key("ids", ((name, numbers[name]) for name in ids), firsts)
    # The largest first, since the first colours are the calmest.
    categories = [name for name, _ in Counter(p.traits.category for p in pages).most_common()]
    sizes = {
        "records": _RECORDS_IN_A_SHARD,
        "links": _LINKS_IN_A_SHARD,
        "traits": _LINKS_IN_A_SHARD,
    }
    yield HEAD, head | {"ids": firsts, "homes": homes, "categories": categories, "sizes": sizes}


def _table(name: str, nodes: Sequence[Node], traits: list[int]) -> Iterator[Shard]:
    users: list[list[int]] = [[] for _ in nodes]
    for index, node in enumerate(nodes):
        for premise in node.premises:
            users[premise].append(index)
    records = [
        (node.id, node.url, node.label, kind, node.premises, above, node.items)
        for node, kind, above in zip(nodes, traits, users, strict=True)
    ]
    yield from by_number(f"{name}-records", records, _RECORDS_IN_A_SHARD)
    yield from by_number(f"{name}-traits", traits, _LINKS_IN_A_SHARD)
    for start in range(0, len(nodes), _LINKS_IN_A_SHARD):
        # Most premises are near, so the distance to one is shorter to write than its place.
        rows = enumerate(nodes[start : start + _LINKS_IN_A_SHARD], start)
        links = [[index - premise for premise in node.premises] for index, node in rows]
        yield f"{name}-links-{start // _LINKS_IN_A_SHARD}", links
