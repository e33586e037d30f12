"""Reasons not to stand by a result, because the author may have meant something else."""

from itertools import permutations
from typing import TYPE_CHECKING

from claimbook.algebra.declarations import is_variable
from claimbook.algebra.equality import equal
from claimbook.algebra.errors import Undecided, ambiguous
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.syntax import notations
from claimbook.algebra.syntax.cursor import DIGITS
from claimbook.algebra.syntax.sides import Side
from claimbook.algebra.syntax.tree import NAMES, Node, core, is_integer, unsigned, walk
from claimbook.algebra.syntax.vocabulary import CLOSERS, COMPARISONS, CONGRUENCES, OPENERS
from claimbook.algebra.values import rational
from claimbook.algebra.verdicts.comparisons import Comparison

if TYPE_CHECKING:
    from claimbook.algebra.verdicts.deciding import Decider

_WIDE_SPACES = ("\\ ", "\\;", "~", "\\hspace", "\\enspace", "\u00a0", "\u2003")


def review(comparison: Comparison, holds: bool | None, decider: "Decider") -> None:
    """Raises if the result should be withheld."""
    context = comparison.context
    if context is not None:
        has_names = bool(comparison.left.names or comparison.right.names)
        if not (holds and context.may_confirm) or (has_names and decider.run.used):
            raise Undecided("not-asserted", context.reason)
    statement = comparison.statement
    if (
        comparison.modulus
        and statement
        and not comparison.is_modular
        and not statement.modulus_is_shared
        and CONGRUENCES.isdisjoint(statement.relations)
    ):
        raise ambiguous("only equations and congruences can have a modulus")
    sides = (comparison.left, comparison.right)
    if (
        any(side.texts == ["0"] for side in sides)
        and any(map(_is_pair, sides))
        and comparison.relation in ("=", r"\ne")
    ):
        raise ambiguous("a pair set against 0 may be an inner product or a gcd")
    if _may_be_residue_symbols(comparison):
        raise ambiguous("a fraction alone in brackets may be a Legendre symbol")
    if holds:
        return
    if decider.run.meter.doubt:
        raise ambiguous(decider.run.meter.doubt)
    for caution in (
        _bare_integers,
        _run_together,
        _loose_modulus,
        _cycles,
        _labels,
        _degrees,
        _naturals,
    ):
        caution(comparison, decider)


def require_assertion(comparison: Comparison, place: Place) -> None:
    """`:=` is an equation only for a name that is declared."""
    if comparison.relation not in (":=", "=:"):
        return
    node = (comparison.left if comparison.relation == ":=" else comparison.right).tree
    head = node and core(node.args[0] if node.kind == "product" else node)
    if head is None or head.kind not in NAMES or not place.frame.meanings(head.text):
        raise Undecided("definition", ":= defines its left side, which is not declared")


def _bare_integers(comparison: Comparison, decider: "Decider") -> None:
    if decider.is_marked or comparison.relation not in COMPARISONS or comparison.modulus:
        return
    if all(_is_bare(side.require(), decider.place) for side in (comparison.left, comparison.right)):
        message = "a false comparison of two integers computes nothing: mark it {false} if meant"
        raise Undecided("bare-integers", message)


def _is_bare(node: Node, place: Place) -> bool:
    r"""An integer, perhaps under another name for itself, as with `\iota(n): n`."""
    node = unsigned(node)
    if node.kind != "product" or len(node.args) != 2 or node.args[1].kind != "paren":
        return is_integer(node)
    declarations = [meaning.declaration for meaning in place.frame.meanings(node.args[0].text)]
    is_identity = bool(declarations) and all(
        d.parameters == (d.tree,) and is_variable(d.tree) for d in declarations
    )
    return is_identity and is_integer(unsigned(node.args[1].args[0]))


def _run_together(comparison: Comparison, decider: "Decider") -> None:
    r"""In `a=\frac12\ b=\frac13`, only a space keeps two statements apart."""
    inner = comparison.statement.sides[1:-1] if comparison.statement else ()
    for side in (comparison.left, comparison.right):
        if side in inner and has_wide_gap(side):
            raise ambiguous(r"a space may separate two statements here: use a comma or \cdot")


def has_wide_gap(side: Side) -> bool:
    depth, previous = 0, ""
    for text, gap in zip(side.texts, side.gaps, strict=True):
        ends_value = previous in CLOSERS or previous[-1:] in DIGITS or previous.isalpha()
        starts_value = (
            text[0].isalnum() or text in OPENERS or (text[0] == "\\" and text not in _SIGNS)
        )
        if not depth and ends_value and starts_value and any(s in gap for s in _WIDE_SPACES):
            return True
        depth += (text in OPENERS) - (text in CLOSERS)
        previous = text
    return False


_SIGNS = frozenset({r"\cdot", r"\times", r"\div", r"\cup", r"\cap", r"\setminus", r"\bmod"})


def _loose_modulus(comparison: Comparison, decider: "Decider") -> None:
    r"""`=` is often written for `\equiv` when a modulus is in sight."""
    if comparison.relation != "=" or comparison.is_modular or comparison.statement is None:
        return
    message = r"the sides differ, but are congruent: write \equiv and \pmod"
    if comparison.modulus and decider.congruence(comparison, comparison.modulus).holds:
        raise ambiguous(message)
    last = comparison.statement.sides[-1].tree
    if last is not None and last.kind == "remainder":
        sides = (comparison.left.require(), comparison.right.require())
        reduced = [Node("remainder", (side, last.args[1])) for side in sides]
        if equal(*(decider.run.settle(lambda n=n: decider.place.value(n)) for n in reduced)):  # type: ignore[misc]
            raise ambiguous(message)


def _cycles(comparison: Comparison, decider: "Decider") -> None:
    sides = (comparison.left.require(), comparison.right.require())
    if all(map(_is_two_line_permutation, sides)):
        raise ambiguous("these may be permutations, whose columns can come in any order")
    if all(side.kind == "paren" and all(map(is_integer, side.args)) for side in sides):
        a, b = ([part.text for part in side.args] for side in sides)
        is_rotation = any(a[k:] + a[:k] == b for k in range(len(a)))
        if is_rotation and len(set(a)) == len(a) > 2 and not decider.is_marked:
            raise ambiguous("these may be one cycle, written from two starting points")


def _is_pair(side: Side) -> bool:
    return side.tree is not None and side.tree.kind == "paren" and len(side.tree.args) == 2


def _is_two_line_permutation(node: Node) -> bool:
    rows = (
        [sorted(entry.text for entry in row.args) for row in node.args]
        if node.kind == "matrix"
        else []
    )
    return len(rows) == 2 and rows[0] == rows[1] == sorted(
        map(str, range(1, max(len(rows[0]), 3) + 1))
    )


def _degrees(comparison: Comparison, decider: "Decider") -> None:
    """An angle set against a plain number that is too large for radians."""
    for angle, number in permutations((comparison.left, comparison.right)):
        is_angle = any(t == r"\circ" or t.startswith("@arc") for t in angle.texts) or (
            "^" in angle.texts[1:2]
            and angle.texts[0] in ("@sin", "@cos", "@tan")
            and "-" in angle.texts[2:4]
        )
        node = unsigned(number.require())
        if is_angle and node.kind == "number" and rational(node.value) > 4:
            raise ambiguous(r"this number may be in degrees: write ^\circ after it")


def _naturals(comparison: Comparison, decider: "Decider") -> None:
    if comparison.left.texts == ["0"] and comparison.right.require() == Node("numbers", (), "N"):
        raise ambiguous("the natural numbers start at 0 here, but at 1 for some authors")


def _labels(comparison: Comparison, decider: "Decider") -> None:
    """With a state called `a`, the formula `a=3` is about some other a."""
    sides, place = (comparison.left, comparison.right), decider.place
    labels = place.run.states.labels.keys() - place.variables.keys()
    are_labels = [side.is_letter and side.names[0] in labels for side in sides]
    if any(are_labels) and all(
        is_label or s.is_literal for is_label, s in zip(are_labels, sides, strict=True)
    ):
        raise ambiguous("this letter names a state, and may be a variable here")


def _may_be_residue_symbols(comparison: Comparison) -> bool:
    if comparison.left.texts[:2] != ["(", r"\frac"] and comparison.right.texts[:2] != [
        "(",
        r"\frac",
    ]:
        return False
    sides = [side.require() for side in (comparison.left, comparison.right)]
    symbols = [notations.looks_like_residue_symbol(side) for side in sides]
    signs = [notations.is_sign(side) or side.text == "0" for side in sides]
    is_single = any(side.kind == "paren" for side in sides)
    return (all(symbols) and is_single) or (
        any(symbols) and any(signs) and not _is_reciprocal(sides)
    )


def _is_reciprocal(sides: list[Node]) -> bool:
    """`(3/5)(5/3)=1` is arithmetic, whatever else it might be."""
    numbers = sorted(part.text for side in sides for part in walk(side) if part.kind == "number")
    return len(numbers) == 5 and len(set(numbers)) == 3 and all(s.kind != "negative" for s in sides)
