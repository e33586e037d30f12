r"""Most formulas of a real library are abstract. This finds that out from their tokens alone.

A formula's *skeleton* has a stand-in for each side that needs an undeclared name, so that
`|f(x)-L|<\varepsilon/2` and `a_n^2<b+1` have the same one. Skeletons are few and short, and a
caller can ask once of each whether it is a claim. No link of such a formula can be decided.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import filterfalse, islice

from msgspec import Struct

from claimbook.algebra.errors import Undecided, unknown
from claimbook.algebra.statements import scanning, sifting
from claimbook.algebra.statements.chains import statement_tokens
from claimbook.algebra.statements.context import SIGNS, effect_of
from claimbook.algebra.statements.sides import Side
from claimbook.algebra.tree.cursor import not_supported, shown
from claimbook.algebra.tree.vocabulary import DEPTH, LETTERS, MODULI, RELATIONS
from claimbook.latex.tokens import KEYWORDS, Tokens

_CUTS = RELATIONS.union(SIGNS, (",", ";", ".", r"\quad"))
_LEFT_TO_THE_PARSER = MODULI | {"?", "&", r"\\", r"\boxed", r"\begin{array}"}
_FIRST_WORD = re.compile(r"(?>(?:[-(| ]|\\(?:\||(?:l[vV]ert|langle|left|bigl?)\b))*)(\\?[a-zA-Z]+)")
_SUBSCRIPT = re.compile(r"_(?<=[a-zA-Z})]_)(?<!rvert_)(?:[0-9]|\{[^{}\\]*\})")
# A digit, a decoration, the ends after a bracket or a bar, or a subscript inside upright words.
_NEEDS_A_CLOSER_LOOK = re.compile(
    r"""[0-9'*?] | [|\]]\s*[_^]
      | \\(?:ast|star|prime|rvert\s*[_^]|(?:text|math[irst]|operatorname)[^}]*_)""",
    re.VERBOSE,
)
_USUAL_NAMES = frozenset({"e", "i", r"\Gamma", r"\Phi", r"\zeta"})
"""A link may be decided with these undeclared, by taking them in their usual meaning."""
_STAND_IN = r"\Upsilon"


class Skeleton(Struct, frozen=True):
    latex: str
    missing: Sequence[str] = ()
    texts: Sequence[str] = ()

    @property
    def problem(self) -> Undecided:
        """What is not supported comes first: declaring the x of a limit would not help."""
        command = scanning.unsupported_command(self.texts)
        return not_supported(command) if command else unknown(*dict.fromkeys(self.missing))


_NO_CLAIM = Skeleton(_STAND_IN)


class _Outline(Struct, frozen=True, gc=False):
    """What matters of a side in deciding what is a claim."""

    missing: tuple[str, ...]
    """Undeclared names without which it has no value. One in a sum is not: it may be empty."""
    stand_in: str
    """A short side that counts the same."""


class Screen:
    def __init__(self, is_known: Callable[[str], bool]) -> None:
        self._is_known = cache(is_known)
        self._outlines: dict[tuple[str, ...], _Outline] = {}

    def is_no_claim(self, latex: str) -> bool:
        """True only if it starts with an undeclared name, and has digits in subscripts at most.

        That settles a formula such as `|x_1-y|<r` without cutting it into tokens.
        """
        first = _FIRST_WORD.match(latex)
        if not (first and latex.isascii() and self._is_undeclared_name(first[1])):
            return False
        return not _NEEDS_A_CLOSER_LOOK.search(
            _SUBSCRIPT.sub("_", latex) if "_" in latex else latex
        )

    def _is_undeclared_name(self, word: str) -> bool:
        is_name = word in LETTERS or (word.isalpha() and word not in KEYWORDS)
        return is_name and not self._is_known(word)

    def may_be_analysis(self, latex: str) -> bool:
        """Whether it may be decided although it has undeclared letters, no numeral, or an arrow."""
        if not sifting.has_sign_of_analysis(latex):
            return False
        texts = statement_tokens(latex).texts
        if RELATIONS.isdisjoint(texts) and "|" not in texts:
            return False
        cuts = _cuts(texts)
        if cuts is None:
            return True
        sides = (texts[first:stop] for first, stop in _ranges(cuts, texts))
        concrete = (side for side in sides if sifting.is_concrete(side, self._is_known))
        return bool(cuts) and len([*islice(concrete, 2)]) == 2

    def skeleton(self, latex: str) -> Skeleton | None:
        """None if the formula has to be parsed after all."""
        tokens = statement_tokens(latex)
        texts = tokens.texts
        if not _LEFT_TO_THE_PARSER.isdisjoint(texts) or self._is_known(_STAND_IN):
            return None
        cuts = _cuts(texts)
        if not cuts:
            return None if cuts is None or texts.count("|") == 1 else _NO_CLAIM
        if scanning.numeral_in(texts):
            return self._with_stand_ins(tokens, cuts)
        # Without a numeral, a formula is a claim only if all its names are declared.
        for first, stop in _ranges(cuts, texts):
            if not all(map(self._is_known, scanning.needed_names(texts[first:stop]))):
                return _NO_CLAIM
        return None

    def _with_stand_ins(self, tokens: Tokens, cuts: list[int]) -> Skeleton | None:
        """None if two sides may have values, for then a link may be decided."""
        texts, first = tokens.texts, 0
        parts: list[str] = []
        missing: list[str] = []
        with_values = 0
        for stop in (*cuts, len(texts)):
            side = tuple(texts[first:stop])
            if side.count("|") == 1:
                return None  # a single bar may be a relation
            outline = self._outlines.get(side)
            if outline is None:
                outline = self._outlines[side] = self._outline(Side(tokens, first, stop))
            if side and not outline.missing:
                with_values += 1
            if first:
                parts.append(_as_latex(texts[first - 1]))
            parts.append(outline.stand_in)
            missing += outline.missing
            first = stop + 1
        if with_values > 1 or _USUAL_NAMES.issuperset(missing):
            return None
        return Skeleton(" ".join(parts), missing, texts)

    def _outline(self, side: Side) -> _Outline:
        missing = tuple(filterfalse(self._is_known, scanning.needed_names(side.texts)))
        if missing or not all(map(self._is_known, side.names)):
            # What counts is whether it is a lone name, has a numeral, or is anything else.
            rest = "" if side.is_letter else "+1" if side.has_numeral else "!"
            return _Outline(missing, _STAND_IN + rest)
        # A sign is kept, since it may join the side to the one before.
        is_arithmetic = side.has_numeral and not side.names and side.texts[0] not in ("+", "-")
        return _Outline((), "1/2" if is_arithmetic else side.latex)


def _ranges(cuts: list[int], texts: list[str]) -> Iterator[tuple[int, int]]:
    """Where each side starts and stops."""
    first = 0
    for cut in cuts:
        yield first, cut
        first = cut + 1
    yield first, len(texts)


def _cuts(texts: list[str]) -> list[int] | None:
    """The places of what stands between sides. None if the brackets don't balance."""
    depth, found = 0, []
    for at, text in enumerate(texts):
        if text in DEPTH:
            depth += DEPTH[text]
            if depth < 0:
                break
        elif not depth and (text in _CUTS or (text[0] in '@"' and effect_of(text))):
            found.append(at)
    return None if depth else found


def _as_latex(cut: str) -> str:
    return rf"\text{{ {shown(cut)}}}" if cut[0] in '@"' else cut
