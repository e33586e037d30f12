"""Exact integrals of the terms that a first course integrates by parts or by partial fractions.

Those are x^p (ln x)^k on the positive numbers, x^n e^(ax) times a sine or a cosine, and a rational
function over a quadratic with no real root. Anything else is left to intervals.
"""

from contextlib import suppress

from flint import fmpq, fmpq_poly
from msgspec import Struct

from claimbook.algebra.analysis.enclosures import Evaluator
from claimbook.algebra.analysis.formulas import (
    HALF,
    INFINITY,
    PI,
    Apply,
    Bound,
    Formula,
    Letter,
    add,
    call,
    infinite_sign,
    letters,
    over,
    power,
    subtract,
    times,
)
from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import ONE, ZERO

_MOST = 30


class _NotInTable(Exception):
    pass


class _Term(Struct, frozen=True):
    """factor · x^degree · (ln x)^logarithms · e^(growth·x) · wave(frequency·x)."""

    factor: Formula = ONE
    degree: fmpq = ZERO
    logarithms: int = 0
    growth: fmpq = ZERO
    frequency: fmpq = ZERO
    is_sine: bool = False
    needs_positive: bool = False
    """A factor has no value at some x ≤ 0, even if it has since cancelled."""

    def times(self, other: "_Term") -> "_Term":
        if self.frequency and other.frequency:
            raise _NotInTable
        return _Term(
            times(self.factor, other.factor),
            self.degree + other.degree,
            self.logarithms + other.logarithms,
            self.growth + other.growth,
            self.frequency + other.frequency,
            self.is_sine or other.is_sine,
            self.needs_positive or other.needs_positive,
        )


def _product(a: list[_Term], b: list[_Term]) -> list[_Term]:
    spend(10 * len(a) * len(b))
    if len(a) * len(b) > 4 * _MOST:
        raise _NotInTable
    return [x.times(y) for x in a for y in b]


def _terms(formula: Formula) -> list[_Term]:
    if not letters(formula):
        return [_Term(formula)]
    match formula:
        case Letter():
            return [_Term(degree=ONE)]
        case Apply("+", (a, b)):
            return _terms(a) + _terms(b)
        case Apply("*", (a, b)):
            return _product(_terms(a), _terms(b))
        case Apply("ln", (Letter(),)):
            return [_Term(logarithms=1, needs_positive=True)]
        case Apply("abs" | "sign" as function, (Letter(),)):
            return [_Term(degree=ONE if function == "abs" else ZERO, needs_positive=True)]
        case Apply("^", (base, fmpq() as exponent)):
            found = inner = _terms(base)
            if exponent.q == 1 and 0 < exponent <= _MOST:
                for _ in range(int(exponent.p) - 1):
                    found = _product(found, inner)
                return found
            match inner:
                case [_Term(fmpq() as c, degree, 0, growth, frequency)] if c > 0 and not frequency:
                    scale, degree = c if c == 1 else power(c, exponent), degree * exponent
                    has_x = bool(inner[0].degree) or inner[0].needs_positive
                    return [_Term(scale, degree, 0, growth * exponent, needs_positive=has_x)]
        case Apply("exp" | "sin" | "cos" as function, (argument,)):
            top, bottom = _rational(argument)
            if top.degree() == 1 and not top[0] and bottom.degree() == 0:
                rate = top[1] / bottom[0]
                if function == "exp":
                    return [_Term(growth=rate)]
                return [_Term(frequency=rate, is_sine=function == "sin")]
    raise _NotInTable


def _rational(formula: Formula) -> tuple[fmpq_poly, fmpq_poly]:
    """Nothing is cancelled, so the denominator shows every point that has no value."""
    spend(10)
    match formula:
        case fmpq():
            return fmpq_poly([formula]), fmpq_poly([1])
        case Letter():
            return fmpq_poly([0, 1]), fmpq_poly([1])
        case Apply("+" | "*" as sign, (a, b)):
            (p, q), (r, s) = _rational(a), _rational(b)
            return (p * s + r * q if sign == "+" else p * r), q * s
        case Apply("^", (base, fmpq() as exponent)) if exponent.q == 1:
            (p, q), count = _rational(base), abs(int(exponent.p))
            if count * max(p.degree(), q.degree(), 1) <= _MOST:
                return (p**count, q**count) if exponent > 0 else (q**count, p**count)
    raise _NotInTable


def _sign(end: Formula) -> int:
    if end == ZERO or infinite_sign(end):
        return infinite_sign(end)
    value = Evaluator().value(end, {}).real
    if not (value > 0 or value < 0):
        raise _NotInTable
    return 1 if value > 0 else -1


def _of_logarithm(term: _Term, end: Formula) -> Formula:
    rise = term.degree + 1
    if _sign(end) < 0 or term.growth or term.frequency:
        raise _NotInTable
    if end in (ZERO, INFINITY):
        if not (rise > 0 if end == ZERO else rise < 0):
            raise _NotInTable
        return ZERO
    logarithm = call("ln", end)
    if not rise:
        return over(power(logarithm, fmpq(term.logarithms + 1)), fmpq(term.logarithms + 1))
    total: Formula = ZERO
    weight = 1 / rise
    for k in range(term.logarithms, -1, -1):
        total = add(total, times(weight, power(logarithm, fmpq(k)) if k else ONE))
        weight *= -k / rise
    return times(power(end, rise), total)


def _of_wave(term: _Term, end: Formula) -> Formula:
    """The real or imaginary part of the antiderivative of x^n e^(cx), with c complex."""
    a, b, degree = term.growth, term.frequency, int(term.degree.p)
    if sign := infinite_sign(end):
        if sign * a >= 0:
            raise _NotInTable
        return ZERO
    if not (a or b):
        return over(power(end, term.degree + 1), term.degree + 1)
    cos, sin, size = call("cos", times(b, end)), call("sin", times(b, end)), a * a + b * b
    total: Formula = ZERO
    real, imaginary = a / size, -b / size
    for k in range(degree, -1, -1):
        weights = (imaginary, real) if term.is_sine else (real, -imaginary)
        wave = add(times(weights[0], cos), times(weights[1], sin))
        total = add(total, times(power(end, fmpq(k)) if k else ONE, wave))
        real, imaginary = (
            -k * (real * a + imaginary * b) / size,
            -k * (imaginary * a - real * b) / size,
        )
    return times(call("exp", times(a, end)), total)


def _of_quadratic(body: Formula, end: Formula) -> Formula:
    top, bottom = _rational(body)
    if bottom.degree() != 2:
        raise _NotInTable
    top, bottom = top / bottom[2], bottom / bottom[2]
    centre = -bottom[1] / 2
    if bottom(centre) <= 0:
        raise _NotInTable
    whole, rest = divmod(top, bottom)
    width = power(bottom(centre), HALF)
    if sign := infinite_sign(end):
        if top.degree() > 0:
            raise _NotInTable
        return times(over(rest[0], width), times(fmpq(sign, 2), PI))
    angle = times(over(rest(centre), width), call("arctan", over(subtract(end, centre), width)))
    logarithm = times(rest[1] / 2, call("ln", _polynomial_at(bottom, end)))
    return add(_polynomial_at(whole.integral(), end), add(logarithm, angle))


def _polynomial_at(polynomial: fmpq_poly, point: Formula) -> Formula:
    total: Formula = ZERO
    for number in reversed(polynomial.coeffs()):
        total = add(times(total, point), number)
    return total


def _by_terms(body: Formula, end: Formula) -> Formula:
    total: Formula = ZERO
    for term in _terms(body):
        if abs(term.degree) > _MOST or term.logarithms > _MOST:
            raise _NotInTable
        primitive = _of_logarithm if term.needs_positive else _of_wave
        total = add(total, times(term.factor, primitive(term, end)))
    return total


def _is_infinite(integral: Bound) -> bool:
    """A positive multiple of a power that falls no faster than 1/x has an infinite tail."""
    low, high = integral.ends
    if high != INFINITY or not isinstance(low, fmpq) or low <= 0:
        return False
    match _terms(integral.body):
        case [_Term(fmpq() as factor, degree, 0, growth, frequency)]:
            return factor > 0 and degree >= -1 and growth >= 0 and not frequency
    return False


def exact_integral(integral: Bound) -> Formula | None:
    """For an integral that has no free letter, and no other integral or sum inside it."""
    low, high = integral.ends
    with suppress(_NotInTable):
        if _is_infinite(integral):
            return INFINITY
    for primitive in (_by_terms, _of_quadratic):
        try:
            return subtract(primitive(integral.body, high), primitive(integral.body, low))
        except _NotInTable:
            continue
    return None
