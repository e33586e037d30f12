"""Walks a text, and yields its claims and the numbers that nothing accounts for."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from claimbook.algebra import (
    Marks,
    Scope,
    Screen,
    Undecided,
    judge,
    may_be_relation,
    parse,
    unknown,
)
from claimbook.checking.claims.judging import Outcome, judge_marked, outcome_of, undecided
from claimbook.checking.claims.number_words import as_latex
from claimbook.checking.claims.prose import follows_the_word_state, numbers
from claimbook.checking.claims.selection import Role, role_of
from claimbook.model.text import Formula, ItemLink, Mark, Phrase, Span, Text
from claimbook.typesetting import LatexError, Typesetter

_UNBOUND = Undecided("no-relation", "nothing says what this number is the value of")
_NOT_A_NUMBER = Undecided("unreadable", "the marked words must be a number and nothing more")
_NOTHING_TO_CHECK = Undecided("no-relation", "the mark says nothing that could be checked")
_PERCENT_OUTSIDE = Undecided("ambiguous", r"the percent sign is outside the formula: write \%")
_PERCENT = re.compile(r"\s?(?:\\?%|per ?cent)")


class Found(NamedTuple):
    start: int
    text: str
    outcome: Outcome | None
    """None for a number that only draws a warning."""
    marks: tuple[Mark, ...] = ()


class Finder:
    """For the texts that share a scope. It judges each distinct unmarked formula once."""

    def __init__(self, scope: Scope, tex: Typesetter, *, accounted: bool) -> None:
        self.scope = scope
        self.tex = tex
        self.accounted = accounted
        self._unmarked = cache(self._judge_unmarked)
        self._screen = Screen(scope)
        self._skeletons: dict[str, Role] = {}

    def find(self, text: Text) -> Iterator[Found]:
        return self._among(text, text.spans, 0, len(text.value))

    def _among(self, text: Text, spans: tuple[Span, ...], start: int, end: int) -> Iterator[Found]:
        for span in spans:
            if self.accounted:
                yield from self._in_prose(text, start, span.start)
                start = span.end
            if type(span) is Formula:
                if span.marks:
                    if not _only_a_label(span.marks):
                        yield from self._in_marked_formula(span)
                elif (outcome := self._unmarked(span.latex)) != "nothing":
                    yield from self._in_unmarked_formula(text, span, outcome)
            elif type(span) is Phrase:
                yield from self._in_phrase(text, span)
            elif type(span) is ItemLink and span.words:
                yield from self._among(text, span.words.spans, span.words.start, span.words.end)
        if self.accounted:
            yield from self._in_prose(text, start, end)

    def _in_unmarked_formula(
        self, text: Text, formula: Formula, outcome: Outcome | Role
    ) -> Iterator[Found]:
        latex = formula.latex
        if isinstance(outcome, Outcome):
            if outcome.status == "refuted" and _PERCENT.match(text.value, formula.end):
                outcome = undecided(_PERCENT_OUTSIDE)
            yield Found(formula.start, latex, outcome)
        elif outcome == "labels" and not follows_the_word_state(text.value, formula.start):
            yield Found(formula.start, latex, None)

    def _in_marked_formula(self, formula: Formula) -> Iterator[Found]:
        latex, marks = formula.latex, formula.marks
        outcome = judge_marked(latex, marks, self.scope, self.tex)
        kinds = {mark.kind for mark in marks}
        if self.accounted and "check" in kinds and not kinds & {"=", "approx", "skip"}:
            # A `check` may stand in for the formula, but does not account for its values.
            compared = " ".join(
                [*(link.latex for link in outcome.links), *(m.argument for m in marks)]
            )
            known = {number.text for number in numbers(compared, 0, len(compared))}
            for number in numbers(latex, 0, len(latex)):
                if number.kind == "value" and number.text not in known:
                    yield Found(formula.latex_start + number.start, number.text, None)
        yield Found(formula.start, latex, outcome, marks)

    def _judge_unmarked(self, latex: str) -> Outcome | Role:
        try:
            expanded = self.tex.expand(latex)
        except LatexError:
            return "nothing"  # it does not render either, and that is the error
        if not self.accounted and (screened := self._screened(expanded)):
            return screened
        return self._judge_in_full(expanded)

    def _screened(self, latex: str) -> Outcome | Role | None:
        """The quick answer for a formula about undeclared names, which most formulas are."""
        if not may_be_relation(latex) or self._screen.is_no_claim(latex):
            return "nothing"
        found = self._screen.skeleton(latex)
        if found is None:
            return None
        skeleton, names = found
        if skeleton not in self._skeletons:
            self._skeletons[skeleton] = role_of(skeleton, self.scope, accounted=False)[0]
        role = self._skeletons[skeleton]
        return undecided(unknown(*dict.fromkeys(names))) if role == "claim" else role

    def _judge_in_full(self, latex: str) -> Outcome | Role:
        role, reading = role_of(latex, self.scope, accounted=self.accounted)
        if role != "claim" or reading is None:
            return role
        if not reading.is_relation:
            return undecided(_UNBOUND)
        return outcome_of(judge(reading, self.scope, Marks()), reading)

    def _in_phrase(self, text: Text, phrase: Phrase) -> Iterator[Found]:
        words, marks = text.words(phrase.words), phrase.marks
        kinds = {mark.kind for mark in marks}
        if _only_a_label(marks):
            return
        if "skip" not in kinds and not kinds & {"=", "approx"}:
            # `check` does not account for the numbers among its words.
            yield from self._among(text, phrase.words.spans, phrase.words.start, phrase.words.end)
            outcome = (
                judge_marked(None, marks, self.scope, self.tex)
                if "check" in kinds
                else undecided(_NOTHING_TO_CHECK)
            )
        elif (latex := _visible_value(phrase, words)) or "skip" in kinds:
            outcome = judge_marked(latex, marks, self.scope, self.tex)
        else:
            outcome = undecided(_NOT_A_NUMBER)
        yield Found(phrase.start, words, outcome, marks)

    def _in_prose(self, text: Text, start: int, end: int) -> Iterator[Found]:
        is_heading = text.key in ("title", "short") or text.key.endswith(":key")
        for number in numbers(text.value, start, end):
            if number.kind == "value":
                yield Found(number.start, number.text, undecided(_UNBOUND))
            elif not (is_heading or self._names_a_state(text, number.start, number.text)):
                yield Found(number.start, number.text, None)

    def _names_a_state(self, text: Text, start: int, typed: str) -> bool:
        if not follows_the_word_state(text.value, start):
            return False
        return all(map(self.scope.is_state, parse(typed).sides))


def _only_a_label(marks: tuple[Mark, ...]) -> bool:
    return all(mark.kind == "label" for mark in marks)


def _visible_value(phrase: Phrase, words: str) -> str | None:
    match phrase.words.spans:
        case (Formula(marks=()) as formula,) if formula.end - formula.start == len(words.strip()):
            return formula.latex
    return "?" if words == "?" else as_latex(words)
