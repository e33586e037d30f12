"""How a formula behaves near a point or far away, and so its exact limit there."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from flint import fmpq
from msgspec.structs import replace

from claimbook.algebra.analysis import formulas
from claimbook.algebra.analysis.asymptotics import (
    UNIT,
    Arithmetic,
    Expansion,
    Size,
    TooShort,
    compare,
    constant,
)
from claimbook.algebra.analysis.constants import applied, exactly
from claimbook.algebra.analysis.formulas import (
    HALF,
    INFINITY,
    MINUS_INFINITY,
    PI,
    TWO,
    Apply,
    Bound,
    Formula,
    Letter,
    infinite_sign,
    letters,
)
from claimbook.algebra.analysis.rationals import polynomial_of
from claimbook.algebra.errors import Undecided, unsupported
from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import ONE, ZERO
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.numbers.irrational import Number

Result = TypeVar("Result")
_LENGTHS = (2, 4, 9)
_BOUNDED = Expansion((), UNIT)


class Approach(Arithmetic):
    """Expands formulas of one letter as it tends to a point, from above if the side is 1."""

    def __init__(self, length: int, point: Formula, side: int, *, is_whole: bool = False) -> None:
        super().__init__(length)
        self._is_whole = is_whole
        if sign := infinite_sign(point):
            self._letter = Expansion(((Size(ONE), fmpq(sign)),))
        else:
            step = Expansion(((Size(-ONE), fmpq(side)),))
            self._letter = self.add(constant(exactly(point)), step)

    def of(self, formula: Formula) -> Expansion:
        """It has an expansion only if it has a value at all points that are near enough."""
        spend(10)
        if not letters(formula):
            return constant(exactly(formula))
        match formula:
            case Letter():
                return self._letter
            case Apply("+" | "*" as sign, (a, b)):
                return (self.add if sign == "+" else self.multiply)(self.of(a), self.of(b))
            case Apply("^", (base, exponent)):
                return self._raised(self.of(base), exponent)
            case Apply("where", (value, guard)):
                self.of(guard)
                return self.of(value)
            case Apply(">" | "≥", (test, then, otherwise)):
                return self.of(then if self.of(test).sign > 0 else otherwise)
            case Apply(function, (inner,)):
                return self._function(function, self.of(inner))
        raise unsupported("this has no expansion")

    def _raised(self, base: Expansion, exponent: Formula) -> Expansion:
        if not letters(exponent) and isinstance(number := exactly(exponent), fmpq):
            return self.power(base, number)
        if self._is_whole and base.sign < 0:
            polynomial = polynomial_of(exponent)
            if polynomial is not None and polynomial.denom() == 1:
                return Expansion((), self._raised(base.scaled(-ONE), exponent).size)
        return self.exp(self.multiply(self.of(exponent), self.log(base)))

    def _function(self, function: str, u: Expansion) -> Expansion:
        match function:
            case "exp":
                return self.exp(u)
            case "ln":
                return self.log(u)
            case "abs":
                return u.scaled(fmpq(u.sign)) if u.terms else u
            case "sign":
                return constant(fmpq(u.sign))
            case "sin" | "cos":
                return self._wave(function, u)
            case "arcsin":
                rest = self.add(constant(ONE), self.power(u, TWO).scaled(-ONE))
                below = self.add(constant(ONE), self.power(rest, HALF))
                return self._arctan(self.multiply(u, self.power(below, -ONE))).scaled(TWO)
            case "arctan":
                return self._arctan(u)
        return (self._far if _grows(u) else self._near)(function, u)

    def _wave(self, function: str, u: Expansion) -> Expansion:
        if _grows(u) or u == _BOUNDED:
            return _BOUNDED
        _, angle, small = u.split()
        sin, cos = applied("sin", angle), applied("cos", angle)
        cycle = [sin, cos, applied("*", sin, -ONE), applied("*", cos, -ONE), sin]
        return self.series(self.factorials(*(cycle[:4] if function == "sin" else cycle[1:])), small)

    def _arctan(self, u: Expansion) -> Expansion:
        if _grows(u):
            start = applied("*", exactly(PI), fmpq(u.sign, 2))
            small = self.power(u, -ONE).scaled(-ONE)
        else:
            _, centre, small = u.split()
            start = applied("arctan", centre)
            below = self.add(constant(ONE), self.multiply(u, constant(centre)))
            small = self.multiply(small, self.power(below, -ONE))
        odd = [fmpq((-1) ** (k // 2), k) if k % 2 else ZERO for k in range(1, self.length + 2)]
        return self.series([start, *odd], small)

    def _far(self, function: str, u: Expansion) -> Expansion:
        if function == "floor":
            return self.add(u, _BOUNDED)
        if function == "erf":
            tail = self.exp(self.power(u, TWO).scaled(-ONE))
            return Expansion(constant(fmpq(u.sign)).terms, tail.size)
        if function == "gamma":
            # Stirling's series, whose error is less than its first neglected term.
            main = self.multiply(self.add(u, constant(-HALF)), self.log(u))
            start = applied("*", HALF, applied("ln", exactly(formulas.times(TWO, PI))))
            rest = self.series([start, fmpq(1, 12), ZERO], self.power(u, -ONE))
            return self.exp(self.add(self.add(main, u.scaled(-ONE)), rest))
        raise unsupported("this has no expansion")

    def _near(self, function: str, u: Expansion) -> Expansion:
        _, centre, small = u.split()
        if function not in ("floor", "erf", "gamma"):
            raise unsupported("this has no expansion")
        value = applied(function, centre)
        if function != "floor":
            return self.series([value], small)
        is_below = scalars.equal(value, centre) and small.size is not None and small.sign < 0
        return constant(applied("+", value, -ONE) if is_below else value)


def _grows(u: Expansion) -> bool:
    return bool(u.terms) and compare(u.lead[0], UNIT) > 0


def with_enough_terms(work: Callable[[int], Result]) -> Result:
    for length in _LENGTHS:
        try:
            return work(length)
        except TooShort:
            continue
    raise TooShort


def _from_one_side(limit: Bound, side: int, length: int) -> Formula:
    approach = Approach(length, limit.ends[0], side, is_whole=limit.operator == "sequence")
    try:
        found = approach.of(limit.body)
    except Undecided:
        # These two have a limit at infinity even where they have no expansion.
        match limit.body:
            case Apply("ln" | "exp" as function, (inner,)):
                end = _from_one_side(replace(limit, body=inner), side, length)
                if end == INFINITY or (end == MINUS_INFINITY and function == "exp"):
                    return INFINITY if end == INFINITY else ZERO
        raise
    if _grows(found):
        return INFINITY if found.sign > 0 else MINUS_INFINITY
    return found.split()[1]


def exact_limit(limit: Bound) -> Formula:
    """Raises `Undecided` if none is found."""
    point, side = limit.ends
    sides = (1, -1) if side == ZERO and not infinite_sign(point) else (1 if side == ONE else -1,)
    first, *others = (with_enough_terms(partial(_from_one_side, limit, each)) for each in sides)
    for other in others:
        is_infinite = infinite_sign(first) or infinite_sign(other)
        if not (first == other if is_infinite else scalars.equal(exactly(first), exactly(other))):
            raise unsupported("the limits from the two sides differ")
    return first


def divergence(body: Formula, point: Formula, side: int) -> int:
    """The sign with which its integral diverges at this end, or 0 if it converges absolutely."""
    least = Size(-ONE if infinite_sign(point) else ONE, -ONE)

    def attempt(length: int) -> int:
        found = Approach(length, point, side).of(body)
        return 0 if found.size is None or compare(found.size, least) < 0 else found.sign

    return with_enough_terms(attempt)


def coefficient(expansion: Expansion, size: Size) -> Number:
    if expansion.error and compare(expansion.error, size) >= 0:
        raise TooShort
    return next((number for own, number in expansion.terms if not compare(own, size)), ZERO)
