r"""Links that stand for others: `a\pm b`, `a_n\to L`, `A\sim B`, and those with an undeclared i."""

import re

from msgspec.structs import replace

from claimbook.algebra.errors import Undecided, ambiguous, unsupported
from claimbook.algebra.names.resolving import Unknown
from claimbook.algebra.readings import agree
from claimbook.algebra.statements.chains import read_side
from claimbook.algebra.statements.sides import Side
from claimbook.algebra.tree import nodes
from claimbook.algebra.tree.nodes import Node, walk
from claimbook.algebra.tree.parser import Parser
from claimbook.algebra.tree.shapes import factors, free_names, unsigned
from claimbook.algebra.values import matrices
from claimbook.algebra.values.equality import equal
from claimbook.algebra.values.kinds import Infinity, Matrix, Value
from claimbook.algebra.values.numbers import elementary
from claimbook.algebra.verdicts import cautions, plus_minus
from claimbook.algebra.verdicts.comparisons import Comparison
from claimbook.algebra.verdicts.deciding import Decider, Decision, in_doubt, same_value
from claimbook.verdict import FAILING, HOLDING

_EQUAL_OR_NEARLY = ("=", r"\approx")
_OVER_THE_ARROW = re.compile(r"\\xrightarrow\s*(?:\[([^\]]*)\]\s*)?\{(.*)\}", re.DOTALL)
_TENDS = re.compile(r"\s*\\?[a-zA-Z]+\s*\\(?:to|rightarrow)(?![a-z])")
_ROW_OPERATION = re.compile(r"[RrL]\s*_?\{?\d|rref|RREF")
_I = nodes.Name("i")


def _guessed(decision: Decision, guess: str) -> Decision:
    return replace(decision, status=in_doubt(decision.status), advice=guess)


class ShorthandDecider(Decider):
    def decide(self, comparison: Comparison) -> Decision:
        left, relation, right = comparison.left, comparison.relation, comparison.right
        try:
            if relation in (r"\to", r"\sim") and (found := self._arrow(comparison)):
                return found
            decision = super().decide(comparison)
            if decision.problem is None or relation not in _EQUAL_OR_NEARLY:
                return decision
            if not plus_minus.SIGNS.isdisjoint(left.texts + right.texts):
                return plus_minus.decided(comparison, self.decide)
            if decision.problem.kind == "unknown-name" and (_has_an_i(left) or _has_an_i(right)):
                return self._with_imaginary_unit(comparison) or decision
        except Undecided as problem:
            return Decision("unchecked", problem=problem.with_traceback(None))
        return decision

    def _unknown(self, side: Side) -> set[str]:
        return {part.name for part in walk(self.resolved(side)) if isinstance(part, Unknown)}

    def _arrow(self, comparison: Comparison) -> Decision | None:
        r"""Decides `\to` or `\sim` as a limit or as row operations. None if it is neither."""
        left, right = comparison.sides
        if left.tree is None or right.tree is None or left.tokens is not right.tokens:
            return None
        written = left.tokens.source[left.end : right.start]
        if "=" in written and r"\xrightarrow" not in written and not _ROW_OPERATION.search(written):
            return None
        if isinstance(right.tree, nodes.Grid) or comparison.relation == r"\sim":
            return self._by_rows(comparison, written)
        note = _OVER_THE_ARROW.search(written)
        notes = [each for each in note.groups() if each] if note else []
        if not all(map(_TENDS.match, notes)):
            return None
        return self._as_limit(comparison, "".join(notes) or comparison.tendency)

    def _as_limit(self, comparison: Comparison, tendency: str) -> Decision | None:
        is_guessed = not tendency
        if is_guessed:
            term, counters = comparison.left.require(), self._unknown(comparison.left) - {"e"}
            is_bare_letter = isinstance(term, nodes.Name) and not term.subscript
            is_sequence = counters in ({"n"}, {"k"}) and not is_bare_letter
            if not is_sequence or self._unknown(comparison.right) - {"e"}:
                return None
            tendency = rf"{counters.pop()}\to\infty"
        limit = read_side(rf"\lim_{{{tendency}}}({comparison.left.latex})", Parser.side)
        decision = super().decide(replace(comparison, left=limit, relation="=", statement=None))
        if decision.problem or not is_guessed:
            return decision
        is_infinite = not decision.values or isinstance(decision.values[0], Infinity)
        if decision.status in FAILING and is_infinite:
            raise ambiguous("this arrow may be a map or a step, and not a limit")
        return _guessed(decision, f"this takes the arrow for a limit as ${tendency}$")

    def _by_rows(self, comparison: Comparison, written: str) -> Decision | None:
        r"""`\sim` also stands for similar, congruent or equivalent matrices, which share a rank."""

        def value(at: int) -> Value:
            return agree(lambda: self.value(comparison.sides[at]), same_value)

        try:
            a, b = value(0), value(1)
        except Undecided:
            return None
        if not (isinstance(a, Matrix) and isinstance(b, Matrix)) or a.shape != b.shape:
            return None
        if self.modulus or comparison.modulus:
            raise unsupported("row equivalence is not supported under a modulus")
        (first, rank), (second, other_rank) = matrices.echelon(a), matrices.echelon(b)
        holds, is_square = equal(first, second), a.shape[0] == a.shape[1]
        is_named = bool(_ROW_OPERATION.search(written))
        is_tilde = comparison.relation == r"\sim"
        cautions.require_assertion(comparison, holds, self.place, is_marked=True)
        if holds and is_tilde and not (is_square or is_named):
            return Decision("confirmed")
        if holds:
            return Decision("tested", advice="this tests only that the matrices are row equivalent")
        if not is_named and (not is_tilde or (is_square and rank == other_rank)):
            raise ambiguous("the matrices are not row equivalent, but this sign has other meanings")
        if rank != other_rank:
            return Decision("refuted", advice=f"the ranks are {rank} and {other_rank}")
        return Decision("suspect", advice="the matrices are not row equivalent")

    def _with_imaginary_unit(self, comparison: Comparison) -> Decision | None:
        unknown = self._unknown(comparison.left) | self._unknown(comparison.right)
        if "i" not in unknown or not unknown <= {"e", "i"}:
            return None
        values = {"i": elementary.imaginary_unit(), "e": elementary.euler()}
        place = self.place.binding({name: values[name] for name in unknown})
        decision = Decider(place, self.marks, self.modulus, self._earlier).decide(comparison)
        is_slip = decision.status in FAILING and _is_complex(*comparison.trees)
        if decision.status not in HOLDING and not is_slip:
            return None
        return _guessed(
            decision, f"this takes {' and '.join(sorted(unknown))} to have the usual meaning"
        )


def _has_an_i(side: Side) -> bool:
    """Whether that letter is one of its names, alone or in a word such as `xi`."""
    return any("i" in name and name[0] != "\\" for name in side.names)


def _is_complex(left: Node, right: Node) -> bool:
    """Whether the link computes with numbers a+bi, so that i is no index or rate of interest."""
    numbers = [part for part in walk(left) if _is_complex_number(part)]
    is_result = not any(isinstance(part, nodes.Parens | nodes.Power) for part in walk(right))
    is_polar = {"e", r"\pi"} <= set(free_names(left))
    has_bars = isinstance(left, nodes.Fenced) and bool(numbers)
    is_product = len(numbers) > 1 or any(
        isinstance(n, nodes.Power | nodes.Fraction) for n in walk(left)
    )
    return is_result and (
        is_polar or has_bars or (bool(numbers) and is_product and "i" in free_names(right))
    )


def _is_complex_number(node: Node) -> bool:
    match node:
        case nodes.Sum((real, imaginary)):
            return not free_names(real) and _I in factors(unsigned(imaginary))
    return False
