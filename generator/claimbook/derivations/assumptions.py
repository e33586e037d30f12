"""What a text's terms of a sequence, and its `P(13,5)`, are likely to mean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from claimbook.derivations.equations import Equation
from claimbook.derivations.expressions import (
    Applied,
    Digits,
    Expression,
    Letter,
    Operation,
    numeral,
    with_letters,
)
from claimbook.derivations.points import Definition, Equality, World, is_identity
from claimbook.derivations.worlds import Worlds
from claimbook.verdict import Evidence

_N, _K = Letter("n"), Letter("k")
_CHOICES = Operation("binomial", (_N, _K))
_COUNTING = {
    "C": Definition(("n", "k"), _CHOICES),
    "P": Definition(("n", "k"), Operation("*", (_CHOICES, Operation("!", (_K,))))),
}
_SMALLEST_COUNT = 100
"""A smaller number is one digit from the value of some other function too often."""
_TERM = re.compile(r"(.+)_\{(?:(\d{1,2})|([a-z])([-+]\d)?)\}")
"""A term of a sequence: its name, and then a number, as in `a_3`, or a letter and a shift."""


class Assumption(NamedTuple):
    world: World
    evidence: Evidence
    """Its words go on from "it holds"."""
    may_accuse: bool
    """It is sure enough for an equation that fails under it to be suspect."""


class _Rule(NamedTuple):
    """A formula for the terms of a sequence, with the shift of each term that it names."""

    equation: Equation
    letter: str
    shifts: dict[str, int]


class Assumptions:
    def __init__(self, equations: Iterable[Equation], worlds: Worlds) -> None:
        self._equations, self._worlds = [*equations], worlds
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        self._numbers: dict[str, set[int]] = defaultdict(set)
        for equation in self._equations:
            terms = [found for name in equation.letters if (found := _TERM.fullmatch(name))]
            for found in terms:
                self._numbers[found[1]].update([int(found[2])] if found[2] else [])
            if terms and (rule := _as_rule(equation, terms)):
                self._rules[terms[0][1]].append(rule)

    def of(self, equation: Equation) -> Iterator[Assumption]:
        if equation.functions and not equation.letters and _only_counts(equation):
            words = "if P(n,k) and C(n,k) count arrangements and choices"
            yield Assumption(_COUNTING, Evidence(words), equation.largest >= _SMALLEST_COUNT)
        terms = [*map(_TERM.fullmatch, equation.letters)] if self._rules else []
        numbered = [(found[1], int(found[2])) for found in terms if found and found[2]]
        if numbered and (rules := self._rules.get(numbered[0][0])):
            rule, *others = rules
            formula = rule.equation.right
            is_alone = all(is_identity(Equality(formula, each.equation.right)) for each in others)
            if is_alone and self._equations.index(rule.equation) < self._equations.index(equation):
                yield from self._by_rule(rule, *max(numbered, key=lambda each: each[1]), equation)

    def _by_rule(
        self, rule: _Rule, base: str, highest: int, equation: Equation
    ) -> Iterator[Assumption]:
        """The highest term follows from those that the text gives, or from its first ones only."""
        shifts, numbers = rule.shifts.values(), self._numbers[base]
        first = min(numbers) + max(shifts) - min(shifts)
        derived = {
            f"{base}_{{{number}}}": Definition((), _instance(rule, base, number - max(shifts)))
            for number in range(first, highest + 1)
        }
        given = self._worlds.of_values(equation)
        evidence = Evidence("by {}", (rule.equation.latex,))
        # A rule often starts one term later than it could.
        is_data = highest <= first and equation.is_solved and len(equation.numerals) == 1
        if derived and derived.keys() & {*equation.letters}:
            asked = f"{base}_{{{highest}}}"
            own = {asked: derived[asked]}
            yield Assumption({**derived, **given, **own}, evidence, not is_data)
            yield Assumption({**given, **derived}, evidence, False)


def _only_counts(equation: Equation) -> bool:
    return all(
        part.name in _COUNTING and _is_n_and_k(part.operands)
        for part in equation.parts
        if isinstance(part, Applied)
    )


def _is_n_and_k(operands: tuple[Expression, ...]) -> bool:
    whole = [each.rough for each in operands if isinstance(each, Digits) and each.digits.isdigit()]
    return len(operands) == len(whole) == 2 and whole[0] >= whole[1] >= 2


def _as_rule(equation: Equation, terms: list[re.Match[str]]) -> _Rule | None:
    """`u_n=u_{n-1}+5u_{n-2}` or `a_n=3n+1`: one sequence, with its latest term on the left."""
    head, *earlier = terms
    general = [found for found in terms if found[3]]
    if equation.left != Letter(head[0]) or not head[3]:
        return None
    if any((found[1], found[3]) != (head[1], head[3]) for found in general):
        return None
    shifts = {found[0]: int(found[4] or 0) for found in general}
    is_latest = max(shifts.values()) == shifts[head[0]]
    depends = any(found[3] for found in earlier) or head[3] in equation.letters
    return _Rule(equation, head[3], shifts) if is_latest and depends else None


def _instance(rule: _Rule, base: str, index: int) -> Expression:
    terms = {name: Letter(f"{base}_{{{index + shift}}}") for name, shift in rule.shifts.items()}
    return with_letters(rule.equation.right, {**terms, rule.letter: numeral(str(index))})
