"""Notations that look like arithmetic and often mean something else."""

from itertools import pairwise

from claimbook.algebra.errors import ambiguous
from claimbook.algebra.syntax.tree import DOTS, Node, core, is_integer, is_number, unsigned
from claimbook.algebra.values import rational

_E = Node("name", (), "e")
_EXPONENT = r"this e may stand for a power of ten: write \times10^{n}, or \cdot e"


def doubtful(node: Node, reason: str) -> Node:
    """The usual reading of a notation that has another. It may confirm a claim, not refute it."""
    return Node("doubtful", (node,), reason)


def has_word(factor: Node) -> bool:
    return core(factor).kind == "word"


def checked_sum(terms: list[Node]) -> Node:
    if any(unsigned(term) is DOTS for term in terms):
        return Node("dotted", tuple(terms), "+")
    node = Node("sum", tuple(terms))
    for term, following in pairwise(map(unsigned, terms)):
        if is_integer(following) and _is_mantissa(term):
            if term.args[0].text == "1" or not is_integer(term.args[0]):
                raise ambiguous(_EXPONENT)
            node = doubtful(node, _EXPONENT)
    first, last = terms[0], unsigned(terms[-1])
    if last.kind == "remainder" and first.kind != "remainder":
        head = Node("negative", last.args[:1]) if last is not terms[-1] else last.args[0]
        whole = Node("remainder", (Node("sum", (*terms[:-1], head)), last.args[1]))
        return Node("agreeing", (node, whole), r"put brackets round what \bmod applies to")
    if last.text == "percent" and first.kind == "number" and rational(first.value) > 1:
        return doubtful(node, "adding a percentage may mean a percentage of the first term")
    return node


def _is_mantissa(node: Node) -> bool:
    """The start of `1.5e-3`."""
    is_pair = node.kind == "product" and len(node.args) == 2
    return is_pair and node.args[0].kind == "number" and node.args[1] == _E


def checked_term(factors: list[Node], between: list[str]) -> Node:
    if any(factor is DOTS for factor in factors):
        if "/" in between:
            raise ambiguous("dots among quotients have no certain pattern")
        if len(factors) == 2 and unsigned(factors[0]).kind == "number" and "." in factors[0].text:
            return Node("truncated", (factors[0],))
        return Node("dotted", tuple(factors), "*")
    for position, operator in enumerate(between, 1):
        if operator == "/" and unsigned(factors[position]).kind == "product":
            factors[position] = Node("alone", (factors[position],), "/")
    node = Node("term", tuple(factors), words=tuple(between))
    if between == ["/"] and is_integer(factors[0]) and factors[1].text == "percent":
        return doubtful(node, r"the % may belong to the whole fraction: use \frac")
    return node


def checked_product(factors: list[Node]) -> Node:
    if factors[1:2] == [_E] and [part.kind for part in factors[::2]] == ["number", "number"]:
        raise ambiguous(_EXPONENT)
    for left, right in zip(factors, map(core, factors[1:]), strict=False):
        if left.text == "percent":
            raise ambiguous(r"% between two things may be a remainder: write \bmod or \cdot")
        if left.kind == "number" and right.kind == "number":
            raise ambiguous(r"two numbers side by side: join them, or put \cdot between them")
        if is_integer(left) and right.text == "frac" and all(map(is_integer, right.args)):
            raise ambiguous(r"this may be a mixed number or a product: put + or \cdot in it")
    return Node("product", tuple(factors))


def checked_side(node: Node) -> Node:
    if node.kind == "paren" and len(node.args) == 1 and is_integer(node.args[0]):
        raise ambiguous("a number alone in brackets may be a cycle, an ideal or a reference")
    if node.kind == "paren" and [part.text for part in node.args] == ["binom"]:
        raise ambiguous("a binomial coefficient in a second pair of brackets may count multisets")
    if node.kind == "bracket":
        raise ambiguous("square brackets round a whole side may be a class or an integer part")
    factors = node.args if node.kind in ("product", "term") else (node,)
    if node.kind == "product" and _may_repeat(factors):
        return doubtful(node, r"digits in brackets may repeat: write \overline, or \cdot")
    if all(map(_looks_like_cycle, factors)):
        raise ambiguous(r"this may be a permutation in cycle notation: drop the brackets")
    return node


def _may_repeat(factors: tuple[Node, ...]) -> bool:
    """0.1(6) is one sixth in some countries."""
    first, last = factors[0], factors[-1]
    is_decimal = first.kind == "number" and not is_integer(first)
    return len(factors) == 2 and is_decimal and last.kind == "paren" and is_integer(last.args[0])


def _looks_like_cycle(factor: Node) -> bool:
    inner = core(factor)
    if inner.kind != "paren" or len(inner.args) != 1 or not is_integer(inner.args[0]):
        return False
    digits = inner.args[0].text
    return len(set(digits)) == len(digits) > 1 and "0" not in digits


def looks_like_residue_symbol(node: Node) -> bool:
    """A Legendre or Jacobi symbol is a fraction in brackets, with an odd denominator."""
    factors = node.args if node.kind in ("product", "term") else (node,)
    symbols = [unsigned(factor) for factor in factors if not is_sign(factor)]
    return bool(symbols) and all(
        symbol.kind == "paren"
        and symbol.args[0].text == "frac"
        and not symbol.args[0].args[1].text.endswith(tuple("02468"))
        for symbol in symbols
    )


def is_sign(factor: Node) -> bool:
    inner = core(factor)
    if inner.kind == "paren":
        inner = inner.args[0]
    return is_number(inner) and unsigned(inner).text == "1"
