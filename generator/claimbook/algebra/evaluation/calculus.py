"""Derivatives of elementary functions, and integrals and sums of polynomials."""

from collections.abc import Callable

from flint import fmpq, fmpq_poly

from claimbook.algebra.errors import unsupported
from claimbook.algebra.evaluation import application
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import spend
from claimbook.algebra.names.resolving import Primed
from claimbook.algebra.tree.nodes import Derivative, Integral, Node
from claimbook.algebra.values.kinds import ONE, ZERO, Infinity, Scalar, Value, scalar
from claimbook.algebra.values.numbers import calculus, scalars, symbolic
from claimbook.algebra.values.numbers.scalars import polynomial_at
from claimbook.algebra.values.numbers.symbolic import Requirement

Body = Callable[[Value], Value]


def _in_new_variable(body: Body, place: Place) -> tuple[Scalar, int, list[Requirement]]:
    """The body as an expression, its variable, and what it requires of that variable."""
    run, noted = place.run, symbolic.notes().requirements
    index, before = run.free_variables, len(noted)
    run.free_variables += 1
    try:
        expression = scalar(body(symbolic.variable(index)))
    finally:
        run.free_variables = index
        new, noted[before:] = noted[before:], []
    noted += [each for each in new if not symbolic.depends_on(each.expression, index)]
    return expression, index, [each for each in new if symbolic.depends_on(each.expression, index)]


def _derivative_at(body: Body, order: int, at: Value, place: Place) -> Scalar:
    expression, index, requirements = _in_new_variable(body, place)
    noted = symbolic.notes().requirements
    before = len(noted)
    for _ in range(order):
        expression = calculus.derivative(expression, index)
    requirements, noted[before:] = requirements + noted[before:], []
    for requirement in requirements:
        calculus.meet(requirement, index, scalar(at))
    return calculus.substituted(expression, index, scalar(at))


def derivative(node: Derivative, place: Place) -> Value:
    if node.is_quotient:
        raise unsupported("nothing says how this depends on its variable")
    point = place.value(node.point)
    return _derivative_at(
        _of(node.body, node.variable, place, varies=True), node.order, point, place
    )


def primed(head: Primed, arguments: tuple[Value, ...], place: Place) -> Value:
    if len(arguments) != 1:
        raise unsupported("a derivative takes one argument")
    function = application.Function(head.function.meanings)
    return _derivative_at(
        lambda x: application.apply(function, (x,), place), head.order, arguments[0], place
    )


def _of(body: Node, variable: str, place: Place, *, varies: bool) -> Body:
    return lambda x: place.binding({variable: x}, varies=varies).value(body)


def _polynomial(body: Body, place: Place) -> list[Scalar]:
    expression, index, requirements = _in_new_variable(body, place)
    if requirements:
        raise calculus.not_a_polynomial()
    return calculus.coefficients(expression, index)


def integral(node: Integral, place: Place) -> Value:
    low, high = place.value(node.low), place.value(node.high)
    if isinstance(low, Infinity) or isinstance(high, Infinity):
        raise unsupported("an improper integral is not supported")
    coefficients = _polynomial(_of(node.body, node.variable, place, varies=True), place)
    primitive = [ZERO, *(scalars.divide(c, fmpq(k)) for k, c in enumerate(coefficients, 1))]
    return scalars.subtract(*(polynomial_at(primitive, scalar(end)) for end in (high, low)))


def polynomial_sum(body: Node, variable: str, first: Scalar, last: Scalar, place: Place) -> Scalar:
    """Faulhaber's formula. The caller makes sure that the range does not run backwards."""
    total: Scalar = ZERO
    coefficients = _polynomial(_of(body, variable, place, varies=False), place)
    for power, coefficient in enumerate(coefficients, 1):
        spend(10 * power)
        bernoulli = fmpq_poly.bernoulli_poly(power).coeffs()
        after = polynomial_at(bernoulli, scalars.add(last, ONE))
        rise = scalars.subtract(after, polynomial_at(bernoulli, first))
        total = scalars.add(total, scalars.multiply(coefficient, scalars.divide(rise, fmpq(power))))
    return total
