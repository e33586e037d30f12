"""The equations of a text in order, and the ways in which two of them can agree."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from claimbook.derivations.assumptions import Assumptions
from claimbook.derivations.chains import EquationChain, chains_of, may_have_equations
from claimbook.derivations.equations import Equation
from claimbook.derivations.points import FREE, Sample, World, gap, holds, is_identity, solutions
from claimbook.derivations.worlds import Worlds

MAX_STEPS = 300
"""The most equations of one item that are followed."""
_REACH = 12
"""How many chains apart two equations can be and still be compared."""
_OPENING_CHAINS = 4
"""So many are taken to state the problem, and can be compared with any later equation."""
_SAMPLES = 4
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_ONLY_JOINS = re.compile(r"[\s,;]*(?:,|and|or)[\s,]*")
_A_CURVE = re.compile(
    r"\b(?:bounded|intercepts?|symmetric|symmetry|asymptotes?)\b[^.]*\Z", re.IGNORECASE
)


class Occurrence(NamedTuple):
    """A formula with its macros expanded, and the words since the formula before it."""

    latex: str
    words: str


class OpenEquation:
    """An equation that is no identity, with the number of its chain and the words before it.

    The words go back to the start of the sentence, and a `§` stands for each formula among them.
    """

    def __init__(self, equation: Equation, chain: int, words: str) -> None:
        self.equation, self.chain, self.words = equation, chain, words
        self.names = equation.functions.union(equation.letters)
        self._solutions: dict[tuple[str, ...], list[Sample]] = {}

    def solutions(self, world: World = FREE) -> list[Sample]:
        if self.equation.has_range:
            return []  # its letters are whole numbers, which no search would hit
        key = tuple(world)
        if key not in self._solutions:
            self._solutions[key] = list(solutions(self.equation, world))
        return self._solutions[key]

    @cached_property
    def gaps(self) -> list[complex]:
        """Left minus right at the points that all equations share; empty if one has no value."""
        found = [gap(self.equation, Sample(seed)) for seed in range(_SAMPLES)]
        return [] if None in found else [each for each in found if each is not None]

    def is_multiple_of(self, other: "OpenEquation") -> bool:
        """Whether left minus right is the same in both, but for a constant factor."""
        if not (self.names == other.names and self.gaps and other.gaps):
            return False
        (a, b, *_), (c, d, *_) = self.gaps, other.gaps
        return abs(a * d - b * c) <= 1e-9 * abs(a * d)

    def agrees_with(self, other: "OpenEquation", world: World = FREE) -> bool:
        """Whether some solution of one solves the other. To drop a root or to square is no slip."""
        if world and (is_identity(self.equation, world) or is_identity(other.equation, world)):
            return False
        return any(holds(other.equation, point) for point in self.solutions(world)) or any(
            holds(self.equation, point) for point in other.solutions(world)
        )


class Derivation:
    def __init__(
        self,
        formulas: Iterable[Occurrence],
        functions: frozenset[str],
        knows: Callable[[str], bool],
    ) -> None:
        """Equations with a name that it `knows` are left to the exact checker."""
        self.formulas: dict[int, tuple[list[EquationChain], bool]] = {}
        """What `chains_of` gave for each formula that has a chain, by its place in the text."""
        self.steps: dict[Equation, OpenEquation] = {}
        self.identities: set[Equation] = set()
        self._ends: list[OpenEquation] = []
        self._prose: list[tuple[int, str]] = []
        """The words between formulas, each with the number of the chain that comes next."""
        self._near: dict[int, list[OpenEquation]] = {}
        self._knows, self._chains = knows, 0
        words = ""
        for number, (latex, before) in enumerate(formulas):
            words += f" {before}"
            self._prose.append((self._chains, before))
            is_read = latex and len(self.steps) < MAX_STEPS and may_have_equations(latex)
            chains, is_whole = chains_of(latex, functions) if is_read else ([], False)
            for chain in chains:
                words = "" if self._add(chain, f"{words} {chain.words}") else f"{words} §"
            if chains:
                self.formulas[number] = chains, is_whole
            else:
                words += " §"

    def _add(self, chain: EquationChain, words: str) -> bool:
        """Returns whether the chain had any step."""
        count = len(self.steps)
        if self.steps and _ONLY_JOINS.fullmatch(words):  # the words before a list go for all of it
            words = next(reversed(self.steps.values())).words[-200:] + words
        words = words.rpartition(".")[2]  # only its own sentence matters
        for equation in filter(None, chain.links):
            if step := self._step(equation, words):
                self.steps[equation] = step
        if chain.ends and (step := self._step(chain.ends, words)):
            self._ends.append(step)
        self._chains += len(self.steps) > count
        return len(self.steps) > count

    def _step(self, equation: Equation, words: str) -> OpenEquation | None:
        """None for an equation that is not open. An identity is noted as one."""
        names = (*equation.letters, *equation.functions)
        if any(self._knows(name.partition("_")[0].lstrip("#")) for name in names):
            return None
        if is_identity(equation):
            self.identities.add(equation)
            return None
        if _A_CURVE.search(words):
            return None  # there `x=3` is a line, and no value
        is_open = (names or equation.is_complex) and gap(equation, Sample(0)) is not None
        return OpenEquation(equation, self._chains, words) if is_open else None

    @cached_property
    def witnesses(self) -> list[OpenEquation]:
        """The steps, and each chain's first side against its last."""
        return [*self.steps.values(), *self._ends]

    @cached_property
    def worlds(self) -> Worlds:
        return Worlds(step.equation for step in self.witnesses)

    @cached_property
    def assumptions(self) -> Assumptions:
        return Assumptions((step.equation for step in self.witnesses), self.worlds)

    def come_before(self, equations: Iterable[Equation], step: OpenEquation) -> bool:
        return {each.equation for each in self.witnesses if each.chain < step.chain} >= {*equations}

    def is_given_afresh(self, digits: str, sources: list[Equation], step: OpenEquation) -> bool:
        """Whether the words state this number somewhere between a source and the step."""
        first = min(each.chain for each in self.witnesses if each.equation in sources)
        between = (words for chain, words in self._prose if first < chain <= step.chain)
        return any(
            number.replace(",", "") == digits
            for words in between
            for number in _NUMBER.findall(words)
        )

    def near(self, step: OpenEquation) -> list[OpenEquation]:
        """The equations of other chains that it can be compared with, the nearest first."""
        own = step.chain
        if own not in self._near:
            opening = min(_OPENING_CHAINS, own)
            others = [
                other
                for other in self.witnesses
                if 0 < abs(other.chain - own) <= _REACH or other.chain < opening
            ]
            self._near[own] = sorted(others, key=lambda other: abs(other.chain - own))
        return self._near[own]
