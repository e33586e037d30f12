r"""The notation of probability: `P(A\mid B)`, `E[X]`, `s^2` and `X\sim N(0,1)`."""

from typing import Literal

from claimbook.algebra.errors import Undecided, unreadable
from claimbook.algebra.tree.cursor import END, shown
from claimbook.algebra.tree.grammar import Grammar
from claimbook.algebra.tree.nodes import (
    Adjacent,
    Fraction,
    IntervalOf,
    Law,
    Name,
    Node,
    Number,
    Parens,
    Power,
    Subject,
    Term,
    number,
)
from claimbook.algebra.tree.shapes import as_relation, unwrapped
from claimbook.algebra.tree.vocabulary import ACCENTS, DEPTH, RELATIONS

Operator = Literal["P", "E", "Var", "SD"]
_SPELLINGS: dict[Operator, str] = {
    "P": r"P Pr Prob \mathbb{P} \mathbf{P}",
    "E": r"E \mathbb{E} \mathbf{E}",
    "Var": r"Var var V \mathbb{V}",
    "SD": "SD sd",
}
_OPERATORS = {name: operator for operator, names in _SPELLINGS.items() for name in names.split()}
NORMAL = ("N", r"\mathcal{N}", "Norm", "Normal")
_LAST_TOKENS = frozenset(_OPERATORS).union(f"@{name}" for name in _OPERATORS)


def operator_of(node: Node) -> Operator | None:
    return _OPERATORS.get(node.base) if isinstance(node, Name) and not node.subscript else None


def compound_name(node: Node) -> str | None:
    r"""The one spelling of `\Pr[A|B]` or of `R^2`, which can be declared as if it were a letter."""
    match node:
        case Adjacent((head, Subject(written=written))) if operator := operator_of(head):
            return f"{operator}({written})"
        case Power(Name() as name, Number("2")):
            return f"{name.full}^2"
    return None


def subject(parser: Grammar) -> Node | None:
    """At a bracket that holds an event or a random quantity. An event may be in any words."""
    start, texts = parser.index, parser.texts
    stop = _closer(texts, start) if _follows_an_operator(parser) else None
    if stop is None or texts[start] + texts[stop] not in ("()", "[]"):
        return None
    inner = texts[start + 1 : stop]
    if not any(map(_is_about_chance, inner)):
        return None
    if inner.count("|") == 1:
        texts[start + 1 + inner.index("|")] = inner[inner.index("|")] = r"\mid"
    written = _spelled(inner)
    state = parser.nesting, parser.bar, parser.integrals
    parser.advance()
    try:
        elements = parser.enclosed()
    except Undecided as problem:
        if problem.kind == "limit":
            raise
        elements = ()
    is_read = bool(elements) and parser.index == stop
    parser.nesting, parser.bar, parser.integrals = state
    parser.seek(stop + 1)
    return Subject(elements if is_read else (Name(written),), written)


def _follows_an_operator(parser: Grammar) -> bool:
    previous = parser.previous
    if previous == "}":
        accent, _, letter, _ = ["", "", "", *parser.texts[: parser.index]][-4:]
        return accent in ACCENTS and letter in _LAST_TOKENS
    return previous in _LAST_TOKENS or (previous[-1:] in ("P", "E") and previous.isalpha())


def _closer(texts: list[str], opener: int) -> int | None:
    """None if the brackets hold a list, dots or a matrix."""
    depth = 0
    for index in range(opener, len(texts)):
        text = texts[index]
        if text is END or text == r"\dots" or text.startswith(r"\begin"):
            return None
        depth += DEPTH.get(text, 0)
        if not depth:
            return index
        if depth == 1 and text == ",":
            return None
    return None


def _is_about_chance(text: str) -> bool:
    """A word, a relation, a bar or a capital: `P(x)` and `E(2)` have none, and are functions."""
    return text[0] in '@"' or text in RELATIONS or text == "|" or text != text.lower()


def _spelled(texts: list[str]) -> str:
    """The tokens as one name, without the braces that stand round a single token."""
    kept: list[str] = []
    for text in texts:
        if text == "}" and kept[-2:-1] == ["{"]:
            del kept[-2]
        else:
            kept.append(text)
    return "".join(shown(text) + " " * (text[0] == "\\") for text in kept).strip()


def law(parser: Grammar) -> Node:
    r"""What follows `\sim`: a name, with parameters in brackets or as a subscript."""
    parser.expect(r"\sim")
    node = unwrapped(parser.expression())
    parameters: tuple[Node, ...] = ()
    match node:
        case Adjacent((head, Parens(elements))):
            node, parameters = head, elements
        case Adjacent((head, IntervalOf(low, high))):
            node, parameters = head, (low, high)
    match node:
        case Power(Name(r"\chi") as name, Number("2")) | (Name() as name):
            is_normal = name.base in NORMAL or name.base.capitalize() in NORMAL
            if is_normal and len(parameters) == 2 and not name.subscript:
                return _normal(*parameters)
            return Law(name.base, name.indices + parameters)
    raise unreadable(r"write a law with its parameters, as in \sim N(0,1)")


def _normal(mean: Node, spread: Node) -> Law:
    r"""With its variance, if a square or a `\sigma` says which the second parameter is."""
    label, value = as_relation(spread, "=") or (spread, spread)
    name, centre = as_relation(mean, "=") or (Name(r"\mu"), mean)
    if name != Name(r"\mu"):
        raise unreadable(r"the first parameter of a normal law is its mean, \mu")
    top = label.top if isinstance(label, Fraction) else label
    match top.factors[0] if isinstance(top, Term) else top:
        case Power(_, Number("2")):
            return Law("N", (centre, value))
        case Name(r"\sigma"):
            return Law("N", (centre, Power(Parens((value,)), number("2"))))
    return Law("N", (centre, value), spread_is_open=True)
