"""Sums, products and their kin, over finite ranges and as geometric series."""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import pairwise

from claimbook.algebra import arithmetic, sets
from claimbook.algebra.errors import undefined, unsupported
from claimbook.algebra.evaluation import calculus, names, products, ranges
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import doubt
from claimbook.algebra.numbers import scalars
from claimbook.algebra.numbers.symbolic import Symbolic
from claimbook.algebra.syntax.tree import NAMES, Node, core, free_names, mentions
from claimbook.algebra.values import (
    ONE,
    SCALARS,
    ZERO,
    FiniteSet,
    Infinity,
    Scalar,
    Value,
    integer,
    scalar,
)


def _folded(operation: Callable[[Value, Value], Value], empty: Value | None) -> "Fold":
    def fold(values: Iterable[Value]) -> Value:
        remaining = iter(values)
        first = next(remaining, empty)
        if first is None:
            raise undefined("an intersection of no sets")
        return reduce(operation, remaining, first)

    return fold


def _set_operation(operator: str) -> Callable[[Value, Value], Value]:
    return lambda a, b: sets.combine(operator, sets.set_of(a), sets.set_of(b))


Fold = Callable[[Iterable[Value]], Value]
FOLDS: dict[str, Fold] = {
    "sum": _folded(arithmetic.add, ZERO),
    "prod": _folded(arithmetic.multiply, ONE),
    r"\cup": _folded(_set_operation(r"\cup"), FiniteSet(())),
    r"\cap": _folded(_set_operation(r"\cap"), None),
    **dict.fromkeys(("max", "sup"), lambda values: arithmetic.extreme([*map(scalar, values)], 1)),
    **dict.fromkeys(("min", "inf"), lambda values: arithmetic.extreme([*map(scalar, values)], -1)),
}


def big(node: Node, place: Place) -> Value:
    body, clause = node.args
    step = clause.args[0]
    if node.text == "sum" and len(clause.args) == 1 and step.kind == "from":
        first, last = map(place.value, step.args)
        if last == Infinity(1) and not ranges.runs_over_states(step, place):
            integer(first)
            return _series(body, step.words[0], scalar(first), place)
        if isinstance(last, Symbolic):
            place.run.spans.append((scalar(first), last))
            return calculus.polynomial_sum(body, step.words[0], scalar(first), last, place)
    terms = [case.value(body) for case in ranges.cases(clause, place)]
    if step.kind == "states" and step.words == ("n",):
        doubt("n may run over the states or over the natural numbers: name its range")
    if step.tag == "between" and clause.words == ("p",) and clause.args[-1].words != (r"\in",):
        doubt("p may run over primes only: name its range, or use another letter")
    if step.kind == "below":
        _doubt_the_start(node, terms)
    return FOLDS[node.text](terms)


def _doubt_the_start(node: Node, terms: list[Value]) -> None:
    """`k<n` starts at 0. That is less certain for `k\\le n`, or when 0 spoils everything."""
    body, clause = node.args
    reason = "this is read as starting from 0: write the start out"
    if not terms:
        if set(free_names(body)) <= set(clause.words):
            doubt(reason)
    elif (node.text == "prod" and terms[0] == ZERO) or (
        clause.args[0].text != "<" and terms[0] != (ONE if node.text == "prod" else ZERO)
    ):
        doubt(reason)


def _series(body: Node, variable: str, first: Scalar, place: Place) -> Scalar:
    if body.kind == "paren" and len(body.args) == 1 and body.args[0].kind == "sum":
        return scalars.total(_series(term, variable, first, place) for term in body.args[0].args)
    if not _is_geometric(body, variable, place):
        raise unsupported("of infinite sums, only geometric series can be decided")
    start, following = (
        scalar(place.binding({variable: k}).value(body)) for k in (first, scalars.add(first, ONE))
    )
    return geometric_series(start, scalars.divide(following, start))


def geometric_series(start: Scalar, ratio: Scalar) -> Scalar:
    if scalars.compare(scalars.absolute(ratio), ONE) >= 0:
        raise undefined("this series does not converge")
    return scalars.divide(start, scalars.subtract(ONE, ratio))


def _factors(node: Node, variable: str, place: Place) -> tuple[Node, ...] | None:
    """Its parts, if it is certainly their product or quotient and not an application."""
    if node.kind in ("negative", "term", "alone", "bracket") or node.text == "frac":
        return node.args
    if node.kind == "paren" and len(node.args) == 1:
        return node.args
    if node.kind != "product":
        return None
    parts = tuple(part for factor in node.args for part in products.spelled(factor, place))
    for factor, following in pairwise(parts):
        if core(following).kind == "paren" and not mentions(factor, variable):
            head = names.look_up(factor, place) if factor.kind in NAMES else place.value(factor)
            if not isinstance(head, SCALARS):
                return None
    return parts


def _is_geometric(node: Node, variable: str, place: Place) -> bool:
    if not mentions(node, variable):
        return True
    if node.kind == "power" and not mentions(node.args[0], variable):
        scalar(place.value(node.args[0]))
        return _is_linear(node.args[1], variable)
    if node.kind == "function" and node.text == "exp":
        return _is_linear(node.args[0], variable)
    parts = _factors(node, variable, place)
    return parts is not None and all(_is_geometric(part, variable, place) for part in parts)


def _is_linear(node: Node, variable: str) -> bool:
    if not mentions(node, variable) or (node.kind == "name" and not node.tag):
        return True
    if node.kind in ("sum", "negative") or (node.kind == "paren" and len(node.args) == 1):
        return all(_is_linear(part, variable) for part in node.args)
    if node.kind == "product" and all(part.kind == "number" for part in node.args[:-1]):
        return _is_linear(node.args[-1], variable)
    is_quotient = node.text == "frac" or (node.kind == "term" and node.words == ("/",))
    return (
        is_quotient and not mentions(node.args[1], variable) and _is_linear(node.args[0], variable)
    )


def builder(node: Node, place: Place) -> Value:
    head, clause = node.args
    return sets.finite([case.value(head) for case in ranges.cases(clause, place)])
