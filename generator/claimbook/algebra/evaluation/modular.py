"""Remainders, without ever forming a power that is too large."""

from flint import fmpq

from claimbook.algebra.builtins.integers import totient
from claimbook.algebra.errors import Undecided, ambiguous
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.tree.nodes import (
    Adjacent,
    Bracketed,
    Negative,
    Node,
    Number,
    Parens,
    Power,
    Remainder,
    Sum,
    Term,
    walk,
)
from claimbook.algebra.tree.shapes import core, is_integer
from claimbook.algebra.values import arithmetic
from claimbook.algebra.values.kinds import Value, integer, rational
from claimbook.algebra.values.relations import modular_power, modulus_of, residue


def _unless_too_large(node: Node, place: Place) -> Value | Undecided:
    try:
        return place.value(node)
    except Undecided as problem:
        if problem.kind != "limit":
            raise
        place.run.meter.assumptions += 1
        return problem


def _congruent_value(node: Node, modulus: int, place: Place) -> Value:
    """Its value or, if that is too large, an integer congruent to it."""
    value = _unless_too_large(node, place)
    if not isinstance(value, Undecided):
        return value
    match node:
        case Power(base, exponent):
            reduced = _residue(base, modulus, place)
            return fmpq(modular_power(reduced, _exponent(exponent, modulus, place), modulus))
        case Sum(terms):
            return fmpq(sum(_residue(term, modulus, place) for term in terms) % modulus)
        case Negative(inner):
            return fmpq(-_residue(inner, modulus, place) % modulus)
        case Parens((inner,)) | Bracketed(inner):
            return fmpq(_residue(inner, modulus, place))
        case Term(parts, operators) if "/" not in operators:
            return _product(parts, modulus, place)
        case Adjacent(parts) if isinstance(core(parts[0]), Number | Parens):
            return _product(parts, modulus, place)
    raise value


def _product(parts: tuple[Node, ...], modulus: int, place: Place) -> fmpq:
    result = 1
    for part in parts:
        result = result * _residue(part, modulus, place) % modulus
    return fmpq(result)


def _residue(node: Node, modulus: int, place: Place) -> int:
    value = _congruent_value(node, modulus, place)
    return residue(fmpq(integer(value)) if modulus == 1 else value, modulus)


def _exponent(node: Node, modulus: int, place: Place) -> int:
    """A tower of natural numbers that is too large comes down by Euler's theorem."""
    value = _unless_too_large(node, place)
    if not isinstance(value, Undecided):
        return integer(value)
    rest = node
    while isinstance(rest, Power) and is_integer(rest.base):
        rest = rest.exponent
    if not is_integer(rest) or place.run.meter.left <= 0:
        raise value
    period = totient(modulus)
    return _residue(node, period, place) + period * modulus.bit_length()


def remainder(node: Remainder, place: Place) -> Value:
    divisor = place.value(node.divisor)
    if not (isinstance(divisor, fmpq) and divisor.q == 1 and divisor):
        return arithmetic.remainder(place.value(node.dividend), divisor)
    dividend = _congruent_value(node.dividend, modulus_of(divisor), place)
    return arithmetic.each(lambda entry: arithmetic.remainder(entry, divisor), dividend)


def residues(node: Node, modulus: int, place: Place) -> Value:
    """A number, a tuple or a matrix, reduced."""
    value = _congruent_value(node, modulus, place)
    return arithmetic.each(lambda entry: _reduced(rational(entry), node, modulus), value)


def _reduced(amount: fmpq, node: Node, modulus: int) -> fmpq:
    """Modulo 1 nothing is inverted: what counts is the fractional part."""
    if modulus == 1:
        return amount - amount.floor()
    if amount.q != 1 and any(isinstance(n, Number) and not is_integer(n) for n in walk(node)):
        raise ambiguous("a decimal in a congruence may be a real number or stand for an inverse")
    return fmpq(residue(amount, modulus))
