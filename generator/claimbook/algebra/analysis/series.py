"""Exact sums of series whose terms are a rational function times r^n, perhaps over a factorial."""

from functools import reduce
from itertools import pairwise
from math import factorial
from typing import NamedTuple

from flint import arb, fmpq, fmpq_poly

from claimbook.algebra.analysis.constants import applied, exactly
from claimbook.algebra.analysis.formulas import (
    HALF,
    PI,
    Apply,
    Formula,
    add,
    call,
    letters,
    over,
    power,
    subtract,
    times,
    total,
)
from claimbook.algebra.analysis.rationals import (
    Quotient,
    partial_fractions,
    polynomial_of,
    quotient_of,
    rational_roots,
)
from claimbook.algebra.errors import Undecided, unsupported
from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import ONE, ZERO
from claimbook.algebra.values.numbers import scalars, special
from claimbook.algebra.values.numbers.irrational import Number

_ONE = fmpq_poly([1])
_MOST_DEGREE = 60
_MOST_SKIPPED = 60
"""How many terms of a known series may be missing from the start of this one."""


def _not_in_table() -> Undecided:
    return unsupported("no exact sum was found")


class _Term(NamedTuple):
    """factor · quotient(n) · ratio^n · (an+b)!^exponent, where the last is (a, b, exponent)."""

    factor: Number = ONE
    quotient: Quotient = (_ONE, _ONE)
    ratio: Number = ONE
    factorial: tuple[fmpq, fmpq, int] | None = None

    def times(self, other: "_Term") -> "_Term":
        spend(20)
        (p, q), (r, s) = self.quotient, other.quotient
        if (self.factorial and other.factorial) or (p * r * q * s).degree() > _MOST_DEGREE:
            raise _not_in_table()
        factor, ratio = (
            applied("*", self.factor, other.factor),
            applied("*", self.ratio, other.ratio),
        )
        return _Term(factor, (p * r, q * s), ratio, self.factorial or other.factorial)

    def inverse(self) -> "_Term":
        (p, q), f = self.quotient, self.factorial
        factor, ratio = applied("^", self.factor, -ONE), applied("^", self.ratio, -ONE)
        return _Term(factor, (q * q, p * q), ratio, f and (f[0], f[1], -f[2]))


def _line(formula: Formula) -> tuple[fmpq, fmpq]:
    """The a and b of an+b."""
    found = polynomial_of(formula)
    if found is None or found.degree() != 1:
        raise _not_in_table()
    return found[1], found[0]


def _terms(formula: Formula) -> list[_Term]:
    if not letters(formula):
        return [_Term(exactly(formula))]
    if quotient := quotient_of(formula):
        return [_Term(quotient=quotient)]
    match formula:
        case Apply("+", (a, b)):
            return _terms(a) + _terms(b)
        case Apply("*", (a, b)):
            first, second = _terms(a), _terms(b)
            return [x.times(y) for x in first for y in second]
        case Apply("exp", (exponent,)):
            rate, start = _line(exponent)
            return [_Term(applied("exp", start), ratio=applied("exp", rate))]
        case Apply("^", (base, exponent)) if not letters(base) and base != ZERO:
            (rate, start), number = _line(exponent), exactly(base)
            return [_Term(applied("^", number, start), ratio=applied("^", number, rate))]
        case Apply("^", (base, fmpq() as exponent)) if exponent.q == 1 and 0 < abs(exponent) < 9:
            if len(inner := _terms(base)) == 1:
                term = inner[0] if exponent > 0 else inner[0].inverse()
                return [reduce(_Term.times, [term] * abs(int(exponent.p)))]
        case Apply("gamma", (argument,)):
            rate, start = _line(argument)
            return [_Term(factorial=(rate, start - 1, 1))]
    raise _not_in_table()


def _differences(polynomial: fmpq_poly, start: fmpq) -> list[fmpq]:
    """Its value at the start, and then its forward differences there, as in Newton's formula."""
    values, found = [polynomial(start + k) for k in range(polynomial.degree() + 1)], []
    while values:
        found.append(values[0])
        values = [b - a for a, b in pairwise(values)]
    return found


def _hurwitz(exponent: int, start: fmpq) -> Formula:
    """The sum of (start+k)^-exponent. For the exponent 1, the harmonic series is taken from it."""
    base, steps = special.shifted(start)
    skipped = sum(((base + k) ** -exponent for k in range(min(steps, 0), max(steps, 0))), ZERO)
    whole: Formula
    if exponent > 1 and base in (ONE, HALF):
        whole = times(fmpq(2**exponent - 1 if base == HALF else 1), call("zeta", fmpq(exponent)))
    elif exponent > 1:
        whole = special.named("hurwitz", arb(exponent).zeta(arb(base)), fmpq(exponent), base)
    elif base.q <= 4:
        # Gauss's formula for the digamma function.
        logarithm = call("ln", fmpq({1: 1, 2: 4, 3: 27, 4: 8}[int(base.q)]))
        whole = times(HALF if base.q == 3 else ONE, logarithm)
        if base.q > 2:
            angle = times(base, PI)
            whole = add(whole, times(times(HALF, PI), over(call("cos", angle), call("sin", angle))))
    else:
        whole = special.named("harmonic", arb(1).digamma() - arb(base).digamma(), base)
    return subtract(whole, skipped if steps > 0 else -skipped)


def _of_fractions(quotient: Quotient, first: fmpq) -> list[tuple[fmpq, fmpq, int]]:
    """Its partial fractions, each as weight / (start+k)^exponent, where k counts from 0."""
    found = list(partial_fractions(quotient))
    if any(factor.degree() > 1 for _, factor, _ in found):
        raise _not_in_table()
    return [(top[0], factor[0] + first, exponent) for top, factor, exponent in found]


def _lerch(ratio: Number, exponent: int, start: fmpq) -> Formula:
    """The sum of ratio^k / (start+k)^exponent."""
    if ratio == ONE:
        return _hurwitz(exponent, start)
    if ratio == -ONE:
        halves = (_hurwitz(exponent, (start + k) / 2) for k in (0, 1))
        return over(subtract(*halves), fmpq(2**exponent))
    if exponent == 1 and start.q == 1 and 0 < start < _MOST_SKIPPED:
        head = [over(power(ratio, fmpq(k)), fmpq(k)) for k in range(1, int(start.p))]
        return over(
            add(call("ln", subtract(ONE, ratio)), total(head)), times(-ONE, power(ratio, start))
        )
    raise _not_in_table()


def _without_factorial(term: _Term, first: fmpq) -> Formula:
    ratio, whole = term.ratio, term.quotient[0] // term.quotient[1]
    fractions = _of_fractions(term.quotient, first)
    order = scalars.compare(scalars.absolute(ratio), ONE)
    is_harmonic = ratio == ONE and sum(weight for weight, _, count in fractions if count == 1) != 0
    converges_slowly = ratio in (ONE, -ONE) and whole.is_zero() and not is_harmonic
    if not (order < 0 or converges_slowly):
        raise _not_in_table()
    found = [times(weight, _lerch(ratio, count, start)) for weight, start, count in fractions]
    for k, difference in enumerate(_differences(whole, first)):
        weight = over(power(ratio, fmpq(k)), power(subtract(ONE, ratio), fmpq(k + 1)))
        found.append(times(difference, weight))
    return times(power(ratio, first), total(found))


def _over_factorial(term: _Term, first: fmpq, step: fmpq, shift: fmpq) -> Formula:
    """A sum over (step·n+shift)!: the exponential series, less the terms before the first."""
    (top, bottom), ratio = term.quotient, term.ratio
    polynomial, rest = divmod(top, bottom)
    starts_early = 0 <= step * first + shift < _MOST_SKIPPED
    if not (rest.is_zero() and step in (1, 2) and shift.q == 1 and starts_early):
        raise _not_in_table()
    start = -fmpq((shift / step).floor())

    def own(n: fmpq) -> Formula:
        return times(polynomial(n) / factorial(int(step * n + shift)), power(ratio, n))

    if step == 1:
        weights = enumerate(_differences(polynomial, start))
        found = [times(each / factorial(k), power(ratio, fmpq(k))) for k, each in weights]
        whole = times(call("exp", ratio), total(found))
    elif polynomial.degree() == 0:
        root, is_odd = power(call("abs", ratio), HALF), bool(shift.p % 2)
        if scalars.sign(ratio) < 0:
            whole = call("sin" if is_odd else "cos", root)
        else:
            growing = call("exp", root)
            whole = times(HALF, add(growing, over(-ONE if is_odd else ONE, growing)))
        whole = times(polynomial[0], over(whole, root) if is_odd else whole)
    else:
        raise _not_in_table()
    head = [own(start + k) for k in range(int(first - start))]
    return subtract(times(power(ratio, start), whole), total(head))


def exact_sum(body: Formula, first: fmpq) -> Formula:
    """The sum from a whole number to infinity. Raises `Undecided` if none is found."""
    sums = []
    for term in _terms(body):
        bottom = term.quotient[1]
        if bottom.is_zero() or any(n.q == 1 and n >= first for n in rational_roots(bottom)):
            raise _not_in_table()
        match term.factorial:
            case None:
                found = _without_factorial(term, first)
            case (step, shift, -1):
                found = _over_factorial(term, first, step, shift)
            case _:
                raise _not_in_table()
        sums.append(times(term.factor, found))
    return total(sums)
