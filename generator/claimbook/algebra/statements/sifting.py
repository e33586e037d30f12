"""Calculus can be decided with undeclared letters in it, but most of it is about unnamed functions.

This tells the two apart without parsing.
"""

import re
from collections.abc import Callable
from itertools import filterfalse, pairwise

from claimbook.algebra.statements.scanning import after_argument, unsupported_command
from claimbook.algebra.tree.vocabulary import ACCENTS, LETTERS

# Line by line, it finds: operators; an approximation with a variable; a derivative; a special
# function or a row reduction; a prime; `+O(x)`; dots that end a side; a quantile or the ends of
# `[F]_a^b`; and `B(1,2)` or `P(Z<1)`.
_SIGN = re.compile(
    r"""\\(?:i+nt(?![a-z])|lim(?![a-z])|sum|prod|partial|underset|xrightarrow|prime|chi
        |approx[^=]*(?:[0-9xyztuvwh]|\\theta|epsilon)
        |over\s*d|[dt]?frac[\s{]*(?:d|\\mathrm|\\text|\\operatorname|\\rm)
        |(?:Gamma|Phi)\s*(?:\\left)?\(|end\{(?:[pb]matrix|array)\}[^=]{0,12}\\(?:sim|to|\w*rightarrow))
      |'(?:(?<=[)\]]')|\s*(?:\\left)?\()
      |\+\s*(?:[Oo]|\\mathcal\W*O\}?)\s*(?:\\left|\\big)?\(
      |\+\s*(?:\\[lc]?dots|\.\.\.)\s*(?:=|[.,]?\s*$)|-\s*(?:\\[lc]?dots|\.\.\.)\s*(?:=|[.,]?\s*$)
      |_(?:(?<=[tzZF]_)\{\s*\d*[.,]|(?<=[|\]]_)[^^]{1,24}\^|(?<=\|_)\{\s*\w\s*=)
      |\((?:(?<=B\()\d|(?<=B\}\()\d|(?<=P\()[^=]*[ZztTF]|(?<=Pr\()[^=]*[ZztTF])""",
    re.VERBOSE,
)
_ARROW = re.compile(r"\\(?:to|rightarrow|longrightarrow)(?![a-z])")
_SEQUENCE = re.compile(r"frac|/|\\sqrt|\\ln|\\sin|\^\{?-?[nk]|_\{?[nk]")
_READ_BY_CALCULUS = frozenset({r"\underset", r"\pm", r"\mp", r"\searrow", r"\nearrow"})
_APPLIED = frozenset("BOP")
"""The only capitals that have a usual meaning before a bracket."""


def has_sign_of_analysis(latex: str) -> bool:
    r"""An arrow counts only after what looks like a sequence, as in `1/n\to0`."""
    if _SIGN.search(latex):
        return True
    arrow = _ARROW.search(latex) if "\\" in latex and ":" not in latex else None
    return bool(arrow and _SEQUENCE.search(latex, 0, arrow.start()))


def is_concrete(texts: list[str], is_known: Callable[[str], bool]) -> bool:
    """False only for a side that can't be a function of numbers, whatever its letters are."""
    if not texts or unsupported_command([*filterfalse(_READ_BY_CALCULUS.__contains__, texts)]):
        return False
    return not (_has_abstract_operator(texts) or _has_abstract_name(texts, is_known))


def _has_abstract_operator(texts: list[str]) -> bool:
    """A set of numbers that is no region, a sum without limits, or an integral without its dx."""
    present = set(texts)
    if r"\mathbb" in present and present.isdisjoint(("P", r"\int", r"\iint", r"\iiint")):
        return True
    if not present.isdisjoint((r"\sum", r"\prod")) and present.isdisjoint(("^", r"\ge", ">")):
        return True
    return r"\int" in present and not any("d" in text for text in present if text[0] != "\\")


def _has_abstract_name(texts: list[str], is_known: Callable[[str], bool]) -> bool:
    r"""An undeclared name that is no plain variable: `\bar x`, `f`, `y'`, `F(x)` or `a_n`."""
    for at, (text, following) in enumerate(pairwise([*texts, ""])):
        if text in ACCENTS and text not in (r"\mathbb", r"\mathcal"):
            argument = "".join(texts[at + 1 : after_argument(texts, at + 1)]).strip("{}")
            if not is_known(f"{text}{{{argument}}}") and not argument[:1].isdigit():
                return True
        if text not in LETTERS or is_known(text):
            continue
        if text == "f" or (following == "'" and text != r"\Gamma"):
            return True
        if following == "(" and (text == "g" or (text.isupper() and text not in _APPLIED)):
            return True
        subscript = texts[at + 2 : after_argument(texts, at + 2)] if following == "_" else ()
        if any(map(str.isalpha, subscript)):
            return True
    return False
