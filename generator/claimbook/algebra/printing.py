"""Values as LaTeX."""

from collections.abc import Iterable

from flint import fmpq, fmpz

from claimbook.algebra.errors import Undecided, unsupported
from claimbook.algebra.limits import Meter, spend
from claimbook.algebra.numbers import scalars
from claimbook.algebra.numbers.irrational import Irrational
from claimbook.algebra.numbers.spelling import formula_of
from claimbook.algebra.numbers.symbolic import Symbolic
from claimbook.algebra.values import (
    Combined,
    FiniteSet,
    Infinity,
    Interval,
    Label,
    Matrix,
    NumberSet,
    Scalar,
    Value,
)

_SHOWN_DIGITS = 6


def to_latex(value: Value) -> str:
    """A formula that evaluates to the value again."""
    if isinstance(value, fmpq):
        return str(value)
    with Meter():
        try:
            return _latex(value)
        except RecursionError:
            raise unsupported("this value is nested too deeply to write down") from None


def describe(value: Value) -> str:
    """For a reader: an irrational number comes with its first digits."""
    if not isinstance(value, Irrational):
        return to_latex(value)
    with Meter():
        return rf"{formula_of(value) or ''}\approx {_digits(value)}"


def _digits(number: Irrational) -> str:
    parts = [
        part.str(_SHOWN_DIGITS, radius=False) if not part.contains(0) else "0"
        for part in (number.ball.real, number.ball.imag)
    ]
    real, imaginary = (
        rf"{digits}\times10^{{{int(exponent)}}}" if exponent else digits
        for digits, _, exponent in (part.partition("e") for part in parts)
    )
    return real if imaginary == "0" else f"{real}+{imaginary}i".replace("+-", "-")


def decimal(value: Scalar, places: int) -> str:
    """Rounded, half away from zero."""
    scaled = scalars.multiply(scalars.absolute(value), fmpq(fmpz(10) ** places))
    digits = str(scalars.floor(scalars.add(scaled, fmpq(1, 2)))).rjust(places + 1, "0")
    whole = ("-" if scalars.sign(value) < 0 else "") + digits[: len(digits) - places]
    return f"{whole}.{digits[-places:]}" if places else whole


def significant(value: Scalar, digits: int) -> str:
    """A decimal with at least so many significant digits, and at least one after the point."""
    places, size = 1, scalars.absolute(value)
    while scalars.sign(size) and scalars.compare(size, fmpq(10) ** (digits - 1 - places)) < 0:
        spend(10 + places)
        places += 1
    return decimal(value, places)


def _list(values: Iterable[Value], separator: str = ",") -> str:
    return separator.join(map(_latex, values))


def _latex(value: Value) -> str:
    spend(1)
    match value:
        case bool():
            return rf"\text{{{str(value).lower()}}}"
        case fmpq():
            spend(value.height_bits() // 64)
            return str(value)
        case Irrational() | Symbolic():
            return _irrational(value)
        case Label(name):
            return name if len(name) == 1 or name[0] == "\\" else rf"\text{{{name}}}"
        case Infinity(sign):
            return r"\infty" if sign > 0 else r"-\infty"
        case tuple() if len(value) == 1:
            return rf"\begin{{pmatrix}} {_latex(value[0])} \end{{pmatrix}}"
        case tuple():
            return f"({_list(value)})"
        case Matrix(rows):
            body = r" \\ ".join(_list(row, " & ") for row in rows)
            return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"
        case FiniteSet(members):
            return rf"\{{{_list(members)}\}}" if members else r"\emptyset"
        case Interval(low, high, has_low, has_high):
            return f"{'(['[has_low]}{_list((low, high))}{')]'[has_high]}"
        case NumberSet(letter, bounds):
            whole = rf"\mathbb{{{letter}}}"
            limit = "" if isinstance(bounds.low, Infinity) else _latex(bounds.low)
            return (
                whole + "_{" + (r"\ge" if bounds.has_low else ">") + limit + "}" if limit else whole
            )
        case Combined(operator, left, right):
            return rf"\left({_latex(left)}{operator} {_latex(right)}\right)"


def _irrational(number: Irrational | Symbolic) -> str:
    latex = None if isinstance(number, Symbolic) else formula_of(number)
    if latex is None:
        raise unsupported("this value has no short exact formula")
    return latex


def shown(value: Value) -> str | None:
    """`describe`, or nothing for a value that can't be written down."""
    try:
        return describe(value)
    except Undecided:
        return None
