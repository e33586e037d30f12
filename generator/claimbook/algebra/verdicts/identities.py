"""Proofs for every value of a free variable.

An equation holds if the sides cancel, and an inequality if the sign of every factor of their
difference is evident. Either way, both sides must have a value throughout the range.
"""

from collections.abc import Iterable

from flint import fmpq
from msgspec.structs import replace

from claimbook.algebra.errors import Undecided
from claimbook.algebra.evaluation import ranges
from claimbook.algebra.evaluation.run import Place, Run
from claimbook.algebra.tree.nodes import And, Chain, Clause, Node, Or, Range
from claimbook.algebra.values.equality import entries_alike
from claimbook.algebra.values.kinds import (
    ONE,
    SCALARS,
    Interval,
    NumberSet,
    Scalar,
    Set,
    Value,
    scalar,
)
from claimbook.algebra.values.numbers import scalars, symbolic
from claimbook.algebra.verdicts.comparisons import Comparison
from claimbook.algebra.verdicts.domains import Domains
from claimbook.algebra.verdicts.signs import Region

_WANTED = {"=": {0}, r"\ne": {-1, 1}, "<": {-1}, r"\le": {-1, 0}, ">": {1}, r"\ge": {0, 1}}


class Prover:
    def __init__(self, clause: Clause, domains: Domains, run: Run) -> None:
        self._run, self._domains = run, domains
        self._ranges = replace(clause, steps=tuple(s for s in clause.steps if isinstance(s, Range)))
        self._conditions = [step for step in clause.steps if not isinstance(step, Range)]
        self._sets: dict[int, Set] = {}
        self.hints: list[fmpq] = []
        """Roots and points between them, where a counterexample is likely."""
        self.has_hidden_root = False
        """Something that must not be zero may be so at an irrational point, which samples miss."""

    def proves(self, wanted: list[Comparison]) -> bool:
        run = self._run
        try:
            run.free_variables = len(self._ranges.steps)
            return run.settle(lambda: self._proves(wanted)) is True
        except Undecided:
            return False
        finally:
            run.free_variables, run.has_free_integers = 0, False
            run.meter.symbols = None
            run.spans.clear()

    def _values(self, step: Range, place: Place) -> Iterable[Value]:
        domain = self._domains.infinite(step, place)
        if domain is None:
            return ranges.finite_values(step, place)
        index = self._ranges.steps.index(step)
        self._sets[index] = domain
        is_dense = isinstance(domain, Interval) or (
            isinstance(domain, NumberSet) and domain.letter != "Z"
        )
        self._run.has_free_integers |= not is_dense
        return (symbolic.variable(index),)

    def _proves(self, wanted: list[Comparison]) -> bool:
        run, requirements = self._run, symbolic.notes().requirements
        for place in ranges.cases(self._ranges, run.top(), self._values, varies=True):
            region = Region(self._sets, self.hints)
            if not all(self._assume(condition, place, region) for condition in self._conditions):
                continue
            requirements.clear()
            run.spans.clear()
            proved = [self._holds(comparison, place, region) for comparison in wanted]
            for each in list(requirements):
                signs = {1} if each.is_positive else {-1, 1}
                proved.append(self._has_signs(each.expression, signs, region, each.is_positive))
            proved += [self._counts_up(first, last, region) for first, last in run.spans]
            if not all(proved):
                return False
        return True

    def _has_signs(
        self, value: Scalar, wanted: set[int], region: Region, zero_may_do: bool = False
    ) -> bool:
        region.met_irrational_root = False
        signs = region.signs(value)
        is_hidden = region.met_irrational_root and 0 in signs - wanted
        self.has_hidden_root |= is_hidden and not zero_may_do
        return signs <= wanted

    def _assume(self, condition: Node, place: Place, region: Region) -> bool:
        """Tells the region of a condition, and returns False if it rules this case out.

        To ignore a condition is safe: it only leaves more to prove.
        """
        match condition:
            case And(parts) | Or((_,) as parts):
                return all(self._assume(part, place, region) for part in parts)
        try:
            return place.value(condition) is not False
        except Undecided as problem:
            if problem.kind == "limit":
                raise
        if not isinstance(condition, Chain) or condition.modulus:
            return True
        sides = condition.sides
        for relation, left, right in zip(condition.relations, sides, sides[1:], strict=False):
            try:
                difference = _difference(place.value(left), place.value(right))
            except Undecided:
                continue
            if relation in _WANTED:
                region.assume(difference, _WANTED[relation])
        return True

    def _holds(self, comparison: Comparison, place: Place, region: Region) -> bool:
        wanted = _WANTED.get(comparison.relation)
        if wanted is None or comparison.modulus:
            return False
        left, right = map(place.value_as_written, comparison.trees)
        if isinstance(left, SCALARS) or comparison.relation != "=":
            return self._has_signs(_difference(left, right), wanted, region)
        a, b = entries_alike(left, right)
        return len(a) == len(b) and all(_difference(x, y) == 0 for x, y in zip(a, b, strict=True))

    @staticmethod
    def _counts_up(first: Scalar, last: Scalar, region: Region) -> bool:
        length = _difference(scalars.add(last, ONE), first)
        return all(map(region.is_whole, (first, last))) and -1 not in region.signs(length)


def _difference(left: Value, right: Value) -> Scalar:
    return scalars.subtract(scalar(left), scalar(right))
