r"""Most formulas of a real library are abstract. This finds that out from their tokens alone.

A formula's *skeleton* has a stand-in for each side that needs an undeclared name, so that
`|f(x)-L|<\varepsilon/2` and `a_n^2<b+1` have the same one. Skeletons are few and short, and a
caller can ask once of each whether it is a claim. No link of such a formula can be decided.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from claimbook.algebra.errors import Undecided, unknown
from claimbook.algebra.statements import scanning, sifting
from claimbook.algebra.statements.chains import tokens_of
from claimbook.algebra.statements.context import SIGNS, effect_of
from claimbook.algebra.statements.remainders import with_remainder
from claimbook.algebra.statements.sides import Side
from claimbook.algebra.statements.thousands import with_thousands
from claimbook.algebra.tree.cursor import not_supported, shown
from claimbook.algebra.tree.vocabulary import DEPTH, MODULI, RELATIONS, is_letter
from claimbook.latex.tokens import Tokens, first_token

_CUTS = RELATIONS.union(SIGNS, (",", ";", ".", r"\quad"))
_LEFT_TO_THE_PARSER = MODULI | {"?", "&", r"\\", r"\boxed", r"\begin{array}"}
_DIGIT_OR_DECORATION = re.compile(r"[0-9'*?]|\\(?:ast|star|prime)")
_USUAL_NAMES = frozenset({"e", "i", r"\Gamma", r"\Phi", r"\zeta"})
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


class _Outline:
    """What matters of a side in deciding what is a claim."""

    def __init__(self, side: Side, is_known: Callable[[str], bool]) -> None:
        self._side, self._is_known = side, is_known
        self.missing = [name for name in scanning.needed_names(side.texts) if not is_known(name)]
        """Undeclared names without which it has no value. One in a sum is not: it may be empty."""
        self.may_have_a_value = bool(side.texts) and not self.missing
        self.has_a_bar = side.texts.count("|") == 1
        """A single bar may be a relation."""

    @cached_property
    def stand_in(self) -> str:
        """A short side that counts the same."""
        side = self._side
        if self.missing or not all(map(self._is_known, side.names)):
            return _STAND_IN + ("" if side.is_letter else "+1" if side.has_numeral else "!")
        is_arithmetic = side.has_numeral and not (side.names or side.is_integer)
        return "1/2" if is_arithmetic else side.latex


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

    def may_be_analysis(self, latex: str) -> bool:
        """Whether it may be decided although it has undeclared letters, no numeral, or an arrow."""
        if not sifting.has_sign_of_analysis(latex):
            return False
        texts = tokens_of(latex).texts
        cuts = _cuts(texts)
        if cuts is None:
            return True
        ranges = zip((0, *(cut + 1 for cut in cuts)), (*cuts, len(texts)), strict=True)
        return sum(sifting.is_concrete(texts[a:b], self._is_known) for a, b in ranges) > 1

    def skeleton(self, latex: str) -> Skeleton | None:
        """None if the formula has to be parsed after all."""
        tokens = with_remainder(with_thousands(tokens_of(latex)))
        texts = tokens.texts
        if not _LEFT_TO_THE_PARSER.isdisjoint(texts) or self._is_known(_STAND_IN):
            return None
        cuts = _cuts(texts)
        if cuts is None or (not cuts and texts.count("|") == 1):
            return None
        if not cuts:
            return Skeleton(_STAND_IN, (), texts)
        ranges = list(zip((0, *(cut + 1 for cut in cuts)), (*cuts, len(texts)), strict=True))
        sides = [self._outline(tokens, first, stop) for first, stop in ranges]
        missing = [name for side in sides for name in side.missing]
        if not missing or any(side.has_a_bar for side in sides):
            return None
        if not scanning.numeral_in(texts):
            return Skeleton(_STAND_IN, missing, texts)
        if sum(side.may_have_a_value for side in sides) > 1:
            return None
        between = [*(_as_latex(texts[cut]) for cut in cuts), ""]
        parts = (f"{side.stand_in} {cut}" for side, cut in zip(sides, between, strict=True))
        if _USUAL_NAMES.issuperset(missing):
            return None
        return Skeleton(" ".join(parts), missing, texts)

    def _outline(self, tokens: Tokens, first: int, stop: int) -> _Outline:
        key = tuple(tokens.texts[first:stop])
        if key not in self._outlines:
            self._outlines[key] = _Outline(Side(tokens, first, stop), self._is_known)
        return self._outlines[key]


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
