"""Elementary functions"""

from collections.abc import Callable

from claimbook.algebra import arithmetic
from claimbook.algebra.builtins.table import builtin
from claimbook.algebra.numbers import elementary, scalars
from claimbook.algebra.numbers.elementary import cos, cosh, sin, sinh
from claimbook.algebra.numbers.irrational import Number
from claimbook.algebra.values import ONE, Scalar, Value

_FUNCTIONS: list[tuple[str, str, str, Callable[[Number], Scalar]]] = [
    ("exp(x)", "the exponential", r"\exp(\ln 3)=3", elementary.exp),
    ("ln(x)", "the natural logarithm", r"\ln 8=3\ln 2", elementary.log),
    ("sqrt(x)", "the square root", "sqrt(9/4)=3/2", lambda x: scalars.root(x, 2)),
    ("abs(x)", "the absolute value", "abs(3-4i)=5", scalars.absolute),
    ("floor(x)", "the integer part, downwards", "floor(-7/2)=-4", scalars.floor),
    ("ceil(x)", "and upwards", "ceil(7/2)=4", scalars.ceiling),
    ("sin(x)", "the sine, of radians", r"\sin(\pi/6)=1/2", sin),
    ("cos(x)", "the cosine", r"\cos 60^\circ=1/2", cos),
    ("tan(x)", "the tangent", r"\tan(\pi/3)=\sqrt3", elementary.tan),
    ("cot(x)", "the cotangent", r"\cot(\pi/4)=1", lambda x: scalars.divide(cos(x), sin(x))),
    ("sec(x)", "the secant", r"\sec(\pi/3)=2", lambda x: scalars.divide(ONE, cos(x))),
    ("csc(x)", "the cosecant", r"\csc(\pi/6)=2", lambda x: scalars.divide(ONE, sin(x))),
    ("arcsin(x)", "the inverse sine", r"\arcsin 1=\pi/2", elementary.arcsin),
    ("arccos(x)", "the inverse cosine", r"\arccos(1/2)=\pi/3", elementary.arccos),
    ("arctan(x)", "the inverse tangent", r"\arctan(1/2)+\arctan(1/3)=\pi/4", elementary.arctan),
    ("sinh(x)", "the hyperbolic sine", r"\sinh(\ln 2)=3/4", sinh),
    ("cosh(x)", "the hyperbolic cosine", r"\cosh(\ln 2)=5/4", cosh),
    ("tanh(x)", "their quotient", r"\tanh(\ln 2)=3/5", lambda x: scalars.divide(sinh(x), cosh(x))),
    ("Re(z)", "the real part", "Re((1+2i)^2)=-3", elementary.real_part),
    ("Im(z)", "the imaginary part", "Im((1+2i)^2)=4", elementary.imaginary_part),
]


def _register(usage: str, summary: str, example: str, rule: Callable[[Number], Scalar]) -> None:
    @builtin(usage, summary, example)
    def function(x: Number) -> Scalar:
        return rule(x)


for _row in _FUNCTIONS:
    _register(*_row)


@builtin("conj(z)", "the complex conjugate, entry by entry", "conj(1+2i)=1-2i")
def conjugate(value: Value) -> Value:
    return arithmetic.conjugate(value)


@builtin("sign|sgn(x)", "the sign: -1, 0 or 1", r"sgn(3-\pi)=-1")
def sign(x: Number) -> int:
    return scalars.sign(x)
