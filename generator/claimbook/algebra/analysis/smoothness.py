"""Where a formula may have a pole, a jump, a corner or a branch point."""

from itertools import pairwise
from typing import Any

from flint import arb, fmpq, fmpq_poly

from claimbook.algebra.analysis import rationals
from claimbook.algebra.analysis.estimates import Real
from claimbook.algebra.analysis.formulas import (
    PI,
    Apply,
    Formula,
    add,
    call,
    letters,
    parts,
    subtract,
    times,
)
from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import ONE

_ENTIRE = ("+", "*", "exp", "sin", "cos", "erf", "arctan", "where")
_SCAN = 40
_MOST_SCANNED = 1000
_HALVINGS = 330


def critical(formula: Formula, name: str) -> list[Formula]:
    """Formulas in this letter, between whose zeros this one is analytic or has no value at all."""
    found: list[Formula] = []
    for part in parts(formula):
        if not isinstance(part, Apply) or part.function in _ENTIRE or name not in part.free:
            continue
        first, *others = part.operands
        match part.function, others:
            case "^", [fmpq() as exponent] if exponent.q == 1 and exponent > 0:
                pass
            case "arcsin", _:
                found += [subtract(ONE, first), add(ONE, first)]
            case "^" | "ln" | "abs" | "sign" | ">" | "≥", _:
                found.append(first)
            case _:
                found.append(call("sin", times(PI, first)))
    return [*dict.fromkeys(f for each in found for f in _vanishing(each) if name in letters(f))]


def has_branches(formula: Formula) -> bool:
    """False only if it is one analytic function of its letters, apart from its poles."""
    if not isinstance(formula, Apply) or not formula.free:
        return False
    match formula.function, formula.operands:
        case "^", (base, fmpq() as exponent) if exponent.q == 1:
            return has_branches(base)
        case "where", (value, _):
            return has_branches(value)
        case "+" | "*" | "exp" | "sin" | "cos", operands:
            return any(map(has_branches, operands))
    return True


def poles(formula: Formula, name: str) -> list[Formula]:
    """Formulas in this letter that it divides by, and that may be zero."""
    powers = (part for part in parts(formula) if isinstance(part, Apply) and part.function == "^")
    divisors = (base for base, n in (p.operands for p in powers) if isinstance(n, fmpq) and n < 0)
    return [each for base in divisors for each in _vanishing(base) if name in letters(each)]


def _vanishing(formula: Formula) -> list[Formula]:
    """Simpler formulas, one of which is zero wherever this one is."""
    match formula:
        case Apply("*", (a, b)):
            return _vanishing(a) + _vanishing(b)
        case Apply("^" | "abs" | "sign" | "arctan" | "arcsin", (base, *_)):
            return _vanishing(base)
        case Apply("ln", (inner,)):
            return [subtract(inner, ONE)]
    return [] if _is_positive(formula) else [formula]


def _is_positive(formula: Formula, *, may_be_zero: bool = False) -> bool:
    match formula:
        case fmpq():
            return formula > 0
        case Apply("exp" | "pi"):
            return True
        case Apply("*", operands):
            return all(_is_positive(each, may_be_zero=may_be_zero) for each in operands)
        case Apply("+", operands):
            is_strict = may_be_zero or any(map(_is_positive, operands))
            return is_strict and all(_is_positive(each, may_be_zero=True) for each in operands)
        case Apply("^", (base, exponent)):
            is_even = isinstance(exponent, fmpq) and (exponent.q > 1 or exponent.p % 2 == 0)
            return (may_be_zero and is_even) or _is_positive(base, may_be_zero=may_be_zero)
    return False


def real_roots(polynomial: fmpq_poly) -> list[fmpq | arb]:
    found: list[fmpq | arb] = []
    for factor, _ in rationals.monic_factors(polynomial):
        if factor.degree() == 1:
            found.append(-factor[0])
        elif factor.degree() > 2 or factor[1] ** 2 > 4 * factor[0]:
            spend(200 * factor.degree() ** 2)
            roots: Any = factor.complex_roots()  # pairs with multiplicities, whatever the stubs say
            found += [root.real for root, _ in roots if root.imag == 0]
    return found


def sign_changes(function: Real, low: arb, high: arb) -> list[arb]:
    """The sign changes that a scan of a finite range finds, which need not be all of them."""
    count = min(_MOST_SCANNED, _SCAN + 4 * int(float((high - low).min(arb(_MOST_SCANNED)))))
    shares = (arb(1e-25), *((k + arb(2).sqrt() - 1) / count for k in range(count)), 1 - arb(1e-25))
    points = [(low + (high - low) * share).mid() for share in shares]
    values = [function(x) for x in points]
    return [
        _bisected(function, *((x, y) if a < 0 else (y, x)))
        for (x, a), (y, b) in pairwise(zip(points, values, strict=True))
        if a * b < 0
    ]


def _bisected(function: Real, negative: arb, positive: arb) -> arb:
    for _ in range(_HALVINGS):
        middle = ((negative + positive) / 2).mid()
        value = function(middle)
        if not (value < 0 or value > 0):
            break
        negative, positive = (middle, positive) if value < 0 else (negative, middle)
    return middle
