"""What each relation sign asserts of two values."""

from collections.abc import Callable

from flint import fmpq

from claimbook.algebra.errors import ambiguous, undefined, unsupported
from claimbook.algebra.limits import spend
from claimbook.algebra.values import arithmetic, sets
from claimbook.algebra.values.equality import compare
from claimbook.algebra.values.kinds import ZERO, Matrix, Value, integer, rational

Relation = Callable[[Value, Value], bool]


def _divides(a: Value, b: Value) -> bool:
    divisor, number = integer(a), integer(b)
    spend(divisor.bit_length() * number.bit_length() // 500_000)
    return number % divisor == 0 if divisor else number == 0


def equation(a: Value, b: Value) -> bool:
    """The number 0 also stands for a vector or a matrix of zeros."""
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return a == b
    for array, other in ((a, b), (b, a)):
        if isinstance(array, tuple | Matrix) and isinstance(other, fmpq) and not other:
            return sets.same(array, arithmetic.each(lambda _: ZERO, array))
    return sets.same(a, b)


def _subset(a: Value, b: Value) -> bool:
    return sets.is_subset(sets.set_of(a), sets.set_of(b))


def _proper_subset(a: Value, b: Value) -> bool:
    return _subset(a, b) and not _subset(b, a)


def _loose_subset(a: Value, b: Value) -> bool:
    if not _subset(a, b):
        return False
    if _subset(b, a):
        raise ambiguous(r"\subset may or may not allow equal sets: write \subseteq")
    return True


def _negated(relation: Relation) -> Relation:
    return lambda a, b: not relation(a, b)


def _reversed(relation: Relation) -> Relation:
    return lambda a, b: relation(b, a)


_RELATIONS: dict[str, Relation] = {
    "=": equation,
    "<": lambda a, b: compare(a, b) < 0,
    r"\le": lambda a, b: compare(a, b) <= 0,
    r"\in": lambda a, b: sets.contains(sets.set_of(b), a),
    r"\mid": _divides,
    r"\subseteq": _subset,
    r"\subsetneq": _proper_subset,
    r"\subset": _loose_subset,
}
_MIRRORS = {
    ">": "<",
    r"\ge": r"\le",
    r"\ni": r"\in",
    r"\supseteq": r"\subseteq",
    r"\supsetneq": r"\subsetneq",
    r"\supset": r"\subset",
}
_NEGATIONS = {
    r"\ne": "=",
    r"\nless": "<",
    r"\ngtr": ">",
    r"\nle": r"\le",
    r"\nge": r"\ge",
    r"\notin": r"\in",
    r"\nmid": r"\mid",
    r"\nsubset": r"\subset",
    r"\nsubseteq": r"\subseteq",
    r"\nsupseteq": r"\supseteq",
}
_RELATIONS |= {sign: _reversed(_RELATIONS[mirror]) for sign, mirror in _MIRRORS.items()}
_RELATIONS |= {sign: _negated(_RELATIONS[plain]) for sign, plain in _NEGATIONS.items()}


def relation(sign: str) -> Relation:
    if sign in _RELATIONS:
        return _RELATIONS[sign]
    if sign in (r"\equiv", r"\nequiv"):
        raise ambiguous(r"\equiv needs a modulus: add \pmod{n}")
    raise unsupported(f"{sign} is not a relation that can be checked")


def modulus_of(value: Value) -> int:
    modulus = abs(integer(value))
    if not modulus:
        raise undefined("a modulus of zero")
    return modulus


def residue(value: Value, modulus: int) -> int:
    """A fraction stands for a product with an inverse."""
    number = rational(value)
    top = int(number.p % modulus)
    return top if number.q == 1 else top * modular_power(int(number.q), -1, modulus) % modulus


def modular_power(base: int, exponent: int, modulus: int) -> int:
    words = 1 + modulus.bit_length() // 256
    spend((exponent.bit_length() + 64 * (exponent < 0)) * words * words // 4)
    try:
        return pow(base, exponent, modulus)
    except ValueError:
        raise undefined(f"{fmpq(base % modulus)} has no inverse modulo {fmpq(modulus)}") from None
