"""Exact forms: quotients of polynomials in π, exponentials, logarithms and the like.

Coefficients are algebraic numbers and the rest is formal. So two numbers whose forms cancel are
equal, while two whose forms don't may still be: only their intervals can tell them apart.
"""

from collections.abc import Hashable
from fractions import Fraction
from typing import TypeAlias

from flint import fmpq
from msgspec import Struct

from claimbook.algebra.limits import spend
from claimbook.algebra.values.numbers.algebraic import NOUGHT, UNIT, Algebraic, TooComplex

_MAX_TERMS = 400


class Atom(Struct, frozen=True, cache_hash=True):
    """A function at an argument. A power c of exp(m) means exp(cm)."""

    function: str
    argument: Hashable = None


Exponent: TypeAlias = int | Fraction
"""Not an `fmpq`, which is slow to hash."""
Monomial: TypeAlias = frozenset[tuple[Atom, Exponent]]
Terms: TypeAlias = dict[Monomial, Algebraic]
NO_ATOMS: Monomial = frozenset()
_ONE: Terms = {NO_ATOMS: UNIT}


class Form:
    __slots__ = ("bottom", "top")

    def __init__(self, top: Terms, bottom: Terms = _ONE) -> None:
        if len(bottom) == 1 and bottom is not _ONE:
            top, bottom = _multiply(top, _invert(*next(iter(bottom.items())))), _ONE
        self.top, self.bottom = top, bottom

    @staticmethod
    def constant(number: Algebraic) -> "Form":
        return Form({} if number.rational == 0 else {NO_ATOMS: number})

    @staticmethod
    def rational(number: fmpq) -> "Form":
        return Form.constant(Algebraic.of(number))

    @staticmethod
    def atom(atom: Atom, exponent: fmpq | int = 1) -> "Form":
        top, bottom = int(exponent.numerator), int(exponent.denominator)
        return Form({frozenset({(atom, top if bottom == 1 else Fraction(top, bottom))}): UNIT})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and (self.top, self.bottom) == (other.top, other.bottom)

    def __hash__(self) -> int:
        return hash(frozenset(self.top))

    def __add__(self, other: "Form") -> "Form":
        if self.bottom == other.bottom:
            return Form(_add(self.top, other.top), self.bottom)
        top = _add(_multiply(self.top, other.bottom), _multiply(other.top, self.bottom))
        return Form(top, _multiply(self.bottom, other.bottom))

    def __neg__(self) -> "Form":
        return Form({monomial: -number for monomial, number in self.top.items()}, self.bottom)

    def __sub__(self, other: "Form") -> "Form":
        return self + -other

    def __mul__(self, other: "Form") -> "Form":
        return Form(_multiply(self.top, other.top), _multiply(self.bottom, other.bottom))

    def __truediv__(self, other: "Form") -> "Form":
        if not other.top:
            raise TooComplex
        return self * Form(other.bottom, other.top)

    def __pow__(self, exponent: int) -> "Form":
        if exponent < 0:
            return Form(_ONE) / self**-exponent
        if (number := self.algebraic()) is not None:
            return Form.constant(number.power(fmpq(exponent)))
        if exponent.bit_length() > 64:
            raise TooComplex
        result = Form(_ONE)
        for bit in f"{exponent:b}":
            result = result * result * self if bit == "1" else result * result
        return result

    @property
    def terms(self) -> Terms | None:
        """If it is a polynomial."""
        return self.top if len(self.bottom) == 1 else None

    def algebraic(self) -> Algebraic | None:
        """Its value, if everything transcendental cancels."""
        if not self.top:
            return NOUGHT
        if self.top.keys() != self.bottom.keys():
            return None
        if self.bottom is _ONE:
            return self.top[NO_ATOMS]
        ratios = {number * self.bottom[key].inverse() for key, number in self.top.items()}
        return ratios.pop() if len(ratios) == 1 else None


def _add(left: Terms, right: Terms) -> Terms:
    total = dict(left)
    for monomial, number in right.items():
        _accumulate(total, monomial, number)
    return total


def _accumulate(total: Terms, monomial: Monomial, number: Algebraic) -> None:
    if monomial in total:
        number = total.pop(monomial) + number
    if number.rational != 0:
        total[monomial] = number
    if len(total) > _MAX_TERMS:
        raise TooComplex


def _multiply(left: Terms, right: Terms) -> Terms:
    if left is _ONE or right is _ONE:
        return right if left is _ONE else left
    if len(left) * len(right) > _MAX_TERMS:
        raise TooComplex
    spend(20 * len(left) * len(right))
    total: Terms = {}
    for first, a in left.items():
        for second, b in right.items():
            _accumulate(total, _product(first, second), a * b)
    return total


def _product(first: Monomial, second: Monomial) -> Monomial:
    if not (first and second):
        return first or second
    powers = dict(first)
    for atom, power in second:
        powers[atom] = powers.get(atom, 0) + power
    return frozenset([item for item in powers.items() if item[1]])


def _invert(monomial: Monomial, number: Algebraic) -> Terms:
    return {frozenset((atom, -power) for atom, power in monomial): number.inverse()}
