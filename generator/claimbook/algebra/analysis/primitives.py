"""Guesses at antiderivatives, by the rules of a first course.

Nothing here minds signs or domains. A guess is used only after its derivative has been cancelled
against the integrand, and after it has been shown to be continuous on the range.
"""

from collections.abc import Callable, Iterator
from functools import reduce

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
    pass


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
    """Of a whole or half power, by the formula that moves the exponent towards -1."""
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
        """Of sines and cosines of straight lines, perhaps times an exponential."""
        lines = {
            base: (base.function, base.operands[0], slope)
            for base, count in factors.items()
            if isinstance(base, Apply) and base.function in ("sin", "cos", "exp")
            if count > 0 and count.q == 1
            if (slope := slope_of(base.operands[0], x.name)) is not None
        }
        waves = [b for b in lines if lines[b][0] != "exp" for _ in range(min(int(factors[b]), 2))]
        if len(waves) == 1 and len(lines) == len(factors) == 2:
            (function, u, b), growing = lines.pop(waves[0]), next(iter(lines))
            a, sin, cos = lines[growing][2], call("sin", u), call("cos", u)
            first, second = (sin, negate(cos)) if function == "sin" else (cos, sin)
            wave = add(times(a, first), times(b, second))
            return over(times(growing, wave), add(times(a, a), times(b, b)))
        if len(waves) < 2 or any(b not in lines and b != x for b in factors):
            raise _Stuck
        rest = dict(factors)
        for base in waves[:2]:
            rest[base] -= 1
        (f, u, _), (g, v, _) = sorted(
            (lines[b] for b in waves[:2]), key=lambda line: line[0] != "sin"
        )
        function, sign = "cos" if f == g else "sin", -ONE if g == "sin" else ONE
        halves = (
            self.integral(times(_product(rest), call(function, _tidied(angle, x))), x)
            for angle in (subtract(u, v), add(u, v))
        )
        return times(HALF, add(next(halves), times(sign, next(halves))))

    def _by_change(self, factors: Factors, x: Letter) -> Formula:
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
