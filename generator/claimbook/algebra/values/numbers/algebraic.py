"""Exact algebraic numbers: FLINT's `qqbar`, with every operation bounded before it starts."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from flint import fmpq, fmpz
from flint.types._gr import gr_complex_qqbar_ctx

from claimbook.algebra.limits import spend

MAX_DEGREE = 64
"""Of the polynomial that one operation has to factor."""
_MAX_TEXT = 4000
_REMEMBERED_RESULTS = 512
_FIELD = gr_complex_qqbar_ctx.new()
_TERM = re.compile(r"(-?)(?=[0-9a])([0-9]*)\*?(a\^2|a|)")
_LEADING_POWER = re.compile(r"a\^([0-9]+)")


class TooComplex(Exception):
    """The exact form is given up, and only an interval is kept."""


class Algebraic:
    __slots__ = ("_number", "degree", "polynomial", "rational")

    def __init__(self, number: Any) -> None:
        # The binding shows the minimal polynomial only as text: "Root a = 1.41421 of a^2-2".
        root, _, self.polynomial = repr(number).rpartition(" of ")
        if len(self.polynomial) > _MAX_TEXT:
            raise TooComplex
        power = _LEADING_POWER.search(self.polynomial)
        self._number = number
        self.degree = int(power[1]) if power else 1
        self.rational = None if root else fmpq(self.polynomial)

    @staticmethod
    def of(number: fmpq) -> "Algebraic":
        if number.height_bits() > _MAX_TEXT:
            raise TooComplex
        return _rational(str(number))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Algebraic) and bool(self._number == other._number)

    def __hash__(self) -> int:
        return hash(self.polynomial)

    def __add__(self, other: "Algebraic") -> "Algebraic":
        self._pay(other.degree, other)
        return _computed(operator.add, self, other)

    def __mul__(self, other: "Algebraic") -> "Algebraic":
        if other.rational == 1 or self.rational == 1:
            return self if other.rational == 1 else other
        self._pay(other.degree, other)
        return _computed(operator.mul, self, other)

    def __neg__(self) -> "Algebraic":
        return _computed(operator.neg, self)

    def quadratic(self) -> tuple[fmpz, fmpz, fmpz]:
        """The coefficients of its minimal polynomial, which must have degree 2."""
        found = dict.fromkeys(("a^2", "a", ""), fmpz(0))
        for sign, digits, power in _TERM.findall(self.polynomial):
            found[power] = fmpz(sign + (digits or "1"))
        return found["a^2"], found["a"], found[""]

    def sign(self) -> int:
        """Of a real number."""
        spend(20 + self.degree * len(self.polynomial))
        return int(repr(_FIELD.sgn(self._number)))

    def inverse(self) -> "Algebraic":
        return _computed(operator.truediv, UNIT, self)

    def conjugate(self) -> "Algebraic":
        return Algebraic(_FIELD.conj(self._number))

    def power(self, exponent: fmpq) -> "Algebraic":
        """The principal value."""
        if abs(exponent.p) * len(self.polynomial) > 4 * _MAX_TEXT:
            raise TooComplex
        self._pay(int(exponent.q), self)
        return _computed(operator.pow, self, _rational(str(exponent)))

    def _pay(self, factor: int, other: "Algebraic") -> None:
        """For an operation that may multiply the degree by this factor."""
        degree = self.degree * factor
        if degree > MAX_DEGREE:
            raise TooComplex
        size = len(self.polynomial) * factor + len(other.polynomial) * self.degree
        spend(20 + 4 * degree * degree + degree * size // 8)


@lru_cache(_REMEMBERED_RESULTS)
def _rational(text: str) -> Algebraic:
    return Algebraic(_FIELD(text))


@lru_cache(_REMEMBERED_RESULTS)
def _computed(operation: Callable[..., Any], *operands: Algebraic) -> Algebraic:
    """FLINT factors a polynomial for each of these, and a rounded claim repeats them many times.

    The caller has paid already, so what is remembered changes no verdict.
    """
    return Algebraic(operation(*[each._number for each in operands]))


NOUGHT = Algebraic.of(fmpq(0))
UNIT = Algebraic.of(fmpq(1))
IMAGINARY_UNIT = Algebraic(_FIELD.i())


def half_turns(count: fmpq) -> Algebraic:
    """exp(iπ count)."""
    return Algebraic.of(fmpq(-1)).power(count - 2 * (count / 2).floor())
