"""The named functions, each in terms of the few that formulas are made of."""

from collections.abc import Callable
from functools import partial

from flint import fmpq

from claimbook.algebra.analysis.formulas import (
    HALF,
    PI,
    TWO,
    Formula,
    add,
    call,
    negate,
    over,
    power,
    subtract,
    times,
)
from claimbook.algebra.values.kinds import ONE

_sin, _cos, _ln, _gamma = (partial(call, name) for name in ("sin", "cos", "ln", "gamma"))
_ROOT_TWO = power(TWO, HALF)


def _hyperbolic(u: Formula, sign: int) -> Formula:
    return times(HALF, add(call("exp", u), times(fmpq(sign), call("exp", negate(u)))))


_sinh, _cosh = partial(_hyperbolic, sign=-1), partial(_hyperbolic, sign=1)


def _arccos(u: Formula) -> Formula:
    return subtract(times(HALF, PI), call("arcsin", u))


def _inverse_hyperbolic(u: Formula, sign: int) -> Formula:
    return _ln(add(u, power(add(power(u, TWO), fmpq(sign)), HALF)))


def _artanh(u: Formula) -> Formula:
    return times(HALF, _ln(over(add(ONE, u), subtract(ONE, u))))


def _unless_negative(value: Formula, u: Formula) -> Formula:
    """Books differ on what these inverses give for a negative number."""
    return call("where", value, power(u, HALF))


def _extreme(a: Formula, b: Formula, sign: int) -> Formula:
    return times(HALF, add(add(a, b), times(fmpq(sign), call("abs", subtract(a, b)))))


def factorial(u: Formula) -> Formula:
    return _gamma(add(u, ONE))


def binomial(n: Formula, k: Formula) -> Formula:
    return over(factorial(n), times(factorial(k), factorial(subtract(n, k))))


def root(radicand: Formula, index: Formula) -> Formula:
    if isinstance(index, fmpq) and index.q == 1 and index.p % 2:
        return times(call("sign", radicand), power(call("abs", radicand), over(ONE, index)))
    return power(radicand, over(ONE, index))


def real_power(base: Formula, exponent: Formula) -> Formula:
    """As a first course has it, where a negative number has odd roots."""
    if not isinstance(exponent, fmpq) or exponent.q == 1 or exponent.q % 2 == 0:
        return power(base, exponent)
    size = power(call("abs", base), exponent)
    return times(call("sign", base), size) if exponent.p % 2 else size


def _normal(u: Formula) -> Formula:
    return times(HALF, add(ONE, call("erf", over(u, _ROOT_TWO))))


def normal_quantile(p: Formula) -> Formula:
    return times(_ROOT_TWO, call("erfinv", subtract(times(TWO, p), ONE)))


_AS_THEY_ARE = ("exp", "ln", "sin", "cos", "arcsin", "arctan", "erf", "abs", "floor")
OF_ONE: dict[str, Callable[[Formula], Formula]] = {
    **{name: partial(call, name) for name in _AS_THEY_ARE},
    "sgn": partial(call, "sign"),
    "sqrt": lambda u: power(u, HALF),
    "ceil": lambda u: negate(call("floor", negate(u))),
    "tan": lambda u: over(_sin(u), _cos(u)),
    "cot": lambda u: over(_cos(u), _sin(u)),
    "sec": lambda u: over(ONE, _cos(u)),
    "csc": lambda u: over(ONE, _sin(u)),
    "arccos": _arccos,
    "arccot": lambda u: _unless_negative(subtract(times(HALF, PI), call("arctan", u)), u),
    "arcsec": lambda u: _unless_negative(_arccos(over(ONE, u)), u),
    "arccsc": lambda u: _unless_negative(call("arcsin", over(ONE, u)), u),
    "sinh": _sinh,
    "cosh": _cosh,
    "tanh": lambda u: over(_sinh(u), _cosh(u)),
    "coth": lambda u: over(_cosh(u), _sinh(u)),
    "sech": lambda u: over(ONE, _cosh(u)),
    "csch": lambda u: over(ONE, _sinh(u)),
    "arsinh": partial(_inverse_hyperbolic, sign=1),
    "arcosh": partial(_inverse_hyperbolic, sign=-1),
    "artanh": _artanh,
    "arcoth": lambda u: _artanh(over(ONE, u)),
    "arsech": lambda u: _inverse_hyperbolic(over(ONE, u), -1),
    "arcsch": lambda u: _inverse_hyperbolic(over(ONE, u), 1),
    "erfc": lambda u: subtract(ONE, call("erf", u)),
    "normcdf": _normal,
    "normpdf": lambda u: over(
        call("exp", times(-HALF, power(u, TWO))), power(times(TWO, PI), HALF)
    ),
    r"\Gamma": _gamma,
    r"\Gamma'": lambda u: times(_gamma(u), call("digamma", u)),
    r"\zeta": partial(call, "zeta"),
    r"\Phi": _normal,
}
OF_TWO: dict[str, Callable[[Formula, Formula], Formula]] = {
    "max": partial(_extreme, sign=1),
    "min": partial(_extreme, sign=-1),
    "B": lambda a, b: over(times(_gamma(a), _gamma(b)), _gamma(add(a, b))),
}


def named(name: str, arguments: tuple[Formula, ...]) -> Formula | None:
    if len(arguments) == 1 and name in OF_ONE:
        return OF_ONE[name](*arguments)
    return OF_TWO[name](*arguments) if len(arguments) == 2 and name in OF_TWO else None
