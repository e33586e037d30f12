"""Reasons not to stand by a result, because the author may have meant something else."""

import re
from collections.abc import Callable
from functools import partial
from itertools import permutations
from typing import TYPE_CHECKING

from claimbook.algebra.declarations import is_variable
from claimbook.algebra.equality import equal
from claimbook.algebra.errors import Undecided, ambiguous
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.syntax import notations
from claimbook.algebra.syntax.context import Strictness
from claimbook.algebra.syntax.cursor import DIGITS
from claimbook.algebra.syntax.pieces import DEPTH
from claimbook.algebra.syntax.sides import Side
from claimbook.algebra.syntax.tree import (
    NAMES,
    Node,
    core,
    is_integer,
    is_literal,
    is_number,
    unsigned,
    walk,
)
from claimbook.algebra.syntax.vocabulary import CLOSERS, COMPARISONS, CONGRUENCES
from claimbook.algebra.values import rational
from claimbook.algebra.verdicts.comparisons import Comparison

if TYPE_CHECKING:
    from claimbook.algebra.verdicts.deciding import Decider

Caution = Callable[[Comparison, "Decider"], bool]

_WIDE_SPACE = r"(?:\\[ ;]|~|\\hspace|\\enspace|[\u00a0\u2003])"
_NUMBER_IN_BRACKETS = r"\([0-9.]+\)"
_REFERENCE = re.compile(
    rf"^{_NUMBER_IN_BRACKETS}\s*{_WIDE_SPACE}|{_WIDE_SPACE}\s*{_NUMBER_IN_BRACKETS}$"
)
_OPERATORS = frozenset({r"\cdot", r"\times", r"\div", r"\cup", r"\cap", r"\setminus", r"\bmod"})
_LARGEST_ANGLE = 4


def require_assertion(comparison: Comparison, place: Place) -> None:
    """`:=` is an equation only for a name that is declared."""
    if comparison.relation not in (":=", "=:"):
        return
    node = (comparison.left if comparison.relation == ":=" else comparison.right).tree
    head = node and core(node.args[0] if node.kind == "product" else node)
    if head is None or head.kind not in NAMES or not place.frame.meanings(head.text):
        raise Undecided("definition", ":= defines its left side, which is not declared")


def review(comparison: Comparison, holds: bool | None, decider: "Decider") -> None:
    """Raises if the result should be withheld."""
    if context := comparison.context:
        names = (name for side in comparison.sides for name in side.names if name != r"\pi")
        allowed = Strictness.HEDGED if any(names) else Strictness.QUANTIFIED
        if not holds or context.strictness > allowed:
            raise Undecided("not-asserted", context.reason)
    for applies, message in _EITHER_WAY + (_IF_TRUE if holds else _IF_FALSE):
        if applies(comparison, decider):
            raise ambiguous(message)
    if not holds and decider.run.meter.doubt:
        raise ambiguous(decider.run.meter.doubt)
    if not holds and _compares_bare_integers(comparison, decider):
        message = "a false comparison of two integers computes nothing: mark it {false} if meant"
        raise Undecided("bare-integers", message)


def _compares_bare_integers(comparison: Comparison, decider: "Decider") -> bool:
    if decider.is_marked or comparison.relation not in COMPARISONS or comparison.modulus:
        return False
    return all(_is_bare(node, decider.place) for node in comparison.trees)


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


def _has_stray_modulus(comparison: Comparison, _: "Decider") -> bool:
    statement = comparison.statement
    if comparison.modulus is None or statement is None or comparison.is_modular:
        return False
    return not statement.modulus_is_shared and CONGRUENCES.isdisjoint(statement.relations)


def _sets_pair_against_zero(comparison: Comparison, _: "Decider") -> bool:
    if ["0"] not in (comparison.left.texts, comparison.right.texts):
        return False
    has_pair = any(node.kind == "paren" and len(node.args) == 2 for node in comparison.trees)
    return has_pair and comparison.relation in ("=", r"\ne")


def _may_be_residue_symbols(comparison: Comparison, _: "Decider") -> bool:
    if ["(", r"\frac"] not in (comparison.left.texts[:2], comparison.right.texts[:2]):
        return False
    trees = comparison.trees
    symbols = [notations.looks_like_residue_symbol(node) for node in trees]
    if all(symbols):
        return any(node.kind == "paren" for node in trees)
    numbers = [part.text for node in trees for part in walk(node) if part.kind == "number"]
    is_reciprocal = len(numbers) == 5 and len(set(numbers)) == 3  # (3/5)(5/3)=1
    has_sign = any(notations.is_sign(node) or node.text == "0" for node in trees)
    return any(symbols) and has_sign and not is_reciprocal


def _may_be_inline_symbol(comparison: Comparison, _: "Decider") -> bool:
    """Legendre's symbol may have a slash, and Kronecker's an even denominator."""
    return any(
        symbol.kind == "paren"
        and len(symbol.args) == 1
        and is_number(symbol.args[0])
        and len(symbol.args[0].args) == 2
        and notations.is_sign(other)
        for symbol, other in permutations(comparison.trees)
    )


def _runs_together(comparison: Comparison, _: "Decider") -> bool:
    r"""In `a=\frac12\ b=\frac13`, only a space keeps two statements apart."""
    inner = comparison.statement.sides[1:-1] if comparison.statement else ()
    return any(side in inner and has_wide_gap(side) for side in comparison.sides)


def has_wide_gap(side: Side) -> bool:
    """Between the end of one value and what could be the start of another."""
    depth, previous, gaps = 0, "", [*side.gaps, ""]
    for index, text in enumerate(side.texts):
        ends_value = previous in CLOSERS or previous[-1:] in DIGITS or previous.isalpha()
        is_sign = text == "-" and not re.search(_WIDE_SPACE, gaps[index + 1])
        starts_value = is_sign or (
            (text[0].isalnum() or text[0] in "\\([@") and text not in _OPERATORS
        )
        if not depth and ends_value and starts_value and re.search(_WIDE_SPACE, gaps[index]):
            return True
        depth += DEPTH.get(text, 0)
        previous = text
    return False


def _has_reference(comparison: Comparison, _: "Decider") -> bool:
    return any(_REFERENCE.search(side.latex) for side in comparison.sides)


def _is_only_congruent(comparison: Comparison, decider: "Decider") -> bool:
    r"""`=` is often written for `\equiv` when a modulus is in sight."""
    if comparison.relation != "=" or comparison.is_modular or comparison.statement is None:
        return False
    if comparison.modulus:
        return bool(decider.congruence(comparison, comparison.modulus).holds)
    return _are_congruent(comparison, decider)


def _denies_congruence(comparison: Comparison, decider: "Decider") -> bool:
    r"""`17\ne2\bmod5` holds of the remainder, but not of the classes."""
    if comparison.relation != r"\ne" or comparison.is_modular:
        return False
    return _are_congruent(comparison, decider)


def _are_congruent(comparison: Comparison, decider: "Decider") -> bool:
    r"""By the modulus of a `\bmod` that ends the chain."""
    if comparison.statement is None:
        return False
    last = comparison.statement.sides[-1].tree
    if last is None or last.kind != "remainder":
        return False
    reduced = (Node("remainder", (node, last.args[1])) for node in comparison.trees)
    return equal(*(decider.run.settle(partial(decider.place.value, node)) for node in reduced))


def _may_be_one_cycle(comparison: Comparison, decider: "Decider") -> bool:
    trees = comparison.trees
    if not all(node.kind == "paren" and all(map(is_integer, node.args)) for node in trees):
        return False
    a, b = ([part.text for part in node.args] for node in trees)
    is_rotation = any(a[k:] + a[:k] == b for k in range(len(a)))
    return is_rotation and len(set(a)) == len(a) > 2 and not decider.is_marked


def _may_be_permutations(comparison: Comparison, _: "Decider") -> bool:
    for node in comparison.trees:
        if node.kind != "matrix" or len(node.args) != 2 or len(node.args[0].args) < 3:
            return False
        points = {str(point + 1) for point in range(len(node.args[0].args))}
        if any({entry.text for entry in row.args} != points for row in node.args):
            return False
    return True


def _may_be_columns(comparison: Comparison, _: "Decider") -> bool:
    """Binomial coefficients look like columns, and are used for them."""
    parts = [part for node in comparison.trees for part in walk(node)]
    binomials = [part.args for part in parts if (part.kind, part.text) == ("operator", "binom")]
    if binomials and any(part.kind == "matrix" for part in parts):
        return True
    written = [pair for pair in binomials if all(map(is_integer, pair))]
    return sum(rational(n.value) < rational(k.value) for n, k in written) > 1


def _may_be_degrees(comparison: Comparison, _: "Decider") -> bool:
    """An angle is set against a plain number that is too large for radians."""
    for angle, other in permutations(comparison.trees):
        number = unsigned(other)
        if number.kind == "number" and rational(number.value) > _LARGEST_ANGLE:
            texts = {part.text for part in walk(angle)}
            return not texts.isdisjoint(("degrees", "arcsin", "arccos", "arctan"))
    return False


def _compares_labels(comparison: Comparison, decider: "Decider") -> bool:
    """With a state called `a`, the formula `a=3` is about some other a."""
    labels = decider.run.states.labels.keys() - decider.place.variables.keys()
    others = [node for node in comparison.trees if node.kind != "name" or node.text not in labels]
    return len(others) < 2 and all(map(is_literal, others))


_EITHER_WAY: tuple[tuple[Caution, str], ...] = (
    (_has_stray_modulus, "only equations and congruences can have a modulus"),
    (_sets_pair_against_zero, "a pair set against 0 may be an inner product or a gcd"),
    (_may_be_residue_symbols, "a fraction alone in brackets may be a Legendre symbol"),
)
_IF_TRUE: tuple[tuple[Caution, str], ...] = (
    (_denies_congruence, r"the sides differ, but are congruent: write \not\equiv and \pmod"),
)
_IF_FALSE: tuple[tuple[Caution, str], ...] = (
    (_may_be_inline_symbol, "a fraction alone in brackets may be a Legendre symbol"),
    (_runs_together, r"a space may separate two statements here: use a comma or \cdot"),
    (_has_reference, r"the number in brackets may be a reference: use \tag, or \cdot"),
    (_is_only_congruent, r"the sides differ, but are congruent: write \equiv and \pmod"),
    (_may_be_one_cycle, "these may be one cycle, written from two starting points"),
    (_may_be_permutations, "these may be permutations, whose columns can come in any order"),
    (_may_be_columns, r"\binom may stand for a column here: use pmatrix"),
    (_may_be_degrees, r"this number may be in degrees: write ^\circ after it"),
    (_compares_labels, "this letter names a state, and may be a variable here"),
)
