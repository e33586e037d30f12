"""Arithmetic on letters, in a form that is quick to compute again and again."""

import cmath
import math
import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol

from flint import acb, fmpq
from msgspec import Struct

Quantity = Any
"""A complex number: a float while searching, and an interval when evidence is recorded."""
Functions = Mapping[str, Callable[..., Quantity]]


class Point(Protocol):
    functions: Functions
    is_precise: bool

    def __getitem__(self, name: str) -> Quantity: ...

    def apply(self, name: str, arguments: list[Quantity]) -> Quantity: ...


class Expression(Struct, frozen=True, cache_hash=True):
    def at(self, point: Point) -> Quantity:
        raise NotImplementedError


class Digits(Expression, frozen=True, cache_hash=True):
    digits: str
    rough: float

    def at(self, point: Point) -> Quantity:
        if not point.is_precise:
            return self.rough
        whole, _, places = self.digits.partition(".")
        return acb(fmpq(int(whole + places), 10 ** len(places)))


class Letter(Expression, frozen=True, cache_hash=True):
    name: str

    def at(self, point: Point) -> Quantity:
        return point[self.name]


class Operation(Expression, frozen=True, cache_hash=True):
    name: str
    operands: tuple[Expression, ...]

    def at(self, point: Point) -> Quantity:
        return point.functions[self.name](*[each.at(point) for each in self.operands])


class Applied(Operation, frozen=True, cache_hash=True):
    """Of a function that the text names, such as `f(x+1)`."""

    def at(self, point: Point) -> Quantity:
        return point.apply(self.name, [each.at(point) for each in self.operands])


def numeral(digits: str) -> Digits:
    return Digits(digits, float(digits))


def negative(operand: Expression) -> Expression:
    if isinstance(operand, Operation) and operand.name == "-":
        return operand.operands[0]
    return Operation("-", (operand,))


def parts(expression: Expression) -> Iterator[Expression]:
    """Itself and all that is inside it, in the order in which they are written."""
    yield expression
    if isinstance(expression, Operation):
        for operand in expression.operands:
            yield from parts(operand)


def terms(expression: Expression) -> tuple[Expression, ...]:
    is_sum = isinstance(expression, Operation) and expression.name == "+"
    return expression.operands if is_sum and isinstance(expression, Operation) else (expression,)


def _root(radicand: Quantity, index: Quantity) -> Quantity:
    """An odd root of a negative number is the real one."""
    is_odd = complex(index).real % 2 == 1
    if is_odd and radicand.imag == 0 and radicand.real < 0:
        return -((-radicand) ** (1 / index))
    return radicand ** (1 / index)


def _with(elementary: Functions) -> Functions:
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

ROUGH = _with(
    {name: getattr(cmath, own) for name, own in _ELEMENTARY.items()}
    | {"abs": abs, "!": lambda n: math.gamma(n.real + 1)}
)
PRECISE = _with(
    {name: getattr(acb, own) for name, own in _ELEMENTARY.items()}
    | {"abs": lambda z: acb(abs(z)), "!": lambda n: (n + 1).gamma()}
)
