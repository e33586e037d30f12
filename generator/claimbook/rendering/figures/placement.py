"""Where the vertices of a diagram go. Points are complex numbers, with `y` downwards."""

import cmath
import math
from collections.abc import Iterable
from itertools import combinations

from claimbook.model.graph import reach
from claimbook.rendering.graphs.layout import parts

_ROW = 6
"""The most vertices side by side."""
_STARTS = 6
_ROUNDS = 300
_CLOSEST = 0.4
"""As a share of an edge's length: springs that bring vertices closer have failed."""

Pairs = list[tuple[int, int]]


def place(count: int, edges: Iterable[tuple[int, int]]) -> list[complex]:
    """Points at least 1 apart, with the connected parts side by side."""
    pairs = sorted({(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]})
    placed: dict[int, complex] = {}
    left = top = bottom = 0.0
    for part in sorted(parts(count, pairs)):
        own = [(part.index(a), part.index(b)) for a, b in pairs if a in part]
        points = _place_part(len(part), own)
        corner = complex(min(p.real for p in points), min(p.imag for p in points))
        if left and left + max(p.real for p in points) - corner.real >= _ROW:
            left, top = 0, bottom + 1.2
        points = [point - corner + complex(left, top) for point in points]
        placed.update(zip(part, points, strict=True))
        left = max(p.real for p in points) + 1.2
        bottom = max(bottom, *(p.imag for p in points))
    return [placed[vertex] for vertex in range(count)]


def _place_part(count: int, pairs: Pairs) -> list[complex]:
    """A short path lies in a row, a ring or a dense graph on a circle, and any other by springs."""
    neighbours = [[a + b - v for a, b in pairs if v in (a, b)] for v in range(count)]
    degrees = [len(others) for others in neighbours]
    if len(pairs) < count <= _ROW and max(degrees) <= 2:
        end = degrees.index(min(degrees))
        walk = list(dict.fromkeys([end, *reach(end, neighbours.__getitem__)]))
        return [complex(walk.index(vertex)) for vertex in range(count)]
    radius = 0.5 / math.sin(math.pi / count)
    first = -math.pi / 2 - (count % 2 == 0) * math.pi / count
    circle = [cmath.rect(radius, first + math.tau * index / count) for index in range(count)]
    is_dense = count > 3 and len(pairs) > 0.7 * math.comb(count, 2)
    if is_dense or (max(degrees) <= 2 and not _faults(circle, pairs)):
        return circle
    drawings = []
    for points in _springs(circle, pairs):
        nearest = min(abs(a - b) for a, b in combinations(points, 2))
        if nearest >= _CLOSEST:
            drawings.append([point / nearest for point in _level(points)])
    return min([*drawings, circle], key=lambda points: _faults(points, pairs))


def _springs(circle: list[complex], pairs: Pairs) -> list[list[complex]]:
    """Stress majorization, from the circle and from random starts: edges come out about 1 long."""
    import numpy as np

    count = len(circle)
    hops = np.full((count, count), np.inf)
    for a, b in pairs:
        hops[a, b] = hops[b, a] = 1
    for via in range(count):
        hops = np.minimum(hops, hops[:, [via]] + hops[[via]])
    np.fill_diagonal(hops, np.inf)
    weights = hops**-2
    solve = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, rtol=1e-9)
    drawings = np.random.RandomState(0).random_sample((_STARTS, count, 2)) @ [1, 1j]
    drawings[0] = circle
    for _ in range(_ROUNDS):
        apart = drawings[:, :, None] - drawings[:, None, :]
        drawings = (np.sign(apart) / hops).sum(axis=2) @ solve
    # Rounded, so that the last bits of one machine's arithmetic do not reach the page.
    return [list(map(complex, drawing)) for drawing in drawings.round(3)]


def _level(points: list[complex]) -> list[complex]:
    """Turned so that the long side is horizontal, or else the first vertex is on top."""
    centre = sum(points) / len(points)
    points = [point - centre for point in points]
    stretch = sum(point * point for point in points)
    if abs(stretch) > 0.05 * sum(abs(point) ** 2 for point in points):
        turn = cmath.rect(1, -cmath.phase(stretch) / 2)
        turn *= -1 if (points[0] * turn).real > 0 else 1
    else:
        turn = cmath.rect(1, -math.pi / 2 - cmath.phase(next(p for p in points if abs(p) > 0.1)))
    return [point * turn for point in points]


def _faults(points: list[complex], pairs: Pairs) -> int:
    """Crossings and, counting more, edges that graze a vertex that is not their own."""
    faults = 0
    for start, end in pairs:
        run = points[end] - points[start]
        # In these coordinates the edge runs from 0 to 1.
        seen = [(point - points[start]) / run for point in points]
        others = {index for index in range(len(points)) if index not in (start, end)}
        faults += 6 * sum(0 < seen[i].real < 1 and abs(seen[i].imag * run) < 0.35 for i in others)
        for a, b in ((seen[i], seen[j]) for i, j in pairs if i in others and j in others):
            if a.imag * b.imag < 0:
                faults += 0 < a.real + (b.real - a.real) * a.imag / (a.imag - b.imag) < 1
    return faults
