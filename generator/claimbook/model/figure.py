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


Figure = Chain | Bars | Heatmap | Convergence | Network
