"""Proofs for every value of a free variable, where both sides are rational functions.

An equation holds if the sides cancel, and an inequality if the sign of every factor of their
difference is evident. Either way, nothing that was divided by may vanish in the range.
"""

from collections.abc import Iterable

from flint import fmpq

from claimbook.algebra.equality import entries_alike
from claimbook.algebra.errors import Undecided
from claimbook.algebra.evaluation import ranges
from claimbook.algebra.evaluation.run import Place, Run
from claimbook.algebra.numbers import scalars, symbolic
from claimbook.algebra.numbers.symbolic import Function
from claimbook.algebra.syntax.clauses import RANGES
from claimbook.algebra.syntax.tree import Node
from claimbook.algebra.values import ONE, SCALARS, Interval, NumberSet, Set, Value, scalar
from claimbook.algebra.verdicts.comparisons import Comparison
from claimbook.algebra.verdicts.samples import infinite_range
from claimbook.algebra.verdicts.signs import Region

_WANTED = {"=": {0}, r"\ne": {-1, 1}, "<": {-1}, r"\le": {-1, 0}, ">": {1}, r"\ge": {0, 1}}


class Prover:
    def __init__(self, clause: Node, run: Run) -> None:
        self._run = run
        self._ranges = Node("clause", tuple(s for s in clause.args if s.kind in RANGES))
        self._conditions = [step for step in clause.args if step.kind not in RANGES]
        self._domains: dict[int, Set] = {}
        self.hints: list[fmpq] = []
        """Roots and points between them, where a counterexample is likely."""

    def proves(self, wanted: list[Comparison]) -> bool:
        run = self._run
        try:
            run.free_variables = len(self._ranges.args)
            return run.settle(lambda: self._proves(wanted)) is True
        except Undecided:
            return False
        finally:
            run.free_variables, run.has_free_integers = 0, False
            run.meter.divisors.clear()
            run.spans.clear()

    def _values(self, step: Node, place: Place) -> Iterable[Value]:
        domain = infinite_range(step, place)
        if domain is None:
            return ranges.finite_values(step, place)
        index = self._ranges.args.index(step)
        self._domains[index] = domain
        is_dense = isinstance(domain, Interval) or (
            isinstance(domain, NumberSet) and domain.letter != "Z"
        )
        self._run.has_free_integers |= not is_dense
        return (symbolic.variable(index),)

    def _proves(self, wanted: list[Comparison]) -> bool:
        run = self._run
        run.met_log, run.meter.doubt = False, None
        for place in ranges.cases(self._ranges, run.place({}), self._values):
            region = Region(self._domains, self.hints)
            if not all(self._assume(condition, place, region) for condition in self._conditions):
                continue
            run.meter.divisors.clear()
            run.spans.clear()
            proved = [self._holds(comparison, place, region) for comparison in wanted]
            proved += [0 not in region.signs(symbolic.quotient(d)) for d in run.meter.divisors]
            proved += [self._counts_up(first, last, region) for first, last in run.spans]
            if not all(proved):
                return False
        return not (run.met_log or run.meter.doubt)

    def _assume(self, condition: Node, place: Place, region: Region) -> bool:
        """Learn from a condition. To ignore one is safe: it only leaves more to prove."""
        if condition.kind == "and" or (condition.kind == "or" and len(condition.args) == 1):
            return all(self._assume(part, place, region) for part in condition.args)
        try:
            return place.value(condition) is not False
        except Undecided as problem:
            if problem.kind == "limit":
                raise
        sides = condition.args if condition.kind == "chain" else ()
        for relation, left, right in zip(condition.words, sides, sides[1:], strict=False):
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
        left, right = (place.value(side.require()) for side in (comparison.left, comparison.right))
        if isinstance(left, SCALARS) or comparison.relation != "=":
            return region.signs(_difference(left, right)) <= wanted
        a, b = entries_alike(left, right)
        return len(a) == len(b) and all(_difference(x, y) == 0 for x, y in zip(a, b, strict=True))

    @staticmethod
    def _counts_up(first: Value, last: Value, region: Region) -> bool:
        length = _difference(scalars.add(scalar(last), ONE), first)
        ends = (scalars.function(first), scalars.function(last))
        return all(map(region.is_whole, ends)) and -1 not in region.signs(length)


def _difference(left: Value, right: Value) -> Function:
    return scalars.function(scalars.subtract(scalar(left), scalar(right)))
