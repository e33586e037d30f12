"""The notation of integrals: their ends or region, and wherever their differential is put."""

import re

from flint import fmpq

from claimbook.algebra.errors import ambiguous, unreadable
from claimbook.algebra.tree.cursor import END
from claimbook.algebra.tree.grammar import Grammar
from claimbook.algebra.tree.nodes import (
    Antiderivative,
    Chain,
    Constant,
    Integral,
    IntervalOf,
    Name,
    Negative,
    Node,
    Number,
    NumberSetName,
    Parens,
    Power,
    Root,
    Sum,
    Term,
    number,
)
from claimbook.algebra.tree.notations import doubtful
from claimbook.algebra.tree.shapes import as_relation, free_names
from claimbook.algebra.tree.vocabulary import CLOSERS, DEPTH, GREEK, INFIX, is_letter
from claimbook.algebra.values.kinds import Infinity
from claimbook.latex.tokens import KEYWORDS

SIGNS = {r"\int": 1, r"\iint": 2, r"\iiint": 3}
_RUN_TOGETHER = re.compile(r"(.*?)((?:d[a-zA-Z])*)(d?)")
_ENDS_A_TERM = CLOSERS | {END, "+", "-", ","}
_ONE_DIGIT = "TeX takes only one digit for this limit: put braces round it"
_BARS = ("|", r"\lvert", r"\rvert")
_INFINITY, _TWO = Constant(Infinity(1)), number("2")
Ends = tuple[Node, Node]


def after_group(texts: list[str], index: int) -> int:
    """The place after the token, or the bracketed group, that starts here."""
    depth = 0
    while texts[index] is not END:
        depth += DEPTH.get(texts[index], 0)
        index += 1
        if depth <= 0:
            break
    return index


def at_differential(parser: Grammar) -> bool:
    return _is_differential(parser.texts, parser.index)


def _is_differential(texts: list[str], at: int) -> bool:
    return texts[at] == "d" and is_letter(texts[at + 1])


def _separate_differentials(parser: Grammar) -> None:
    r"""Letters that are typed together are one token, as in `\cos xdx` and `dxdy`."""
    texts = parser.texts
    for at in reversed(range(parser.index, len(texts) - 1)):
        word = texts[at]
        if len(word) < 2 or "d" not in word or not word.isalpha() or word in KEYWORDS:
            continue
        found = _RUN_TOGETHER.fullmatch(word)
        if found and texts[at + 1] != "(" and (not found[3] or texts[at + 1] in GREEK):
            parser.splice(at, at + 1, [*filter(None, [found[1]]), *found[2], *found[3]])


def _unwrap_differentials(parser: Grammar) -> None:
    """Drops the braces of `d{x}` and `{dx}`, and those round the integrand with its dx."""
    texts, start = parser.texts, parser.index
    for at in reversed(range(start, len(texts) - 6)):
        if texts[at : at + 2] == ["d", "{"] and is_letter(texts[at + 2]) and texts[at + 3] == "}":
            parser.splice(at + 1, at + 4, [texts[at + 2]])
    while parser.token == "{":
        stop = after_group(texts, start)
        last = next((at for at in range(stop - 1, start, -1) if texts[at] != "}"), start)
        if not _is_differential(texts, last - 1) or r"\over" in texts[start:stop]:
            break
        parser.splice(start, stop, texts[start + 1 : stop - 1])
    end = texts.index(END)
    if (
        end - 4 >= start
        and texts[end - 4] + texts[end - 1] == "{}"
        and _is_differential(texts, end - 3)
    ):
        is_denominator = any(
            text == r"\frac" and after_group(texts, at + 1) == end - 4
            for at, text in enumerate(texts)
        )
        if not is_denominator:
            parser.splice(end - 4, end, texts[end - 3 : end - 1])


def _end_of_term(texts: list[str], at: int, *, passes_integrals: bool) -> int:
    depth, is_barred = 0, False
    while texts[at] is not END:
        is_other = texts[at] in SIGNS or _is_differential(texts, at)
        is_last = texts[at] in _ENDS_A_TERM or (is_other and not passes_integrals)
        if is_last and not (depth or is_barred):
            break
        depth += DEPTH.get(texts[at], 0)
        is_barred ^= texts[at] in _BARS and not depth
        at += 1
    return at


def _put_differentials_last(parser: Grammar) -> None:
    r"""Rewrites `\frac{x\,dx}{y}`, `dx/y` and `\int dx\,y` so that the dx ends its term."""
    texts, start = parser.texts, parser.index
    first, opened = start, list[int]()
    while texts[first] is not END and not _is_differential(texts, first):
        if texts[first] in SIGNS or (texts[first] in CLOSERS and not opened):
            return
        if texts[first] in DEPTH:
            opened = [*opened, first] if DEPTH[texts[first]] > 0 else opened[:-1]
        first += 1
    stop = first
    while _is_differential(texts, stop):
        stop += 2
    if stop == first or len(opened) > 1:
        return
    if opened:
        is_numerator = texts[opened[0] - 1] == r"\frac" and texts[stop] == "}"
        is_derivative = any(text[0] == "d" for text in texts[stop + 1 : stop + 3])
        if is_derivative or not (is_numerator or texts[stop] == r"\over"):
            return
    elif texts[stop] != "/" and (first > start or texts[stop] in _ENDS_A_TERM | INFIX):
        return
    end = _end_of_term(texts, opened[0] if opened else stop, passes_integrals=not opened)
    is_alone = first == start or texts[first - 1] in ("{", *INFIX)
    one = ["1"] if is_alone and (opened or texts[stop] == "/") else []
    parser.splice(first, end, [*one, *texts[stop:end], *texts[first:stop]])


def scripts(parser: Grammar) -> tuple[Node | None, Node | None]:
    """The lower and the upper end, which may be typed in either order."""
    found: dict[str, Node] = {}
    while parser.token in ("_", "^") and parser.token not in found:
        script = parser.advance()
        if len(found) == 1 and re.fullmatch("[0-9][1-9][0-9]*", parser.token):
            found[script] = doubtful(parser.argument(more_digits=True), _ONE_DIGIT)
        else:
            found[script] = parser.argument()
    return found.get("_"), found.get("^")


def _spell_out_space(parser: Grammar) -> None:
    r"""`\mathbb{R}^2` as a region is the line times itself."""
    texts, start = parser.texts, parser.index
    if texts[start : start + 3] == ["_", "{", r"\mathbb"]:
        stop = after_group(texts, start + 1)
        written = "".join(text for text in texts[start + 3 : stop] if text not in "{}")
        if written in ("R^2", "R^3"):
            line = [r"\times", r"\mathbb", "R"] * int(written[-1])
            parser.splice(start + 2, stop, [*line[1:], "}"])


def integral(parser: Grammar) -> Node:
    count = SIGNS[parser.advance()]
    _spell_out_space(parser)
    low, high = scripts(parser)
    _separate_differentials(parser)
    _unwrap_differentials(parser)
    _put_differentials_last(parser)
    parser.integrals += 1
    body = Constant(fmpq(1)) if at_differential(parser) else parser.expression()
    parser.integrals -= 1
    variables = _variables(parser, count)
    if low is not None and high is None:
        for variable, ends in reversed([*zip(variables, _region(low, variables), strict=True)]):
            body = Integral(body, variable, *ends)
        return body
    if count > 1 or (low is None and high is not None):
        raise unreadable("this integral needs a region, or both of its limits")
    (variable,) = variables
    if low is None or high is None:
        return Antiderivative(body, variable, Name(variable))
    return Integral(body, variable, _end(low, variable), _end(high, variable))


def _variables(parser: Grammar, count: int) -> list[str]:
    """In the order of the axes."""
    found: list[str] = []
    while len(found) < count:
        if not at_differential(parser):
            raise unreadable("an integral is supported only with its dx at the end")
        parser.advance()
        letter = parser.advance()
        found += "xyz"[:count] if (letter, count) in (("A", 2), ("V", 3)) else [letter]
    if parser.token in ("^", "_", "!"):
        raise ambiguous(f"this may belong to d{found[-1]} or to the integral: add brackets")
    if count > 1 and sorted(found) != [*"xyz"[:count]]:
        raise unreadable("an integral over a region is supported in x, y and z only")
    return sorted(found)


def _end(written: Node, variable: str) -> Node:
    named = as_relation(written, "=")
    return named[1] if named and named[0] == Name(variable) else written


def _region(region: Node, variables: list[str]) -> list[Ends]:
    found = _sides(region) if set(variables).isdisjoint(free_names(region)) else _disc(region)
    if len(found) != len(variables) or not set(variables) <= set("xyzstu"):
        raise unreadable("a region must be written out, as a product of intervals or as a disc")
    return found


def _sides(box: Node) -> list[Ends]:
    match box:
        case IntervalOf(low, high) | Parens((low, high)):
            return [(low, high)]
        case NumberSetName("R", ""):
            return [(Negative(_INFINITY), _INFINITY)]
        case NumberSetName("R", "+" | ">" | "0"):
            return [(number("0"), _INFINITY)]
        case Power(base, Number("2" | "3" as count)):
            return _sides(base) * int(count)
        case Term(factors, signs) if set(signs) == {"x"} and all(map(_sides, factors)):
            return [ends for factor in factors for ends in _sides(factor)]
    return []


def _disc(region: Node) -> list[Ends]:
    x, y = (Power(Name(letter), _TWO) for letter in "xy")
    match region:
        case Chain((Sum(squares), bound), ("<" | r"\le",), None) if squares == (x, y):
            if {"x", "y"}.isdisjoint(free_names(bound)):
                reaches = Root(bound, _TWO), Root(Sum((bound, Negative(x))), _TWO)
                return [(Negative(each), each) for each in reaches]
    return []
