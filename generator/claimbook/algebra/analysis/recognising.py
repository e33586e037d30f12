"""Which links are analysis. The rest of this package is imported only when one is found."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Literal

from claimbook.algebra.analysis import tables
from claimbook.algebra.names.resolving import (
    Primed,
    Reference,
    Subscripted,
    Unexpanded,
    Unknown,
    Variable,
)
from claimbook.algebra.tree import nodes
from claimbook.algebra.tree.nodes import Node, walk
from claimbook.algebra.tree.shapes import ungrouped, unsigned, usual
from claimbook.algebra.values.kinds import Infinity

RELATIONS = frozenset({"=", r"\approx", "<", r"\le", ">", r"\ge"})
SPECIAL_FUNCTIONS = (r"\Gamma", r"\Gamma'", r"\Phi", r"\zeta", "B")
SMALL_LETTERS = frozenset([*"xyztuvwh", r"\theta", r"\epsilon", r"\varepsilon"])
"""The usual variables of a series expansion."""
_CURVES = (nodes.Call, nodes.Logarithm, nodes.Root, nodes.Power, nodes.Fraction, nodes.Term)
_ORDERS = ("O", r"\mathcal{O}", "o")
_E = Unknown("e")


def belongs(trees: Sequence[Node], relation: str = "=") -> Literal["surely", "perhaps"] | None:
    r"""Whether the resolved sides of a link are analysis.

    An integral surely is. `e^2` perhaps is, as is `\sin x\approx x`: they have other meanings too.
    """
    has_power_of_e = False
    for tree in trees:
        for part in walk(tree):
            if (is_sign := _SIGNS.get(type(part))) and is_sign(part):
                return "surely"
            has_power_of_e = has_power_of_e or (type(part) is nodes.Power and part.base == _E)
        if remainder_in(tree):
            return "surely"
    is_approximation = relation == r"\approx" and may_be_first_terms(*trees)
    return "perhaps" if has_power_of_e or is_approximation else None


def _is_endless(node: nodes.BigOperator) -> bool:
    return [*map(type, node.clause.steps)] == [nodes.Onwards]


def _has_open_end(node: nodes.FromTo) -> bool:
    last = node.last
    return last == nodes.Constant(Infinity(1)) or any(isinstance(n, Unknown) for n in walk(last))


def _applies_special_function(node: nodes.Adjacent) -> bool:
    return any(
        head.name in SPECIAL_FUNCTIONS or tables.event(head, brackets)
        for head, brackets in pairwise(node.factors)
        if type(head) is Unknown
    )


def _is_quantile(node: Node) -> bool:
    return (found := tables.variate(node)) is not None and found.has_level


def _is_special_power(node: nodes.Power) -> bool:
    r"""`f^{(3)}` of a declared function, `\Phi^{-1}`, or a quantile of `\chi^2`."""
    match node.base:
        case Unknown(name):
            return name in (r"\Phi", r"\Gamma") or ("_" in name and _is_quantile(node))
        case Reference(_, (meaning, *_)) if meaning.declaration.parameters:
            return isinstance(ungrouped(node.exponent), nodes.Number)
    return False


def partial_in(node: Node) -> tuple[Reference, list[str]] | None:
    """The declared function of `f_{xy}`, and the parameters that it is differentiated by."""
    match node:
        case Subscripted(_, Reference(_, (meaning,)) as function, _, indices, pair):
            letters = [
                each.name for each in pair or indices if isinstance(each, Unknown | Variable)
            ]
            own = meaning.declaration.variables
            if len(letters) == len(pair or indices) and len(own) > 1 and set(letters) <= set(own):
                return function, letters
    return None


_ALWAYS = (nodes.Derivative, nodes.Integral, nodes.Antiderivative, nodes.Limit, nodes.Evaluated)
_SIGNS: dict[type[Node], Callable[[Any], object]] = {
    **dict.fromkeys((*_ALWAYS, Primed), lambda _: True),
    nodes.BigOperator: _is_endless,
    nodes.FromTo: _has_open_end,
    nodes.Adjacent: _applies_special_function,
    nodes.Power: _is_special_power,
    Subscripted: partial_in,
    Unknown: lambda node: "_" in node.name and _is_quantile(node),
}
"""For each kind of node, whether one of them shows that its link is analysis."""


def may_be_first_terms(function: Node, terms: Node) -> bool:
    r"""For `\approx` between a curve and a polynomial, which otherwise has many meanings."""
    parts = [*walk(terms)]
    has_variable = any(isinstance(part, Unknown) and part.name in SMALL_LETTERS for part in parts)
    has_decimals = any(isinstance(part, nodes.Number) and "." in part.digits for part in parts)
    is_curved = any(isinstance(part, _CURVES) for part in walk(function))
    return has_variable and is_curved and not has_decimals and function != terms


def remainder_in(tree: Node) -> tuple[tuple[Node, ...], Node] | None:
    """The terms of `1+x+O(x^2)` or `1+x+\\dots`, and what stands for the rest."""
    match usual(tree):
        case nodes.Sum((*terms, nodes.Adjacent((Unknown(name), nodes.Parens((_,)))) as rest)):
            return (tuple(terms), rest) if name in _ORDERS else None
        case Unexpanded(written, (*terms, last)) if unsigned(last) == nodes.DOTS:
            return (tuple(terms), nodes.DOTS) if written.dotted.operator == "+" else None
    return None
