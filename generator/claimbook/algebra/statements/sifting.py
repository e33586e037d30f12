"""Calculus can be decided with undeclared letters in it, but most of it is about unnamed functions.

This tells the two apart without parsing.
"""

import re
from collections.abc import Callable

from claimbook.algebra.statements.scanning import after_argument, unsupported_command
from claimbook.algebra.tree.vocabulary import ACCENTS, is_letter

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
    if _SIGN.search(latex):
        return True
    arrow = _ARROW.search(latex) if "\\" in latex and ":" not in latex else None
    return bool(arrow and _SEQUENCE.search(latex, 0, arrow.start()))


def is_concrete(texts: list[str], is_known: Callable[[str], bool]) -> bool:
    """False only for a side that can't be a function of numbers, whatever its letters are."""
    if not texts or unsupported_command([text for text in texts if text not in _READ_BY_CALCULUS]):
        return False
    if r"\mathbb" in texts and {"P", r"\int", r"\iint", r"\iiint"}.isdisjoint(texts):
        return False
    if not {r"\sum", r"\prod"}.isdisjoint(texts) and {"^", r"\ge", ">"}.isdisjoint(texts):
        return False
    if r"\int" in texts and not any("d" in text for text in texts if text[0] != "\\"):
        return False
    for at, (text, following) in enumerate(zip(texts, [*texts[1:], ""], strict=True)):
        if text in ACCENTS and text not in (r"\mathbb", r"\mathcal"):
            argument = "".join(texts[at + 1 : after_argument(texts, at + 1)]).strip("{}")
            if not is_known(f"{text}{{{argument}}}") and not argument[:1].isdigit():
                return False
        if not is_letter(text) or is_known(text):
            continue
        if text == "f" or (following == "'" and text != r"\Gamma"):
            return False
        if following == "(" and (text == "g" or (text.isupper() and text not in _APPLIED)):
            return False
        if following == "_" and any(
            map(str.isalpha, texts[at + 2 : after_argument(texts, at + 2)])
        ):
            return False
    return True
