r"""Most formulas of a real library are abstract. This finds that out without reading them.

A formula's *skeleton* has a stand-in for each side with a name that is not declared:
`|f(x)-L|<\varepsilon/2` and `a_n^2<b+1` have nearly the same one. Skeletons are few and short, so
a caller can ask once of each whether it is a claim. No link of a formula that has a skeleton can
be decided.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from claimbook.algebra.scope import Scope
from claimbook.algebra.syntax.context import SIGNS
from claimbook.algebra.syntax.statements import parse
from claimbook.algebra.syntax.vocabulary import ACCENTS, RELATIONS
from claimbook.latex.spellings import SAME_MEANING


def _command_names(tokens: frozenset[str]) -> str:
    spellings = {*tokens, *(alias for alias, token in SAME_MEANING.items() if token in tokens)}
    names = sorted(word[1:] for word in spellings if word[0] == "\\" and word[1:].isalpha())
    return f"(?:{'|'.join(names)})(?![a-zA-Z])"


def _balanced(opener: str, closer: str, other: str, depth: int) -> str:
    group = f"{opener}(?>(?:{other})*){closer}"
    for _ in range(depth):
        group = f"{opener}(?>(?:{other}|{group})*){closer}"
    return group


_BRACES = _balanced(r"\{", r"\}", r"[^{}\\]++|\\.", 2)
_BRACKETS = _balanced(
    r"(?:[(\[{]|\\\{|\\langle)",
    r"(?:[)\]}]|\\\}|\\rangle)",
    r"[^()\[\]{}\\]++|\\(?![lr]angle)[^{}]",
    5,
)
_ARGUMENT = rf"\s*(?:{_BRACES}|\\[a-zA-Z]+(?:{_BRACES})?|.)"
_CUTTERS = _command_names(RELATIONS.union(SIGNS, (r"\quad", r"\pmod", r"\bmod", "mod", r"\not")))
_PIECES = re.compile(
    rf"""((?>(?:[^()\[\]{{}}\\=<>,;:.]++|{_BRACKETS}|\\[,;:! |\#%]|:(?!=)|\.(?=[0-9])
      |\\(?!{_CUTTERS}|text|[lr]angle)[a-zA-Z]++)+))
    |(\\text[a-z]*{_BRACES}|\\(?![lr]angle)[a-zA-Z]+|:=|[=<>,;.])|.""",
    re.VERBOSE | re.DOTALL,
)
_UNUSUAL = re.compile(
    r"[?&%]|\\(?:\\|begin|boxed|overset|stackrel|tag|label|color|textcolor|[hv]?phantom|hspace"
    r"|[mh]box)|\b(?:and|or|not|if|where|mod|otherwise)\b(?![^{}]*\})"
)
_BINDER = re.compile(
    r"\\(?:sum|prod|bigc[ua]p|int|max|min|sup|inf|\{|lbrace|partial)|\{(?:\\mathrm\W*)?d"
)
_SUBSCRIPT = re.compile(f"_{_ARGUMENT}", re.DOTALL)
_ACCENT = rf"\\{_command_names(ACCENTS)}{_ARGUMENT}"
_UPRIGHT = rf"\\(?:operatorname|math(?:rm|it|sf|tt)|text[a-z]*)\*?{_ARGUMENT}"
_NAME = re.compile(rf"{_ACCENT}|{_UPRIGHT}|\^\W*[Tt]|\\[a-zA-Z]+|[a-zA-Z]+|\\.", re.DOTALL)
_SPACE = r"(?:\s|\\[,;:! ])*"
_ONE_LETTER = re.compile(
    rf"{_SPACE}(?:{_ACCENT}|{_UPRIGHT}|\\[a-zA-Z]+|[a-zA-Z])(?:\s|'|\^\{{?(?:\*|\\ast|\\star)\}}?)*{_SPACE}"
)
_ARITHMETIC = re.compile(r"(?=.*[0-9])(?:[-+/0-9\s()\[\],^{}]|\\(?:[td]?frac|cdot|infty|[{}]))+")
_NUMERAL = re.compile("[0-9]")
_SUCH_THAT = re.compile(r":|\\mid|\||\\int|\{d|\\partial|\\mathrm")
_STAND_IN = r"\Upsilon"
_REMEMBERED_SIDES = 60_000


def _outside_subscripts(latex: str) -> str:
    return _SUBSCRIPT.sub(" ", latex) if "_" in latex else latex


class _Outline(NamedTuple):
    stand_in: str
    """A short side that counts the same in deciding what is a claim."""
    undeclared: list[str]
    """Names without which the side has no value."""


class Screen:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._undeclared: dict[str, str] = {}
        self._outline = lru_cache(_REMEMBERED_SIDES)(self._new_outline)

    def is_no_claim(self, latex: str) -> bool:
        """True only if it has no numeral outside subscripts, and a name that is not declared."""
        outside = _outside_subscripts(latex)
        if _NUMERAL.search(outside) or not latex.isascii() or "?" in latex:
            return False
        first = _NAME.search(outside)
        if first and not first.start() and self._name(first[0]):
            return True
        return bool(self._free(latex, outside)) and not _UNUSUAL.search(latex)

    def skeleton(self, latex: str) -> tuple[str, list[str]] | None:
        """With the undeclared names that it stands for. None if it has to be read after all."""
        if not latex.isascii() or _UNUSUAL.search(latex) or self._scope.declares(_STAND_IN):
            return None
        parts: list[str] = []
        names: list[str] = []
        closed = ""  # a mark for each side: `c` if it may have a value
        for side, cutter in _PIECES.findall(latex):
            if side and not side.isspace():
                stand_in, undeclared = self._outline(side)
                if stand_in.count("|") == 1:
                    return None
                parts.append(stand_in)
                names += undeclared
                closed += "-" if undeclared else "c"
            elif side or cutter:
                parts.append(cutter)
            else:
                return None
        if len(parts) == 1:
            return (_STAND_IN, []) if closed and latex.count("|") != 1 else None
        if not names or "cc" in closed or (closed.count("c") > 1 and latex.count("=") > 1):
            return None
        return " ".join(parts), names

    def _new_outline(self, latex: str) -> _Outline:
        outside = _outside_subscripts(latex)
        if latex.count("|") == 1 or latex.lstrip()[0] in "_^":
            return _Outline(latex, [])
        needed = self._needed(outside)
        if needed and _ONE_LETTER.fullmatch(outside):
            return _Outline(latex if _NUMERAL.search(outside) else _STAND_IN, needed)
        if needed or self._free(latex, outside):
            return _Outline(_STAND_IN + ("+1" if _NUMERAL.search(outside) else "!"), needed)
        return _Outline("1/2" if _ARITHMETIC.fullmatch(latex) else latex, [])

    def _needed(self, outside: str) -> list[str]:
        """What comes after a sum may never be evaluated, since the sum may be empty."""
        binder = _BINDER.search(outside)
        found = _NAME.findall(outside, 0, binder.start() if binder else len(outside))
        return [name for name in map(self._name, found) if name]

    def _free(self, latex: str, outside: str) -> list[str]:
        """Undeclared names that nothing binds: a sum binds only what is in its subscript."""
        if _SUCH_THAT.search(outside):
            return self._needed(outside)
        subscripts = "".join(_SUBSCRIPT.findall(latex))
        names = map(self._name, _NAME.findall(outside))
        unbound = (name for name in names if name and name not in subscripts)
        return [name for name in unbound if name[0] == "\\" or set(subscripts).isdisjoint(name)]

    def _name(self, written: str) -> str:
        """Its spelling in messages if it is certainly an undeclared name, and else nothing."""
        if written not in self._undeclared:
            side = parse(written).sides[0]
            is_name = written[0] != "^" and side.is_simple and side.tree is not None
            names = self._scope.unknown_in(side) if is_name else []
            is_certain = len(names) == 1 and not self._scope.has_variant_of(names[0])
            self._undeclared[written] = names[0] if is_certain else ""
        return self._undeclared[written]
