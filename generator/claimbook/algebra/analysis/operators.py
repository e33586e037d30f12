"""The part of lowering that binds a variable: derivatives, integrals, limits, sums and bars."""

from collections.abc import Callable
from itertools import pairwise

from flint import acb, arb, fmpq
from msgspec.structs import replace

from claimbook.algebra.analysis import formulas
from claimbook.algebra.analysis.enclosures import Evaluator
from claimbook.algebra.analysis.formulas import (
    INFINITY,
    Bindings,
    Bound,
    Formula,
    Letter,
    call,
    letters,
    subtract,
    times,
)
from claimbook.algebra.errors import unknown, unsupported
from claimbook.algebra.names.resolving import Unknown
from claimbook.algebra.readings import Question, choose, doubt
from claimbook.algebra.tree import nodes
from claimbook.algebra.tree.nodes import Node, walk
from claimbook.algebra.tree.notations import with_last_factor
from claimbook.algebra.tree.shapes import factors, unsigned
from claimbook.algebra.tree.vocabulary import COMPARISONS
from claimbook.algebra.values.kinds import ZERO

Lower = Callable[[Node, Bindings], Formula]
REACH = "put brackets round what this applies to"
CONSTANT_LETTERS = frozenset(
    [*"abckmnp", r"\alpha", r"\beta", r"\lambda", r"\mu", r"\sigma", r"\omega"]
)
"""Beside a variable, these are hardly ever functions of it."""
COUNTERS = frozenset("nkmijN")
"""These are taken to be whole numbers."""
_REACH_OF_DERIVATIVE = Question(REACH, usual=2)
_LOOSE_TERMS = Question(f"{REACH}, or round each term", usual=2)
_MEASURES = ("m", r"\mu", r"\nu", r"\lambda", r"\alpha", r"\sigma", r"\pi")
_GROUPS = (nodes.Parens, nodes.Bracketed)


def lowered(node: nodes.Binder, bound: Bindings, lower: Lower, variables: set[str]) -> Formula:
    def inside(variable: str, body: Node = node.body) -> Formula:
        match body:
            case nodes.SetOf((nodes.Sum() as terms,)) if isinstance(node, nodes.Limit):
                body = terms
        found = lower(body, {**bound, variable: Letter(variable)})
        free = letters(found)
        hidden = free - variables - bound.keys() - CONSTANT_LETTERS
        if variable not in free and hidden:
            raise unknown(*sorted(hidden))  # the y of `\int y\,dx` is a function
        return found

    def ends(*written: Node) -> tuple[Formula, ...]:
        return tuple(lower(end, bound) for end in written)

    match node:
        case nodes.Derivative(body, variable, order, point):
            (at,), (first, *rest) = ends(point), factors(body)
            is_product = bool(rest) and "/" not in getattr(body, "operators", ())
            if node.is_quotient:
                if variable not in letters(inside(variable)):
                    raise unsupported(f"nothing says how this depends on {variable}")
            elif is_product and isinstance(first, _GROUPS) and choose(_REACH_OF_DERIVATIVE):
                slope = derivative_at(inside(variable, first), variable, order, at)
                return times(slope, lower(nodes.Adjacent(tuple(rest)), {**bound, variable: at}))
            elif (is_product and isinstance(body, nodes.Term)) or any(map(_has_derivative, rest)):
                doubt(REACH)
            return derivative_at(inside(variable), variable, order, at)
        case nodes.Integral(_, variable, low, high):
            integrand = inside(variable)
            if variable not in letters(integrand) and (variable.isupper() or variable in _MEASURES):
                doubt(f"{variable} may be a measure here")
            return Bound("integral", integrand, variable, ends(low, high))
        case nodes.Antiderivative(_, variable, point):
            return Bound("antiderivative", inside(variable), variable, ends(point))
        case nodes.Limit(_, variable, point, side):
            (target,) = ends(point)
            counts = variable in COUNTERS and target == INFINITY
            kind: formulas.Operator = "sequence" if counts else "limit"
            return Bound(kind, inside(variable), variable, (target, fmpq(side)))
        case nodes.Evaluated(_, variable, written):
            whole, points = inside(variable), ends(*written)
            if len(points) == 1:
                return formulas.substituted(whole, {variable: points[0]})
            return subtract(
                _at_end(whole, variable, *points[::-1]), _at_end(whole, variable, *points)
            )
        case nodes.BigOperator(_, nodes.Clause((step,)), "sum" | "prod" as operator):
            if isinstance(step, nodes.FromTo | nodes.Onwards):
                (last,) = ends(step.last) if isinstance(step, nodes.FromTo) else (INFINITY,)
                (variable,) = step.variables
                if variable == "p":
                    doubt("p may run over primes only: use another letter")
                kind = "sum" if operator == "sum" else "prod"
                return Bound(kind, inside(variable), variable, (*ends(step.first), last))
    raise unsupported("this range can't be analysed")


def piecewise(cases: tuple[nodes.Case, ...], lower: Callable[[Node], Formula]) -> Formula:
    found = call("ln", ZERO)  # where no case applies, there is no value
    for case in reversed(cases):
        value = lower(case.value)
        for chain in _comparisons(case.condition):
            for relation, sides in zip(chain.relations, pairwise(chain.sides), strict=True):
                value = _if(relation, subtract(*map(lower, sides)), value, found)
        found = value
    return found


def _comparisons(condition: Node) -> list[nodes.Chain]:
    match condition:
        case nodes.Constant(True):
            return []
        case nodes.And(parts):
            return [chain for part in parts for chain in _comparisons(part)]
        case nodes.Chain(_, relations, None) if COMPARISONS.issuperset(relations):
            return [condition]
    raise unsupported("only comparisons can be analysed as the conditions of cases")


def _if(relation: str, difference: Formula, then: Formula, otherwise: Formula) -> Formula:
    if relation in ("=", r"\ne"):
        difference = call("abs", difference)
    if relation in ("=", "<", r"\le"):
        then, otherwise = otherwise, then
    return call("≥" if relation in ("<", r"\ge") else ">", difference, then, otherwise)


def by_continuity(node: Node, bound: Bindings, lower: Lower) -> Formula:
    """A limit in several variables is found only where the formula is continuous."""
    point: dict[str, Formula] = {}
    while isinstance(node, nodes.Limit) and node.is_joint:
        point[node.variable], node = lower(node.point, bound), node.body
    body, evaluator = lower(node, {**bound, **{name: Letter(name) for name in point}}), Evaluator()
    if letters(body) <= point.keys() and not any(map(letters, point.values())):
        around = {name: acb(evaluator.end(at, {}) + arb(0, 1e-30)) for name, at in point.items()}
        is_finite = all(each.is_finite() for each in around.values())
        if (
            is_finite
            and not formulas.has_operator(body)
            and evaluator.value(body, around).is_finite()
        ):
            return formulas.substituted(body, point)
    raise unsupported("a limit in several variables is supported only at a point of continuity")


def _at_end(body: Formula, variable: str, end: Formula, other: Formula) -> Formula:
    """The body at one end of `|_a^b`. If it has no value there, like x ln x at 0, its limit."""
    if formulas.infinite_sign(end):
        return Bound("limit", body, variable, (end, ZERO))
    found, evaluator = formulas.substituted(body, {variable: end}), Evaluator()
    if letters(found) or letters(other) or formulas.has_operator(found):
        return found
    if evaluator.value(found, {}).is_finite():
        return found
    side = 1 if evaluator.end(other, {}) > evaluator.end(end, {}) else -1
    return Bound("limit", body, variable, (end, fmpq(side)))


def derivative_at(body: Formula, variable: str, order: int, point: Formula) -> Formula:
    """It has a value only where the body and each lower derivative have one."""
    guards = []
    for _ in range(order):
        if not (isinstance(body, Bound) and body.operator == "antiderivative"):
            guards.append(body)
        body = formulas.derivative(body, variable)
    for guard in guards:
        body = call("where", body, guard)
    return body if point == Letter(variable) else formulas.substituted(body, {variable: point})


def _has_derivative(node: Node) -> bool:
    return any(isinstance(part, nodes.Derivative) for part in walk(node))


def with_loose_terms(terms: tuple[Node, ...], free: set[str]) -> tuple[Node, ...]:
    r"""`\lim_{x\to2}x^2+3x` and `\frac{d}{dx}x^2+3x` are often written for the whole sum."""
    for at, term in enumerate(terms[:-1]):
        last, following = factors(unsigned(term))[-1], terms[at + 1 :]
        match last:
            case nodes.Limit(_, name) | nodes.BigOperator(_, nodes.Clause(_, (name,))):
                uses = [k for k, each in enumerate(following, 1) if Unknown(name) in walk(each)]
                count = 0 if name in free else max(uses, default=0)
            case nodes.Derivative(body, is_quotient=False) if not isinstance(body, _GROUPS):
                is_open = not any(map(_has_derivative, following))
                count = len(following) if is_open and choose(_LOOSE_TERMS) else 0
            case _:
                continue
        if count:
            longer = replace(last, body=nodes.Sum((last.body, *following[:count])))
            return (*terms[:at], with_last_factor(term, longer), *following[count:])
    return terms
