"""The labels of states, as they are written."""

from flint import fmpq

from claimbook.algebra.errors import undefined, unreadable
from claimbook.algebra.statements.chains import read_tree
from claimbook.algebra.tree.nodes import Name, Negative, Node, Number, Parens
from claimbook.algebra.tree.parser import Parser
from claimbook.algebra.tree.shapes import as_quotient, unwrapped
from claimbook.algebra.values.kinds import Label, Value
from claimbook.latex.tokens import tokenize


def read_state(latex: str) -> Value:
    """A number, a word, or a tuple of them."""
    if len(tokenize(latex).texts) > 1 and latex.replace(" ", "").isalpha():
        return Label(" ".join(latex.split()))
    return state_of(read_tree(latex, Parser.expression))


def state_of(node: Node) -> Value:
    if isinstance(node, Parens) and len(node.elements) > 1:
        return tuple(map(_label, node.elements))
    return _label(node)


def _label(node: Node) -> Value:
    node = unwrapped(node)
    return Label(node.full) if isinstance(node, Name) else _number(node)


def _number(node: Node) -> fmpq:
    if isinstance(node, Negative):
        return -_number(node.operand)
    if isinstance(node, Number):
        return node.value
    if quotient := as_quotient(node):
        top, bottom = map(_number, quotient)
        if not bottom:
            raise undefined("division by zero")
        return top / bottom
    raise unreadable(r"a state is a number, a letter, a word in \text, or a tuple of them")
