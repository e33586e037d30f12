"""A formula with its marks, as the links that have to hold."""

from msgspec.structs import replace

from claimbook.algebra.errors import Undecided
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.names.scope import Scope
from claimbook.algebra.statements.chains import read_side, read_tree
from claimbook.algebra.statements.sides import Side, Statements
from claimbook.algebra.tree.clauses import for_clause
from claimbook.algebra.tree.nodes import Clause, Node
from claimbook.algebra.tree.parser import Parser
from claimbook.algebra.verdicts import comparisons, coverage
from claimbook.algebra.verdicts.cautions import has_wide_gap
from claimbook.algebra.verdicts.comparisons import IS_TRUE, Comparison
from claimbook.algebra.verdicts.deciding import Decider, Decision
from claimbook.algebra.verdicts.links import report
from claimbook.algebra.verdicts.marks import NO_MARKS, Marks
from claimbook.algebra.verdicts.rounding import Earlier
from claimbook.algebra.verdicts.shorthands import ShorthandDecider
from claimbook.verdict import HOLDING, Link, Numeral

NOT_READ = ("unreadable", "unknown-name", "unsupported", "ambiguous", "definition", "not-asserted")
"""The reasons for which a mark may speak for a part of a formula."""
_MANY_VALUED = frozenset({"O", "o", r"\Theta", r"\Omega", r"\pm", r"\mp", r"\dots", "?", r"\int"})

Decided = list[tuple[Comparison, Decision]]


class Assertion:
    def __init__(self, formula: Statements | None, marks: Marks, earlier: Earlier) -> None:
        self.formula, self.marks, self._earlier = formula, marks, earlier
        self.rounded: tuple[str, ...] = ()
        clause = None if marks.cases is None else read_tree(marks.cases, for_clause)
        self.clause = clause if isinstance(clause, Clause) else None
        self.modulus = (
            None if marks.modulus is None else read_side(marks.modulus, Parser.expression)
        )
        self.wanted: list[Comparison] = []
        """Once they are arranged: the visible links, and then those of the marks."""
        self._visible = comparisons.of_formula(formula) if formula else []
        self._values = comparisons.of_value_marks(formula, marks)
        self._checks = [found for latex in marks.checks for found in comparisons.of_check(latex)]
        self._marks_start = 0
        self._stood_in: tuple[Side, Side] | None = None
        """A side that can't be read, and the value mark that took its place."""
        if self._visible or self._values or self._checks:
            return
        if formula is None or len(formula.statements) > 1 or marks == NO_MARKS:
            problem = formula.sides[0].problem if formula else None
            raise problem or Undecided("no-relation", "there is nothing to compare this with")
        side = formula.sides[0]
        self._visible = [Comparison(side, IS_TRUE, side, None, None, formula.context, (side,))]

    def trees(self) -> list[Node]:
        sides = (
            side for found in self._visible + self._values + self._checks for side in found.sides
        )
        return [tree for tree in (self.clause, *(side.tree for side in sides)) if tree]

    def decider(self, place: Place) -> Decider:
        return ShorthandDecider(place, self.marks, self.modulus, self._earlier)

    def links(self, decider: Decider) -> tuple[Link, ...]:
        decided = [(each, decider.decide(each)) for each in self.arrange(decider)]
        if len(decided) > 1:
            decided += _bridges(decided, decider)
        self.rounded = tuple(decider.rounded)
        return tuple([report(comparison, decision, decider) for comparison, decision in decided])

    def arrange(self, decider: Decider) -> list[Comparison]:
        """Fills in `wanted` and returns it. Which links these are depends on what can be read."""
        visible, values = self._visible.copy(), self._values.copy()
        listed = comparisons.of_list(self.formula) if self.formula else []
        if listed and not _is_unread(listed[-1].left, decider):
            visible = listed
        if visible and values:
            self._tie(visible, values, decider)
        if self._checks:
            # `0\mapsto1` only names the move that the check is about.
            is_state = decider.run.scope.is_state
            visible = [
                each
                for each in visible
                if each.relation not in (r"\to", r"\mapsto") or not all(map(is_state, each.sides))
            ]
        self.wanted, self._marks_start = visible + values + self._checks, len(visible)
        return self.wanted

    def _tie(self, visible: list[Comparison], values: list[Comparison], decider: Decider) -> None:
        """Changes both lists, where the first value mark is about the start of the last chain.

        If the first side can't be read, the mark stands in for it.
        """
        chain = visible[-1].statement
        at = next(index for index, found in enumerate(visible) if found.statement is chain)
        first = visible[at].left
        is_order = bool(chain and set(chain.relations) - {"=", r"\approx"})
        if _is_unread(first, decider):
            self._stood_in = first, values[0].left
            visible[at] = replace(visible[at], left=values[0].left, shown=(visible[at].right,))
            if is_order or visible[at] is visible[-1]:
                del values[0]
        elif is_order:
            about_first = replace(values[0], right=first, shown=(first,))
            if decider.decide(about_first).status in HOLDING:
                values[0] = about_first  # in `n-1=9>0`, the mark may name either end

    def is_visible(self, position: int) -> bool:
        """Whether the link at this position is one that the reader sees, and not a mark's."""
        return not self._marks_start <= position < len(self.wanted)

    def untested(self, links: tuple[Link, ...], scope: Scope) -> tuple[Numeral, ...]:
        """The numerals that the reader sees, and that none of these links tested."""
        formula = self.formula
        if formula is None:
            return ()
        pairs = zip(self.wanted, links, strict=False)
        judged = [side for each, link in pairs if link.holds is not None for side in each.shown]
        if self._checks:
            judged += filter(scope.is_state, formula.sides)
        found = coverage.untested(formula, judged, scope)
        if found and self._stood_in and coverage.is_one_name(self._stood_in[0]):
            name, mark = self._stood_in
            inside = [each for each in found if name.start <= each.offset < name.end]
            if self.marks.is_labelled or coverage.are_pinned(inside, mark):
                return tuple(each for each in found if each not in inside)
        return found


def _is_unread(side: Side, decider: Decider) -> bool:
    try:
        decider.value(side)
    except Undecided as problem:
        return problem.kind in NOT_READ
    return False


def _bridges(decided: Decided, decider: Decider) -> Decided:
    """Links over sides with no value. In `a=X=b`, a equals b whatever X is, if it is one thing."""
    found: Decided = []
    start: Comparison | None = None  # the link that led into sides with no value
    for comparison, decision in decided:
        if comparison.relation != "=" or comparison.modulus or not comparison.statement:
            start = None
        elif (
            start
            and start.right in comparison.statement.sides
            and decision.at_fault is comparison.left
        ):
            if _is_one_thing(comparison.left, decision):
                bridge = replace(start, right=comparison.right, shown=(comparison.right,))
                result = decider.decide(bridge)
                if not result.problem:
                    found.append((bridge, result))
                if result.at_fault is comparison.right:
                    continue
            start = None
        else:
            start = comparison if decision.at_fault is comparison.right else None
    return found


def _is_one_thing(side: Side, decision: Decision) -> bool:
    is_open = decision.problem and decision.problem.kind in ("unknown-name", "unsupported")
    return bool(is_open) and _MANY_VALUED.isdisjoint(side.texts) and not has_wide_gap(side)
