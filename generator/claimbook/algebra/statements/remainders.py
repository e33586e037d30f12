r"""Reads `100\div12=8\text{ R }4` as an equation between two pairs: quotient and remainder."""

import re

from claimbook.latex.tokens import Tokens

_WHOLE = r"(\d+(?:\{,\}\d{3})*)"
_DIVISION = re.compile(
    rf"{_WHOLE} (?:\\div|/) {_WHOLE} = {_WHOLE} "
    r'[@"]?(?:[Rr]|rem|(?:with (?:a )?)?remainder(?: of)?)'
    rf"\.? {_WHOLE}(?: [.,;])?"
)
_LENGTHS = (7, 8)
"""Its number of tokens, without and with punctuation at the end."""


def with_remainder(tokens: Tokens) -> Tokens:
    is_short = len(tokens.texts) in _LENGTHS and tokens.texts[3] == "="
    found = _DIVISION.fullmatch(" ".join(tokens.texts)) if is_short else None
    if not found:
        return tokens
    a, b, quotient, remainder = found.groups()
    left = ["(", r"\lfloor", a, "/", b, r"\rfloor", ",", a, r"\bmod", b, ")"]
    right = ["(", quotient, ",", remainder, ")"]
    # Each side still starts and ends where it was written.
    pairs = tokens.picked([0] * (len(left) - 1) + [2, 3, 4, 4, 5, 6, 6])
    pairs.texts[:] = [*left, "=", *right]
    pairs.gaps[-2] = pairs.gaps[7] = " "
    return pairs
