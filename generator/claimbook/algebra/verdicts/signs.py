"""Which signs an expression can take on a region: perhaps too many, never too few."""

from collections.abc import Mapping
from itertools import pairwise
from typing import cast

from flint import acb, arb, fmpq, fmpq_mpoly, fmpq_poly

from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import (
    Combined,
    FiniteSet,
    Interval,
    NumberSet,
    Scalar,
    Set,
    rational,
)
from claimbook.algebra.values.numbers import scalars, symbolic
from claimbook.algebra.values.numbers.symbolic import MAX_KERNELS, MAX_VARIABLES, Symbolic

ANY = frozenset({-1, 0, 1})
_MOST_ROOTS = 30


class Region:
    """The range of each free variable, and what the conditions say of some polynomials."""

    def __init__(self, domains: Mapping[int, Set], hints: list[fmpq]) -> None:
        self._hints = hints
        self._facts: list[tuple[fmpq_mpoly, set[int]]] = []
        self._whole: set[int] = set()
        self._real: set[int] = set()
        # Nothing is known of the sign of a kernel, just as nothing is of a complex number's.
        self._complex = set(range(MAX_VARIABLES, MAX_VARIABLES + MAX_KERNELS))
        self.met_irrational_root = False
        """The search for signs came upon one in the range of a real variable."""
        self._bounds: dict[int, Interval] = {}
        for index, domain in domains.items():
            if isinstance(domain, Combined) and domain.operator in (r"\setminus", r"\cap"):
                self._exclude(index, domain)
                domain = domain.left
            if isinstance(domain, Interval) or (
                isinstance(domain, NumberSet) and domain.letter == "R"
            ):
                self._real.add(index)
            if isinstance(domain, NumberSet) and domain.letter != "C":
                self._whole |= {index} if domain.letter == "Z" else set()
                domain = domain.bounds
            if isinstance(domain, Interval):
                self._bounds[index] = domain
            else:
                self._complex.add(index)

    def _exclude(self, index: int, domain: Combined) -> None:
        if domain.operator == r"\setminus" and isinstance(domain.right, FiniteSet):
            for point in domain.right.members:
                if isinstance(point, fmpq):
                    self.assume(symbolic.add(symbolic.variable(index), -point), {-1, 1})

    def assume(self, function: Scalar, signs: set[int]) -> None:
        top, bottom = symbolic.parts(function)
        if top.is_constant() or not bottom.is_constant():
            return
        scale, factors = _factored(top)
        if 0 not in signs:
            self._facts += [(factor, {-1, 1}) for factor, _ in factors]
        if len(factors) == 1 and factors[0][1] == 1:
            self._facts.append((factors[0][0], {s * _sign(scale) for s in signs}))

    def is_whole(self, function: Scalar) -> bool:
        top, bottom = symbolic.parts(function)
        integral = bottom.is_one() and all(number.q == 1 for number in top.coeffs())
        return integral and symbolic.indeterminates(top) <= self._whole

    def signs(self, function: Scalar) -> set[int]:
        """The signs that it may have where it is defined. For a complex value, ±1 is "not zero"."""
        if not isinstance(function, Symbolic):
            return {scalars.sign(function)}
        found = {1}
        for part, excluded in ((function.top, set()), (function.bottom, {0})):
            scale, factors = _factored(part)
            found = {sign * _sign(scale) for sign in found}
            for factor, power in factors:
                possible = self._of_factor(factor) - excluded
                if symbolic.indeterminates(factor).isdisjoint(self._complex):
                    possible = {sign**power for sign in possible}
                else:
                    possible |= {-1, 1}
                found = {a * b for a in found for b in possible}
        index, *others = symbolic.indeterminates(function.top, function.bottom)
        if not others and index not in self._complex:
            found &= self._in_one_variable(function.top * function.bottom, index)
        return found

    def _of_factor(self, factor: fmpq_mpoly) -> set[int]:
        possible = set(ANY)
        variables = symbolic.indeterminates(factor)
        if variables.isdisjoint(self._complex):
            (index, *others) = variables
            possible = (
                self._term_by_term(factor) if others else self._in_one_variable(factor, index)
            )
        for polynomial, signs in self._facts:
            if polynomial == factor:
                possible &= signs
        return possible

    def _term_by_term(self, factor: fmpq_mpoly) -> set[int]:
        terms = []
        for powers, number in factor.terms():
            signs = {_sign(number)}
            for index, power in enumerate(powers):
                if power:
                    own = self._of_factor(symbolic.variable(index).top)
                    signs = {a * b ** int(power) for a in signs for b in own}
            terms.append(signs)
        seen = set().union(*terms) - {0}
        if len(seen) > 1:
            return set(ANY)
        return seen | ({0} if all(0 in signs for signs in terms) else set())

    def _in_one_variable(self, factor: fmpq_mpoly, index: int) -> set[int]:
        """Try every root, and a point of every stretch between roots and bounds."""
        polynomial = _univariate(factor, index)
        if polynomial.degree() > _MOST_ROOTS:
            return set(ANY)
        bounds = self._bounds[index]
        limits = [
            (_univariate(p, index), s)
            for p, s in self._facts
            if symbolic.indeterminates(p) == {index}
        ]
        limits = [(line, signs) for line, signs in limits if line.degree() == 1]
        for end, closed, side in (
            (bounds.low, bounds.has_low, 1),
            (bounds.high, bounds.has_high, -1),
        ):
            if isinstance(end, fmpq):
                limits.append((fmpq_poly([-end, 1]), {side, 0} if closed else {side}))
        factors = [_univariate(part, index) for part, _ in _factored(factor)[1]]
        brackets = [bracket for part in factors for bracket in _root_brackets(part)]
        breaks = sorted(
            {*(-line[0] / line[1] for line, _ in limits), *(x for b in brackets for x in b)}
        )
        breaks = breaks or [fmpq(0)]
        points = [
            breaks[0] - 1,
            *breaks,
            *((a + b) / 2 for a, b in pairwise(breaks)),
            breaks[-1] + 1,
        ]
        self._hints.extend(points)
        if index in self._whole:
            points = [fmpq(point.floor() + step) for point in points for step in (-1, 0, 1)]
        inside = [x for x in points if all(_sign(line(x)) in signs for line, signs in limits)]
        found = {_sign(polynomial(point)) for point in inside}
        near_a_root = any(low < x < high for x in inside for low, high in brackets)
        self.met_irrational_root |= near_a_root and index in self._real
        return set(ANY) if near_a_root else found


def _sign(number: fmpq) -> int:
    return (number > 0) - (number < 0)


def _factored(polynomial: fmpq_mpoly) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
    size = len(polynomial) * int(polynomial.total_degree())
    bits = max(number.height_bits() for number in polynomial.coeffs())
    spend(50 + size * (10 + size // 10 + bits // 16))
    return polynomial.factor()


def _univariate(polynomial: fmpq_mpoly, index: int) -> fmpq_poly:
    return fmpq_poly([rational(part) for part in symbolic.coefficients(polynomial, index)])


def _root_brackets(irreducible: fmpq_poly) -> list[tuple[fmpq, fmpq]]:
    """Rationals just below and above each real root; for a line, the root twice."""
    if irreducible.degree() == 1:
        return [(-irreducible[0] / irreducible[1],) * 2]
    bits = max(number.height_bits() for number in irreducible.coeffs())
    spend(irreducible.degree() ** 2 * (200 + bits * irreducible.degree()))
    found = cast("list[tuple[acb, int]]", irreducible.complex_roots())
    roots = [root.real for root, _ in found if root.imag.is_zero()]
    return [(_near(root.lower(), -1), _near(root.upper(), 2)) for root in roots]


def _near(end: arb, step: int) -> fmpq:
    mantissa, exponent = end.mid().man_exp()
    scale = 10**6
    return fmpq((mantissa * fmpq(2) ** int(exponent) * scale).floor() + step, scale)
