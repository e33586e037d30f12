"""From the formulas of a text to what can be said of each of their links."""

from cmath import isclose
from collections.abc import Callable, Sequence
from string import ascii_letters
from typing import NamedTuple

from claimbook.derivations.chains import chains_of
from claimbook.derivations.equations import Equation
from claimbook.derivations.evidence import evidence_for
from claimbook.derivations.expressions import EULER, IMAGINARY, PI, Letter, parts
from claimbook.derivations.points import NO_VALUE, Sample
from claimbook.derivations.reading import function_letters
from claimbook.derivations.steps import Derivation, Occurrence
from claimbook.derivations.suspicion import Suspicion
from claimbook.verdict import Link


class Followed(NamedTuple):
    links: tuple[Link, ...]
    """All the links of a formula, including those that stay `unchecked`."""
    is_whole: bool
    """The formula says nothing besides these links."""


def follow(formulas: Sequence[Occurrence], knows: Callable[[str], bool]) -> dict[int, Followed]:
    """The formulas that have a `tested` or a `suspect` link, by their place in `formulas`.

    `knows` tells whether a name is declared.
    """
    functions = function_letters(" ".join(each.latex for each in formulas))
    derivation = Derivation(formulas, functions, knows)
    suspicion = Suspicion(derivation)

    def judged(equation: Equation | None, latex: str, offset: int) -> Link:
        if equation and (evidence := evidence_for(equation, derivation)):
            return Link(latex, "tested", reason=str(evidence), offset=offset, evidence=evidence)
        if equation and (advice := suspicion.advice.get(equation)):
            return Link(latex, "suspect", reason=advice, offset=offset)
        return Link(latex, "unchecked", offset=offset)

    found = {}
    for number, (chains, is_whole) in derivation.formulas.items():
        links = tuple(
            judged(equation, *written)
            for chain in chains
            for equation, written in zip(chain.links, chain.written, strict=True)
        )
        if any(link.holds is not None for link in links):
            found[number] = Followed(links, is_whole)
    return found


def names_cancel(latex: str) -> bool:
    """Whether each side of an equation has one value, whatever its names stand for."""
    chains, is_whole = chains_of(latex, frozenset(ascii_letters))
    links = [link for chain in chains for link in chain.links]
    sides = [side for link in links if link for side in link.sides]
    leaves = parts(*sides)
    if any(isinstance(leaf, Letter) and leaf.name in (PI, EULER, IMAGINARY) for leaf in leaves):
        return False  # the item may have declared it
    try:
        values = [(side.at(Sample(0)), side.at(Sample(1))) for side in sides]
    except NO_VALUE:
        return False
    return is_whole and bool(links) and all(links) and all(isclose(a, b) for a, b in values)
