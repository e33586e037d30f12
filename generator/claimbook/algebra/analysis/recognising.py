"""Which links are analysis. The rest of this package is imported only when one is found."""

from flint import fmpq

from claimbook.algebra.names.resolving import Primed, Unknown
from claimbook.algebra.tree import nodes
from claimbook.algebra.tree.nodes import Node, walk
from claimbook.algebra.values.kinds import Infinity

RELATIONS = frozenset({"=", r"\approx", "<", r"\le", ">", r"\ge"})
_SPECIAL_FUNCTIONS = (r"\Gamma", r"\Phi", r"\zeta")
_OPERATORS = (nodes.Derivative, nodes.Integral, nodes.Antiderivative, nodes.Limit, nodes.Evaluated)


def is_analysis(trees: list[Node]) -> bool:
    for part in (part for tree in trees for part in walk(tree)):
        match part:
            case nodes.BigOperator(_, nodes.Clause((nodes.Onwards(),))) | Primed():
                return True
            case nodes.FromTo(last=nodes.Constant(Infinity())):
                return True
            case Unknown(name) if name in _SPECIAL_FUNCTIONS:
                return True
        if isinstance(part, _OPERATORS):
            return True
    return remainder_in(trees[1]) is not None


def has_power_of_e(trees: list[Node]) -> bool:
    powers = (part for tree in trees for part in walk(tree) if isinstance(part, nodes.Power))
    return any(each.base == Unknown("e") for each in powers)


def remainder_in(tree: Node) -> tuple[Node, str, fmpq] | None:
    """The polynomial, the variable and the order of `1+x+O(x^2)`."""
    match tree:
        case nodes.Sum((*terms, nodes.Adjacent((Unknown("O"), nodes.Parens((size,)))))):
            match size:
                case nodes.Power(Unknown("x" | "t" | "h" as name), nodes.Number(_, order)):
                    return nodes.Sum(tuple(terms)), name, order
    return None
