"""Derivatives of rational functions, and integrals and sums of polynomials."""

from collections.abc import Callable

from flint import fmpq, fmpq_poly

from claimbook.algebra.errors import unsupported
from claimbook.algebra.evaluation import names
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import spend
from claimbook.algebra.numbers import scalars, symbolic
from claimbook.algebra.numbers.scalars import polynomial_at
from claimbook.algebra.numbers.symbolic import Function
from claimbook.algebra.syntax.tree import Node
from claimbook.algebra.values import ONE, ZERO, Scalar, Value, integer, scalar


def _in_new_variable(body: Callable[[Value], Value], place: Place) -> tuple[Function, int]:
    run = place.run
    index = run.free_variables
    run.free_variables += 1
    try:
        return scalars.function(body(symbolic.variable(index))), index
    finally:
        run.free_variables = index


def _derivative_at(body: Callable[[Value], Value], order: int, at: Value, place: Place) -> Scalar:
    meter, point = place.run.meter, scalar(at)
    before = len(meter.divisors)
    function, index = _in_new_variable(body, place)
    for _ in range(order):
        function = symbolic.derivative(function, index)
    divisors, meter.divisors[before:] = meter.divisors[before:], []
    for divisor in divisors:  # the function itself must be defined at the point
        scalars.divide(ONE, polynomial_at(symbolic.coefficients(divisor, index), point))
    top, bottom = (symbolic.coefficients(part, index) for part in symbolic.parts(function))
    return scalars.divide(polynomial_at(top, point), polynomial_at(bottom, point))


def derivative(node: Node, place: Place) -> Value:
    body, variable, order = node.args
    at = place.value(variable)
    return _derivative_at(_of(body, variable.text, place), integer(order.value), at, place)


def derivative_of(head: names.Derivative, arguments: tuple[Value, ...], place: Place) -> Value:
    if len(arguments) != 1:
        raise unsupported("a derivative takes one argument")
    return _derivative_at(
        lambda x: names.apply(head.function, (x,), place), head.order, arguments[0], place
    )


def _of(body: Node, variable: str, place: Place) -> Callable[[Value], Value]:
    return lambda x: place.binding({variable: x}).value(body)


def _polynomial(body: Node, variable: str, place: Place) -> list[Scalar]:
    before = len(place.run.meter.divisors)
    function, index = _in_new_variable(_of(body, variable, place), place)
    if any(symbolic.depends_on(divisor, index) for divisor in place.run.meter.divisors[before:]):
        del place.run.meter.divisors[before:]
        raise unsupported("only a polynomial can be integrated, or summed up to a free variable")
    top, bottom = symbolic.parts(function)
    scale = symbolic.quotient(bottom)
    return [scalars.divide(part, scale) for part in symbolic.coefficients(top, index)]


def integral(node: Node, place: Place) -> Value:
    body, low, high = node.args
    start, end = scalar(place.value(low)), scalar(place.value(high))
    coefficients = _polynomial(body, node.words[0], place)
    primitive = [ZERO, *(scalars.divide(c, fmpq(k)) for k, c in enumerate(coefficients, 1))]
    return scalars.subtract(polynomial_at(primitive, end), polynomial_at(primitive, start))


def polynomial_sum(body: Node, variable: str, first: Scalar, last: Scalar, place: Place) -> Scalar:
    """Faulhaber's formula. The caller makes sure that the range does not run backwards."""
    total: Scalar = ZERO
    for power, coefficient in enumerate(_polynomial(body, variable, place), 1):
        spend(10 * power)
        bernoulli = fmpq_poly.bernoulli_poly(power).coeffs()
        after = polynomial_at(bernoulli, scalars.add(last, ONE))
        rise = scalars.subtract(after, polynomial_at(bernoulli, first))
        total = scalars.add(total, scalars.multiply(coefficient, scalars.divide(rise, fmpq(power))))
    return total
