"""Formulas that were written for the checker, as a reader should see them."""

import re

from claimbook.typesetting import Typesetter

# Declarations and marks write `stationary(P)` and `not` bare, which TeX would set as products.
_BARE_WORD = re.compile(
    r"\\(?:text[a-z]*|math[a-z]+|operatorname\*?|begin|end)\s*\{[^{}]*\}|\\[A-Za-z]+|\\."
    r"|\b(?P<joint>and|or|where)\b|\b(?P<negation>not)\b|\b(?P<name>states\b|[a-z]{3,}(?=\())"
)
_WORD_FORMS = {
    "joint": r"\text{{ {} }}",
    "negation": r"\text{{{} }}",
    "name": r"\operatorname{{{}}}",
}


def declaration(latex: str, typesetter: Typesetter) -> str:
    return typesetter.mathml(upright(latex), False)


def upright(latex: str) -> str:
    return _BARE_WORD.sub(_set_upright, latex)


def _set_upright(match: re.Match[str]) -> str:
    return _WORD_FORMS[match.lastgroup].format(match[0]) if match.lastgroup else match[0]
