"""From the formulas of a text to what can be said of each of their links."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from claimbook.derivations.equations import EquationChain
from claimbook.derivations.evidence import evidence_for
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
