"""An outcome as it is reported: which side was written, and what was computed for it."""

from claimbook.algebra.declarations import VARIANCE, is_variance
from claimbook.algebra.errors import Undecided, unknown
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.numbers import irrational
from claimbook.algebra.printing import decimal, shown, significant, to_latex
from claimbook.algebra.syntax import tree
from claimbook.algebra.syntax.sides import Side
from claimbook.algebra.syntax.tree import NAMES, Node
from claimbook.algebra.values import Value, scalar
from claimbook.algebra.verdicts import approximation
from claimbook.algebra.verdicts.comparisons import IS_TRUE, Comparison
from claimbook.algebra.verdicts.deciding import EQUATIONS, Decider, Outcome
from claimbook.algebra.verdicts.verdict import Link

_FILLED_DIGITS = 4


def report(comparison: Comparison, outcome: Outcome, decider: Decider) -> Link:
    left, right, latex = comparison.left, comparison.right, comparison.latex
    if left.is_placeholder or right.is_placeholder:
        return _filled(comparison, decider)
    if outcome.holds is None:
        return Link(latex, None, reason=_with_every_name(outcome.reason, comparison, decider.place))
    if comparison.relation == IS_TRUE:
        return Link(latex, outcome.holds)
    is_left = comparison.statement is not None and _is_written_first(comparison)
    written, value = (left, outcome.right) if is_left else (right, outcome.left)
    computed = None if value is None else _computed(value, comparison, written)
    restates = bool(outcome.holds and decider.run.used) and _restates(comparison, decider.place)
    return Link(latex, outcome.holds, computed, written, None, restates)


def _is_written_first(comparison: Comparison) -> bool:
    """The written side is the more literal one, and the right one if they are alike."""
    left, right = comparison.left, comparison.right
    if comparison.relation in (r"\in", r"\notin") or right.is_literal:
        return False
    return left.is_literal or (not left.names and bool(right.names))


def _computed(value: Value, comparison: Comparison, written: Side) -> str | None:
    node = written.tree if comparison.relation == r"\approx" else None
    places = approximation.places(node) if node else None
    if places and isinstance(value, irrational.Number) and irrational.is_real(value):
        try:
            digits = decimal(value, max(places[0], 0) + 2)
            return rf"{to_latex(value)}\approx {digits}"
        except Undecided:
            return shown(value)
    return shown(value)


def _filled(comparison: Comparison, decider: Decider) -> Link:
    """The value that belongs in place of a `?`."""
    blank, other = comparison.left, comparison.right
    if other.is_placeholder:
        blank, other = other, _source_of(comparison)
    try:
        computed = _filling(comparison, other, decider)
    except Undecided as problem:
        reason = _with_every_name(problem, comparison, decider.place)
        return Link(comparison.latex, None, written=blank, reason=reason)
    reason = Undecided("placeholder", "? is waiting for its value")
    return Link(comparison.latex, None, computed, blank, reason)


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
    run = decider.run
    run.meter.doubt, run.met_log = None, False
    modulus = comparison.modulus if comparison.is_modular else decider.modulus
    if modulus and comparison.relation in ("=", r"\equiv"):
        value = decider.congruence(Comparison(other, "=", other), modulus).left
    elif comparison.relation in (*EQUATIONS, r"\approx"):
        value = decider.value(other)
    else:
        value = None
    if value is None:
        raise Undecided("unsupported", "only an equation with one value can fill in a ?")
    require_certainty(decider.place)
    if comparison.relation != r"\approx":
        return to_latex(value)
    return significant(scalar(value), _FILLED_DIGITS)


def require_certainty(place: Place) -> None:
    """A value that rests on a guess at the notation is not handed out."""
    if place.run.met_log:
        raise Undecided("ambiguous", r"the base of \log matters here: write \ln or \log_{10}")
    if place.run.meter.doubt:
        raise Undecided("ambiguous", place.run.meter.doubt)


def _with_every_name(
    reason: Undecided | None, comparison: Comparison, place: Place
) -> Undecided | None:
    """Evaluation stops at the first unknown name; a hint is better with them all."""
    if reason is None or reason.kind != "unknown-name" or not reason.names:
        return reason
    sides = (comparison.left, comparison.right)
    missing = (name for side in sides for name in place.run.scope.unknown_in(side))
    others = [name for name in missing if place.variables.keys().isdisjoint((name, *name))]
    first = reason.names[0]
    rest = [name for name in others if not first.startswith(name) and not name.startswith(first)]
    return unknown(*dict.fromkeys((first, *rest))) if rest else reason


def _restates(comparison: Comparison, place: Place) -> bool:
    """Whether its chain only sets entries of inputs equal to a number that is written out."""
    sides = comparison.statement.sides if comparison.statement else ()
    pair = (comparison.left, comparison.right)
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
    if formula.kind == "cases":
        return all(tree.is_literal(row.args[0]) for row in formula.args)
    return formula.kind == "value" or tree.is_literal(formula)


def _input_at(node: Node, place: Place) -> Node | None:
    """The formula of the input that this names, or names an entry or a row of."""
    if is_variance(node):
        root = _input_at(node.args[0], place)
        return root.args[0] if root and (root.kind, root.tag) == ("operator", VARIANCE) else None
    head, *rest = node.args if node.kind == "product" else (node,)
    if head.kind not in NAMES or head.text in place.variables or len(rest) > 1:
        return None
    if rest and (rest[0].kind != "paren" or not all(_is_one_index(i, place) for i in rest[0].args)):
        return None
    declarations = [meaning.declaration for meaning in place.frame.meanings(head.text)]
    named = [d for d in declarations if d.tag == head.tag] or [d for d in declarations if not d.tag]
    if not named or not all(d.is_input for d in named):
        return None
    is_product = rest and not named[0].parameters and tree.is_number(named[0].tree)
    computed = [d.tree for d in named if not _is_data(d.tree)]
    return None if is_product else (computed or [named[0].tree])[0]


def _is_one_index(node: Node, place: Place) -> bool:
    if node.kind in ("builder", "sets") or (node.kind == "set" and len(node.args) != 1):
        return False
    labels = place.run.states.labels
    return all(name in place.variables or name in labels for name in tree.free_names(node))
