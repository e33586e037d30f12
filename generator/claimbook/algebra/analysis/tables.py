r"""What a statistics course looks up in tables: `t_{0.975,11}` and `P(\chi^2_2>4.2)`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from flint import fmpq

from claimbook.algebra.builtins import distributions
from claimbook.algebra.names.resolving import Unknown
from claimbook.algebra.readings import Question, choose
from claimbook.algebra.tree import nodes
from claimbook.algebra.tree.nodes import Node
from claimbook.algebra.values.kinds import ONE, ZERO, Scalar
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.numbers.irrational import Number

_NAME = re.compile(r"([tTzZF]|\\chi)(?:_\{((?:\d*\.?\d+[,;])*\d*\.?\d+)\})?")
_TAIL = Question("books differ on which tail this level is in: use a built-in quantile", 3, usual=2)
"""The upper quantile, the lower one, and then the level shared between two tails."""
_TWO = nodes.number("2")
_PROBABILITIES = (Unknown("P"), Unknown("Pr"), Unknown(r"\mathbb{P}"))


class _Law(NamedTuple):
    parameters: int
    cdf: Callable[..., Scalar]
    quantile: Callable[..., Scalar]


_LAWS = {
    "z": _Law(0, distributions.normcdf, distributions.norminv),
    "t": _Law(1, distributions.tcdf, distributions.tinv),
    r"\chi": _Law(1, distributions.chisqcdf, distributions.chisqinv),
    "f": _Law(2, distributions.fcdf, distributions.finv),
}


class Variate(NamedTuple):
    """A letter that names a law, with the numbers of its subscript."""

    name: str
    law: _Law
    numbers: list[fmpq]

    @property
    def has_level(self) -> bool:
        return any(0 < each < 1 for each in self.numbers)

    def quantile(self, *more: fmpq) -> Number | None:
        levels = [each for each in self.numbers if 0 < each < 1]
        others = [each for each in self.numbers if each >= 1] + list(more)
        if len(levels) != 1 or 1 < 4 * levels[0] < 3 or len(others) != self.law.parameters:
            return None
        tail = min(levels[0], 1 - levels[0])
        level = (1 - tail, tail, 1 - tail / 2)[choose(_TAIL)]
        return scalars.number(self.law.quantile(level, *others))


def variate(node: Node) -> Variate | None:
    """The law that a name such as `t_{0.975,11}` refers to, if it is such a name."""
    is_squared = False
    if isinstance(node, nodes.Power) and node.exponent == _TWO:
        node, is_squared = node.base, True
    found = _NAME.fullmatch(node.name) if isinstance(node, Unknown) else None
    if not found or is_squared != (found[1] == r"\chi"):
        return None
    numbers = [nodes.number(each).value for each in re.split("[,;]", found[2] or "") if each]
    return Variate(found[1], _LAWS[found[1].lower()], numbers)


def event(head: Node, brackets: Node) -> tuple[Variate, nodes.Chain, int] | None:
    """The law in a probability, the inequalities about it, and its place among their sides."""
    match brackets:
        case nodes.Parens((nodes.Chain(sides, relations, None) as chain,)) if (
            head in _PROBABILITIES
        ):
            if {"<", r"\le"}.issuperset(relations) or {">", r"\ge"}.issuperset(relations):
                for at, side in enumerate(sides):
                    found = variate(_without_bars(side))
                    is_between = at < 2 and len(sides) - at <= 2
                    if found and is_between and len(found.numbers) == found.law.parameters:
                        return found, chain, at
    return None


def _without_bars(side: Node) -> Node:
    return side.operands[0] if isinstance(side, nodes.Fenced) and side.fence == "bars" else side


def probability(
    law: Variate, chain: nodes.Chain, at: int, value: Callable[[Node], Number]
) -> Number:
    def cdf(x: Scalar) -> Scalar:
        return law.law.cdf(x, *law.numbers)

    def up_to(bound: Node) -> Scalar:
        x = value(bound)
        if _without_bars(chain.sides[at]) is chain.sides[at]:
            return cdf(x)
        return scalars.subtract(cdf(x), cdf(scalars.negate(x))) if scalars.sign(x) > 0 else ZERO

    below, above = chain.sides[:at], chain.sides[at + 1 :]
    if chain.relations[0] in (">", r"\ge"):
        below, above = above, below
    found = scalars.subtract(up_to(*above) if above else ONE, up_to(*below) if below else ZERO)
    return scalars.number(found) if scalars.sign(found) > 0 else ZERO
