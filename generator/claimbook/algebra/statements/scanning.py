"""Facts read straight off the tokens. Most formulas are abstract, and never need a tree."""

from collections.abc import Sequence
from itertools import pairwise

from claimbook.algebra.tree.cursor import DIGITS, shown
from claimbook.algebra.tree.vocabulary import (
    ACCENTS,
    KNOWN_COMMANDS,
    LETTERS,
    NUMBER_SETS,
    is_styled_number,
)
from claimbook.latex.tokens import FUNCTIONS, KEYWORDS

DECORATIONS = frozenset({"'", "*", r"\star", r"\prime"})
"""They make another name of the one before them."""
_NEED_A_TREE = DECORATIONS.union(
    r"""\sum \prod \bigcup \bigcap \int \iint \iiint \lim @lim \{ @max @min @sup @inf
    \begin{cases} \begin{dcases} d \partial \overline \underbrace \overbrace \underset""".split()  # noqa: SIM905
)
"""Tokens that bind variables or alter names."""
_ENDS_OF_A_BRACKET = frozenset({"]", "|", r"\rvert"})
_SIGNS = frozenset("()[]{}+-/^,|")
_SUBSCRIPT_OR_NUMERAL = DIGITS.union('_."')
"""How they may start. Running text may hold a numeral too."""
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
    if _is_evaluated_at_limits(texts):
        return ()
    if _NEED_A_TREE.isdisjoint(texts):
        return names_in(texts)
    first = min(map(texts.index, _NEED_A_TREE.intersection(texts)))
    names = names_in(texts[:first])
    return names[:-1] if texts[first] in DECORATIONS else names


def unsupported_command(texts: Sequence[str]) -> str | None:
    for text in texts:
        if text[0] == "\\" and text not in KNOWN_COMMANDS and text[1:].isalpha():
            return text
    return None


def after_argument(texts: list[str], index: int) -> int:
    """Where the token or the group in braces that starts here ends."""
    depth = 0
    for at in range(index, len(texts)):
        if texts[at] == "{":
            depth += 1
        elif texts[at] == "}":
            depth -= 1
        if depth <= 0:
            return at + 1
    return max(index, len(texts))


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
        if text in _SIGNS:
            continue
        if index < resume:
            if not (index == resume - 1 and text[1:].isalpha() and text.isalpha()):
                continue
            text = text[1:]  # only the first letter of `_bx` is the subscript
        if text in LETTERS or (text[0].isalpha() and text.isascii()):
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
    """Whether there is one outside subscripts. Of `x_12`, only the 1 is in the subscript."""
    resume = 0
    for index, text in enumerate(texts):
        if text[0] not in _SUBSCRIPT_OR_NUMERAL:
            continue
        if text == "_" and index >= resume:
            resume = after_argument(texts, index + 1)
        elif not DIGITS.isdisjoint(text):
            is_cut = index == resume - 1 and len(text) > 1 and text[0] in DIGITS
            if index >= resume or is_cut:
                return True
    return False
