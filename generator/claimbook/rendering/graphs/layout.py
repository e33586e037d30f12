"""A layered layout that fits a column of text: premises above, conclusions below.

Graphviz takes milliseconds a graph and spreads it over several screens. A site has thousands
of small graphs, so they are placed here: in rows of bounded width, with long arrows bundled
into lanes between the boxes. The inner loops are written out, since most lists here have one or
two members, and a comprehension costs a call.
"""

import math
from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import add
from random import Random

from msgspec import Struct

from claimbook.model.graph import components
from claimbook.rendering.graphs.reduction import Arrow

COLUMN = 668
_GAP = 12
_LANE = 2
_SWEEPS = 3

_Nodes = tuple[int, ...]


class Layout(Struct, frozen=True):
    """Boxes keep their indexes, and the lanes of long arrows follow them."""

    width: int
    centres: list[int]
    rows: list[list[int]]
    links: list[Arrow]
    """From a box or lane to one in the next row."""
    loops: list[Arrow]
    """The same, for arrows that close a loop, and so point up."""
    crossings: int


def parts(count: int, arrows: Sequence[Arrow]) -> list[list[int]]:
    """The connected parts, largest first."""
    part_of = [[node] for node in range(count)]
    for source, target in arrows:
        kept, merged = part_of[source], part_of[target]
        if kept is not merged:
            if len(kept) < len(merged):
                kept, merged = merged, kept
            kept += merged
            for node in merged:
                part_of[node] = kept
    if len(part_of[0]) == count:
        return [list(range(count))]
    distinct = [sorted(part) for node, part in enumerate(part_of) if part[0] == node]
    return sorted(distinct, key=lambda part: (-len(part), part[0]))


@lru_cache(maxsize=4096)
def lay_out(widths: tuple[int, ...], arrows: tuple[Arrow, ...], tries: int) -> Layout:
    """Place one connected graph: the least tangled of some tries, each from another order.

    Many graphs have the same shape, hence the memo.
    """
    order, forward, backward = _break_loops(len(widths), arrows)
    above, below = _neighbours(len(widths), forward + backward)
    levels = _levels(order, above, below)
    fit = (COLUMN + _GAP) // (max(widths) + _GAP)
    layouts = []
    for attempt in range(tries):
        if attempt:
            shuffle = Random(attempt).random
            levels = [sorted(level, key=lambda _: shuffle()) for level in levels]
        rows = _fold(levels, fit, lambda node: len(below[node]) - len(above[node]))
        layouts.append(_place(rows, list(widths), forward, backward))
        if not layouts[-1].crossings and len(rows) == len(levels):
            break
    return min(layouts, key=_tangle) if len(layouts) > 1 else layouts[0]


def _tangle(layout: Layout) -> int:
    """How hard a layout is to follow, in pixels: a crossing is as bad as a long detour."""
    centres = layout.centres
    sideways = sum(abs(centres[upper] - centres[lower]) for upper, lower in layout.links)
    return 300 * layout.crossings + sideways + 20 * len(layout.links)


def _place(
    rows: list[list[int]], sizes: list[int], forward: list[Arrow], backward: list[Arrow]
) -> Layout:
    row_of = {node: index for index, row in enumerate(rows) for node in row}
    links = _add_lanes(forward, rows, row_of, sizes)
    loops = _add_lanes(backward, rows, row_of, sizes) if backward else []
    centres, crossings = _arrange(rows, sizes, links + loops)
    left = min([centres[row[0]] - sizes[row[0]] / 2 for row in rows])
    right = max([centres[row[-1]] + sizes[row[-1]] / 2 for row in rows])
    shifted = [round(centre - left) for centre in centres]
    return Layout(round(right - left), shifted, rows, links, loops, crossings)


def _break_loops(
    count: int, arrows: tuple[Arrow, ...]
) -> tuple[Sequence[int], list[Arrow], list[Arrow]]:
    """An order of the nodes, the arrows that follow it, and the others turned round."""
    if all(source < target for source, target in arrows):
        return range(count), list(arrows), []
    premises: list[list[int]] = [[] for _ in range(count)]
    for source, target in arrows:
        premises[target].append(source)
    found = components(range(count), premises.__getitem__)
    order = [node for component in found for node in reversed(component)]
    place = {node: index for index, node in enumerate(order)}
    forward = [(source, target) for source, target in arrows if place[source] < place[target]]
    backward = [(target, source) for source, target in arrows if place[source] > place[target]]
    return order, forward, backward


def _levels(order: Sequence[int], above: list[_Nodes], below: list[_Nodes]) -> list[list[int]]:
    """Each node just below its premises or, if that shortens more arrows, just above its users."""
    level = [0] * len(order)
    for node in order:
        for other in above[node]:
            if level[other] >= level[node]:
                level[node] = level[other] + 1
    levels: list[list[int]] = [[] for _ in range(max(level) + 1)]
    for node in reversed(order):
        if len(below[node]) > len(above[node]):
            level[node] = min(map(level.__getitem__, below[node])) - 1
    for node in order:
        levels[level[node]].append(node)
    return levels


def _fold(levels: list[list[int]], fit: int, surplus: Callable[[int], int]) -> list[list[int]]:
    """Rows of at most `fit` boxes. The lower ones take those with the most arrows to send on."""
    rows = []
    for level in levels:
        if len(level) <= fit:
            rows.append(level[:])
        else:
            nodes = sorted(level, key=surplus)
            size = math.ceil(len(nodes) / math.ceil(len(nodes) / fit))
            rows += [nodes[start : start + size] for start in range(0, len(nodes), size)]
    return rows


def _add_lanes(
    arrows: list[Arrow], rows: list[list[int]], row_of: dict[int, int], sizes: list[int]
) -> list[Arrow]:
    """Cut arrows into links between adjacent rows, adding a lane to each row that they cross.

    Arrows share a lane only if they share a source, or a target, so no bundle is ambiguous.
    """
    links: dict[Arrow, None] = {}
    long = []
    leaving, arriving = [0] * len(sizes), [0] * len(sizes)
    for source, target in arrows:
        if row_of[target] - row_of[source] == 1:
            links[source, target] = None
        else:
            long.append((source, target))
            leaving[source] += 1
            arriving[target] += 1
    lanes: dict[tuple[int, int], int] = {}
    for source, target in long:
        owner = source if leaving[source] > arriving[target] else target
        last = source
        for row in range(row_of[source] + 1, row_of[target]):
            lane = lanes.setdefault((owner, row), len(sizes))
            if lane == len(sizes):
                sizes.append(_LANE)
                rows[row].append(lane)
            links[last, lane] = None
            last = lane
        links[last, target] = None
    return list(links)


def _neighbours(count: int, arrows: list[Arrow]) -> tuple[list[_Nodes], list[_Nodes]]:
    """For each node, those just above it, and those just below."""
    above: list[_Nodes] = [()] * count
    below = above[:]
    for source, target in arrows:
        above[target] += (source,)
        below[source] += (target,)
    return above, below


def _arrange(
    rows: list[list[int]], sizes: list[int], links: list[Arrow]
) -> tuple[list[float], int]:
    """Sweep up and down, moving each node towards its neighbours; keep the clearest sweep."""
    above, below = _neighbours(len(sizes), links)
    room = COLUMN
    for row in rows:
        width = -_GAP
        for node in row:
            width += sizes[node] + _GAP
        if width > room:
            room = width
    centres = [room / 2] * len(sizes)
    best, fewest = centres, len(links) ** 2 + 1
    for sweep in range(_SWEEPS):
        if sweep % 2:
            _sweep(rows, above, sizes, centres, room)
        else:
            _sweep(rows[::-1], below, sizes, centres, room)
        crossings = _crossings(rows, below, centres)
        if crossings < fewest:
            best, fewest = centres[:], crossings
        if not crossings:
            break
    both = list(map(add, above, below))
    _sweep(rows[1:] + rows[:1], both, sizes, best, room, keep_order=True)
    return best, fewest


def _sweep(
    rows: list[list[int]],
    neighbours: list[_Nodes],
    sizes: list[int],
    centres: list[float],
    room: int,
    *,
    keep_order: bool = False,
) -> None:
    """Move each node as near to the middle of its neighbours as the rest of its row allows."""
    wishes = centres[:]
    order = (centres if keep_order else wishes).__getitem__
    for row in rows:
        for node in row:
            if others := neighbours[node]:
                total = 0.0
                for other in others:
                    total += centres[other]
                wishes[node] = total / len(others)
        if len(row) == 1:
            half, wish = sizes[node] / 2, wishes[node]
            centres[node] = half if wish < half else room - half if wish > room - half else wish
            continue
        row.sort(key=order)
        # Lanes are numbered after the boxes, so a row has one if its highest number is one.
        if not keep_order and len(row) > 2 and sizes[max(row)] == _LANE:
            _centre_lanes(row, order, sizes)
        _settle(row, wishes, sizes, centres, room)


def _centre_lanes(row: list[int], wish_of: Callable[[int], float], sizes: list[int]) -> None:
    """A lane runs down the middle of the boxes that want the same place as it does."""
    wishes = list(map(wish_of, row))
    for node, wish in zip(row[:], wishes, strict=True):
        if sizes[node] == _LANE:
            row.remove(node)
            row.insert((bisect_left(wishes, wish) + bisect_right(wishes, wish)) // 2, node)


def _settle(
    row: list[int], wishes: list[float], sizes: list[int], centres: list[float], room: int
) -> None:
    """Put a row's nodes as near to their wishes as their order allows.

    They are packed to the left and then shifted right. Neighbours that would overlap form a pool,
    which moves by the mean of their wished shifts. This is "pool adjacent violators".
    """
    pools: list[tuple[float, int]] = []
    edge = 0
    for node in row:
        size = sizes[node]
        centres[node] = packed = edge + size / 2
        edge += size + _GAP
        total, count = wishes[node] - packed, 1
        while pools:
            pooled, number = pools[-1]
            if pooled * count <= total * number:
                break
            del pools[-1]
            total += pooled
            count += number
        pools.append((total, count))
    slack = room + _GAP - edge
    start = 0
    for total, count in pools:
        if total > 0:
            shift = slack if total > slack * count else total / count
            for node in row[start : start + count]:
                centres[node] += shift
        start += count


def _crossings(rows: list[list[int]], below: list[_Nodes], centres: list[float]) -> int:
    count = 0
    for row, next_row in pairwise(rows):
        if len(row) > 1 and len(next_row) > 1:
            # A row is in order, so links cross where a later one ends to the left of an earlier.
            ends: list[float] = []
            for node in row:
                for other in below[node] if ends else ():
                    if centres[other] < ends[-1]:
                        count += len(ends) - bisect_right(ends, centres[other])
                for other in below[node]:
                    insort(ends, centres[other])
    return count
