"""Arithmetic that is typed as prose, with no dollar signs: 1.4 + 0.3 = 1.43."""

import re
from collections.abc import Iterator

from claimbook.model.text import Formula, Text

_SPACED_SIGN = re.compile(r"=(?<=[\d)%] =) [-−(\d]|=(?<=[\d)]=)\d")
_NUMBER = r"(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)%?"
_OPERAND = rf"\(*[-−]?{_NUMBER}\)*"
_SIDE = rf"{_OPERAND}(?:(?: ?[-−+*×·/÷] ?| x ){_OPERAND}){{0,40}}"
# It has to stand between ordinary words, or it may be a piece of something longer.
_CHAIN = re.compile(
    rf"(?:\A|(?<=\n\n)|(?<=[a-zA-Z]{{2}}\s)|(?<=[a-zA-Z][:,.]\s))"
    rf"{_SIDE}(?: ?= ?{_SIDE}){{1,9}}"
    r"(?=[.,;:]?(?:\s*\Z|\n\n)|[.,;:]\s+[a-zA-Z]|\s[a-zA-Z]{2})"
)
_COMPUTES = re.compile(r"[\d)%] ?[-−+*×·/÷x]")
_OPERATOR_WORD = (
    r"(?:of|mod|modulo|times|plus|minus|over|by|choose|log|ln|lg|exp|sqrt|root|a?(?:rc)?(?:sin|cos|tan)"
    r"|squared|cubed|factorial|half|twice|thousand|million|billion|percent|per|off|pi|[A-Z]+)"
)
_BEFORE = re.compile(rf"\b{_OPERATOR_WORD}\s\Z")
_AFTER = re.compile(rf"\s{_OPERATOR_WORD}\b")
_IN_LATEX = str.maketrans({",": "{,}", "%": r"\%", "x": r"\times"})


def plain_equations(text: Text) -> Iterator[tuple[Formula, str]]:
    """Each as if it were a formula, with the words as they were typed."""
    value, start = text.value, 0
    if not _SPACED_SIGN.search(value):
        return
    for span in (*text.spans, None):
        end = span.start if span else len(value)
        for found in _CHAIN.finditer(value, start, end) if "=" in value[start:end] else ():
            first, last = found.span()
            is_cut = span and not value[last:end].strip()
            is_part = _BEFORE.search(value, max(first - 12, 0), first) or _AFTER.match(value, last)
            if _COMPUTES.search(found[0]) and not (is_cut or is_part):
                yield Formula(first, last, found[0].translate(_IN_LATEX), 0, False), found[0]
        start = span.end if span else 0
