"""Densities and moments"""

from collections.abc import Callable

from flint import fmpq

from claimbook.algebra.builtins.distributions import require_positive, width_of
from claimbook.algebra.builtins.table import builtin
from claimbook.algebra.errors import undefined
from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import ONE, ZERO, Scalar, Value
from claimbook.algebra.values.numbers import elementary, scalars, special
from claimbook.algebra.values.numbers.counting import natural
from claimbook.algebra.values.numbers.irrational import Number
from claimbook.algebra.values.numbers.scalars import add, divide, multiply, number, power, subtract

_TWO = fmpq(2)


def _half(x: Scalar) -> Number:
    return number(divide(x, _TWO))


def _beta_function(a: Number, b: Number) -> Scalar:
    return divide(multiply(special.gamma(a), special.gamma(b)), special.gamma(number(add(a, b))))


def _product(count: int, factor: Callable[[fmpq], Scalar]) -> Scalar:
    spend(10 * count)
    return scalars.product(factor(fmpq(k)) for k in range(count))


def _require_moment(order: int, df: Number) -> None:
    if scalars.compare(fmpq(order), df) >= 0:
        raise undefined("this law has no such moment")


@builtin(
    "normpdf(x, mean, sd)",
    "the normal density; standard if x is alone",
    "0.3989<normpdf(0)<0.3990",
)
def normpdf(x: Number, mean: Number = ZERO, sd: Number = ONE) -> Scalar:
    require_positive(sd)
    height = scalars.at("exp", divide(power(divide(subtract(x, mean), sd), _TWO), -_TWO))
    return divide(height, multiply(sd, scalars.root(multiply(_TWO, elementary.pi()), 2)))


@builtin("tpdf(x, df)", "that of Student's t", "tpdf(0,4)=3/8")
def tpdf(x: Number, df: Number) -> Scalar:
    require_positive(df)
    below = multiply(scalars.root(df, 2), _beta_function(fmpq(1, 2), _half(df)))
    return divide(
        ONE, multiply(below, power(add(ONE, divide(multiply(x, x), df)), _half(add(df, ONE))))
    )


@builtin("gammapdf(x, shape)", "of the gamma law of rate 1", r"gammapdf(2,3)=2\exp(-2)")
def gammapdf(x: Number, shape: Number) -> Scalar:
    require_positive(shape)
    if scalars.sign(x) < 0:
        return ZERO
    height = multiply(power(x, subtract(shape, ONE)), scalars.at("exp", scalars.negate(x)))
    return divide(height, special.gamma(shape))


@builtin("chisqpdf(x, df)", "of the chi-square law", r"chisqpdf(2,2)=\exp(-1)/2")
def chisqpdf(x: Number, df: Number) -> Scalar:
    return _half(gammapdf(_half(x), _half(df)))


@builtin("exppdf(x, rate)", "of the exponential law", r"exppdf(\ln 2,3)=3/8")
def exppdf(x: Number, rate: Number) -> Scalar:
    require_positive(rate)
    return multiply(rate, gammapdf(number(multiply(rate, x)), ONE))


@builtin("betapdf(x, a, b)", "of the beta law", "betapdf(1/2,2,2)=3/2")
def betapdf(x: Number, a: Number, b: Number) -> Scalar:
    require_positive(a, b)
    if scalars.sign(x) < 0 or scalars.compare(x, ONE) > 0:
        return ZERO
    height = multiply(power(x, subtract(a, ONE)), power(subtract(ONE, x), subtract(b, ONE)))
    return divide(height, _beta_function(a, b))


@builtin("Fpdf(x, m, n)", "of the F law", "Fpdf(1,2,2)=1/4")
def fpdf(x: Number, m: Number, n: Number) -> Scalar:
    require_positive(m, n)
    if scalars.sign(x) < 0:
        return ZERO
    whole = add(multiply(m, x), n)
    height = betapdf(number(divide(multiply(m, x), whole)), _half(m), _half(n))
    return multiply(height, divide(multiply(m, n), multiply(whole, whole)))


@builtin("unifpdf(x, a, b)", "of the uniform law on [a,b]", "unifpdf(3,2,6)=1/4")
def unifpdf(x: Number, a: Number, b: Number) -> Scalar:
    height = divide(ONE, width_of(a, b))
    return height if scalars.compare(a, x) <= 0 <= scalars.compare(b, x) else ZERO


@builtin("normmoment(k, mean, sd)", "the mean of X^k for a normal X", "normmoment(2,1,3)=10")
def normmoment(k: Value, mean: Number = ZERO, sd: Number = ONE) -> Scalar:
    require_positive(sd)
    spend(20 * natural(k))
    before: Scalar = ZERO
    moment: Scalar = ONE
    for order in range(natural(k)):
        spread = scalars.product((fmpq(order), sd, sd, before))
        before, moment = moment, add(multiply(mean, moment), spread)
    return moment


@builtin("tmoment(k, df)", "for Student's t", "tmoment(2,6)=3/2")
def tmoment(k: Value, df: Number) -> Scalar:
    _require_moment(order := natural(k), df)
    return ZERO if order % 2 else fmoment(fmpq(order // 2), ONE, df)


@builtin("gammamoment(k, shape)", "for the gamma law of rate 1", "gammamoment(2,3)=12")
def gammamoment(k: Value, shape: Number) -> Scalar:
    require_positive(shape)
    return _product(natural(k), lambda j: add(shape, j))


@builtin("chisqmoment(k, df)", "for the chi-square law", "chisqmoment(2,4)=24")
def chisqmoment(k: Value, df: Number) -> Scalar:
    require_positive(df)
    return _product(natural(k), lambda j: add(df, 2 * j))


@builtin("expmoment(k, rate)", "for the exponential law", "expmoment(2,3)=2/9")
def expmoment(k: Value, rate: Number) -> Scalar:
    require_positive(rate)
    return _product(natural(k), lambda j: divide(j + 1, rate))


@builtin("betamoment(k, a, b)", "for the beta law", "betamoment(1,2,3)=2/5")
def betamoment(k: Value, a: Number, b: Number) -> Scalar:
    require_positive(a, b)
    return _product(natural(k), lambda j: divide(add(a, j), add(add(a, b), j)))


@builtin("Fmoment(k, m, n)", "for the F law", "Fmoment(1,3,6)=3/2")
def fmoment(k: Value, m: Number, n: Number) -> Scalar:
    require_positive(m, n)
    _require_moment(2 * natural(k), n)
    return _product(
        natural(k),
        lambda j: divide(multiply(n, add(m, 2 * j)), multiply(m, subtract(n, 2 * j + 2))),
    )


@builtin("unifmoment(k, a, b)", "for the uniform law on [a,b]", "unifmoment(2,0,3)=3")
def unifmoment(k: Value, a: Number, b: Number) -> Scalar:
    order = fmpq(natural(k) + 1)
    return divide(subtract(power(b, order), power(a, order)), multiply(order, width_of(a, b)))
