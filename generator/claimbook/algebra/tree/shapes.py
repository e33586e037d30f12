"""What can be said of a tree as it is written, without evaluating anything."""

from msgspec.structs import replace

from claimbook.algebra.tree.nodes import (
    Adjacent,
    BigOperator,
    Chain,
    Comprehension,
    Either,
    Evaluated,
    Fraction,
    Grid,
    Integral,
    IntervalOf,
    Limit,
    Name,
    Negative,
    Node,
    Number,
    Parens,
    Postfix,
    Power,
    Quantity,
    Row,
    SetOf,
    Suffixed,
    Term,
    Word,
    children,
    walk,
)


def core(node: Node) -> Node:
    """What is left without powers, factorials and subscripts."""
    while isinstance(node, Suffixed):
        node = node.base
    return node


def with_core(node: Node, replacement: Node) -> Node:
    if isinstance(node, Suffixed):
        return replace(node, base=with_core(node.base, replacement))
    return replacement


def unsigned(node: Node) -> Node:
    return node.operand if isinstance(node, Negative) else node


def usual(node: Node) -> Node:
    """Of notation with several meanings, the first."""
    return usual(node.readings[0]) if isinstance(node, Either) else node


def ungrouped(node: Node) -> Node | None:
    """What is inside a pair of round brackets that only groups."""
    return node.elements[0] if isinstance(node, Parens) and len(node.elements) == 1 else None


def unwrapped(node: Node) -> Node:
    """A word on its own is parsed as a product of one factor, since it may be several."""
    return node.factors[0] if isinstance(node, Adjacent) and len(node.factors) == 1 else node


def factors(node: Node) -> tuple[Node, ...]:
    return node.factors if isinstance(node, Adjacent | Term) else (node,)


def as_quotient(node: Node) -> tuple[Node, Node] | None:
    r"""The two parts of `\frac ab` or of `a/b`."""
    match node:
        case Fraction(top, bottom) | Term((top, bottom), ("/",)):
            return top, bottom
    return None


def as_application(node: Node) -> tuple[Name, tuple[Node, ...]] | None:
    """The name and the arguments of `f(a,b)`."""
    match node:
        case Adjacent((Name() as name, Parens(arguments))):
            return name, arguments
    return None


def as_relation(node: Node, *relations: str) -> tuple[Node, Node] | None:
    """The two sides of a condition that is one of these relations and nothing more."""
    match node:
        case Chain((left, right), (relation,), None) if relation in relations:
            return left, right
    return None


def is_plain_name(node: Node) -> bool:
    """A letter or an upright word, as opposed to a run of italic letters."""
    return type(node) is Name


def is_percentage(node: Node) -> bool:
    return isinstance(node, Postfix) and node.operator == "percent"


def whole_number(node: Node) -> int | None:
    """The value of digits with no point and no sign."""
    return int(node.value.p) if isinstance(node, Number) and "." not in node.digits else None


def is_integer(node: Node) -> bool:
    return isinstance(node, Number) and "." not in node.digits


def is_number(node: Node) -> bool:
    """A number as it would be written in a result: signed, a fraction, a percentage."""
    node = unsigned(usual(node))
    if quotient := as_quotient(node):
        return all(isinstance(unsigned(part), Number) for part in quotient)
    if isinstance(node, Quantity):
        return is_number(node.amount)
    if isinstance(node, Postfix) and node.operator in ("percent", "degrees"):
        node = node.base
    return isinstance(usual(node), Number)


def is_literal(node: Node) -> bool:
    """A number, or a tuple, set or matrix of literals."""
    node = usual(node)
    if isinstance(node, Parens | SetOf | Grid | Row | IntervalOf):
        return all(map(is_literal, children(node)))
    return is_number(node)


def height(node: Node) -> int:
    return 1 + max(map(height, children(node)), default=0)


def free_names(node: Node, bound: frozenset[str] = frozenset()) -> dict[str, None]:
    """In order of appearance. Subscripts are left out: `a_n` is a use of `a`."""
    found: dict[str, None] = {}
    pending = [(node, bound)]
    while pending:
        node, bound = pending.pop()
        match node:
            case Word(letters) if not bound.isdisjoint(letters):
                found.update((letter, None) for letter in letters if letter not in bound)
            case Name(base):
                if base not in bound and node.full not in bound:
                    found[base] = None
            case Power(inner, Name("T")) | Either(readings=(inner, *_)):
                pending.append((inner, bound))
            case _:
                if isinstance(node, BigOperator | Comprehension):
                    bound = bound.union(node.clause.variables)
                elif isinstance(node, Integral | Limit | Evaluated):
                    bound = bound | {node.variable}
                pending += [(child, bound) for child in reversed(children(node))]
    return found


def mentions(node: Node, name: str) -> bool:
    """Whether the name may occur anywhere in the tree, subscripts included."""
    return any(
        name in (part.base, part.full) or (isinstance(part, Word) and name in part.base)
        for part in walk(node)
        if isinstance(part, Name)
    )
