"""Remainders, without ever forming a power that is too large."""

from flint import fmpq
from msgspec import Struct

from claimbook.algebra.builtins.integers import totient
from claimbook.algebra.errors import Undecided, ambiguous
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.readings import Question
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
from claimbook.algebra.tree.shapes import core, is_integer, whole_number
from claimbook.algebra.values import arithmetic
from claimbook.algebra.values.kinds import Value, integer, rational
from claimbook.algebra.values.relations import modular_power, modulus_of, residue

_NEGATIVE_MODULUS = Question(
    "a remainder on division by a negative number may have either sign", is_rare=True
)


def _unless_too_large(node: Node, place: Place) -> Value | Undecided:
    try:
        return place.value(node)
    except Undecided as problem:
        if problem.kind != "limit":
            raise
        place.run.meter.assumptions += 1
        return problem


class _Reducer(Struct, frozen=True):
    r"""A fraction is a product with an inverse in a congruence, but need not be before `\bmod`."""

    modulus: int
    place: Place
    has_inverses: bool

    def congruent(self, node: Node) -> Value:
        """Its value or, if that is too large, an integer congruent to it."""
        value = _unless_too_large(node, self.place)
        if not isinstance(value, Undecided):
            return value
        match node:
            case Power(base, exponent):
                reduced, count = self._residue(base), self._exponent(exponent)
                if count < 0:
                    self._require_inverses()
                return fmpq(modular_power(reduced, count, self.modulus))
            case Sum(terms):
                return fmpq(sum(map(self._residue, terms)) % self.modulus)
            case Negative(inner):
                return fmpq(-self._residue(inner) % self.modulus)
            case Parens((inner,)) | Bracketed(inner):
                return fmpq(self._residue(inner))
            case Term(parts, operators) if "/" not in operators:
                return self._product(parts)
            case Adjacent(parts) if isinstance(core(parts[0]), Number | Parens):
                return self._product(parts)
        raise value

    def _product(self, parts: tuple[Node, ...]) -> fmpq:
        result = 1
        for part in parts:
            result = result * self._residue(part) % self.modulus
        return fmpq(result)

    def _residue(self, node: Node) -> int:
        value = rational(self.congruent(node))
        if value.q != 1:
            self._require_inverses()
        return integer(_reduced(value, node, self.modulus))

    def _require_inverses(self) -> None:
        if not self.has_inverses:
            raise ambiguous("a fraction here may be a real number or stand for an inverse")

    def _exponent(self, node: Node) -> int:
        """Its value or, for a tower that is too large, an exponent that gives the same power.

        By Euler's theorem the powers repeat once the exponent is large enough. A tower with a 0 or
        a 1 in it is small, however large the part above that is.
        """
        value = _unless_too_large(node, self.place)
        if not isinstance(value, Undecided):
            return integer(value)
        rest = node
        while isinstance(rest, Power) and (whole_number(rest.base) or 0) > 1:
            rest = rest.exponent
        if not is_integer(rest) or self.place.run.meter.left <= 0:
            raise value
        period = totient(self.modulus)
        within_period = _Reducer(period, self.place, has_inverses=False)._residue(node)
        return within_period + period * self.modulus.bit_length()


def remainder(node: Remainder, place: Place) -> Value:
    """It is never negative, though for some authors it has the sign of the divisor."""
    divisor = place.value(node.divisor)
    if isinstance(divisor, fmpq) and divisor.q == 1 and divisor:
        dividend = _Reducer(modulus_of(divisor), place, has_inverses=False).congruent(node.dividend)
    else:
        dividend = rational(place.value(node.dividend))
    if rational(divisor) < 0 and place.choose(_NEGATIVE_MODULUS):
        return arithmetic.each(lambda x: -arithmetic.remainder(-rational(x), divisor), dividend)
    return arithmetic.each(lambda x: arithmetic.remainder(x, divisor), dividend)


def residues(node: Node, modulus: int, place: Place) -> Value:
    """A number, a tuple or a matrix, reduced."""
    value = _Reducer(modulus, place, has_inverses=modulus > 1).congruent(node)
    return arithmetic.each(lambda entry: _reduced(rational(entry), node, modulus), value)


def _reduced(amount: fmpq, node: Node, modulus: int) -> fmpq:
    """Modulo 1 nothing is inverted: what counts is the fractional part."""
    if modulus == 1:
        return amount - amount.floor()
    if amount.q != 1 and any(isinstance(n, Number) and not is_integer(n) for n in walk(node)):
        raise ambiguous("a decimal in a congruence may be a real number or stand for an inverse")
    return fmpq(residue(amount, modulus))
