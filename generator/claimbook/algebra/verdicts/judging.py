"""From a formula and its marks to a verdict."""

from msgspec import structs

from claimbook.algebra.declarations import Declaration
from claimbook.algebra.errors import Undecided, unknown
from claimbook.algebra.evaluation.run import Run
from claimbook.algebra.evaluation.table import RULES
from claimbook.algebra.limits import Meter
from claimbook.algebra.scope import Scope
from claimbook.algebra.syntax.parser import Parser
from claimbook.algebra.syntax.sides import Reading
from claimbook.algebra.syntax.statements import read_tree
from claimbook.algebra.syntax.tree import walk
from claimbook.algebra.values import Value
from claimbook.algebra.verdicts import comparisons, links, quantified
from claimbook.algebra.verdicts.claim import Claim
from claimbook.algebra.verdicts.verdict import Link, Marks, Status, Verdict

NO_MARKS = Marks()


def judge(reading: Reading | None, scope: Scope, marks: Marks = NO_MARKS) -> Verdict:
    """Never raises. The reading is none for a phrase with no number in it."""
    if reading and marks == NO_MARKS and (found := _open_links(reading, scope)):
        return Verdict("unchecked", found, reason=found[0].reason)
    with Meter() as meter:
        run = Run(scope, meter, RULES)
        try:
            claim = Claim(reading, marks)
            if claim.clause is None:
                verdict = Verdict("confirmed", claim.links(claim.decider(run.place({}))))
            else:
                verdict = quantified.over_cases(claim, claim.clause, run)
        except Undecided as problem:
            return Verdict("unchecked", reason=problem.with_traceback(None))
    exhausted = any(link.reason and link.reason.kind == "limit" for link in verdict.links)
    used = () if exhausted else tuple(run.used)
    is_tied = any(declaration.is_input for declaration in used) or (
        bool(scope.states.values) and _runs_over_states(claim, used)
    )
    return structs.replace(_concluded(verdict, marks), used=used, reaches_input=is_tied)


def _runs_over_states(claim: Claim, used: tuple[Declaration, ...]) -> bool:
    trees = (*claim.trees(), *(declaration.tree for declaration in used))
    return any("states" in (node.kind, node.text) for tree in trees for node in walk(tree))


def _open_links(reading: Reading, scope: Scope) -> tuple[Link, ...] | None:
    """The quick way out, with nothing parsed: every link has a name that is not declared."""
    if "?" in reading.latex:
        return None
    found = []
    for statement in reading.statements:
        names = [scope.unknown_in(side) if side.is_simple else [] for side in statement.sides]
        for index, relation in enumerate(statement.relations):
            missing = names[index] + names[index + 1]
            may_be_bridged = index and relation == "=" and names.count([]) > 1
            if not missing or may_be_bridged or relation in (":=", "=:") or missing == ["t"]:
                return None
            left, right = statement.sides[index : index + 2]
            latex = comparisons.joined(left, relation, right)
            found.append(Link(latex, None, reason=unknown(*dict.fromkeys(missing))))
    return tuple(found)


def evaluate(latex: str, scope: Scope) -> Value:
    """The value of an expression or a condition. Raises `Undecided` if it has none."""
    node = read_tree(latex, Parser.condition)
    with Meter() as meter:
        place = Run(scope, meter, RULES).place({})
        value = place.run.settle(lambda: place.value(node))
        links.require_certainty(place)
    return value


def _concluded(draft: Verdict, marks: Marks) -> Verdict:
    """The draft has the links, and says `tested` if they held on samples only."""
    found = draft.links
    false = [link for link in found if link.holds is False]
    undecided = [link for link in found if link.holds is None]
    reason = undecided[0].reason if undecided else None
    explanation = None
    status: Status = draft.status
    if marks.expect_false:
        status, reason, explanation = _denied(draft, len(false), reason, marks)
    elif false:
        status = "refuted"
    elif undecided:
        status = "unchecked" if len(undecided) == len(found) else "partial"
    elif status == "confirmed" and all(link.restates_input for link in found):
        status = "input"
    shown = false[:1] or [link for link in reversed(found) if link.computed is not None]
    return Verdict(
        status,
        found,
        shown[0].computed if shown else None,
        reason if status in ("unchecked", "partial") else None,
        explanation,
        draft.witness,
        draft.cases,
    )


def _denied(
    draft: Verdict, false: int, reason: Undecided | None, marks: Marks
) -> tuple[Status, Undecided | None, str | None]:
    if false and marks.cases is not None:
        return "confirmed", None, None
    if false > 1:
        return "refuted", None, f"{{false}} says that one link is false, but {false} are"
    if reason is not None:
        return "partial" if false else "unchecked", reason, None
    if false:
        return "confirmed", None, None
    if draft.status == "tested":
        return "unchecked", Undecided("unsupported", "no sample is a counterexample"), None
    return "refuted", None, "it is marked {false}, but it is true"
