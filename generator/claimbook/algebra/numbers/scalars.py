"""Arithmetic on any two numbers. Rationals come first everywhere: they are nearly all of it."""

from collections.abc import Iterable, Sequence
from functools import reduce

from flint import fmpq

from claimbook.algebra.errors import undefined, unsupported
from claimbook.algebra.limits import allow_bits, sized, spend
from claimbook.algebra.numbers import elementary, irrational, symbolic
from claimbook.algebra.numbers.irrational import Irrational, Number
from claimbook.algebra.numbers.symbolic import Function, Symbolic
from claimbook.algebra.values import ONE, ZERO, Scalar, Value, expected, scalar

MINUS_ONE = fmpq(-1)


def number(value: Value) -> Number:
    """A definite number: one with no free variable in it."""
    found = scalar(value)
    if isinstance(found, Symbolic):
        raise expected("a definite number", found)
    return found


def function(value: Value) -> Function:
    found = scalar(value)
    if isinstance(found, Irrational):
        raise unsupported("irrational numbers can't be combined exactly with free variables")
    return found


def add(a: Scalar, b: Scalar) -> Scalar:
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return sized(a + b)
    if isinstance(a, Symbolic) or isinstance(b, Symbolic):
        return symbolic.add(function(a), function(b))
    return irrational.add(a, b)


def negate(a: Scalar) -> Scalar:
    if isinstance(a, Symbolic):
        return Symbolic(-a.top, a.bottom)
    return -a if isinstance(a, fmpq) else irrational.negate(a)


def subtract(a: Scalar, b: Scalar) -> Scalar:
    return add(a, negate(b))


def multiply(a: Scalar, b: Scalar) -> Scalar:
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return sized(a * b)
    if isinstance(a, Symbolic) or isinstance(b, Symbolic):
        return symbolic.multiply(function(a), function(b))
    return irrational.multiply(a, b)


def divide(a: Scalar, b: Scalar) -> Scalar:
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        if not b:
            raise undefined("division by zero")
        return sized(a / b)
    if isinstance(a, Symbolic) or isinstance(b, Symbolic):
        return symbolic.divide(function(a), function(b))
    return irrational.divide(a, b)


def total(terms: Iterable[Scalar]) -> Scalar:
    start: Scalar = ZERO
    return reduce(add, terms, start)


def product(factors: Iterable[Scalar]) -> Scalar:
    start: Scalar = ONE
    return reduce(multiply, factors, start)


def dot(a: Iterable[Scalar], b: Iterable[Scalar]) -> Scalar:
    return total(map(multiply, a, b))


def polynomial_at(coefficients: Sequence[Scalar], point: Scalar) -> Scalar:
    result: Scalar = ZERO
    for coefficient in reversed(coefficients):
        result = add(multiply(result, point), coefficient)
    return result


def power(base: Scalar, exponent: Scalar) -> Scalar:
    if not (isinstance(exponent, fmpq) and exponent.q == 1):
        return _fractional_power(number(base), number(exponent))
    count = int(exponent.p)
    if isinstance(base, Irrational):
        return irrational.integer_power(base, count)
    if isinstance(base, Symbolic):
        return symbolic.power(base, count)
    if count < 0 and not base:
        raise undefined("division by zero")
    if base.height_bits() <= 1:
        return base ** (2 - count % 2) if count else ONE
    allow_bits((base.height_bits() - 1) * abs(count))
    return sized(base**count)


def _fractional_power(base: Number, exponent: Number) -> Scalar:
    if isinstance(base, Irrational) and base.form == elementary.euler().form:
        return elementary.exp(exponent)
    return elementary.power(base, exponent)


def root(radicand: Scalar, index: int) -> Scalar:
    if index < 1:
        raise undefined("the index of a root must be a positive integer")
    if sign(radicand) >= 0:
        return power(radicand, fmpq(1, index))
    if index % 2 == 0:
        raise undefined("an even root of a negative number")
    return negate(power(negate(radicand), fmpq(1, index)))


def equal(a: Scalar, b: Scalar) -> bool:
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return a == b
    if isinstance(a, Symbolic) or isinstance(b, Symbolic):
        return number(subtract(a, b)) == ZERO
    return irrational.equal(a, b)


def compare(a: Scalar, b: Scalar) -> int:
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return -1 if a < b else int(a != b)
    if isinstance(a, Symbolic) or isinstance(b, Symbolic):
        return sign(number(subtract(a, b)))
    return irrational.compare(a, b)


def sign(a: Scalar) -> int:
    return compare(number(a), ZERO)


def absolute(a: Scalar) -> Scalar:
    if isinstance(a, Irrational) and not irrational.is_real(a):
        return root(elementary.real_part(irrational.multiply(a, elementary.conjugate(a))), 2)
    return negate(a) if sign(a) < 0 else a


def floor(a: Scalar) -> fmpq:
    found = number(a)
    return fmpq(found.floor()) if isinstance(found, fmpq) else irrational.floor(found)


def ceiling(a: Scalar) -> fmpq:
    return -floor(negate(a))


def falling(top: Scalar, count: int, step: fmpq = MINUS_ONE) -> Scalar:
    if count < 0:
        raise undefined("a factorial power needs a natural number as its exponent")
    spend(3 * count)
    return product(add(top, step * k) for k in range(count))
