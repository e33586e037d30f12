"""Arithmetic on any two numbers. Rationals come first everywhere: they are nearly all of it."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from flint import fmpq

from claimbook.algebra.errors import undefined, unsupported
from claimbook.algebra.limits import allow_bits, sized, spend
from claimbook.algebra.values.kinds import ONE, ZERO, Scalar, Value, expected, scalar
from claimbook.algebra.values.numbers import elementary, irrational, symbolic
from claimbook.algebra.values.numbers.irrational import Irrational, Number
from claimbook.algebra.values.numbers.symbolic import Elementary, Symbolic

MINUS_ONE = fmpq(-1)
_ELEMENTARY: dict[Elementary, Callable[[Number], Number]] = {
    "exp": elementary.exp,
    "ln": elementary.log,
    "sin": elementary.sin,
    "cos": elementary.cos,
    "arcsin": elementary.arcsin,
    "arctan": elementary.arctan,
}


def number(value: Value) -> Number:
    """A definite number: one with no free variable in it."""
    found = scalar(value)
    if isinstance(found, Symbolic):
        raise expected("a definite number", found)
    return found


def add(a: Scalar, b: Scalar) -> Scalar:
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return sized(a + b)
    if isinstance(a, Symbolic) or isinstance(b, Symbolic):
        return symbolic.add(a, b)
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
        return symbolic.multiply(a, b)
    return irrational.multiply(a, b)


def divide(a: Scalar, b: Scalar) -> Scalar:
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        if not b:
            raise undefined("division by zero")
        return sized(a / b)
    if isinstance(a, Symbolic) or isinstance(b, Symbolic):
        return symbolic.divide(a, b)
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
        return _fractional_power(base, exponent)
    count = int(exponent.p)
    if isinstance(base, Irrational):
        return irrational.integer_power(base, count)
    if isinstance(base, Symbolic):
        return symbolic.power(base, count)
    if count < 0 and not base:
        raise undefined("division by zero")
    if base.height_bits() <= 1:
        # For 0, 1 and -1 only the parity matters, so the exponent may be of any size.
        return base ** (2 - count % 2) if count else ONE
    allow_bits((base.height_bits() - 1) * abs(count))
    return sized(base**count)


def _fractional_power(base: Scalar, exponent: Scalar) -> Scalar:
    if isinstance(base, Irrational) and base.form == elementary.euler().form:
        return at("exp", exponent)
    if not isinstance(base, Symbolic):
        if not isinstance(exponent, Symbolic):
            return elementary.power(base, exponent)
        if sign(base) <= 0:
            raise unsupported("a power with a free exponent needs a positive base")
    return at("exp", multiply(exponent, at("ln", base)))


def at(function: Elementary, argument: Scalar) -> Scalar:
    """An elementary function, of a number or of an expression in free variables."""
    if not isinstance(argument, Symbolic):
        return _ELEMENTARY[function](argument)
    if function in ("ln", "arcsin"):
        inside = argument if function == "ln" else subtract(ONE, multiply(argument, argument))
        if isinstance(inside, Symbolic):
            symbolic.require(inside, is_positive=True)
    return symbolic.applied(function, argument)


def root(radicand: Scalar, index: int) -> Scalar:
    if index < 1:
        raise undefined("the index of a root must be a positive integer")
    if isinstance(radicand, Symbolic) or sign(radicand) >= 0:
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
    """The product of `count` factors that start at `top` and go on by `step`."""
    if count < 0:
        raise undefined("a factorial power needs a natural number as its exponent")
    spend(3 * count)
    return product(add(top, step * k) for k in range(count))
