"""What each item ultimately assumes, and by which path."""

from collections.abc import Iterable
from typing import get_args

from claimbook.model.graph import components
from claimbook.model.item import RESULT_KINDS, Item
from claimbook.model.library import Library
from claimbook.model.report import Assumption, AssumptionReason

MAX_LISTED = 50
MAX_PATH = 12

_REASONS: tuple[AssumptionReason, ...] = get_args(AssumptionReason)

Assumed = dict[Item, tuple[tuple[Assumption, ...], int]]
"""For each item, the assumptions to list and the number of all of them."""

# Gravity, distance, id and path: in this order the tuples sort as the page lists them.
_Route = tuple[int, int, str, tuple[str, ...]]


def taken_on_trust(item: Item) -> AssumptionReason | None:
    """Why resting on this item is an assumption; the gravest reason, if there are several."""
    # A false statement that carries its refutation is a result, and is cited as one.
    if item.is_false and not (item.kind == "false-statement" and item.has_proof):
        return "false"
    if item.formal and item.formal.status == "open":
        return "open"
    if item.kind == "axiom":
        return "axiom"
    if not item.proved_here or (item.kind in RESULT_KINDS and not item.has_proof):
        return "unproved"
    return "ai-generated" if item.provenance.statement == "ai-generated" else None


def assumptions(items: Iterable[Item], library: Library) -> Assumed:
    """An item inherits the lists of those it rests on.

    Whatever is among its first `MAX_LISTED` is among theirs too, so bounding the lists loses
    nothing and keeps the cost in step with size.
    """
    items = list(items)
    offered: dict[Item, list[_Route]] = {}
    own: dict[Item, list[_Route]] = {}
    reached: dict[Item, int] = {}  # one bit for each assumption, with the item's own
    counts: dict[Item, int] = {}
    next_bit = 1
    for component in components(items, library.rests_on):
        bits = 0
        for item in component:
            if taken_on_trust(item):
                bits, next_bit = bits | next_bit, next_bit << 1
            for target in library.rests_on(item):
                bits |= reached.get(target, 0)
        # A loop is an error. Until it is mended, a second pass carries most routes round it.
        for item in component * min(len(component), 2):
            own[item] = _nearest(item, (offered.get(t, ()) for t in library.rests_on(item)))
            offered[item] = _through(item, own[item])
            reached[item] = bits
            counts[item] = bits.bit_count() - bool(taken_on_trust(item))
    return {
        item: (
            tuple(Assumption(id, _REASONS[rank], far, path) for rank, far, id, path in own[item]),
            counts[item],
        )
        for item in items
    }


def _nearest(item: Item, offers: Iterable[Iterable[_Route]]) -> list[_Route]:
    best: dict[str, _Route] = {}
    for routes in offers:
        for route in routes:
            known = best.get(route[2])
            if known is None or route[1] < known[1]:
                best[route[2]] = route
    best.pop(item.id, None)
    return sorted(best.values())[:MAX_LISTED]


def _through(item: Item, routes: list[_Route]) -> list[_Route]:
    """The routes that this item offers to those that rest on it."""
    longer = [
        (rank, distance + 1, id, (item.id, *path[:-1][: MAX_PATH - 2], id))
        for rank, distance, id, path in routes
    ]
    if reason := taken_on_trust(item):
        longer.append((_REASONS.index(reason), 1, item.id, (item.id,)))
    return longer
