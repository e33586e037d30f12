"""From the formulas of a text to what can be said of each of their links."""

from cmath import isclose
from collections.abc import Callable, Iterator, Sequence
from string import ascii_letters
from typing import NamedTuple

from claimbook.derivations.equations import EquationChain, chains_of
from claimbook.derivations.evidence import evidence_for
from claimbook.derivations.expressions import EULER, IMAGINARY, PI, Letter, parts
from claimbook.derivations.points import NO_VALUE, Sample
from claimbook.derivations.reading import function_letters
from claimbook.derivations.steps import Derivation, Occurrence
from claimbook.derivations.suspicion import Suspicion
from claimbook.verdict import Link


class Followed(NamedTuple):
    links: tuple[Link, ...]
    """All of a formula's, including those that stay `unchecked`."""
    is_whole: bool
    """The formula says nothing besides."""


def follow(formulas: Sequence[Occurrence], knows: Callable[[str], bool]) -> dict[int, Followed]:
    """By their number, the formulas that have a `tested` or a `suspect` link."""
    functions = function_letters(" ".join(each.latex for each in formulas))
    derivation = Derivation(formulas, functions, knows)
    suspicion = Suspicion(derivation)

    def links_of(chain: EquationChain) -> Iterator[Link]:
        for equation, (latex, offset) in zip(chain.links, chain.written, strict=True):
            if equation and (evidence := evidence_for(equation, derivation)):
                yield Link(latex, "tested", reason=str(evidence), offset=offset, evidence=evidence)
            elif equation and (advice := suspicion.advice.get(equation)):
                yield Link(latex, "suspect", reason=advice, offset=offset)
            else:
                yield Link(latex, "unchecked", offset=offset)

    found = {}
    for number, (chains, is_whole) in enumerate(derivation.formulas):
        links = tuple(link for chain in chains for link in links_of(chain))
        if any(link.holds is not None for link in links):
            found[number] = Followed(links, is_whole)
    return found


def names_cancel(latex: str) -> bool:
    """Whether each side of an equation has one value, whatever its names stand for."""
    chains, is_whole = chains_of(latex, frozenset(ascii_letters))
    links = [link for chain in chains for link in chain.links]
    sides = [side for link in links if link for side in link.sides]
    leaves = (part for side in sides for part in parts(side))
    if any(isinstance(leaf, Letter) and leaf.name in (PI, EULER, IMAGINARY) for leaf in leaves):
        return False  # the item may have declared it
    try:
        values = [(side.at(Sample(0)), side.at(Sample(1))) for side in sides]
    except NO_VALUE:
        return False
    return is_whole and bool(links) and all(links) and all(isclose(a, b) for a, b in values)
