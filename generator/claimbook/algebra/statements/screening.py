r"""Most formulas of a real library are abstract. This finds that out from their tokens alone.

A formula's *skeleton* has a stand-in for each side that needs an undeclared name, so that
`|f(x)-L|<\varepsilon/2` and `a_n^2<b+1` have the same one. Skeletons are few and short, and a
caller can ask once of each whether it is a claim. No link of such a formula can be decided.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from claimbook.algebra.errors import Undecided, unknown
from claimbook.algebra.statements import scanning
from claimbook.algebra.statements.context import SIGNS, effect_of
from claimbook.algebra.statements.sides import Side
from claimbook.algebra.tree.cursor import not_supported, shown
from claimbook.algebra.tree.vocabulary import DEPTH, MODULI, RELATIONS, is_letter
from claimbook.latex.tokens import first_token, tokenize

_CUTS = RELATIONS.union(SIGNS, (",", ";", ".", r"\quad"))
_LEFT_TO_THE_PARSER = MODULI | {"?", "&", r"\\", r"\boxed", r"\begin{array}"}
_DIGIT_OR_DECORATION = re.compile(r"[0-9'*?]|\\(?:ast|star|prime)")
_STAND_IN = r"\Upsilon"


class Skeleton(NamedTuple):
    latex: str
    missing: Sequence[str]
    texts: list[str]

    @property
    def problem(self) -> Undecided:
        """What is not supported comes first: declaring the x of a limit would not help."""
        command = scanning.unsupported_command(self.texts)
        return not_supported(command) if command else unknown(*dict.fromkeys(self.missing))


class _Outline(NamedTuple):
    stand_in: str
    """A short side that counts the same in deciding what is a claim."""
    missing: tuple[str, ...] = ()
    """Undeclared names without which it has no value. Those in a sum are not: it may be empty."""


class Screen:
    def __init__(self, is_known: Callable[[str], bool]) -> None:
        self._is_known = is_known
        self._outlines: dict[tuple[str, ...], _Outline] = {}

    def is_no_claim(self, latex: str) -> bool:
        """True only if it has no digit at all, and starts with a letter that is not declared."""
        if not latex.isascii() or _DIGIT_OR_DECORATION.search(latex):
            return False
        first = first_token(latex)
        return is_letter(first) and not self._is_known(first)

    def skeleton(self, latex: str) -> Skeleton | None:
        """None if the formula has to be parsed after all."""
        tokens = tokenize(latex)
        texts = tokens.texts
        if not _LEFT_TO_THE_PARSER.isdisjoint(texts) or self._is_known(_STAND_IN):
            return None
        cuts = _cuts(texts)
        if cuts is None or (not cuts and texts.count("|") == 1):
            return None
        if not cuts:
            return Skeleton(_STAND_IN, (), texts)
        parts: list[str] = []
        missing: list[str] = []
        may_have_values = 0
        for first, stop in zip((0, *(cut + 1 for cut in cuts)), (*cuts, len(texts)), strict=True):
            side = tuple(texts[first:stop])
            outline = self._outlines.get(side) or self._new_outline(Side(tokens, first, stop))
            if outline is None:
                return None
            self._outlines[side] = outline
            parts += outline.stand_in, _as_latex(texts[stop]) if stop < len(texts) else ""
            missing += outline.missing
            may_have_values += bool(side) and not outline.missing
        return (
            Skeleton(" ".join(parts), missing, texts) if missing and may_have_values < 2 else None
        )

    def _new_outline(self, side: Side) -> _Outline | None:
        texts = side.texts
        if texts.count("|") == 1:
            return None  # it may be a relation
        missing = tuple([name for name in scanning.needed_names(texts) if not self._is_known(name)])
        if missing or not all(map(self._is_known, side.names)):
            suffix = "+1" if side.has_numeral else "!"
            return _Outline(_STAND_IN + ("" if side.is_letter else suffix), missing)
        is_arithmetic = side.has_numeral and not (side.names or side.is_integer)
        return _Outline("1/2" if is_arithmetic else side.latex)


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
