"""Curves and points on two axes."""

from collections.abc import Iterator
from fractions import Fraction
from html import escape
from itertools import pairwise

from claimbook.model.figure import Line, Plot
from claimbook.rendering.declarations import upright
from claimbook.rendering.figures.picture import (
    Axis,
    Math,
    Picture,
    in_full,
    labels,
    mark_names,
    rounded,
    table,
    text,
    ticks,
    width_of,
)
from claimbook.typesetting import Typesetter

_WIDTH = 340
"""With its labels, it just fits a phone."""
_HEIGHT = 200
_LEGEND_LINE = 18
_NOUNS = {False: ("graph", "graphs"), True: ("density", "densities")}
STYLES = ("cb-curve", *(f"cb-curve cb-curve-{number}" for number in range(2, 6)))
"""Curves differ in their dashes too, for print and for those who can't tell the colours."""


def plot(figure: Plot, typesetter: Typesetter) -> Picture:
    canvas = _Canvas(figure)
    svg = canvas.axis.draw(_WIDTH) + canvas.marks()
    if figure.shading:
        svg += f'<path class="cb-shaded" d="{canvas.area(*figure.shading.places)}"/>'
    for curve, style in zip(figure.curves, STYLES, strict=False):
        svg += f'<path class="{style}" d="{"".join(map(canvas.line, curve.lines))}"/>'
    if figure.points:
        pairs = zip(figure.points.xs, figure.points.ys, strict=True)
        dots = "".join(f"M{canvas.point(float(x.size), float(y.size))}h0" for x, y in pairs)
        svg += f'<path class="cb-dots" d="{dots}"/>'
    (variable,) = labels([figure.variable], typesetter)
    svg += text(_WIDTH / 2, _HEIGHT + 32, variable, "cb-tick") if variable else ""
    legend, top = _legend(figure, typesetter, canvas.axis.margin)
    caption = tuple(_caption(figure))
    words = "".join(typesetter.plain(p.latex) if isinstance(p, Math) else p for p in caption)
    left, foot = canvas.axis.margin, _HEIGHT + (44 if variable else 26)
    return Picture(
        svg + legend,
        (-left, top, left + _WIDTH + 28, foot - top),
        f"{words} Its values follow in a table.",
        caption,
        _table(figure, typesetter),
    )


class _Canvas:
    def __init__(self, figure: Plot) -> None:
        self._figure = figure
        self._left, self._right = map(float, figure.places)
        # Six digits are shown, and the last bits of a float should not add a line to the scale.
        low, high = (Fraction(f"{height:.6g}") for height in figure.heights)
        if figure.shading or (low > 0 and high > 2 * low) or low == high:
            low, high = min(low, Fraction(0)), max(high, Fraction(0))
        if figure.points:
            room = (high - low) / 30
            # Dots should not lie on the frame, but a scale that starts at 0 still does.
            low, high = low - room if low else low, high + room
        self.axis = Axis(ticks(low, high), _HEIGHT)
        self._bottom, self._top = float(self.axis.marks[0]), float(self.axis.marks[-1])

    def x(self, place: float) -> float:
        return _WIDTH * (place - self._left) / (self._right - self._left)

    def point(self, place: float, height: float) -> str:
        return f"{self.x(place):z.1f} {self.axis.y(Fraction(self._within(height))):z.1f}"

    def _within(self, height: float) -> float:
        return min(max(height, self._bottom), self._top)

    def marks(self) -> str:
        low, high = self._figure.places
        marks = [mark for mark in ticks(low, high, most=8) if low <= mark <= high]
        names = mark_names(marks)
        every = 1 + len(marks) * (max(map(width_of, names)) + 12) // _WIDTH
        svg = ""
        for mark, name in list(zip(marks, names, strict=True))[::every]:
            x = self.x(float(mark))
            svg += f'<path class="{"cb-grid" if mark else "cb-lines"}" d="M{x:.0f} 0v{_HEIGHT}"/>'
            svg += text(x, _HEIGHT + 14, name, "cb-tick")
        return svg

    def line(self, line: Line) -> str:
        """Cut off where it leaves the scale."""
        path, last = "", ""
        for (x, y), (next_x, next_y) in pairwise(line):
            if max(y, next_y) < self._bottom or min(y, next_y) > self._top:
                continue
            start, end = (
                self.point(x + (next_x - x) * (self._within(h) - y) / (next_y - y), h)
                if self._within(h) != h
                else self.point(place, h)
                for place, h in ((x, y), (next_x, next_y))
            )
            path += f"{'' if start == last else f'M{start}'}L{end}"
            last = end
        return path

    def area(self, first: float, last: float) -> str:
        """Between the first curve and the axis."""
        path = ""
        for line in self._figure.curves[0].lines:
            points = []
            for (x, y), (next_x, next_y) in pairwise(line):
                if x < next_x and x < last and next_x > first:
                    slope = (next_y - y) / (next_x - x)
                    points += [(p, y + slope * (p - x)) for p in (max(x, first), min(next_x, last))]
            if points:
                outline = [(points[0][0], 0.0), *points, (points[-1][0], 0.0)]
                path += f"M{'L'.join(dict.fromkeys(self.point(*each) for each in outline))}z"
        return path


def _legend(figure: Plot, typesetter: Typesetter, margin: int) -> tuple[str, int]:
    """With the top of the picture."""
    svg, x, y = "", 4 - margin, -22
    if figure.points:
        (name,) = labels(figure.points.names[1:], typesetter)
        svg, x = text(x, y, name, "cb-tick cb-start"), x + width_of(name) + 28
    names = labels([upright(curve.name) for curve in figure.curves], typesetter)
    for name, style in zip(names, STYLES, strict=False):
        if x > 0 and x + 32 + width_of(name) > _WIDTH:
            svg = f'<g transform="translate(0 -{_LEGEND_LINE})">{svg}</g>'
            x = 4 - margin
        svg += f'<path class="{style}" d="M{x} {y}h26"/>' + text(x + 32, y, name, "cb-start")
        x += width_of(name) + 52
    return svg, y - 12 - _LEGEND_LINE * svg.count("<g ")


def _caption(figure: Plot) -> Iterator[str | Math]:
    if figure.points:
        across, up = figure.points.names
        yield from (Math(up), " against ", Math(across), ", with " * bool(figure.curves))
    else:
        yield f"The {_NOUNS[figure.is_density][len(figure.curves) > 1]} of "
    for index, curve in enumerate(figure.curves):
        yield "" if index == 0 else " and " if index == len(figure.curves) - 1 else ", "
        yield Math(curve.name)
    if figure.shading:
        first, last = figure.shading.ends
        yield from (", shaded from ", Math(first), " to ", Math(last))
    yield "."


def _table(figure: Plot, typesetter: Typesetter) -> str:
    def named(*latex: str) -> list[str]:
        return [escape(typesetter.plain(upright(each))) for each in latex]

    if points := figure.points:
        pairs = zip(points.xs, points.ys, strict=True)
        rows = ([escape(in_full(each, typesetter)) for each in pair] for pair in pairs)
        return table(named(*points.names), rows)
    low, high = figure.places
    columns = list(zip(*(curve.listed for curve in figure.curves), strict=True))
    return table(
        named(figure.variable or r"\text{At}", *(curve.name for curve in figure.curves)),
        (
            [
                rounded(low + (high - low) * index / (len(columns) - 1)),
                *("none" if y is None else rounded(Fraction(repr(y))) for y in heights),
            ]
            for index, heights in enumerate(columns)
        ),
    )
