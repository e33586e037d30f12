"""Values from Python's own numbers, for trials."""

from collections.abc import Iterable
from fractions import Fraction

from flint import fmpq

from claimbook.algebra.values import matrices
from claimbook.algebra.values.kinds import Matrix


def vector(numbers: Iterable[Fraction | int]) -> tuple[fmpq, ...]:
    return tuple(fmpq(number.numerator, number.denominator) for number in numbers)


def matrix(rows: Iterable[Iterable[Fraction | int]]) -> Matrix:
    return matrices.of_rows(map(vector, rows))
