"""Real and complex numbers that are not known to be rational."""

import re
from collections.abc import Callable
from typing import TypeAlias

from flint import acb, arb, fmpq
from msgspec import Struct

from claimbook.algebra.errors import Undecided, undefined, unsupported
from claimbook.algebra.limits import INTERVAL_DIGITS, MAX_BITS, allow_bits, over_limit, spend
from claimbook.algebra.values.numbers.algebraic import Algebraic, TooComplex
from claimbook.algebra.values.numbers.forms import Form

_MAX_LATEX = 300
_GAP = re.compile("([#@])")
_STRUCTURE = re.compile(r"[-+*/^(){}]|\\cdot")
_LARGEST = arb(2) ** MAX_BITS


class Irrational(Struct, frozen=True, eq=False):
    ball: acb
    """Certain to hold the number. Its imaginary part is exactly zero if the number is real."""
    form: Form | None
    latex: str | None
    """A formula for it, unless that has grown too long."""


Number: TypeAlias = fmpq | Irrational


def ball(number: Number) -> acb:
    return acb(arb(number)) if isinstance(number, fmpq) else number.ball


def form(number: Number) -> Form:
    if isinstance(number, fmpq):
        return Form.rational(number)
    if number.form is None:
        raise TooComplex
    return number.form


def is_real(number: Number) -> bool:
    return isinstance(number, fmpq) or number.ball.imag.is_zero()


def written(template: str, *operands: Number) -> str | None:
    """Fill in `#`, where any formula may stand, and `@`, where only one factor may."""
    pieces = _GAP.split(template)
    for at, number in zip(range(1, len(pieces), 2), operands, strict=True):
        if isinstance(number, fmpq) and number.height_bits() > 3 * _MAX_LATEX:
            return None
        text = str(number) if isinstance(number, fmpq) else number.latex
        if text is None:
            return None
        pieces[at] = text if pieces[at] == "#" or _is_factor(text) else rf"\left({text}\right)"
    latex = "".join(pieces)
    return latex if len(latex) <= _MAX_LATEX else None


def _is_factor(latex: str) -> bool:
    """Whether it has no operator outside brackets."""
    depth = 0
    for sign in _STRUCTURE.findall(latex):
        if sign in "({":
            depth += 1
        elif sign in ")}":
            depth -= 1
        elif not depth:
            return False
    return True


def make(enclosure: acb, exact: Callable[[], Form], latex: str | None) -> Number:
    """The number in this interval, with the form that `exact` gives unless that is too complex.

    If the form shows that it is rational, it becomes a plain rational.
    """
    spend(30)
    if not enclosure.is_finite():
        raise unsupported(f"intervals of {INTERVAL_DIGITS} digits can't hold this value")
    if not abs(enclosure) < _LARGEST:
        allow_bits(MAX_BITS + 1)
    try:
        found = exact()
        number = found.algebraic()
    except TooComplex:
        return Irrational(enclosure, None, latex)
    if number is None:
        return Irrational(enclosure, found, latex)
    if number.rational is not None:
        return number.rational
    if not enclosure.imag.is_zero() and number == number.conjugate():
        enclosure = acb(enclosure.real)
    return Irrational(enclosure, Form.constant(number), latex)


def add(a: Number, b: Number) -> Number:
    if a == 0 or b == 0:
        return b if a == 0 else a
    latex = written("#+#", a, b)
    return make(ball(a) + ball(b), lambda: form(a) + form(b), latex and latex.replace("+-", "-"))


def negate(a: Irrational) -> Number:
    return make(-a.ball, lambda: -form(a), written("-@", a))


def multiply(a: Number, b: Number) -> Number:
    if a == 0 or b == 0:
        return fmpq(0)
    if a == 1 or b == 1:
        return b if a == 1 else a
    return make(ball(a) * ball(b), lambda: form(a) * form(b), written(r"@\cdot @", a, b))


def divide(a: Number, b: Number) -> Number:
    if is_zero(b):
        raise undefined("division by zero")
    return make(ball(a) / ball(b), lambda: form(a) / form(b), written(r"\frac{#}{#}", a, b))


def integer_power(base: Irrational, exponent: int) -> Number:
    if exponent.bit_length() > 64:
        raise over_limit("this exponent is too large")
    if exponent < 0 and is_zero(base):
        raise undefined("division by zero")
    latex = written("@^{#}", base, fmpq(exponent))
    return make(base.ball**exponent, lambda: form(base) ** exponent, latex)


def too_close() -> Undecided:
    return unsupported(
        f"the two values agree to {INTERVAL_DIGITS} digits or so, which is not a proof of equality"
    )


def is_zero(number: Number) -> bool:
    if isinstance(number, fmpq):
        return number == 0
    if not number.ball.contains(0) or is_known_irrational(number):
        return False
    raise too_close()


def is_known_irrational(number: Irrational) -> bool:
    """An algebraic form that was rational would have become one."""
    return _algebraic(number) is not None


def _algebraic(number: Irrational) -> Algebraic | None:
    try:
        return form(number).algebraic()
    except TooComplex:
        return None


def equal(a: Number, b: Number) -> bool:
    if not ball(a).overlaps(ball(b)):
        return False
    if isinstance(a, Irrational) and isinstance(b, Irrational) and a.form and a.form == b.form:
        return True
    return is_zero(_difference(a, b))


def _difference(a: Number, b: Number) -> Number:
    return add(a, negate(b) if isinstance(b, Irrational) else -b)


def real_ball(number: Number) -> arb:
    if not is_real(number):
        raise unsupported("a real number is needed here")
    return ball(number).real


def compare(a: Number, b: Number) -> int:
    left, right = real_ball(a), real_ball(b)
    if left < right or left > right:
        return -1 if left < right else 1
    difference = _difference(a, b)
    if isinstance(difference, fmpq):
        return (difference > 0) - (difference < 0)
    if exact := _algebraic(difference):
        return exact.sign()
    raise too_close()


def floor(number: Irrational) -> fmpq:
    whole = real_ball(number).floor().unique_fmpz()
    if whole is None:
        raise unsupported(f"intervals of {INTERVAL_DIGITS} digits can't find this integer part")
    return fmpq(whole)
