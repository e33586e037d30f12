"""Walks over a directed graph, without recursion: chains may be thousands of items deep."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from functools import reduce
from operator import or_
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)
Edges = Callable[[Node], Iterable[Node]]

_MOST_BITS = 200_000_000
_LEAST_WIDTH = 8000


def components(roots: Iterable[Node], edges: Edges[Node]) -> list[list[Node]]:
    """The strongly connected components in reach of the roots, each after those it points to."""
    found: list[list[Node]] = []
    depth: dict[Node, int] = {}
    done: set[Node] = set()
    path: list[Node] = []
    boundaries: list[int] = []
    walk: list[tuple[Node | None, Iterable[Node]]] = [(None, iter(roots))]
    while walk:
        node, targets = walk[-1]
        for target in targets:
            if target not in depth:
                depth[target] = len(path)
                boundaries.append(len(path))
                path.append(target)
                walk.append((target, iter(edges(target))))
                break
            if target not in done:
                while boundaries[-1] > depth[target]:
                    boundaries.pop()
        else:
            walk.pop()
            if node is not None and boundaries[-1] == depth[node]:
                start = boundaries.pop()
                found.append(path[start:])
                done.update(path[start:])
                del path[start:]
    return found


def reach(start: Node, edges: Edges[Node]) -> dict[Node, Node]:
    """All that is in reach, nearest first, each with the node before it on a shortest path.

    The start is among them only if it lies on a loop.
    """
    before: dict[Node, Node] = {}
    queue = deque([start])
    while queue:
        node = queue.popleft()
        for target in edges(node):
            if target not in before:
                before[target] = node
                queue.append(target)
    return before


def count_in_reach(
    roots: Iterable[Node], edges: Edges[Node], is_counted: Callable[[Node], object]
) -> dict[Node, int]:
    """For each node in reach of the roots, how many other nodes that count it can reach.

    Sets are the bits of integers. A bit for every node in every set would take quadratic memory,
    so a large graph is walked several times, each time for some of the nodes.
    """
    groups = components(roots, edges)
    place = {node: index for index, group in enumerate(groups) for node in group}
    targets = [tuple({place[t] for node in group for t in edges(node)}) for group in groups]
    counted = [index for node, index in place.items() if is_counted(node)]
    totals = [0] * len(groups)
    width = max(_MOST_BITS // (len(groups) + 1), _LEAST_WIDTH)
    for start in range(0, len(counted), width):
        sets = [0] * len(groups)
        for bit, index in enumerate(counted[start : start + width]):
            sets[index] |= 1 << bit
        for index in range(counted[start], len(groups)):
            bits = sets[index] = reduce(or_, map(sets.__getitem__, targets[index]), sets[index])
            totals[index] += bits.bit_count()
    return {node: totals[index] - bool(is_counted(node)) for node, index in place.items()}


def shortest_loop(start: Node, component: list[Node], edges: Edges[Node]) -> list[Node]:
    """A loop from `start` back to it within its component; empty if there is none."""
    members = set(component)
    before = reach(start, lambda node: (target for target in edges(node) if target in members))
    if start not in before:
        return []
    loop = [start, before[start]]
    while loop[-1] != start:
        loop.append(before[loop[-1]])
    return loop[::-1]
