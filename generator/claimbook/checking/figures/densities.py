"""The density of a random variable, from the probabilities that its claims are checked with."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import ceil, floor

from flint import fmpq
from msgspec.structs import replace

from claimbook.algebra import Scope, Undecided
from claimbook.algebra.errors import undefined, unreadable, unsupported
from claimbook.algebra.functions import ARGUMENT, function_of
from claimbook.algebra.limits import over_limit
from claimbook.algebra.values.kinds import Scalar, Value, scalar
from claimbook.checking.figures.arguments import Argument, allow, height_of, row_of, size_of
from claimbook.checking.figures.plots import MAX_CURVES, Function, shade, traced, without_range
from claimbook.checking.figures.tables import MAX_BARS
from claimbook.model.figure import Bars, Plot

_TAIL = Fraction(1, 1000)
"""The probability that may be left out at each end."""
_WIDEST = 5
"""At most so many interquartile ranges are drawn on each side, or heavy tails would fill it."""
_DOUBLINGS = 100
_HALVINGS = 60
_CLOSE = _TAIL / 4
_STEP = Fraction(1, 2**30)
"""The part of the range over which a slope is taken."""


def density(scope: Scope, *arguments: Argument) -> Plot | Bars:
    variables, shaded = without_range(arguments)
    if not variables:
        raise unreadable("write it as density(X), with any range to shade after that")
    allow(len(variables), MAX_CURVES, "curves")
    laws = [_Law(variable.latex, scope) for variable in variables]
    if discrete := next((law for law in laws if law.is_discrete), None):
        if len(arguments) > 1:
            raise unsupported(f"{discrete.name} is discrete, and can only be drawn alone")
        return discrete.masses()
    low, high = min(law.low for law in laws), max(law.high for law in laws)
    room = (high - low) / 12
    functions = [(law.name, law.slope((law.high - law.low) * _STEP)) for law in laws]
    figure = traced(functions, _short(low - room), _short(high + room), "")
    return shade(replace(figure, is_density=True), shaded)


def _short(number: Fraction) -> Fraction:
    return Fraction(f"{float(number):.12g}")


class _Law:
    def __init__(self, name: str, scope: Scope) -> None:
        self.name, self._scope = name, scope
        below = self._chance(r"\le")
        self.below = cache(lambda x: height_of(below(x)))
        try:
            self.below(Fraction(0))
        except Undecided as problem:
            if problem.kind != "unknown-name":
                raise
            advice = rf"declare one as in $X\sim N(0,1)${{let}}, or use plot({name},a,b)"
            raise undefined(f"{name} is not a random variable: {advice}") from None
        levels = (_TAIL, Fraction(1, 4), Fraction(1, 2), Fraction(3, 4), 1 - _TAIL)
        first, lower, middle, upper, last = (self._around(level) for level in levels)
        self.is_discrete = self.below(middle[1]) - self.below(middle[0]) >= _CLOSE
        reach = _WIDEST * (upper[1] - lower[0]) if not self.is_discrete else last[1] - first[0]
        self.low, self.high = max(first[0], middle[0] - reach), min(last[1], middle[1] + reach)

    def _chance(self, relation: str) -> Callable[[Fraction], Scalar]:
        at = function_of(rf"\Pr({self.name} {relation} {ARGUMENT})", ARGUMENT, self._scope)
        return lambda x: scalar(at(fmpq(x.numerator, x.denominator)))

    def _around(self, level: Fraction) -> tuple[Fraction, Fraction]:
        """Two close places, between which the probability reaches this level."""
        low, high = Fraction(-1), Fraction(1)
        for _ in range(_DOUBLINGS):
            if self.below(low) >= level:
                low, high = 2 * low, low
            elif self.below(high) < level:
                low, high = high, 2 * high
            else:
                break
        else:
            raise over_limit(f"{self.name} is too large to draw")
        for _ in range(_HALVINGS):
            if self.below(high) - self.below(low) < _CLOSE:
                break
            middle = (low + high) / 2
            low, high = (middle, high) if self.below(middle) < level else (low, middle)
        return low, high

    def slope(self, step: Fraction) -> Function:
        def at(point: Scalar) -> Value:
            x = size_of(point)
            height = Fraction(float((self.below(x + step) - self.below(x)) / step))
            return fmpq(height.numerator, height.denominator)

        return at

    def masses(self) -> Bars:
        counts = range(ceil(self.low), floor(self.high) + 1)
        allow(len(counts), MAX_BARS, "likely values")
        masses = row_of(tuple(map(self._chance("="), map(Fraction, counts))))
        if sum(mass.size for mass in masses) < 1 - 2 * _TAIL:
            raise unsupported(f"{self.name} is discrete, and not a whole number: use bars")
        return Bars(rf"\Pr({self.name}=k)", tuple(map(str, counts)), masses)
