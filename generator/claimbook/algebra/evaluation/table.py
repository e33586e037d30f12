"""What each kind of node means."""

from collections.abc import Callable

from flint import fmpq

from claimbook.algebra import arithmetic, matrices, relations, sets
from claimbook.algebra.builtins import BUILTINS
from claimbook.algebra.equality import equal
from claimbook.algebra.errors import Undecided, ambiguous, undefined, unsupported
from claimbook.algebra.evaluation import calculus, ellipsis, modular, names, products, sums
from claimbook.algebra.evaluation.run import Place, Rule
from claimbook.algebra.limits import doubt
from claimbook.algebra.numbers import counting, elementary, scalars
from claimbook.algebra.syntax.tree import Node
from claimbook.algebra.values import (
    ONE,
    SCALARS,
    FiniteSet,
    Matrix,
    Value,
    integer,
    scalar,
    truth,
)

_OPERATORS: dict[str, Callable[..., Value]] = {
    "frac": arithmetic.divide,
    "binom": lambda n, k: counting.binomial(scalar(n), integer(k)),
    "floor": lambda x: scalars.floor(scalar(x)),
    "ceiling": lambda x: scalars.ceiling(scalar(x)),
    "abs": arithmetic.absolute,
    "twice": lambda x: (
        arithmetic.norm(x) if isinstance(x, tuple) else arithmetic.absolute(scalar(x))
    ),
    "multinomial": lambda n, *parts: counting.multinomial(
        integer(n), [*map(counting.natural, parts)]
    ),
    "norm": arithmetic.norm,
    "frobenius": lambda a: arithmetic.norm(sum(matrices.matrix_of(a).rows, ())),
    "variation": arithmetic.variation,
    "inner": arithmetic.inner,
    "conjugate": arithmetic.conjugate,
    "determinant": matrices.determinant,
    "transpose": arithmetic.transpose,
    "factorial": lambda n: counting.factorial(counting.natural(n)),
    "double": lambda n: counting.double_factorial(integer(n)),
    "falling": lambda x, n: scalars.falling(scalar(x), integer(n)),
    "rising": lambda x, n: scalars.falling(scalar(x), integer(n), ONE),
    "percent": lambda x: scalars.divide(scalar(x), fmpq(100)),
    "degrees": lambda x: scalars.multiply(scalars.divide(scalar(x), fmpq(180)), elementary.pi()),
}
_OTHER_CONVENTION = {("N", ""): "1", ("Z", "+"): "0", ("Q", "+"): "0", ("R", "+"): "0"}
"""Sets that have 0 for some authors and not for others, and where they would then start."""


def _operator(node: Node, place: Place) -> Value:
    if node.text == "root":
        return _root(node, place)
    return _OPERATORS[node.text](*map(place.value, node.args))


def _root(node: Node, place: Place) -> Value:
    radicand, index = scalar(place.value(node.args[0])), integer(place.value(node.args[1]))
    if index == 2 and "i" in place.run.scope.constants and scalars.sign(radicand) < 0:
        size = scalars.root(scalars.negate(radicand), 2)
        return scalars.multiply(size, elementary.imaginary_unit())
    return scalars.root(radicand, index)


def _sum(node: Node, place: Place) -> Value:
    first, *others = node.args
    total = place.value(first)
    for term in others:
        total = arithmetic.add(total, place.value(term))
    return total


def _term(node: Node, place: Place) -> Value:
    result, *others = map(place.value, node.args)
    if isinstance(result, FiniteSet) and set(node.words) == {"x"}:
        return sets.cartesian([FiniteSet(sets.members_of(part)) for part in (result, *others)])
    if node.words[:2] == ("*", "x") and all(isinstance(v, tuple) for v in (result, *others[:2])):
        raise ambiguous("put brackets round the cross product, or round the dot product")
    for sign, factor in zip(node.words, others, strict=True):
        if sign == "/":
            result = arithmetic.divide(result, factor)
        else:
            result = arithmetic.multiply(result, factor, sign)
    return result


def _power(node: Node, place: Place) -> Value:
    base, exponent = node.args
    if base.kind == "name" and base.tag and (whole := _whole_matrix(base, place)):
        return _entry_power(node, whole, place)
    value = place.value(base)
    if isinstance(value, tuple | Matrix) and products.is_transposed(node, place):
        return arithmetic.transpose(value)
    is_order = exponent.kind == "paren" and exponent.args[0].kind in ("number", "name")
    if is_order and isinstance(value, SCALARS):
        raise ambiguous("a superscript in brackets may be a power, a derivative or an index")
    return arithmetic.power(value, place.value(exponent))


def _whole_matrix(entry: Node, place: Place) -> Node | None:
    """The matrix that `P_{0,1}` is an entry of, unless it is a name in its own right."""
    meanings = place.frame.meanings(entry.text)
    if len(meanings) != 1 or meanings[0].declaration.tag or meanings[0].declaration.indices:
        return None
    whole = Node("name", (), entry.text)
    return whole if names.is_matrix(names.look_up(whole, place)) else None


def _entry_power(node: Node, whole: Node, place: Place) -> Value:
    """TeX shows `P^2_{0,1}` and `P_{0,1}^2` alike, so the order of typing is only a hint."""
    entry, exponent = node.args
    of_power = Node("entry", (Node("power", (whole, exponent)), *entry.args), tag=entry.tag)
    if exponent.kind == "paren" or products.is_transposed(node, place):
        return place.value(of_power)
    doubt("this may be an entry of a power or a power of an entry: add brackets")
    if node.text == "first":
        return place.value(of_power)
    return arithmetic.power(place.value(entry), place.value(exponent))


def _function(node: Node, place: Place) -> Value:
    arguments = tuple(map(place.value, node.args))
    if node.text not in ("log", "lg"):
        return BUILTINS[node.text].call(arguments, place.run.states)
    run = place.run
    if len(arguments) != 1 + bool(node.tag):
        raise ambiguous(r"write the base of a logarithm as a subscript: \log_2 8")
    if not node.tag:
        run.met_log = True
        run.meter.assumptions += 1
    base = arguments[1] if node.tag else run.log_base
    natural = elementary.log(scalars.number(arguments[0]))
    return (
        natural if base is None else scalars.divide(natural, elementary.log(scalars.number(base)))
    )


def _paren(node: Node, place: Place) -> Value:
    if len(node.args) == 1:
        return place.value(node.args[0])
    return tuple(ellipsis.expand(node.args, place))


def _matrix(node: Node, place: Place) -> Value:
    return Matrix(tuple(tuple([scalar(place.value(e)) for e in row.args]) for row in node.args))


def _interval(node: Node, place: Place) -> Value:
    low, high = map(place.value, node.args)
    return sets.interval(low, high, node.text[0] == "[", node.text[1] == "]")


def _numbers(node: Node, place: Place) -> Value:
    restriction, run = node.tag, place.run
    if other := _OTHER_CONVENTION.get((node.text, node.tag)):
        run.met_open_zero = True
        run.meter.assumptions += 1
        restriction = other if run.flips_zero else restriction
    return sets.numbers(node.text, restriction)


def _sets(node: Node, place: Place) -> Value:
    result, *others = (sets.set_of(place.value(part)) for part in node.args)
    for other in others:
        result = sets.combine(node.text, result, other)
    return result


def _cases(node: Node, place: Place) -> Value:
    for row in node.args:
        if truth(place.value(row.args[1])):
            return place.value(row.args[0])
    raise undefined("none of the cases applies")


def _chain(node: Node, place: Place) -> Value:
    left = place.value(node.args[0])
    for sign, side in zip(node.words, node.args[1:], strict=True):
        right = place.value(side)
        if not relations.relation(sign)(left, right):
            return False
        left = right
    return True


def _congruence(node: Node, place: Place) -> Value:
    modulus = relations.modulus_of(place.value(node.args[-1]))
    values = [modular.residues(side, modulus, place) for side in node.args[:-1]]
    if not {"=", r"\equiv", r"\ne", r"\nequiv"}.issuperset(node.words):
        raise unsupported("remainders can only be equal or unequal")
    return all(
        relations.equation(left, right) == (sign in ("=", r"\equiv"))
        for sign, left, right in zip(node.words, values, values[1:], strict=False)
    )


def _doubtful(node: Node, place: Place) -> Value:
    doubt(node.text)
    return place.value(node.args[0])


def _agreeing(node: Node, place: Place) -> Value:
    first, second = map(place.value, node.args)
    if not equal(first, second):
        raise ambiguous(node.text)
    return first


def _refused(problem: Callable[[], Undecided]) -> Rule:
    def rule(node: Node, place: Place) -> Value:
        raise problem()

    return rule


RULES: dict[str, Rule] = {
    "number": lambda node, _: node.value,
    "value": lambda node, _: node.value,
    "name": lambda node, place: names.as_value(names.look_up(node, place), place),
    "word": lambda node, place: names.as_value(names.look_up(node, place), place),
    "numbers": _numbers,
    "slot": lambda *_: names.SLOT,
    "negative": lambda node, place: arithmetic.negate(place.value(node.args[0])),
    "sum": _sum,
    "term": _term,
    "product": products.product,
    "alone": products.alone,
    "remainder": modular.remainder,
    "power": _power,
    "operator": _operator,
    "postfix": _operator,
    "function": _function,
    "entry": names.entry_of,
    "paren": _paren,
    "bracket": _paren,
    "matrix": _matrix,
    "interval": _interval,
    "set": lambda node, place: sets.finite(ellipsis.expand(node.args, place)),
    "sets": _sets,
    "builder": sums.builder,
    "big": sums.big,
    "dotted": ellipsis.dotted,
    "derivative": calculus.derivative,
    "integral": calculus.integral,
    "cases": _cases,
    "otherwise": lambda *_: True,
    "chain": _chain,
    "congruence": _congruence,
    "not": lambda node, place: not truth(place.value(node.args[0])),
    "and": lambda node, place: all(truth(place.value(part)) for part in node.args),
    "or": lambda node, place: any(truth(place.value(part)) for part in node.args),
    "doubtful": _doubtful,
    "agreeing": _agreeing,
    "dots": _refused(lambda: ambiguous("the pattern of these dots is not certain")),
    "truncated": _refused(lambda: ambiguous("digits that trail off are not an exact number")),
    "placeholder": _refused(
        lambda: unsupported("a ? must be a whole side of an equation, not a part of one")
    ),
}
