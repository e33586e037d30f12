"""Where the vertices of a diagram go. Points are complex numbers, with `y` downwards."""

import cmath
import math
from collections.abc import Iterable
from itertools import combinations

_MOST_SPREAD = 2.5


def place(count: int, edges: Iterable[tuple[int, int]]) -> list[complex]:
    """Points at least 1 apart: by Graphviz's springs, or on a circle where that is clearer."""
    pairs = sorted({(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]})
    if count <= 2 or not pairs:
        columns = max(4, math.isqrt(count))
        return [complex(index % columns, index // columns) for index in range(count)]
    if len(pairs) < 0.7 * math.comb(count, 2):
        points = _level(_springs(count, pairs))
        nearest = min(abs(a - b) for a, b in combinations(points, 2))
        if nearest * _MOST_SPREAD >= 1:
            points = [point / nearest for point in points]
            if _clear(points, pairs):
                return points
    radius = 0.5 / math.sin(math.pi / count) * (1 + 0.15 * min(count - 3, 3) * (count < 9))
    first = -math.pi / 2 - (count % 2 == 0) * math.pi / count
    return [cmath.rect(radius, first + math.tau * index / count) for index in range(count)]


def _springs(count: int, pairs: list[tuple[int, int]]) -> list[complex]:
    """Edges come out about 1 long. Graphviz sees only numbers, never an author's text."""
    import pygraphviz

    graph = pygraphviz.AGraph(start="1", epsilon="0.0000001", maxiter="2000")
    graph.node_attr.update(shape="point")
    graph.add_nodes_from(range(count))
    graph.add_edges_from(pairs)
    graph.layout("neato")
    places = (graph.get_node(index).attr["pos"].split(",") for index in range(count))
    return [complex(float(x), float(y)) / 72 for x, y in places]


def _level(points: list[complex]) -> list[complex]:
    """Turned so that the long side is horizontal, and the first vertex is on the left."""
    centre = sum(points) / len(points)
    points = [point - centre for point in points]
    stretch = sum(point * point for point in points)
    if abs(stretch) > 0.05 * sum(abs(point) ** 2 for point in points):
        turn = cmath.rect(1, -cmath.phase(stretch) / 2)
        turn *= -1 if (points[0] * turn).real > 0 else 1
    else:
        turn = cmath.rect(1, -math.pi / 2 - cmath.phase(next(p for p in points if abs(p) > 0.1)))
    return [point * turn for point in points]


def _clear(points: list[complex], pairs: list[tuple[int, int]]) -> bool:
    """No edge runs through a vertex that is not its own."""
    for start, end in pairs:
        run = points[end] - points[start]
        for index, point in enumerate(points):
            seen = (point - points[start]) / run
            if index not in (start, end) and 0 < seen.real < 1 and abs(seen.imag * run) < 0.35:
                return False
    return True
