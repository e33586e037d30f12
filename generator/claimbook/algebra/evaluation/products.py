"""Products and quotients. Between factors side by side, the first may be applied to the second."""

from functools import reduce

from claimbook.algebra.builtins.table import Builtin
from claimbook.algebra.errors import Undecided, ambiguous
from claimbook.algebra.evaluation import application, calculus
from claimbook.algebra.evaluation.application import Function, Referent
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.names.resolving import (
    NAMED,
    ConstantName,
    MaybeTransposed,
    Primed,
    Unexpanded,
)
from claimbook.algebra.readings import Question, choose, doubt
from claimbook.algebra.tree.nodes import (
    Adjacent,
    Alone,
    Binomial,
    Bracketed,
    Constant,
    Negative,
    Node,
    Parens,
    Postfix,
    Suffixed,
    Sum,
    Term,
)
from claimbook.algebra.tree.shapes import (
    core,
    is_integer,
    is_literal,
    ungrouped,
    whole_number,
    with_core,
)
from claimbook.algebra.tree.vocabulary import STATE_LETTERS
from claimbook.algebra.values import arithmetic, sets
from claimbook.algebra.values.kinds import FiniteSet, Matrix, Value
from claimbook.algebra.values.labels import labels_of

_APPLICABLE = (*NAMED, Parens, Bracketed, Constant)
_PI = ConstantName(r"\pi")
_PI_AS_FUNCTION = r"\pi may be a function here: declare it, or write \pi\cdot"
REACH_OF_SLASH = Question("it is not clear how much comes under /: add brackets", usual=0)


def term(node: Term, place: Place) -> Value:
    result = place.value(node.factors[0])
    if isinstance(result, FiniteSet) and set(node.operators) == {"x"}:
        others = (FiniteSet(sets.members_of(place.value(part))) for part in node.factors[1:])
        return sets.cartesian([result, *others])
    # `u\cdot v\times w` has a value in only one order, which is not the order of reading.
    is_triple = isinstance(result, tuple) and node.operators[:2] == ("*", "x")
    if is_triple and all(isinstance(place.value(part), tuple) for part in node.factors[1:3]):
        raise ambiguous("put brackets round the cross product, or round the dot product")
    for sign, factor in zip(node.operators, node.factors[1:], strict=True):
        if sign == "/":
            result = _divided(result, factor, place)
        else:
            result = arithmetic.multiply(result, place.value(factor), sign)
    return result


def _divided(dividend: Value, divisor: Node, place: Place) -> Value:
    """`8/2(1+3)` is 16 or 1."""
    if isinstance(divisor, Negative):
        return arithmetic.negate(_divided(dividend, divisor.operand, place))
    if not isinstance(divisor, Adjacent):
        return arithmetic.divide(dividend, place.value(divisor))
    first, *others = _factors(divisor, place)
    if others and choose(REACH_OF_SLASH):
        return reduce(arithmetic.multiply, others, arithmetic.divide(dividend, first))
    return arithmetic.divide(dividend, reduce(arithmetic.multiply, others, first))


def adjacent(node: Adjacent, place: Place) -> Value:
    result, *others = values = _factors(node, place)
    if not others:
        return result
    last = node.factors[-1]
    is_column = isinstance(values[-1], Matrix) and values[-1].shape[1] == 1
    is_transposed_name = isinstance(core(last), NAMED) and is_transposed(last)
    if isinstance(values[-2], tuple) and is_column and is_transposed_name:
        doubt("a vector times a transpose is a number for rows, but a matrix for columns")
    for factor in others:
        are_vectors = isinstance(result, tuple) and isinstance(factor, tuple)
        is_dot = are_vectors and not all(isinstance(core(f), Parens) for f in node.factors)
        result = arithmetic.multiply(result, factor, "*" if is_dot else "")
    return result


def alone(node: Alone, place: Place) -> Value:
    if not isinstance(node.operand, Adjacent):
        return place.value(node.operand)
    first, *others = _factors(node.operand, place)
    if others:
        raise ambiguous(f"it is not clear how much comes under {node.after}: add brackets")
    return first


def _factors(node: Adjacent, place: Place) -> list[Value]:
    """The values to multiply, once functions are applied: `2f(3)x` has three."""
    pending = list(reversed(node.factors))
    values: list[Value] = []
    while pending:
        factor = pending.pop()
        if not pending or not isinstance(core(factor), _APPLICABLE):
            values.append(place.value(factor))
            continue
        head, following = application.look_up(factor, place), pending[-1]
        if factor == _PI:
            _doubt_pi(following, is_first=not values)
        if values and isinstance(values[-1], tuple) and _takes_a_row(head, following, place):
            head = arithmetic.multiply(values.pop(), application.as_value(head, place))
        if applied := _applied(factor, head, following, place):
            pending[-1] = applied
        else:
            values.append(_as_row(factor, application.as_value(head, place), place))
    return values


def _doubt_pi(following: Node, *, is_first: bool) -> None:
    r"""`2\pi(1+2)` and `\pi(3)^2` are products, but `\pi(10)` may count primes or be a mass."""
    if not isinstance(following, Parens):
        return
    inner = ungrouped(following)
    if inner is None or whole_number(inner) == 0:
        raise Undecided("unknown-name", _PI_AS_FUNCTION, (r"\pi",))
    if not isinstance(inner, Sum):
        if is_first and (is_integer(inner) or isinstance(inner, NAMED)):
            raise Undecided("unknown-name", _PI_AS_FUNCTION, (r"\pi",))
        doubt(_PI_AS_FUNCTION)


def _takes_a_row(head: Value | Referent, following: Node, place: Place) -> bool:
    r"""After a vector, as in `\mu P^n(y)`, the argument belongs to the product."""
    argument = ungrouped(core(following))
    if argument is None or not application.is_matrix(head):
        return False
    return place.value(argument) in place.states.labelled(labels_of(head))


def _applied(factor: Node, head: Value | Referent, following: Node, place: Place) -> Node | None:
    """The next factor with the result in place of its brackets, or none for a product."""
    brackets = core(following)
    if not isinstance(brackets, Parens):
        if isinstance(head, Function) and isinstance(brackets, Binomial):
            result = application.apply(head, (place.value(brackets),), place)
            return with_core(following, Constant(result))
        if isinstance(head, Builtin) and head.converters:
            return Constant(head.call((place.value(following),), place.states))
        return None
    if isinstance(head, Builtin) and head.name == "defined":
        return with_core(following, Constant(all(_is_defined(a, place) for a in brackets.elements)))
    if not isinstance(head, Builtin | Function | Primed | tuple | Matrix):
        return None
    arguments = arguments_of(brackets.elements, place)
    if isinstance(head, Builtin):
        result = head.call(arguments, place.states)
    elif isinstance(head, Primed):
        result = calculus.primed(head, arguments, place)
    elif _multiplies(factor, head, arguments, following, place):
        return None
    elif isinstance(head, Function):
        result = application.apply(head, arguments, place)
    else:
        result = application.entry(head, arguments, place.states)
    return with_core(following, Constant(result))


def arguments_of(elements: tuple[Node, ...], place: Place) -> tuple[Value, ...]:
    """The values in a list, which may have dots in it."""
    match elements:
        case (Unexpanded(written) as dots,) if written.dotted.operator == ",":
            values = place.value(dots)
            assert isinstance(values, tuple)
            return values
    return tuple(map(place.value, elements))


def _is_defined(node: Node, place: Place) -> bool:
    try:
        place.value(node)
    except Undecided as problem:
        if problem.kind != "undefined":
            raise
        place.run.meter.assumptions += 1
        return False
    return True


def _multiplies(
    factor: Node,
    head: Function | tuple[Value, ...] | Matrix,
    arguments: tuple[Value, ...],
    following: Node,
    place: Place,
) -> bool:
    """`A(B+C)` and `A(1,2)^T` are products; `A(1,2)` is an entry."""
    if isinstance(head, Function):
        if is_transposed(following) and len(arguments) > 1:
            return bool(head.states.values)
        is_matrix = len(arguments) == 1 and isinstance(arguments[0], Matrix)
        return bool(head.states.values) and STATE_LETTERS.issuperset(head.letters) and is_matrix
    states = place.states.labelled(labels_of(head))
    if is_transposed(following) or not all(application.is_index(a, states) for a in arguments):
        return True
    if is_literal(factor):
        raise ambiguous(r"brackets side by side may be cycles or an entry: write \cdot")
    return isinstance(head, Matrix) and len(arguments) == head.shape[1] > 2


def is_transposed(node: Node) -> bool:
    is_top = isinstance(node, Postfix) and node.operator == "transpose"
    return is_top or isinstance(node, MaybeTransposed)


def _as_row(factor: Node, value: Value, place: Place) -> Value:
    """In `x^T A x` the tuple is on the left, and so a row."""
    if not (isinstance(factor, Suffixed) and is_transposed(factor) and isinstance(value, Matrix)):
        return value
    was_tuple = value.shape[1] == 1 and isinstance(place.value(factor.base), tuple)
    return arithmetic.transpose(value) if was_tuple else value
