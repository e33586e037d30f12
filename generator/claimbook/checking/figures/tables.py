"""Figures of vectors and matrices."""

from fractions import Fraction

from claimbook.algebra import Scope, to_latex
from claimbook.algebra.builtins.chains import stationary, stochastic
from claimbook.algebra.builtins.probability import distribution, total_variation
from claimbook.algebra.builtins.table import Square
from claimbook.algebra.errors import undefined
from claimbook.algebra.limits import over_limit
from claimbook.algebra.values import arithmetic, matrices
from claimbook.algebra.values.kinds import entries, integer
from claimbook.algebra.values.labels import in_order, labels_of
from claimbook.algebra.values.states import States
from claimbook.checking.figures.arguments import Argument, allow, row_of, size_of
from claimbook.model.figure import Bars, Chain, Convergence, Heatmap, Network

MAX_STATES = 12
MAX_MOVES = 48
MAX_BARS = 60
MAX_SIDE = 30
MAX_VERTICES = 40
MAX_EDGES = 120
MAX_STEPS = 200
_USUAL_STEPS = (6, 50)
_CONVERGED = Fraction(1, 500)


def chain(scope: Scope, kernel: Argument) -> Chain:
    drawn = _kernel(scope, kernel, MAX_STATES, "; heatmap takes more")
    moves = sum(bool(entry.size) for row in drawn.rows for entry in row)
    allow(moves, MAX_MOVES, "possible moves", "; heatmap takes more")
    return drawn


def bars(scope: Scope, vector: Argument) -> Bars:
    values = entries(vector.value)
    allow(len(values), MAX_BARS, "entries")
    states = scope.states.labelled(labels_of(vector.value))
    return Bars(vector.latex, _labels(states.of_size(len(values))), row_of(values))


def heatmap(scope: Scope, table: Argument) -> Heatmap:
    matrix = matrices.matrix_of(table.value)
    allow(max(matrix.shape), MAX_SIDE, "rows or columns")
    down, across = scope.states.of_matrix(matrix)
    return Heatmap(table.latex, _labels(down), _labels(across), tuple(map(row_of, matrix.rows)))


def convergence(
    scope: Scope, kernel: Argument, start: Argument, steps: Argument | None = None
) -> Convergence:
    drawn = _kernel(scope, kernel, MAX_SIDE)
    square = Square.of(kernel.value, scope.states)
    law = first = entries(in_order(start.value, square.states.values))
    if len(law) != len(drawn.states) or not distribution(law):
        raise undefined(f"{start.latex} is not a distribution on the states of {kernel.latex}")
    fewest, most = (integer(steps.value),) * 2 if steps else _USUAL_STEPS
    if not 1 <= most <= MAX_STEPS:
        raise over_limit(f"the number of steps must be from 1 to {MAX_STEPS}")
    limit = stationary(square)
    distances = [size_of(total_variation(law, limit))]
    while len(distances) <= (most if distances[-1] > _CONVERGED else fewest):
        law = entries(arithmetic.multiply(law, square.matrix))
        distances.append(size_of(total_variation(law, limit)))
    return Convergence(drawn, row_of(first), row_of(limit), tuple(distances))


def network(scope: Scope, graph: Argument) -> Network:
    matrix = matrices.matrix_of(graph.value)
    allow(matrices.side_of(matrix), MAX_VERTICES, "vertices")
    rows = tuple(map(row_of, matrix.rows))
    directed = rows != tuple(zip(*rows, strict=True))
    edges = tuple(
        (i, j, weight)
        for i, row in enumerate(rows)
        for j, weight in enumerate(row)
        if weight.size and (directed or i <= j)
    )
    allow(len(edges), MAX_EDGES, "edges")
    return Network(graph.latex, _labels(scope.states.of_matrix(matrix)[0]), edges, directed)


def _kernel(scope: Scope, kernel: Argument, most: int, advice: str = "") -> Chain:
    matrix = matrices.matrix_of(kernel.value)
    allow(matrices.side_of(matrix), most, "states", advice)
    if not stochastic(matrix):
        raise undefined(f"{kernel.latex} is not stochastic: each row must be a distribution")
    states = scope.states.of_matrix(matrix)[0]
    return Chain(kernel.latex, _labels(states), tuple(map(row_of, matrix.rows)))


def _labels(states: States) -> tuple[str, ...]:
    return tuple(map(to_latex, states.values))
