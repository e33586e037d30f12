"""Why an equation holds, and on what assumption."""

import re

from flint import ctx

from claimbook.derivations.equations import Equation
from claimbook.derivations.expressions import PRECISE_BITS, Quantity
from claimbook.derivations.points import (
    FREE,
    NO_VALUE,
    PreciseSample,
    Sample,
    World,
    agree_precisely,
    is_identity,
)
from claimbook.derivations.steps import Derivation, OpenEquation
from claimbook.verdict import Evidence

_SUPPOSED = re.compile(r"\b(?:if|when|case|or|then|otherwise)\b[^.]*\Z", re.IGNORECASE)
"""A value that is set in one case says nothing of the rest of the text."""
_SHORTEST_WORKING = 12
"""The fewest parts of an identity with only 0 and 1 in it that counts as working.

One as short as `n*1=n` is what a text about other numbers sets out to prove.
"""


def evidence_for(equation: Equation, derivation: Derivation) -> Evidence | None:
    if equation in derivation.identities:
        is_law = equation.largest < 2 and len(equation.parts) < _SHORTEST_WORKING
        has_names = equation.letters or equation.functions
        if is_law or not has_names or not _is_precise(equation, FREE):
            return None
        return Evidence("it holds on samples, if its letters are numbers")
    step = derivation.steps.get(equation)
    if step is None:
        return None
    found = _from_the_step_before(step, derivation) or _from_settings(step, derivation)
    return found or _from_assumptions(equation, derivation)


def _from_assumptions(equation: Equation, derivation: Derivation) -> Evidence | None:
    for world, evidence, _ in derivation.assumptions.of(equation):
        if is_identity(equation, world) and _is_precise(equation, world):
            return Evidence(f"it holds {evidence.words}", evidence.formulas)
    return None


def _is_precise(equation: Equation, world: World) -> bool:
    return agree_precisely(lambda point: (equation.left.at(point), equation.right.at(point)), world)


def _from_the_step_before(step: OpenEquation, derivation: Derivation) -> Evidence | None:
    if not step.equation.letters:
        return None
    before = next((other for other in derivation.witnesses if other.chain == step.chain - 1), None)
    if not before or max(before.equation.largest, step.equation.largest) < 2:
        return None
    if not step.is_multiple_of(before) or before.equation.parts == step.equation.parts:
        return None
    if not step.equation.restrictions <= before.equation.restrictions:
        return None

    def gaps(point: Sample) -> list[Quantity]:
        equations = (before.equation, step.equation)
        return [each.left.at(point) - each.right.at(point) for each in equations]

    try:
        with ctx.workprec(PRECISE_BITS):
            b, d = gaps(PreciseSample(2))
    except NO_VALUE:
        return None

    def crosswise(point: Sample) -> tuple[Quantity, Quantity]:
        """The two gaps have the same ratio here as at one fixed point, if these are equal."""
        a, c = gaps(point)
        return a * d, b * c

    if not agree_precisely(crosswise):
        return None
    return Evidence("it follows from {}, if its letters are numbers", (before.equation.latex,))


def _from_settings(step: OpenEquation, derivation: Derivation) -> Evidence | None:
    equation = step.equation
    world = derivation.worlds.of_values(equation) if equation.largest > 1 else FREE
    if step.names.isdisjoint(world) or not is_identity(equation, world):
        return None
    sources = derivation.worlds.sources(sorted(step.names), world)
    if any(_SUPPOSED.search(derivation.steps.get(each, step).words) for each in sources):
        return None
    if not (derivation.come_before(sources, step) and _is_precise(equation, world)):
        return None
    return Evidence("it holds with {}", tuple(each.latex for each in sources))
