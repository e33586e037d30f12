r"""Angles, percentages and other amounts that may be written with their sign or without it."""

from flint import fmpq

from claimbook.algebra.builtins import BUILTINS
from claimbook.algebra.builtins.analysis import GIVE_ANGLES, OF_ANGLES
from claimbook.algebra.errors import unsupported
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.readings import Question, choose, chosen
from claimbook.algebra.tree.nodes import Call, Number, Quantity
from claimbook.algebra.tree.shapes import unsigned
from claimbook.algebra.tree.units import scale_of
from claimbook.algebra.values import arithmetic
from claimbook.algebra.values.kinds import Scalar, Value, scalar
from claimbook.algebra.values.numbers import elementary, scalars

DEGREE_SIGN = Question(r"only one side is in degrees: write ^\circ on both", usual=2)
r"""`^\circ` is a factor of π/180, or else every angle of the link is in degrees."""
BARE_PERCENT = Question(r"only one side is a percentage: write \% on both")
r"""In the second reading `\%` is only a unit. The link decides whether that is asked at all."""

_IN_DEGREES = r"this angle may be in degrees: write ^\circ after it"
_BARE_ANGLE = Question(_IN_DEGREES, is_rare=True)
_LARGE_ANGLE = Question(_IN_DEGREES)
_FULL_TURN = 7
"""Just over 2π. A larger angle than this is often in degrees."""
_SCALE = Question("the other side may count in millions or the like: write the number out")


def _degree() -> Scalar:
    return scalars.divide(elementary.pi(), fmpq(180))


def degrees(amount: Value) -> Value:
    return amount if choose(DEGREE_SIGN) else scalars.multiply(scalar(amount), _degree())


def percent(amount: Value) -> Value:
    return amount if chosen(BARE_PERCENT) else scalars.divide(scalar(amount), fmpq(100))


def quantity(node: Quantity, place: Place) -> Value:
    if not place.is_visible:
        raise unsupported("a unit in a declaration is not supported: declare the number alone")
    amount, scale = place.value(node.amount), scale_of(node.unit)
    if scale and not choose(_SCALE):
        return arithmetic.multiply(amount, fmpq(10) ** scale)
    return amount


def trigonometric(node: Call, arguments: tuple[Value, ...], place: Place) -> Value:
    function, angle = BUILTINS[node.function], unsigned(node.arguments[0])
    is_large = node.function in OF_ANGLES and isinstance(angle, Number) and angle.value > _FULL_TURN
    if not (chosen(DEGREE_SIGN) or place.choose(_LARGE_ANGLE if is_large else _BARE_ANGLE)):
        return function.call(arguments, place.states)
    if node.function in GIVE_ANGLES:
        return arithmetic.divide(function.call(arguments, place.states), _degree())
    return function.call(tuple(arithmetic.multiply(a, _degree()) for a in arguments), place.states)
