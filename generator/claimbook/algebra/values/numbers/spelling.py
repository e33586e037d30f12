"""The usual way to write the commonest irrational numbers: a+b√d, a+bi and multiples of π."""

from flint import fmpq, fmpz

from claimbook.algebra.values.numbers.elementary import PI_FORM
from claimbook.algebra.values.numbers.forms import NO_ATOMS
from claimbook.algebra.values.numbers.irrational import Irrational

_PI = next(atom for monomial in PI_FORM.top for atom, _ in monomial)


def formula_of(number: Irrational) -> str | None:
    """In its simplest form if it has a usual one, and otherwise as it was computed."""
    terms = number.form.terms if number.form else None
    if terms is None or len(terms) != 1:
        return number.latex
    ((monomial, coefficient),) = terms.items()
    powers = [power for atom, power in monomial if atom == _PI and power.denominator == 1]
    if len(powers) == len(monomial) == 1 and powers[0] > 0 and coefficient.rational is not None:
        return multiple(coefficient.rational, r"\pi" + f"^{{{powers[0]}}}" * (powers[0] > 1))
    if monomial != NO_ATOMS or coefficient.degree != 2:
        return number.latex
    a, b, c = coefficient.quadratic()
    centre, discriminant = fmpq(-b, 2 * a), b * b - 4 * a * c
    outside, inside = _square_and_rest(abs(discriminant))
    offset = number.ball.imag if discriminant < 0 else number.ball.real - centre
    if offset.contains(0):
        return number.latex
    unit = (rf"\sqrt{{{inside}}}" if inside > 1 else "") + ("i" if discriminant < 0 else "")
    surd = multiple(fmpq(outside if offset > 0 else -outside, 2 * abs(a)), unit)
    return f"{centre}+{surd}".replace("+-", "-") if centre else surd


def _square_and_rest(n: fmpz) -> tuple[fmpz, fmpz]:
    root = fmpz(1)
    for factor, count in n.factor_smooth(15, proved=0):
        root *= factor ** (count // 2)
    return root, n // (root * root)


def multiple(factor: fmpq, unit: str) -> str:
    top = {"1": "", "-1": "-"}.get(str(factor.p), str(factor.p)) + unit
    if factor.q == 1:
        return top
    return rf"{'-' * (factor < 0)}\frac{{{top.lstrip('-')}}}{{{factor.q}}}"
