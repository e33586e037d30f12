"""Guesses at antiderivatives, by the rules of a first course.

Nothing here minds signs or domains. A guess is used only after its derivative has been cancelled
against the integrand, and after it has been shown to be continuous on the range.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import NamedTuple

from flint import fmpq, fmpq_poly

from claimbook.algebra.analysis import rationals
from claimbook.algebra.analysis.formulas import (
    HALF,
    PI,
    TWO,
    Apply,
    Formula,
    Letter,
    add,
    call,
    derivative,
    letters,
    negate,
    over,
    parts,
    power,
    product,
    rebuilt,
    slope_of,
    subtract,
    times,
)
from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import ONE, ZERO

Factors = dict[Formula, fmpq]
"""A product, as the exponent of each base."""
_MOST_STEPS = 80
_MOST_DEPTH = 14
_INVERSES = ("ln", "arctan", "arcsin")
_TABLE: dict[tuple[str, fmpq], Callable[[Formula], Formula]] = {
    ("exp", ONE): lambda u: call("exp", u),
    ("sin", ONE): lambda u: negate(call("cos", u)),
    ("cos", ONE): lambda u: call("sin", u),
    ("cos", -TWO): lambda u: over(call("sin", u), call("cos", u)),
    ("sin", -TWO): lambda u: negate(over(call("cos", u), call("sin", u))),
    ("cos", -ONE): lambda u: _log(over(add(ONE, call("sin", u)), call("cos", u))),
    ("sin", -ONE): lambda u: _log(over(call("sin", u), add(ONE, call("cos", u)))),
}


class _Stuck(Exception):
    """The rule does not apply, or leads nowhere."""


def _log(u: Formula) -> Formula:
    return call("ln", call("abs", u))


def _product(factors: Factors) -> Formula:
    return product(power(base, count) for base, count in factors.items() if count)


def _of_rational(quotient: rationals.Quotient, x: Letter) -> Formula:
    total = rationals.as_formula((quotient[0] // quotient[1]).integral(), x)
    for top, factor, count in rationals.partial_fractions(quotient):
        if factor.degree() > 2:
            raise _Stuck
        base, share = rationals.as_formula(factor, x), top[factor.degree() - 1] / factor.degree()
        own = _log(base) if count == 1 else over(power(base, fmpq(1 - count)), fmpq(1 - count))
        total = add(total, times(share, own) if share else ZERO)
        if factor.degree() == 2 and (rest := top(-factor[1] / 2)):
            total = add(total, times(rest, _of_quadratic(factor, fmpq(-count), x)))
    return total


def _of_quadratic(quadratic: fmpq_poly, exponent: fmpq, x: Letter) -> Formula:
    """Integrates a whole or half power, by the formula that moves the exponent towards -1."""
    a, centre = quadratic[2], -quadratic[1] / quadratic[2] / 2
    u, height, base = subtract(x, centre), quadratic(centre), rationals.as_formula(quadratic, x)
    if not height or exponent.q > 2 or abs(exponent) > 8:
        raise _Stuck
    scale, width = power(abs(a), HALF), power(abs(height / a), HALF)
    if exponent == -1 and a * height > 0:
        return over(call("arctan", over(u, width)), times(a, width))
    if exponent == -1:
        return over(_log(over(subtract(u, width), add(u, width))), times(2 * a, width))
    if exponent == -HALF and a < 0:
        return over(call("arcsin", over(u, width)), scale)
    if exponent == -HALF:
        return over(_log(add(times(scale, u), power(base, HALF))), scale)
    if exponent >= 0:
        lower = times(2 * exponent * height, _of_quadratic(quadratic, exponent - 1, x))
        return over(add(times(u, power(base, exponent)), lower), 2 * exponent + 1)
    higher = times(2 * exponent + 3, _of_quadratic(quadratic, exponent + 1, x))
    return over(subtract(higher, times(u, power(base, exponent + 1))), 2 * (exponent + 1) * height)


class _OfLine(NamedTuple):
    """A function of a straight line, such as sin(2x+1)."""

    function: str
    argument: Formula
    slope: Formula


def _of_damped_wave(wave: _OfLine, exponential: _OfLine) -> Formula:
    a, b = exponential.slope, wave.slope
    sin, cos = call("sin", wave.argument), call("cos", wave.argument)
    first, second = (sin, negate(cos)) if wave.function == "sin" else (cos, sin)
    top = times(call("exp", exponential.argument), add(times(a, first), times(b, second)))
    return over(top, add(times(a, a), times(b, b)))


def _replaced(formula: Formula, changes: dict[Formula, Formula]) -> Formula:
    spend(1)
    if formula in changes:
        return changes[formula]
    if not isinstance(formula, Apply):
        return formula
    return rebuilt(formula.function, [_replaced(each, changes) for each in formula.operands])


class _Search:
    def __init__(self) -> None:
        self._steps = self._depth = 0

    def integral(self, formula: Formula, x: Letter) -> Formula:
        spend(30)
        if x.name not in letters(formula):
            return times(formula, x)
        self._steps += 1
        if self._steps > _MOST_STEPS or self._depth > _MOST_DEPTH:
            raise _Stuck
        if quotient := rationals.quotient_of(formula):
            return _of_rational(quotient, x)
        if isinstance(formula, Apply) and formula.function == "+":
            return add(*(self.integral(each, x) for each in formula.operands))
        constant, factors = _factored(formula, x)
        rules = (self._by_table, self._by_waves, self._by_change, self._by_terms, self._by_parts)
        self._depth += 1
        try:
            for rule in rules:
                try:
                    return times(constant, rule(factors, x))
                except _Stuck:
                    continue
        finally:
            self._depth -= 1
        raise _Stuck

    def _by_table(self, factors: Factors, x: Letter) -> Formula:
        if quotient := rationals.quotient_of(_product(factors)):
            return _of_rational(quotient, x)
        if len(factors) != 1:
            raise _Stuck
        ((base, count),) = factors.items()
        if (slope := slope_of(base, x.name)) is not None:
            return over(
                _log(base) if count == -1 else over(power(base, count + 1), count + 1), slope
            )
        if (polynomial := rationals.polynomial_of(base)) is not None and polynomial.degree() == 2:
            return _of_quadratic(polynomial, count, x)
        if isinstance(base, Apply) and (base.function, count) in _TABLE:
            (u,) = base.operands
            if (slope := slope_of(u, x.name)) is not None:
                return over(_TABLE[base.function, count](u), slope)
            bell = rationals.polynomial_of(u) if base.function == "exp" else None
            if bell is not None and bell.degree() == 2 and bell[2] < 0:
                centre, scale = -bell[1] / bell[2] / 2, power(-bell[2], HALF)
                size = over(times(call("exp", bell(centre)), power(PI, HALF)), times(TWO, scale))
                return times(size, call("erf", times(scale, subtract(x, centre))))
        raise _Stuck

    def _by_waves(self, factors: Factors, x: Letter) -> Formula:
        """For sines and cosines of straight lines, perhaps times an exponential or a power of x."""
        lines = {
            base: _OfLine(base.function, base.operands[0], slope)
            for base, count in factors.items()
            if isinstance(base, Apply) and base.function in ("sin", "cos", "exp")
            if count > 0 and count.q == 1
            if (slope := slope_of(base.operands[0], x.name)) is not None
        }
        waves = [
            base
            for base, line in lines.items()
            if line.function != "exp"
            for _ in range(min(int(factors[base]), 2))
        ]
        if len(waves) == 1 and len(lines) == len(factors) == 2:
            wave = lines.pop(waves[0])
            return _of_damped_wave(wave, *lines.values())
        if len(waves) < 2 or any(base not in lines and base != x for base in factors):
            raise _Stuck
        # Two of the waves become a sum: 2 sin u cos v = sin(u-v) + sin(u+v), and so on.
        rest = dict(factors)
        for base in waves[:2]:
            rest[base] -= 1
        u, v = sorted((lines[base] for base in waves[:2]), key=lambda line: line.function != "sin")
        function = "cos" if u.function == v.function else "sin"
        of_difference, of_sum = (
            self.integral(times(_product(rest), call(function, _tidied(angle, x))), x)
            for angle in (subtract(u.argument, v.argument), add(u.argument, v.argument))
        )
        return times(HALF, (subtract if v.function == "sin" else add)(of_difference, of_sum))

    def _by_change(self, factors: Factors, x: Letter) -> Formula:
        """By a change of variable that leaves no x behind."""
        t = Letter(x.name + "'")
        for u, changes in _changes(factors, x, t):
            constant, quotient = _factored(over(_product(factors), derivative(u, x.name)), x)
            changed = _replaced(_product(quotient), changes)
            if x.name not in letters(changed):
                try:
                    return times(constant, _replaced(self.integral(changed, t), {t: u}))
                except _Stuck:
                    continue
        raise _Stuck

    def _by_terms(self, factors: Factors, x: Letter) -> Formula:
        """By multiplying out one factor that is a sum."""
        for base, count in factors.items():
            if isinstance(base, Apply) and base.function == "+" and count > 0 and count.q == 1:
                rest = _product({**factors, base: count - 1})
                return add(*(self.integral(times(rest, each), x) for each in base.operands))
        raise _Stuck

    def _by_parts(self, factors: Factors, x: Letter) -> Formula:
        inverses = [b for b in factors if isinstance(b, Apply) and b.function in _INVERSES]
        base = inverses[0] if inverses else x
        if (count := factors.get(base, ZERO)) <= 0 or count.q != 1:
            raise _Stuck
        u, v = power(base, count), self.integral(_product({**factors, base: ZERO}), x)
        return subtract(times(u, v), self.integral(times(v, derivative(u, x.name)), x))


def _tidied(formula: Formula, x: Letter) -> Formula:
    polynomial = rationals.polynomial_of(formula)
    if polynomial is not None:
        return rationals.as_formula(polynomial, x)
    match formula:
        case Apply("+", (a, b)) if b == negate(a):
            return ZERO
    return formula


def _factored(formula: Formula, x: Letter) -> tuple[Formula, Factors]:
    """What does not vary, and the rest as powers. All exponentials become one."""
    constants: list[Formula] = []
    exponents: list[Formula] = []
    found: Factors = {}
    pending = [(formula, ONE)]
    while pending:
        spend(3)
        part, count = pending.pop()
        match part:
            case _ if x.name not in letters(part):
                constants.append(power(part, count))
            case Apply("*", (a, b)) if count.q == 1 or not (isinstance(a, fmpq) and a < 0):
                pending += [(a, count), (b, count)]
            case Apply("^", (base, fmpq() as exponent)):
                pending.append((base, count * exponent))
            case Apply("^", (base, exponent)) if x.name not in letters(base):
                exponents.append(times(count, times(exponent, call("ln", base))))
            case Apply("exp", (exponent,)):
                exponents.append(times(count, exponent))
            case _:
                polynomial = rationals.polynomial_of(part) if count.q == 1 else None
                if polynomial is not None and polynomial.degree() > 0:
                    lead = polynomial[polynomial.degree()]
                    constants.append(power(lead, count))
                    part = rationals.as_formula(polynomial / lead, x)
                found[part] = found.get(part, ZERO) + count
    if exponents:
        whole = call("exp", _tidied(reduce(add, exponents), x))
        if x.name in letters(whole):
            found[whole] = ONE
        else:
            constants.append(whole)
    return product(constants), {base: count for base, count in found.items() if count}


def _changes(
    factors: Factors, x: Letter, t: Letter
) -> Iterator[tuple[Formula, dict[Formula, Formula]]]:
    """Each new variable worth trying, with what it makes of the parts of the integrand."""
    inner = [part for base in factors for part in parts(base) if x.name in letters(part)]
    for u in dict.fromkeys(inner):
        if slope_of(u, x.name) is not None or not isinstance(u, Apply):
            continue
        changes: dict[Formula, Formula] = {u: t}
        if u.function == "exp" and (slope := slope_of(u.operands[0], x.name)) is not None:
            for other in inner:
                if isinstance(other, Apply) and other.function == "exp":
                    rate = slope_of(other.operands[0], x.name)
                    if isinstance(rate, fmpq) and isinstance(slope, fmpq):
                        changes[other] = power(t, rate / slope)
            changes[call("exp", _tidied(negate(u.operands[0]), x))] = power(t, -ONE)
        yield u, changes
    for base, count in factors.items():
        line = rationals.polynomial_of(base)
        if count.q > 1 and line is not None and line.degree() == 1:
            raised = power(t, fmpq(count.q))
            yield (
                power(base, fmpq(1, count.q)),
                {base: raised, x: over(subtract(raised, line[0]), line[1])},
            )


def primitive(formula: Formula, variable: str) -> Formula | None:
    try:
        return _Search().integral(formula, Letter(variable))
    except _Stuck:
        return None
