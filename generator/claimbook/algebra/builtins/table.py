"""The table of built-ins. A function's annotations say how its arguments are converted."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

from flint import fmpq
from msgspec import Struct

from claimbook.algebra.errors import unsupported
from claimbook.algebra.limits import current_meter, spend
from claimbook.algebra.readings import Question, choose
from claimbook.algebra.values import matrices, sets
from claimbook.algebra.values.kinds import (
    FiniteSet,
    Matrix,
    Scalar,
    Value,
    Vector,
    entries,
    integer,
    rational,
    scalar,
)
from claimbook.algebra.values.labels import aligned, with_labels
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.numbers.irrational import Number
from claimbook.algebra.values.states import States

Converter = Callable[[Value, States], object]
Implementation = TypeVar("Implementation", bound=Callable[..., Any])
_NEED_ORDINARY_NUMBERS = ("chains", "probability", "distributions", "densities")
"""Fields whose functions mean nothing, or something else, on remainders."""


class Square(Struct, frozen=True):
    """A square matrix of rationals with the labels of its rows: a chain, or a graph."""

    matrix: Matrix
    rows: tuple[tuple[fmpq, ...], ...]
    states: States

    @staticmethod
    def of(value: Value, states: States) -> "Square":
        matrix = matrices.matrix_of(value)
        spend(matrices.side_of(matrix) ** 2)
        rows = tuple(tuple(map(rational, row)) for row in matrix.rows)
        return Square(matrix, rows, states.of_matrix(matrix)[0])

    def places(self, target: Value) -> set[int]:
        """Of one state, or of a set of them."""
        members = target.members if isinstance(target, FiniteSet) else (target,)
        return set(map(self.states.place, members))

    def set_of(self, places: set[int]) -> FiniteSet:
        return FiniteSet(tuple(self.states.values[place] for place in sorted(places)))

    def distances(self, start: int) -> dict[int, int]:
        """The fewest steps to each place that can be reached."""
        found = {start: 0}
        queue = [start]
        for place in queue:
            spend(1 + len(self.rows) // 4)
            for other, weight in enumerate(self.rows[place]):
                if weight and other not in found:
                    found[other] = found[place] + 1
                    queue.append(other)
        return found


def counted(count: int) -> int:
    """Marks a result as a count. Under `{mod 2}`, a rank of 1 is still not a rank of 3."""
    if current_meter().modulus:
        choose(COUNT_OR_RESIDUE)
    return count


COUNT_OR_RESIDUE = Question("under {mod n}, a count may or may not be reduced", usual=0)
"""In the first reading, the sides of the link are compared as they are."""

_CONVERTERS: dict[object, Converter] = {
    Value: lambda value, _: value,
    int: lambda value, _: integer(value),
    fmpq: lambda value, _: rational(value),
    Scalar: lambda value, _: scalar(value),
    Number: lambda value, _: scalars.number(value),
    Vector: lambda value, _: _paid(entries(value)),
    Matrix: lambda value, _: matrices.matrix_of(value),
    FiniteSet: lambda value, _: FiniteSet(sets.members_of(value)),
    Square: Square.of,
}


def _paid(vector: Vector) -> Vector:
    spend(3 * len(vector))
    return vector


class Builtin(Struct, frozen=True):
    name: str
    usage: str
    summary: str
    example: str
    """A true claim, which the manual shows and a test checks."""
    field: str
    function: Callable[..., Any]
    converters: tuple[Converter, ...]
    takes_states: bool
    takes_any_number: bool
    optional: int

    def call(self, arguments: tuple[Value, ...], states: States) -> Value:
        spend(5 + len(arguments))
        if current_meter().modulus and self.field in _NEED_ORDINARY_NUMBERS:
            raise unsupported(f"{self.name} is not supported under {{mod n}}")
        converters, most = self.converters, len(self.converters)
        if self.takes_any_number and arguments:
            converters = converters * len(arguments)
        elif not most - self.optional <= len(arguments) <= most:
            raise unsupported(f"{self.name} is used as {self.usage}")
        values, labels = aligned(arguments)
        own = states.labelled(labels)
        given = [convert(value, own) for convert, value in zip(converters, values, strict=False)]
        result = self.function(own, *given) if self.takes_states else self.function(*given)
        return states.received(with_labels(_as_value(result), labels), states)


def _as_value(result: "Value | int | Fraction") -> Value:
    if isinstance(result, int | Fraction) and not isinstance(result, bool):
        return fmpq(result.numerator, result.denominator)
    return result


BUILTINS: dict[str, Builtin] = {}


def builtin(usage: str, summary: str, example: str) -> Callable[[Implementation], Implementation]:
    """List a function. Other names for it go before the usage, as in `tr|trace(A)`."""

    def register(function: Implementation) -> Implementation:
        kinds = [kind for name, kind in function.__annotations__.items() if name != "return"]
        takes_states = kinds[:1] == [States]
        *aliases, main = usage.split("|")
        name = main.partition("(")[0]
        entry = Builtin(
            name,
            main,
            summary,
            example,
            field=function.__module__.rpartition(".")[2],
            function=function,
            converters=tuple(_CONVERTERS[kind] for kind in kinds[takes_states:]),
            takes_states=takes_states,
            takes_any_number="..." in usage,
            optional=len(function.__defaults__ or ()),
        )
        BUILTINS.update(dict.fromkeys((name, *aliases), entry))
        return function

    return register
