"""The laws that a random variable can be declared to have."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flint import fmpq

from claimbook.algebra.builtins import distributions, probability
from claimbook.algebra.errors import undefined, unsupported
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import spend
from claimbook.algebra.readings import Question, choose
from claimbook.algebra.tree.nodes import Law
from claimbook.algebra.tree.statistics import NORMAL
from claimbook.algebra.values.kinds import ONE, ZERO, Label, Scalar, Value, entries, scalar
from claimbook.algebra.values.numbers import elementary, scalars
from claimbook.algebra.values.numbers.counting import natural
from claimbook.algebra.values.numbers.scalars import add, divide, multiply, number, subtract

_TWO = fmpq(2)
_SPREAD = Question(
    "the second number of a normal law may be its variance or its standard deviation: write it as "
    "a square, or set `normal` in _library.yml",
    usual=0,
)
_RATE = Question("this parameter may be a rate or a scale")
_FIRST_TRIAL = Question("a geometric law may count the trials, or only the failures")


class Finite(NamedTuple):
    values: Sequence[Scalar]
    masses: Sequence[Scalar]


class Counting(NamedTuple):
    """On all the natural numbers."""

    mass: Callable[[int], Scalar]
    mean: Scalar
    variance: Scalar


class Continuous(NamedTuple):
    below: Callable[[Scalar], Scalar]
    mean: Scalar | None
    variance: Scalar | None


Distribution = Finite | Counting | Continuous


def _positive(*parameters: Value) -> list[Scalar]:
    found = [*map(scalar, parameters)]
    if any(scalars.sign(each) <= 0 for each in found):
        raise undefined("a parameter of this law must be positive")
    return found


def _normal(mean: Value, variance: Value) -> Distribution:
    [square] = _positive(variance)
    centre, sd = number(mean), number(scalars.root(square, 2))
    return Continuous(lambda x: distributions.normcdf(number(x), centre, sd), centre, square)


def _uniform(low: Value, high: Value) -> Distribution:
    a, b = scalar(low), scalar(high)
    [width] = _positive(subtract(b, a))

    def below(x: Scalar) -> Scalar:
        return distributions.unifcdf(number(x), number(a), number(b))

    return Continuous(below, divide(add(a, b), _TWO), divide(multiply(width, width), fmpq(12)))


def _with_rate(shape: Scalar, rate: Scalar) -> Distribution:
    def below(x: Scalar) -> Scalar:
        scaled = multiply(rate, x)
        if shape == ONE and scalars.sign(x) > 0:
            return subtract(ONE, elementary.exp(number(scalars.negate(scaled))))
        return distributions.gammacdf(number(scaled), number(shape))

    mean = divide(shape, rate)
    return Continuous(below, mean, divide(mean, rate))


def _gamma(shape: Value, rate: Value) -> Distribution:
    a, b = _positive(shape, rate)
    return _with_rate(a, divide(ONE, b) if choose(_RATE) else b)


def _chi_square(df: Value) -> Distribution:
    return _with_rate(divide(_positive(df)[0], _TWO), fmpq(1, 2))


def _student(df: Value) -> Distribution:
    [n] = _positive(df)
    mean = ZERO if scalars.compare(n, ONE) > 0 else None
    variance = divide(n, subtract(n, _TWO)) if scalars.compare(n, _TWO) > 0 else None
    return Continuous(lambda x: distributions.tcdf(number(x), number(n)), mean, variance)


def _beta(first: Value, second: Value) -> Distribution:
    a, b = _positive(first, second)
    mean = divide(a, add(a, b))
    variance = divide(multiply(mean, subtract(ONE, mean)), add(add(a, b), ONE))
    return Continuous(
        lambda x: distributions.betacdf(number(x), number(a), number(b)), mean, variance
    )


def _binomial(trials: Value, p: Value) -> Distribution:
    spend(20 * natural(trials))
    counts = range(natural(trials) + 1)
    masses = [probability.binomial_mass(trials, scalar(p), k) for k in counts]
    return Finite([*map(fmpq, counts)], masses)


def _poisson(rate: Value) -> Distribution:
    [mean] = _positive(rate)
    return Counting(lambda k: probability.poisson_mass(mean, fmpq(k)), mean, mean)


def _geometric(chance: Value) -> Distribution:
    [p], shift = _positive(chance), choose(_FIRST_TRIAL)
    if scalars.compare(p, ONE) > 0:
        raise undefined("a probability must be between 0 and 1")
    mean = subtract(divide(ONE, p), fmpq(shift))
    variance = divide(subtract(ONE, p), multiply(p, p))
    return Counting(lambda k: probability.geometric_mass(p, k + shift), mean, variance)


def _discrete(values: Value, masses: Value) -> Distribution:
    law = Finite(entries(values), entries(masses))
    if len(law.values) != len(law.masses) or not probability.distribution(entries(masses)):
        raise undefined("a discrete law takes its values, and as many masses that add up to 1")
    return law


_FAMILIES: dict[str, tuple[int, Callable[..., Distribution]]] = {
    name: (count, make)
    for names, count, make in (
        (" ".join(NORMAL), 2, _normal),
        (r"U \mathcal{U} Unif Uniform", 2, _uniform),
        ("Exp Expo Exponential", 1, lambda rate: _gamma(ONE, rate)),
        (r"Gamma \Gamma", 2, _gamma),
        (r"\chi", 1, _chi_square),
        ("t", 1, _student),
        ("Beta", 2, _beta),
        ("Ber Bern Bernoulli", 1, lambda p: _binomial(ONE, p)),
        ("B Bin Binom Binomial", 2, _binomial),
        (r"Po Poi Pois Poisson \mathcal{P}", 1, _poisson),
        ("Geo Geom Geometric", 1, _geometric),
        ("Discrete", 2, _discrete),
    )
    for name in names.split()
}


def law(node: Law, place: Place) -> Value:
    """The name of its family and then its parameters, which only `distribution` looks into."""
    name = node.family if node.family in _FAMILIES else node.family.capitalize()
    if name not in _FAMILIES or len(node.parameters) != _FAMILIES[name][0]:
        raise unsupported(f"{node.family}, with these parameters, is not a law that is known")
    parameters = [*map(place.value, node.parameters)]
    if node.spread_is_open:
        convention = place.run.scope.normal
        if convention == "sd" or (convention is None and choose(_SPREAD)):
            parameters[1] = scalars.power(_positive(parameters[1])[0], _TWO)
    return (Label(name), *parameters)


def distribution(value: Value) -> Distribution:
    assert isinstance(value, tuple)
    family, *parameters = value
    assert isinstance(family, Label)
    return _FAMILIES[family.name][1](*parameters)
