"""From a formula and its marks to a verdict."""

from msgspec.structs import replace

from claimbook.algebra.errors import Undecided
from claimbook.algebra.evaluation.run import Run
from claimbook.algebra.evaluation.table import RULES
from claimbook.algebra.limits import Meter
from claimbook.algebra.names.declarations import Declaration
from claimbook.algebra.names.scope import Scope
from claimbook.algebra.readings import agree
from claimbook.algebra.statements.chains import parse, read_tree
from claimbook.algebra.statements.sides import Statements
from claimbook.algebra.tree.nodes import Name, OverStates, walk
from claimbook.algebra.tree.parser import Parser
from claimbook.algebra.values.kinds import Value
from claimbook.algebra.verdicts import quantified
from claimbook.algebra.verdicts.assertion import Assertion
from claimbook.algebra.verdicts.concluding import concluded
from claimbook.algebra.verdicts.deciding import same_value, value_of
from claimbook.algebra.verdicts.marks import NO_MARKS, Marks
from claimbook.algebra.verdicts.rounding import NOTHING_EARLIER, Earlier
from claimbook.algebra.verdicts.rows import in_row
from claimbook.algebra.verdicts.working import working
from claimbook.verdict import Link, Verdict


def undecided(problem: Undecided, links: tuple[Link, ...] = ()) -> Verdict:
    return Verdict("unchecked", links, None, problem.message, problem.kind, problem.names)


def judge(
    formula: Statements | None,
    scope: Scope,
    marks: Marks = NO_MARKS,
    *,
    earlier: Earlier = NOTHING_EARLIER,
    meter: Meter | None = None,
) -> Verdict:
    """The verdict on a formula. What can't be decided is `unchecked`, so this never raises.

    The formula is None for a marked phrase with no number in it.
    A caller that wants to know how much work this took, or to allow less, gives a `meter`.
    """
    with meter or Meter() as active:
        run = Run(scope, active, RULES)
        try:
            assertion = Assertion(formula, marks, earlier)
            if assertion.clause:
                verdict = quantified.over_cases(assertion, assertion.clause, run)
            else:
                place = in_row(run.top(), marks.row, assertion.trees()) if marks.row else run.top()
                links = assertion.links(assertion.decider(place))
                verdict = concluded(Verdict("confirmed", links), assertion, scope)
        except Undecided as problem:
            return undecided(problem)
    if assertion.rounded:
        verdict = replace(verdict, rounded=assertion.rounded)
    if run.used or scope.states.values:
        verdict = _with_declarations(verdict, assertion, run)
    if formula and "?" in formula.latex:
        return _with_answers(verdict, formula, scope, marks)
    return verdict


def _with_declarations(verdict: Verdict, assertion: Assertion, run: Run) -> Verdict:
    """Adds the declarations that the claim reached, and the working that they show."""
    scope, formula, marks = run.scope, assertion.formula, assertion.marks
    used = () if any(link.obstacle == "limit" for link in verdict.links) else tuple(run.used)
    written = tuple([each.written for each in used])
    reaches_input = any(each.is_input for each in written) or (
        bool(scope.states.values) and _runs_over_states(assertion, used)
    )
    verdict = replace(verdict, used=written, reaches_input=reaches_input)
    is_single = marks.modulus is None and marks.cases is None
    if formula and is_single and not all(each.is_input for each in written):
        return replace(verdict, working=working(formula, scope))
    return verdict


def _runs_over_states(assertion: Assertion, used: tuple[Declaration, ...]) -> bool:
    trees = (*assertion.trees(), *(declaration.tree for declaration in used))
    return any(
        isinstance(node, OverStates) or (isinstance(node, Name) and node.base == "states")
        for tree in trees
        for node in walk(tree)
    )


def _with_answers(verdict: Verdict, formula: Statements, scope: Scope, marks: Marks) -> Verdict:
    """A value for a `?` is handed out only if the link would then be decided."""
    known = {
        link.offset: link.computed
        for link in verdict.links
        if link.written == "?" and link.computed
    }
    blanks = [side for side in formula.sides if side.is_placeholder]
    if known and all(side.start in known for side in blanks):
        latex = formula.latex
        for side in sorted(blanks, key=lambda side: -side.start):
            latex = f"{latex[: side.start]} {known[side.start]}{latex[side.end :]}"
        filled = judge(parse(latex), scope, marks) if "?" not in latex else verdict
        for before, after in zip(verdict.links, filled.links, strict=False):
            if before.written == "?" and after.obstacle in ("ambiguous", "not-asserted"):
                links = tuple(after if link is before else link for link in verdict.links)
                return replace(
                    verdict,
                    links=links,
                    computed=None,
                    reason=after.reason,
                    obstacle=after.obstacle,
                )
    return replace(verdict, answers=tuple(known.get(side.start) for side in blanks))


def evaluate(latex: str, scope: Scope) -> Value:
    """The value of an expression or a condition. Raises `Undecided` if it has none."""
    node = read_tree(latex, Parser.condition)
    with Meter() as meter:
        place = Run(scope, meter, RULES).top()
        tree = place.resolver().resolve(node)
        return agree(lambda: place.run.settle(lambda: value_of(tree, place)), same_value)
