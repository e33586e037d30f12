"""Marks: the braces after a formula or a phrase that say how to check it."""

import re
from typing import cast, get_args

from claimbook.model.spelling import did_you_mean
from claimbook.model.text import Mark, MarkKind, TypedKind


def _balanced_braces(depth: int) -> str:
    inner = f"|{_balanced_braces(depth - 1)}" if depth else ""
    return rf"\{{(?>(?:[^{{}}\\]++|\\.{inner})*)\}}"


BRACES = re.compile(_balanced_braces(12), re.DOTALL)
"""Bounded in depth, so that a long run of `{` is not scanned again from each one."""

LOOKS_LIKE_MARK = re.compile(
    r"\{\s*(?:=|≈|\\approx(?![A-Za-z])|(?:check|for|skip)\s|mod\s*\d|(?:false|label|skip|let)\s*[;}])"
)

_KEYWORD = re.compile(
    r"\s*(=|≈|\\approx(?![A-Za-z])|(?i:check|for|mod|false|label|skip|let)(?![a-z]))"
)
_SEPARATOR = re.compile(r"(?<!\\);")
_KINDS = {"≈": "approx", r"\approx": "approx"}
_EXAMPLES = {
    "=": "{= r(0)}",
    "approx": r"{\approx q}",
    "check": r"{check reversible(P,\pi)}",
    "for": r"{for x, y where x \ne y}",
    "mod": "{mod 2}",
    "skip": "{skip quoted from the paper}",
}


class BadMark(ValueError):
    pass


def read_marks(inside: str) -> tuple[Mark, ...]:
    """The marks between one pair of braces."""
    marks: list[tuple[str, list[str]]] = []
    for piece in _SEPARATOR.split(inside.strip().removesuffix(";")):
        if keyword := _KEYWORD.match(piece):
            marks.append((_KINDS.get(keyword[1], keyword[1].lower()), [piece[keyword.end() :]]))
        elif marks and _continues(marks[-1][0], marks[-1][1][0]):
            marks[-1][1].append(piece)
        else:
            word = (piece.split() or [""])[0]
            advice = did_you_mean(word, get_args(TypedKind)) or _ALL_MARKS
            raise BadMark(f"`{word}` is not a mark: {advice}")
    return tuple(_mark(kind, ";".join(pieces).strip()) for kind, pieces in marks)


_ALL_MARKS = r"the marks are =, \approx, check, for, mod, false, label, skip and let"


def _continues(kind: str, argument: str) -> bool:
    """A semicolon may also stand in a reason, or between arguments."""
    return kind == "skip" or argument.count("(") > argument.count(")")


def _mark(kind: str, argument: str) -> Mark:
    if kind in _EXAMPLES and not argument:
        needed = "a reason" if kind == "skip" else "more"
        raise BadMark(f"this mark needs {needed}, as in {_EXAMPLES[kind]}")
    if kind not in _EXAMPLES and argument:
        raise BadMark(f"{{{kind}}} takes nothing more; join marks with `;`")
    return Mark(cast(MarkKind, kind), argument)
