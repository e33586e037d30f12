"""Whether the sentence round a formula asserts it. Words can only ever lower a verdict."""

import re
from typing import Literal

from claimbook.checking.claims.plain_arithmetic import plain_equations
from claimbook.model.text import Formula, Phrase, Span, Text

Stance = Literal["asserts", "doubts", "withholds"]

_FORMULA = "§"
_REACH = 400
_SENTENCE_END = re.compile(r"[.!?](?<!\b[a-z]\.[a-z]\.)[)*_]*(?:\s|\Z)|\n\s*(?:\n|[-*+|] |\d+\. )")
# "Is false" denies something. "Is false positive" and "is wrong half the time" do not.
_ENDS_THE_CLAUSE = (
    r"(?=\s*(?:[^\w\s]|\Z)|\s+(?:in|so|as|by|if|at|and|for|but|since|because|here)\b)"
)
_UNTRUE = (
    r"(?:false|untrue|wrong|incorrect|absurd|impossible|nonsense|invalid|an? (?:mistake|error|typo)"
    r"|(?:not|never) (?:true|valid|correct|right|possible|the case|so|satisfied))"
)
_IS_DENIED = (
    rf"(?:(?:is|are|was|were)(?: \w+ly| also| both)? {_UNTRUE}|isn't (?:true|right|correct)"
    rf"|(?:does|do|did|can)(?: ?not|n't) (?:hold|work|happen|be(?: true)?)|fails?)"
    rf"{_ENDS_THE_CLAUSE}"
)
# Each of these is looked for in the part of the sentence that comes before the formula.
_SUPPOSING = (
    r"\b(?:imagine|pretend|had (?:we|it|one))\b(?!.*(?:\bthen\b|;))",
    r"\b(?:if|when|whenever|unless|whether)\b(?!.*(?:\bthen\b|[,;:]|\bwe\b.*\b(?:get|have)\b))",
    r"\b(?:otherwise|neither|nor|not|never|(?:false|not true|not the case) that),?\Z",
    r"\b(?:claims|asserts?|thinks|believes|mistakenly|wrongly|incorrectly|erroneously)\b",
    r"\b(?:mistake|misconception|tempting) (?:is |would be )?to (?:write|say|think|conclude)\b",
    r"\b(?:false|wrong|incorrect) (?:claim|equation|statement|identity|step|result)\b",
    # An exercise asks about a formula that may well be false.
    r"\b(?:true or false|prove or (?:disprove|refute)|what is wrong (?:with|in))\b",
    r"\b(?:find|spot|correct|where is) the (?:mistake|flaw|error(?=:| in this| in the following))",
    r"\A(?:is|does)(?: it (?:true|the case|follow) that)?\Z",
)
_SUPPOSED = re.compile("|".join(_SUPPOSING))
_ASSUMED = re.compile(r"\b(?:suppos(?:e|ing)|assum(?:e|ing))\b(?!.*(?:\bthen\b|;))")
_OTHER_DATA = re.compile(r"\b(?:instead|now|rather|next|were|had|contrary)\b")
_CLAUSE_END = re.compile(r"[;:](?=(?:\W+\w+){2})|,(?= (?:and|but|so|though|while)\b)")
_DENIED = re.compile(
    rf"^(?:[\s,({_FORMULA}]|\b(?:and|or|nor|that is)\b)*{_IS_DENIED}"
    rf"|\b(?:which|this|that|it|both)\s+{_IS_DENIED}"
)
_UNREAL = re.compile(r"\b(?:would|contradict\w*|absurd\w*|fallac\w+)\b")
_TAKEN_BACK = re.compile(
    r"(?:(?:but|a) )?(?:contradiction"
    rf"|(?:this|that|which) (?:{_IS_DENIED}|is a contra|contradicts))"
)
_CONDITIONAL = re.compile(rf"\b(?:if|suppos\w+|assum\w+)\b.*{_FORMULA}", re.DOTALL)
_BY_CONTRADICTION = re.compile(r"\bcontradict|\bto the contrary|\bsuppose not")


class Sentences:
    """The words of one text, with a sign in place of each formula."""

    def __init__(self, text: Text) -> None:
        letters = list(text.value.replace(_FORMULA, " "))
        for span in (*text.spans, *(formula for formula, _ in plain_equations(text))):
            if not isinstance(span, Phrase):
                # The punctuation at the end of a formula belongs to its sentence.
                end = span.latex.rstrip("\\ }")[-1:] if isinstance(span, Formula) else ""
                stand_in = _FORMULA * isinstance(span, Formula) + end * (end in ".,;")
                letters[span.start : span.end] = stand_in.ljust(span.end - span.start, "\0")
        self._masked = "".join(letters)

    def _words(self, start: int, end: int) -> str:
        return re.sub(r"\0+", " ", self._masked[max(start, 0) : end]).lower()

    def around(self, span: Span) -> tuple[str, str, str]:
        """The formula's sentence before it and after it, and what follows that sentence."""
        before = _SENTENCE_END.split(self._words(span.start - _REACH, span.start))[-1]
        after, *later = _SENTENCE_END.split(self._words(span.start + 1, span.end + _REACH), 1)
        return " ".join(before.split()), " ".join(after.split()), " ".join("".join(later).split())

    def stance(self, span: Span, *, is_about_inputs: bool) -> Stance:
        """`withholds` if it is supposed or denied; `doubts` if it may follow from a supposition."""
        before, after, later = self.around(span)
        if _SUPPOSED.search(before) or _DENIED.search(after) or _TAKEN_BACK.match(later):
            return "withholds"
        if is_about_inputs:
            return _stance_on_inputs(before, after)
        if _ASSUMED.search(before) or _UNREAL.search(f"{before} {after}"):
            return "withholds"
        nearby = self._words(span.start - _REACH, span.end + _REACH)
        is_in_an_argument = _CONDITIONAL.search(before) or _BY_CONTRADICTION.search(nearby)
        return "doubts" if is_in_an_argument else "asserts"

    def sentence_start(self, span: Span) -> int:
        ends = _SENTENCE_END.finditer(
            self._masked.replace("\0", " "), max(span.start - _REACH, 0), span.start
        )
        return max((found.end() for found in ends), default=0)


def _stance_on_inputs(before: str, after: str) -> Stance:
    """An example states its data with "suppose", so only "suppose instead" brings in other data."""
    clause = f"{_CLAUSE_END.split(before)[-1]} {_CLAUSE_END.split(after)[0]}"
    if _UNREAL.search(clause):
        return "withholds"
    if _ASSUMED.search(before):
        return "withholds" if _OTHER_DATA.search(before) else "doubts"
    return "asserts"
