"""A class for each construct of the grammar, and the two ways to go through any tree."""

from collections.abc import Callable, Iterator
from typing import Literal, TypeVar

from flint import fmpq, fmpz
from msgspec import Struct
from msgspec.structs import astuple

from claimbook.algebra.readings import Question
from claimbook.algebra.values.kinds import Value


class Node(Struct, frozen=True):
    """A field that holds a node, or a tuple of nodes, is a child."""


SomeNode = TypeVar("SomeNode", bound=Node)


class Number(Node, frozen=True):
    digits: str
    """As written, without separators: `0.50` is not `0.5` when it is a rounded result."""
    value: fmpq


class Constant(Node, frozen=True):
    """A value that is known without reading any digits."""

    value: Value


class InBase(Constant, frozen=True):
    """A numeral such as `1011_2`."""

    base: int


class Name(Node, frozen=True):
    base: str
    subscript: str = ""
    """As it is written."""
    indices: tuple[Node, ...] = ()
    """The subscript as expressions, if it can be read so: that of `x_{n+1}` can, `x_*` can't."""

    @property
    def full(self) -> str:
        return subscripted(self.base, self.subscript)


class Word(Name, frozen=True):
    """A run of letters: one name if it is declared, and otherwise a product."""


class NumberSetName(Node, frozen=True):
    letter: str
    restriction: str = ""
    """The least member, or `+` or `>` for the positive ones."""


class Slot(Node, frozen=True):
    r"""The argument that is left open in `P(0,\cdot)`."""


class Placeholder(Node, frozen=True):
    """A `?`."""


class Dots(Node, frozen=True):
    r"""`\dots`. Its one instance is `DOTS`."""


class Dotted(Node, frozen=True):
    """A sum, a product or a list with dots among its parts."""

    operator: Literal["+", "*", ","]
    parts: tuple[Node, ...]


class Truncated(Node, frozen=True):
    r"""`3.14\dots`."""

    number: Node


class Negative(Node, frozen=True):
    operand: Node


class Sum(Node, frozen=True):
    terms: tuple[Node, ...]


class Term(Node, frozen=True):
    """Factors with a sign between each two: `*` for a dot, `x` for a cross, or `/`."""

    factors: tuple[Node, ...]
    operators: tuple[str, ...]


class Adjacent(Node, frozen=True):
    """Factors side by side. Their values decide between a product and an application."""

    factors: tuple[Node, ...]


class Alone(Node, frozen=True):
    r"""What follows `\bmod` or a function without brackets, and so has to be a single factor."""

    operand: Node
    after: str


class Remainder(Node, frozen=True):
    dividend: Node
    divisor: Node


class Fraction(Node, frozen=True):
    top: Node
    bottom: Node


class Binomial(Node, frozen=True):
    top: Node
    parts: tuple[Node, ...]
    """More than one for a multinomial coefficient."""


class Root(Node, frozen=True):
    radicand: Node
    index: Node


class Suffixed(Node, frozen=True):
    """Anything that is written after the thing that it acts on."""

    base: Node


class Power(Suffixed, frozen=True):
    exponent: Node
    exponent_first: bool = False
    """It was typed before the subscript, as in `P^2_{01}`."""


class Postfix(Suffixed, frozen=True):
    operator: Literal["!", "!!", "percent", "degrees", "transpose"]


class FactorialPower(Suffixed, frozen=True):
    count: Node
    is_rising: bool


class Entry(Suffixed, frozen=True):
    """A subscript on something other than a name."""

    indices: tuple[Node, ...]
    subscript: str


class Quantity(Node, frozen=True):
    amount: Node
    unit: str
    """As `units.py` spells it."""


Fence = Literal[
    "floor",
    "ceiling",
    "bars",
    "two bars",
    "norm",
    "frobenius",
    "variation",
    "inner",
    "conjugate",
    "determinant",
]


class Fenced(Node, frozen=True):
    """An operation that is written around its operands."""

    fence: Fence
    operands: tuple[Node, ...]


class Call(Node, frozen=True):
    r"""A function that has a command of its own, such as `\sin` or `\gcd`."""

    function: str
    arguments: tuple[Node, ...]


class Logarithm(Node, frozen=True):
    argument: Node
    base: Node | None


class Parens(Node, frozen=True):
    """Round brackets: a group, a tuple, arguments, or an open interval."""

    elements: tuple[Node, ...]


class Subject(Parens, frozen=True):
    """What a probability, a mean or a variance is of."""

    written: str


class Law(Node, frozen=True):
    family: str
    parameters: tuple[Node, ...]
    spread_is_open: bool = False
    """It is normal, and its second parameter may be a variance or a standard deviation."""


class Bracketed(Node, frozen=True):
    """A group in square brackets."""

    inner: Node


class IntervalOf(Node, frozen=True):
    low: Node
    high: Node
    ends: str
    """Its two brackets."""


class Row(Node, frozen=True):
    cells: tuple[Node, ...]


class Grid(Node, frozen=True):
    rows: tuple[Row, ...]


class SetOf(Node, frozen=True):
    elements: tuple[Node, ...] = ()


class SetOperation(Node, frozen=True):
    operator: str
    operands: tuple[Node, ...]


class Case(Node, frozen=True):
    value: Node
    condition: Node


class Cases(Node, frozen=True):
    cases: tuple[Case, ...]


class Chain(Node, frozen=True):
    """A condition: relations inside a set, a range, a case or a `check`."""

    sides: tuple[Node, ...]
    relations: tuple[str, ...]
    modulus: Node | None = None


class Not(Node, frozen=True):
    operand: Node


class And(Node, frozen=True):
    operands: tuple[Node, ...]


class Or(Node, frozen=True):
    operands: tuple[Node, ...]


class Range(Node, frozen=True):
    """What one variable runs over, or several if they take a tuple apart."""

    variables: tuple[str, ...]


class OverStates(Range, frozen=True):
    r"""`\sum_x`, which runs over the states of the item."""


class OverSet(Range, frozen=True):
    r"""`x\in A`."""

    collection: Node


class FromTo(Range, frozen=True):
    """From the lower limit of a sum to its upper one."""

    first: Node
    last: Node


class Between(Range, frozen=True):
    r"""The integers between two bounds. `1\le k<n` gives this range, and is a condition on it."""

    low: Node
    high: Node
    is_stated: bool = False
    r"""The text says that the variable is an integer, as `k\in\mathbb Z` does."""


class Onwards(Range, frozen=True):
    r"""`k\ge1`."""

    first: Node


class Below(Range, frozen=True):
    r"""`k<n` or `k\le n`."""

    bound: Node
    is_strict: bool


class Divisors(Range, frozen=True):
    r"""`d\mid n`."""

    number: Node


class Clause(Node, frozen=True):
    steps: tuple[Node, ...]
    """Ranges and conditions, in the order in which they are gone through."""
    variables: tuple[str, ...]


class Binder(Node, frozen=True):
    """Gives values to variables in its body."""

    body: Node


class BigOperator(Binder, frozen=True):
    clause: Clause
    operator: str


class Comprehension(Binder, frozen=True):
    clause: Clause


class Integral(Binder, frozen=True):
    variable: str
    low: Node
    high: Node


class Derivative(Binder, frozen=True):
    variable: str
    order: int
    point: Node
    """The variable again, as it is known outside the derivative."""
    is_partial: bool = False
    is_quotient: bool = False
    """It is written as dy/dx, which takes for granted that y depends on x."""


class Antiderivative(Binder, frozen=True):
    variable: str
    point: Node
    """The variable again, as it is known outside the integral."""


class Limit(Binder, frozen=True):
    variable: str
    point: Node
    side: int
    """1 from above, -1 from below, and 0 from both sides."""
    is_joint: bool = False
    """It is one coordinate of a limit in several variables. The next is its body."""


class Evaluated(Binder, frozen=True):
    """The value at one end, or the rise between two, as in `[F]_a^b`."""

    variable: str
    ends: tuple[Node, ...]


class Annotated(Node, frozen=True):
    r"""`\underbrace` with a number by it, which has to be the value inside."""

    inner: Node
    label: Node


class Refused(Node, frozen=True):
    """The first reading of a notation that has no usual one outside calculus."""

    advice: str


class Either(Node, frozen=True):
    """Notation with several meanings: a tree for each reading of the question.

    Any further trees are readings that only calculus tries, where they are usual.
    """

    question: Question
    readings: tuple[Node, ...]


DOTS = Dots()


def subscripted(base: str, subscript: str) -> str:
    return f"{base}_{{{subscript}}}" if subscript else base


def number(digits: str) -> Number:
    if len(digits) < 19 and "." not in digits:
        return Number(digits, fmpq(int(digits)))
    whole, _, decimals = digits.partition(".")
    return Number(digits, fmpq(fmpz(whole + decimals), 10 ** len(decimals)))


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    for field in astuple(node):
        if type(field) is tuple:
            if field and isinstance(field[0], Node):
                found += field
        elif type(field) is not str and isinstance(field, Node):
            found.append(field)
    return found


def with_children(node: SomeNode, change: Callable[[Node], Node]) -> SomeNode:
    """A node like this one, with each child changed, in the order of `children`."""
    fields: list[object] = []
    for field in astuple(node):
        if type(field) is tuple:
            is_nodes = field and isinstance(field[0], Node)
            fields.append((*map(change, field),) if is_nodes else field)
        else:
            fields.append(change(field) if isinstance(field, Node) else field)
    return type(node)(*fields)


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending += children(node)
