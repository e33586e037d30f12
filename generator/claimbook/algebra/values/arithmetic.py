"""Operators on values of any kind: numbers, tuples, matrices and sets."""

from collections.abc import Callable

from flint import fmpq

from claimbook.algebra.errors import ambiguous, undefined, unsupported
from claimbook.algebra.limits import sized, spend
from claimbook.algebra.readings import doubt
from claimbook.algebra.values import matrices, sets
from claimbook.algebra.values.kinds import (
    ONE,
    SCALARS,
    ZERO,
    FiniteSet,
    Infinity,
    Matrix,
    Scalar,
    Value,
    Vector,
    entries,
    expected,
    integer,
    rational,
    scalar,
)
from claimbook.algebra.values.labels import aligned, labels_of, with_labels
from claimbook.algebra.values.numbers import elementary, irrational, scalars
from claimbook.algebra.values.numbers.counting import natural


def each(operation: Callable[[Scalar], Scalar], value: Value) -> Value:
    if isinstance(value, tuple):
        spend(len(value))
        return with_labels(tuple(each(operation, part) for part in value), labels_of(value))
    if isinstance(value, Matrix):
        spend(len(value.rows) * len(value.rows[0]))
        return Matrix(tuple(tuple(map(operation, row)) for row in value.rows), value.labels)
    return operation(scalar(value))


def negate(value: Value) -> Value:
    if isinstance(value, fmpq):
        return -value
    return Infinity(-value.sign) if isinstance(value, Infinity) else each(scalars.negate, value)


def add(a: Value, b: Value) -> Value:
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return sized(a + b)
    if isinstance(a, SCALARS) and isinstance(b, SCALARS):
        return scalars.add(a, b)
    (a, b), labels = aligned((a, b))
    return with_labels(_add(a, b), labels)


def _add(a: Value, b: Value) -> Value:
    if isinstance(a, Matrix) and isinstance(b, Matrix):
        if a.shape != b.shape:
            raise undefined("matrices of different shapes can't be added")
        return matrices.of_rows(map(_add_vectors, a.rows, b.rows))
    if isinstance(a, tuple | Matrix) and isinstance(b, tuple | Matrix):
        return _add_vectors(entries(a), entries(b))
    return scalars.add(scalar(a), scalar(b))


def _add_vectors(a: Vector, b: Vector) -> Vector:
    return tuple(map(scalars.add, *same_length(a, b)))


def same_length(a: Vector, b: Vector) -> tuple[Vector, Vector]:
    if len(a) != len(b):
        raise undefined(f"one vector has {len(a)} entries and the other {len(b)}")
    spend(len(a))
    return a, b


def multiply(a: Value, b: Value, sign: str = "") -> Value:
    """The sign is `*` for a dot, `x` for a cross, and nothing for factors side by side."""
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return sized(a * b)
    if isinstance(a, SCALARS):
        return each(lambda entry: scalars.multiply(a, entry), b)
    if isinstance(b, SCALARS):
        return each(lambda entry: scalars.multiply(entry, b), a)
    (left, right), labels = aligned((a, b))
    return with_labels(_multiply_arrays(left, right, sign), labels)


def _multiply_arrays(a: Value, b: Value, sign: str) -> Value:
    if sign and _are_vectors(a, b):
        return _cross(a, b) if sign == "x" else _dot(*same_length(entries(a), entries(b)))
    if isinstance(a, Matrix) and isinstance(b, Matrix):
        return matrices.multiply(a, b)
    if isinstance(a, tuple) and isinstance(b, Matrix):
        return _collapsed(matrices.multiply(Matrix((entries(a),)), b), a)
    if isinstance(a, Matrix) and isinstance(b, tuple):
        return _collapsed(matrices.multiply(a, column(b)), b)
    if isinstance(a, tuple) and isinstance(b, tuple):
        raise ambiguous(r"two tuples side by side may be cycles: write \cdot for a dot product")
    return scalars.multiply(scalar(a), scalar(b))


def column(vector: Value) -> Matrix:
    return matrices.of_rows((entry,) for entry in entries(vector))


def _collapsed(product: Matrix, original: tuple[Value, ...]) -> Value:
    """A row times a column is a number, but over one state a vector stays a vector."""
    vector = entries(product)
    return vector[0] if len(vector) == 1 < len(original) else vector


def _are_vectors(a: Value, b: Value) -> bool:
    if isinstance(a, Matrix) and isinstance(b, Matrix):
        return a.shape == b.shape and min(a.shape) == 1 < max(a.shape)
    return isinstance(a, tuple) and isinstance(b, tuple)


def _dot(u: Vector, v: Vector) -> Scalar:
    if _is_complex(u + v):
        doubt("a dot product of complex vectors may conjugate one side")
    return scalars.dot(u, v)


def _is_complex(vector: Vector) -> bool:
    return any(isinstance(x, irrational.Irrational) and not irrational.is_real(x) for x in vector)


def _cross(a: Value, b: Value) -> Value:
    u, v = entries(a), entries(b)
    if len(u) != 3 or len(v) != 3:
        raise ambiguous(r"\times between tuples is a cross product only in three dimensions")
    return tuple(
        scalars.subtract(scalars.multiply(u[i], v[j]), scalars.multiply(u[j], v[i]))
        for i, j in ((1, 2), (2, 0), (0, 1))
    )


def divide(a: Value, b: Value) -> Value:
    divisor = scalar(b)
    if isinstance(a, fmpq):
        return scalars.divide(a, divisor)
    return each(lambda entry: scalars.divide(entry, divisor), a)


def power(base: Value, exponent: Value) -> Value:
    if isinstance(base, Matrix):
        return with_labels(matrices.power(base, integer(exponent)), base.labels)
    if isinstance(base, FiniteSet) and natural(exponent) > 1:
        spend(natural(exponent))
        return sets.cartesian([base] * natural(exponent))
    return scalars.power(scalar(base), scalar(exponent))


def transpose(value: Value) -> Value:
    if isinstance(value, Matrix):
        return matrices.transpose(value)
    if isinstance(value, tuple):
        return with_labels(column(value), labels_of(value))
    raise expected("a matrix or a vector", value)


def remainder(a: Value, b: Value) -> fmpq:
    dividend, modulus = rational(a), abs(rational(b))
    if not modulus:
        raise undefined("a remainder on division by zero")
    if dividend.q != 1 and modulus != 1:
        raise ambiguous(r"a fraction \bmod n may be a remainder or a product with an inverse")
    return sized(dividend - modulus * (dividend / modulus).floor())


def absolute(value: Value) -> Value:
    """Bars round a number or a matrix."""
    if isinstance(value, Matrix) and min(value.shape) > 1:
        return matrices.determinant(value)
    if isinstance(value, tuple):
        raise ambiguous(r"bars round a tuple may be its norm or its length: write \| for a norm")
    return scalars.absolute(scalar(value))


def norm(value: Value, order: Value = fmpq(2)) -> Scalar:  # noqa: B008
    if isinstance(value, SCALARS):
        raise ambiguous("double bars round a number may be its distance to the nearest integer")
    sizes = [scalars.absolute(entry) for entry in entries(value)]
    spend(3 * len(sizes))
    if order == Infinity(1):
        return extreme(sizes, 1)
    if not rational(order) >= 1:
        raise unsupported("the order of a norm must be at least 1")
    powers = scalars.total(scalars.power(size, rational(order)) for size in sizes)
    return scalars.power(powers, ONE / rational(order))


def extreme(values: list[Scalar], direction: int) -> Scalar:
    if not values:
        raise undefined("the largest or smallest of nothing")
    best = values[0]
    for value in values[1:]:
        if scalars.compare(value, best) == direction:
            best = value
    return best


def variation(value: Value) -> Scalar:
    """The total variation norm of a difference of two distributions."""
    if scalars.total(entries(value)) != ZERO:
        raise ambiguous("the total variation norm is read only for a difference of distributions")
    return scalars.divide(norm(value, ONE), fmpq(2))


def inner(a: Value, b: Value) -> Scalar:
    if isinstance(a, SCALARS) or isinstance(b, SCALARS):
        raise ambiguous("two numbers in angle brackets may be a pair, a vector or a subgroup")
    u, v = same_length(*map(entries, aligned((a, b))[0]))
    if _is_complex(u + v):
        raise ambiguous("conventions differ on which side of an inner product is conjugated")
    return scalars.dot(u, v)


def conjugate(value: Value) -> Value:
    return each(lambda entry: elementary.conjugate(scalars.number(entry)), value)
