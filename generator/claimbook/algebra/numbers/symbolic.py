"""Rational functions of free variables, for identities, derivatives and integrals."""

from typing import TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from msgspec import Struct

from claimbook.algebra.errors import undefined
from claimbook.algebra.limits import allow_bits, current_meter, over_limit, spend

MAX_VARIABLES = 10
MAX_DEGREE = 200
MAX_TERMS = 2000
_RING = fmpq_mpoly_ctx.get(("x", MAX_VARIABLES), "lex")
_ONE = _RING.constant(1)


class Symbolic(Struct, frozen=True, eq=False):
    """In lowest terms, and never constant."""

    top: fmpq_mpoly
    bottom: fmpq_mpoly


Function: TypeAlias = fmpq | Symbolic


def variable(index: int) -> Symbolic:
    if index >= MAX_VARIABLES:
        raise over_limit(f"more than {MAX_VARIABLES} free variables")
    return Symbolic(_RING.gens()[index], _ONE)


def parts(function: Function) -> tuple[fmpq_mpoly, fmpq_mpoly]:
    if isinstance(function, fmpq):
        return _RING.constant(function), _ONE
    return function.top, function.bottom


def _times(a: fmpq_mpoly, b: fmpq_mpoly) -> fmpq_mpoly:
    spend(5 + len(a) * len(b) // 4)
    product = a * b
    if len(product) > MAX_TERMS or product.total_degree() > MAX_DEGREE:
        raise over_limit(f"a polynomial has degree over {MAX_DEGREE} or over {MAX_TERMS} terms")
    return product


def quotient(top: fmpq_mpoly, bottom: fmpq_mpoly = _ONE) -> Function:
    spend(10 + len(top))
    allow_bits(sum(number.height_bits() for part in (top, bottom) for number in part.coeffs()))
    if not bottom.is_constant():
        spend(len(top) * len(bottom))
        common = top.gcd(bottom)
        top, bottom = top / common, bottom / common
    scale = bottom.leading_coefficient()
    top, bottom = top / scale, bottom / scale
    if top.is_constant() and bottom.is_constant():
        return fmpq(0) if top.is_zero() else top.leading_coefficient()
    return Symbolic(top, bottom)


def add(a: Function, b: Function) -> Function:
    (p, q), (r, s) = parts(a), parts(b)
    return quotient(_times(p, s) + _times(r, q), _times(q, s))


def multiply(a: Function, b: Function) -> Function:
    (p, q), (r, s) = parts(a), parts(b)
    return quotient(_times(p, r), _times(q, s))


def divide(a: Function, b: Function) -> Function:
    (p, q), (r, s) = parts(a), parts(b)
    if r.is_zero():
        raise undefined("division by zero")
    if not r.is_constant():
        meter = current_meter()
        meter.divisors.append(r)
        meter.assumptions += 1
    return quotient(_times(p, s), _times(q, r))


def power(base: Symbolic, exponent: int) -> Function:
    if abs(exponent) > MAX_DEGREE:
        raise over_limit(f"a polynomial has degree over {MAX_DEGREE}")
    result: Function = fmpq(1)
    for _ in range(abs(exponent)):
        result = multiply(result, base)
    return result if exponent >= 0 else divide(fmpq(1), result)


def derivative(function: Function, index: int) -> Function:
    top, bottom = parts(function)
    slope = _times(top.derivative(index), bottom) - _times(top, bottom.derivative(index))
    return quotient(slope, _times(bottom, bottom))


def depends_on(polynomial: fmpq_mpoly, index: int) -> bool:
    return polynomial.degrees()[index] > 0


def coefficients(polynomial: fmpq_mpoly, index: int) -> list[Function]:
    """Of the powers of one variable, from the constant term up."""
    spend(10 * len(polynomial))
    size = max(polynomial.degrees()[index], 0) + 1
    groups: list[dict[tuple[int, ...], fmpq]] = [{} for _ in range(size)]
    for powers, number in polynomial.terms():
        groups[powers[index]][(*powers[:index], 0, *powers[index + 1 :])] = number
    return [quotient(_RING.from_dict(group)) for group in groups]
