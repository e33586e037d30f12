"""Everything that a formula can stand for."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import TypeAlias

from flint import fmpq
from msgspec import Struct

from claimbook.algebra.errors import Undecided, unsupported
from claimbook.algebra.values.numbers.irrational import Irrational
from claimbook.algebra.values.numbers.symbolic import Symbolic

Scalar: TypeAlias = fmpq | Irrational | Symbolic
SCALARS = (fmpq, Irrational, Symbolic)
ZERO = fmpq(0)
ONE = fmpq(1)


class Label(Struct, frozen=True):
    """A state that is not a number."""

    name: str


class Infinity(Struct, frozen=True):
    sign: int


class Matrix(Struct, frozen=True):
    rows: tuple[tuple[Scalar, ...], ...]
    labels: "Labels | None" = None
    """What indexes it, if that is not simply the item's states: see `labels.py`."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])


class Labelled(tuple["Value", ...]):
    """A vector that is indexed by labels of its own."""

    labels: "Labels"

    def __new__(cls, entries: "Iterable[Value]", labels: "Labels") -> "Labelled":
        vector = super().__new__(cls, entries)
        vector.labels = labels
        return vector


class FiniteSet(Struct, frozen=True, dict=True):
    members: "tuple[Value, ...]"
    """In the order in which they were written. Distinct, unless it is being read as a list."""

    @cached_property
    def keys(self) -> frozenset[Hashable] | None:
        """For quick membership, if the members are plain and all of one shape."""
        if not all(map(is_plain, self.members)) or len(set(map(shape_of, self.members))) != 1:
            return None
        return frozenset(map(key_of, self.members))


class Interval(Struct, frozen=True):
    low: Scalar | Infinity
    high: Scalar | Infinity
    has_low: bool
    has_high: bool


class NumberSet(Struct, frozen=True):
    """The numbers of one kind within bounds: the naturals are the integers from 0."""

    letter: str
    """Z, Q, R or C."""
    bounds: Interval


class Combined(Struct, frozen=True):
    """A union, intersection or difference that is not finite. It only answers membership."""

    operator: str
    left: "Set"
    right: "Set"


Set: TypeAlias = FiniteSet | Interval | NumberSet | Combined
SETS = (FiniteSet, Interval, NumberSet, Combined)
Value: TypeAlias = Scalar | bool | Label | Infinity | tuple["Value", ...] | Matrix | Set
Labels: TypeAlias = tuple[Value, ...]
Vector: TypeAlias = tuple[Scalar, ...]
LINE = Interval(Infinity(-1), Infinity(1), False, False)

_ATOMIC = (fmpq, Label)
_NOUNS: dict[type, str] = {
    Symbolic: "an expression in free variables",
    Irrational: "an irrational number",
    bool: "a truth value",
    Label: "a state",
    Infinity: "infinity",
    tuple: "a tuple",
    Labelled: "a tuple",
    Matrix: "a matrix",
    FiniteSet: "a finite set",
    Interval: "an interval",
    NumberSet: "an infinite set",
    Combined: "an infinite set",
}


def noun(value: Value) -> str:
    if isinstance(value, fmpq):
        return "an integer" if value.q == 1 else "a fraction"
    return _NOUNS[type(value)]


def expected(what: str, value: Value) -> Undecided:
    return unsupported(f"{what} is needed here, not {noun(value)}")


def scalar(value: Value) -> Scalar:
    if isinstance(value, SCALARS):
        return value
    if isinstance(value, Infinity):
        raise Undecided("ambiguous", "arithmetic on infinity depends on a convention")
    if isinstance(value, Matrix) and value.shape == (1, 1):
        return value.rows[0][0]
    if isinstance(value, tuple) and len(value) == 1:
        return scalar(value[0])
    raise expected("a number", value)


def rational(value: Value) -> fmpq:
    if isinstance(value, fmpq):
        return value
    raise expected("a rational number", value)


def integer(value: Value) -> int:
    if isinstance(value, fmpq) and value.q == 1:
        return int(value.p)
    raise expected("an integer", value)


def truth(value: Value) -> bool:
    if isinstance(value, bool):
        return value
    raise expected("something true or false", value)


def shape_of(value: Value) -> int:
    return len(value) if isinstance(value, tuple) else 0


def key_of(value: Value) -> Hashable:
    """For a plain value. FLINT hashes a rational by way of `Fraction`, which is slow."""
    if isinstance(value, fmpq):
        return value.str()
    return tuple(map(key_of, value)) if isinstance(value, tuple) else value


def entries(value: Value) -> Vector:
    """A tuple, a row or a column as a vector."""
    if isinstance(value, tuple):
        return tuple(map(scalar, value))
    if isinstance(value, Matrix) and 1 in value.shape:
        return tuple(entry for row in value.rows for entry in row)
    if isinstance(value, SCALARS):
        return (value,)
    raise expected("a vector", value)


def is_plain(value: Value) -> bool:
    """Whether Python's own equality and hash are right for it."""
    if isinstance(value, tuple):
        return type(value) is tuple and all(isinstance(part, _ATOMIC) for part in value)
    return isinstance(value, _ATOMIC)
