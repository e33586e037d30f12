"""A claim under `for`: every case of a finite range, or a proof or samples for an infinite one."""

from itertools import repeat

from msgspec import structs

from claimbook.algebra.errors import Undecided, ambiguous, unsupported
from claimbook.algebra.evaluation import ranges
from claimbook.algebra.evaluation.run import Place, Run
from claimbook.algebra.printing import shown
from claimbook.algebra.syntax.tree import Node, full_name
from claimbook.algebra.values import ZERO, Value, is_plain
from claimbook.algebra.verdicts.claim import Claim
from claimbook.algebra.verdicts.comparisons import Comparison
from claimbook.algebra.verdicts.deciding import ZERO_IS_OPEN, Decider, Outcome
from claimbook.algebra.verdicts.identities import Prover
from claimbook.algebra.verdicts.links import report, require_certainty
from claimbook.algebra.verdicts.samples import Sampler, bounds_in
from claimbook.algebra.verdicts.verdict import Link, Verdict

Witness = tuple[tuple[str, str], ...]
_NATURALS = Node("numbers", (), "N")
_LINK_COST = 10
_ENOUGH_SAMPLES = 10


def over_cases(claim: Claim, clause: Node, run: Run) -> Verdict:
    sampler = Sampler(len(clause.words), bounds_in(clause, run))
    cases = _cases(clause, sampler, run)
    if not cases:
        raise Undecided("no-case", _no_case(sampler))
    wanted = claim.arranged(claim.decider(cases[0]))
    if not sampler.was_used:
        return _tally(claim, wanted, cases)
    prover = Prover(clause, run)
    if claim.modulus is None and prover.proves(wanted):
        links = _tally(claim, wanted, cases[:1]).links
        return Verdict("confirmed", tuple(map(_general, links)))
    if prover.hints:
        cases = _cases(clause, Sampler(len(clause.words), sampler.hints + prover.hints), run)
    return structs.replace(_tally(claim, wanted, cases, sampled=True), status="tested")


def _no_case(sampler: Sampler) -> str:
    return (
        "no sample meets the conditions" if sampler.was_used else "this for covers no case at all"
    )


def _cases(clause: Node, sampler: Sampler, run: Run) -> list[Place]:
    found: list[Place] = []

    def collect() -> Value:
        found[:] = ranges.cases(clause, run.place({}), sampler.values)
        return True

    run.settle(collect)
    require_certainty(run.place({}))
    return found


def _tally(
    claim: Claim, wanted: list[Comparison], cases: list[Place], sampled: bool = False
) -> Verdict:
    """Stops at the first false case. Samples that are too costly end the sampling."""
    tallies: list[_Tally] = []
    witness: Witness = ()
    naturals = _naturals_in(claim.clause)
    for count, place in enumerate(cases):
        decider = claim.decider(place)
        place.run.meter.left -= _LINK_COST * len(wanted)
        outcomes = [decider.decide(comparison) for comparison in wanted]
        if not claim.is_denied and any(place.variables[name] == ZERO for name in naturals):
            withheld = Outcome(None, reason=ambiguous(ZERO_IS_OPEN))
            outcomes = [withheld if outcome.holds is False else outcome for outcome in outcomes]
        if any(outcome.holds is False for outcome in outcomes):
            found = map(report, wanted, outcomes, repeat(decider))
            failed = tuple(link if link.holds is False else _general(link) for link in found)
            return Verdict("refuted", failed, witness=_witness(place), cases=count + 1)
        reasons = [outcome.reason for outcome in outcomes if outcome.reason]
        exhausted = next((reason for reason in reasons if reason.kind == "limit"), None)
        if exhausted and sampled and count >= _ENOUGH_SAMPLES:
            cases = cases[:count]
            break
        if exhausted:
            links = tuple(Link(each.latex, None, reason=exhausted) for each in wanted)
            return Verdict("unchecked", links, witness=_witness(place), cases=count)
        witness = witness or (_witness(place) if reasons else ())
        tallies = tallies or [*map(_Tally, wanted, outcomes, repeat(decider))]
        for tally, outcome in zip(tallies, outcomes, strict=True):
            tally.add(outcome, decider)
    links = tuple(tally.link for tally in tallies)
    return Verdict("confirmed", links, witness=witness, cases=len(cases))


def _naturals_in(clause: Node | None) -> list[str]:
    r"""The variables over a bare `\mathbb N`, for which 0 alone is no counterexample."""
    steps = (step for step in (clause.args if clause else ()) if step.args[-1:] == (_NATURALS,))
    names = (step.words[0] if step.kind == "member" else full_name(step.args[0]) for step in steps)
    return [name for name in names if clause and name in clause.words]


class _Tally:
    """One link over all cases so far, none of which is false."""

    def __init__(self, comparison: Comparison, first: Outcome, decider: Decider) -> None:
        self._comparison, self._first = comparison, first
        self.link = report(comparison, first, decider)

    def add(self, outcome: Outcome, decider: Decider) -> None:
        link = self.link
        if link.holds and outcome.holds is None:
            self.link = report(self._comparison, outcome, decider)
        elif link.holds is None and link.computed:
            if report(self._comparison, outcome, decider).computed != link.computed:
                reason = unsupported("the value of this ? is not the same in every case")
                self.link = Link(link.latex, None, written=link.written, reason=reason)
        elif link.computed and outcome is not self._first:
            pairs = ((outcome.left, self._first.left), (outcome.right, self._first.right))
            if not all(a is not None and is_plain(a) and a == b for a, b in pairs):
                self.link = _general(link)


def _general(link: Link) -> Link:
    """A value that changes from case to case is not the link's own."""
    return structs.replace(link, computed=None)


def _witness(place: Place) -> Witness:
    return tuple((name, shown(value) or "?") for name, value in place.variables.items())
