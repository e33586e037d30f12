"""Facts read straight off the tokens. Most formulas are abstract, and never need a tree."""

from itertools import pairwise

from claimbook.algebra.tree.cursor import DIGITS, shown
from claimbook.algebra.tree.vocabulary import (
    ACCENTS,
    GREEK,
    KNOWN_COMMANDS,
    NUMBER_SETS,
    is_styled_number,
)
from claimbook.latex.tokens import FUNCTIONS, KEYWORDS

_NEED_A_TREE = frozenset(
    r"""\sum \prod \bigcup \bigcap \int \iint \iiint \lim @lim \{ @max @min @sup @inf
    \begin{cases} \begin{dcases} d \partial ' * \star \prime \overline \underbrace
    \overbrace \underset""".split()  # noqa: SIM905
)
"""Tokens that bind variables or alter names."""
_ENDS_OF_A_BRACKET = frozenset({"]", "|", r"\rvert"})
_NOT_NAMES = KEYWORDS | {f"@{name}" for name in FUNCTIONS}


def needs_a_tree(texts: list[str]) -> bool:
    """Whether a letter in it may be something other than a name that needs a value."""
    return not _NEED_A_TREE.isdisjoint(texts) or _is_evaluated_at_limits(texts)


def _is_evaluated_at_limits(texts: list[str]) -> bool:
    """The x of `[x^2]_0^1` is bound too."""
    if "_" not in texts or _ENDS_OF_A_BRACKET.isdisjoint(texts):
        return False
    return any(b == "_" and a in _ENDS_OF_A_BRACKET for a, b in pairwise(texts))


def needed_names(texts: list[str]) -> tuple[str, ...]:
    """Names without which it has no value: those before anything that may bind or alter one."""
    if not needs_a_tree(texts):
        return names_in(texts)
    first = next((at for at, text in enumerate(texts) if text in _NEED_A_TREE), 0)
    if _is_evaluated_at_limits(texts):
        return ()
    names = names_in(texts[:first])
    return names[:-1] if texts[first] in ("'", "*", r"\star", r"\prime") else names


def unsupported_command(texts: list[str]) -> str | None:
    for text in texts:
        if text not in KNOWN_COMMANDS and text[0] == "\\" and text[1:].isalpha():
            return text
    return None


def after_argument(texts: list[str], index: int) -> int:
    depth = 0
    while index < len(texts):
        depth += (texts[index] == "{") - (texts[index] == "}")
        index += 1
        if depth <= 0:
            break
    return index


def after_name(texts: list[str]) -> int:
    """Where a name that they start with would end, with its accent and its subscript."""
    index = after_argument(texts, 1) if texts[0] in ACCENTS else 1
    return after_argument(texts, index + 1) if texts[index : index + 1] == ["_"] else index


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
            resume = after_argument(texts, index + 1)
        elif text in ACCENTS:
            resume = after_argument(texts, index + 1)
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
            resume = after_argument(texts, index + 1)
        elif text[0] in DIGITS or (text[0] in '."' and not DIGITS.isdisjoint(text)):
            is_cut = index == resume - 1 and len(text) > 1 and text[0] in DIGITS
            if index >= resume or is_cut:
                return True
    return False
