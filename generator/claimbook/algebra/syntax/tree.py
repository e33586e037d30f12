"""Syntax trees, and what can be said of them without evaluating anything."""

from collections.abc import Iterator

from flint import fmpq, fmpz
from msgspec import Struct

from claimbook.algebra.values import ZERO, Value


class Node(Struct, frozen=True, gc=False):
    """One construct. `evaluation.table` lists the kinds and says what each means."""

    kind: str
    args: "tuple[Node, ...]" = ()
    text: str = ""
    """A name, an operator, or the digits of a number."""
    tag: str = ""
    """For a name, its subscript as written; `args` is the same subscript as expressions."""
    words: tuple[str, ...] = ()
    """The operators between `args`, or the variables that this node binds."""
    value: Value = ZERO


DOTS = Node("dots")
NAMES = ("name", "word")
"""A word is a run of letters: one name if it is declared, and otherwise a product."""
POSTFIX = ("power", "postfix", "entry")
"""Kinds whose first argument is the thing that they follow."""


def constant(value: Value) -> Node:
    return Node("value", value=value)


def subscripted(base: str, tag: str) -> str:
    return f"{base}_{{{tag}}}" if tag else base


def full_name(node: Node) -> str:
    return subscripted(node.text, node.tag)


def core(node: Node) -> Node:
    """What is left without powers, factorials and subscripts."""
    while node.kind in POSTFIX:
        node = node.args[0]
    return node


def with_core(node: Node, replacement: Node) -> Node:
    if node.kind not in POSTFIX:
        return replacement
    inner = with_core(node.args[0], replacement)
    return Node(node.kind, (inner, *node.args[1:]), node.text, node.tag)


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(node.args)


def height(node: Node) -> int:
    return 1 + max(map(height, node.args), default=0)


def free_names(node: Node, bound: frozenset[str] = frozenset()) -> dict[str, None]:
    """In order of appearance. Subscripts are left out: `a_n` is a use of `a`."""
    found: dict[str, None] = {}
    pending = [(node, bound)]
    while pending:
        node, bound = pending.pop()
        if node.kind == "word" and not bound.isdisjoint(node.text):
            found.update((letter, None) for letter in node.text if letter not in bound)
        elif node.kind in NAMES:
            if node.text not in bound and full_name(node) not in bound:
                found[node.text] = None
        else:
            if node.kind in ("big", "builder", "integral"):
                bound = bound.union(node.words)
            if node.kind == "power" and node.args[1].text == "T":
                pending.append((node.args[0], bound))  # a transpose
                continue
            pending.extend((child, bound) for child in reversed(node.args))
    return found


def mentions(node: Node, name: str) -> bool:
    """Whether the name may occur anywhere in the tree, subscripts included."""
    return any(
        (part.kind == "word" and name in part.text)
        or (part.kind in NAMES and name in (part.text, full_name(part)))
        for part in walk(node)
    )


def unsigned(node: Node) -> Node:
    return node.args[0] if node.kind == "negative" else node


def is_integer(node: Node) -> bool:
    return node.kind == "number" and "." not in node.text


def is_number(node: Node) -> bool:
    """A number as it would be written in a result: signed, a fraction, a percentage."""
    node = unsigned(node)
    if node.text == "frac" or (node.kind == "term" and node.words == ("/",)):
        return all(unsigned(part).kind == "number" for part in node.args)
    if node.kind == "postfix" and node.text == "percent":
        node = node.args[0]
    return node.kind == "number"


def is_literal(node: Node) -> bool:
    """A number, or a tuple, set or matrix of literals."""
    if node.kind in ("paren", "set", "matrix", "row", "interval"):
        return all(map(is_literal, node.args))
    return is_number(node)


def number_node(digits: str) -> Node:
    if len(digits) < 19 and "." not in digits:
        return Node("number", (), digits, "", (), fmpq(int(digits)))
    whole, _, decimals = digits.partition(".")
    return Node("number", (), digits, value=fmpq(fmpz(whole + decimals), 10 ** len(decimals)))
