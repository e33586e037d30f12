"""Elementary functions"""

from collections.abc import Callable
from functools import partial

from flint import fmpq

from claimbook.algebra.builtins.table import builtin
from claimbook.algebra.errors import ambiguous
from claimbook.algebra.values import arithmetic
from claimbook.algebra.values.kinds import ONE, Scalar, Value
from claimbook.algebra.values.numbers import elementary, scalars
from claimbook.algebra.values.numbers.irrational import Number
from claimbook.algebra.values.numbers.scalars import at, divide, number

OF_ANGLES = frozenset({"sin", "cos", "tan", "cot", "sec", "csc"})
GIVE_ANGLES = frozenset({"arcsin", "arccos", "arctan", "arccot", "arcsec", "arccsc"})


def _arccos(x: Scalar) -> Scalar:
    return scalars.subtract(divide(elementary.pi(), fmpq(2)), at("arcsin", x))


def _hyperbolic(x: Scalar, combine: Callable[[Scalar, Scalar], Scalar]) -> Scalar:
    growing = at("exp", x)
    return divide(combine(growing, divide(ONE, growing)), fmpq(2))


_sin, _cos = partial(at, "sin"), partial(at, "cos")
_sinh = partial(_hyperbolic, combine=scalars.subtract)
_cosh = partial(_hyperbolic, combine=scalars.add)


def _reciprocal(x: Scalar) -> Scalar:
    return divide(ONE, x)


def _not_negative(x: Scalar) -> Scalar:
    if scalars.sign(x) < 0:
        raise ambiguous("books differ on what this inverse gives for a negative number")
    return x


def _arccot(x: Scalar) -> Scalar:
    return scalars.subtract(divide(elementary.pi(), fmpq(2)), at("arctan", _not_negative(x)))


def _area(x: Scalar, shift: fmpq) -> Scalar:
    """The inverse of sinh for a shift of 1, and that of cosh for -1."""
    return at("ln", scalars.add(x, scalars.root(scalars.add(scalars.multiply(x, x), shift), 2)))


def _artanh(x: Scalar) -> Scalar:
    return divide(at("ln", divide(scalars.add(ONE, x), scalars.subtract(ONE, x))), fmpq(2))


_FUNCTIONS: list[tuple[str, str, str, Callable[[Scalar], Scalar]]] = [
    ("exp(x)", "the exponential", r"\exp(\ln 3)=3", partial(at, "exp")),
    ("ln(x)", "the natural logarithm", r"\ln 8=3\ln 2", partial(at, "ln")),
    ("sqrt(x)", "the square root", "sqrt(9/4)=3/2", lambda x: scalars.root(x, 2)),
    ("abs(x)", "the absolute value", "abs(3-4i)=5", scalars.absolute),
    ("floor(x)", "the integer part, downwards", "floor(-7/2)=-4", scalars.floor),
    ("ceil(x)", "and upwards", "ceil(7/2)=4", scalars.ceiling),
    ("sin(x)", "the sine, of radians", r"\sin(\pi/6)=1/2", _sin),
    ("cos(x)", "the cosine", r"\cos 60^\circ=1/2", _cos),
    ("tan(x)", "the tangent", r"\tan(\pi/3)=\sqrt3", lambda x: divide(_sin(x), _cos(x))),
    ("cot(x)", "the cotangent", r"\cot(\pi/4)=1", lambda x: divide(_cos(x), _sin(x))),
    ("sec(x)", "the secant", r"\sec(\pi/3)=2", lambda x: divide(ONE, _cos(x))),
    ("csc(x)", "the cosecant", r"\csc(\pi/6)=2", lambda x: divide(ONE, _sin(x))),
    ("arcsin(x)", "the inverse sine", r"\arcsin 1=\pi/2", partial(at, "arcsin")),
    ("arccos(x)", "the inverse cosine", r"\arccos(1/2)=\pi/3", _arccos),
    ("arctan(x)", "the inverse tangent", r"\arctan(1/2)+\arctan(1/3)=\pi/4", partial(at, "arctan")),
    ("arccot(x)", "the inverse cotangent, for x ≥ 0", r"arccot(1)=\pi/4", _arccot),
    (
        "arcsec(x)",
        "the inverse secant, for x ≥ 1",
        r"arcsec(2)=\pi/3",
        lambda x: _arccos(_reciprocal(_not_negative(x))),
    ),
    (
        "arccsc(x)",
        "the inverse cosecant, for x ≥ 1",
        r"arccsc(2)=\pi/6",
        lambda x: at("arcsin", _reciprocal(_not_negative(x))),
    ),
    ("sinh(x)", "the hyperbolic sine", r"\sinh(\ln 2)=3/4", _sinh),
    ("cosh(x)", "the hyperbolic cosine", r"\cosh(\ln 2)=5/4", _cosh),
    ("tanh(x)", "their quotient", r"\tanh(\ln 2)=3/5", lambda x: divide(_sinh(x), _cosh(x))),
    ("coth(x)", "1/tanh x", r"\coth(\ln 2)=5/3", lambda x: divide(_cosh(x), _sinh(x))),
    ("sech(x)", "1/cosh x", r"sech(\ln 2)=4/5", lambda x: _reciprocal(_cosh(x))),
    ("csch(x)", "1/sinh x", r"csch(\ln 2)=4/3", lambda x: _reciprocal(_sinh(x))),
    ("arsinh(x)", "the inverse of sinh", r"arsinh(3/4)=\ln 2", lambda x: _area(x, ONE)),
    ("arcosh(x)", "of cosh", r"arcosh(5/4)=\ln 2", lambda x: _area(x, -ONE)),
    ("artanh(x)", "of tanh", r"artanh(3/5)=\ln 2", _artanh),
    ("arcoth(x)", "of coth", r"arcoth(5/3)=\ln 2", lambda x: _artanh(_reciprocal(x))),
    ("arsech(x)", "of sech", r"arsech(4/5)=\ln 2", lambda x: _area(_reciprocal(x), -ONE)),
    ("arcsch(x)", "of csch", r"arcsch(4/3)=\ln 2", lambda x: _area(_reciprocal(x), ONE)),
    ("Re(z)", "the real part", "Re((1+2i)^2)=-3", lambda x: elementary.real_part(number(x))),
    (
        "Im(z)",
        "the imaginary part",
        "Im((1+2i)^2)=4",
        lambda x: elementary.imaginary_part(number(x)),
    ),
]


def _register(usage: str, summary: str, example: str, rule: Callable[[Scalar], Scalar]) -> None:
    @builtin(usage, summary, example)
    def function(x: Scalar) -> Scalar:
        return rule(x)


for _row in _FUNCTIONS:
    _register(*_row)


@builtin("conj(z)", "the complex conjugate, entry by entry", "conj(1+2i)=1-2i")
def conjugate(value: Value) -> Value:
    return arithmetic.conjugate(value)


@builtin("sign|sgn(x)", "the sign: -1, 0 or 1", r"sgn(3-\pi)=-1")
def sign(x: Number) -> int:
    return scalars.sign(x)
