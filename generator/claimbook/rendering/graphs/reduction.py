"""Transitive reduction, also through nodes that are not drawn."""

from collections.abc import Iterator, Sequence
from typing import Generic

from claimbook.model.graph import Edges, Node, components

Arrow = tuple[int, int]
"""The index of a premise, then that of the node that uses it."""


class Reach(Generic[Node]):
    """All that each node rests on, as a set of bits, worked out on demand and remembered."""

    def __init__(self, rests_on: Edges[Node]) -> None:
        self._rests_on = rests_on
        self._index: dict[Node, int] = {}
        self._below: dict[Node, int] = {}

    def nearest(self, nodes: Sequence[Node]) -> list[Node]:
        """Those of the nodes that none of the others rests on, loops aside."""
        self._visit(nodes)
        implied = 0
        for node in nodes:
            below = self._below[node]
            if not below >> self._index[node] & 1:
                implied |= below
        return [node for node in nodes if not implied >> self._index[node] & 1]

    def arrows(self, nodes: Sequence[Node]) -> list[Arrow]:
        """The arrows among the nodes that no longer path implies. Loops keep their own arrows."""
        self._visit(nodes)
        bits = [(1 << self._index[node], 1 << place) for place, node in enumerate(nodes)]
        below = [
            sum([local for bit, local in bits if mask & bit])
            for mask in map(self._below.__getitem__, nodes)
        ]
        arrows: list[Arrow] = []
        for place in [place for place, mask in enumerate(below) if mask >> place & 1]:
            loop = [i for i in _members(below[place]) if self._reaches(nodes[i], nodes[place])]
            below[place] &= ~sum(1 << other for other in loop)
            arrows += self._loop_arrows(nodes, place, loop)
        for place, left in enumerate(below):
            for other in _members(left):
                left &= ~below[other]
            arrows += [(premise, place) for premise in _members(left)]
        return arrows

    def _reaches(self, node: Node, other: Node) -> bool:
        return bool(self._below[node] >> self._index[other] & 1)

    def _loop_arrows(self, nodes: Sequence[Node], place: int, loop: list[int]) -> list[Arrow]:
        direct = set(self._rests_on(nodes[place]))
        others = [other for other in loop if other != place]
        premises = [other for other in others if nodes[other] in direct] or others[:1]
        return [(premise, place) for premise in premises]

    def _visit(self, nodes: Sequence[Node]) -> None:
        index, below = self._index, self._below
        if not (roots := [node for node in nodes if node not in below]):
            return
        for component in components(
            roots, lambda node: [other for other in self._rests_on(node) if other not in below]
        ):
            for node in component:
                index[node] = len(index)
            mask = 0
            for node in component:
                for other in self._rests_on(node):
                    mask |= below.get(other, 0) | 1 << index[other]
            below.update(dict.fromkeys(component, mask))


def _members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
