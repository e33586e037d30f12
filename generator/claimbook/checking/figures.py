"""The values that an item's figures are drawn from, computed from its own names."""

from collections.abc import Callable
from fractions import Fraction

from flint import fmpq
from msgspec import Struct

from claimbook.algebra import Scope, Undecided, call_of, evaluate, to_latex
from claimbook.algebra.builtins.chains import stationary, stochastic
from claimbook.algebra.builtins.probability import distribution, total_variation
from claimbook.algebra.builtins.table import Square
from claimbook.algebra.errors import undefined, unreadable, unsupported
from claimbook.algebra.limits import Meter, over_limit
from claimbook.algebra.values import arithmetic, matrices
from claimbook.algebra.values.kinds import Scalar, Value, Vector, entries, expected, integer
from claimbook.algebra.values.labels import in_order, labels_of
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.numbers.irrational import Irrational, is_real
from claimbook.algebra.values.states import States
from claimbook.model.figure import Amount, Bars, Chain, Convergence, Figure, Heatmap, Network, Row

MAX_STATES = 12
MAX_MOVES = 48
MAX_BARS = 60
MAX_SIDE = 30
MAX_VERTICES = 40
MAX_EDGES = 120
MAX_STEPS = 200
_MAX_BITS = 20_000
_MAX_LATEX = 200
_USUAL_STEPS = (6, 50)
_CONVERGED = Fraction(1, 500)


class _Argument(Struct, frozen=True):
    latex: str
    value: Value


def compute(expression: str, scope: Scope) -> Figure:
    """Raises `Undecided` if there is no such figure, or if these values don't fit it."""
    name, formulas = call_of(expression)
    if name not in _FIGURES:
        known = ", ".join(usage for usage, _, _ in _FIGURES.values())
        raise Undecided("unknown-name", f"{name} is not a figure; the figures are {known}")
    usage, counts, make = _FIGURES[name]
    if len(formulas) not in counts:
        raise unreadable(f"write it as {usage}")
    arguments = [_Argument(latex, evaluate(latex, scope)) for latex in formulas]
    with Meter():
        return make(scope, *arguments)


def _chain(scope: Scope, kernel: _Argument) -> Chain:
    chain = _kernel(scope, kernel, MAX_STATES, "; heatmap takes more")
    moves = sum(bool(entry.size) for row in chain.rows for entry in row)
    _allow(moves, MAX_MOVES, "possible moves", "; heatmap takes more")
    return chain


def _bars(scope: Scope, vector: _Argument) -> Bars:
    values = entries(vector.value)
    _allow(len(values), MAX_BARS, "entries")
    states = scope.states.labelled(labels_of(vector.value))
    return Bars(vector.latex, _labels(states.of_size(len(values))), _row(values))


def _heatmap(scope: Scope, table: _Argument) -> Heatmap:
    matrix = matrices.matrix_of(table.value)
    _allow(max(matrix.shape), MAX_SIDE, "rows or columns")
    down, across = scope.states.of_matrix(matrix)
    return Heatmap(table.latex, _labels(down), _labels(across), tuple(map(_row, matrix.rows)))


def _convergence(
    scope: Scope, kernel: _Argument, start: _Argument, steps: _Argument | None = None
) -> Convergence:
    chain = _kernel(scope, kernel, MAX_SIDE)
    square = Square.of(kernel.value, scope.states)
    law = first = entries(in_order(start.value, square.states.values))
    if len(law) != len(chain.states) or not distribution(law):
        raise undefined(f"{start.latex} is not a distribution on the states of {kernel.latex}")
    fewest, most = (integer(steps.value),) * 2 if steps else _USUAL_STEPS
    if not 1 <= most <= MAX_STEPS:
        raise over_limit(f"the number of steps must be from 1 to {MAX_STEPS}")
    limit = stationary(square)
    distances = [_size(total_variation(law, limit))]
    while len(distances) <= (most if distances[-1] > _CONVERGED else fewest):
        law = entries(arithmetic.multiply(law, square.matrix))
        distances.append(_size(total_variation(law, limit)))
    return Convergence(chain, _row(first), _row(limit), tuple(distances))


def _network(scope: Scope, graph: _Argument) -> Network:
    matrix = matrices.matrix_of(graph.value)
    _allow(matrices.side_of(matrix), MAX_VERTICES, "vertices")
    rows = tuple(map(_row, matrix.rows))
    directed = rows != tuple(zip(*rows, strict=True))
    edges = tuple(
        (i, j, weight)
        for i, row in enumerate(rows)
        for j, weight in enumerate(row)
        if weight.size and (directed or i <= j)
    )
    _allow(len(edges), MAX_EDGES, "edges")
    return Network(graph.latex, _labels(scope.states.of_matrix(matrix)[0]), edges, directed)


def _kernel(scope: Scope, kernel: _Argument, most: int, advice: str = "") -> Chain:
    matrix = matrices.matrix_of(kernel.value)
    _allow(matrices.side_of(matrix), most, "states", advice)
    if not stochastic(matrix):
        raise undefined(f"{kernel.latex} is not stochastic: each row must be a distribution")
    states = scope.states.of_matrix(matrix)[0]
    return Chain(kernel.latex, _labels(states), tuple(map(_row, matrix.rows)))


def _allow(count: int, most: int, noun: str, advice: str = "") -> None:
    if count > most:
        raise over_limit(f"it has {count:,} {noun}, and this figure takes at most {most}{advice}")


def _labels(states: States) -> tuple[str, ...]:
    return tuple(map(to_latex, states.values))


def _row(values: Vector) -> Row:
    return tuple(map(_amount, values))


def _amount(value: Scalar) -> Amount:
    size = _size(value)
    latex = value.latex if isinstance(value, Irrational) else str(value)
    return Amount(latex if latex and len(latex) <= _MAX_LATEX else None, size)


def _size(value: Scalar) -> Fraction:
    if isinstance(value, Irrational):
        if not is_real(value):
            raise unsupported("a complex number has no size to draw")
        # Asking for the sign refuses a number that can't be told from zero.
        value = value.ball.real.mid().fmpq() if scalars.sign(value) else fmpq(0)
    if not isinstance(value, fmpq):
        raise expected("a number", value)
    if value.height_bits() > _MAX_BITS:
        raise over_limit("a number here is too long to draw")
    return Fraction(int(value.p), int(value.q))


# By name: how it is written, how many arguments it takes, and what computes it.
_FIGURES: dict[str, tuple[str, tuple[int, ...], Callable[..., Figure]]] = {
    "chain": ("chain(P)", (1,), _chain),
    "bars": (r"bars(\pi)", (1,), _bars),
    "heatmap": ("heatmap(P)", (1,), _heatmap),
    "convergence": (r"convergence(P,\mu)", (2, 3), _convergence),
    "graph": ("graph(G)", (1,), _network),
}
