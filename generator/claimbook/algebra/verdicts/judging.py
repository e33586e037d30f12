"""From a formula and its marks to a verdict."""

from collections.abc import Collection

from msgspec.structs import replace

from claimbook.algebra.errors import Undecided, unknown
from claimbook.algebra.evaluation.run import Run
from claimbook.algebra.evaluation.table import RULES
from claimbook.algebra.limits import Meter
from claimbook.algebra.names.declarations import Declaration
from claimbook.algebra.names.scope import Scope
from claimbook.algebra.readings import agree
from claimbook.algebra.statements.chains import parse, read_tree
from claimbook.algebra.statements.scanning import unsupported_command
from claimbook.algebra.statements.sides import Side, Statements
from claimbook.algebra.tree.cursor import not_supported
from claimbook.algebra.tree.nodes import Name, OverStates, walk
from claimbook.algebra.tree.parser import Parser
from claimbook.algebra.values.kinds import Value
from claimbook.algebra.verdicts import comparisons, quantified
from claimbook.algebra.verdicts.assertion import Assertion
from claimbook.algebra.verdicts.concluding import concluded
from claimbook.algebra.verdicts.deciding import same_value
from claimbook.algebra.verdicts.links import undecided_link
from claimbook.algebra.verdicts.marks import NO_MARKS, Marks
from claimbook.algebra.verdicts.working import working
from claimbook.verdict import Link, Verdict


def undecided(problem: Undecided, links: tuple[Link, ...] = ()) -> Verdict:
    return Verdict("unchecked", links, None, problem.message, problem.kind, problem.names)


def judge(
    formula: Statements | None,
    scope: Scope,
    marks: Marks = NO_MARKS,
    *,
    rounded: Collection[str] = (),
    meter: Meter | None = None,
) -> Verdict:
    """Never raises. The formula is none for a phrase with no number in it.

    `rounded` are the digits that earlier claims got by rounding. A caller that wants to know how
    much work this took, or to allow less than usual, gives a `meter`.
    """
    if formula and marks == NO_MARKS and (found := _without_parsing(formula, scope)):
        return found
    with meter or Meter() as active:
        run = Run(scope, active, RULES)
        try:
            assertion = Assertion(formula, marks, rounded)
            if assertion.clause:
                verdict = quantified.over_cases(assertion, assertion.clause, run)
            else:
                links = assertion.links(assertion.decider(run.top()))
                verdict = concluded(Verdict("confirmed", links), assertion, scope)
        except Undecided as problem:
            return undecided(problem)
    used = () if any(link.obstacle == "limit" for link in verdict.links) else tuple(run.used)
    verdict = replace(
        verdict,
        used=tuple([each.written for each in used]),
        reaches_input=any(each.written.is_input for each in used)
        or (bool(scope.states.values) and _runs_over_states(assertion, used)),
        rounded=tuple(assertion.rounded[len(rounded) :]),
    )
    is_single = marks.modulus is None and marks.cases is None
    if formula and is_single and not all(each.written.is_input for each in used):
        verdict = replace(verdict, working=working(formula, scope))
    if formula and "?" in formula.latex:
        return _with_answers(verdict, formula, scope, marks)
    return verdict


def _runs_over_states(assertion: Assertion, used: tuple[Declaration, ...]) -> bool:
    trees = (*assertion.trees(), *(declaration.tree for declaration in used))
    return any(
        isinstance(node, OverStates) or (isinstance(node, Name) and node.base == "states")
        for tree in trees
        for node in walk(tree)
    )


def _without_parsing(formula: Statements, scope: Scope) -> Verdict | None:
    """The quick way out, which most formulas take: every link has a name that is not declared."""
    if "?" in formula.latex:
        return None
    links: list[Link] = []
    for statement in formula.statements:
        sides = statement.sides
        names = [scope.unknown_in(side) if side.is_simple else [] for side in sides]
        for index, relation in enumerate(statement.relations):
            missing = names[index] + names[index + 1]
            may_be_bridged = index and relation == "=" and names.count([]) > 1
            if not missing or may_be_bridged or relation in (":=", "=:") or missing == ["t"]:
                return None
            left, right = sides[index], sides[index + 1]
            problem = _why_undecided(left, right, missing)
            links.append(undecided_link(comparisons.joined(left, relation, right), problem))
    if not links:
        return None
    first = links[0]
    return Verdict("unchecked", tuple(links), None, first.reason, first.obstacle, first.missing)


def _why_undecided(left: Side, right: Side, missing: list[str]) -> Undecided:
    """What is not supported comes first: declaring the x of a limit would not help."""
    if command := unsupported_command(left.texts + right.texts):
        return not_supported(command)
    problems = (side.problem for side in (left, right) if not side.is_simple)
    return next(filter(None, problems), None) or unknown(*dict.fromkeys(missing))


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
        return agree(lambda: place.run.settle(lambda: place.value_as_written(node)), same_value)
