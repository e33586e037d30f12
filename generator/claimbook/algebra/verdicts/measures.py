"""What it means when the two sides of a link are not written in the same measure."""

from flint import fmpq

from claimbook.algebra.builtins.analysis import GIVE_ANGLES
from claimbook.algebra.errors import ambiguous
from claimbook.algebra.evaluation.measures import BARE_PERCENT, DEGREE_SIGN
from claimbook.algebra.readings import Question, chosen, doubt, follow
from claimbook.algebra.statements.sides import Side
from claimbook.algebra.tree.nodes import (
    Fraction,
    Node,
    Number,
    Postfix,
    Power,
    Quantity,
    Term,
    walk,
)
from claimbook.algebra.tree.shapes import factors, is_percentage, unsigned, whole_number
from claimbook.algebra.tree.units import CURRENCIES, UNIT, dimension
from claimbook.algebra.values.kinds import SCALARS, Value
from claimbook.algebra.values.numbers import elementary, scalars
from claimbook.algebra.verdicts.comparisons import Comparison

_PERCENT, _DEGREE = r"\%", r"\circ"
_FORGOT_HUNDRED = Question(r"it holds without its \%: multiply by 100, or leave the sign out")
_IS_IN_PERCENT = Question(BARE_PERCENT.advice, usual=2)
_DEGREES_IN_ORDER = Question(DEGREE_SIGN.advice, usual=0)
_CONVERSIONS = {10**power for power in range(1, 13)}.union(
    (7, 24, 52, 60, 365, 3600),  # of time
    (3, 12, 36, 144, 5280),  # of length and area
    (8, 16, 1024),  # of bits, ounces and bytes
)


def set_readings(comparison: Comparison) -> None:
    r"""A `\%` or a `^\circ` that only one side has may be a factor, or only a unit."""
    left, right = comparison.left.texts, comparison.right.texts
    is_equation = comparison.relation in ("=", r"\approx")
    if (_PERCENT in left) != (_PERCENT in right) and is_equation:
        bare, shown = comparison.trees[:: -1 if _PERCENT in left else 1]
        follow(BARE_PERCENT, _IS_IN_PERCENT if _counts_in_percent(bare, shown) else _FORGOT_HUNDRED)
    if not is_equation and (_DEGREE in left or _DEGREE in right):
        follow(DEGREE_SIGN, _DEGREES_IN_ORDER)


def slip_of_percent() -> str | None:
    """Advice, if the reading being tried is one that makes a link suspect where it holds."""
    return _FORGOT_HUNDRED.advice if chosen(_FORGOT_HUNDRED) else None


def _counts_in_percent(node: Node, percentage: Node) -> bool:
    r"""`\frac{15}{60}\cdot100` and `30+20` do. `1/4` does not: `1/4=0.25\%` is a common mistake."""
    if not is_percentage(unsigned(percentage)):
        return False
    if isinstance(node, Fraction):
        return _has_hundredfold(node.top)
    is_small = any(isinstance(part, Number) and part.value < 1 for part in walk(percentage))
    divides = any(
        isinstance(part, Fraction | Power) or (isinstance(part, Term) and "/" in part.operators)
        for part in walk(node)
    )
    return _has_hundredfold(node) or not (is_small or divides)


def _has_hundredfold(node: Node) -> bool:
    signs = ("*", *node.operators) if isinstance(node, Term) else ("*",) * len(factors(node))
    pairs = zip(signs, factors(node), strict=True)
    return len(signs) > 1 and any(sign != "/" and whole_number(f) == 100 for sign, f in pairs)


def has_one_unit(comparison: Comparison) -> bool:
    """Whether only one side has a unit. Raises `Undecided` if the sides have different ones."""
    texts = comparison.left.texts + comparison.right.texts
    if UNIT not in "".join(texts) and CURRENCIES.keys().isdisjoint(texts):
        return False
    left, right = map(dimension, comparison.trees)
    if left == right:
        return False
    measured = comparison.trees[bool(right)]
    if (left and right) or (len(left or right) > 1 and not isinstance(measured, Quantity)):
        raise ambiguous("the sides have different units, and converting them is not supported")
    return True


def doubt_conversion(left: Value, right: Value) -> None:
    r"""In `3\cdot0.25=75\text{ cents}`, the side with no unit is in another."""
    if isinstance(left, fmpq) and isinstance(right, fmpq) and left and right:
        ratio = max(left / right, right / left)
        if ratio.q == 1 and int(ratio.p) in _CONVERSIONS:
            doubt("the side with no unit may be in another one: give both sides the same unit")


def in_degrees(value: Value, source: Side, written: Side) -> Value | None:
    """A computed angle, for a reader who sees it set against one in degrees."""
    node = written.tree
    if not (
        isinstance(node, Postfix) and node.operator == "degrees" and isinstance(value, SCALARS)
    ):
        return None
    if chosen(DEGREE_SIGN):
        return value
    if _DEGREE not in source.texts and not any(text[1:] in GIVE_ANGLES for text in source.texts):
        return None
    return scalars.divide(scalars.multiply(value, fmpq(180)), elementary.pi())
