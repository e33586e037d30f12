"""Limits, series and integrals from finitely many values. None of this is a proof.

Each result is an interval whose radius is the disagreement between two approximations.
"""

from collections.abc import Callable
from functools import cache
from itertools import accumulate, pairwise
from math import comb

from flint import arb, ctx

from claimbook.algebra.errors import Inconclusive
from claimbook.algebra.limits import spend

Real = Callable[[arb], arb]
_TOLERANCE = 1e-12
_TERMS = 60
_FAR = range(100, 201, 10)
"""The powers of two at which a function is taken to have come near its limit."""
_QUADRATURE_BITS = 320
_REACH = 4.5
_LEVELS = 7


class Diverges(Exception):
    def __init__(self, sign: int) -> None:
        self.sign = sign


def _settled(rough: arb, fine: arb, scale: arb | None = None) -> arb | None:
    error = abs(fine - rough).upper()
    if not error <= _TOLERANCE * (abs(fine.mid()) if scale is None else scale):
        return None
    return fine + arb(0, 4 * error + abs(fine).upper() * 1e-30)


def _require_bounded(values: list[arb]) -> None:
    """Raises `Diverges` if they move one way, by steps that do not shrink."""
    steps = [b - a for a, b in pairwise(values)]
    for sign in (1, -1):
        if sign * steps[0] > 0.01 and _is_steady([sign * step for step in steps]):
            raise Diverges(sign)


def _is_steady(values: list[arb]) -> bool:
    """Positive, and not falling. It takes many values, so that no wave passes by chance."""
    return bool(values[0] > 0) and all(b > a * 0.999 for a, b in pairwise(values))


def limit(function: Real, point: arb, side: int, *, is_whole: bool) -> arb:
    if not point.is_finite():
        sign = 1 if point > 0 else -1
        # Whole numbers of both parities, or points that no period is likely to divide.
        far = [arb(2**k + k // 10) if is_whole else arb(3).sqrt() * 2**k for k in _FAR]
        return _approached([function(sign * x) for x in far])
    steps = [arb(3).sqrt() / 2**k for k in _FAR]
    found: list[arb] = []
    signs = set()
    for direction in (side,) if side else (1, -1):
        try:
            found.append(_approached([function(point + direction * step) for step in steps]))
        except Diverges as divergence:
            signs.add(divergence.sign)
    if len(signs) == 1 and not found:
        raise Diverges(signs.pop())
    if signs or not found[0].overlaps(found[-1]):
        raise Inconclusive("the limits from the two sides seem to differ")
    return found[0].union(found[-1])


def _approached(values: list[arb]) -> arb:
    _require_bounded(values)
    middle, last = values[len(values) // 2], values[-1]
    if all(abs(each) < _TOLERANCE for each in values) and abs(last) < abs(middle) / 100:
        return arb(0, abs(middle).upper())
    found = _settled(middle, last)
    if found is None or any(_settled(each, last) is None for each in values):
        raise Inconclusive("the values do not settle on a limit")
    return found


def extrapolated(sequence: Real) -> arb:
    """Richardson's method, for a sequence whose late terms are too costly to compute."""
    values = {n: sequence(arb(n)) for n in range(20, 41)}

    def through(points: range) -> arb:
        order = len(points) - 1
        terms = (
            (-1) ** (order - k) * comb(order, k) * n**order * values[n]
            for k, n in enumerate(points)
        )
        return sum(terms, arb(0)) / arb.fac_ui(order)

    if (found := _settled(through(range(20, 37)), through(range(20, 41)))) is None:
        raise Inconclusive("the values do not settle on a limit")
    return found


def series(term: Real, first: int) -> arb:
    terms = [term(arb(first + k)) for k in range(_TERMS)]
    if not all(each.is_finite() for each in terms):
        raise Inconclusive("a term of this series has no value")
    # Acceleration gives a value to divergent series too, so the late terms are looked at first.
    late = [(n, term(arb(n))) for n in (2**k + k for k in range(40, 52))]
    for sign in (1, -1):
        if _is_steady([sign * n * value for n, value in late]):
            raise Diverges(sign)
    if not all(abs(value) < 1e-5 for _, value in late):
        raise Inconclusive("the terms of this series do not seem to tend to zero")
    sums = list(accumulate(terms))
    if all(each.is_zero() for each in [*terms[_TERMS // 2 :], *(value for _, value in late)]):
        return sums[-1]
    # A hump of terms that is still to come would be missed.
    if abs(terms[-1]) < abs(terms[_TERMS // 2]):
        found = _settled(_levin(terms, sums, _TERMS - 10), _levin(terms, sums, _TERMS))
        if found is not None:
            return found
    raise Inconclusive("the partial sums do not settle")


def _levin(terms: list[arb], sums: list[arb], stop: int) -> arb:
    """Levin's u-transform, which leaves out the first terms because they are often irregular."""
    spend(5 * stop)
    start, top, bottom = 10, arb(0), arb(0)
    order = stop - start - 1
    for k, n in enumerate(range(start, stop)):
        weight = (-1) ** k * comb(order, k) * (n + 1) ** (order - 2) / terms[n]
        top, bottom = top + weight * sums[n], bottom + weight
    return top / bottom


@cache
def _nodes(level: int) -> list[tuple[arb, arb]]:
    """The points on (0, ∞) that this level of the exp-sinh rule adds, with their weights."""
    count = int(_REACH * 2**level)
    steps = [arb(k) / 2**level for k in range(-count, count + 1) if k % 2 or not level]
    points = [(t.sinh() * arb.pi() / 2).exp().mid() for t in steps]
    return [(u, u * t.cosh() * arb.pi() / 2) for u, t in zip(points, steps, strict=True)]


def integral(function: Real, low: arb, high: arb) -> arb:
    """Double-exponential quadrature, which copes with infinite ranges and singular ends."""

    def stretched(u: arb) -> arb:
        if low.is_finite() and high.is_finite():
            share, width = 1 / (1 + u * u), high - low
            return function(high - width * share) * width * 2 * u * share * share
        if low.is_finite():
            return function(low + u) if high > 0 else -function(low - u)
        return function(high - u) if low < 0 else -function(high + u)

    if not (low.is_finite() or high.is_finite()):
        # Each half has to converge: a principal value is not an integral.
        try:
            return integral(function, low, arb(0)) + integral(function, arb(0), high)
        except Diverges:
            raise Inconclusive("one half of this integral seems to diverge") from None
    with ctx.workprec(_QUADRATURE_BITS):
        _require_small_tails(stretched)
        total = size = previous = arb(0)
        for level in range(_LEVELS):
            for u, weight in _nodes(level):
                value = stretched(u) * weight
                total, size = total + value, size + abs(value)
            current = total / 2**level
            if not current.is_finite():
                break
            if level > 1 and (found := _settled(previous, current, size / 2**level)) is not None:
                return found + arb(0, (size * 1e-20).upper())
            previous = current
    raise Inconclusive("the quadrature does not settle, so the integral may not exist")


def _require_small_tails(function: Real) -> None:
    signs = set()
    for far in (arb(2), arb(0.5)):
        weights = [function(far**k) * far**k for k in range(40, 81, 4)]
        for sign in (1, -1):
            if _is_steady([sign * weight for weight in weights]):
                signs.add(sign)
    if len(signs) == 1:
        raise Diverges(signs.pop())
    if signs:
        raise Inconclusive("this integral seems to diverge at both ends")
