"""Values as LaTeX."""

from collections.abc import Iterable

from flint import fmpq, fmpz

from claimbook.algebra.errors import Undecided, unsupported
from claimbook.algebra.limits import Meter, spend
from claimbook.algebra.values.kinds import (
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
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.numbers.irrational import Irrational, Number, ball
from claimbook.algebra.values.numbers.spelling import formula_of
from claimbook.algebra.values.numbers.symbolic import Symbolic

_SHOWN_DIGITS = 6
_LONGEST_NUMBER = 40
_LONGEST_VALUE = 600
_SHORT_FRACTION_BITS = 30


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
        return rf"{formula_of(value) or ''}\approx {_digits(value, _SHOWN_DIGITS)}"


def _digits(number: Number, count: int) -> str:
    enclosure = ball(number)
    parts = [
        part.str(count, radius=False) if not part.contains(0) else "0"
        for part in (enclosure.real, enclosure.imag)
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
            if isinstance(bounds.low, Infinity):
                return whole
            relation = r"\ge" if bounds.has_low else ">"
            return f"{whole}_{{{relation}{_latex(bounds.low)}}}"
        case Combined(operator, left, right):
            return rf"\left({_latex(left)}{operator} {_latex(right)}\right)"


def _irrational(number: Irrational | Symbolic) -> str:
    latex = None if isinstance(number, Symbolic) else formula_of(number)
    if latex is None:
        raise unsupported("this value has no short exact formula")
    return latex


def shown(value: Value, digits: int | None = None) -> str | None:
    """For a message, and so never long. Nothing for a value that can't be written down.

    `digits` is how many the author wrote, if this is set against a decimal.
    """
    if isinstance(value, fmpq) and digits is None and value.height_bits() < 60:
        return str(value)
    try:
        with Meter():
            latex = _briefly(value, digits)
    except (Undecided, RecursionError):
        return None
    return latex if len(latex) <= _LONGEST_VALUE else None


def exactly_and_in_decimals(value: fmpq, digits: int) -> tuple[str | None, str]:
    """A short fraction, and what to add for its decimals. A long one is given in decimals only."""
    latex = shown(value, digits) or ""
    if value.height_bits() > _SHORT_FRACTION_BITS:
        return latex, ""
    return str(value), latex.removeprefix(str(value)) if r"\approx" in latex else f"={latex}"


def _briefly(value: Value, digits: int | None) -> str:
    if isinstance(value, tuple) and len(value) > 1:
        return f"({','.join(_entry(part, digits) for part in value)})"
    if isinstance(value, Matrix):
        body = r" \\ ".join(" & ".join(_entry(x, digits) for x in row) for row in value.rows)
        return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"
    if not isinstance(value, Number):
        return _latex(value)
    exact = _exactly(value, digits)
    if exact and isinstance(value, fmpq) and (digits is None or "/" not in exact):
        return exact
    return rf"{exact or ''}\approx {_digits(value, _enough(digits))}"


def _entry(value: Value, digits: int | None) -> str:
    if not isinstance(value, Number):
        return _latex(value)
    exact = _exactly(value, digits)
    is_plain = exact and (digits is None or (isinstance(value, fmpq) and "/" not in exact))
    return exact if exact and is_plain else _digits(value, _enough(digits))


def _enough(digits: int | None) -> int:
    """Two more digits than the author wrote show which way theirs should have been rounded."""
    return _SHOWN_DIGITS if digits is None else min(digits + 2, _LONGEST_NUMBER)


def _exactly(value: Number, digits: int | None) -> str | None:
    """If that is short. An author who wrote a decimal gets one, where it ends soon enough."""
    if isinstance(value, Irrational):
        latex = formula_of(value)
        return latex if latex and len(latex) <= 2 * _LONGEST_NUMBER else None
    if value.height_bits() > 4 * _LONGEST_NUMBER:
        return None
    for places in range(0 if digits is None else _enough(digits) + 3):
        if (value * 10**places).q == 1:
            return decimal(value, places)
    longest = _LONGEST_NUMBER if digits is None else _LONGEST_NUMBER // 2
    return str(value) if value.q == 1 or len(str(value)) <= longest else None
