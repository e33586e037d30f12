"""Exact definite integrals, from an antiderivative that is proved to be one on the whole range."""

from functools import reduce
from itertools import pairwise

from flint import arb, fmpq

from claimbook.algebra.analysis import cancelling, rationals, smoothness
from claimbook.algebra.analysis.enclosures import Evaluator
from claimbook.algebra.analysis.expansions import divergence, exact_limit
from claimbook.algebra.analysis.formulas import (
    INFINITY,
    MINUS_INFINITY,
    Apply,
    Bound,
    Formula,
    add,
    call,
    derivative,
    infinite_sign,
    letters,
    negate,
    product,
    rebuilt,
    substituted,
    subtract,
    times,
)
from claimbook.algebra.analysis.primitives import primitive
from claimbook.algebra.errors import Undecided, unsupported

_MOST_HALVINGS = 7


def _not_found() -> Undecided:
    return unsupported("no exact value was found for this integral")


class Stretch:
    """The values of a letter strictly between two ends, the lower one first."""

    def __init__(self, name: str, low: Formula, high: Formula) -> None:
        self._name, self._ends, self._evaluator = name, (low, high), Evaluator()
        self._low, self._high = a, b = [self._evaluator.end(end, {}) for end in self._ends]
        self._rational = [end for end in self._ends if isinstance(end, fmpq)]
        if not a < b:
            raise _not_found()
        finite = [end for end in (a + 1, b - 1) if end.is_finite()]
        self._middle = (a + b) / 2 if len(finite) == 2 else finite[0] if finite else arb(0)

    def _at(self, formula: Formula, x: arb) -> arb:
        return self._evaluator.along(formula, self._name, {})(x)

    def cuts(self, formula: Formula) -> list[fmpq]:
        """The rational points inside at which it may fail to be analytic."""
        quotients = filter(
            None, map(rationals.quotient_of, smoothness.critical(formula, self._name))
        )
        roots = {root for top, _ in quotients for root in rationals.rational_roots(top)}
        return sorted(root for root in roots if self._low < root < self._high)

    def require_analytic(self, formula: Formula) -> None:
        critical = smoothness.critical(formula, self._name)
        if not (
            self._at(formula, self._middle).is_finite() and all(map(self._has_no_zero, critical))
        ):
            raise _not_found()

    def _has_no_zero(self, formula: Formula) -> bool:
        if quotient := rationals.quotient_of(formula):
            roots = (
                root for root in smoothness.real_roots(quotient[0]) if root not in self._rational
            )
            return not quotient[0].is_zero() and all(r < self._low or r > self._high for r in roots)
        if not (self._low.is_finite() and self._high.is_finite()):
            return False
        return self._keeps_sign(formula, self._low, self._high, _MOST_HALVINGS)

    def _keeps_sign(self, formula: Formula, a: arb, b: arb, halvings: int) -> bool:
        if abs(self._at(formula, a.union(b))) > 0:
            return True
        if halvings:
            middle = (a + b) / 2
            return all(
                self._keeps_sign(formula, *half, halvings - 1)
                for half in ((a, middle), (middle, b))
            )
        # It may be zero at the very end, if it moves away from zero there.
        ends = [
            end
            for end, is_own in zip(self._ends, (a is self._low, b is self._high), strict=True)
            if is_own
        ]
        return (
            bool(ends)
            and abs(self._at(derivative(formula, self._name), a.union(b))) > 0
            and cancelling.is_zero(substituted(formula, {self._name: ends[0]}))
        )

    def _sign(self, formula: Formula) -> fmpq:
        value = self._at(formula, self._middle)
        if not abs(value) > 0:
            raise _not_found()
        return fmpq(1 if value > 0 else -1)

    def without_bars(self, formula: Formula) -> Formula:
        """With each absolute value and each case settled. The formula has to be analytic here."""
        if not isinstance(formula, Apply) or not formula.free:
            return formula
        if formula.function in (">", "≥"):
            test, then, otherwise = formula.operands
            return self.without_bars(then if self._sign(test) > 0 else otherwise)
        operands = [self.without_bars(each) for each in formula.operands]
        if formula.function not in ("abs", "sign"):
            return rebuilt(formula.function, operands)
        sign = self._sign(operands[0])
        return sign if formula.function == "sign" else times(sign, operands[0])

    def _rough_ends(self, formula: Formula) -> list[bool]:
        """For each end, whether it is infinite or the formula has no value close around it."""
        return [
            not (end.is_finite() and self._at(formula, end + arb(0, 1e-25)).is_finite())
            for end in (self._low, self._high)
        ]

    def integral(self, body: Formula) -> Formula:
        self.require_analytic(body)
        body, sides = self.without_bars(body), (1, -1)
        ends = zip(self._ends, sides, self._rough_ends(body), strict=True)
        signs = {divergence(body, end, side) for end, side, is_rough in ends if is_rough}
        if any(signs):
            return _total([INFINITY if sign > 0 else MINUS_INFINITY for sign in signs if sign])
        found = _verified(body, self._name)
        self.require_analytic(found)
        low, high = (
            exact_limit(Bound("limit", found, self._name, (end, fmpq(side))))
            if is_rough
            else substituted(found, {self._name: end})
            for end, side, is_rough in zip(self._ends, sides, self._rough_ends(found), strict=True)
        )
        return subtract(high, low)


def _verified(body: Formula, name: str) -> Formula:
    found = primitive(body, name)
    if found is None or not cancelling.is_zero(subtract(derivative(found, name), body)):
        raise _not_found()
    return found


def _total(values: list[Formula]) -> Formula:
    infinite = {value for value in values if infinite_sign(value)}
    if len(infinite) > 1:
        raise _not_found()
    return infinite.pop() if infinite else reduce(add, values)


def _of_entire(integral: Bound) -> Formula:
    """For an integral with other letters, which is safe only if all is analytic everywhere."""
    body, name = integral.body, integral.variable
    if any(map(infinite_sign, integral.ends)) or smoothness.critical(body, name):
        raise _not_found()
    found = _verified(body, name)
    if any(smoothness.critical(found, each) for each in letters(found)):
        raise _not_found()
    low, high = (substituted(found, {name: end}) for end in integral.ends)
    return subtract(high, low)


def _factors(formula: Formula) -> list[Formula]:
    match formula:
        case Apply("*", (a, b)):
            return _factors(a) + _factors(b)
        case Apply("exp", (Apply("+", (a, b)),)):
            return _factors(call("exp", a)) + _factors(call("exp", b))
        case Apply("exp", (Apply("*", (fmpq() as c, Apply("+", (a, b)))),)):
            return _factors(call("exp", add(times(c, a), times(c, b))))
    return [formula]


def exact_integral(integral: Bound) -> Formula:
    """The value of an integral with no operator inside. Raises `Undecided` if none is found."""
    body, name, (low, high) = integral.body, integral.variable, integral.ends
    if letters(integral):
        own = [each for each in _factors(body) if name in letters(each)]
        inner = Bound("integral", product(own), name, (low, high))
        if letters(inner):
            return _of_entire(integral)
        others = (each for each in _factors(body) if name not in letters(each))
        return reduce(times, others, exact_integral(inner))
    evaluator = Evaluator()
    if evaluator.end(low, {}) > evaluator.end(high, {}):
        return negate(exact_integral(Bound("integral", body, name, (high, low))))
    whole = Stretch(name, low, high)
    if not (cuts := whole.cuts(body)):
        return whole.integral(body)
    return _total([Stretch(name, a, b).integral(body) for a, b in pairwise([low, *cuts, high])])
