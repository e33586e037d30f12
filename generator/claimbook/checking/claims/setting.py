"""What the rest of an item has to say about one of its claims."""

import re
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from claimbook.algebra import Earlier
from claimbook.checking.claims.arithmetics import Arithmetics, Judge
from claimbook.checking.claims.derived import Derived
from claimbook.checking.claims.sentences import Sentences, Stance
from claimbook.checking.claims.ties import units_of_names, unlike_terms
from claimbook.derivations import LACKS_A_TERM, Followed
from claimbook.model.text import Formula, Span, Text
from claimbook.verdict import FAILING, Status, Verdict

_APPROXIMATION = re.compile(
    r"(?:\\approx|≈|\b(?:about|approximately|roughly)\b)[\s$\[]*-?(?!0?\.\d\s*[-+])(\d*\.\d+)"
)
r"""Finds the decimal of `\approx0.53`, but not that of `\approx0.5+x`, which starts a sum."""
_DECIMAL = re.compile(r"(?<![\d.])(\d*\.\d+)")
_MAY_BE_REDEFINED = re.compile(r"\\pi|π|\*|\\ast")
_WITH_REMAINDER = re.compile(r",? ?(?:with (?:a )?)?(?:remainder\b|r ?[§\d])")
_NOT_ASSERTED = "its sentence supposes or denies it"
_OTHER_DATA = "unless it supposes other data than the item's: then add {false}"

_FirstPlaces = dict[str, tuple[int, int]]
"""For some digits, the number of a text and an offset in it."""


class Setting:
    """It is told of an item's claims in reading order, and can only lower their verdicts."""

    def __init__(self, texts: Sequence[Text], *, is_false_statement: bool = False) -> None:
        self._texts, self._is_false_statement = texts, is_false_statement
        self._sentences: dict[Text, Sentences] = {}
        self.arithmetics = Arithmetics(texts)
        self.derived: Derived = {}
        self._rounded: set[str] = set()
        self._last_supposed: tuple[Text, int] | None = None

    def note(self, verdict: Verdict) -> None:
        """Remembers which decimals were results of rounding, for the claims that follow."""
        self._rounded.update(verdict.rounded)

    def before(self, text: Text, span: Span, latex: str) -> Earlier:
        """How the decimals of a formula have come up so far. `about 0.53` is rounded too."""
        here, own = (self._texts.index(text), span.start), set(_DECIMAL.findall(latex))
        about, mentioned = (
            {digits for digits in own if places.get(digits, here) < here} for places in self._places
        )
        return Earlier(about | (own & self._rounded), mentioned)

    @cached_property
    def _places(self) -> tuple[_FirstPlaces, _FirstPlaces]:
        return _first_places(_APPROXIMATION, self._texts), _first_places(_DECIMAL, self._texts)

    @cached_property
    def _units(self) -> dict[str, str]:
        return units_of_names(self._texts)

    def with_units(self, verdict: Verdict) -> Verdict:
        """The numbers of `d+h=503` may add up although their units don't."""
        if verdict.status in ("confirmed", "rounded") and len(verdict.used) > 1 and self._units:
            for link in verdict.links:
                if reason := unlike_terms(link.latex, self._units):
                    doubted = replace(link, status="suspect", computed=None)
                    links = tuple(doubted if each is link else each for each in verdict.links)
                    return replace(verdict, status="suspect", reason=reason, links=links)
        return verdict

    def lowered(self, verdict: Verdict, text: Text, formula: Formula, judge: Judge) -> Verdict:
        """The verdict on an unmarked formula, unless the words round it make that unsafe."""
        is_decided = verdict.status != "unchecked" or any(verdict.answers)
        may_be_redefined = (
            is_decided and not verdict.used and _MAY_BE_REDEFINED.search(formula.latex)
        )
        if may_be_redefined and (reason := self.arithmetics.redefines(formula.latex)):
            return _withheld(verdict, reason)
        if verdict.status not in FAILING:
            return verdict
        stance, reason = self._stance(verdict, text, formula, judge)
        if stance == "withholds":
            self._last_supposed = text, formula.start
            return _withheld(verdict, reason)
        if stance == "asserts" or verdict.status == "suspect":
            return verdict
        return with_status(verdict, "suspect", reason)

    def doubts(self, followed: Followed, text: Text, formula: Formula) -> bool:
        """Whether the item gives reason not to take the letters of a formula for numbers."""
        latex = formula.latex
        if self.arithmetics.has_other_letters(latex) or self.arithmetics.redefines(latex):
            return True
        if not any(link.status == "suspect" for link in followed.links):
            return False
        lacks_a_term = any(link.reason == LACKS_A_TERM for link in followed.links)
        if lacks_a_term and self.arithmetics.has_vanishing_products():
            return True
        stance = self._sentences_of(text).stance(formula, is_about_inputs=False)
        return stance == "withholds" or self._is_denied(text)

    def _is_denied(self, text: Text) -> bool:
        return self._is_false_statement and text.key in ("title", "short", "statement")

    def _sentences_of(self, text: Text) -> Sentences:
        if text not in self._sentences:
            self._sentences[text] = Sentences(text)
        return self._sentences[text]

    def _stance(
        self, verdict: Verdict, text: Text, formula: Formula, judge: Judge
    ) -> tuple[Stance, str]:
        if self._is_denied(text):
            return "withholds", "it is part of a false statement"
        sentences = self._sentences_of(text)
        stance = sentences.stance(formula, is_about_inputs=verdict.reaches_input)
        if stance == "withholds":
            return stance, _NOT_ASSERTED
        after = sentences.around(formula)[1]
        if _WITH_REMAINDER.match(after):
            return "withholds", "it is a division with a remainder"
        if self.arithmetics.may_convert(after):
            return "doubts", "unless it converts between units: then write the factor"
        if verdict.reaches_input:
            # In "if n=5, then np=5/4", both formulas are about other data than the item's.
            last, start = self._last_supposed or (None, 0)
            is_supposed = last is text and start >= sentences.sentence_start(formula)
            return ("withholds", _NOT_ASSERTED) if is_supposed else (stance, _OTHER_DATA)
        found = self.arithmetics.stance(
            formula.latex, " ".join(sentences.around(formula)[:2]), judge
        )
        if found[0] == "asserts" and stance == "doubts":
            return stance, "unless it follows from what is being supposed: then add {false}"
        return found


def _first_places(pattern: re.Pattern[str], texts: Sequence[Text]) -> _FirstPlaces:
    found: _FirstPlaces = {}
    for number, text in enumerate(texts):
        for each in pattern.finditer(text.value):
            found.setdefault(each[1], (number, each.start()))
    return found


def _withheld(verdict: Verdict, reason: str) -> Verdict:
    return Verdict("unchecked", reason=reason, obstacle="supposed", used=verdict.used)


def with_status(verdict: Verdict, status: Status, reason: str | None = None) -> Verdict:
    """The verdict with another status for itself and for its false links."""
    links = [
        replace(link, status=status) if link.holds is False else link for link in verdict.links
    ]
    return replace(verdict, status=status, reason=reason or verdict.reason, links=tuple(links))
