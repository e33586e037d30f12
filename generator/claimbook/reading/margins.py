"""A sign, a point, a percent sign or "million" just outside a number belongs to it."""

import re

from claimbook.latex.spellings import SCALES
from claimbook.model.text import Span

# A dash after a word or a number is a hyphen or a range, and one before a space starts a list.
_SIGN = re.compile(r"(?:(?<![^\s(\[|*_])[-−–]|\b(?:is|of|to|by) (?:minus|negative) )[*_]*\Z")
_POINT = re.compile(r"(?<!\S)\.\Z")
_AFTER = re.compile(
    rf"[*_]*(?:(?P<percent>\s?(?:\\?%|per ?cent\b))|\s+(?P<scale>{'|'.join(SCALES)})\b"
    r"|(?P<dots>\.\.\.|…))"
)
_ENDS_IN_DECIMALS = re.compile(r"\.\d+\Z")
_STARTS_AS_A_NUMBER = re.compile(r"[\d.?]|\\[dt]?frac|\\sqrt")
_LOOK_BACK = 16


def with_margins(latex: str, value: str, span: Span) -> str:
    """What the reader sees of a formula or a marked number, as LaTeX."""
    if after := _AFTER.match(value, span.end):
        if after["dots"]:
            latex += r"\dots" if _ENDS_IN_DECIMALS.search(latex) else ""
        elif latex[-1:].isdigit() or latex[-1:] in "})?":
            latex += r"\%" if after["percent"] else rf"\text{{ {after['scale']}}}"
    if latex[:1].isdigit() and _POINT.search(value, max(span.start - 2, 0), span.start):
        return f".{latex}"
    if _STARTS_AS_A_NUMBER.match(latex):
        return "-" * bool(_SIGN.search(value, max(span.start - _LOOK_BACK, 0), span.start)) + latex
    return latex
