"""Shims for the columns and cells of an `array`, of which math-core knows only the plainest."""

import re

from claimbook.latex.rewriting import LatexError, Rule, Unread, join
from claimbook.typesetting.cells import note

_COUNT = re.compile(r"\s*\d\d?\s*")
_RANGE = re.compile(r"\s*(\d{1,3})\s*-\s*(\d{1,3})\s*")
_MOST_COLUMNS = 1000


def plain_columns(specification: str) -> str:
    r"""Only alignments and lines: `r@{~}*2{|p{1cm}}` becomes `r|l|l`."""
    tokens = Unread(specification)
    columns = ""
    while tokens and len(columns) < _MOST_COLUMNS:
        token = tokens.read()
        if token == "*":
            count = _count(tokens)
            tokens.put_back(tokens.argument() * count)
        elif token in ("@", "!", "<", ">"):
            tokens.argument()
        elif token in ("p", "m", "b"):
            tokens.argument()
            columns += "l"
        else:
            columns += token.strip()
    return columns or "c"


def _count(tokens: Unread) -> int:
    count = join(tokens.argument())
    if not _COUNT.fullmatch(count):
        raise LatexError(f"{tokens.current} needs a number of columns below 100, not `{count}`")
    return int(count)


def _multicolumn(tokens: Unread) -> list[str]:
    count = max(_count(tokens), 1)
    columns = plain_columns(join(tokens.argument()))
    alignment = next((letter for letter in columns if letter in "lr"), "c")
    tokens.put_back([*tokens.argument(), *"&" * (count - 1)])
    return note("span", count, alignment + "|" * columns.endswith("|"))


def _line(tokens: Unread) -> list[str]:
    """A double line is drawn as one. A final line becomes a note, as math-core cuts it short."""
    tokens.skip_space()
    if tokens.peek() == r"\end":
        return note("line", 1, _MOST_COLUMNS)
    return [] if tokens.peek() == r"\hline" else [r"\hline"]


def _part_of_a_line(tokens: Unread) -> list[str]:
    columns = _RANGE.fullmatch(join(tokens.argument()))
    if not columns:
        raise LatexError(r"\cline needs a range of columns, as in \cline{2-3}")
    tokens.skip_space()
    return [] if tokens.peek() == r"\hline" else note("line", int(columns[1]), int(columns[2]))


RULES: dict[str, Rule] = {
    r"\multicolumn": _multicolumn,
    r"\hline": _line,
    r"\cline": _part_of_a_line,
}
