"""Distribution functions, quantiles and samples"""

from collections.abc import Callable
from functools import cmp_to_key

from flint import arb, ctx, fmpq

from claimbook.algebra.builtins.table import builtin
from claimbook.algebra.errors import undefined, unsupported
from claimbook.algebra.limits import spend
from claimbook.algebra.values import arithmetic
from claimbook.algebra.values.kinds import ONE, ZERO, Scalar, Vector, scalar
from claimbook.algebra.values.numbers import elementary, scalars, special
from claimbook.algebra.values.numbers.irrational import Number, real_ball

_BITS = 192
_BISECTIONS = 100
_LARGEST_PARAMETER = 10**5
_COST = 300
_HALF = fmpq(1, 2)
Law = Callable[..., arb]


def _number(name: str, function: Law, *arguments: Number) -> Number:
    with ctx.workprec(_BITS):
        enclosure = function(*map(real_ball, arguments))
    return special.named(name, enclosure, *arguments)


def require_positive(*parameters: Number) -> None:
    if any(scalars.sign(each) <= 0 for each in parameters):
        raise undefined("the parameters of this law must be positive")


def _require_parameters(*parameters: Number) -> None:
    require_positive(*parameters)
    if not all(real_ball(each) < _LARGEST_PARAMETER for each in parameters):
        raise unsupported(f"parameters over {_LARGEST_PARAMETER:,} are not supported")


def _gamma(x: arb, shape: arb) -> arb:
    return x.gamma_lower(shape, regularized=1)


def _beta(x: arb, a: arb, b: arb) -> arb:
    return x.beta_lower(a, b, regularized=1)


def _t(x: arb, df: arb) -> arb:
    return (1 + x.sgn() * _beta(x * x / (df + x * x), arb(_HALF), df / 2)) / 2


def _chi2(x: arb, df: arb) -> arb:
    return _gamma(x / 2, df / 2)


def _f(x: arb, m: arb, n: arb) -> arb:
    return _beta(m * x / (m * x + n), m / 2, n / 2)


def _on_half_line(name: str, law: Law, x: Number, *parameters: Number) -> Number:
    _require_parameters(*parameters)
    return ZERO if scalars.sign(x) <= 0 else _number(name, law, x, *parameters)


def _require_probability(p: Number) -> None:
    if scalars.sign(p) <= 0 or scalars.compare(p, ONE) >= 0:
        raise undefined("a quantile needs a probability strictly between 0 and 1")


def _quantile(name: str, law: Law, p: Number, *parameters: Number, top: int = 2**40) -> Number:
    """By bisection, which stops early where intervals can no longer tell the side."""
    _require_parameters(*parameters)
    _require_probability(p)

    def bisected(level: arb, *given: arb) -> arb:
        low, high = arb(0), arb(1)
        while not law(high, *given) > level:
            spend(_COST)
            if high >= top:
                raise unsupported("this quantile is too far out")
            high *= 2
        for _ in range(_BISECTIONS):
            spend(_COST)
            middle = low + (high - low) * 33 / 64  # off centre, to miss a quantile such as 1/2
            value = law(middle := middle.mid(), *given)
            if not (value < level or value > level):
                break
            low, high = (middle, high) if value < level else (low, middle)
        return low.union(high)

    return _number(name, bisected, p, *parameters)


@builtin("erf(x)", "the error function", "0.8426<erf(1)<0.8428")
def erf(x: Number) -> Number:
    if scalars.sign(x) < 0:
        return scalars.number(scalars.negate(erf(scalars.number(scalars.negate(x)))))
    return _number("erf", arb.erf, x) if scalars.sign(x) else ZERO


@builtin("erfc(x)", "one minus that", "0.1572<erfc(1)<0.1574")
def erfc(x: Number) -> Scalar:
    return scalars.subtract(ONE, erf(x))


@builtin(
    "normcdf(x, mean, sd)",
    "the normal law up to x; standard if x is alone",
    "0.8412<normcdf(54,50,4)<0.8414",
)
def normcdf(x: Number, mean: Number = ZERO, sd: Number = ONE) -> Scalar:
    if scalars.sign(sd) <= 0:
        raise undefined("a standard deviation must be positive")
    scale = scalars.multiply(sd, elementary.power(fmpq(2), _HALF))
    z = scalars.number(scalars.divide(scalars.subtract(x, mean), scale))
    return scalars.multiply(_HALF, scalars.add(ONE, erf(z)))


@builtin("norminv(p)", "the standard normal quantile", "1.959<norminv(0.975)<1.961")
def norminv(p: Number) -> Number:
    _require_probability(p)
    if p == _HALF:
        return ZERO
    return _number("norminv", lambda q: arb(2).sqrt() * (2 * q - 1).erfinv(), p)


@builtin("tcdf(x, df)", "Student's t up to x", "0.9632<tcdf(2,10)<0.9634")
def tcdf(x: Number, df: Number) -> Number:
    _require_parameters(df)
    return _number("tcdf", _t, x, df) if scalars.sign(x) else _HALF


@builtin("tinv(p, df)", "its quantile", "2.261<tinv(0.975,9)<2.263")
def tinv(p: Number, df: Number) -> Scalar:
    _require_parameters(df)
    if (side := scalars.compare(p, _HALF)) < 0:
        return scalars.negate(tinv(scalars.number(scalars.subtract(ONE, p)), df))
    return _quantile("tinv", _t, p, df) if side else ZERO


@builtin("chisqcdf(x, df)", "the chi-square law up to x", "0.7768<chisqcdf(3,2)<0.7770")
def chisqcdf(x: Number, df: Number) -> Number:
    return _on_half_line("chisqcdf", _chi2, x, df)


@builtin("chisqinv(p, df)", "its quantile", "9.48<chisqinv(0.95,4)<9.49")
def chisqinv(p: Number, df: Number) -> Number:
    return _quantile("chisqinv", _chi2, p, df)


@builtin("Fcdf(x, m, n)", "the F law up to x", "0.9045<Fcdf(3,2,10)<0.9047")
def fcdf(x: Number, m: Number, n: Number) -> Number:
    return _on_half_line("Fcdf", _f, x, m, n)


@builtin("Finv(p, m, n)", "its quantile", "4.102<Finv(0.95,2,10)<4.104")
def finv(p: Number, m: Number, n: Number) -> Number:
    return _quantile("Finv", _f, p, m, n)


@builtin("gammacdf(x, shape)", "the gamma law of rate 1 up to x", "0.6320<gammacdf(1,1)<0.6322")
def gammacdf(x: Number, shape: Number) -> Number:
    return _on_half_line("gammacdf", _gamma, x, shape)


@builtin("gammainv(p, shape)", "its quantile", "0.6930<gammainv(0.5,1)<0.6932")
def gammainv(p: Number, shape: Number) -> Number:
    return _quantile("gammainv", _gamma, p, shape)


@builtin("betacdf(x, a, b)", "the beta law up to x", "0.215<betacdf(0.3,2,2)<0.217")
def betacdf(x: Number, a: Number, b: Number) -> Number:
    _require_parameters(a, b)
    return ONE if scalars.compare(x, ONE) >= 0 else _on_half_line("betacdf", _beta, x, a, b)


@builtin("betainv(p, a, b)", "its quantile", "0.7070<betainv(0.5,2,1)<0.7072")
def betainv(p: Number, a: Number, b: Number) -> Number:
    return _quantile("betainv", _beta, p, a, b, top=1)


@builtin("expcdf(x, rate)", "the exponential law up to x", r"expcdf(\ln 2,3)=7/8")
def expcdf(x: Number, rate: Number) -> Scalar:
    require_positive(rate)
    if scalars.sign(x) <= 0:
        return ZERO
    return scalars.subtract(ONE, scalars.at("exp", scalars.negate(scalars.multiply(rate, x))))


@builtin("expinv(p, rate)", "its quantile", r"expinv(7/8,3)=\ln 2")
def expinv(p: Number, rate: Number) -> Scalar:
    require_positive(rate)
    _require_probability(p)
    return scalars.divide(scalars.negate(scalars.at("ln", scalars.subtract(ONE, p))), rate)


def width_of(a: Number, b: Number) -> Scalar:
    require_positive(width := scalars.number(scalars.subtract(b, a)))
    return width


@builtin("unifcdf(x, a, b)", "the uniform law on [a,b] up to x", "unifcdf(3,2,6)=1/4")
def unifcdf(x: Number, a: Number, b: Number) -> Scalar:
    share = scalars.divide(scalars.subtract(x, a), width_of(a, b))
    return ZERO if scalars.sign(share) < 0 else ONE if scalars.compare(share, ONE) > 0 else share


@builtin("unifinv(p, a, b)", "its quantile", "unifinv(1/4,2,6)=3")
def unifinv(p: Number, a: Number, b: Number) -> Scalar:
    _require_probability(p)
    return scalars.add(a, scalars.multiply(p, width_of(a, b)))


@builtin("samplemean(x)", "the mean of a vector of data", "samplemean((1,2,6))=3")
def samplemean(data: Vector) -> Scalar:
    return scalars.divide(scalars.total(map(scalar, data)), fmpq(len(data)))


@builtin("samplevar(x)", "its variance, with n-1 as the divisor", "samplevar((1,2,6))=7")
def samplevar(data: Vector) -> Scalar:
    return samplecov(data, data)


@builtin("samplesd(x)", "the square root of that", r"samplesd((1,2,6))=\sqrt7")
def samplesd(data: Vector) -> Scalar:
    return scalars.root(samplevar(data), 2)


@builtin(
    "samplecov(x, y)", "the covariance of paired data, likewise", "samplecov((1,2,6),(0,4,2))=1"
)
def samplecov(first: Vector, second: Vector) -> Scalar:
    arithmetic.same_length(first, second)
    means = samplemean(first), samplemean(second)
    x, y = (
        [scalars.subtract(each, mean) for each in data]
        for data, mean in zip((first, second), means, strict=True)
    )
    return scalars.divide(scalars.dot(x, y), fmpq(len(first) - 1))


@builtin("samplecorr(x, y)", "their correlation", "samplecorr((1,2,3),(1,3,2))=1/2")
def samplecorr(first: Vector, second: Vector) -> Scalar:
    return scalars.divide(
        samplecov(first, second), scalars.multiply(samplesd(first), samplesd(second))
    )


@builtin(
    "samplemedian(x)",
    "the middle value, or the mean of the middle two",
    "samplemedian((6,1,2,4))=3",
)
def samplemedian(data: Vector) -> Scalar:
    ordered = sorted(map(scalar, data), key=cmp_to_key(scalars.compare))
    return samplemean(tuple(ordered[(len(data) - 1) // 2 : len(data) // 2 + 1]))
