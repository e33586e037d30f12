"""Shims for the columns and cells of an `array`, of which math-core knows only the plainest."""

import re

from claimbook.latex.rewriting import LatexError, Rule, Unread, join

_COUNT = re.compile(r"\s*\d\d?\s*")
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
    """The content goes into one of the cells that it spans, and the others stay empty."""
    others = max(_count(tokens) - 1, 0)
    alignment = plain_columns(join(tokens.argument()))
    before = others if "r" in alignment else 0 if "l" in alignment else others // 2
    tokens.put_back([*"&" * before, *tokens.argument(), *"&" * (others - before)])
    return []


def _line(tokens: Unread) -> list[str]:
    """A double line is drawn as one."""
    tokens.skip_space()
    return [] if tokens.peek() == r"\hline" else [r"\hline"]


RULES: dict[str, Rule] = {r"\multicolumn": _multicolumn, r"\hline": _line}
