"""Real functions of named letters: how they are built, substituted into and differentiated."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import reduce
from typing import Literal, TypeAlias

from flint import fmpq
from msgspec import Struct

from claimbook.algebra.errors import unsupported
from claimbook.algebra.limits import sized, spend
from claimbook.algebra.values.kinds import ONE, ZERO
from claimbook.algebra.values.numbers.irrational import Irrational

HALF, TWO, MINUS_ONE = fmpq(1, 2), fmpq(2), fmpq(-1)
JUMPS = ("floor", "sign", ">", "≥")
"""The functions that are not continuous."""
_NO_LETTERS: frozenset[str] = frozenset()


class Letter(Struct, frozen=True):
    name: str


class Apply(Struct, frozen=True, cache_hash=True):
    """`+`, `*`, `^` or a named function, as `call` builds it.

    `where` is its first operand if the second has a value. `likely` is its operand, which was got
    by a step that is not always valid. `about` is anything within its second operand of its first.
    `>` and `≥` compare their first operand with 0, and are then their second or else their third.
    """

    function: str
    operands: "tuple[Formula, ...]" = ()
    free: frozenset[str] = frozenset()
    has_operator: bool = False


Operator = Literal["integral", "antiderivative", "sum", "prod", "limit", "sequence"]


class Bound(Struct, frozen=True):
    """An operator with a variable of its own. The ends of a limit are its point and its side."""

    operator: Operator
    body: "Formula"
    variable: str
    ends: "tuple[Formula, ...]"


Formula: TypeAlias = fmpq | Irrational | Letter | Apply | Bound
Bindings: TypeAlias = Mapping[str, Formula]
"""What some letters stand for."""

PI, INFINITY = Apply("pi"), Apply("infinity")
MINUS_INFINITY = Apply("*", (MINUS_ONE, INFINITY))
EULER = Apply("exp", (ONE,))


def infinite_sign(formula: Formula) -> int:
    return (formula == INFINITY) - (formula == MINUS_INFINITY) if type(formula) is Apply else 0


def call(function: str, *operands: Formula) -> Formula:
    free, has_operator = _NO_LETTERS, False
    for each in operands:
        if type(each) is Apply:
            free, has_operator = free | each.free, has_operator or each.has_operator
        elif type(each) is not fmpq:
            free, has_operator = free | letters(each), has_operator or type(each) is Bound
    return Apply(function, operands, free, has_operator)


def add(a: Formula, b: Formula) -> Formula:
    if type(a) is fmpq:
        return sized(a + b) if type(b) is fmpq else call("+", a, b) if a else b
    return a if type(b) is fmpq and not b else call("+", a, b)


def times(a: Formula, b: Formula) -> Formula:
    """A factor of zero is kept, since the other factor may have no value."""
    if type(a) is fmpq:
        return sized(a * b) if type(b) is fmpq else b if a == ONE else call("*", a, b)
    return a if type(b) is fmpq and b == ONE else call("*", a, b)


def total(terms: Iterable[Formula]) -> Formula:
    start: Formula = ZERO
    return reduce(add, terms, start)


def product(factors: Iterable[Formula]) -> Formula:
    start: Formula = ONE
    return reduce(times, factors, start)


def negate(a: Formula) -> Formula:
    return times(MINUS_ONE, a)


def subtract(a: Formula, b: Formula) -> Formula:
    return add(a, negate(b))


def power(base: Formula, exponent: Formula) -> Formula:
    if type(base) is Apply and base == EULER:
        return call("exp", exponent)
    if type(base) is fmpq and type(exponent) is fmpq:
        is_small = abs(exponent) * base.height_bits() < 1000
        if base and exponent.q == 1 and is_small:
            return base ** int(exponent.p)
    return base if exponent == ONE else call("^", base, exponent)


def over(a: Formula, b: Formula) -> Formula:
    return times(a, power(b, MINUS_ONE))


def letters(formula: Formula) -> frozenset[str]:
    """The free letters. The variable of an antiderivative is one, since it is also its end."""
    if isinstance(formula, Apply):
        return formula.free
    if isinstance(formula, fmpq):
        return _NO_LETTERS
    if isinstance(formula, Bound):
        return (letters(formula.body) - {formula.variable}).union(*map(letters, formula.ends))
    return frozenset([formula.name]) if isinstance(formula, Letter) else _NO_LETTERS


def parts(formula: Formula) -> Iterator[Formula]:
    """The formula and everything in it, from the outside in."""
    pending = [formula]
    while pending:
        spend(1)
        yield (part := pending.pop())
        if isinstance(part, Apply):
            pending += part.operands
        elif isinstance(part, Bound):
            pending += (part.body, *part.ends)


def arguments_of(formula: Formula, *functions: str) -> list[Formula]:
    """The first operand of each use of these functions, without repeats."""
    found = [p.operands[0] for p in parts(formula) if type(p) is Apply and p.function in functions]
    return [*dict.fromkeys(found)]


def has_operator(formula: Formula) -> bool:
    return formula.has_operator if isinstance(formula, Apply) else isinstance(formula, Bound)


_BUILDERS: dict[str, Callable[..., Formula]] = {"+": add, "*": times, "^": power}


def rebuilt(function: str, operands: list[Formula]) -> Formula:
    return _BUILDERS[function](*operands) if function in _BUILDERS else call(function, *operands)


def substituted(formula: Formula, values: Bindings) -> Formula:
    spend(1)
    if letters(formula).isdisjoint(values):
        return formula
    match formula:
        case Letter(name):
            return values.get(name, formula)
        case Apply(function, operands):
            return rebuilt(function, [substituted(each, values) for each in operands])
        case Bound(operator, body, variable, ends):
            # A new name keeps the variable from capturing a letter of the values.
            taken = (letters(body) - {variable}).union(*map(letters, values.values()))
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
    "floor": lambda u: call("where", ZERO, over(ONE, call("sin", times(PI, u)))),
    "gamma": lambda u: times(call("gamma", u), call("digamma", u)),
    "erf": lambda u: over(times(TWO, call("exp", negate(power(u, TWO)))), power(PI, HALF)),
}


def _scaled(factor: Formula, slope: Formula) -> Formula:
    return ZERO if type(slope) is fmpq and not slope else times(factor, slope)


def derivative(formula: Formula, name: str) -> Formula:
    """It may have a value where the formula has none, as 1/x has for ln x."""
    spend(2)
    if name not in letters(formula):
        return ZERO
    if isinstance(formula, Letter):
        return ONE
    match formula:
        case Apply("*", (a, b)):
            return add(_scaled(b, derivative(a, name)), _scaled(a, derivative(b, name)))
        case Apply("+", (a, b)):
            return add(derivative(a, name), derivative(b, name))
        case Apply("^", (base, exponent)):
            slope = times(exponent, power(base, subtract(exponent, ONE)))
            if name not in letters(exponent):
                return _scaled(slope, derivative(base, name))
            growth = _scaled(times(formula, call("ln", base)), derivative(exponent, name))
            return add(_scaled(slope, derivative(base, name)), growth)
        case Apply("where", (value, guard)):
            return call("where", derivative(value, name), guard)
        case Apply(">" | "≥" as order, (test, then, otherwise)):
            slope = call(order, test, derivative(then, name), derivative(otherwise, name))
            return call("where", slope, over(ONE, test))
        case Apply("likely", (value,)):
            return call("likely", derivative(value, name))
        case Apply(function, (inner,)) if function in _SLOPES:
            return _scaled(_SLOPES[function](inner), derivative(inner, name))
        case Bound("integral" | "antiderivative" | "sum"):
            return _derivative_of_operator(formula, name)
    raise unsupported("this can't be differentiated")


def _derivative_of_operator(formula: Bound, name: str) -> Formula:
    body, variable, ends = formula.body, formula.variable, formula.ends
    moves = any(name in letters(end) for end in ends)
    is_inside = name != variable and name in letters(body)
    if (moves and formula.operator == "sum") or (is_inside and len(ends) == 1):
        raise unsupported("this can't be differentiated")
    height = _without_jumps(body, variable)
    rises = [_scaled(substituted(height, {variable: end}), derivative(end, name)) for end in ends]
    total = subtract(rises[-1], rises[0]) if len(rises) == 2 else rises[0]
    if is_inside:
        termwise = Bound(formula.operator, derivative(body, name), variable, ends)
        return add(total, call("likely", termwise))
    return total


def _without_jumps(formula: Formula, name: str) -> Formula:
    """The formula with no value where it may jump, since its integral has no derivative there."""
    steps = [call("sin", times(PI, u)) for u in arguments_of(formula, "floor")]
    for zero in steps + arguments_of(formula, "sign", ">", "≥"):
        if name in letters(zero) and letters(zero) <= letters(formula):
            formula = call("where", formula, over(ONE, zero))
    return formula


def slope_of(formula: Formula, name: str) -> Formula | None:
    """The slope, if the formula is a straight line in this letter and not a level one."""
    if not all(
        isinstance(part, fmpq | Letter) or _keeps_lines(part, name) for part in parts(formula)
    ):
        return None
    slope = derivative(formula, name)
    return None if slope == ZERO or name in letters(slope) else slope


def _keeps_lines(part: Formula, name: str) -> bool:
    return name not in letters(part) or (isinstance(part, Apply) and part.function in ("+", "*"))
