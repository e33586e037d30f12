"""A decision as it is reported: which side was written, and what was computed for it."""

from flint import fmpq
from msgspec.structs import replace

from claimbook.algebra.errors import Undecided, unknown, unsupported
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.names.declarations import root_of_variance
from claimbook.algebra.statements.sides import Side
from claimbook.algebra.tree.nodes import (
    Cases,
    Comprehension,
    Constant,
    Dotted,
    Name,
    Node,
    Number,
    SetOf,
    SetOperation,
)
from claimbook.algebra.tree.shapes import (
    as_application,
    as_quotient,
    free_names,
    is_integer,
    is_literal,
    is_number,
    unsigned,
    unwrapped,
    usual,
)
from claimbook.algebra.tree.statistics import compound_name
from claimbook.algebra.values.kinds import scalar
from claimbook.algebra.values.printing import exactly_and_in_decimals, shown, significant, to_latex
from claimbook.algebra.verdicts import rounding
from claimbook.algebra.verdicts.comparisons import IS_TRUE, Comparison
from claimbook.algebra.verdicts.deciding import EQUATIONS, Decider, Decision
from claimbook.verdict import Link, Status

_FILLED_DIGITS = 4


def undecided_link(latex: str, problem: Undecided) -> Link:
    return Link(latex, "unchecked", None, problem.message, None, None, problem.kind, problem.names)


def report(comparison: Comparison, decision: Decision, decider: Decider) -> Link:
    left, right, latex = comparison.left, comparison.right, comparison.latex
    if left.is_placeholder or right.is_placeholder:
        return _filled(comparison, decider)
    if decision.problem:
        return undecided_link(latex, _with_every_name(decision.problem, comparison, decider.place))
    status = decision.status
    if comparison.relation == IS_TRUE or decision.values is None:
        return Link(latex, status, None, decision.advice)
    if left.tree is None or right.tree is None:
        return Link(latex, status, shown(decision.values[0]), decision.advice, right.latex)
    is_left = comparison.statement is not None and _is_written_first(comparison)
    written = left if is_left else right
    value, digits = decision.values[is_left], _digits_in(written, comparison, status)
    computed, in_decimals = shown(value, digits), ""
    if digits and isinstance(value, fmpq) and value.q != 1 and comparison.relation != r"\approx":
        computed, in_decimals = exactly_and_in_decimals(value, digits)
    if computed and decision.in_degrees and not is_left:
        computed += r"^\circ"
    if status == "confirmed" and decider.run.used and _restates(comparison, decider.place):
        status = "input"
    place = _offset(written, comparison)
    return Link(
        latex, status, computed, decision.advice, written.latex, place, None, (), in_decimals
    )


def _offset(side: Side, comparison: Comparison) -> int | None:
    return side.start if side in comparison.shown else None


def _is_written_first(comparison: Comparison) -> bool:
    """The written side is the more literal one, and the right one if they are alike."""
    left, right = comparison.left, comparison.right
    if comparison.relation in (r"\in", r"\notin"):
        return False
    if right.is_literal:
        first, second = (usual(unsigned(node)) for node in comparison.trees)
        return (
            isinstance(first, Number) and not is_integer(first) and as_quotient(second) is not None
        )
    return left.is_literal or (not left.names and bool(right.names))


def _digits_in(written: Side, comparison: Comparison, status: Status) -> int | None:
    """How many digits the author gave, if what is computed is best shown in decimals too."""
    tree = written.require()
    numerals = rounding.decimals_in(tree) if any("." in text for text in written.texts) else []
    is_inexact = comparison.relation == r"\approx" or status in ("rounded", "suspect")
    if not numerals and is_inexact:
        numerals = rounding.shown_numerals(tree) or []
    if not numerals or (status == "confirmed" and not is_inexact):
        return None
    return max(2, *map(rounding.significant_digits, numerals))


def _filled(comparison: Comparison, decider: Decider) -> Link:
    """The value that belongs in place of a `?`."""
    blank, other = comparison.left, comparison.right
    if other.is_placeholder:
        blank, other = other, _source_of(comparison)
    problem, computed = Undecided("placeholder", "? is waiting for its value"), None
    try:
        computed = _filling(comparison, other, decider)
    except Undecided as refusal:
        problem = _with_every_name(refusal, comparison, decider.place)
    link = undecided_link(comparison.latex, problem)
    return replace(link, computed=computed, written="?", offset=_offset(blank, comparison))


def _source_of(comparison: Comparison) -> Side:
    """In `A=?\\approx?`, the second gap takes its value from A as well."""
    statement = comparison.statement
    if statement is None or comparison.left not in statement.sides:
        return comparison.left
    at = statement.sides.index(comparison.left)
    while at and statement.sides[at].is_placeholder and statement.relations[at - 1] in EQUATIONS:
        at -= 1
    return statement.sides[at]


def _filling(comparison: Comparison, other: Side, decider: Decider) -> str:
    modulus = comparison.modulus if comparison.is_modular else decider.modulus
    if comparison.relation not in (*EQUATIONS, r"\equiv" if modulus else r"\approx"):
        raise unsupported("only an equation with one value can fill in a ?")
    value = decider.the_value(other, modulus)
    if comparison.relation == r"\approx":
        return significant(scalar(value), _FILLED_DIGITS)
    return to_latex(value)


def _with_every_name(problem: Undecided, comparison: Comparison, place: Place) -> Undecided:
    """Evaluation stops at the first unknown name; a hint is better with them all."""
    if problem.kind != "unknown-name" or not problem.names:
        return problem
    missing = (name for side in comparison.sides for name in place.run.scope.unknown_in(side))
    others = [name for name in missing if place.variables.keys().isdisjoint((name, *name))]
    first = problem.names[0]
    if first.endswith(")"):
        return problem  # the letters of `P(A)` are no names
    rest = [name for name in others if not first.startswith(name) and not name.startswith(first)]
    return unknown(*dict.fromkeys((first, *rest))) if rest else problem


def _restates(comparison: Comparison, place: Place) -> bool:
    """Whether its chain only sets entries of inputs equal to a number that is written out."""
    sides = comparison.statement.sides if comparison.statement else ()
    pair = comparison.sides
    if comparison.relation not in EQUATIONS:
        return False
    inputs = [_input_at(side.require(), place) for side in pair]
    if any(found == side.tree for found in inputs for side in pair):
        return True
    if not all(found or side.is_literal for found, side in zip(inputs, pair, strict=True)):
        return False
    is_data = [_is_data(found) for found in inputs if found]
    return bool(is_data) and all(is_data) and any(side.is_literal for side in (*pair, *sides))


def _is_data(formula: Node) -> bool:
    if isinstance(formula, Cases):
        return all(is_literal(case.value) for case in formula.cases)
    return isinstance(formula, Constant) or is_literal(formula)


def _input_at(node: Node, place: Place) -> Node | None:
    """The formula of the input that this names, or names an entry or a row of."""
    if compound := place.home.meanings(compound_name(node) or ""):
        return compound[0].declaration.tree if compound[0].declaration.written.is_input else None
    root = root_of_variance(node)
    head, arguments = as_application(node) or (root or unwrapped(node), ())
    if not isinstance(head, Name) or head.base in place.variables:
        return None
    if not all(_is_one_index(argument, place) for argument in arguments):
        return None
    declarations = [meaning.declaration for meaning in place.home.meanings(head.base)]
    named = [d for d in declarations if d.subscript == head.subscript]
    named = named or [d for d in declarations if not d.subscript]
    if not named or not all(d.written.is_input for d in named):
        return None
    first = named[0]
    if root:
        return None if first.formula is first.tree else first.formula
    is_product = arguments and not first.parameters and is_number(first.tree)
    computed = [d.tree for d in named if not _is_data(d.tree)]
    return None if is_product else (computed or [first.tree])[0]


def _is_one_index(node: Node, place: Place) -> bool:
    if isinstance(node, Comprehension | SetOperation):
        return False
    if isinstance(node, SetOf) and (
        len(node.elements) != 1 or isinstance(node.elements[0], Dotted)
    ):
        return False
    return all(name in place.variables or name in place.states.labels for name in free_names(node))
