"""A formula with its marks, as the links that have to hold."""

from msgspec import structs

from claimbook.algebra.errors import Undecided
from claimbook.algebra.evaluation.readings import Unsettled
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.syntax.clauses import for_clause
from claimbook.algebra.syntax.parser import Parser
from claimbook.algebra.syntax.sides import Reading, Side
from claimbook.algebra.syntax.statements import read_side, read_tree
from claimbook.algebra.syntax.tree import Node
from claimbook.algebra.verdicts import comparisons
from claimbook.algebra.verdicts.cautions import has_wide_gap
from claimbook.algebra.verdicts.comparisons import IS_TRUE, Comparison
from claimbook.algebra.verdicts.deciding import Decider, Outcome
from claimbook.algebra.verdicts.links import report
from claimbook.algebra.verdicts.verdict import Link, Marks

_NOT_READ = ("unreadable", "unknown-name", "unsupported", "ambiguous", "definition")
_MANY_VALUED = frozenset({"O", "o", r"\Theta", r"\Omega", r"\pm", r"\mp", r"\dots", "?", r"\int"})

Decided = list[tuple[Comparison, Outcome]]


class Claim:
    def __init__(self, reading: Reading | None, marks: Marks) -> None:
        self.clause = None if marks.cases is None else read_tree(marks.cases, for_clause)
        self.visible = comparisons.of_reading(reading) if reading else []
        self._listed = comparisons.of_list(reading) if reading else []
        self.values = comparisons.of_value_marks(reading, marks)
        self.checks = [found for latex in marks.checks for found in comparisons.of_check(latex)]
        self.modulus = (
            None if marks.modulus is None else read_side(marks.modulus, Parser.expression)
        )
        self.is_marked, self.is_denied = marks != Marks(), marks.expect_false
        if self.visible or self.values or self.checks:
            return
        if reading is None or len(reading.statements) > 1 or not self.is_marked:
            problem = reading.sides[0].problem if reading else None
            raise problem or Undecided("no-relation", "there is nothing to compare this with")
        self.visible = [
            Comparison(reading.sides[0], IS_TRUE, reading.sides[0], None, None, reading.context)
        ]

    def trees(self) -> list[Node]:
        sides = (side for found in self.visible + self.values + self.checks for side in found.sides)
        return [tree for tree in (self.clause, *(side.tree for side in sides)) if tree]

    def decider(self, place: Place) -> Decider:
        return Decider(place, self.modulus, self.is_marked)

    def links(self, decider: Decider) -> tuple[Link, ...]:
        decided = self.decide(self.arranged(decider), decider)
        return tuple([report(comparison, outcome, decider) for comparison, outcome in decided])

    @staticmethod
    def decide(wanted: list[Comparison], decider: Decider) -> Decided:
        decided = [(comparison, decider.decide(comparison)) for comparison in wanted]
        return decided + _bridges(decided, decider) if len(decided) > 1 else decided

    def arranged(self, decider: Decider) -> list[Comparison]:
        """Marks stand in for what can't be read."""
        visible, values = list(self.visible), list(self.values)
        if self._listed and not _is_unread(self._listed[-1].left, decider):
            visible = list(self._listed)
        if not (visible and (values or self.checks)):
            return visible + values + self.checks
        chain = visible[-1].statement
        at = next(index for index, found in enumerate(visible) if found.statement is chain)
        if values and _is_unread(visible[at].left, decider):
            visible[at] = structs.replace(visible[at], left=values[0].left)
            if chain and (len(chain.sides) == 2 or set(chain.relations) - {"=", r"\approx"}):
                del values[0]
        if self.checks:
            outcomes = [decider.decide(found) for found in visible]
            visible = [
                found
                for found, outcome in zip(visible, outcomes, strict=True)
                if not (outcome.reason and _may_be_replaced(outcome.reason, "not-asserted"))
            ]
        return visible + values + self.checks


def _is_unread(side: Side, decider: Decider) -> bool:
    try:
        decider.value(side)
    except Undecided as problem:
        return _may_be_replaced(problem)
    return False


def _may_be_replaced(problem: Undecided, *other_kinds: str) -> bool:
    """A side that has two values was read, and may be wrong."""
    return problem.kind in (*_NOT_READ, *other_kinds) and not isinstance(problem, Unsettled)


def _bridges(decided: Decided, decider: Decider) -> Decided:
    """In `a=X=b`, a equals b whatever X is, provided that X is one thing."""
    found: Decided = []
    start: Comparison | None = None
    for comparison, outcome in decided:
        if comparison.relation != "=" or comparison.modulus or not comparison.statement:
            start = None
        elif (
            start
            and start.right in comparison.statement.sides
            and outcome.at_fault is comparison.left
        ):
            if _is_one_thing(comparison.left, outcome):
                bridge = structs.replace(start, right=comparison.right)
                result = decider.decide(bridge)
                if result.holds is not None:
                    found.append((bridge, result))
                if result.at_fault is comparison.right:
                    continue
            start = None
        else:
            start = comparison if outcome.at_fault is comparison.right else None
    return found


def _is_one_thing(side: Side, outcome: Outcome) -> bool:
    is_open = outcome.reason is not None and outcome.reason.kind in ("unknown-name", "unsupported")
    return is_open and _MANY_VALUED.isdisjoint(side.texts) and not has_wide_gap(side)
