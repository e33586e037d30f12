"""Differentiating an expression, and putting a value in place of one of its variables."""

from collections.abc import Callable

from flint import fmpq, fmpq_mpoly

from claimbook.algebra.errors import undefined, unsupported
from claimbook.algebra.values.kinds import ONE, ZERO, Scalar
from claimbook.algebra.values.numbers import scalars, symbolic
from claimbook.algebra.values.numbers.scalars import add, at, divide, multiply, negate, subtract
from claimbook.algebra.values.numbers.symbolic import Application, Elementary, Requirement, Symbolic

_SLOPES: dict[Elementary, Callable[[Scalar], Scalar]] = {
    "exp": lambda u: at("exp", u),
    "ln": lambda u: divide(ONE, u),
    "sin": lambda u: at("cos", u),
    "cos": lambda u: negate(at("sin", u)),
    "arcsin": lambda u: scalars.power(subtract(ONE, multiply(u, u)), fmpq(-1, 2)),
    "arctan": lambda u: divide(ONE, add(ONE, multiply(u, u))),
}


def derivative(expression: Scalar, variable: int) -> Scalar:
    if not isinstance(expression, Symbolic):
        return ZERO
    total = symbolic.partial_derivative(expression, variable)
    for index in symbolic.indeterminates(expression.top, expression.bottom):
        kernel = symbolic.kernel_at(index)
        if isinstance(kernel, Application) and symbolic.depends_on(kernel.argument, variable):
            outer = _SLOPES[kernel.function](kernel.argument)
            slope = multiply(outer, derivative(kernel.argument, variable))
            total = add(total, multiply(symbolic.partial_derivative(expression, index), slope))
    return total


def substituted(expression: Scalar, variable: int, value: Scalar) -> Scalar:
    if not (isinstance(expression, Symbolic) and symbolic.depends_on(expression, variable)):
        return expression
    values: dict[int, Scalar] = {}
    for index in symbolic.indeterminates(expression.top, expression.bottom):
        kernel = symbolic.kernel_at(index)
        if isinstance(kernel, Application):
            values[index] = at(kernel.function, substituted(kernel.argument, variable, value))
        else:
            values[index] = value if index == variable else symbolic.indeterminate(index)
    return divide(_evaluated(expression.top, values), _evaluated(expression.bottom, values))


def _evaluated(polynomial: fmpq_mpoly, values: dict[int, Scalar]) -> Scalar:
    return scalars.total(
        scalars.product(
            [number, *(scalars.power(v, fmpq(powers[i])) for i, v in values.items() if powers[i])]
        )
        for powers, number in polynomial.terms()
    )


def meet(requirement: Requirement, variable: int, value: Scalar) -> None:
    """Raises if a requirement fails at this value. If that is still open, it is noted again."""
    found = substituted(requirement.expression, variable, value)
    if isinstance(found, Symbolic):
        symbolic.require(found, is_positive=requirement.is_positive)
    elif requirement.is_positive and scalars.sign(found) <= 0:
        raise undefined("the function has no derivative at this point")
    else:
        divide(ONE, found)


def coefficients(expression: Scalar, variable: int) -> list[Scalar]:
    """Of a polynomial in one variable. They may be any expressions in the others."""
    if not isinstance(expression, Symbolic):
        return [expression]
    bottom = symbolic.quotient(expression.bottom)
    if symbolic.is_inside_kernel(expression, variable) or symbolic.depends_on(bottom, variable):
        raise not_a_polynomial()
    return [divide(part, bottom) for part in symbolic.coefficients(expression.top, variable)]


def not_a_polynomial() -> Exception:
    return unsupported("only integrals of polynomials are supported, and sums of them to any limit")
