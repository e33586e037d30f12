"""Constructs that come before what they act on: fractions, roots, functions, sums, integrals."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from claimbook.algebra.errors import ambiguous, unreadable
from claimbook.algebra.syntax import clauses
from claimbook.algebra.syntax.notations import checked_product, doubtful, has_word
from claimbook.algebra.syntax.tree import (
    Node,
    constant,
    core,
    is_integer,
    mentions,
    number_node,
    unsigned,
)
from claimbook.algebra.syntax.vocabulary import is_letter
from claimbook.algebra.values import ONE, rational
from claimbook.latex.tokens import FUNCTIONS

if TYPE_CHECKING:
    from claimbook.algebra.syntax.parser import Parser

_FUNCTION_TOKENS = frozenset(f"@{name}" for name in FUNCTIONS)
_BIG = {r"\sum": "sum", r"\prod": "prod", r"\bigcup": r"\cup", r"\bigcap": r"\cap"}
_EXTREMES = ("min", "max", "sup", "inf")
_INVERSES = {"sin": "arcsin", "cos": "arccos", "tan": "arctan"}
_OF_ANGLES = ("sin", "cos", "tan", "cot", "sec", "csc")
_FULL_TURN = 7
_DIFFERENTIALS = ("d", r"\partial")


def _fraction(parser: "Parser") -> Node:
    operator = parser.advance()[1:]
    if operator == "frac" and (derivative := _derivative(parser)):
        return derivative
    top = parser.argument(more_digits=True)
    if operator == "frac" or not parser.accept("{"):
        return Node("operator", (top, parser.argument()), operator)
    parts = parser.enclosed()
    parser.expect("}")
    return Node("operator", (top, *parts), "multinomial" if parts[1:] else operator)


def _derivative(parser: "Parser") -> Node | None:
    r"""`\frac{d}{dx}` or `\frac{d^2}{dx^2}`, then one product."""
    start = parser.index
    if parser.token != "{" or parser.peek() not in _DIFFERENTIALS:
        return None
    symbol = parser.peek()
    top = parser.skip_group().removeprefix(symbol).replace("{", "").replace("}", "")
    if parser.token == "{" and top in ("", "^2", "^3", "^4"):
        bottom = parser.skip_group().replace("{", "").replace("}", "")
        variable = bottom.removeprefix(symbol).removesuffix(top)
        if bottom == symbol + variable + top and is_letter(variable):
            arguments = (parser.term(), Node("name", (), variable), number_node(top[1:] or "1"))
            return Node("derivative", arguments)
    parser.seek(start)
    return None


def _root(parser: "Parser") -> Node:
    typed = parser.advance() == "√"
    index = number_node("2")
    if not typed and parser.accept("["):
        index = parser.expression()
        parser.expect("]")
    radicand = parser.factor() if typed else parser.argument()
    if radicand.kind == "word":
        raise ambiguous("put brackets round what √ applies to")
    return Node("operator", (radicand, index), "root")


def _scripts(parser: "Parser", lower: Callable[[], Node]) -> tuple[Node | None, Node | None]:
    below = above = None
    while True:
        if below is None and parser.accept("_"):
            below = lower()
        elif above is None and parser.accept("^"):
            above = parser.argument()
        else:
            return below, above


def _function(parser: "Parser") -> Node:
    name = parser.advance()[1:]
    if name in _EXTREMES and parser.token == "_":
        return _big(parser, name)
    base, power = _scripts(parser, lambda: parser.argument(more_digits=parser.token[0] != "1"))
    if base is not None and name != "log":
        raise unreadable(f"a subscript on {name} can't be read")
    if power is not None and power.kind == "negative" and power.args[0].text == "1":
        if name not in _INVERSES:
            raise ambiguous(f"{name} to the power -1 may be an inverse or a reciprocal")
        name, power = _INVERSES[name], None
    if power is not None and not is_integer(power):
        raise ambiguous(f"this superscript on {name} has no agreed meaning")
    arguments = _function_arguments(parser, name)
    node = (
        Node("function", (*arguments, base), name, "base")
        if base
        else Node("function", arguments, name)
    )
    angle = unsigned(arguments[0])
    if name in _OF_ANGLES and angle.kind == "number" and rational(angle.value) > _FULL_TURN:
        node = doubtful(node, rf"{angle.text} may be in degrees: write {angle.text}^\circ")
    return node if power is None else Node("power", (node, power))


def _function_arguments(parser: "Parser", name: str) -> tuple[Node, ...]:
    if parser.token in ("(", r"\{"):
        atom = parser.atom()
        if atom.kind != "paren":
            return (atom,)
        if parser.token == "^" and name not in (*_EXTREMES, "gcd", "lcm", "det"):
            reason = f"the power may belong to {name} or to its argument"
            return (doubtful(atom, reason),)
        return atom.args
    argument = parser.signed(lambda: _bare_argument(parser, name))
    if parser.token == "/" and parser.peek() not in _FUNCTION_TOKENS:
        raise ambiguous(f"put brackets round the argument of {name}")
    if parser.token in (r"\cdot", r"\times") and parser.peek() not in _FUNCTION_TOKENS:
        return (doubtful(argument, f"the argument of {name} may go on past the dot"),)
    return (argument,)


def _bare_argument(parser: "Parser", name: str) -> Node:
    factors = [parser.factor()]
    while parser.starts_factor() and parser.token not in _FUNCTION_TOKENS:
        factors.append(parser.factor())
    if len(factors) == 1 and not has_word(factors[0]):
        return factors[0]
    node = checked_product(factors)
    if len(factors) > 1 and (name == "det" or any(core(f).kind == "paren" for f in factors)):
        return Node("alone", (node,), name)
    return node


def _big_operator(parser: "Parser") -> Node:
    return _big(parser, _BIG[parser.advance()])


def _big(parser: "Parser", operator: str) -> Node:
    below, above = _scripts(parser, lambda: clauses.subscript_clause(parser))
    if below is None:
        raise unreadable("this needs a variable to run over, as a subscript")
    clause = clauses.clause(below.args, above, operator in ("sum", "prod"))
    body = parser.signed(parser.term)
    node = Node("big", (body, clause), operator, words=clause.words)
    last = body.args[-1] if body.kind in ("term", "product") else body
    may_be_outside = last is not body and (body.kind == "term" or last.kind == "big")
    if operator != "sum" and may_be_outside and not any(mentions(last, v) for v in clause.words):
        return doubtful(node, "the last factor may stand inside or outside: add brackets")
    return node


def at_differential(parser: "Parser") -> bool:
    token = parser.token
    return (token == "d" and is_letter(parser.peek())) or (len(token) == 2 and token[0] == "d")


def _integral(parser: "Parser") -> Node:
    parser.advance()
    low, high = _scripts(parser, parser.argument)
    if low is None or high is None:
        raise unreadable("an integral needs both of its limits")
    parser.integrals += 1
    body = constant(ONE) if at_differential(parser) else parser.expression()
    parser.integrals -= 1
    if not at_differential(parser):
        raise unreadable("an integral needs its dx")
    variable = parser.advance()[1:] or parser.advance()
    return Node("integral", (body, low, high), words=(variable,))


def _count(parser: "Parser") -> Node:
    parser.advance()
    return Node("function", (parser.factor(),), "size")


ATOMS: dict[str, Callable[["Parser"], Node]] = {
    r"\frac": _fraction,
    r"\binom": _fraction,
    r"\sqrt": _root,
    "√": _root,
    r"\int": _integral,
    r"\#": _count,
    **dict.fromkeys(_BIG, _big_operator),
    **dict.fromkeys(_FUNCTION_TOKENS, _function),
}
