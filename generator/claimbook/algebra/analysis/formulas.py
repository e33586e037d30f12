"""Real functions of named letters: how they are built, substituted into and differentiated."""

from collections.abc import Callable, Mapping
from typing import Literal, TypeAlias

from flint import fmpq
from msgspec import Struct

from claimbook.algebra.errors import unsupported
from claimbook.algebra.limits import sized, spend
from claimbook.algebra.values.kinds import ONE, ZERO

HALF, TWO, MINUS_ONE = fmpq(1, 2), fmpq(2), fmpq(-1)


class Letter(Struct, frozen=True):
    name: str


class Apply(Struct, frozen=True):
    """`+`, `*`, `^` or a named function. `where` is its first operand if the second has a value."""

    function: str
    operands: "tuple[Formula, ...]" = ()


Operator = Literal["integral", "antiderivative", "sum", "prod", "limit", "sequence"]


class Bound(Struct, frozen=True):
    """An operator with a variable of its own. The ends of a limit are its point and its side."""

    operator: Operator
    body: "Formula"
    variable: str
    ends: "tuple[Formula, ...]"


Formula: TypeAlias = fmpq | Letter | Apply | Bound

PI, INFINITY = Apply("pi"), Apply("infinity")
MINUS_INFINITY = Apply("*", (MINUS_ONE, INFINITY))
EULER = Apply("exp", (ONE,))


def infinite_sign(formula: Formula) -> int:
    return (formula == INFINITY) - (formula == MINUS_INFINITY)


def call(function: str, *operands: Formula) -> Formula:
    return Apply(function, operands)


def add(a: Formula, b: Formula) -> Formula:
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return sized(a + b)
    return b if a == ZERO else a if b == ZERO else Apply("+", (a, b))


def times(a: Formula, b: Formula) -> Formula:
    """A factor of zero is kept, since the other factor may have no value."""
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return sized(a * b)
    return b if a == ONE else a if b == ONE else Apply("*", (a, b))


def negate(a: Formula) -> Formula:
    return times(MINUS_ONE, a)


def subtract(a: Formula, b: Formula) -> Formula:
    return add(a, negate(b))


def power(base: Formula, exponent: Formula) -> Formula:
    if base == EULER:
        return call("exp", exponent)
    match base, exponent:
        case fmpq() as a, fmpq() as n if a and n.q == 1 and abs(n) * a.height_bits() < 1000:
            return a ** int(n.p)
    return base if exponent == ONE else Apply("^", (base, exponent))


def over(a: Formula, b: Formula) -> Formula:
    return times(a, power(b, MINUS_ONE))


def letters(formula: Formula) -> set[str]:
    """The free ones. An antiderivative is a function of its own variable."""
    spend(1)
    match formula:
        case Letter(name):
            return {name}
        case Apply(_, operands):
            return set().union(*map(letters, operands))
        case Bound(_, body, variable, ends):
            return (letters(body) - {variable}).union(*map(letters, ends))
    return set()


def has_operator(formula: Formula) -> bool:
    is_inside = isinstance(formula, Apply) and any(map(has_operator, formula.operands))
    return is_inside or isinstance(formula, Bound)


_BUILDERS: dict[str, Callable[..., Formula]] = {"+": add, "*": times, "^": power}


def rebuilt(function: str, operands: list[Formula]) -> Formula:
    return _BUILDERS[function](*operands) if function in _BUILDERS else call(function, *operands)


def substituted(formula: Formula, values: Mapping[str, Formula]) -> Formula:
    spend(1)
    match formula:
        case Letter(name):
            return values.get(name, formula)
        case Apply(function, operands):
            return rebuilt(function, [substituted(each, values) for each in operands])
        case Bound(operator, body, variable, ends):
            # A new name keeps the variable from capturing a letter of the values.
            taken = letters(body).union(*map(letters, values.values()))
            own = variable
            while own in taken:
                own += "'"
            body = substituted(body, {**values, variable: Letter(own)})
            return Bound(operator, body, own, tuple(substituted(end, values) for end in ends))
    return formula


_SLOPES: dict[str, Callable[[Formula], Formula]] = {
    "exp": lambda u: call("exp", u),
    "ln": lambda u: over(ONE, u),
    "sin": lambda u: call("cos", u),
    "cos": lambda u: negate(call("sin", u)),
    "arcsin": lambda u: power(subtract(ONE, power(u, TWO)), -HALF),
    "arctan": lambda u: over(ONE, add(ONE, power(u, TWO))),
    "abs": lambda u: over(call("abs", u), u),
    "sign": lambda u: call("where", ZERO, over(ONE, u)),
    "erf": lambda u: over(times(TWO, call("exp", negate(power(u, TWO)))), power(PI, HALF)),
}


def _scaled(factor: Formula, slope: Formula) -> Formula:
    return ZERO if slope == ZERO else times(factor, slope)


def derivative(formula: Formula, name: str) -> Formula:
    """It may have a value where the formula has none, as 1/x has for ln x."""
    if name not in letters(formula):
        return ZERO
    match formula:
        case Letter():
            return ONE
        case Apply("+", (a, b)):
            return add(derivative(a, name), derivative(b, name))
        case Apply("*", (a, b)):
            return add(_scaled(b, derivative(a, name)), _scaled(a, derivative(b, name)))
        case Apply("^", (base, exponent)):
            slope = times(exponent, power(base, subtract(exponent, ONE)))
            growth = _scaled(times(formula, call("ln", base)), derivative(exponent, name))
            return add(_scaled(slope, derivative(base, name)), growth)
        case Apply("where", (value, guard)):
            return call("where", derivative(value, name), guard)
        case Apply(function, (inner,)) if function in _SLOPES:
            return _scaled(_SLOPES[function](inner), derivative(inner, name))
        case Bound("integral" | "antiderivative", body, variable, ends):
            if name == variable or name not in letters(body):
                rises = [
                    _scaled(substituted(body, {variable: end}), derivative(end, name))
                    for end in ends
                ]
                return subtract(rises[-1], rises[0]) if len(rises) == 2 else rises[0]
    raise unsupported("this can't be differentiated")
