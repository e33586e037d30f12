"""What two written terms have in common, with a numbered hole wherever they differ."""

from collections.abc import Sequence

from msgspec.structs import replace

from claimbook.algebra.tree.nodes import (
    DOTS,
    Adjacent,
    Alone,
    Binomial,
    Constant,
    Entry,
    Fenced,
    Fraction,
    Name,
    Negative,
    Node,
    Parens,
    Root,
    Subject,
    Suffixed,
    Sum,
    Term,
    children,
    with_children,
)
from claimbook.algebra.values.kinds import Value

_SHAPES = (Fraction, Binomial, Root, Fenced, Suffixed, Term, Adjacent, Parens, Sum, Name, Alone)


class _Hole(Node, frozen=True):
    index: int


def template_of(first: Node, last: Node) -> tuple[Node, list[tuple[Node, Node]]]:
    """The template, and for each of its holes what the two terms have there."""
    pairs: list[tuple[Node, Node]] = []

    def common(a: Node, z: Node) -> Node:
        if a == z:
            return a
        if _same_shape(a, z):
            others = iter(children(z))
            return with_children(_unspelled(a), lambda part: common(part, next(others)))
        pairs.append((a, z))
        return _Hole(len(pairs) - 1)

    return common(first, last), pairs


def _unspelled(node: Node) -> Node:
    """`a_1` and `a_9` differ in their indices only, and not also in how those are spelled."""
    if isinstance(node, Subject):
        return replace(node, written="#")
    return replace(node, subscript="#") if isinstance(node, Name | Entry) else node


def _same_shape(a: Node, b: Node) -> bool:
    if isinstance(a, Negative) and isinstance(b, Negative):
        return _same_shape(a.operand, b.operand)
    if not isinstance(a, _SHAPES) or not children(a):
        return False
    hollow_a, hollow_b = (with_children(_unspelled(each), lambda _: DOTS) for each in (a, b))
    return hollow_a == hollow_b


def holes_in(template: Node, term: Node) -> list[Node] | None:
    """What a term has in each hole; none if it does not fit the template."""
    if isinstance(template, _Hole):
        return [term]
    if not _same_shape(template, term):
        return [] if template == term else None
    found = list(map(holes_in, children(template), children(term)))
    return None if None in found else [node for each in found for node in each or ()]


def with_holes(template: Node, parts: Sequence[Node]) -> Node:
    if isinstance(template, _Hole):
        return parts[template.index]
    return with_children(template, lambda part: with_holes(part, parts))


def filled(template: Node, values: Sequence[Value]) -> Node:
    return with_holes(template, [*map(Constant, values)])
