"""A claim under `for`: every case of a finite range, or a proof or samples for an infinite one."""

from msgspec import structs

from claimbook.algebra.errors import Undecided
from claimbook.algebra.evaluation import ranges
from claimbook.algebra.evaluation.run import Place, Run
from claimbook.algebra.printing import shown
from claimbook.algebra.syntax import clauses
from claimbook.algebra.syntax.statements import read_tree
from claimbook.algebra.syntax.tree import Node
from claimbook.algebra.values import Value
from claimbook.algebra.verdicts.claim import Claim
from claimbook.algebra.verdicts.comparisons import Comparison
from claimbook.algebra.verdicts.identities import Prover
from claimbook.algebra.verdicts.links import report, require_certainty
from claimbook.algebra.verdicts.samples import Sampler, bounds_in
from claimbook.algebra.verdicts.verdict import Link, Verdict

_LINK_COST = 10
_ENOUGH_SAMPLES = 10


def over_cases(claim: Claim, text: str, run: Run) -> Verdict:
    clause = read_tree(text, clauses.for_clause)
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
    links: dict[int, Link] = {}
    first: list[tuple[Value | None, Value | None]] = []
    witness: tuple[tuple[str, str], ...] = ()
    for count, place in enumerate(cases):
        decider = claim.decider(place)
        place.run.meter.left -= _LINK_COST * len(wanted)
        outcomes = [decider.decide(comparison) for comparison in wanted]
        kinds = {outcome.reason.kind for outcome in outcomes if outcome.reason}
        if any(outcome.holds is False for outcome in outcomes):
            found = (report(c, o, decider) for c, o in zip(wanted, outcomes, strict=True))
            failed = [link if link.holds is False else _general(link) for link in found]
            return Verdict("refuted", tuple(failed), witness=_witness(place), cases=count + 1)
        if sampled and "limit" in kinds and count >= _ENOUGH_SAMPLES:
            return Verdict("confirmed", tuple(links.values()), witness=witness, cases=count)
        for index, (comparison, outcome) in enumerate(zip(wanted, outcomes, strict=True)):
            if index not in links or (outcome.holds is None and links[index].holds):
                links[index] = report(comparison, outcome, decider)
                first += [(outcome.left, outcome.right)] * (not count)
                witness = witness or (_witness(place) if outcome.holds is None else ())
            elif links[index].computed and (outcome.left, outcome.right) != first[index]:
                links[index] = _general(links[index])
        if "limit" in kinds or place.run.meter.left < 0 < len(kinds):
            return _cut_short(links, witness, count)
    return Verdict("confirmed", tuple(links.values()), witness=witness, cases=len(cases))


def _cut_short(links: dict[int, Link], witness: tuple[tuple[str, str], ...], count: int) -> Verdict:
    """The remaining cases were not tried, so no link is known to hold."""
    reason = next(link.reason for link in links.values() if link.reason)
    found = [Link(link.latex, None, reason=link.reason or reason) for link in links.values()]
    return Verdict("confirmed", tuple(found), witness=witness, cases=count)


def _general(link: Link) -> Link:
    """A value that changes from case to case is not the link's own."""
    return structs.replace(link, computed=None)


def _witness(place: Place) -> tuple[tuple[str, str], ...]:
    return tuple((name, shown(value) or "?") for name, value in place.variables.items())
