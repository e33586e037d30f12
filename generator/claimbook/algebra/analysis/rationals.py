"""Quotients of polynomials in one letter, with rational coefficients."""

from collections.abc import Iterator

from flint import fmpq, fmpq_poly

from claimbook.algebra.analysis.formulas import Apply, Formula, Letter, add, letters, power, times
from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import ONE, ZERO

Quotient = tuple[fmpq_poly, fmpq_poly]
_MOST_DEGREE = 40
_MOST_BITS = 2000


def quotient_of(formula: Formula) -> Quotient | None:
    """Nothing is cancelled, so the denominator shows every point that has no value."""
    spend(5)
    match formula:
        case fmpq():
            return fmpq_poly([formula]), fmpq_poly([1])
        case Letter():
            return fmpq_poly([0, 1]), fmpq_poly([1])
        case Apply("+" | "*" as sign, (a, b)) if len(letters(formula)) < 2:
            if (first := quotient_of(a)) and (second := quotient_of(b)):
                (p, q), (r, s) = first, second
                found = (p * s + r * q if sign == "+" else p * r), q * s
                return found if _is_small(found, 1) else None
        case Apply("^", (base, fmpq() as exponent)) if exponent.q == 1:
            count = abs(int(exponent.p))
            if (inner := quotient_of(base)) and _is_small(inner, count) and not inner[0].is_zero():
                p, q = inner
                return (p**count, q**count) if exponent > 0 else (q ** (count + 1), p**count * q)
    return None


def _is_small(quotient: Quotient, count: int) -> bool:
    return all(
        count * max(each.degree(), 1) <= _MOST_DEGREE
        and count * (each.numer().height_bits() + each.denom().bit_length()) <= _MOST_BITS
        for each in quotient
    )


def polynomial_of(formula: Formula) -> fmpq_poly | None:
    found = quotient_of(formula)
    return found[0] / found[1][0] if found and found[1].degree() == 0 else None


def as_formula(polynomial: fmpq_poly, x: Formula) -> Formula:
    total: Formula = ZERO
    for degree, number in enumerate(polynomial.coeffs()):
        if number:
            total = add(times(number, power(x, fmpq(degree)) if degree else ONE), total)
    return total


def monic_factors(polynomial: fmpq_poly) -> list[tuple[fmpq_poly, int]]:
    spend(20 * (1 + polynomial.degree()) ** 2)
    return [(each / each[each.degree()], count) for each, count in polynomial.factor()[1]]


def rational_roots(polynomial: fmpq_poly) -> list[fmpq]:
    return [-factor[0] for factor, _ in monic_factors(polynomial) if factor.degree() == 1]


def partial_fractions(quotient: Quotient) -> Iterator[tuple[fmpq_poly, fmpq_poly, int]]:
    """What is not a polynomial, as numerators over powers of irreducible monic factors."""
    top, bottom = quotient
    for factor, count in monic_factors(bottom):
        whole = factor**count
        rest = top * (bottom // whole).xgcd(whole)[1] % whole
        for exponent in range(count, 0, -1):
            rest, numerator = divmod(rest, factor)
            if not numerator.is_zero():
                yield numerator, factor, exponent
