"""What each kind of node means."""

from collections.abc import Callable

from flint import fmpq

from claimbook.algebra.builtins import BUILTINS
from claimbook.algebra.builtins.analysis import GIVE_ANGLES, OF_ANGLES
from claimbook.algebra.builtins.table import counted
from claimbook.algebra.errors import Unbracketed, Undecided, ambiguous, undefined, unsupported
from claimbook.algebra.evaluation import (
    application,
    calculus,
    chance,
    containers,
    ellipsis,
    laws,
    measures,
    modular,
    products,
    sums,
)
from claimbook.algebra.evaluation.run import Place, Rule
from claimbook.algebra.names.resolving import (
    NAMED,
    EntryOf,
    MaybeTransposed,
    Random,
    Statistic,
    Subscripted,
    Unexpanded,
)
from claimbook.algebra.readings import Question, choose
from claimbook.algebra.tree.nodes import (
    Adjacent,
    Alone,
    And,
    Annotated,
    Antiderivative,
    BigOperator,
    Binomial,
    Bracketed,
    Call,
    Cases,
    Chain,
    Comprehension,
    Constant,
    Derivative,
    Dots,
    Either,
    Evaluated,
    FactorialPower,
    Fence,
    Fenced,
    Fraction,
    Grid,
    InBase,
    Integral,
    IntervalOf,
    Law,
    Limit,
    Logarithm,
    Negative,
    Node,
    Not,
    Number,
    NumberSetName,
    Or,
    Parens,
    Placeholder,
    Postfix,
    Power,
    Quantity,
    Refused,
    Remainder,
    Root,
    SetOf,
    SetOperation,
    Slot,
    Suffixed,
    Sum,
    Term,
    Truncated,
)
from claimbook.algebra.tree.shapes import ungrouped, with_core
from claimbook.algebra.values import arithmetic, matrices, relations
from claimbook.algebra.values.equality import equal
from claimbook.algebra.values.kinds import (
    ONE,
    SCALARS,
    FiniteSet,
    Matrix,
    Value,
    integer,
    scalar,
    truth,
)
from claimbook.algebra.values.numbers import counting, elementary, scalars
from claimbook.algebra.values.numbers.symbolic import Symbolic

_WHICH_BASE = r"the base of \log matters here: write \ln or \log_{10}"
_COMMON_BASES, _RARE_BASES = (None, 2, 10), (None, 3, 4, 5, 6, 7, 8, 9, 16)
_BASE = Question(_WHICH_BASE, len(_COMMON_BASES), usual=0)
_RARE_BASE = Question(_WHICH_BASE, len(_RARE_BASES), is_rare=True)
_ENTRY_OR_POWER = Question("this may be an entry of a power or a power of an entry: add brackets")
_CONDITION_UNDER_MOD = Question(
    r"{mod n} may or may not reach this condition: write \pmod", usual=0
)


def _bars(value: Value) -> Value:
    if isinstance(value, FiniteSet):
        return fmpq(counted(len(value.members)))
    return arithmetic.absolute(value)


_FENCES: dict[Fence, Callable[..., Value]] = {
    "floor": lambda x: scalars.floor(scalar(x)),
    "ceiling": lambda x: scalars.ceiling(scalar(x)),
    "bars": _bars,
    "two bars": lambda x: arithmetic.norm(x) if isinstance(x, tuple) else _bars(scalar(x)),
    "norm": arithmetic.norm,
    "frobenius": lambda a: arithmetic.norm(sum(matrices.matrix_of(a).rows, ())),
    "variation": arithmetic.variation,
    "inner": arithmetic.inner,
    "conjugate": arithmetic.conjugate,
    "determinant": matrices.determinant,
}
_POSTFIXES: dict[str, Callable[[Value], Value]] = {
    "!": lambda n: counting.factorial(counting.natural(n)),
    "!!": lambda n: counting.double_factorial(integer(n)),
    "percent": measures.percent,
    "degrees": measures.degrees,
    "transpose": arithmetic.transpose,
}


def _fraction(node: Fraction, place: Place) -> Value:
    return arithmetic.divide(place.value(node.top), place.value(node.bottom))


def _fenced(node: Fenced, place: Place) -> Value:
    return _FENCES[node.fence](*map(place.value, node.operands))


def _postfix(node: Postfix, place: Place) -> Value:
    return _POSTFIXES[node.operator](place.value(node.base))


def _factorial_power(node: FactorialPower, place: Place) -> Value:
    base, count = scalar(place.value(node.base)), integer(place.value(node.count))
    return scalars.falling(base, count, ONE if node.is_rising else -ONE)


def _root(node: Root, place: Place) -> Value:
    radicand, index = scalar(place.value(node.radicand)), integer(place.value(node.index))
    has_i = index == 2 and "i" in place.home.constants and not isinstance(radicand, Symbolic)
    if has_i and scalars.sign(radicand) < 0:
        size = scalars.root(scalars.negate(radicand), 2)
        return scalars.multiply(size, elementary.imaginary_unit())
    return scalars.root(radicand, index)


def _negative(node: Negative, place: Place) -> Value:
    return arithmetic.negate(place.value(node.operand))


def _sum(node: Sum, place: Place) -> Value:
    first, *others = node.terms
    total = place.value(first)
    for term in others:
        total = arithmetic.add(total, place.value(term))
    return total


def _power(node: Power, place: Place) -> Value:
    base, exponent = node.base, node.exponent
    # TeX shows `P^2_{0,1}` and `P_{0,1}^2` alike, so the order of typing is only a hint.
    if (of_power := _as_entry(node, place)) and (
        isinstance(exponent, Parens) or choose(_ENTRY_OR_POWER) != node.exponent_first
    ):
        return place.value(of_power)
    value = place.value(base)
    if isinstance(ungrouped(exponent), (Number, *NAMED)) and isinstance(value, SCALARS):
        raise ambiguous("a superscript in brackets may be a power, a derivative or an index")
    return arithmetic.power(value, place.value(exponent))


def _maybe_transposed(node: MaybeTransposed, place: Place) -> Value:
    if of_transpose := _as_entry(node, place):
        return place.value(of_transpose)
    value = place.value(node.base)
    if isinstance(value, tuple | Matrix):
        return arithmetic.transpose(value)
    return arithmetic.power(value, place.value(node.exponent))


def _as_entry(node: Suffixed, place: Place) -> Node | None:
    """With the superscript on the whole matrix, if its base is an entry of one."""
    entry = node.base
    if not isinstance(entry, Subscripted) or len(entry.meanings) != 1 or not entry.whole:
        return None
    if not application.is_matrix(application.look_up(entry.whole, place)):
        return None
    return EntryOf(with_core(node, entry.whole), entry.indices, entry.pair)


def _call(node: Call, place: Place) -> Value:
    arguments = products.arguments_of(node.arguments, place)
    if node.function in OF_ANGLES or node.function in GIVE_ANGLES:
        return measures.trigonometric(node, arguments, place)
    return BUILTINS[node.function].call(arguments, place.states)


def _logarithm(node: Logarithm, place: Place) -> Value:
    natural = scalars.at("ln", scalar(place.value(node.argument)))
    if node.base:
        return scalars.divide(natural, scalars.at("ln", scalar(place.value(node.base))))
    base = _COMMON_BASES[choose(_BASE)] or _RARE_BASES[place.choose(_RARE_BASE)]
    return scalars.divide(natural, elementary.log(fmpq(base))) if base else natural


def _cases(node: Cases, place: Place) -> Value:
    for case in node.cases:
        if truth(place.value(case.condition)):
            return place.value(case.value)
    raise undefined("none of the cases applies")


def _chain(node: Chain, place: Place) -> Value:
    if node.modulus:
        return _congruence(node, relations.modulus_of(place.value(node.modulus)), place)
    marked = place.run.meter.modulus if place.is_visible else None
    if marked and {"=", r"\ne"}.issuperset(node.relations) and choose(_CONDITION_UNDER_MOD):
        return _congruence(node, marked, place)
    left = place.value(node.sides[0])
    for sign, side in zip(node.relations, node.sides[1:], strict=True):
        right = place.value(side)
        if not relations.relation(sign)(left, right):
            return False
        left = right
    return True


def _congruence(node: Chain, modulus: int, place: Place) -> bool:
    values = [modular.residues(side, modulus, place) for side in node.sides]
    if not {"=", r"\equiv", r"\ne", r"\nequiv"}.issuperset(node.relations):
        raise unsupported("remainders can only be equal or unequal")
    return all(
        relations.equation(left, right) == (sign in ("=", r"\equiv"))
        for sign, left, right in zip(node.relations, values, values[1:], strict=False)
    )


def _either(node: Either, place: Place) -> Value:
    return place.value(node.readings[place.choose(node.question)])


def _annotated(node: Annotated, place: Place) -> Value:
    value = place.value(node.inner)
    if not equal(value, place.value(node.label)):
        raise ambiguous("the number by the brace is not the value inside it")
    return value


def _unbracketed(node: Refused, _: Place) -> Value:
    raise Unbracketed(node.advice)


def _refused(problem: Callable[[str], Undecided], message: str) -> Rule:
    def rule(node: Node, place: Place) -> Value:
        raise problem(message)

    return rule


RULES: dict[type[Node], Rule] = {
    **dict.fromkeys((Number, Constant, InBase), lambda node, _: node.value),
    **dict.fromkeys(NAMED, application.value_of_name),
    Slot: lambda *_: application.SLOT,
    EntryOf: application.entry_of,
    Negative: _negative,
    Sum: _sum,
    Term: products.term,
    Adjacent: products.adjacent,
    Alone: products.alone,
    Fraction: _fraction,
    Remainder: modular.remainder,
    Power: _power,
    MaybeTransposed: _maybe_transposed,
    Root: _root,
    Postfix: _postfix,
    FactorialPower: _factorial_power,
    Quantity: measures.quantity,
    Fenced: _fenced,
    Call: _call,
    Logarithm: _logarithm,
    Binomial: containers.binomial,
    Parens: containers.parens,
    Bracketed: lambda node, place: place.value(node.inner),
    Grid: containers.grid,
    IntervalOf: containers.interval,
    NumberSetName: containers.number_set,
    SetOf: containers.set_of,
    SetOperation: containers.set_operation,
    Comprehension: sums.comprehension,
    BigOperator: sums.big,
    Unexpanded: ellipsis.dotted,
    Derivative: calculus.derivative,
    Integral: calculus.integral,
    **dict.fromkeys(
        (Antiderivative, Limit, Evaluated),
        _refused(unsupported, "this has no exact value here, and can only be compared"),
    ),
    Law: laws.law,
    Random: chance.random,
    Statistic: chance.statistic,
    Cases: _cases,
    Chain: _chain,
    Not: lambda node, place: not truth(place.value(node.operand)),
    And: lambda node, place: all(truth(place.value(part)) for part in node.operands),
    Or: lambda node, place: any(truth(place.value(part)) for part in node.operands),
    Either: _either,
    Refused: _unbracketed,
    Annotated: _annotated,
    Dots: _refused(ambiguous, "the pattern of these dots is not certain"),
    Truncated: _refused(ambiguous, "digits that trail off are not an exact number"),
    Placeholder: _refused(
        unsupported, "a ? must be a whole side of an equation, not a part of one"
    ),
}
