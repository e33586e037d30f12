"""A claim under `for`: every case of a finite range, or a proof or samples for an infinite one."""

from itertools import repeat

from msgspec.structs import replace

from claimbook.algebra.errors import Inconclusive, Undecided, undefined, unsupported
from claimbook.algebra.evaluation import ranges
from claimbook.algebra.evaluation.run import Place, Run
from claimbook.algebra.readings import Strength, decide
from claimbook.algebra.tree.nodes import Clause
from claimbook.algebra.values.kinds import Value, is_plain, scalar
from claimbook.algebra.values.numbers import irrational, scalars
from claimbook.algebra.values.printing import shown
from claimbook.algebra.verdicts.assertion import Assertion
from claimbook.algebra.verdicts.comparisons import Comparison
from claimbook.algebra.verdicts.concluding import concluded, weakest
from claimbook.algebra.verdicts.deciding import STRENGTHS, Decider, Decision
from claimbook.algebra.verdicts.domains import Domains
from claimbook.algebra.verdicts.identities import Prover
from claimbook.algebra.verdicts.links import report, undecided_link
from claimbook.algebra.verdicts.samples import Sampler, bounds_in
from claimbook.verdict import FAILING, Link, Verdict

Witness = tuple[tuple[str, str], ...]
_LINK_COST = 10
_ENOUGH_SAMPLES = 10
_BETWEEN_SAMPLES = "the sides seem to meet at a point that no sample can be"


def over_cases(assertion: Assertion, written: Clause, run: Run) -> Verdict:
    clause = run.top().resolver().clause(written)

    def in_one_reading() -> Verdict:
        domains = Domains(assertion.trees())
        try:
            verdict = concluded(_draft(assertion, clause, domains, run), assertion, run.scope)
        except Undecided:
            if not domains.is_widened:
                raise
            verdict = Verdict("unchecked")
        # A wider range than the one that is usually meant counts only if it has a counterexample.
        if domains.is_widened and verdict.status not in FAILING:
            raise undefined("the wider range changes nothing")
        return verdict

    return decide(in_one_reading, _strength)


def _strength(verdict: Verdict) -> Strength:
    if verdict.obstacle == "uncovered":
        return Strength.NEARLY
    if verdict.obstacle:
        raise Undecided(verdict.obstacle, verdict.reason or "")
    return STRENGTHS[verdict.status]


def _draft(assertion: Assertion, clause: Clause, domains: Domains, run: Run) -> Verdict:
    sampler = Sampler(len(clause.variables), domains, bounds_in(clause, run))
    cases = _cases(clause, sampler, run)
    if not cases:
        why = (
            "no sample meets the conditions"
            if sampler.was_used
            else "this for covers no case at all"
        )
        raise Undecided("no-case", why)
    wanted = assertion.arrange(assertion.decider(cases[0]))
    if not sampler.was_used:
        return _tally(assertion, cases)
    prover = Prover(clause, domains, run)
    if assertion.modulus is None and prover.proves(wanted):
        return Verdict("confirmed", tuple(map(_general, _tally(assertion, cases[:1]).links)))
    if prover.hints:
        cases = _cases(
            clause, Sampler(len(clause.variables), domains, sampler.hints + prover.hints), run
        )
    draft = _tally(assertion, cases, sampled=True, is_real=sampler.has_reals)
    if prover.has_hidden_root and all(link.holds for link in draft.links):
        raise unsupported(_BETWEEN_SAMPLES)
    return replace(draft, status="tested")


def _cases(clause: Clause, sampler: Sampler, run: Run) -> list[Place]:
    found: list[Place] = []

    def collect() -> Value:
        found[:] = ranges.cases(clause, run.top(), sampler.values, varies=True)
        return True

    run.settle(collect)
    return found


def _tally(
    assertion: Assertion, cases: list[Place], *, sampled: bool = False, is_real: bool = False
) -> Verdict:
    """Stops at the first false case. Samples that are too costly end the sampling."""
    wanted = assertion.wanted
    tallies: list[_Tally] = []
    witness: Witness = ()
    inconclusive: list[Undecided] = []
    for count, place in enumerate(cases):
        decider = assertion.decider(place)
        place.run.meter.left -= _LINK_COST * len(wanted)
        decisions = [decider.decide(comparison) for comparison in wanted]
        if any(decision.status in FAILING for decision in decisions):
            found = map(report, wanted, decisions, repeat(decider))
            failed = tuple(link if link.holds is False else _general(link) for link in found)
            return Verdict("refuted", failed, witness=_witness(place), cases=count + 1)
        problems = [decision.problem for decision in decisions if decision.problem]
        exhausted = next((problem for problem in problems if problem.kind == "limit"), None)
        if exhausted and sampled and count >= _ENOUGH_SAMPLES:
            cases = cases[:count]
            break
        if exhausted:
            links = tuple(undecided_link(each.latex, exhausted) for each in wanted)
            return Verdict("unchecked", links, witness=_witness(place), cases=count)
        if sampled and problems and all(isinstance(each, Inconclusive) for each in problems):
            inconclusive.append(problems[0])
            continue
        witness = witness or (_witness(place) if problems else ())
        tallies = tallies or [*map(_Tally, wanted, decisions, repeat(decider))]
        for tally, decision in zip(tallies, decisions, strict=True):
            tally.add(decision, decider)
    judged = len(cases) - len(inconclusive)
    if inconclusive and judged < max(_ENOUGH_SAMPLES, len(inconclusive)):
        raise inconclusive[0]
    if is_real and any(tally.orders == {-1, 1} for tally in tallies):
        raise unsupported(_BETWEEN_SAMPLES)
    return Verdict("confirmed", tuple(t.link for t in tallies), witness=witness, cases=judged)


class _Tally:
    """One link over all cases so far, none of which is false."""

    def __init__(self, comparison: Comparison, first: Decision, decider: Decider) -> None:
        self._comparison, self._first = comparison, first
        self.link = report(comparison, first, decider)
        self.orders: set[int] = set()
        r"""For `\ne`, which side has been the larger. If each has, they may cross in between."""

    def add(self, decision: Decision, decider: Decider) -> None:
        link, values = self.link, decision.values or ()
        if self._comparison.relation == r"\ne" and values and all(map(_is_real, values)):
            self.orders.add(scalars.compare(*map(scalar, values)))
        if (
            link.holds
            and decision.status in ("unchecked", "rounded", "tested")
            and decision.status != link.status
        ):
            self.link = weakest((link, report(self._comparison, decision, decider)))
        elif link.holds is None and link.computed:
            if report(self._comparison, decision, decider).computed != link.computed:
                reason = "the value of this ? is not the same in every case"
                self.link = replace(link, computed=None, reason=reason, obstacle="unsupported")
        elif link.computed and decision is not self._first:
            is_the_same = all(map(is_plain, values)) and values == self._first.values
            self.link = link if is_the_same else _general(link)


def _is_real(value: Value) -> bool:
    return isinstance(value, irrational.Number) and irrational.is_real(value)


def _general(link: Link) -> Link:
    """A value that changes from case to case is not the link's own."""
    return replace(link, computed=None)


def _witness(place: Place) -> Witness:
    return tuple((name, shown(value) or "?") for name, value in place.variables.items())
