"""Remainders, without ever forming a power that is too large."""

from flint import fmpq

from claimbook.algebra import arithmetic
from claimbook.algebra.builtins.integers import totient
from claimbook.algebra.errors import Undecided, ambiguous
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.relations import modular_power, modulus_of, residue
from claimbook.algebra.syntax.tree import Node, core, is_integer, walk
from claimbook.algebra.values import Value, integer, rational


def _unless_too_large(node: Node, place: Place) -> Value | Undecided:
    try:
        return place.value(node)
    except Undecided as problem:
        if problem.kind != "limit":
            raise
        place.run.meter.assumptions += 1
        return problem


def congruent_value(node: Node, modulus: int, place: Place) -> Value:
    """Its value or, if that is too large, an integer congruent to it."""
    value = _unless_too_large(node, place)
    if not isinstance(value, Undecided):
        return value
    if node.kind == "power":
        base = _residue(node.args[0], modulus, place)
        return fmpq(modular_power(base, _exponent(node.args[1], modulus, place), modulus))
    is_product = (node.kind == "term" and "/" not in node.words) or (
        node.kind == "product" and core(node.args[0]).kind in ("number", "paren")
    )
    is_group = node.kind in ("paren", "bracket", "negative") and len(node.args) == 1
    if not (is_product or is_group or node.kind == "sum"):
        raise value
    result = -1 if node.kind == "negative" else int(node.kind != "sum")
    for part in node.args:
        term = _residue(part, modulus, place)
        result = (result + term if node.kind == "sum" else result * term) % modulus
    return fmpq(result)


def _residue(node: Node, modulus: int, place: Place) -> int:
    value = congruent_value(node, modulus, place)
    return residue(fmpq(integer(value)) if modulus == 1 else value, modulus)


def _exponent(node: Node, modulus: int, place: Place) -> int:
    """A tower of natural numbers that is too large comes down by Euler's theorem."""
    value = _unless_too_large(node, place)
    if not isinstance(value, Undecided):
        return integer(value)
    rest = node
    while rest.kind == "power" and is_integer(rest.args[0]):
        rest = rest.args[1]
    if not is_integer(rest) or place.run.meter.left <= 0:
        raise value
    period = totient(modulus)
    return _residue(node, period, place) + period * modulus.bit_length()


def remainder(node: Node, place: Place) -> Value:
    divisor = place.value(node.args[1])
    if not (isinstance(divisor, fmpq) and divisor.q == 1 and divisor):
        return arithmetic.remainder(place.value(node.args[0]), divisor)
    dividend = congruent_value(node.args[0], modulus_of(divisor), place)
    return arithmetic.each(lambda entry: arithmetic.remainder(entry, divisor), dividend)


def residues(node: Node, modulus: int, place: Place) -> Value:
    """A number, a tuple or a matrix, reduced."""
    value = congruent_value(node, modulus, place)
    return arithmetic.each(lambda entry: _reduced(rational(entry), node, modulus), value)


def _reduced(number: fmpq, node: Node, modulus: int) -> fmpq:
    """Modulo 1 nothing is inverted: what counts is the fractional part."""
    if modulus == 1:
        return number - number.floor()
    if number.q != 1 and any(part.kind == "number" and "." in part.text for part in walk(node)):
        raise ambiguous("a decimal in a congruence may be a real number or stand for an inverse")
    return fmpq(residue(number, modulus))
