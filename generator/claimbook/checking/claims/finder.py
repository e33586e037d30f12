"""Walks a text, and yields its claims and the numbers that nothing accounts for."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from claimbook.algebra import (
    Marks,
    Scope,
    Screen,
    Undecided,
    judge,
    may_be_relation,
    parse,
    undecided,
)
from claimbook.checking.claims.approximations import written_out
from claimbook.checking.claims.derived import with_evidence
from claimbook.checking.claims.judging import judge_marked
from claimbook.checking.claims.number_words import as_latex
from claimbook.checking.claims.plain_arithmetic import plain_equations
from claimbook.checking.claims.prose import counts_the_states, follows_the_word_state, numbers
from claimbook.checking.claims.restating import as_restatement
from claimbook.checking.claims.selection import Role, role_of
from claimbook.checking.claims.setting import Setting, with_status
from claimbook.model.text import Formula, ItemLink, Mark, Phrase, Span, Text
from claimbook.reading.margins import with_margins
from claimbook.stages import Staged
from claimbook.typesetting import LatexError, Typesetter
from claimbook.verdict import FAILING, Link, Verdict

_UNBOUND = undecided(Undecided("no-relation", "nothing says what this number is the value of"))
_NOT_A_NUMBER = Undecided("unreadable", "the marked words must be a number and nothing more")
_NOTHING_TO_CHECK = Undecided("no-relation", "the mark says nothing that could be checked")
_WHATEVER_IS_AROUND = ("unknown-name", "unreadable", "no-relation")
"""Obstacles that no word beside a formula can remove. Most formulas meet one."""


class Judged(NamedTuple):
    """A claim, with its offset in the text and its words as typed."""

    start: int
    text: str
    verdict: Verdict
    marks: tuple[Mark, ...] = ()


class Unaccounted(NamedTuple):
    """A numeral of a worked item, or a formula with numerals, that is no claim."""

    start: int
    text: str
    is_formula: bool = False


class Mislabelled(NamedTuple):
    """A relation that can be judged, under `{label}`."""

    start: int
    text: str


Found = Judged | Unaccounted | Mislabelled


class Finder:
    """For the texts that share a scope. It judges each distinct unmarked formula once."""

    def __init__(self, scope: Scope, tex: Typesetter, *, accounted: bool) -> None:
        self.scope = scope
        self.tex = tex
        self.accounted = accounted
        self._found: dict[str, Verdict | Role] = {}
        self._screen = Screen(scope.knows)
        self._role_of_skeleton = cache(lambda latex: role_of(latex, scope, accounted=False)[0])

    def find(self, text: Text, setting: Setting) -> Iterator[Found]:
        walk = _Walk(self, text, setting)
        yield from walk.among(text.spans, 0, len(text.value))
        if not self.accounted and "=" in text.value:  # a worked item reports each numeral anyway
            yield from walk.in_plain_arithmetic()

    def unmarked(self, latex: str) -> Verdict | Role:
        if latex not in self._found:
            self._found[latex] = self._quickly(latex) or self._in_full(self.tex.expand(latex))
        return self._found[latex]

    def judging_ahead(self, texts: Iterable[Text]) -> Staged[None]:
        """Does the bulk of the work of `find`, which then meets these formulas as known ones."""
        found, left = self._found, []
        for text in texts:
            for span in text.spans:
                if type(span) is Formula and (latex := span.latex) not in found and not span.marks:
                    if quick := self._quickly(latex):
                        found[latex] = quick
                    else:
                        left.append(latex)
        yield
        for latex in left:
            if latex not in found:
                found[latex] = self._in_full(self.tex.expand(latex))

    def _quickly(self, latex: str) -> Verdict | Role | None:
        try:
            expanded = self.tex.expand(latex)
        except LatexError:
            return "nothing"  # it does not render either, and that is the error
        may_screen = not (self.accounted or self.scope.viewpoint.has_statistics)
        return self._screened(expanded) if may_screen else None

    def _screened(self, latex: str) -> Verdict | Role | None:
        """The quick answer for a formula about undeclared names, which most formulas are."""
        if self._screen.may_be_analysis(latex):
            return None
        if not may_be_relation(latex) or self._screen.is_no_claim(latex):
            return "nothing"
        skeleton = self._screen.skeleton(latex)
        if skeleton is None:
            return None
        role = self._role_of_skeleton(skeleton.latex)
        return undecided(skeleton.problem) if role == "claim" else role

    def _in_full(self, latex: str) -> Verdict | Role:
        role, formula = role_of(latex, self.scope, accounted=self.accounted)
        if role in ("nothing", "numerals") and self._screen.may_be_analysis(latex):
            verdict = judge(formula or parse(latex), self.scope)
            return role if verdict.status == "unchecked" else verdict
        if role != "claim" or formula is None:
            return role
        if not formula.is_relation:
            return _UNBOUND
        verdict = judge(formula, self.scope)
        is_open = verdict.obstacle == "unknown-name" or r"\sim" in latex
        return (is_open and as_restatement(formula, self.scope)) or verdict


class _Walk:
    """Goes through one text."""

    def __init__(self, finder: Finder, text: Text, setting: Setting) -> None:
        self.finder, self.text, self.setting = finder, text, setting

    def among(self, spans: tuple[Span, ...], start: int, end: int) -> Iterator[Found]:
        accounted, unmarked = self.finder.accounted, self.finder.unmarked
        derived = self.setting.derived
        for span in spans:
            if accounted:
                yield from self._in_prose(start, span.start)
                start = span.end
            if type(span) is Formula:
                if span.marks:
                    yield from self._in_marked_formula(span)
                elif derived and (judged := self._followed(span)):
                    yield judged
                elif (found := unmarked(span.latex)) != "nothing":
                    yield from self._in_unmarked_formula(span, found)
            elif type(span) is Phrase:
                yield from self._in_phrase(span)
            elif type(span) is ItemLink and span.words:
                yield from self.among(span.words.spans, span.words.start, span.words.end)
        if accounted:
            yield from self._in_prose(start, end)

    def in_plain_arithmetic(self) -> Iterator[Judged]:
        """Arithmetic without dollar signs may be misread, so it can only be suspect."""
        for formula, typed in plain_equations(self.text):
            found = self.finder.unmarked(formula.latex)
            if isinstance(found, Verdict) and found.status in FAILING:
                for each in self._in_unmarked_formula(formula, found):
                    if isinstance(each, Judged) and each.verdict.status in FAILING:
                        yield Judged(formula.start, typed, with_status(each.verdict, "suspect"))

    def _followed(self, formula: Formula) -> Judged | None:
        """The verdict, if following the item's algebra adds to what exact checking found."""
        followed = self.setting.derived.get((self.text, formula.start))
        if followed is None or self.setting.doubts(followed, self.text, formula):
            return None
        found = self.finder.unmarked(formula.latex)
        exact = found if isinstance(found, Verdict) else None
        verdict = with_evidence(exact, followed)
        if verdict is None or verdict == exact:
            return None
        return Judged(formula.start, formula.latex, verdict)

    def _in_unmarked_formula(self, formula: Formula, found: Verdict | Role) -> Iterator[Found]:
        if not isinstance(found, Verdict):
            if found == "numerals" or not follows_the_word_state(self.text.value, formula.start):
                yield Unaccounted(formula.start, formula.latex, is_formula=found == "numerals")
            return
        if found.obstacle == "unknown-name" and (tried := self._approximated(formula)):
            found = self.setting.lowered(tried, self.text, formula, self._judged_otherwise)
            yield Judged(formula.start, formula.latex, found)
            return
        is_out_of_reach = found.status == "unchecked" and found.obstacle in _WHATEVER_IS_AROUND
        if not is_out_of_reach:
            is_as_typed = with_margins(formula.latex, self.text.value, formula) == formula.latex
            if found.status in FAILING or not is_as_typed:
                # The remembered verdict knows nothing of a sign outside, or of earlier rounding.
                found = self._judged(formula.latex, formula, ())
            else:
                self.setting.note(found)
            found = self.setting.lowered(found, self.text, formula, self._judged_otherwise)
        yield Judged(formula.start, formula.latex, found)

    def _approximated(self, formula: Formula) -> Verdict | None:
        r"""For `g(x)\approx1-x^2`, with the formula that the text gave for g."""
        latex = written_out(self.text, formula) if r"\approx" in formula.latex else None
        found = self.finder.unmarked(latex) if latex else None
        if not isinstance(found, Verdict) or found.status not in ("tested", "suspect"):
            return None
        return replace(found, links=(Link(formula.latex, found.status, reason=found.reason),))

    def _judged(self, latex: str | None, span: Span, marks: tuple[Mark, ...]) -> Verdict:
        scope, tex = self.finder.scope, self.finder.tex
        seen = latex and with_margins(latex, self.text.value, span)
        verdict = judge_marked(seen, marks, scope, tex)
        if verdict.status in FAILING and seen and "." in seen:
            earlier = self.setting.before(self.text, span, seen)
            verdict = judge_marked(seen, marks, scope, tex, earlier=earlier)
        self.setting.note(verdict)
        return verdict

    def _judged_otherwise(self, latex: str, marks: Marks) -> Verdict:
        return judge(parse(self.finder.tex.expand(latex)), self.finder.scope, marks)

    def _in_marked_formula(self, formula: Formula) -> Iterator[Found]:
        if _only_a_label(formula.marks):
            yield from self._under_a_label(formula)
        else:
            verdict = self._judged(formula.latex, formula, formula.marks)
            yield Judged(formula.start, formula.latex, verdict, formula.marks)

    def _under_a_label(self, formula: Formula) -> Iterator[Found]:
        found = self.finder.unmarked(formula.latex)
        if isinstance(found, Verdict) and any(link.holds is not None for link in found.links):
            yield Mislabelled(formula.start, formula.latex)
            yield from self._in_unmarked_formula(formula, found)

    def _in_phrase(self, phrase: Phrase) -> Iterator[Found]:
        words, marks = self.text.words(phrase.words), phrase.marks
        kinds = {mark.kind for mark in marks}
        if _only_a_label(marks):
            for span in phrase.words.spans:
                if isinstance(span, Formula):
                    find = self._in_marked_formula if span.marks else self._under_a_label
                    yield from find(span)
            return
        if not kinds & {"skip", "data", "=", "approx"}:
            # `check` does not account for the numbers among its words.
            yield from self.among(phrase.words.spans, phrase.words.start, phrase.words.end)
            is_checked = "check" in kinds
            verdict = (
                self._judged(None, phrase, marks) if is_checked else undecided(_NOTHING_TO_CHECK)
            )
        elif (latex := _visible_value(phrase, words)) or kinds & {"skip", "data"}:
            verdict = self._judged(latex, phrase, marks)
        else:
            verdict = undecided(_NOT_A_NUMBER)
        yield Judged(phrase.start, words, verdict, marks)

    def _in_prose(self, start: int, end: int) -> Iterator[Found]:
        for number in numbers(self.text.value, start, end):
            if number.kind == "value":
                yield Judged(number.start, number.text, _UNBOUND)
            elif not self._is_about_the_states(number.start, number.text):
                yield Unaccounted(number.start, number.text)

    def _is_about_the_states(self, start: int, typed: str) -> bool:
        """`state 0` names one, and `the three states` counts them rightly."""
        scope, value = self.finder.scope, self.text.value
        if counts_the_states(value, start + len(typed)):
            return as_latex(typed) == str(len(scope.states.values))
        return follows_the_word_state(value, start) and all(map(scope.is_state, parse(typed).sides))


def _only_a_label(marks: tuple[Mark, ...]) -> bool:
    return all(mark.kind == "label" for mark in marks)


def _visible_value(phrase: Phrase, words: str) -> str | None:
    """The LaTeX for words that are one formula, a `?` or a number, and nothing more."""
    match phrase.words.spans:
        case (Formula(marks=()) as formula,) if formula.end - formula.start == len(words.strip()):
            return formula.latex
    return "?" if words == "?" else as_latex(words)
