"""A fixed choice of points from an infinite range, simplest first."""

from collections.abc import Iterable
from functools import partial
from itertools import islice, pairwise

from flint import fmpq

from claimbook.algebra.errors import Undecided
from claimbook.algebra.evaluation import ranges
from claimbook.algebra.evaluation.run import Place, Run
from claimbook.algebra.limits import spend
from claimbook.algebra.names.resolving import Unexpanded, Variable
from claimbook.algebra.tree.nodes import Chain, Clause, Range, walk
from claimbook.algebra.values import sets
from claimbook.algebra.values.kinds import (
    Combined,
    FiniteSet,
    Infinity,
    Interval,
    NumberSet,
    Scalar,
    Set,
    Value,
    rational,
)
from claimbook.algebra.values.numbers import elementary, scalars
from claimbook.algebra.verdicts.domains import Domains

_PER_VARIABLE = {1: 64, 2: 14, 3: 6, 4: 4}
"""How many samples each variable gets, by the number of variables."""
_FRACTIONS = [
    fmpq(text)
    for text in """0 1 -1 1/2 2 -7/3 3 -2 -1/2 1/3 10 9/10 3/2 1/10 -3 4 5 2/3 1/4 -10 7/5 1/100
    99/100 -1/10 22/7 6 7 -5/4 41 100 -100 1/1000 37/11 -53/17 101/100 5/8""".split()  # noqa: SIM905
]
_WHOLE = [fmpq(sign * n) for n in range(64) for sign in (1, -1)][1:]
_PARTS = [
    fmpq(n, d) for n, d in ((0, 1), (1, 1), (1, 2), (1, 3), (9, 10), (1, 100), (5, 7), (99, 100))
]
"""The shares of the way across a finite interval at which it is sampled."""
_OFFSETS = [fmpq(text) for text in ("0", "1/64", "-1/64", "7/2", "-7/2")]


class Sampler:
    def __init__(self, variables: int, domains: Domains, hints: Iterable[fmpq] = ()) -> None:
        self.count = _PER_VARIABLE.get(variables, 3 if variables < 7 else 2)
        self.hints = list(hints)
        """Points at which algebra suggests that something changes."""
        self.was_used = self.has_reals = False
        self._domains = domains

    def values(self, step: Range, place: Place) -> Iterable[Value]:
        collection = self._domains.infinite(step, place)
        if collection is None:
            return ranges.finite_values(step, place)
        self.was_used = True
        self.has_reals |= isinstance(collection, Interval) or (
            isinstance(collection, NumberSet) and collection.letter == "R"
        )
        spend(200 + 10 * len(self.hints))
        usual = islice(
            (x for x in _candidates(collection) if sets.contains(collection, x)), self.count
        )
        near = dict.fromkeys(x for hint in self.hints for x in _around(hint))
        hinted = islice((x for x in near if sets.contains(collection, x)), 2 * self.count)
        return sets.finite([*usual, *hinted]).members


def bounds_in(clause: Clause, run: Run) -> list[fmpq]:
    """Points near the numbers that the conditions compare with, which samples might not reach."""
    found: list[fmpq] = []
    chains = [part for part in walk(clause) if isinstance(part, Chain)]
    for side in (side for chain in chains for side in chain.sides):
        if any(isinstance(part, Variable | Unexpanded) for part in walk(side)):
            continue
        try:
            bound = rational(run.settle(partial(run.top().value, side)))
        except Undecided:
            continue
        found += [bound + offset for offset in _OFFSETS]
    return found


def _around(point: fmpq) -> list[fmpq]:
    whole = fmpq(point.floor())
    return [point, whole, whole + 1, whole - 1]


def _candidates(collection: Set) -> list[Value]:
    if isinstance(collection, Combined):
        spend(500)
        return _candidates(collection.left) + _candidates(collection.right)
    if isinstance(collection, FiniteSet):
        return list(collection.members)
    if isinstance(collection, Interval):
        return [*_across(collection), *_FRACTIONS]
    if collection.letter == "Z":
        return list(_WHOLE)
    if collection.letter != "C":
        return list(_FRACTIONS)
    unit = elementary.imaginary_unit()
    pairs = pairwise(_FRACTIONS[:9])
    return [x for a, b in pairs for x in (a, scalars.add(a, scalars.multiply(b, unit)))]


def _across(interval: Interval) -> list[Scalar]:
    low, high = interval.low, interval.high
    if isinstance(low, Infinity):
        return (
            []
            if isinstance(high, Infinity)
            else [scalars.subtract(high, abs(x)) for x in _FRACTIONS]
        )
    if isinstance(high, Infinity):
        return [scalars.add(low, abs(x)) for x in _FRACTIONS]
    width = scalars.subtract(high, low)
    return [scalars.add(low, scalars.multiply(part, width)) for part in _PARTS]
