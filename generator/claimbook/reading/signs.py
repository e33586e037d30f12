"""Which of Markdown's signs are only text: `<` always, and `*` and `|` where they are mathematics.

The parser is shown a text of the same length in which such a sign is replaced by a stand-in, and
each span by filler. So its ranges are ranges of the author's text.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

FILLER = "\x01"
"""It stands for each character of a span. Markdown takes it for a letter, except in addresses."""

# Punctuation, like the signs themselves, so that emphasis beside one works as it would have.
_STAND_INS = {"<": "\u2e30", "*": "\u2e31", "|": "\u2e32", "]": "\u2e33"}
_SIGNS = str.maketrans({stand_in: sign for sign, stand_in in _STAND_INS.items()})

_TAG_START = re.compile(
    r"\\.|<(?<!\]\(<)(?<!\]: <)(?=[A-Za-z/!?])(?!https?://|mailto:|\w[\w.+-]*@)"
)
_STARS = re.compile(r"\\.|\*\**|\n\s*\n")
_BETWEEN_OPERANDS = re.compile(
    rf"\*(?<=[A-Za-z0-9α-ω)\]{FILLER}]\*)\**(?=[A-Za-z0-9α-ω(\[{FILLER}]|[-.]\d)"
)
_BETWEEN_DIGITS = re.compile(r"(?<=\d)\*+[-.]?\d")
INSIDE_A_WORD = re.compile(r"(?<=[A-Za-z]{2})\*+[A-Za-z]{2}")
_BAR = re.compile(r"(?<!\\)\|")
_ENCLOSED = re.compile(r"\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]|`[^`]*`")


def hidden(masked: str, positions: Iterable[int]) -> str:
    """The text with a stand-in for the sign at each position."""
    characters = list(masked)
    for position in positions:
        characters[position] = _STAND_INS[masked[position]]
    return "".join(characters)


def restored(text: str) -> str:
    return text if text.isascii() else text.translate(_SIGNS)


def literal_signs(masked: str) -> list[int]:
    """Where a `<` could open a tag, and where a `*` is a product."""
    found = []
    if "<" in masked:
        found += [tag.start() for tag in _TAG_START.finditer(masked) if tag[0] == "<"]
    if "*" in masked and _BETWEEN_OPERANDS.search(masked):
        found += _products(masked)
    return found


def _products(masked: str) -> Iterator[int]:
    """The stars of `2*3*4` and `a*(b+c)*d`, but not those of `*n*th` or `a*periodic*`."""
    runs = [run.span() for run in _STARS.finditer(masked) if run[0][0] != "\\"]
    opened = 0
    for (start, end), (following, _) in pairwise([*runs, (len(masked), 0)]):
        if masked[start] != "*":
            opened = 0
        elif not _BETWEEN_OPERANDS.match(masked, start):
            if opened and not masked[start - 1].isspace():
                opened -= 1
            elif masked[end : end + 1].strip():
                opened += 1
        elif _BETWEEN_DIGITS.match(masked, start):
            yield from range(start, end)
        elif opened:
            opened -= 1
        elif _opens_emphasis(masked, start, following):
            opened += 1
        else:
            yield from range(start, end)


def _opens_emphasis(masked: str, start: int, following: int) -> bool:
    """Stars between operands open emphasis if the next ones end a word, or both are in words."""
    if _BETWEEN_OPERANDS.match(masked, following):
        return all(INSIDE_A_WORD.match(masked, each) for each in (start, following))
    return masked.startswith("*", following) and not masked[following - 1].isspace()


def surplus_bars(masked: str, start: int, end: int, columns: int) -> list[int]:
    """In a row with too many cells, the bars that look least like the borders of cells."""
    row = masked[start:end].rstrip()
    first = len(row) - len(row.lstrip())
    bars = [bar.start() for bar in _BAR.finditer(row, first + 1, len(row) - 1)]
    enclosed = {at for group in _ENCLOSED.finditer(row) for at in range(*group.span())}

    def likeness_to_text(at: int) -> tuple[int, int]:
        touching = sum(not row[beside].isspace() for beside in (at - 1, at + 1))
        return touching + 2 * (at in enclosed), at

    return [start + at for at in sorted(bars, key=likeness_to_text)[columns - 1 :]]
