"""The exact values that a figure is drawn from. Names and labels are LaTeX."""

from fractions import Fraction

from msgspec import Struct


class Amount(Struct, frozen=True):
    latex: str | None
    """The exact value, unless it is too long to show."""
    size: Fraction
    """The same value or, if that is irrational, one close enough to draw."""


Row = tuple[Amount, ...]


class Chain(Struct, frozen=True):
    name: str
    states: tuple[str, ...]
    rows: tuple[Row, ...]


class Bars(Struct, frozen=True):
    name: str
    labels: tuple[str, ...]
    values: Row


class Heatmap(Struct, frozen=True):
    name: str
    row_labels: tuple[str, ...]
    column_labels: tuple[str, ...]
    rows: tuple[Row, ...]


class Convergence(Struct, frozen=True):
    chain: Chain
    start: Row
    stationary: Row
    distances: tuple[Fraction, ...]
    """In total variation, from the stationary law, after 0, 1, 2... steps."""


class Network(Struct, frozen=True):
    """A graph of vertices and edges."""

    name: str
    vertices: tuple[str, ...]
    edges: tuple[tuple[int, int, Amount], ...]
    """Two vertices, by index, and a weight."""
    directed: bool


Line = tuple[tuple[float, float], ...]


class Curve(Struct, frozen=True):
    name: str
    lines: tuple[Line, ...]
    """There are several if the curve jumps, or has no value in places."""
    listed: tuple[float | None, ...]
    """Its values at equal steps from one end of the plot to the other."""


class Points(Struct, frozen=True):
    names: tuple[str, str]
    xs: Row
    ys: Row


class Shading(Struct, frozen=True):
    """A range under the first curve."""

    ends: tuple[str, str]
    places: tuple[float, float]


class Plot(Struct, frozen=True):
    variable: str
    places: tuple[Fraction, Fraction]
    heights: tuple[float, float]
    """The ranges to show. Beside a pole, a curve leaves them."""
    curves: tuple[Curve, ...]
    points: Points | None = None
    shading: Shading | None = None
    is_density: bool = False


Figure = Chain | Bars | Heatmap | Convergence | Network | Plot
