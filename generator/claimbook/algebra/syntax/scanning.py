"""Facts read straight off the tokens. Most formulas are abstract, and never need a tree."""

import re

from claimbook.algebra.syntax.cursor import DIGITS, shown
from claimbook.algebra.syntax.vocabulary import ACCENTS, GREEK, NUMBER_SETS
from claimbook.latex.tokens import FUNCTIONS, KEYWORDS

NEED_A_TREE = frozenset(
    r"""\sum \prod \bigcup \bigcap \int \{ @max @min @sup @inf \begin{cases} \begin{dcases} d
    \partial ' * \star \prime \overline \underbrace \overbrace""".split()  # noqa: SIM905
)
"""Tokens that bind variables or alter names."""
_STYLED_NUMBER = re.compile(r"\\mathbf\{(?=.*[0-9])(?:[-0-9./{},]|\\frac|\\%)+\}|\\vec\{0\}")
_NOT_NAMES = KEYWORDS | {f"@{name}" for name in FUNCTIONS}


def _after_argument(texts: list[str], index: int) -> int:
    depth = 0
    while index < len(texts):
        depth += (texts[index] == "{") - (texts[index] == "}")
        index += 1
        if depth <= 0:
            break
    return index


def is_styled_number(name: str) -> bool:
    """A number in bold is still that number, but a bold 1 is often a vector or an indicator."""
    return _STYLED_NUMBER.fullmatch(name) is not None and name != r"\mathbf{1}"


def _accented(accent: str, argument: list[str]) -> str:
    inside = "".join(map(shown, argument[1:-1] or argument))
    is_one_token = len(argument) == 1 and argument[0].isalpha()
    return f"{accent}{{{inside[0] if is_one_token else inside}}}"


def names_in(texts: list[str]) -> tuple[str, ...]:
    """Letters and words outside subscripts. `T` as a superscript is a transpose."""
    names: dict[str, None] = {}
    resume = 0
    for index, text in enumerate(texts):
        if index < resume:
            if not (index == resume - 1 and text[1:].isalpha() and text.isalpha()):
                continue
            text = text[1:]  # only the first letter of `_bx` is the subscript
        if text in GREEK or (text[0].isalpha() and text.isascii()):
            if text[0] == "T" and "^" in texts[max(index - 2, 0) : index]:
                text = text[1:]
            if text and text not in KEYWORDS:
                names[text] = None
        elif text == "_":
            resume = _after_argument(texts, index + 1)
        elif text in ACCENTS:
            resume = _after_argument(texts, index + 1)
            name = _accented(text, texts[index + 1 : resume])
            if name not in NUMBER_SETS and not is_styled_number(name):
                names[name] = None
        elif text[0] in '@"' and len(text) > 1 and text not in _NOT_NAMES:
            names[text[1:]] = None
    return tuple(names)


def numeral_in(texts: list[str]) -> bool:
    """Outside subscripts. Of `x_12`, only the 1 is in the subscript."""
    resume = 0
    for index, text in enumerate(texts):
        if text == "_" and index >= resume:
            resume = _after_argument(texts, index + 1)
        elif text[0] in DIGITS or (text[0] in '."' and not DIGITS.isdisjoint(text)):
            is_cut = index == resume - 1 and len(text) > 1 and text[0] in DIGITS
            if index >= resume or is_cut:
                return True
    return False
