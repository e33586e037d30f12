"""Tuples, matrices and sets as they are written out."""

from flint import fmpq

from claimbook.algebra.evaluation.products import arguments_of
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import spend
from claimbook.algebra.readings import Question, choose, chosen
from claimbook.algebra.tree.nodes import (
    Binomial,
    Grid,
    IntervalOf,
    NumberSetName,
    Parens,
    SetOf,
    SetOperation,
)
from claimbook.algebra.tree.shapes import is_literal
from claimbook.algebra.values import arithmetic, sets
from claimbook.algebra.values.kinds import (
    FiniteSet,
    Matrix,
    Value,
    integer,
    scalar,
)
from claimbook.algebra.values.numbers import counting

_ZERO_IS_OPEN = Question(
    r"authors differ on whether this set has 0: add a subscript such as _{\ge0} or _{>0}"
)
_OTHER_CONVENTION = {("N", ""): "1", ("Z", "+"): "0", ("Q", "+"): "0", ("R", "+"): "0"}
"""Sets that have 0 for some authors and not for others, and where they would then start."""
_COLUMN = Question(r"\binom may stand for a column here: use pmatrix", is_rare=True)
_BINOMIAL = Question(r"this column may be a binomial coefficient: use \binom", is_rare=True)
_LONGEST_RANGE = 2000


def parens(node: Parens, place: Place) -> Value:
    if len(node.elements) == 1:
        return place.value(node.elements[0])
    return tuple(map(place.value, node.elements))


def grid(node: Grid, place: Place) -> Value:
    matrix = Matrix(tuple(tuple([scalar(place.value(e)) for e in row.cells]) for row in node.rows))
    if matrix.shape == (2, 1) and place.choose(_BINOMIAL):
        return counting.binomial(matrix.rows[0][0], integer(matrix.rows[1][0]))
    return matrix


def binomial(node: Binomial, place: Place) -> Value:
    top, *parts = map(place.value, (node.top, *node.parts))
    if len(parts) > 1:
        return counting.multinomial(integer(top), [*map(counting.natural, parts)])
    if place.choose(_COLUMN):
        return arithmetic.column((top, parts[0]))
    return counting.binomial(scalar(top), integer(parts[0]))


def interval(node: IntervalOf, place: Place) -> Value:
    low, high = place.value(node.low), place.value(node.high)
    found = sets.interval(low, high, node.ends[0] == "[", node.ends[1] == "]")
    if not (isinstance(low, fmpq) and isinstance(high, fmpq) and low.q == high.q == 1):
        return found
    if high - low > _LONGEST_RANGE or not chosen(sets.OF_INTEGERS):
        return found
    candidates = map(fmpq, range(integer(low), integer(high) + 1))
    return sets.finite(each for each in candidates if sets.contains(found, each))


def number_set(node: NumberSetName, _: Place) -> Value:
    other = _OTHER_CONVENTION.get((node.letter, node.restriction))
    return sets.numbers(node.letter, other if other and choose(_ZERO_IS_OPEN) else node.restriction)


def set_of(node: SetOf, place: Place) -> Value:
    values = arguments_of(node.elements, place)
    found = sets.finite(values)
    if len(found.members) < len(values) == len(node.elements):
        # Members that only happen to be equal, as x and y may be, are no sign of a list.
        spend(len(values) ** 2 // 16)
        pairs = zip(node.elements, values, strict=True)
        written = [v for each, v in pairs if is_literal(each) or node.elements.count(each) > 1]
        if len(sets.finite(written).members) < len(written) and choose(sets.REPEATS):
            return FiniteSet(values)
    return found


def set_operation(node: SetOperation, place: Place) -> Value:
    if any(isinstance(part, IntervalOf) for part in node.operands):
        place.choose(sets.OF_INTEGERS)
    result, *others = (sets.set_of(place.value(part)) for part in node.operands)
    for other in others:
        result = sets.combine(node.operator, result, other)
    return result
