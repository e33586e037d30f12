r"""`P(X\le54)`, `E[X]` and `\operatorname{Var}(X)`, for one random variable with a declared law."""

from collections.abc import Callable, Iterator
from functools import cmp_to_key
from itertools import pairwise

from flint import fmpq

from claimbook.algebra.errors import undefined, unknown, unsupported
from claimbook.algebra.evaluation import laws
from claimbook.algebra.evaluation.laws import Continuous, Counting, Distribution, Finite
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import spend
from claimbook.algebra.names.resolving import (
    NAMED,
    Random,
    Reference,
    Statistic,
    formula_of,
    reach_of,
)
from claimbook.algebra.tree.nodes import (
    Adjacent,
    And,
    Bracketed,
    Chain,
    Fenced,
    Law,
    Negative,
    Node,
    Not,
    Or,
    Parens,
    Power,
    Sum,
    Term,
    children,
    walk,
    with_children,
)
from claimbook.algebra.tree.shapes import as_quotient, core, is_number, whole_number
from claimbook.algebra.values.kinds import ONE, ZERO, Scalar, Value, scalar, truth
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.numbers.scalars import add, divide, multiply, subtract

_TWO = fmpq(2)
_OUTCOME = "~"
"""The variable that holds the value of the random one. No name is spelled so."""
_ORDERS = frozenset({"=", r"\ne", "<", ">", r"\le", r"\ge"})
_TOO_INVOLVED = "with infinitely many outcomes, only {} is supported"


def random(node: Random, place: Place) -> Value:
    if _OUTCOME not in place.variables:
        raise unsupported(f"{node.name} is random, and has a value only inside P(), E[] or Var()")
    return place.variables[_OUTCOME]


def statistic(node: Statistic, place: Place) -> Value:
    body = _written_out(node.body, place)
    variables = {part.name: part for part in walk(body) if isinstance(part, Random)}
    if not variables:
        raise unknown(node.name)
    if len(variables) > 1:
        raise unsupported("nothing says how two random quantities depend on each other")
    law = laws.distribution(place.value(variables.popitem()[1].law))
    if node.operator == "P":
        return _conditional(body, law, place)
    mean = _mean(body, law, place)
    if node.operator == "E":
        return mean
    square = _mean(Term((body, body), ("*",)), law, place)
    variance = subtract(square, multiply(mean, mean))
    return variance if node.operator == "Var" else scalars.root(variance, 2)


def _written_out(node: Node, place: Place) -> Node:
    """With the formula in place of each name such as `Y=2X+1`, which is random too."""
    if isinstance(node, Random):
        return node
    if not isinstance(node, Reference):
        return with_children(node, lambda part: _written_out(part, place))
    meaning, run = node.meanings[0], place.run
    reached = filter(None, reach_of(meaning, run.scope).values())
    is_random = any(isinstance(each.tree, Law) for each in reached)
    if not is_random or meaning.rivals or meaning.declaration.variables:
        return node
    spend(100)
    run.used[meaning.declaration] = None
    run.meter.assumptions += 1  # a remembered value would not say that it used this
    return Parens((_written_out(formula_of(meaning, frozenset(), run.scope), place),))


def _at(node: Node, place: Place) -> Callable[[Scalar], Value]:
    return lambda outcome: place.binding({_OUTCOME: outcome}).value(node)


def _mean(body: Node, law: Distribution, place: Place) -> Scalar:
    value = _at(body, place)
    if isinstance(law, Finite):
        return scalars.dot(law.masses, (scalar(value(outcome)) for outcome in law.values))
    degree = _degree(body)
    if degree is None or degree > 2:
        raise unsupported(_TOO_INVOLVED.format("the mean of a quadratic"))
    variance = law.variance if degree == 2 else ZERO
    if law.mean is None or variance is None:
        raise undefined("this law has no such moment")
    # For a quadratic f, the mean of f(X) is f(mean) + variance * f''/2.
    before, here, after = (scalar(value(add(law.mean, fmpq(step)))) for step in (-1, 0, 1))
    return add(here, multiply(variance, subtract(divide(add(before, after), _TWO), here)))


def _degree(node: Node) -> int | None:
    """As a polynomial in the random variable. None if it is not plainly one."""
    if isinstance(node, Random | Statistic):
        return int(isinstance(node, Random))
    degrees = [*map(_degree, children(node))]
    known = [degree for degree in degrees if degree is not None]
    if len(known) < len(degrees):
        return None
    if not any(known):
        return 0
    match node:
        case Sum() | Negative() | Parens((_,)) | Bracketed():
            return max(known)
        case Power(_, exponent) if (times := whole_number(exponent)) is not None:
            return known[0] * times
        case Adjacent(factors):
            heads = (head for head, degree in zip(factors, known[1:], strict=False) if degree)
            return None if any(map(_may_be_applied, heads)) else sum(known)
        case Term(_, signs):
            divisors = (d for sign, d in zip(signs, known[1:], strict=True) if sign == "/")
            return None if any(divisors) else sum(known)
    return known[0] if as_quotient(node) and not known[1] else None


def _may_be_applied(head: Node) -> bool:
    """As the f of `f(X)` is. A name for a plain number is only a factor."""
    if isinstance(name := core(head), Reference):
        declarations = (each.declaration for each in name.meanings)
        return any(each.parameters or not is_number(each.tree) for each in declarations)
    return isinstance(name, NAMED)


def _conditional(event: Node, law: Distribution, place: Place) -> Scalar:
    if not (isinstance(event, Chain) and event.relations.count(r"\mid") == 1):
        return _chance(event, law, place)
    bar = event.relations.index(r"\mid")
    asked = Chain(event.sides[: bar + 1], event.relations[:bar])
    given = Chain(event.sides[bar + 1 :], event.relations[bar + 1 :])
    return divide(_chance(And((asked, given)), law, place), _chance(given, law, place))


def _chance(event: Node, law: Distribution, place: Place) -> Scalar:
    links = [part.relations for part in walk(event) if isinstance(part, Chain)]
    if any(not relations or r"\mid" in relations for relations in links):
        raise unsupported(r"write one comparison, or a chain of them, on each side of \mid")
    happens = _at(event, place)
    if isinstance(law, Finite):
        cells = [*zip(law.values, law.masses, strict=True)]
    else:
        borders = sorted(_borders(event, place), key=cmp_to_key(scalars.compare)) or [ZERO]
        cells = _counts(law, borders[-1]) if isinstance(law, Counting) else _pieces(law, borders)
    return scalars.total(mass for outcome, mass in cells if truth(happens(outcome)))


def _counts(law: Counting, last: Scalar) -> list[tuple[Scalar, Scalar]]:
    """Each number up to the last border, and one that stands for all the rest."""
    beyond = max(int(scalars.floor(last)) + 1, 0)
    spend(50 * beyond)
    masses = [*map(law.mass, range(beyond))]
    masses.append(subtract(ONE, scalars.total(masses)))
    return [(fmpq(count), mass) for count, mass in enumerate(masses)]


def _pieces(law: Continuous, borders: list[Scalar]) -> list[tuple[Scalar, Scalar]]:
    """A point from each stretch between borders, with the mass of that stretch."""
    ends = [subtract(borders[0], ONE), *borders, add(borders[-1], ONE)]
    below = [ZERO, *map(law.below, borders), ONE]
    return [
        (divide(add(a, b), _TWO), subtract(high, low))
        for (a, b), (low, high) in zip(pairwise(ends), pairwise(below), strict=True)
    ]


def _borders(event: Node, place: Place) -> Iterator[Scalar]:
    """The only outcomes at which an event can start or stop happening."""
    if isinstance(event, And | Or | Not | Parens):
        for part in children(event):
            yield from _borders(part, place)
        return
    if not isinstance(event, Chain) or event.modulus or not _ORDERS.issuperset(event.relations):
        raise unsupported(_TOO_INVOLVED.format("a comparison"))
    for left, right in pairwise(event.sides):
        for difference in (Sum((a, Negative(b))) for a in _signs(left) for b in _signs(right)):
            if _degree(difference) not in (0, 1):
                raise unsupported(_TOO_INVOLVED.format("a linear comparison"))
            start, further = (scalar(_at(difference, place)(x)) for x in (ZERO, ONE))
            if not scalars.equal(start, further):
                yield divide(start, subtract(start, further))


def _signs(side: Node) -> tuple[Node, ...]:
    """`|a|` is `a` or `-a`."""
    match side:
        case Fenced("bars", (inner,)):
            return inner, Negative(inner)
    return (side,)
