"""The notation of derivatives, limits, and values between two ends."""

import re

from claimbook.algebra.errors import ambiguous, unreadable
from claimbook.algebra.readings import Question
from claimbook.algebra.tree.cursor import END
from claimbook.algebra.tree.grammar import Grammar
from claimbook.algebra.tree.integrals import after_group, scripts
from claimbook.algebra.tree.nodes import (
    Derivative,
    Either,
    Evaluated,
    Integral,
    Limit,
    Name,
    Node,
    Parens,
    Sum,
    walk,
)
from claimbook.algebra.tree.notations import doubtful
from claimbook.algebra.tree.shapes import as_relation, free_names, mentions
from claimbook.algebra.tree.vocabulary import INFIX, is_letter
from claimbook.latex.tokens import FUNCTIONS

_DIFFERENTIALS = ("d", r"\partial")
_ARROWS = {r"\to": 0, r"\downarrow": 1, r"\searrow": 1, r"\uparrow": -1, r"\nearrow": -1}
_VARIABLES = frozenset([*"xyztuvwrs", r"\theta", r"\phi", r"\varphi"])
_NO_SUBSCRIPT = r"a limit needs a subscript such as x\to0"
_REACH_OF_BAR = Question("put square brackets round what is evaluated", usual=2)


def make_round(parser: Grammar) -> None:
    """After d/dx or a function, square brackets and braces can only be a group."""
    texts, start = parser.texts, parser.index
    if parser.token in ("[", r"\{"):
        stop = after_group(texts, start)
        if texts[stop - 1] in ("]", r"\}") and texts[stop] != "_" and "," not in texts[start:stop]:
            parser.token, texts[start], texts[stop - 1] = "(", "(", ")"


def _inside(texts: list[str]) -> list[str]:
    """Without the braces that are round all of it."""
    while texts[:1] == ["{"] and after_group([*texts, END], 0) == len(texts):
        texts = texts[1:-1]
    return texts


def _steps(bottom: list[str], symbol: str) -> list[tuple[str, int]]:
    r"""The variables and orders of `dx^2` or `\partial x\partial y`."""
    before, *parts = re.sub("[{}]", "", "".join(bottom)).split(symbol)
    found = [re.fullmatch(r"(\\?[a-zA-Z]+)(?:\^([1-9][0-9]?))?", part) for part in parts]
    steps = [(each[1], int(each[2] or 1)) for each in found if each and is_letter(each[1])]
    return steps if not before and len(steps) == len(parts) else []


def derivative(parser: Grammar) -> Node | None:
    r"""After `\frac`: `{d}{dx}`, `{d^2y}{dx^2}` or `{\partial^2}{\partial x\partial y}`."""
    texts, start = parser.texts, parser.index
    first = next((text for text in texts[start : start + 4] if text != "{"), END)
    symbol = "d" if first[0] == "d" else first
    if symbol not in _DIFFERENTIALS:
        return None
    middle = after_group(texts, start)
    stop = after_group(texts, middle)
    top = _inside(texts[start:middle])
    if top[:1] == ["{"]:
        rest = after_group([*top, END], 0)
        top = [*_inside(top[:rest]), *top[rest:]]
    steps = _steps(texts[middle:stop], symbol)
    after_the_d = [*filter(None, [first[len(symbol) :]]), *top[1:]]
    operand = _after_order(after_the_d, sum(count for _, count in steps)) if steps else None
    if operand is None:
        return None
    if operand and (operand[0] in (*INFIX, "^", "_", "'") or steps[0][0] not in _VARIABLES):
        return None
    parser.seek(stop)
    if operand:
        node = parser.inner(operand).whole(type(parser).term)
    elif at_bar(parser):
        parser.advance()
        low, high = scripts(parser)
        return _at_ends(_of_term(parser, steps, symbol), low, high)
    else:
        return _of_term(parser, steps, symbol)
    return _differentiated(node, steps, symbol, is_quotient=True)


def _after_order(texts: list[str], order: int) -> list[str] | None:
    """The `y` of `d^2y`, given what follows the d. None if it does not show this order."""
    if order == 1:
        return texts
    for power in (["^", str(order)], ["^", "{", str(order), "}"]):
        if texts[: len(power)] == power:
            return texts[len(power) :]
    return None


def _of_term(parser: Grammar, steps: list[tuple[str, int]], symbol: str) -> Node:
    make_round(parser)
    return _differentiated(parser.signed(parser.term), steps, symbol, is_quotient=False)


def _differentiated(
    node: Node, steps: list[tuple[str, int]], symbol: str, *, is_quotient: bool
) -> Node:
    for variable, order in reversed(steps):
        node = Derivative(node, variable, order, Name(variable), symbol != "d", is_quotient)
    return node


def without_idle_braces(parser: Grammar) -> bool:
    r"""Rewrites `{\lim}` and `{{\sin}^2}`, as equation editors have them, and says if it did."""
    texts, start = parser.texts, parser.index
    depth = 1 + (texts[start + 1] == "{")
    name = texts[start + depth]
    if (name != r"\lim" and name[1:] not in FUNCTIONS) or texts[start + depth + 1] != "}":
        return False
    stop = after_group(texts, start)
    after = texts[start + depth + 2 : stop - 1] if depth > 1 else []
    if after and (after[0] not in ("^", "_") or after_group(texts, start + 5) != stop - 1):
        return False
    parser.splice(start, stop, [name, *after])
    return True


def as_fraction(parser: Grammar) -> bool:
    r"""Rewrites `{d\over dx}` with `\frac`, and says whether it was that."""
    texts, start = parser.texts, parser.index
    if parser.peek() not in _DIFFERENTIALS:
        return False
    stop = after_group(texts, start)
    if texts[start:stop].count(r"\over") != 1:
        return False
    bar = texts.index(r"\over", start)
    if not _steps(texts[bar + 1 : stop], parser.peek()):
        return False
    parser.splice(start, stop, [r"\frac", *texts[start:bar], "}", "{", *texts[bar + 1 : stop]])
    return True


def _letters(body: Node) -> list[str]:
    names = (name for word in free_names(body) for name in (word if word.isalpha() else [word]))
    return [name for name in dict.fromkeys(names) if name not in ("e", r"\pi")]


def _variable_in(body: Node, *ends: Node) -> str | None:
    """Its one letter or, beside parameters, the one that is usual for a variable."""
    letters = _letters(body)
    taken = {letter for end in ends for letter in _letters(end)}
    for candidates in (letters, [n for n in letters if n in _VARIABLES and n not in taken]):
        if len(candidates) == 1:
            return candidates[0]
    return None


def at_prime(parser: Grammar) -> bool:
    r"""Whether `'`, `^\prime` or `^{\prime` comes next."""
    texts, at = parser.texts, parser.index
    return parser.token == "'" or (
        parser.token == "^" and r"\prime" in (texts[at + 1], texts[at + 1] == "{" and texts[at + 2])
    )


def primed(parser: Grammar, body: Node) -> Node:
    """A prime on brackets is a derivative if the one letter inside is a usual variable."""
    variable, order = _variable_in(body), 0
    if variable is None or variable not in _VARIABLES:
        raise parser.unexpected()
    while at_prime(parser):
        marks = "'" if parser.advance() == "'" else parser.skip_group().replace(r"\prime", "'")
        if marks.strip("'"):
            raise unreadable("put brackets round a derivative before raising it to a power")
        order += len(marks)
    node = Derivative(body, variable, order, Name(variable))
    is_surely_variable = variable in ("x", "t", r"\theta")
    return node if is_surely_variable else doubtful(node, f"{variable} may be a function")


def limit(parser: Grammar) -> Node:
    parser.advance()
    if not parser.accept("_"):
        raise unreadable(_NO_SUBSCRIPT)
    start = parser.index
    parser.skip_group()
    return _limit(parser, parser.texts[start + 1 : parser.index - 1])


def underset(parser: Grammar) -> Node:
    r"""`\underset{x\to0}{\lim}`."""
    texts, start = parser.texts, parser.index
    middle = after_group(texts, start + 1)
    stop = after_group(texts, middle)
    if [text for text in texts[middle:stop] if text not in "{}"] not in ([r"\lim"], ["@lim"]):
        raise parser.unexpected()
    parser.seek(stop)
    return _limit(parser, texts[start + 2 : middle - 1])


def _limit(parser: Grammar, texts: list[str]) -> Node:
    if texts[:1] == [r"\Delta"] and len(texts) > 3 and is_letter(texts[1]):
        # From here on, the Δ alone stands for the whole name Δx.
        for at in reversed(range(parser.index, len(parser.texts) - 1)):
            if parser.texts[at : at + 2] == texts[:2]:
                parser.splice(at, at + 2, texts[:1])
        texts = [texts[0], *texts[2:]]
    if texts[:1] == ["("]:
        return _joint_limit(parser, texts)
    if len(texts) < 3 or not is_letter(texts[0]) or texts[1] not in _ARROWS:
        raise unreadable(_NO_SUBSCRIPT)
    variable, side, point = texts[0], _ARROWS[texts[1]], _inside(texts[2:])
    for sign, direction in (("+", 1), ("-", -1)):
        for suffix in (["^", "{", sign, "}"], ["^", sign], [sign]):
            if point[-len(suffix) :] == suffix:
                point, side = point[: -len(suffix)], direction
    target = parser.inner(point).whole(type(parser).expression)
    return Limit(parser.signed(parser.term), variable, target, side)


def _joint_limit(parser: Grammar, texts: list[str]) -> Node:
    match as_relation(parser.inner(texts).whole(type(parser).element), r"\to"):
        case (Parens(names), Parens(point)) if len(names) == len(point):
            variables = [each.full for each in names if isinstance(each, Name)]
            if len(set(variables)) == len(names):
                node = parser.signed(parser.term)
                for variable, target in zip(variables, point, strict=True):
                    node = Limit(node, variable, target, 0, is_joint=True)
                return node
    raise unreadable(_NO_SUBSCRIPT)


def at_ends(parser: Grammar) -> bool:
    """Whether a subscript comes next, perhaps after a superscript."""
    texts, at = parser.texts, parser.index
    return texts[after_group(texts, at + 1) if parser.token == "^" else at] == "_"


def evaluated(parser: Grammar, body: Node) -> Evaluated:
    """The scripts of `[F]_a^b`, `F|_{x=a}^{b}` or `F|_{x=a}`."""
    if isinstance(body, Name) and body.full not in _VARIABLES - {"u", "v", "w"}:
        raise ambiguous("this may be a matrix or a vector in a basis, or a class")
    return _at_ends(body, *scripts(parser))


def _at_ends(body: Node, low: Node | None, high: Node | None) -> Evaluated:
    named, ends = set(), []
    for end in filter(None, (low, high)):
        match as_relation(end, "="):
            case (Name(name, ""), value):
                named.add(name)
                ends.append(value)
            case _:
                ends.append(end)
    variable = next(iter(named)) if len(named) == 1 else _variable_in(body, *ends)
    if low is None or variable is None or len(named) > 1 or not (high or named):
        raise ambiguous("name the variable that is given these values, as in |_{x=0}^{1}")
    return Evaluated(body, variable, tuple(ends))


def at_bar(parser: Grammar) -> bool:
    """Whether a bar that closes nothing comes next, with scripts."""
    return parser.token in ("|", r"\rvert") and parser.peek() in ("_", "^") and not parser.bar


def with_bar(parser: Grammar, terms: list[Node]) -> list[Node]:
    """A bar reaches back over the terms before it, as far as an integral or another bar."""
    parser.advance()
    start = len(terms) - 1
    while start and not any(isinstance(n, Evaluated | Integral) for n in walk(terms[start - 1])):
        start -= 1
    whole = evaluated(parser, Sum(tuple(terms[start:])))
    uses = (at for at in range(start, len(terms)) if mentions(terms[at], whole.variable))
    first = next(uses, start)
    if first == start:
        return [*terms[:start], whole]
    rest = Evaluated(Sum(tuple(terms[first:])), whole.variable, whole.ends)
    return [*terms[:start], Either(_REACH_OF_BAR, (whole, Sum((*terms[start:first], rest))))]
