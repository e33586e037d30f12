"""Limits and series from finitely many values. None of this is a proof.

Each result is an interval whose radius is the disagreement between two approximations.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate, chain, pairwise
from math import comb

from flint import arb

from claimbook.algebra.errors import Inconclusive
from claimbook.algebra.limits import spend

Real = Callable[[arb], arb]
_TOLERANCE = 1e-12
_TERMS = 60
_FAR = range(100, 201, 10)
"""The powers of two at which a function is taken to have come near its limit."""
_LATE = [2**k + k for k in range(40, 52)]
"""The indices, of both parities, at which a series is taken to show how it ends."""
_MOST_TERMS = 4000
_GROUPS = (1, 2, 4)
"""Terms whose signs have a period are regular once they are added up in groups of that size."""


class Diverges(Exception):
    """The value seems to be infinite, with this sign."""

    def __init__(self, sign: int) -> None:
        self.sign = sign


def settled(rough: arb, fine: arb, scale: arb | None = None) -> arb | None:
    """The finer of two approximations, with a margin of error. None if they differ too much."""
    error = abs(fine - rough).upper()
    if not error <= _TOLERANCE * (abs(fine.mid()) if scale is None else scale):
        return None
    return fine + arb(0, 4 * error + abs(fine).upper() * 1e-30)


def _require_bounded(values: list[arb]) -> None:
    """Raises `Diverges` if they move one way, by steps that do not shrink."""
    steps = [b - a for a, b in pairwise(values)]
    for sign in (1, -1):
        if sign * steps[0] > 0.01 and is_steady([sign * step for step in steps]):
            raise Diverges(sign)


def is_steady(values: Iterable[arb]) -> bool:
    """Whether they are positive and do not fall. Give it many, so that no wave passes by chance."""
    first = next(rest := iter(values))
    return bool(first > 0) and all(b > a * 0.99999 for a, b in pairwise(chain([first], rest)))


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
        values = [function(point + direction * step) for step in steps]
        if not side and not any(each.is_finite() for each in values):
            continue  # as for a root at 0, the point is an end of the domain
        try:
            found.append(_approached(values))
        except Diverges as divergence:
            signs.add(divergence.sign)
    if len(signs) == 1 and not found:
        raise Diverges(signs.pop())
    if signs or not found or not found[0].overlaps(found[-1]):
        raise Inconclusive("the limits from the two sides seem to differ")
    return found[0].union(found[-1])


def _approached(values: list[arb]) -> arb:
    _require_bounded(values)
    middle, last = values[len(values) // 2], values[-1]
    is_falling = abs(last) < abs(middle) / 100 or all(each.contains(0) for each in values)
    if all(abs(each) < _TOLERANCE for each in values) and is_falling:
        return arb(0, abs(middle).upper())
    found = settled(middle, last)
    if found is None or any(settled(each, last) is None for each in values):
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

    if (found := settled(through(range(20, 37)), through(range(20, 41)))) is None:
        raise Inconclusive("the values do not settle on a limit")
    return found


def series(term: Real, first: int) -> arb:
    late = cache(lambda n: term(arb(n)))
    # Acceleration gives a value to divergent series too, so the late terms are looked at first.
    divergence = next((s for s in (1, -1) if is_steady(s * n * late(n) for n in _LATE)), 0)
    if not (divergence or _tends_to_zero(late)):
        raise Inconclusive("the terms of this series do not seem to tend to zero")
    terms = [term(arb(first + k)) for k in range(_TERMS)]
    if not all(each.is_finite() for each in terms):
        raise Inconclusive("a term of this series has no value")
    if divergence:
        raise Diverges(divergence)
    is_fast = all(abs(late(n)) < 1e-300 for n in _LATE)
    if is_fast and (found := _added_up(term, first, terms)) is not None:
        return found
    for group in _GROUPS:
        terms += [term(arb(first + k)) for k in range(len(terms), group * _TERMS)]
        grouped = [sum(terms[k * group : (k + 1) * group], arb(0)) for k in range(_TERMS)]
        sums = list(accumulate(grouped))
        # A hump of terms that is still to come would be missed.
        if abs(grouped[-1]) < abs(grouped[_TERMS // 2]):
            rough, fine = (_levin(grouped, sums, stop) for stop in (_TERMS - 10, _TERMS))
            if (found := settled(rough, fine)) is not None:
                return found
    raise Inconclusive("the partial sums do not settle")


def _tends_to_zero(term: Callable[[int], arb]) -> bool:
    """Terms may fall as slowly as one over a logarithm, and then only much later ones show it."""
    return all(abs(term(n)) < 1e-5 for n in _LATE) or all(
        abs(term(n**10)) < abs(term(n)) / 5 for n in _LATE[:4]
    )


def _added_up(term: Real, first: int, terms: list[arb]) -> arb | None:
    """For terms that fall faster than any power. Those that are computed join `terms`."""
    while len(terms) < _MOST_TERMS:
        size, tail = (sum(map(abs, part), arb(0)) for part in (terms, terms[len(terms) // 2 :]))
        if tail <= size * 1e-16:
            return sum(terms, arb(0)) + arb(0, tail.upper())
        if not size.is_finite():
            raise Inconclusive("a term of this series has no value")
        terms += [term(arb(first + k)) for k in range(len(terms), 2 * len(terms))]
    return None


def _levin(terms: list[arb], sums: list[arb], stop: int) -> arb:
    """Levin's u-transform, which leaves out the first terms because they are often irregular."""
    spend(5 * stop)
    start, top, bottom = 10, arb(0), arb(0)
    order = stop - start - 1
    for k, n in enumerate(range(start, stop)):
        weight = (-1) ** k * comb(order, k) * (n + 1) ** (order - 2) / terms[n]
        top, bottom = top + weight * sums[n], bottom + weight
    return top / bottom
