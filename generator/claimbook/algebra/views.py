"""Values to and from plain Python, for figures and trials."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise

from flint import fmpq

from claimbook.algebra import matrices
from claimbook.algebra.errors import unreadable
from claimbook.algebra.printing import to_latex
from claimbook.algebra.scope import Scope
from claimbook.algebra.states import States
from claimbook.algebra.syntax.cursor import shown
from claimbook.algebra.syntax.vocabulary import CLOSERS, OPENERS
from claimbook.algebra.values import Matrix, Value, entries, rational
from claimbook.latex.tokens import tokenize

Row = tuple[Fraction, ...]


def vector(numbers: Iterable[Fraction | int]) -> tuple[fmpq, ...]:
    return tuple(fmpq(number.numerator, number.denominator) for number in numbers)


def matrix(rows: Iterable[Iterable[Fraction | int]]) -> Matrix:
    return matrices.of_rows(map(vector, rows))


def _row(values: Iterable[Value]) -> Row:
    return tuple(Fraction(int(number.p), int(number.q)) for number in map(rational, values))


def _labels(states: States) -> tuple[str, ...]:
    return tuple(map(to_latex, states.values))


def as_vector(value: Value, scope: Scope) -> tuple[tuple[str, ...], Row]:
    """The LaTeX of what indexes it, and its entries. Raises `Undecided` for any other value."""
    row = _row(entries(value))
    return _labels(scope.states.of_size(len(row))), row


def as_matrix(value: Value, scope: Scope) -> tuple[tuple[str, ...], tuple[Row, ...]]:
    """The same for the rows of a matrix, which may be the adjacency matrix of a graph."""
    found = matrices.matrix_of(value)
    return _labels(scope.states.of_matrix(found)[0]), tuple(map(_row, found.rows))


def call_of(latex: str) -> tuple[str, tuple[str, ...]]:
    """`f(a, g(b,c))` as its name and the LaTeX of each argument."""
    tokens = tokenize(latex)
    texts = tokens.texts
    if len(texts) < 4 or texts[1] != "(" or texts[-1] != ")":
        raise unreadable("write a name and its arguments, as in chain(P)")
    cuts, depth = [1], 0
    for index in range(2, len(texts) - 1):
        depth += (texts[index] in OPENERS) - (texts[index] in CLOSERS)
        if not depth and texts[index] == ",":
            cuts.append(index)
    spans = (tokens.span(first + 1, stop) for first, stop in pairwise([*cuts, len(texts) - 1]))
    return shown(texts[0]), tuple(latex[start:end] for start, end in spans)
