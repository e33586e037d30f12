"""Which links are analysis. The rest of this package is imported only when one is found."""

from itertools import pairwise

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
from claimbook.algebra.tree.shapes import unsigned, usual
from claimbook.algebra.values.kinds import Infinity

RELATIONS = frozenset({"=", r"\approx", "<", r"\le", ">", r"\ge"})
SPECIAL_FUNCTIONS = (r"\Gamma", r"\Gamma'", r"\Phi", r"\zeta", "B")
_OPERATORS = (nodes.Derivative, nodes.Integral, nodes.Antiderivative, nodes.Limit, nodes.Evaluated)
SMALL_LETTERS = frozenset([*"xyztuvwh", r"\theta", r"\epsilon", r"\varepsilon"])
"""The usual variables of a series expansion."""
_CURVES = (nodes.Call, nodes.Logarithm, nodes.Root, nodes.Power, nodes.Fraction, nodes.Term)
_ORDERS = ("O", r"\mathcal{O}", "o")


def is_analysis(trees: list[Node]) -> bool:
    for part in (part for tree in trees for part in walk(tree)):
        if isinstance(part, _OPERATORS):
            return True
        match part:
            case nodes.BigOperator(_, nodes.Clause((nodes.Onwards(),))) | Primed():
                return True
            case nodes.FromTo(last=last) if _is_open(last):
                return True
            case nodes.Adjacent(factors):
                for head, brackets in pairwise(factors):
                    is_special = isinstance(head, Unknown) and head.name in SPECIAL_FUNCTIONS
                    if is_special or tables.event(head, brackets):
                        return True
            case nodes.Power(Reference(_, (meaning, *_)), nodes.Parens((nodes.Number(),))):
                if meaning.declaration.parameters:
                    return True
            case Subscripted() if partial_in(part):
                return True
            case nodes.Power(Unknown(r"\Phi" | r"\Gamma")):
                return True
            case Unknown() | nodes.Power() if (found := tables.variate(part)) and found.has_level:
                return True
    return any(map(remainder_in, trees))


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


def _is_open(last: Node) -> bool:
    return last == nodes.Constant(Infinity(1)) or any(isinstance(n, Unknown) for n in walk(last))


def has_power_of_e(trees: list[Node]) -> bool:
    powers = (part for tree in trees for part in walk(tree) if isinstance(part, nodes.Power))
    return any(each.base == Unknown("e") for each in powers)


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
