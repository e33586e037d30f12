"""The notation of derivatives, integrals, limits, and values between two ends."""

import re

from claimbook.algebra.errors import ambiguous, unreadable
from claimbook.algebra.readings import Question
from claimbook.algebra.tree.cursor import END
from claimbook.algebra.tree.grammar import Grammar
from claimbook.algebra.tree.nodes import (
    Antiderivative,
    Constant,
    Derivative,
    Either,
    Evaluated,
    Integral,
    Limit,
    Name,
    Node,
    Sum,
    walk,
)
from claimbook.algebra.tree.shapes import as_relation, free_names, mentions
from claimbook.algebra.tree.vocabulary import CLOSERS, DEPTH, is_letter
from claimbook.algebra.values.kinds import ONE

_DIFFERENTIALS = ("d", r"\partial")
_ARROWS = {r"\to": 0, r"\downarrow": 1, r"\searrow": 1, r"\uparrow": -1, r"\nearrow": -1}
_USUAL_VARIABLES = ("x", "t", r"\theta")
_REACH_OF_BAR = Question("put square brackets round what is evaluated", usual=2)


def derivative(parser: Grammar) -> Node | None:
    r"""After `\frac`: `{d}{dx}`, `{d^2}{dx^2}` or `{\partial^2}{\partial x\partial y}`."""
    start = parser.index
    if parser.token != "{" or parser.peek() not in _DIFFERENTIALS:
        return None
    symbol = parser.peek()
    top = re.sub("[{}]", "", parser.skip_group().removeprefix(symbol))
    if parser.token == "{" and re.fullmatch(r"(\^[2-9])?", top):
        before, *parts = re.sub("[{}]", "", parser.skip_group()).split(symbol)
        found = [re.fullmatch(r"(\\?[a-zA-Z]+)(?:\^([2-9]))?", part) for part in parts]
        steps = [(each[1], int(each[2] or 1)) for each in found if each and is_letter(each[1])]
        if (
            not before
            and len(steps) == len(parts)
            and sum(n for _, n in steps) == int(top[1:] or 1)
        ):
            node = parser.term()
            for variable, order in reversed(steps):
                node = Derivative(node, variable, order, Name(variable), symbol != "d")
            return node
    parser.seek(start)
    return None


def _letters(body: Node) -> list[str]:
    names = (name for word in free_names(body) for name in (word if word.isalpha() else [word]))
    return [name for name in dict.fromkeys(names) if name not in ("e", r"\pi")]


def primed(parser: Grammar, body: Node) -> Node:
    """A prime on brackets is a derivative if the one letter inside is a usual variable."""
    letters, order = _letters(body), 0
    if len(letters) != 1 or letters[0] not in _USUAL_VARIABLES:
        raise parser.unexpected()
    while parser.accept("'"):
        order += 1
    return Derivative(body, letters[0], order, Name(letters[0]))


def at_differential(parser: Grammar) -> bool:
    token = parser.token
    return (token == "d" and is_letter(parser.peek())) or (len(token) == 2 and token[0] == "d")


def _after_group(texts: list[str], index: int) -> int:
    depth = 0
    while texts[index] is not END:
        depth += DEPTH.get(texts[index], 0)
        index += 1
        if depth <= 0:
            break
    return index


def lower_differential(parser: Grammar) -> None:
    r"""Rewrite the arguments of `\frac{x\,dx}{y}` as those of `\frac{x}{y}dx`."""
    texts, middle = parser.texts, _after_group(parser.texts, parser.index)
    if parser.token != "{" or texts[middle] != "{" or texts[middle + 1][0] == "d":
        return
    stop, last = _after_group(texts, middle), texts[middle - 2]
    size = 2 if texts[middle - 3] == "d" and is_letter(last) else len(last) == 2 and last[0] == "d"
    if size and (texts[stop] in (END, "+", "-") or texts[stop] in CLOSERS):
        first = middle - 1 - size
        for items in (texts, parser.gaps):
            items[first:stop] = items[middle - 1 : stop] + items[first : middle - 1]


def _scripts(parser: Grammar) -> tuple[Node | None, Node | None]:
    found: dict[str, Node] = {}
    while parser.token in ("_", "^") and parser.token not in found:
        script = parser.advance()
        found[script] = parser.argument()
    return found.get("_"), found.get("^")


def integral(parser: Grammar) -> Node:
    parser.advance()
    low, high = _scripts(parser)
    if (low is None) != (high is None):
        raise unreadable("an integral with only one of its limits is not supported")
    parser.integrals += 1
    body = Constant(ONE) if at_differential(parser) else parser.expression()
    parser.integrals -= 1
    if not at_differential(parser):
        raise unreadable("an integral is supported only with its dx at the end")
    variable = parser.advance()[1:] or parser.advance()
    if parser.token in ("^", "_", "!"):
        raise ambiguous(f"this may belong to d{variable} or to the integral: add brackets")
    if low is None or high is None:
        return Antiderivative(body, variable, Name(variable))
    return Integral(body, variable, low, high)


def limit(parser: Grammar) -> Node:
    parser.advance()
    if not parser.accept("_"):
        raise unreadable(r"a limit needs a subscript such as x\to0")
    start = parser.index
    parser.skip_group()
    texts = parser.texts[start + 1 : parser.index - 1]
    if len(texts) < 3 or not is_letter(texts[0]) or texts[1] not in _ARROWS:
        raise unreadable(r"a limit needs a subscript such as x\to0")
    variable, arrow, *point = texts
    side = _ARROWS[arrow]
    for sign, direction in (("+", 1), ("-", -1)):
        for suffix in (["^", "{", sign, "}"], ["^", sign], [sign]):
            if point[-len(suffix) :] == suffix:
                point, side = point[: -len(suffix)], direction
    target = parser.inner(point).whole(type(parser).expression)
    return Limit(parser.signed(parser.term), variable, target, side)


def evaluated(parser: Grammar, body: Node) -> Evaluated:
    """The scripts of `[F]_a^b`, `F|_{x=a}^{b}` or `F|_{x=a}`."""
    named, ends = set(), []
    low, high = _scripts(parser)
    for end in filter(None, (low, high)):
        match as_relation(end, "="):
            case (Name(name, ""), value):
                named.add(name)
                ends.append(value)
            case _:
                ends.append(end)
    candidates = named or set(_letters(body))
    if low is None or len(candidates) != 1 or not (high or named):
        raise ambiguous("name the variable that is given these values, as in |_{x=0}^{1}")
    return Evaluated(body, candidates.pop(), tuple(ends))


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
