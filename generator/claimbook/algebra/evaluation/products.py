"""Factors side by side, where the type of a name decides between a product and an application."""

from claimbook.algebra import arithmetic
from claimbook.algebra.builtins.table import Builtin
from claimbook.algebra.errors import Undecided, ambiguous, unknown
from claimbook.algebra.evaluation import calculus, names
from claimbook.algebra.evaluation.names import Derivative, Function
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import doubt
from claimbook.algebra.syntax.tree import NAMES, Node, constant, core, is_literal, with_core
from claimbook.algebra.syntax.vocabulary import STATE_LETTERS
from claimbook.algebra.values import Matrix, Value

_APPLICABLE = ("name", "word", "paren", "bracket", "value")
_LONGEST_PRODUCT_WORD = 3


def product(node: Node, place: Place) -> Value:
    result, *others = factors_of(node, place)
    may_be_cycles = all(core(factor).kind == "paren" for factor in node.args)
    if _may_be_outer(node, (result, *others)):
        doubt("a vector times a transpose is a number for rows, but a matrix for columns")
    for factor in others:
        is_dot = isinstance(result, tuple) and isinstance(factor, tuple) and not may_be_cycles
        result = arithmetic.multiply(result, factor, "*" if is_dot else "")
    return result


def _may_be_outer(node: Node, values: tuple[Value, ...]) -> bool:
    """`uv^T`, where nothing on the page shows that u is a row."""
    if (
        len(values) < 2
        or not isinstance(values[-2], tuple)
        or core(node.args[-1]).kind not in NAMES
    ):
        return False
    is_column = isinstance(values[-1], Matrix) and values[-1].shape[1] == 1
    return is_column and node.args[-1].kind not in NAMES


def alone(node: Node, place: Place) -> Value:
    """After a slash, `\\bmod` or a function with no brackets, only one factor is certain."""
    inner = node.args[0]
    if inner.kind == "negative":
        return arithmetic.negate(alone(Node("alone", inner.args, node.text), place))
    if inner.kind != "product":
        return place.value(inner)
    first, *others = factors_of(inner, place)
    if others:
        raise ambiguous(f"it is not clear how much comes under {node.text}: add brackets")
    return first


def factors_of(node: Node, place: Place) -> list[Value]:
    pending = [part for factor in node.args for part in spelled(factor, place)]
    pending.reverse()
    values: list[Value] = []
    while pending:
        factor = pending.pop()
        following = core(pending[-1]) if pending else None
        if following is None or core(factor).kind not in _APPLICABLE:
            values.append(place.value(factor))
            continue
        head = names.look_up(factor, place) if factor.kind in NAMES else place.value(factor)
        if (
            values
            and isinstance(values[-1], tuple)
            and _is_matrix_at_one_state(head, following, place)
        ):
            head = arithmetic.multiply(values.pop(), names.as_value(head, place))
        applied = _applied(factor, head, pending[-1], place)
        if applied is None:
            value = names.as_value(head, place)
            if is_transposed(factor, place) and isinstance(value, Matrix) and value.shape[1] == 1:
                value = _row_if_tuple(factor, value, place)
            values.append(value)
        else:
            pending[-1] = applied
    return values


def _is_matrix_at_one_state(head: Value | names.Referent, following: Node, place: Place) -> bool:
    """After a vector, as in `\\mu P^n(y)`, the argument belongs to the product."""
    if following.kind != "paren" or len(following.args) != 1 or not names.is_matrix(head):
        return False
    return place.value(following.args[0]) in place.run.states


def spelled(factor: Node, place: Place) -> list[Node]:
    """A word that is not declared is its letters, and what follows it belongs to the last."""
    word = core(factor)
    if word.kind != "word" or names.is_known(word.text, place):
        return [factor]
    letters = word.text
    is_long = len(letters) > _LONGEST_PRODUCT_WORD
    if is_long and not all(names.is_known(letter, place) for letter in letters):
        raise unknown(letters)
    last = with_core(factor, Node("name", word.args, letters[-1], word.tag))
    return [*(Node("name", (), letter) for letter in letters[:-1]), last]


def _applied(
    factor: Node, head: Value | names.Referent, following: Node, place: Place
) -> Node | None:
    """The next factor with the result in place of its brackets, or none for a product."""
    brackets = core(following)
    if brackets.kind != "paren":
        if isinstance(head, Function) and brackets.text == "binom":
            argument = place.value(brackets)
            return with_core(following, constant(names.apply(head, (argument,), place)))
        if isinstance(head, Builtin) and head.converters:
            return constant(head.call((place.value(following),), place.run.states))
        return None
    result: Value
    if isinstance(head, Builtin) and head.name == "defined":
        result = all(_is_defined(argument, place) for argument in brackets.args)
    elif isinstance(head, Builtin):
        result = head.call(tuple(map(place.value, brackets.args)), place.run.states)
    elif isinstance(head, Function | Derivative | tuple | Matrix):
        arguments = tuple(map(place.value, brackets.args))
        if isinstance(head, Derivative):
            result = calculus.derivative_of(head, arguments, place)
        elif _multiplies(factor, head, arguments, following, place):
            return None
        elif isinstance(head, Function):
            result = names.apply(head, arguments, place, brackets.args)
        else:
            result = names.entry(head, arguments, place.run.states)
    elif factor.text == r"\pi" and not names.is_known(r"\pi", place):
        raise unknown(r"\pi")
    else:
        return None
    return with_core(following, constant(result))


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
    states = place.run.states
    if is_transposed(following, place) and (len(arguments) > 1 or not isinstance(head, Function)):
        return bool(states.values) or not isinstance(head, Function)
    if isinstance(head, Function):
        takes_states = all(parameter.text in STATE_LETTERS for parameter in head.parameters)
        is_matrix = len(arguments) == 1 and isinstance(arguments[0], Matrix)
        return bool(states.values) and takes_states and is_matrix
    if not all(names.is_index(a, states) for a in arguments):
        return True
    if is_literal(factor):
        raise ambiguous(r"brackets side by side may be cycles or an entry: write \cdot")
    return isinstance(head, Matrix) and len(arguments) == head.shape[1] > 2


def is_transposed(node: Node, place: Place) -> bool:
    if node.kind != "power":
        return node.kind == "postfix" and node.text == "transpose"
    mark = node.args[1]
    if mark.kind != "name" or mark.text not in ("T", "t") or mark.text in place.variables:
        return False
    return all(meaning.declaration.parameters for meaning in place.frame.meanings(mark.text))


def _row_if_tuple(factor: Node, value: Matrix, place: Place) -> Value:
    """In `x^T A x` the tuple is on the left, and so a row."""
    original = place.value(factor.args[0])
    return arithmetic.transpose(value) if isinstance(original, tuple) else value
