"""Each limit, integral or series in a formula that can be found exactly, replaced by its value."""

from flint import fmpq

from claimbook.algebra.analysis import formulas
from claimbook.algebra.analysis.constants import applied, exactly
from claimbook.algebra.analysis.enclosures import Evaluator
from claimbook.algebra.analysis.expansions import divergence, exact_limit
from claimbook.algebra.analysis.formulas import (
    HALF,
    INFINITY,
    MINUS_INFINITY,
    Apply,
    Bound,
    Formula,
    Letter,
    infinite_sign,
    letters,
)
from claimbook.algebra.analysis.integrals import Stretch, exact_integral
from claimbook.algebra.analysis.series import exact_sum
from claimbook.algebra.errors import Undecided, unsupported
from claimbook.algebra.limits import allowance
from claimbook.algebra.values.kinds import ONE, ZERO
from claimbook.algebra.values.numbers.irrational import Number

_MOST_STEPS = 120_000
"""For one attempt, so that enough is left for the numerics if it fails."""


def in_closed_form(formula: Formula) -> Formula:
    return _closed(formula) if formulas.has_operator(formula) else formula


def _closed(formula: Formula) -> Formula:
    if isinstance(formula, Apply):
        return _combined(formula.function, [_closed(each) for each in formula.operands])
    if not isinstance(formula, Bound) or formula.operator == "antiderivative":
        return formula
    formula = _as_improper(formula)
    body, *ends = map(_closed, (formula.body, *formula.ends))
    formula = Bound(formula.operator, body, formula.variable, tuple(ends))
    if any(map(formulas.has_operator, (body, *ends))):
        return formula
    try:
        with allowance(_MOST_STEPS):
            return _exact(formula)
    except Undecided:
        return formula


def _combined(function: str, operands: list[Formula]) -> Formula:
    """An infinite value stays infinite when a number is added to it or multiplies it."""
    infinite = [each for each in operands if infinite_sign(each)]
    others = [each for each in operands if not infinite_sign(each)]
    is_one_infinite = function in ("+", "*") and len(infinite) == 1
    if is_one_infinite and not any(letters(each) or formulas.has_operator(each) for each in others):
        value, sign = Evaluator().value(others[0], {}), infinite_sign(infinite[0])
        if value.is_finite() and (function == "+" or abs(value.real) > 0):
            is_flipped = function == "*" and value.real < 0
            return INFINITY if (sign > 0) != is_flipped else MINUS_INFINITY
    return formulas.rebuilt(function, operands)


def _as_improper(formula: Bound) -> Bound:
    """An improper integral and a series are, by definition, limits as one end goes to infinity."""
    match formula:
        case Bound("sequence", Bound("sum", body, own, (first, Letter(last))), name):
            if last == name and name not in letters(first) | (letters(body) - {own}):
                return Bound("sum", body, own, (first, INFINITY))
        case Bound("limit", Bound("integral", body, own, ends), name, (point, _)):
            moving = [end for end in ends if name in letters(end)]
            if (
                infinite_sign(point)
                and moving == [Letter(name)]
                and name not in letters(body) - {own}
            ):
                return Bound(
                    "integral", body, own, tuple(point if e in moving else e for e in ends)
                )
    return formula


def _exact(formula: Bound) -> Formula:
    if formula.operator == "integral":
        return exact_integral(formula)
    if not letters(formula):
        if formula.operator in ("limit", "sequence"):
            return exact_limit(formula)
        if formula.operator == "sum" and formula.ends[1] == INFINITY:
            first = exactly(formula.ends[0])
            if isinstance(first, fmpq) and first.q == 1 and first.height_bits() < 10:
                return _series(formula.body, formula.variable, first)
        if formula.operator in ("sum", "prod") and formulas.arguments_of(
            formula.body, *formulas.JUMPS
        ):
            return _term_by_term(formula)
    raise unsupported("this has no closed form")


def _term_by_term(finite: Bound) -> Formula:
    """For terms with jumps. No interval round 20/20 tells its floor, but the exact number does."""
    first, last = map(exactly, finite.ends)
    if not (isinstance(first, fmpq) and isinstance(last, fmpq) and first.q == last.q == 1):
        raise unsupported("the limits of a sum must be whole numbers")
    if last < first - 1:
        raise unsupported("this range runs backwards")
    sign = "+" if finite.operator == "sum" else "*"
    total: Number = ZERO if sign == "+" else ONE
    for index in range(int(first.p), int(last.p) + 1):
        term = formulas.substituted(finite.body, {finite.variable: fmpq(index)})
        total = applied(sign, total, exactly(term))
    return total


def _series(body: Formula, name: str, first: fmpq) -> Formula:
    try:
        return exact_sum(body, first)
    except Undecided:
        Stretch(name, first - HALF, INFINITY).require_analytic(body)
        if not (sign := divergence(body, INFINITY, 1)):
            raise
        return INFINITY if sign > 0 else MINUS_INFINITY
