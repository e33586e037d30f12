"""The usual way to write the commonest irrational numbers: a+b√d, a+bi and multiples of π."""

from flint import fmpq, fmpz

from claimbook.algebra.values.numbers.elementary import PI_FORM
from claimbook.algebra.values.numbers.forms import NO_ATOMS
from claimbook.algebra.values.numbers.irrational import Irrational


def formula_of(number: Irrational) -> str | None:
    """In its simplest form if it has a usual one, and otherwise as it was computed."""
    terms = number.form.terms if number.form else None
    if terms is None or len(terms) != 1:
        return number.latex
    ((monomial, coefficient),) = terms.items()
    if monomial in PI_FORM.top and coefficient.rational is not None:
        return _multiple(coefficient.rational, r"\pi")
    if monomial != NO_ATOMS or coefficient.degree != 2:
        return number.latex
    a, b, c = coefficient.quadratic()
    centre, discriminant = fmpq(-b, 2 * a), b * b - 4 * a * c
    outside, inside = _square_and_rest(abs(discriminant))
    offset = number.ball.imag if discriminant < 0 else number.ball.real - centre
    if offset.contains(0):
        return number.latex
    unit = (rf"\sqrt{{{inside}}}" if inside > 1 else "") + ("i" if discriminant < 0 else "")
    surd = _multiple(fmpq(outside if offset > 0 else -outside, 2 * abs(a)), unit)
    return f"{centre}+{surd}".replace("+-", "-") if centre else surd


def _square_and_rest(n: fmpz) -> tuple[fmpz, fmpz]:
    root = fmpz(1)
    for factor, count in n.factor_smooth(15, proved=0):
        root *= factor ** (count // 2)
    return root, n // (root * root)


def _multiple(factor: fmpq, unit: str) -> str:
    top = {"1": "", "-1": "-"}.get(str(factor.p), str(factor.p)) + unit
    if factor.q == 1:
        return top
    return rf"{'-' * (factor < 0)}\frac{{{top.lstrip('-')}}}{{{factor.q}}}"
