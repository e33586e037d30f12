"""Numbers, names, and everything that comes in brackets."""

import re
from collections.abc import Callable

from claimbook.algebra.errors import ambiguous, unreadable
from claimbook.algebra.readings import Question
from claimbook.algebra.tree import calculus, clauses, nodes, statistics
from claimbook.algebra.tree.cursor import DIGITS, shown
from claimbook.algebra.tree.grammar import Grammar
from claimbook.algebra.tree.nodes import (
    Adjacent,
    Annotated,
    Binomial,
    Bracketed,
    Case,
    Cases,
    Constant,
    Dotted,
    Either,
    Fence,
    Fenced,
    Fraction,
    Grid,
    IntervalOf,
    Name,
    Negative,
    Node,
    NumberSetName,
    Parens,
    Placeholder,
    Quantity,
    Remainder,
    Root,
    Row,
    SetOf,
    SetOperation,
    Slot,
    Sum,
    Term,
    Word,
    children,
)
from claimbook.algebra.tree.notations import doubtful, listed
from claimbook.algebra.tree.shapes import (
    is_number,
    unsigned,
    unwrapped,
    usual,
)
from claimbook.algebra.tree.units import CURRENCIES
from claimbook.algebra.tree.vocabulary import (
    ACCENTS,
    CASE_ENVIRONMENTS,
    MATRIX_ENVIRONMENTS,
    NUMBER_SETS,
    is_letter,
    is_styled_number,
)
from claimbook.algebra.values.kinds import Infinity
from claimbook.latex.tokens import KEYWORDS

_SEPARATORS = re.compile(r"[^0-9.]")
_BARS = {"|": ("|", r"\rvert"), r"\lvert": (r"\rvert", "|")}
_DOUBLE_BARS = {r"\|": (r"\|", r"\rVert"), r"\lVert": (r"\rVert", r"\|")}
_OPEN_ON_THE_LEFT = ("", "+", "(", "[", "{", "|", ",", "&", r"\\", r"\lvert", r"\{", r"\lfloor")
_DECIMAL_COMMA = Question("{,} may be a decimal comma here: write a point", is_rare=True)
_SIGNS = {"+": "+", ">0": ">", r"\ge0": "0", r"\ge1": "1"}


def number(parser: Grammar) -> Node:
    digits = written = parser.advance()
    if not digits.isdigit():
        digits = _SEPARATORS.sub("", digits)
    if digits[0] == "0" and digits[1:2].isdigit():
        raise ambiguous(f"{digits} starts with a zero: write thousands as 1{{,}}000")
    node = nodes.number(digits)
    if written.count("{,}") == 1 and "." not in written:
        return Either(_DECIMAL_COMMA, (node, nodes.number(written.replace("{,}", "."))))
    if parser.token != r"\overline" or "." not in digits:
        return node
    parser.advance()
    period = parser.skip_group()
    if not (period.isascii() and period.isdigit()):
        raise unreadable("only digits can repeat in a decimal")
    scale = 10 ** len(digits.partition(".")[2]) * (10 ** len(period) - 1)
    return Constant(node.value + nodes.number(period).value / scale)


def name(parser: Grammar) -> Node:
    token = parser.token
    if is_letter(token) or (len(token) > 1 and token[0] in '@"'):
        return _decorated(parser, Name, shown(parser.advance()))
    if token.isascii() and token.isalpha() and token not in KEYWORDS:
        return _decorated(parser, Word, parser.advance())
    raise parser.unexpected()


def _decorated(parser: Grammar, kind: type[Name], base: str) -> Node:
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
    return kind(base, tag, indices)


def _suffix(parser: Grammar) -> str:
    start = parser.index
    if parser.accept("^"):
        for symbol, suffix in (("*", "^*"), (r"\star", "^*"), (r"\prime", "'")):
            if parser.accept_script(symbol):
                return suffix
    parser.seek(start)
    return ""


def _accented(parser: Grammar) -> Node:
    before, accent = parser.previous, parser.advance()
    start, braced = parser.index, parser.token == "{"
    if parser.token in ACCENTS:
        raise parser.unexpected()
    inside = parser.skip_group()
    tokens = parser.texts[start + 1 : parser.index - 1] if braced else [inside]
    if accent == r"\overline" and len(tokens) > 1 and "i" in tokens:
        return Fenced("conjugate", (_expression_of(tokens, parser),))
    base = f"{accent}{{{inside}}}"
    if is_styled_number(base) and parser.token != "_":
        return _unbracketed(parser, _expression_of(tokens, parser), before)
    if base not in NUMBER_SETS:
        return _decorated(parser, Name, base)
    restriction = ""
    if parser.token in ("_", "^"):
        script = parser.advance()
        written = parser.skip_group()
        restriction = (
            "0" if (inside, script, written) == ("N", "_", "0") else _SIGNS.get(written, "")
        )
        if not restriction:
            raise unreadable(f"{base}{script} with this script is not a set that can be checked")
    return NumberSetName(inside, restriction)


def _expression_of(tokens: list[str], parser: Grammar) -> Node:
    return parser.inner(tokens).whole(type(parser).expression)


def group(parser: Grammar) -> Node:
    parser.expect("{")
    parser.descend()
    node = _only(parser.enclosed())
    if parser.token in (r"\choose", r"\over"):
        is_fraction, below = parser.advance() == r"\over", _only(parser.enclosed())
        node = Fraction(node, below) if is_fraction else Binomial(node, (below,))
    parser.expect("}")
    parser.nesting -= 1
    return node


def _bare_group(parser: Grammar) -> Node:
    before = parser.previous
    if calculus.without_idle_braces(parser) or calculus.as_fraction(parser):
        return parser.atom()
    return _unbracketed(parser, group(parser), before)


def _unbracketed(parser: Grammar, node: Node, before: str) -> Node:
    """Braces don't show, so `2{3+4}` reads as 23+4 and `{1+2}^2` as 1+2²."""
    inner = usual(node)
    is_signed = isinstance(inner, Sum | Negative | SetOperation)
    if not is_signed and not isinstance(inner, Term | Adjacent | Remainder):
        return node
    binds = parser.token in ("^", "!", r"\%") or before in ("/", r"\div")
    if is_signed:
        after_operator = isinstance(inner, Negative) and before in (r"\cdot", r"\times", "-")
        binds |= not (before in _OPEN_ON_THE_LEFT or after_operator)
    if isinstance(inner, Sum):
        binds |= parser.starts_factor() or parser.token in (r"\cdot", r"\times", "/", "*", r"\div")
    if binds:
        raise ambiguous("braces don't show on the page: use round brackets")
    return node


def _only(elements: tuple[Node, ...]) -> Node:
    if len(elements) > 1:
        raise unreadable("a list can't be read here")
    return elements[0]


def _at_bare_grid(parser: Grammar) -> bool:
    return parser.token.startswith(r"\begin{") and parser.token[7:-1] in MATRIX_ENVIRONMENTS[3:]


def _bracketed(parser: Grammar) -> Node:
    if subject := statistics.subject(parser):
        return subject
    opener = parser.advance()
    if _at_bare_grid(parser):
        matrix = _grid(parser)
        parser.expect(")" if opener == "(" else "]")
        return matrix
    elements = parser.enclosed()
    if parser.token not in (")", "]"):
        raise parser.unexpected()
    ends = opener + parser.advance()
    if ends == "[]" and len(elements) == 1 and calculus.at_ends(parser):
        return calculus.evaluated(parser, elements[0])
    if ends == "[]" and len(elements) == 1 and calculus.at_prime(parser):
        return Parens(elements)
    if ends == "()" or (ends == "[]" and len(elements) > 2):
        return Parens(listed(elements))
    if len(elements) == 2:
        return IntervalOf(elements[0], elements[1], ends)
    if ends != "[]":
        raise unreadable("the brackets don't match")
    inside = unsigned(elements[0])
    if is_number(inside) or isinstance(inside, Name | Parens):
        raise ambiguous("[x] may be a class, a set or an integer part: use round brackets")
    reason = "square brackets may mean an integer part or a class"
    whole_part = isinstance(inside, Fraction | Root) or (
        isinstance(inside, Term) and "/" in inside.operators
    )
    return Bracketed(doubtful(elements[0], reason) if whole_part else elements[0])


def _set(parser: Grammar) -> Node:
    parser.advance()
    if parser.accept(r"\}"):
        return SetOf()
    node = clauses.comprehension(parser) or SetOf(listed(parser.enclosed()))
    parser.expect(r"\}")
    return node


def _between(closer: str, fence: Fence) -> Callable[[Grammar], Node]:
    def rule(parser: Grammar) -> Node:
        parser.advance()
        elements = parser.enclosed()
        parser.expect(closer)
        if len(elements) != (2 if fence == "inner" else 1):
            raise unreadable(f"the wrong number of things before {closer}")
        return Fenced(fence, elements)

    return rule


def _barred(parser: Grammar) -> Node:
    opener = parser.advance()
    closers = _BARS.get(opener) or _DOUBLE_BARS[opener]
    if _at_bare_grid(parser):
        inside = _grid(parser)
    else:
        inside = _only(parser.enclosed(bar=opener if opener in closers else closers[0]))
    if parser.token not in closers:
        raise parser.unexpected()
    parser.advance()
    is_doubled = opener in _BARS and isinstance(inside, Fenced) and inside.fence == "bars"
    if opener in _BARS and not is_doubled:
        return Fenced("bars", (inside,))
    operands = tuple(children(inside)) if is_doubled else (inside,)
    if not parser.accept("_"):
        return Fenced("two bars" if is_doubled else "norm", operands)
    match unwrapped(order := parser.argument()):
        case Name("F"):
            return Fenced("frobenius", operands)
        case Name("TV"):
            return Fenced("variation", operands)
    return Fenced("norm", (*operands, order))


def _rows(parser: Grammar, cell: Callable[[int], Node]) -> list[tuple[Node, ...]]:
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


def _grid(parser: Grammar) -> Node:
    is_determinant = parser.token == r"\begin{vmatrix}"
    rows = _rows(parser, lambda _: parser.expression())
    matrix = Grid(tuple(map(Row, rows)))
    return Fenced("determinant", (matrix,)) if is_determinant else matrix


def _cases(parser: Grammar) -> Node:
    def cell(column: int) -> Node:
        node = clauses.case_condition(parser) if column else parser.expression()
        while parser.token in (",", ".", ";"):
            parser.advance()
        return node

    rows = _rows(parser, cell)
    if len(rows[0]) != 2:
        raise unreadable("each case needs a value, then &, then a condition")
    return Cases(tuple(Case(*row) for row in rows))


def _fixed(node: Node) -> Callable[[Grammar], Node]:
    def rule(parser: Grammar) -> Node:
        parser.advance()
        return node

    return rule


def _slot(parser: Grammar) -> Node:
    if parser.peek() not in (",", ")", "}") and parser.previous != ",":
        raise parser.unexpected()
    parser.advance()
    return Slot()


def _boxed(parser: Grammar) -> Node:
    parser.advance()
    return group(parser)


def _cancelled(parser: Grammar) -> Node:
    """What is struck out still counts. A number beside it may be what is left of it."""
    before, _ = parser.previous, parser.advance()
    node = _unbracketed(parser, group(parser), before)
    if parser.token in ("^", "_", "{") or parser.token[0] in DIGITS or before[:1] in DIGITS:
        raise ambiguous("the number beside what is struck out may replace it")
    return node


def _price(parser: Grammar) -> Node:
    currency = CURRENCIES[parser.advance()]
    return Quantity(parser.factor(), f"{currency}^1")


def _annotated(parser: Grammar) -> Node:
    before, command = parser.previous, parser.advance()
    node = group(parser)
    if not parser.accept("_" if command == r"\underbrace" else "^"):
        return _unbracketed(parser, node, before)
    if isinstance(node, Dotted):
        raise ambiguous("the number of terms that is written by a brace is not read")
    start, braced = parser.index, parser.token == "{"
    written = parser.skip_group()
    label = parser.texts[start + 1 : parser.index - 1] if braced else [written]
    _unbracketed(parser, node, before)
    has_numeral = any(text[0] in DIGITS for text in label) and "_" not in label
    if not has_numeral or any(text[0] in '@"' for text in label):
        parser.passed_over += range(start, parser.index) if has_numeral else ()
        return node
    return Annotated(node, _expression_of(label[label[0] == "=" :], parser))


TAKES_ARGUMENTS = frozenset({r"\frac", r"\sqrt", r"\binom", *ACCENTS})
ATOMS: dict[str, Callable[[Grammar], Node]] = {
    "(": _bracketed,
    "[": _bracketed,
    "{": _bare_group,
    r"\{": _set,
    r"\lfloor": _between(r"\rfloor", "floor"),
    r"\lceil": _between(r"\rceil", "ceiling"),
    r"\langle": _between(r"\rangle", "inner"),
    r"\infty": _fixed(Constant(Infinity(1))),
    r"\emptyset": _fixed(SetOf()),
    "?": _fixed(Placeholder()),
    r"\cdot": _slot,
    r"\boxed": _boxed,
    **dict.fromkeys((r"\cancel", r"\bcancel", r"\xcancel"), _cancelled),
    **dict.fromkeys(CURRENCIES, _price),
    **dict.fromkeys((r"\underbrace", r"\overbrace"), _annotated),
    **dict.fromkeys((*_BARS, *_DOUBLE_BARS), _barred),
    **dict.fromkeys(ACCENTS, _accented),
    **{rf"\begin{{{name}}}": _grid for name in MATRIX_ENVIRONMENTS[:3]},
    **{rf"\begin{{{name}}}": _cases for name in CASE_ENVIRONMENTS},
}
