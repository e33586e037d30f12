r"""Expressions in free variables, for identities, derivatives and integrals.

An expression is a quotient of polynomials. Their indeterminates are the free variables and
*kernels*: whatever is not a rational function of those, such as π or \sin(2x). Two expressions
that cancel are equal wherever both have a value, while two that don't cancel may still be equal.
"""

from typing import Literal, TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from msgspec import Struct

from claimbook.algebra.errors import undefined
from claimbook.algebra.limits import allow_bits, current_meter, over_limit, spend
from claimbook.algebra.values.numbers import irrational
from claimbook.algebra.values.numbers.irrational import Irrational, Number

MAX_VARIABLES = 10
MAX_KERNELS = 14
MAX_DEGREE = 200
MAX_TERMS = 2000
_RING = fmpq_mpoly_ctx.get(("x", MAX_VARIABLES + MAX_KERNELS), "lex")
_GENERATORS = _RING.gens()
_ONE = _RING.constant(1)


class Symbolic(Struct, frozen=True):
    """In lowest terms, and with a free variable in it."""

    top: fmpq_mpoly
    bottom: fmpq_mpoly


Expression: TypeAlias = fmpq | Irrational | Symbolic
Elementary = Literal["exp", "ln", "sin", "cos", "arcsin", "arctan"]


class Application(Struct, frozen=True):
    function: Elementary
    argument: Symbolic


Kernel: TypeAlias = Irrational | Application


class Requirement(Struct, frozen=True):
    """What must be so for a result to have a value, even if the expression has since cancelled."""

    expression: Symbolic
    is_positive: bool
    """Otherwise it only has to differ from zero."""


class Notes(Struct):
    """What the expressions of one claim share."""

    kernels: list[Kernel] = []
    requirements: list[Requirement] = []


def notes() -> Notes:
    meter = current_meter()
    if not isinstance(meter.symbols, Notes):
        meter.symbols = Notes()
    return meter.symbols


def require(expression: Symbolic, *, is_positive: bool) -> None:
    notes().requirements.append(Requirement(expression, is_positive))
    current_meter().assumptions += 1


def variable(index: int) -> Symbolic:
    if index >= MAX_VARIABLES:
        raise over_limit(f"more than {MAX_VARIABLES} free variables")
    return Symbolic(_GENERATORS[index], _ONE)


def kernel_at(index: int) -> Kernel | None:
    """None for the index of a free variable."""
    return notes().kernels[index - MAX_VARIABLES] if index >= MAX_VARIABLES else None


def _generator(kernel: Kernel) -> fmpq_mpoly:
    kernels = notes().kernels
    spend(len(kernels))
    for generator, known in zip(_GENERATORS[MAX_VARIABLES:], kernels, strict=False):
        if known == kernel:
            return generator
        if isinstance(known, Irrational) and isinstance(kernel, Irrational):
            # π/2 is half of the kernel π, so that the two can cancel.
            ratio = irrational.divide(kernel, known)
            if isinstance(ratio, fmpq):
                return generator * ratio
    if len(kernels) == MAX_KERNELS:
        raise over_limit(f"more than {MAX_KERNELS} irrational parts in one expression")
    kernels.append(kernel)
    return _GENERATORS[MAX_VARIABLES + len(kernels) - 1]


def applied(function: Elementary, argument: Symbolic) -> Symbolic:
    return Symbolic(_generator(Application(function, argument)), _ONE)


def parts(expression: Expression) -> tuple[fmpq_mpoly, fmpq_mpoly]:
    if isinstance(expression, Symbolic):
        return expression.top, expression.bottom
    if isinstance(expression, fmpq):
        return _RING.constant(expression), _ONE
    return _generator(expression), _ONE


def indeterminates(*polynomials: fmpq_mpoly) -> set[int]:
    return {at for each in polynomials for at, degree in enumerate(each.degrees()) if degree > 0}


def depends_on(expression: Expression, index: int) -> bool:
    """Whether a free variable occurs in it, directly or inside a kernel."""
    if not isinstance(expression, Symbolic):
        return False
    found = indeterminates(expression.top, expression.bottom)
    return index in found or is_inside_kernel(expression, index)


def is_inside_kernel(expression: Symbolic, index: int) -> bool:
    kernels = map(kernel_at, indeterminates(expression.top, expression.bottom))
    return any(isinstance(k, Application) and depends_on(k.argument, index) for k in kernels)


def _times(a: fmpq_mpoly, b: fmpq_mpoly) -> fmpq_mpoly:
    spend(5 + len(a) * len(b) // 4)
    product = a * b
    if len(product) > MAX_TERMS or product.total_degree() > MAX_DEGREE:
        raise over_limit(f"a polynomial has degree over {MAX_DEGREE} or over {MAX_TERMS} terms")
    return product


def quotient(top: fmpq_mpoly, bottom: fmpq_mpoly = _ONE) -> Expression:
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
    if all(isinstance(kernel_at(index), Irrational) for index in indeterminates(top, bottom)):
        above, below = _number(top), _number(bottom)
        return irrational.divide(above, below)
    return Symbolic(top, bottom)


def _number(polynomial: fmpq_mpoly) -> Number:
    """The value of a polynomial in which only irrational constants are left."""
    total: Number = fmpq(0)
    for powers, coefficient in polynomial.terms():
        term: Number = coefficient
        for index, power in enumerate(powers):
            if power and isinstance(constant := kernel_at(index), Irrational):
                term = irrational.multiply(term, irrational.integer_power(constant, int(power)))
        total = irrational.add(total, term)
    return total


def add(a: Expression, b: Expression) -> Expression:
    (p, q), (r, s) = parts(a), parts(b)
    return quotient(_times(p, s) + _times(r, q), _times(q, s))


def multiply(a: Expression, b: Expression) -> Expression:
    (p, q), (r, s) = parts(a), parts(b)
    return quotient(_times(p, r), _times(q, s))


def divide(a: Expression, b: Expression) -> Expression:
    if isinstance(b, Symbolic):
        require(b, is_positive=False)
    elif irrational.is_zero(b):
        raise undefined("division by zero")
    (p, q), (r, s) = parts(a), parts(b)
    return quotient(_times(p, s), _times(q, r))


def power(base: Symbolic, exponent: int) -> Expression:
    if abs(exponent) > MAX_DEGREE:
        raise over_limit(f"a polynomial has degree over {MAX_DEGREE}")
    result: Expression = fmpq(1)
    for _ in range(abs(exponent)):
        result = multiply(result, base)
    return result if exponent >= 0 else divide(fmpq(1), result)


def partial_derivative(expression: Symbolic, index: int) -> Expression:
    """With respect to one indeterminate, while the others stay as they are."""
    top, bottom = expression.top, expression.bottom
    slope = _times(top.derivative(index), bottom) - _times(top, bottom.derivative(index))
    return quotient(slope, _times(bottom, bottom))


def coefficients(polynomial: fmpq_mpoly, index: int) -> list[Expression]:
    """Of the powers of one indeterminate, from the constant term up."""
    spend(10 * len(polynomial))
    size = max(polynomial.degrees()[index], 0) + 1
    groups: list[dict[tuple[int, ...], fmpq]] = [{} for _ in range(size)]
    for powers, number in polynomial.terms():
        groups[powers[index]][(*powers[:index], 0, *powers[index + 1 :])] = number
    return [quotient(_RING.from_dict(group)) for group in groups]


def indeterminate(index: int) -> Expression:
    return quotient(_GENERATORS[index])
