r"""Equations that are probably slips.

An equation that is no identity may be a condition, a case or a definition, so being unlike the
others is not enough. It is suspect only if nothing in the text agrees with it, and one changed
number or sign would make something agree. After `2x=80`, that holds of `x=41`.
"""

import re
from cmath import isclose
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import combinations

from claimbook.derivations.equations import Equation
from claimbook.derivations.expressions import Applied, Letter, Operation, Quantity, parts, terms
from claimbook.derivations.points import FREE, Sample, World, gap, holds, is_identity, name_in
from claimbook.derivations.slips import Slip, slips
from claimbook.derivations.steps import Derivation, OpenEquation

_MOST_STEPS_APART = 3
_SMALLEST_DATUM = 3
"""Two equations with only 0, 1 and 2 in them are one slip apart too often by chance."""
_FEWEST_DIGITS_OF_DATA = 2
"""A single digit occurs in the words nearby too often by chance."""
_SPECIAL_VALUES: tuple[Callable[[float], float], ...] = (
    lambda sample: -3 * sample,
    lambda sample: 4 * sample,
    lambda sample: sample / 3,
    lambda sample: round(4 * sample),
)
"""They turn a sample into a negative, a large, a small and a whole number."""
_ROUNDING = 0.005
_CHOSEN = re.compile(
    r"\b(?:if|when|for|with|at|try|trying|take|taking|set|setting|let|letting|put|putting|case"
    r"|plug\w*(?: in)?|substitut\w+|namely|suppose|assume|either)[\s,(]*(?:(?:§|and|or)[\s,]*)*\Z",
    re.IGNORECASE,
)
_POSED = re.compile(r"(?:\bsolve|\bfind all\b[^.]*|\s\([a-z]\))[\s:]*\Z", re.IGNORECASE)
_TO_SOLVE = re.compile(
    r"(?:\b(?:(?:find|determine)\s+(?:all|the|every|§)|for wh(?:ich|at)|how many|such that"
    r"|satisf\w+|(?:solutions?|roots?) (?:of|to))[^.]*|\b(?:the|an) equation\s*)\Z",
    re.IGNORECASE,
)
_FEWEST_TERMS_OF_DATA = 4
"""A shorter equation between sums of data is rather a condition on them."""
LACKS_A_TERM = "with one more term, it would be an identity"
_IN_A_CASE = re.compile(r"\b(?:then|either|(?:second|other|latter) case)[\s,]*\Z")
_ALTERNATIVE = re.compile(r"\bor\s*\Z")


class Suspicion:
    def __init__(self, derivation: Derivation) -> None:
        self._derivation = derivation
        self.advice: dict[Equation, str] = {}
        """What would mend each suspect. Of two that disagree, the later one is blamed."""
        for equation, step in reversed(derivation.steps.items()):
            if not _POSED.search(step.words) and (found := self._about(step)):
                self.advice[equation] = found

    def _about(self, step: OpenEquation) -> str | None:
        """What would mend the step. None if there is a reason to trust it, cheapest first."""
        if not step.equation.numerals or (step.equation.is_solved and _CHOSEN.search(step.words)):
            return None
        related = [each for each in self._derivation.near(step) if each.names & step.names]
        if step.equation.largest < 2 and all(e.equation.largest < _SMALLEST_DATUM for e in related):
            return None
        if any(map(step.is_multiple_of, related)):
            return None
        # With no neighbour, few slips are left to try, and that is quicker than any solving.
        is_alone = not any(_may_be_neighbours(step, other) for other in related)
        if is_alone and next(self._mends(step, []), None) is None:
            return None
        if any(map(step.agrees_with, related)) or step.equation in self._solved:
            return None
        advice = next(self._mends(step, related), None)
        return None if advice is None or self._has_support(step, related) else advice

    @cached_property
    def _solved(self) -> set[Equation]:
        """The equations that hold at values which the text gives, and those that give them."""
        found: set[Equation] = set()
        for step in self._derivation.witnesses:
            if not step.equation.is_solved:
                for world, sources in self._derivation.worlds.combinations(step.equation):
                    if world and is_identity(step.equation, world):
                        found.update(sources, [step.equation])
        # In `x=8/2=4`, the first link gives the value as much as the two ends do.
        chains = {step.chain for step in self._derivation.witnesses if step.equation in found}
        steps = self._derivation.steps.values()
        return found | {s.equation for s in steps if s.equation.is_solved and s.chain in chains}

    def _has_support(self, step: OpenEquation, related: list[OpenEquation]) -> bool:
        """Whether it follows by substituting, adding equations or rounding, or in some range."""
        equation, worlds = step.equation, self._derivation.worlds
        if is_identity(equation, worlds.of_formulas(equation)):
            return True
        for special in _SPECIAL_VALUES:
            values = [{name: special(Sample(s)[name]) for name in step.names} for s in (0, 1, 2)]
            if all(holds(equation, Sample(0, FREE, each)) for each in values):
                return True  # as |x|=-x does for negative x, and (-1)^{2n}=1 for whole n
        for other in related:
            for choose in (worlds.of_values, worlds.of_formulas):
                if (world := choose(equation, other.equation)) and step.agrees_with(other, world):
                    return True
        numerals = (each for other in (step, *related) for each in other.equation.numerals)
        if any("." in each.digits for each in numerals):
            points = [point for other in related for point in other.solutions()]
            points.append(Sample(0, worlds.of_values(equation)))
            if any(holds(equation, point, _ROUNDING) for point in points):
                return True
        others = self._derivation.near(step)
        has_several_letters = len(step.names.union(*(other.names for other in related))) > 1
        return has_several_letters and any(
            _is_combination(step.gaps, a.gaps, b.gaps) for a, b in combinations(others, 2)
        )

    def _mends(self, step: OpenEquation, related: list[OpenEquation]) -> Iterator[str]:
        """Advice for each single change that would bring the step into line, likeliest first."""
        equation, worlds = step.equation, self._derivation.worlds
        # `2x+3=5x+3` is one number from an identity, but from one that nobody would write.
        has_unlike_sides = len(equation.shape) > 1 or not step.names
        if has_unlike_sides and equation.largest > 1 and not _may_be_a_condition(step):
            for slip in _to_an_identity(equation, FREE):
                yield f"with {slip.advice}, it would be an identity"
            if _lacks_a_term(equation):
                yield LACKS_A_TERM
        if _IN_A_CASE.search(step.words):
            return
        yield from self._to_an_identity_by_assumptions(equation)
        if not equation.is_solved:
            yield from self._to_an_identity_by_settings(step, worlds.of_values(equation))
            yield from self._to_an_identity_by_settings(step, worlds.of_formulas(equation))
        for other in related:
            is_trusted = (
                other.equation in self._derivation.steps and other.equation not in self.advice
            )
            if is_trusted and _may_be_neighbours(step, other):
                for slip in _to_agreement(step, other):
                    yield f"with {slip.advice}, it would agree with {other.equation.latex}"

    def _to_an_identity_by_assumptions(self, equation: Equation) -> Iterator[str]:
        assumed = [*self._derivation.assumptions.of(equation)]
        if not any(is_identity(equation, each.world) for each in assumed):
            for world, evidence, may_accuse in assumed:
                for slip in _to_an_identity(equation, world) if may_accuse else ():
                    if slip.is_near:
                        yield f"with {slip.advice}, it would hold {evidence}"

    def _to_an_identity_by_settings(self, step: OpenEquation, world: World) -> Iterator[str]:
        equation = step.equation
        sources = self._derivation.worlds.sources(sorted(step.names), world)
        if not sources or max(each.largest for each in (equation, *sources)) < _SMALLEST_DATUM:
            return
        if any(source in self.advice for source in sources):
            return
        # Sides of one shape with a free letter, as in `ax+3=5x+3`, are an equation to solve.
        is_a_variant = len(equation.shape) == 1 and not step.names.issubset(world)
        # f(3)=2 may be data for an f that is found later, and f(0)=0 may fill a gap in its formula.
        is_data = not (equation.letters or self._derivation.come_before(sources, step))
        if not (is_a_variant or is_data or gap(equation, Sample(0, world)) is None):
            for slip in _to_an_identity(equation, world):
                # After `n=1000`, "a sample of 1028" starts another example with another n.
                is_long = len(slip.written) >= _FEWEST_DIGITS_OF_DATA
                if is_long and self._derivation.is_given_afresh(slip.written, sources, step):
                    continue
                given = " and ".join(each.latex for each in sources)
                yield f"with {slip.advice}, it would follow from {given}"


def _may_be_a_condition(step: OpenEquation) -> bool:
    equation = step.equation
    is_short = sum(map(len, equation.terms)) < _FEWEST_TERMS_OF_DATA
    has_data = any(name.endswith("_") for name in equation.functions)
    return bool(equation.setting or (is_short and has_data) or _TO_SOLVE.search(step.words))


def _nearest_first(found: Iterable[Slip]) -> list[Slip]:
    return sorted(found, key=lambda slip: not slip.is_near)


def _to_an_identity(equation: Equation, world: World) -> Iterator[Slip]:
    if _may_become_an_identity(equation, world):
        found = _nearest_first(slips(equation, Sample(0, world)))
        yield from (slip for slip in found if is_identity(slip.mended, world))


def _may_become_an_identity(equation: Equation, world: World) -> bool:
    """False if it has a free name that nothing could cancel, whichever number were changed."""
    lone = equation.lone_names
    if lone and world:
        lone -= set(map(name_in, world))
        bodies = parts(*[each.body for each in world.values()])
        lone -= {part.name for part in bodies if isinstance(part, Letter | Applied)}
    return not lone


def _may_be_neighbours(step: OpenEquation, other: OpenEquation) -> bool:
    """Whether one of the two may have been derived from the other."""
    own, theirs = step.equation, other.equation
    distance = step.chain - other.chain
    if not (own.letters and theirs.letters):
        return False  # f(1) and f(2) are two numbers, and neither says anything of the other
    if max(own.largest, theirs.largest) < _SMALLEST_DATUM or (own.is_solved and theirs.is_solved):
        return False
    if own.left == theirs.left and _ALTERNATIVE.search((step if distance > 0 else other).words):
        return False
    if own.shape == theirs.shape:
        # These are rather two cases, unless both are on the way to one unknown.
        return abs(distance) == 1 and len(step.names) == 1 and (distance > 0 or not own.is_solved)
    if own.is_solved and distance < 0 and len(other.names) > 1:
        return False
    return abs(distance) <= _MOST_STEPS_APART


def _to_agreement(step: OpenEquation, other: OpenEquation) -> Iterator[Slip]:
    """The changes that would make a step hold where the other equation does.

    Straight after `2x=80`, any other value of x is a slip. Elsewhere the change has to be small.
    """
    is_result = step.equation.is_solved and step.chain == other.chain + 1
    is_result = is_result and len(step.equation.numerals) == 1 and other.names == step.names
    found = (slip for point in other.solutions() for slip in slips(step.equation, point))
    for slip in _nearest_first(found):
        if (slip.is_near or is_result) and not is_identity(slip.mended):
            yield slip


def _is_combination(target: list[Quantity], a: list[Quantity], b: list[Quantity]) -> bool:
    """Whether the target is pa+qb. The first two samples give p and q, and the others test them."""
    if not (target and a and b) or abs(determinant := a[0] * b[1] - a[1] * b[0]) < 1e-9:
        return False
    p = (target[0] * b[1] - target[1] * b[0]) / determinant
    q = (a[0] * target[1] - a[1] * target[0]) / determinant
    rest = zip(target[2:], a[2:], b[2:], strict=True)
    return all(abs(t - p * x - q * y) < 1e-8 * (abs(t) + abs(p * x)) for t, x, y in rest)


def _lacks_a_term(equation: Equation) -> bool:
    """A product is expanded, and the sides differ by one monomial, as in `(x+1)^2=x^2+1`."""
    product, expansion = equation.sides
    if len(terms(product)) > 1 or len(terms(expansion)) < 2 or equation.functions:
        return False
    sums = [each for each in equation.parts if isinstance(each, Operation) and each.name == "+"]
    if len(sums) < 2 or sums[-1] is not expansion:
        return False
    # The gap is a monomial m if m(p)m(q)=m(1)m(pq).
    first, second = Sample(0), Sample(1)
    ones = dict.fromkeys(equation.letters, 1.0)
    both = {letter: first[letter] * second[letter] for letter in ones}
    a, b, one, ab = (
        gap(equation, point)
        for point in (first, second, Sample(0, FREE, ones), Sample(0, FREE, both))
    )
    if not (a and b and one and ab) or isclose(a, b) or not isclose(a * b, one * ab):
        return False
    # With one letter the highest term has to be there, or `x(x+1)=x+3x` would be a slip.
    large = Sample(0, FREE, dict.fromkeys(ones, 1e4))
    return len(ones) > 1 or holds(equation, large, 0.01)
