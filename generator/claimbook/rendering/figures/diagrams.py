"""Vertices and edges: the state diagram of a chain, and a graph."""

import cmath
import math
from html import escape
from itertools import combinations

from claimbook.model.figure import Chain, Network
from claimbook.rendering.figures.picture import (
    Math,
    Picture,
    in_full,
    labels,
    matrix_table,
    number,
    table,
    text,
    width_of,
)
from claimbook.rendering.figures.placement import place
from claimbook.typesetting import Typesetter

_BEND = 0.36
"""In radians: how far an arrow leaves the straight line when another comes back along it."""
_DETOURS = (0.25, -0.25, 0.5, -0.5, 0.8, -0.8)
_LOOP = 42
_LINE = 16
_SPOTS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78, 0.45, 0.55, 0.35, 0.65, 0.26, 0.74)
_GROWTHS = (1, 1.15, 1.3, 1.5, 1.75)
_CLEARANCE = 8 + 8j

Edges = dict[tuple[int, int], str]
"""Each edge, with its label."""


def chain(figure: Chain, typesetter: Typesetter) -> Picture:
    edges = {
        (i, j): number(entry, typesetter)
        for i, row in enumerate(figure.rows)
        for j, entry in enumerate(row)
        if entry.size
    }
    gap = max(map(width_of, edges.values())) + _room(len(figure.states), edges)
    sketch = _roomy(labels(figure.states, typesetter), edges, gap=gap, directed=True)
    return Picture(
        sketch.svg(),
        sketch.view(),
        f"State diagram of {typesetter.plain(figure.name)}. Its probabilities follow in a table.",
        ("The chain ", Math(figure.name), ": each arrow carries the probability of that move."),
        matrix_table("From, to", figure.states, figure.states, figure.rows, typesetter),
    )


def _room(states: int, edges: Edges) -> int:
    """Between two states, besides a label. Arrows that cross need more."""
    if sum(source != target for source, target in edges) > 2.5 * states:
        return 140
    return 80 if states < 5 else 56


def network(figure: Network, typesetter: Typesetter) -> Picture:
    weighted = any(weight.size != 1 for _, _, weight in figure.edges)
    edges = {(i, j): number(weight, typesetter) * weighted for i, j, weight in figure.edges}
    gap = 36 + max((width_of(words) + 14 for words in edges.values() if words), default=0)
    sketch = _roomy(labels(figure.vertices, typesetter), edges, gap=gap, directed=figure.directed)
    names = [typesetter.plain(vertex) for vertex in figure.vertices]
    joined: list[list[str]] = [[] for _ in names]
    for i, j, weight in figure.edges:
        suffix = f" ({in_full(weight, typesetter)})" * weighted
        joined[i].append(names[j] + suffix)
        if not figure.directed and i != j:
            joined[j].append(names[i] + suffix)
    order = f"{len(names)} {'vertex' if len(names) == 1 else 'vertices'}"
    size = f"{len(edges)} {'edge' if len(edges) == 1 else 'edges'}"
    return Picture(
        sketch.svg(),
        sketch.view(),
        f"The graph {typesetter.plain(figure.name)}. Its edges follow in a table.",
        ("The graph ", Math(figure.name), f", with {order} and {size}."),
        table(
            ["Vertex", "Leads to" if figure.directed else "Neighbours"],
            ([escape(name), escape(", ".join(joined[i]))] for i, name in enumerate(names)),
        ),
    )


def _roomy(names: list[str], edges: Edges, *, gap: int, directed: bool) -> "_Sketch":
    """Drawn larger until no labels touch, within reason."""
    for growth in _GROWTHS:
        sketch = _Sketch(names, edges, gap=round(gap * growth), directed=directed)
        if not sketch.is_crowded():
            break
    return sketch


class _Sketch:
    """Lines first, then each label on the freest spot of its line."""

    def __init__(self, names: list[str], edges: Edges, *, gap: int, directed: bool) -> None:
        self._radius = max(17, max(map(width_of, names)) // 2 + 6)
        self._points = [point * (2 * self._radius + gap) for point in place(len(names), edges)]
        self._names, self._edges, self._directed = names, edges, directed
        self._lines: list[str] = []
        self._heads: list[str] = []
        self._labels: list[str] = []
        diameter = complex(2 * self._radius, 2 * self._radius)
        self._taken = [(point, diameter) for point in self._points]
        curves = {
            edge: self._loop(edge[0]) if edge[0] == edge[1] else self._arc(*edge) for edge in edges
        }
        self._traces = {edge: _trace(curve) for edge, curve in curves.items()}
        for edge, curve in curves.items():
            self._draw(curve)
            if edges[edge]:
                self._label(edge, curve)

    def is_crowded(self) -> bool:
        pairs = combinations(self._taken[len(self._points) :], 2)
        return any(_overlap(a - b, one + other + _CLEARANCE) for (a, one), (b, other) in pairs)

    def svg(self) -> str:
        vertices = "".join(
            f'<circle cx="{point.real:.0f}" cy="{point.imag:.0f}" r="{self._radius}"/>'
            + text(point.real, point.imag, name)
            for point, name in zip(self._points, self._names, strict=True)
        )
        return (
            f'<path class="cb-lines" d="{"".join(self._lines)}"/>'
            f'<path class="cb-heads" d="{"".join(self._heads)}"/>{vertices}{"".join(self._labels)}'
        )

    def view(self) -> tuple[int, int, int, int]:
        corners = [centre + side * size / 2 for centre, size in self._taken for side in (-1, 1)]
        corners += [point for trace in self._traces.values() for point in trace]
        xs, ys = [round(c.real) for c in corners], [round(c.imag) for c in corners]
        return min(xs) - 4, min(ys) - 4, max(xs) - min(xs) + 8, max(ys) - min(ys) + 8

    def _arc(self, source: int, target: int) -> list[complex]:
        """Bent round any vertex in its way, and away from an arrow that comes back."""
        ends = min(source, target), max(source, target)
        others = [point for index, point in enumerate(self._points) if index not in ends]

        def grazes(bend: float) -> int:
            trace = _trace(self._bent(*ends, bend))
            return sum(abs(at - point) < self._radius + 5 for at in trace for point in others)

        bend = min(_DETOURS, key=grazes) if grazes(0) else 0
        bend *= 1 if source < target else -1
        if self._directed and (target, source) in self._edges:
            bend -= min(_BEND, 52 / abs(self._points[target] - self._points[source]))
        return self._bent(source, target, bend)

    def _bent(self, source: int, target: int, bend: float) -> list[complex]:
        start, end = self._points[source], self._points[target]
        way, turn = (end - start) / abs(end - start), cmath.rect(1, bend)
        out, back = way * turn, -way / turn
        near, far = self._radius, (abs(end - start) + self._radius) / 3
        return [start + out * near, start + out * far, end + back * far, end + back * near]

    def _loop(self, vertex: int) -> list[complex]:
        """Into the widest angle that no other edge takes, and upwards if there is a choice."""
        centre = self._points[vertex]
        others = {end for edge in self._edges if vertex in edge for end in edge} - {vertex}
        taken = [self._points[other] - centre for other in others]
        taken += [
            p - centre for p in self._points if 0 < abs(p - centre) < 2.5 * _LOOP + self._radius
        ]

        def freedom(way: complex) -> float:
            angle = min((abs(cmath.phase(other / way)) for other in taken), default=math.pi)
            return round(angle - 0.08 * way.imag, 2)

        way = max((cmath.rect(1, math.tau * (step - 6) / 24) for step in range(24)), key=freedom)
        spread = cmath.rect(1, 8 / self._radius)
        out, back = way / spread, way * spread
        near, far = self._radius, self._radius + _LOOP
        return [centre + out * near, centre + out * far, centre + back * far, centre + back * near]

    def _draw(self, curve: list[complex]) -> None:
        start, first, second, end = curve
        if self._directed:
            back = (second - end) / abs(second - end)
            corners = (end, end + back * complex(9, 3.5), end + back * complex(9, -3.5))
            self._heads.append(f"M{' '.join(map(_pair, corners))}z")
            end += back * 7
        self._lines.append(f"M{_pair(start)}C{_pair(first)} {_pair(second)} {_pair(end)}")

    def _label(self, edge: tuple[int, int], curve: list[complex]) -> None:
        words = self._edges[edge]
        size = complex(width_of(words) + 4, _LINE)
        crossing = [p for other, trace in self._traces.items() if other != edge for p in trace]

        def crowding(spot: complex) -> int:
            boxes = sum(
                _overlap(spot - centre, size + other + 6 + _CLEARANCE)
                for centre, other in self._taken
            )
            return 10 * boxes + sum(_overlap(spot - point, size + 4 + 4j) for point in crossing)

        if edge[0] == edge[1]:
            tip = _along(curve, 0.5)
            way = (tip - self._points[edge[0]]) / abs(tip - self._points[edge[0]])
            spot = tip + way * (3 + (abs(way.real) * size.real + abs(way.imag) * size.imag) / 2)
        else:
            spot = min((_along(curve, t) for t in _SPOTS), key=crowding)
        self._taken.append((spot, size))
        corner = spot - size / 2
        self._labels.append(
            f'<rect class="cb-ground" x="{corner.real:.0f}" y="{corner.imag:.0f}" '
            f'width="{size.real:.0f}" height="{_LINE}" rx="6"/>' + text(spot.real, spot.imag, words)
        )


def _along(curve: list[complex], t: float) -> complex:
    a, b, c, d = curve
    return a * (1 - t) ** 3 + 3 * t * (1 - t) * (b * (1 - t) + c * t) + d * t**3


def _trace(curve: list[complex]) -> list[complex]:
    return [_along(curve, step / 24) for step in range(25)]


def _overlap(offset: complex, sizes: complex) -> bool:
    """Whether two boxes meet, given the offset of their centres and the sum of their sizes."""
    return 2 * abs(offset.real) < sizes.real and 2 * abs(offset.imag) < sizes.imag


def _pair(point: complex) -> str:
    return f"{point.real:z.1f} {point.imag:z.1f}"
