"""Integrals from finitely many values, where Arb's integrator can't go. None of this is a proof."""

from contextlib import suppress
from functools import cache
from itertools import pairwise

from flint import arb, ctx

from claimbook.algebra.analysis.estimates import Diverges, Real, is_steady, series, settled
from claimbook.algebra.errors import Inconclusive

_BITS = 512
_REACH = 11
"""How many half steps the double-exponential rule may go in each direction."""
_LEVELS = 8
"""It gives up before its step has been halved so many times."""
_NEGLIGIBLE = 1e-20
_GAUSS_ORDERS = (12, 18, 28)
_HALF_WAVE_ORDER = 44
_HEAD = 1000
"""How many terms of a slow series are added up before the rest is taken for an integral."""
_MOST_HARMONICS = 8


def integral(function: Real, points: list[arb], frequencies: list[arb]) -> arb:
    """The integral from the first point to the last, cut at the others.

    Each piece has to converge, so a principal value won't do. `frequencies` are those of its waves.
    """
    if len(points) == 2 and not any(each.is_finite() for each in points):
        points = [points[0], arb(0), points[1]]
    total, signs = arb(0), set()
    with ctx.workprec(_BITS):
        for low, high in pairwise(points):
            try:
                total += _piece(function, low, high, frequencies)
            except Diverges as divergence:
                signs.add(divergence.sign)
    if len(signs) > 1:
        raise Inconclusive("parts of this integral seem to diverge with opposite signs")
    if signs:
        raise Diverges(signs.pop())
    return total


def slow_series(term: Real, first: int) -> arb:
    """The tail of a series of smooth terms is nearly an integral, by Euler and Maclaurin."""
    totals = []
    for stop in (first + _HEAD, first + 2 * _HEAD):
        tail = integral(term, [arb(stop) - 0.5, arb.pos_inf()], [])
        terms = [term(arb(n)) for n in range(first, stop + 1)]
        totals.append(sum(terms[:-1], tail) + (terms[-1] - terms[-2]) / 24)
    if (found := settled(*totals)) is None:
        raise Inconclusive("the partial sums do not settle")
    return found


def _piece(function: Real, low: arb, high: arb, frequencies: list[arb]) -> arb:
    if not low.is_finite():
        return _piece(lambda x: function(-x), -high, -low, frequencies)
    if high.is_finite():
        with suppress(Inconclusive):
            return _gauss(function, low, high)
    elif frequencies:
        with suppress(Inconclusive, Diverges):
            return _double_exponential(function, low, high)
        return _by_half_waves(function, low, frequencies)
    return _double_exponential(function, low, high)


@cache
def _legendre(order: int) -> list[tuple[arb, arb]]:
    return [arb.legendre_p_root(order, k, weight=True) for k in range(order)]


def _gauss(function: Real, low: arb, high: arb) -> arb:
    middle, half, previous = (low + high) / 2, (high - low) / 2, arb.nan()
    for order in _GAUSS_ORDERS:
        values = [function(middle + half * x) * weight * half for x, weight in _legendre(order)]
        total, size = sum(values, arb(0)), sum(map(abs, values), arb(0))
        if (found := settled(previous, total, size)) is not None:
            return found + arb(0, (size * _NEGLIGIBLE).upper())
        previous = total
    raise Inconclusive("the quadrature does not settle")


def _by_half_waves(function: Real, low: arb, frequencies: list[arb]) -> arb:
    """An oscillating tail is a series, with a term for each half of its period."""
    slowest = min(frequencies, key=arb.mid)
    multiples = [each / slowest for each in frequencies]
    if not all(each.contains_integer() and each < _MOST_HARMONICS for each in multiples):
        raise Inconclusive("this integrand oscillates with no short period")
    # The half waves of cos x add up to nothing, though its integral has no limit.
    near, far = (sum((abs(function(arb(2) ** k + j)) for j in range(8)), arb(0)) for k in (40, 400))
    if not (far < near / 5 or far < 1e-50):
        raise Inconclusive("this integrand oscillates, and does not seem to tend to zero")
    step = arb.pi() / slowest
    head = _double_exponential(function, low, low + 3 * step)

    def term(n: arb) -> arb:
        # Acceleration magnifies errors, so this takes far more digits than are wanted in the end.
        points = (
            (low + (n + (1 + x) / 2) * step, weight) for x, weight in _legendre(_HALF_WAVE_ORDER)
        )
        return sum((function(x) * weight for x, weight in points), arb(0)) * step / 2

    return head + series(term, 3)


@cache
def _node(step: int, level: int) -> tuple[arb, arb]:
    """A point of the exp-sinh rule on (0, ∞), with its weight."""
    t = arb(step) / 2**level
    u = (t.sinh() * arb.pi() / 2).exp().mid()
    return u, u * t.cosh() * arb.pi() / 2


def _double_exponential(function: Real, low: arb, high: arb) -> arb:
    """It copes with an infinite upper end, and with a singularity at either."""

    def stretched(u: arb) -> arb:
        if not high.is_finite():
            return function(low + u)
        share, width = 1 / (1 + u * u), high - low
        return function(high - width * share) * width * 2 * u * share * share

    def term(step: int, level: int) -> arb:
        u, weight = _node(step, level)
        return stretched(u) * weight

    values, reaches = [term(0, 1)], []
    for direction in (-1, 1):
        small = 0
        for count in range(1, _REACH + 1):
            values.append(term(direction * count, 1))
            is_small = count > 2 and abs(values[-1]) <= _NEGLIGIBLE * sum(map(abs, values), arb(0))
            small = small + 1 if is_small else 0
            if small > 1 or (small and count > 6):
                break
        if not small and not all(each.is_finite() for each in values[:5]):
            raise Inconclusive("this integrand has no value on a part of its range")
        if not small:
            raise _divergence(stretched)
        reaches.append(direction * count)
    previous = arb.nan()
    for level in range(2, _LEVELS):
        first, last = (reach * 2 ** (level - 1) for reach in reaches)
        values += [term(step, level) for step in range(first + 1, last, 2)]
        total, size = (sum(each, arb(0)) / 2**level for each in (values, map(abs, values)))
        if (found := settled(previous, total, size)) is not None:
            return found + arb(0, (size * 10 * _NEGLIGIBLE).upper())
        if not (previous := total).is_finite():
            break
    raise Inconclusive("the quadrature does not settle, so the integral may not exist")


def _divergence(function: Real) -> Diverges | Inconclusive:
    """What to raise for an integral over (0, ∞) that is not negligible at one end."""
    signs = set()
    for far in (arb(2), arb(0.5)):
        weights = [function(far**k) * far**k for k in range(40, 81, 4)]
        signs |= {sign for sign in (1, -1) if is_steady([sign * each for each in weights])}
    if len(signs) == 1:
        return Diverges(signs.pop())
    return Inconclusive("the quadrature does not settle, so the integral may not exist")
