"""Arithmetic on letters, in a form that is quick to compute again and again."""

import cmath
import math
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Protocol

from flint import acb, ctx, fmpq
from msgspec import Struct

Quantity = Any
"""A complex number: a float while searching, and an interval when evidence is recorded."""
Functions = Mapping[str, Callable[..., Quantity]]
PI, IMAGINARY, EULER, DEGREE, PERCENT, LOG_BASE = r"\pi", "i", "@e", "@°", "@%", "@log"

"""Letters with a meaning of their own. No text can write a name that starts with `@`."""
PRECISE_BITS = 256


class Point(Protocol):
    """Gives a number to each letter, and a meaning to each function."""

    functions: Functions
    is_precise: bool

    def __getitem__(self, name: str) -> Quantity: ...

    def apply(self, name: str, arguments: list[Quantity]) -> Quantity: ...

    def with_letter(self, name: str, value: Quantity) -> "Point": ...


class Expression(Struct, frozen=True, cache_hash=True):
    def at(self, point: Point) -> Quantity:
        raise NotImplementedError


class Digits(Expression, frozen=True, cache_hash=True):
    digits: str
    rough: float

    def at(self, point: Point) -> Quantity:
        return _interval(self.digits) if point.is_precise else self.rough


@lru_cache(maxsize=1024)
def _interval(digits: str) -> acb:
    whole, _, places = digits.partition(".")
    with ctx.workprec(PRECISE_BITS):
        return acb(fmpq(int(whole + places), 10 ** len(places)))


class Letter(Expression, frozen=True, cache_hash=True):
    name: str

    def at(self, point: Point) -> Quantity:
        return point[self.name]


class Operation(Expression, frozen=True, cache_hash=True):
    name: str
    operands: tuple[Expression, ...]

    def at(self, point: Point) -> Quantity:
        function, operands = point.functions[self.name], self.operands
        if len(operands) == 2:  # most have one or two, and this is where the time goes
            return function(operands[0].at(point), operands[1].at(point))
        if len(operands) == 1:
            return function(operands[0].at(point))
        return function(*[each.at(point) for each in operands])


class Applied(Operation, frozen=True, cache_hash=True):
    """A function that the text names, with its arguments, such as `f(x+1)`."""

    def at(self, point: Point) -> Quantity:
        return point.apply(self.name, [each.at(point) for each in self.operands])


class Repeated(Operation, frozen=True, cache_hash=True):
    """A sum or a product over an index, with a name such as `+ k` or `* k`.

    Its operands are the general term, the first value of the index and the last one.
    """

    def at(self, point: Point) -> Quantity:
        operator, index = self.name.split(" ", 1)
        term, *ends = self.operands
        first, last = (complex(end.at(point)) for end in ends)
        low, high = round(first.real), round(last.real)
        if (first, last) != (low, high) or not 0 <= high + 1 - low <= _MOST_TERMS:
            raise ValueError("these are not the ends of a short range of whole numbers")
        terms = [term.at(point.with_letter(index, k)) for k in range(low, high + 1)]
        return _ONE.at(point) * point.functions[operator](*terms)


class Omitted(Repeated, frozen=True, cache_hash=True):
    """What dots stand for. It is not written, and so has no slip in it."""


class Misfit(Operation, frozen=True, cache_hash=True):
    """A written term, and the one that the pattern of its neighbours has in its place."""

    def at(self, point: Point) -> Quantity:
        return self.operands[0].at(point)


_MOST_TERMS = 60
_ONE = Digits("1", 1.0)


def counting(name: str) -> str:
    """The name of a letter where it has to be a whole number."""
    return f"#{name}"


def is_free(part: Expression) -> bool:
    """A letter that is no constant, and no index of a sum."""
    return isinstance(part, Letter) and part.name[0] != "@" and part.name not in (PI, IMAGINARY)


def changed(expression: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """With each letter and numeral changed, in the order in which they are written."""
    if not isinstance(expression, Operation):
        return change(expression)
    operands = tuple([changed(each, change) for each in expression.operands])
    return type(expression)(expression.name, operands)


def with_letters(expression: Expression, values: Mapping[str, Expression]) -> Expression:
    return changed(
        expression, lambda leaf: values.get(leaf.name, leaf) if isinstance(leaf, Letter) else leaf
    )


def numeral(digits: str) -> Digits:
    return Digits(digits, float(digits))


def negative(operand: Expression) -> Expression:
    if isinstance(operand, Operation) and operand.name == "-":
        return operand.operands[0]
    return Operation("-", (operand,))


def parts(*expressions: Expression) -> list[Expression]:
    """The expressions and all that is inside them, in the order in which they are written."""
    found, pending = [], [*expressions[::-1]]
    while pending:
        found.append(part := pending.pop())
        if isinstance(part, Operation):
            pending += part.operands[::-1]
    return found


def terms(expression: Expression) -> tuple[Expression, ...]:
    if isinstance(expression, Operation) and expression.name == "+":
        return expression.operands
    return (expression,)


def _root(radicand: Quantity, index: Quantity) -> Quantity:
    """An odd root of a negative number is the real one."""
    is_odd = complex(index).real % 2 == 1
    if is_odd and radicand.imag == 0 and radicand.real < 0:
        return -((-radicand) ** (1 / index))
    return radicand ** (1 / index)


def _all_functions(elementary: Functions) -> Functions:
    sin, cos, ln, factorial = (elementary[name] for name in ("sin", "cos", "ln", "!"))
    return {
        "+": lambda *terms: sum(terms),
        "*": lambda *factors: math.prod(factors),
        "-": operator.neg,
        "/": operator.truediv,
        "^": operator.pow,
        "root": _root,
        "log": lambda argument, base: ln(argument) / ln(base),
        "binomial": lambda n, k: factorial(n) / (factorial(k) * factorial(n - k)),
        "sec": lambda angle: 1 / cos(angle),
        "csc": lambda angle: 1 / sin(angle),
        "cot": lambda angle: cos(angle) / sin(angle),
        **elementary,
    }


_SAME_NAME = ("sin", "cos", "tan", "sinh", "cosh", "tanh", "exp")
_OTHER_NAME = {"ln": "log", "arcsin": "asin", "arccos": "acos", "arctan": "atan"}
_ELEMENTARY = {name: name for name in _SAME_NAME} | _OTHER_NAME

ROUGH = _all_functions(
    {name: getattr(cmath, own) for name, own in _ELEMENTARY.items()}
    | {"abs": abs, "!": lambda n: math.gamma(n.real + 1)}
)
PRECISE = _all_functions(
    {name: getattr(acb, own) for name, own in _ELEMENTARY.items()}
    | {"abs": lambda z: acb(abs(z)), "!": lambda n: (n + 1).gamma()}
)
