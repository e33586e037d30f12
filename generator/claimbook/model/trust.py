"""What each item ultimately assumes, and by which path."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Literal, get_args

from msgspec import Struct

from claimbook.model.graph import components, count_in_reach
from claimbook.model.item import RESULT_KINDS, Item

MAX_LISTED = 50
MAX_PATH = 12

AssumptionReason = Literal["false", "open", "unproved", "axiom", "ai-generated"]
_REASONS: tuple[AssumptionReason, ...] = get_args(AssumptionReason)


class Assumption(Struct, frozen=True, gc=False):
    """An item that another rests on, directly or not, and that is taken on trust."""

    id: str
    reason: AssumptionReason
    distance: int
    path: tuple[str, ...]
    """The ids from a direct dependency to the assumption. A path of more than `MAX_PATH` steps
    gives its first ids and then the last, so it has fewer than `distance`."""


def taken_on_trust(item: Item) -> AssumptionReason | None:
    """Why resting on this item is an assumption; the gravest reason, if there are several."""
    # A false statement that carries its refutation is a result, and is cited as one.
    if item.is_false and not (item.kind == "false-statement" and item.has_proof):
        return "false"
    if item.is_open:
        return "open"
    if item.kind == "axiom":
        return "axiom"
    needs_proof = item.kind in RESULT_KINDS or (item.kind == "exercise" and not item.is_solved)
    if not item.proved_here or (needs_proof and not item.has_proof):
        return "unproved"
    return "ai-generated" if item.provenance.statement == "ai-generated" else None


# There are up to 50 routes an item, so each is one integer. From the top, its fields are gravity,
# distance, the assumption's place among the ids, and which dependency the way starts with.
# Routes then sort as a page lists them.
_PLACE, _STEP, _GRAVITY = 1 << 20, 1 << 40, 1 << 60
_WAY = _PLACE - 1
"""The mask of the lowest field."""
_REMEMBERED_LISTS = 200


def _place(route: int) -> int:
    return route % _STEP // _PLACE


class Trust:
    """Finds assumptions on demand. An item inherits the routes of those that it rests on.

    Each item keeps only its first `MAX_LISTED` routes, which keeps the cost linear. Nothing is lost
    by that: an assumption that is among an item's first is also among a dependency's first.
    """

    def __init__(
        self, items: Mapping[str, Item], rests_on: Callable[[Item], Sequence[Item]]
    ) -> None:
        self._items, self._ids = items, sorted(items)
        self._rests_on = rests_on
        self._routes: dict[Item, Sequence[int]] = {}
        self._as_assumption: dict[Item, int] = {}
        self.assumed_by = lru_cache(_REMEMBERED_LISTS)(self._assumed_by)

    def inherit(self, earlier: "Trust") -> None:
        """Takes over the routes of each item whose dependencies, direct or not, are unchanged."""
        kept = self._routes
        for item, routes in earlier._routes.items() if earlier._ids == self._ids else ():
            targets = self._rests_on(item) if self._items[item.id] is item else None
            if targets == earlier._rests_on(item) and all(map(kept.__contains__, targets or ())):
                kept[item] = routes
        self._as_assumption = {i: n for i, n in earlier._as_assumption.items() if i in kept}

    def _assumed_by(self, item: Item) -> tuple[Assumption, ...]:
        """The gravest first, then the nearest."""
        self._trace(item)
        return tuple([self._followed(item, route) for route in self._routes[item]])

    def count(self, item: Item) -> int:
        """How many it assumes, listed or not."""
        return self._counts[item]

    @cached_property
    def _counts(self) -> dict[Item, int]:
        return count_in_reach(self._items.values(), self._rests_on, taken_on_trust)

    def _trace(self, start: Item) -> None:
        def untraced(item: Item) -> list[Item]:
            return [target for target in self._rests_on(item) if target not in self._routes]

        for component in () if start in self._routes else components([start], untraced):
            for item in component:
                if reason := taken_on_trust(item):
                    gravity = _REASONS.index(reason) * _GRAVITY
                    self._as_assumption[item] = gravity + bisect_left(self._ids, item.id) * _PLACE
            # A loop is an error. Until it is mended, a second pass carries most routes round it.
            for item in sorted(component, key=lambda item: item.id) * min(len(component), 2):
                self._routes[item] = self._nearest(item)

    def _nearest(self, item: Item) -> Sequence[int]:
        targets = self._rests_on(item)
        lists = [self._routes.get(target, ()) for target in targets]
        # A route that sorts after the end of a full list can't be among this item's first.
        ends = [routes[-1] + _PLACE for routes in lists if len(routes) == MAX_LISTED]
        end = min(ends, default=len(_REASONS) * _GRAVITY)
        offered = []
        for way, (target, routes) in enumerate(zip(targets, lists, strict=True)):
            onward, near = _STEP + way, routes[: bisect_left(routes, end)]
            offered += [(route & ~_WAY) + onward for route in near]
            if target in self._as_assumption:
                offered.append(self._as_assumption[target] + onward)
        own = bisect_left(self._ids, item.id)
        best: dict[int, int] = {}
        for route in sorted(offered):
            if (place := _place(route)) not in best and place != own:
                best[place] = route
                if len(best) == MAX_LISTED:
                    break
        return array("Q", best.values())

    def _followed(self, item: Item, route: int) -> Assumption:
        gravity, distance = route // _GRAVITY, route % _GRAVITY // _STEP
        id = self._ids[_place(route)]
        path = []
        for _ in range(min(distance, MAX_PATH) - 1):
            item = self._rests_on(item)[route & _WAY]
            path.append(item.id)
            routes, rest = self._routes[item], (route & ~_WAY) - _STEP
            index = bisect_left(routes, rest)
            if index == len(routes) or (route := routes[index]) & ~_WAY != rest:
                break  # in a loop, the second pass replaced it
        return Assumption(id, _REASONS[gravity], distance, (*path, id))
