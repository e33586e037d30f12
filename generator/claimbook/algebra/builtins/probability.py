"""Finite probability"""

from flint import fmpq

from claimbook.algebra.builtins.table import builtin
from claimbook.algebra.errors import undefined
from claimbook.algebra.limits import spend
from claimbook.algebra.values import arithmetic, matrices
from claimbook.algebra.values.kinds import (
    ONE,
    ZERO,
    FiniteSet,
    Matrix,
    Scalar,
    Value,
    Vector,
    scalar,
)
from claimbook.algebra.values.numbers import counting, elementary, scalars
from claimbook.algebra.values.numbers.counting import binomial, factorial, natural
from claimbook.algebra.values.states import States


@builtin(
    "distribution(p)", "whether its entries are at least 0 and add up to 1", r"distribution(\pi)"
)
def distribution(law: Vector) -> bool:
    return all(scalars.sign(p) >= 0 for p in law) and scalars.equal(scalars.total(law), ONE)


def _law(law: Vector) -> Vector:
    if not distribution(law):
        raise undefined("this vector is not a distribution")
    return law


@builtin("normalize|normalise(w)", "weights divided by their sum", r"normalise((3,2))=\pi")
def normalise(weights: Vector) -> Vector:
    total = scalars.total(weights)
    return tuple(scalars.divide(weight, total) for weight in weights)


@builtin("uniform(n)", "the uniform distribution on n points", "uniform(2)=(1/2,1/2)")
def uniform(n: Value) -> Value:
    spend(natural(n))
    return (scalars.divide(ONE, scalar(n)),) * natural(n)


def _outcomes(states: States, law: Vector, values: Vector) -> Vector:
    found = values or tuple(map(scalar, states.of_size(len(law)).values))
    return arithmetic.same_length(found, _law(law))[0]


@builtin("mean(p,f)", "the mean of f under p; without f, of the state or index", r"mean(\pi)=2/5")
def mean(states: States, law: Vector, values: Vector = ()) -> Scalar:
    if not (values or distribution(law)):
        raise undefined("this vector is not a distribution: for data, write samplemean")
    return scalars.dot(law, _outcomes(states, law, values))


@builtin("variance(p,f)", "the variance, likewise", r"variance(\pi,(0,10))=24")
def variance(states: States, law: Vector, values: Vector = ()) -> Scalar:
    outcomes = _outcomes(states, law, values)
    return covariance(law, outcomes, outcomes)


@builtin("covariance(p,f,g)", "the covariance of f and g", r"covariance(\pi,(0,1),(1,0))=-6/25")
def covariance(law: Vector, f: Vector, g: Vector) -> Scalar:
    for values in (f, g):
        arithmetic.same_length(_law(law), values)
    product_of_means = scalars.multiply(scalars.dot(law, f), scalars.dot(law, g))
    return scalars.subtract(scalars.dot(law, map(scalars.multiply, f, g)), product_of_means)


@builtin("tv(p,q)", "the total variation distance", r"tv(\pi,point(0))=2/5")
def total_variation(p: Vector, q: Vector) -> Scalar:
    differences = tuple(map(scalars.subtract, *arithmetic.same_length(p, q)))
    return scalars.divide(arithmetic.norm(differences, ONE), fmpq(2))


@builtin(
    "marginal(J,k)",
    "of a joint law: the row sums for k=1, and the column sums for k=2",
    r"marginal(flow(P,\pi),1)=\pi",
)
def marginal(joint: Matrix, axis: int) -> Vector:
    if axis not in (1, 2):
        raise undefined("a joint law has the marginals 1 and 2")
    spend(len(joint.rows) * len(joint.rows[0]))
    return tuple(map(scalars.total, (joint if axis == 1 else matrices.transpose(joint)).rows))


@builtin(
    "independent(J)", "whether it is the product of its marginals", r"not independent(flow(P,\pi))"
)
def independent(joint: Matrix) -> bool:
    _law(sum(joint.rows, ()))
    return matrices.for_elimination(joint).rank() == 1


@builtin("conditional(p,A)", "p given the set A", r"conditional(\pi,\{1\})=(0,1)")
def conditional(states: States, law: Vector, event: FiniteSet) -> Vector:
    places = set(map(states.of_size(len(law)).place, event.members))
    return normalise(tuple(p if place in places else ZERO for place, p in enumerate(_law(law))))


@builtin(
    "bayes(p,L)", "the posterior from a prior and likelihoods", r"bayes(\pi,(1/3,1/2))=(1/2,1/2)"
)
def bayes(prior: Vector, likelihood: Vector) -> Vector:
    return normalise(tuple(map(scalars.multiply, *arithmetic.same_length(_law(prior), likelihood))))


def _trials(p: Scalar, successes: int, failures: int) -> Scalar:
    if isinstance(p, fmpq) and not 0 <= p <= 1:
        raise undefined("a probability must be between 0 and 1")
    if min(successes, failures) < 0:
        return ZERO
    failing = scalars.power(scalars.subtract(ONE, p), fmpq(failures))
    return scalars.multiply(scalars.power(p, fmpq(successes)), failing)


@builtin("binomialpmf(n,p,k)", "the chance of k successes in n trials", "binomialpmf(4,1/2,2)=3/8")
def binomial_mass(n: Value, p: Scalar, k: int) -> Scalar:
    return scalars.multiply(binomial(fmpq(natural(n)), k), _trials(p, k, natural(n) - k))


@builtin(
    "geometricpmf(p,k)", "the chance that trial k is the first success", "geometricpmf(1/2,3)=1/8"
)
def geometric_mass(p: Scalar, k: int) -> Scalar:
    return _trials(p, 1, k - 1)


@builtin(
    "hypergeometricpmf(N,K,n,k)",
    "the chance of k marked things in n drawn from N, of which K are marked",
    "hypergeometricpmf(5,2,2,1)=3/5",
)
def hypergeometric_mass(whole: int, marked: int, drawn: int, k: int) -> Scalar:
    if not (0 <= marked <= whole and 0 <= drawn <= whole):
        raise undefined("K and n must be between 0 and N")
    ways = scalars.multiply(binomial(fmpq(marked), k), binomial(fmpq(whole - marked), drawn - k))
    return scalars.divide(ways, binomial(fmpq(whole), drawn))


@builtin(r"poissonpmf(\lambda,k)", "the Poisson law", r"poissonpmf(2,2)=2\exp(-2)")
def poisson_mass(rate: Scalar, k: Value) -> Scalar:
    if scalars.sign(rate) < 0:
        raise undefined("a rate can't be negative")
    weight = scalars.divide(scalars.power(rate, scalar(k)), factorial(natural(k)))
    return scalars.multiply(weight, elementary.exp(scalars.number(scalars.negate(rate))))


@builtin("gamma(n)", "the Gamma function at a positive integer", "gamma(5)=24")
def gamma(n: int) -> fmpq:
    return factorial(counting.natural(fmpq(n - 1)))


@builtin("beta(a,b)", "the Beta function at positive integers", "beta(2,3)=1/12")
def beta(a: int, b: int) -> Scalar:
    return scalars.divide(scalars.multiply(gamma(a), gamma(b)), gamma(a + b))
