"""Transitive reduction, also through nodes that are not drawn."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Generic

from claimbook.model.graph import Edges, Node

Arrow = tuple[int, int]
"""The index of a premise, then that of the node that uses it."""

_NEAR = 60
_WIDEST_LEVEL = 2000
_REMEMBERED_SEARCHES = 1024


class Reach(Generic[Node]):
    """What rests on what, as far as a short search below each node shows.

    A search goes down a whole level at a time, and stops once it has found `enough` nodes. Its cost
    does not grow with the graph, and its result does not depend on earlier searches. A path that it
    misses only leaves in an arrow that the path implies, or leaves out an indirect one.
    """

    def __init__(self, rests_on: Edges[Node], enough: int = _NEAR) -> None:
        self._rests_on = rests_on
        self._enough = enough
        self._below = lru_cache(_REMEMBERED_SEARCHES)(self._search)

    def _search(self, node: Node) -> set[Node]:
        found = level = set(self._rests_on(node))
        while level and len(found) < self._enough:
            level = set(chain.from_iterable(map(self._rests_on, level))) - found
            if len(level) > _WIDEST_LEVEL:
                break
            found |= level
        return found

    def nearest(self, nodes: Sequence[Node]) -> list[Node]:
        """Those of the nodes that none of the others rests on, loops aside."""
        asked = set(nodes)
        implied: set[Node] = set()
        for node in nodes:
            if node not in (below := self._below(node)):
                implied |= below & asked
        return [node for node in nodes if node not in implied]

    def arrows(self, nodes: Sequence[Node], through: Sequence[Node] = ()) -> list[Arrow]:
        """The arrows among the nodes that no longer path implies.

        The search goes on from each of `through` that it meets, which are not drawn.
        """
        known = [*nodes, *through]
        bit = {node: 1 << index for index, node in enumerate(known)}.__getitem__
        asked = set(known)
        premises = [sum(map(bit, below & asked)) for below in map(self._below, known)]

        def is_direct(premise: int, user: int) -> bool:
            return nodes[premise] in self._rests_on(nodes[user])

        return reduced(premises, len(nodes), is_direct)


def reduced(premises: list[int], count: int, is_direct: Callable[[int, int], bool]) -> list[Arrow]:
    """The arrows that no longer path implies, among the first `count` nodes of a small graph.

    Each node's premises are a set of bits: `0b101` is nodes 0 and 2. A loop keeps its own arrows.
    """
    below = _closure(premises, count)
    arrows: list[Arrow] = []
    loops = {
        node: [other for other in _members(mask) if below[other] >> node & 1]
        for node, mask in enumerate(below)
        if mask >> node & 1
    }
    for node, loop in loops.items():
        below[node] &= ~sum(1 << other for other in loop)
        others = [other for other in loop if other != node]
        direct = [other for other in others if is_direct(other, node)]
        arrows += [(premise, node) for premise in direct or others[:1]]
    nearest = []
    for left in below:
        # Later nodes tend to rest on earlier ones, so the last of them rules out the most.
        untried = left
        while untried:
            last = untried.bit_length() - 1
            left &= ~below[last]
            untried &= left ^ 1 << last
        nearest.append(left)
    return arrows + arrows_of(nearest)


def arrows_of(premises: list[int]) -> list[Arrow]:
    """An arrow for each bit of each node's premises."""
    return [(premise, node) for node, mask in enumerate(premises) for premise in _members(mask)]


def _closure(premises: list[int], count: int) -> list[int]:
    """For each of the first `count` nodes, those of them that it rests on, however indirectly."""
    below = premises[:]
    for node, mask in enumerate(premises[:count]):
        tried = 0
        while untried := mask & ~tried:
            last = untried.bit_length() - 1
            mask |= below[last]
            tried |= 1 << last
            if last < node:
                # Its set is complete already, so the members of that have nothing to add.
                tried |= below[last]
        below[node] = mask
    drawn = (1 << count) - 1
    return [mask & drawn for mask in below[:count]]


@lru_cache(maxsize=1024)
def _members(mask: int) -> list[int]:
    members = []
    while mask:
        lowest = mask & -mask
        members.append(lowest.bit_length() - 1)
        mask ^= lowest
    return members
