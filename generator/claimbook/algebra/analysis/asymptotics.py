"""Sums of powers, logarithms and exponentials of a large number w, with a bound on what is left."""

from collections.abc import Iterable, Sequence
from functools import cmp_to_key
from typing import NamedTuple

from flint import fmpq

from claimbook.algebra.analysis.constants import applied
from claimbook.algebra.errors import Undecided, unsupported
from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import ONE, ZERO
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.numbers.irrational import Number


class Size(NamedTuple):
    """w^degree · (ln w)^logarithms · exp(growth), where the terms of growth outgrow ln w."""

    degree: fmpq = ZERO
    logarithms: fmpq = ZERO
    growth: "tuple[Term, ...]" = ()

    def times(self, other: "Size") -> "Size":
        growth = self.growth + other.growth
        if self.growth and other.growth:
            growth = _collected(growth)
        return Size(self.degree + other.degree, self.logarithms + other.logarithms, growth)

    def to(self, exponent: fmpq) -> "Size":
        growth = tuple((size, applied("*", rate, exponent)) for size, rate in self.growth)
        return Size(self.degree * exponent, self.logarithms * exponent, growth if exponent else ())


Term = tuple[Size, Number]
UNIT = Size()


def compare(a: Size, b: Size) -> int:
    """1 if a outgrows b, -1 if b outgrows a, and 0 if they are the same size."""
    if (a.growth or b.growth) and (growth := a.times(b.to(-ONE)).growth):
        return scalars.sign(growth[0][1])
    first, second = (a.degree, b.degree) if a.degree != b.degree else (a.logarithms, b.logarithms)
    return -1 if first < second else int(first != second)


_BY_SIZE = cmp_to_key(compare)


def _is_zero(number: Number) -> bool:
    return not (number if isinstance(number, fmpq) else scalars.sign(number))


def _collected(terms: Iterable[Term]) -> tuple[Term, ...]:
    """Largest first, each size once, and none whose coefficient is zero."""
    found: list[Term] = []
    for size, number in sorted(terms, key=lambda term: _BY_SIZE(term[0]), reverse=True):
        spend(5)
        if found and not compare(found[-1][0], size):
            found[-1] = size, applied("+", found[-1][1], number)
        else:
            found.append((size, number))
    return tuple([term for term in found if not _is_zero(term[1])])


def largest(*sizes: Size | None) -> Size | None:
    given = [size for size in sizes if size]
    if len(given) > 1:
        return max(given, key=_BY_SIZE)
    return given[0] if given else None


class Expansion(NamedTuple):
    terms: tuple[Term, ...]
    error: Size | None = None
    """What is left out is at most a multiple of this, which is smaller than every term."""

    @property
    def size(self) -> Size | None:
        """None for exactly zero."""
        return self.terms[0][0] if self.terms else self.error

    @property
    def lead(self) -> Term:
        if not self.terms:
            raise TooShort
        return self.terms[0]

    @property
    def sign(self) -> int:
        return scalars.sign(self.lead[1])

    def scaled(self, number: Number, by: Size = UNIT) -> "Expansion":
        """Times a number that is not zero, and times a size."""
        terms = tuple((size.times(by), applied("*", each, number)) for size, each in self.terms)
        return Expansion(terms, self.error and self.error.times(by))

    def split(self) -> "tuple[tuple[Term, ...], Number, Expansion]":
        """The terms that grow, the constant, and the rest, which tends to zero."""
        if self.error and compare(self.error, UNIT) >= 0:
            raise TooShort
        large, constant, small = (
            tuple(term for term in self.terms if compare(term[0], UNIT) == order)
            for order in (1, 0, -1)
        )
        return large, constant[0][1] if constant else ZERO, Expansion(small, self.error)


class TooShort(Undecided):
    """Everything that was kept has cancelled. More terms may help."""

    def __init__(self) -> None:
        super().__init__("unsupported", "too much cancels in this expansion")


def constant(number: Number) -> Expansion:
    return Expansion(((UNIT, number),) if not _is_zero(number) else ())


class Arithmetic:
    """Computes with expansions, and keeps at most `length` terms of each."""

    def __init__(self, length: int) -> None:
        self.length = length

    def _kept(self, terms: Iterable[Term], *errors: Size | None) -> Expansion:
        error = largest(*errors)
        found = _collected(term for term in terms if not error or compare(term[0], error) > 0)
        if len(found) > self.length:
            return Expansion(found[: self.length], found[self.length][0])
        return Expansion(found, error)

    def add(self, a: Expansion, b: Expansion) -> Expansion:
        if a.size is None or b.size is None:
            return b if a.size is None else a
        return self._kept(a.terms + b.terms, a.error, b.error)

    def multiply(self, a: Expansion, b: Expansion) -> Expansion:
        if a.size is None or b.size is None:
            return Expansion(())
        error = largest(a.error and a.error.times(b.size), b.error and b.error.times(a.size))
        spend(5 * len(a.terms) * len(b.terms))
        products = ((s.times(t), x, y) for s, x in a.terms for t, y in b.terms)
        terms = [
            (s, applied("*", x, y)) for s, x, y in products if not error or compare(s, error) > 0
        ]
        return self._kept(terms, error)

    def series(self, coefficients: Sequence[Number], small: Expansion) -> Expansion:
        """A power series that converges near 0, from its first coefficients."""
        if small.size is None:
            return constant(coefficients[0])
        total = Expansion((), UNIT)
        for number in reversed(coefficients):
            total = self.add(self.multiply(total, small), constant(number))
        return total

    def _relative(self, a: Expansion) -> Expansion:
        """The small s for which a is its leading term times 1+s."""
        size, number = a.lead
        return Expansion(a.terms[1:], a.error).scaled(applied("^", number, -ONE), size.to(-ONE))

    def power(self, a: Expansion, exponent: fmpq) -> Expansion:
        if exponent.q == 1 and 0 < exponent <= 4:
            return a if exponent == 1 else self.multiply(a, self.power(a, exponent - 1))
        size, number = a.lead
        binomials = [ONE]
        for k in range(self.length - 1):
            binomials.append(binomials[-1] * (exponent - k) / (k + 1))
        found = self.series(binomials, self._relative(a))
        return found.scaled(applied("^", number, exponent), size.to(exponent))

    def log(self, a: Expansion) -> Expansion:
        size, number = a.lead
        if size.logarithms:
            raise unsupported("the logarithm of a logarithm has no expansion here")
        of_lead = (*size.growth, (Size(ZERO, ONE), size.degree), (UNIT, applied("ln", number)))
        coefficients = [ZERO, *(fmpq((-1) ** k, k + 1) for k in range(self.length))]
        return self.add(self._kept(of_lead), self.series(coefficients, self._relative(a)))

    def exp(self, a: Expansion) -> Expansion:
        is_vague = a.error is not None and not compare(a.error, UNIT)
        large, number, small = Expansion(a.terms, None if is_vague else a.error).split()
        growth = tuple(term for term in large if term[0] != Size(ZERO, ONE))
        degree = next((rate for size, rate in large if size == Size(ZERO, ONE)), ZERO)
        is_fast = all(not s.growth and compare(s, Size(ZERO, ONE)) > 0 for s, _ in growth)
        if not (is_fast and isinstance(degree, fmpq)):
            raise unsupported("this exponential has no expansion here")
        found = Expansion((), UNIT) if is_vague else self.series(self.factorials(ONE), small)
        return found.scaled(applied("exp", number), Size(degree, ZERO, growth))

    def factorials(self, *cycle: Number) -> list[Number]:
        """The Taylor coefficients of a function whose derivatives repeat like this."""
        found, weight = [], ONE
        for k in range(self.length + 1):
            found.append(applied("*", cycle[k % len(cycle)], weight))
            weight /= k + 1
        return found
