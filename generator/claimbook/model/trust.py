"""What each item ultimately assumes, and by which path."""

from collections.abc import Iterable
from itertools import chain
from operator import itemgetter
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from claimbook.model.graph import Edges, components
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
    """Ids from a direct dependency to the assumption. Longer than `distance` never; if shorter,
    the middle is left out, just before the last id."""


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


# A rank, the assumption's id, the id of the first item on the way, and the rest of the way.
_Route: TypeAlias = "tuple[int, str, str, _Route | None]"
# A rank has three fields, so that routes sort by gravity, then distance, then id.
_STEP = 1 << 24
_GRAVITY = _STEP * _STEP


class Trust:
    """Worked out on demand. An item inherits the routes of those that it rests on.

    Whatever is among its first `MAX_LISTED` is among theirs too, so bounding the lists loses
    nothing and keeps the cost in step with size.
    """

    def __init__(self, ids: Iterable[str], rests_on: Edges[Item]) -> None:
        self._places = {id: place for place, id in enumerate(sorted(ids))}
        self._rests_on = rests_on
        self._routes: dict[Item, list[_Route]] = {}
        self._reached: dict[Item, int] = {}  # one bit for each assumption, with the item's own
        self._next_bit = 1
        self._offers: dict[Item, list[_Route]] = {}

    def assumed_by(self, item: Item, most: int = MAX_LISTED) -> list[Assumption]:
        """The gravest first, then the nearest."""
        self._trace(item)
        return list(map(_followed, self._routes[item][:most]))

    def count(self, item: Item) -> int:
        """How many it assumes, listed or not."""
        self._trace(item)
        return self._reached[item].bit_count() - bool(taken_on_trust(item))

    def _trace(self, start: Item) -> None:
        if start not in self._reached:
            for component in components([start], lambda item: self._untraced(self._rests_on(item))):
                self._trace_together(component)

    def _untraced(self, items: Iterable[Item]) -> list[Item]:
        return [item for item in items if item not in self._reached]

    def _trace_together(self, component: list[Item]) -> None:
        bits = 0
        for item in component:
            if taken_on_trust(item):
                bits, self._next_bit = bits | self._next_bit, self._next_bit << 1
            for target in self._rests_on(item):
                bits |= self._reached.get(target, 0)
        self._reached.update(dict.fromkeys(component, bits))
        # A loop is an error. Until it is mended, a second pass carries most routes round it.
        component.sort(key=lambda item: item.id)
        for item in component * min(len(component), 2):
            self._routes[item] = self._nearest(item)
            self._offers[item] = self._through(item)

    def _nearest(self, item: Item) -> list[_Route]:
        offers = chain.from_iterable([self._offers.get(each, ()) for each in self._rests_on(item)])
        best: dict[str, _Route] = {}
        for route in sorted(offers, key=itemgetter(0)):
            if route[1] not in best and route[1] != item.id:
                best[route[1]] = route
                if len(best) == MAX_LISTED:
                    break
        return list(best.values())

    def _through(self, item: Item) -> list[_Route]:
        """The routes that this item offers to those that rest on it."""
        id = item.id
        longer: list[_Route] = [
            (route[0] + _STEP, route[1], id, route) for route in self._routes[item]
        ]
        if reason := taken_on_trust(item):
            longer.append(
                (_REASONS.index(reason) * _GRAVITY + _STEP + self._places[id], id, id, None)
            )
        return longer


def _followed(route: _Route) -> Assumption:
    rank, id, via, rest = route
    path: list[str] = []
    while rest and len(path) < MAX_PATH - 1:
        path.append(via)
        _, _, via, rest = rest
    return Assumption(id, _REASONS[rank // _GRAVITY], rank // _STEP % _STEP, (*path, id))
