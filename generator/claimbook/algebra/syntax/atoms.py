"""Numbers, names, and everything that comes in brackets."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from claimbook.algebra.errors import ambiguous, unreadable
from claimbook.algebra.syntax import clauses
from claimbook.algebra.syntax.cursor import shown
from claimbook.algebra.syntax.notations import doubtful
from claimbook.algebra.syntax.scanning import is_styled_number, numeral_in
from claimbook.algebra.syntax.tree import Node, constant, is_number, number_node, unsigned
from claimbook.algebra.syntax.vocabulary import (
    ACCENTS,
    CASE_ENVIRONMENTS,
    MATRIX_ENVIRONMENTS,
    NUMBER_SETS,
    is_letter,
)
from claimbook.algebra.values import Infinity, rational
from claimbook.latex.tokens import KEYWORDS

if TYPE_CHECKING:
    from claimbook.algebra.syntax.parser import Parser

_SEPARATORS = re.compile(r"[^0-9.]")
_BARS = {"|": ("|", r"\rvert"), r"\lvert": (r"\rvert", "|")}
_DOUBLE_BARS = {r"\|": (r"\|", r"\rVert"), r"\lVert": (r"\rVert", r"\|")}
_OPEN_ON_THE_LEFT = ("", "+", "(", "[", "{", "|", ",", "&", r"\\", r"\lvert", r"\{", r"\lfloor")
_SIGNS = {"+": "+", ">0": ">", r"\ge0": "0", r"\ge1": "1"}


def number(parser: "Parser") -> Node:
    digits = parser.advance()
    if not digits.isdigit():
        digits = _SEPARATORS.sub("", digits)
    if digits[0] == "0" and digits[1:2].isdigit():
        raise ambiguous(f"{digits} starts with a zero: write thousands as 1{{,}}000")
    node = number_node(digits)
    if parser.token != r"\overline" or "." not in digits:
        return node
    parser.advance()
    period = parser.skip_group()
    if not (period.isascii() and period.isdigit()):
        raise unreadable("only digits can repeat in a decimal")
    scale = 10 ** len(digits.partition(".")[2]) * (10 ** len(period) - 1)
    return constant(rational(node.value) + rational(number_node(period).value) / scale)


def name(parser: "Parser") -> Node:
    token = parser.token
    if is_letter(token) or (len(token) > 1 and token[0] in '@"'):
        return _decorated(parser, "name", shown(parser.advance()))
    if token.isascii() and token.isalpha() and token not in KEYWORDS:
        if parser.integrals and token[-2] == "d" and len(token) > 2:
            parser.token = parser.texts[parser.index] = token[-2:]
            return Node("word" if len(token) > 3 else "name", (), token[:-2])
        return _decorated(parser, "word", parser.advance())
    raise parser.unexpected()


def _decorated(parser: "Parser", kind: str, base: str) -> Node:
    """Primes, stars and the subscript are part of a name."""
    tag = ""
    indices: tuple[Node, ...] = ()
    while parser.token in ("'", "_", "^"):
        if parser.accept("'"):
            base += "'"
        elif parser.token == "_" and not tag:
            parser.advance()
            tag, indices = parser.subscript()
        elif suffix := _suffix(parser):
            base += suffix
        else:
            break
    return Node(kind, indices, base, tag)


def _suffix(parser: "Parser") -> str:
    start = parser.index
    if parser.accept("^"):
        for symbol, suffix in (("*", "^*"), (r"\star", "^*"), (r"\prime", "'")):
            if parser.accept_script(symbol):
                return suffix
    parser.seek(start)
    return ""


def _accented(parser: "Parser") -> Node:
    before, accent = parser.previous, parser.advance()
    start, braced = parser.index, parser.token == "{"
    if parser.token in ACCENTS:
        raise parser.unexpected()
    inside = parser.skip_group()
    tokens = parser.texts[start + 1 : parser.index - 1] if braced else [inside]
    if accent == r"\overline" and len(tokens) > 1 and "i" in tokens:
        return Node("operator", (parser.inner(tokens).whole(type(parser).expression),), "conjugate")
    base = f"{accent}{{{inside}}}"
    if is_styled_number(base) and parser.token != "_":
        return _unbracketed(parser, parser.inner(tokens).whole(type(parser).expression), before)
    if base not in NUMBER_SETS:
        return _decorated(parser, "name", base)
    restriction = ""
    if parser.token in ("_", "^"):
        script = parser.advance()
        written = parser.skip_group()
        restriction = (
            "0" if (inside, script, written) == ("N", "_", "0") else _SIGNS.get(written, "")
        )
        if not restriction:
            raise unreadable(f"{base}{script} with this script is not a set that can be checked")
    return Node("numbers", (), inside, restriction)


def group(parser: "Parser") -> Node:
    parser.expect("{")
    parser.descend()
    node = _only(parser.enclosed())
    if parser.token in (r"\choose", r"\over"):
        operator = "binom" if parser.advance() == r"\choose" else "frac"
        node = Node("operator", (node, _only(parser.enclosed())), operator)
    parser.expect("}")
    parser.nesting -= 1
    return node


def _bare_group(parser: "Parser") -> Node:
    before = parser.previous
    return _unbracketed(parser, group(parser), before)


def _unbracketed(parser: "Parser", node: Node, before: str) -> Node:
    """Braces don't show, so `2{3+4}` reads as 23+4 and `{1+2}^2` as 1+2²."""
    is_signed = node.kind in ("sum", "negative", "sets")
    if not is_signed and node.kind not in ("term", "product", "remainder"):
        return node
    binds = parser.token in ("^", "!", r"\%") or before in ("/", r"\div")
    if is_signed:
        after_operator = node.kind == "negative" and before in (r"\cdot", r"\times", "-")
        binds |= not (before in _OPEN_ON_THE_LEFT or after_operator)
    if node.kind == "sum":
        binds |= parser.starts_factor() or parser.token in (r"\cdot", r"\times", "/", "*", r"\div")
    if binds:
        raise ambiguous("braces don't show on the page: use round brackets")
    return node


def _only(elements: tuple[Node, ...]) -> Node:
    if len(elements) > 1:
        raise unreadable("a list can't be read here")
    return elements[0]


def _at_bare_grid(parser: "Parser") -> bool:
    return parser.token.startswith(r"\begin{") and parser.token[7:-1] in MATRIX_ENVIRONMENTS[3:]


def _bracketed(parser: "Parser") -> Node:
    opener = parser.advance()
    if _at_bare_grid(parser):
        matrix = _grid(parser)
        parser.expect(")" if opener == "(" else "]")
        return matrix
    elements = parser.enclosed()
    if parser.token not in (")", "]"):
        raise parser.unexpected()
    ends = opener + parser.advance()
    if ends == "()" or (ends == "[]" and len(elements) > 2):
        return Node("paren", elements)
    if len(elements) == 2:
        return Node("interval", elements, ends)
    if ends != "[]":
        raise unreadable("the brackets don't match")
    inside = unsigned(elements[0])
    if is_number(inside) or inside.kind in ("name", "paren"):
        raise ambiguous("[x] may be a class, a set or an integer part: use round brackets")
    reason = "square brackets may mean an integer part or a class"
    whole_part = inside.text in ("frac", "root") or "/" in inside.words
    return Node("bracket", (doubtful(elements[0], reason) if whole_part else elements[0],))


def _set(parser: "Parser") -> Node:
    parser.advance()
    if parser.accept(r"\}"):
        return Node("set")
    node = clauses.comprehension(parser) or Node("set", parser.enclosed())
    parser.expect(r"\}")
    return node


def _between(closer: str, operator: str) -> Callable[["Parser"], Node]:
    def rule(parser: "Parser") -> Node:
        parser.advance()
        elements = parser.enclosed()
        parser.expect(closer)
        if len(elements) != (2 if operator == "inner" else 1):
            raise unreadable(f"the wrong number of things before {closer}")
        return Node("operator", elements, operator)

    return rule


def _barred(parser: "Parser") -> Node:
    opener = parser.advance()
    closers = _BARS.get(opener) or _DOUBLE_BARS[opener]
    if _at_bare_grid(parser):
        inside = _grid(parser)
    else:
        inside = _only(parser.enclosed(bar=opener if opener in closers else ""))
    if parser.token not in closers:
        raise parser.unexpected()
    parser.advance()
    if opener in _BARS and (inside.kind, inside.text) != ("operator", "abs"):
        return Node("operator", (inside,), "abs")
    inside = inside.args[0] if opener in _BARS else inside
    if not parser.accept("_"):
        return Node("operator", (inside,), "twice" if opener in _BARS else "norm")
    order = parser.argument()
    if order.text in ("TV", "F") or (order.kind == "product" and order.args[0].text == "TV"):
        return Node("operator", (inside,), "frobenius" if order.text == "F" else "variation")
    return Node("operator", (inside, order), "norm")


def _rows(parser: "Parser", cell: Callable[[int], Node]) -> list[tuple[Node, ...]]:
    end = parser.advance().replace("begin", "end", 1)
    outer, parser.bar = parser.bar, ""
    rows = []
    while not parser.accept(end):
        cells = [cell(0)]
        while parser.accept("&"):
            cells.append(cell(len(cells)))
        rows.append(tuple(cells))
        if parser.token != end:
            parser.expect(r"\\")
    parser.bar = outer
    if len({len(row) for row in rows}) != 1:
        raise unreadable("the rows are not all of one length")
    return rows


def _grid(parser: "Parser") -> Node:
    is_determinant = parser.token == r"\begin{vmatrix}"
    rows = _rows(parser, lambda _: parser.expression())
    matrix = Node("matrix", tuple(Node("row", row) for row in rows))
    return Node("operator", (matrix,), "determinant") if is_determinant else matrix


def _cases(parser: "Parser") -> Node:
    def cell(column: int) -> Node:
        node = clauses.case_condition(parser) if column else parser.expression()
        while parser.token in (",", ".", ";"):
            parser.advance()
        return node

    rows = _rows(parser, cell)
    if len(rows[0]) != 2:
        raise unreadable("each case needs a value, then &, then a condition")
    return Node("cases", tuple(Node("row", row) for row in rows))


def _fixed(node: Node) -> Callable[["Parser"], Node]:
    def rule(parser: "Parser") -> Node:
        parser.advance()
        return node

    return rule


def _slot(parser: "Parser") -> Node:
    if parser.peek() not in (",", ")", "}") and parser.previous != ",":
        raise parser.unexpected()
    parser.advance()
    return Node("slot")


def _boxed(parser: "Parser") -> Node:
    parser.advance()
    return group(parser)


def _annotated(parser: "Parser") -> Node:
    before, command = parser.previous, parser.advance()
    node = group(parser)
    if not parser.accept("_" if command == r"\underbrace" else "^"):
        return _unbracketed(parser, node, before)
    if node.kind == "dotted":
        raise ambiguous("the number of terms that is written by a brace is not read")
    start, braced = parser.index, parser.token == "{"
    written = parser.skip_group()
    label = parser.texts[start + 1 : parser.index - 1] if braced else [written]
    _unbracketed(parser, node, before)
    if not numeral_in(label) or any(text[0] in '@"' for text in label):
        return node
    value = parser.inner(label[label[0] == "=" :]).whole(type(parser).expression)
    return Node("agreeing", (node, value), "the number by the brace is not the value inside it")


TAKES_ARGUMENTS = frozenset({r"\frac", r"\sqrt", r"\binom", *ACCENTS})
ATOMS: dict[str, Callable[["Parser"], Node]] = {
    "(": _bracketed,
    "[": _bracketed,
    "{": _bare_group,
    r"\{": _set,
    r"\lfloor": _between(r"\rfloor", "floor"),
    r"\lceil": _between(r"\rceil", "ceiling"),
    r"\langle": _between(r"\rangle", "inner"),
    r"\infty": _fixed(constant(Infinity(1))),
    r"\emptyset": _fixed(Node("set")),
    "?": _fixed(Node("placeholder")),
    r"\cdot": _slot,
    r"\boxed": _boxed,
    **dict.fromkeys((r"\underbrace", r"\overbrace"), _annotated),
    **dict.fromkeys((*_BARS, *_DOUBLE_BARS), _barred),
    **dict.fromkeys(ACCENTS, _accented),
    **{rf"\begin{{{name}}}": _grid for name in MATRIX_ENVIRONMENTS[:3]},
    **{rf"\begin{{{name}}}": _cases for name in CASE_ENVIRONMENTS},
}
