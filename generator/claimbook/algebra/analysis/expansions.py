"""Exact limits, from power series with rational coefficients and from continuity."""

from flint import fmpq, fmpq_series
from msgspec import Struct

from claimbook.algebra.analysis import formulas
from claimbook.algebra.analysis.enclosures import Evaluator
from claimbook.algebra.analysis.formulas import (
    INFINITY,
    MINUS_INFINITY,
    PI,
    Apply,
    Bound,
    Formula,
    Letter,
    call,
    infinite_sign,
    times,
)
from claimbook.algebra.analysis.primitives import exact_integral
from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import ONE, ZERO

_ORDER = 10
_MOST_POWER = 100
_AT_ZERO = {"exp": "exp", "sin": "sin", "cos": "cos", "arcsin": "asin", "arctan": "atan"}


class _NoExpansion(Exception):
    pass


class _Laurent(Struct, frozen=True):
    """A power of the small positive variable t, times a series that knows its own precision."""

    order: int
    series: fmpq_series

    def normal(self) -> "_Laurent":
        """With a first coefficient that is not zero."""
        numbers = self.series.coeffs()
        skipped = next((at for at, number in enumerate(numbers) if number), None)
        if skipped is None:
            raise _NoExpansion
        rest = fmpq_series(numbers[skipped:], prec=self.series.prec - skipped)
        return _Laurent(self.order + skipped, rest)

    def from_order(self, order: int) -> fmpq_series:
        shift = min(self.order - order, _ORDER)
        if shift < 0:
            if (normal := self.normal()).order < order:
                raise _NoExpansion
            return normal.from_order(order)
        numbers = [ZERO] * shift + self.series.coeffs()
        return fmpq_series(numbers, prec=min(self.series.prec + shift, _ORDER))


def _series(*numbers: fmpq) -> fmpq_series:
    return fmpq_series(list(numbers), prec=_ORDER)


def _expanded(formula: Formula, variable: _Laurent) -> _Laurent:
    spend(20)
    if isinstance(formula, fmpq):
        return _Laurent(0, _series(formula))
    if isinstance(formula, Letter):
        return variable
    if isinstance(formula, Bound):
        raise _NoExpansion
    match formula.function, [_expanded(each, variable) for each in formula.operands]:
        case "+", [a, b]:
            order = min(a.order, b.order)
            return _Laurent(order, a.from_order(order) + b.from_order(order))
        case "*", [a, b]:
            return _Laurent(a.order + b.order, a.series * b.series)
        case "^", [a, _] if isinstance(exponent := formula.operands[1], fmpq):
            return _raised(a.normal(), exponent)
        case "abs", [a]:
            a = a.normal()
            return a if a.series[0] > 0 else _Laurent(a.order, -a.series)
        case "ln", [a] if a.from_order(0)[0] == 1:
            return _Laurent(0, a.from_order(0).log())
        case function, [a] if function in _AT_ZERO and not a.from_order(0)[0]:
            return _Laurent(0, getattr(a.from_order(0), _AT_ZERO[function])())
    raise _NoExpansion


def _raised(base: _Laurent, exponent: fmpq) -> _Laurent:
    first, order, index = base.series[0], base.order * exponent, int(exponent.q)
    is_large = max(abs(int(exponent.p)), index) > _MOST_POWER or first.height_bits() > 1000
    if order.q != 1 or is_large or (first < 0 and index > 1):
        raise _NoExpansion
    root = first if index == 1 else fmpq(first.p.root(index), first.q.root(index))
    if root**index != first:
        raise _NoExpansion
    unit = ((base.series * _series(1 / first)).log() * _series(exponent)).exp()
    return _Laurent(int(order.p), unit * _series(root ** int(exponent.p)))


def _one_sided(formula: Formula, variable: _Laurent) -> Formula:
    if not formulas.letters(formula):
        return formula
    try:
        found = _expanded(formula, variable)
        if found.order < 0 and (found := found.normal()).order < 0:
            return INFINITY if found.series[0] > 0 else MINUS_INFINITY
        return found.from_order(0)[0]
    except _NoExpansion:
        if not isinstance(formula, Apply):
            raise
    match formula:
        case Apply("^", (base, exponent)) if formulas.letters(exponent):
            return _one_sided(call("exp", times(exponent, call("ln", base))), variable)
    limits = [_one_sided(each, variable) for each in formula.operands]
    match formula.function, [*map(infinite_sign, limits)]:
        case "exp", [sign] if sign:
            return INFINITY if sign > 0 else ZERO
        case "arctan", [sign] if sign:
            return times(fmpq(sign, 2), PI)
        case "ln", [1]:
            return INFINITY
        case "ln", _ if limits == [ZERO]:
            if _expanded(formula.operands[0], variable).normal().series[0] > 0:
                return MINUS_INFINITY
    if any(map(infinite_sign, limits)) or not _is_continuous(formula.function, limits):
        raise _NoExpansion
    return formulas.rebuilt(formula.function, limits)


def _is_continuous(function: str, operands: list[Formula]) -> bool:
    """Whether it has values all round this point, which for these functions is enough."""
    if function in ("+", "*", "exp", "sin", "cos", "arctan", "erf", "abs"):
        return True
    first = Evaluator().value(operands[0], {}).real
    if function == "^" and isinstance(exponent := operands[1], fmpq) and exponent.q == 1:
        return exponent > 0 or bool(abs(first) > 0)
    return function in ("^", "ln", "gamma") and bool(first > 0)


def _limit(limit: Bound) -> Formula:
    point, side = limit.ends
    if sign := infinite_sign(point):
        return _one_sided(limit.body, _Laurent(-1, _series(fmpq(sign))))
    if not isinstance(point, fmpq) or not isinstance(side, fmpq):
        raise _NoExpansion
    sides = [side] if side else [ONE, -ONE]
    found = [_one_sided(limit.body, _Laurent(0, _series(point, each))) for each in sides]
    if found[0] != found[-1]:
        raise _NoExpansion
    return found[0]


def in_closed_form(formula: Formula) -> Formula:
    """Each limit or integral that can be found exactly is replaced by its value."""
    if isinstance(formula, Apply):
        operands = [in_closed_form(each) for each in formula.operands]
        return formulas.rebuilt(formula.function, operands)
    match formula:
        case Bound("limit", Bound("integral", body, own, (low, Letter(end))), name, (point, _)):
            # This is the definition of an improper integral.
            others = formulas.letters(low) | (formulas.letters(body) - {own})
            if point == INFINITY and end == name and name not in others:
                formula = Bound("integral", body, own, (low, INFINITY))
    if not isinstance(formula, Bound) or formulas.letters(formula):
        return formula
    if any(map(formulas.has_operator, (formula.body, *formula.ends))):
        return formula
    if formula.operator == "integral":
        found = exact_integral(formula)
        return formula if found is None else found
    try:
        return _limit(formula) if formula.operator in ("limit", "sequence") else formula
    except _NoExpansion:
        return formula
