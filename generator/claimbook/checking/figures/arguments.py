"""What a figure is given, and its numbers as sizes to draw."""

from fractions import Fraction
from functools import cached_property

from flint import fmpq
from msgspec import Struct

from claimbook.algebra import Scope, evaluate
from claimbook.algebra.errors import unsupported
from claimbook.algebra.limits import over_limit
from claimbook.algebra.values.kinds import Scalar, Value, Vector, expected
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.numbers.irrational import Irrational, is_real
from claimbook.model.figure import Amount, Row

_MAX_BITS = 20_000
_INVISIBLE = 1e-30
_MAX_LATEX = 200


class Argument(Struct, frozen=True, dict=True):
    latex: str
    scope: Scope

    @cached_property
    def value(self) -> Value:
        """It is computed only when asked for, since an argument that is a function has no value."""
        return evaluate(self.latex, self.scope)


def allow(count: int, most: int, noun: str, advice: str = "") -> None:
    if count > most:
        raise over_limit(f"it has {count:,} {noun}, and this figure takes at most {most}{advice}")


def row_of(values: Vector) -> Row:
    return tuple(map(amount_of, values))


def amount_of(value: Scalar) -> Amount:
    size = size_of(value)
    latex = value.latex if isinstance(value, Irrational) else str(value)
    return Amount(latex if latex and len(latex) <= _MAX_LATEX else None, size)


def height_of(value: Scalar) -> Fraction:
    """For a curve, where a number that can't be told from zero is as good as zero."""
    if isinstance(value, Irrational) and value.ball.contains(0) and abs(value.ball) < _INVISIBLE:
        return Fraction(0)
    return size_of(value)


def size_of(value: Scalar) -> Fraction:
    if isinstance(value, Irrational):
        if not is_real(value):
            raise unsupported("a complex number has no size to draw")
        # Asking for the sign refuses a number that can't be told from zero.
        value = value.ball.real.mid().fmpq() if scalars.sign(value) else fmpq(0)
    if not isinstance(value, fmpq):
        raise expected("a number", value)
    if value.height_bits() > _MAX_BITS:
        raise over_limit("a number here is too long to draw")
    return Fraction(int(value.p), int(value.q))
