"""Recomputes one item, page or category: its texts, then its trials and figures."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import astuple, replace

from claimbook.algebra import Scope, Undecided
from claimbook.algebra.limits import MAX_TRIAL_STEPS
from claimbook.checking import figures
from claimbook.checking.claims import messages, trials
from claimbook.checking.claims.derived import derive
from claimbook.checking.claims.draws import read_draw
from claimbook.checking.claims.finder import Finder, Judged, Mislabelled, Unaccounted
from claimbook.checking.claims.judging import argument
from claimbook.checking.claims.scopes import Scopes, unknown_constants
from claimbook.checking.claims.setting import Setting
from claimbook.checking.claims.ties import is_tied
from claimbook.checking.numerals import is_particular, numerals_of
from claimbook.checking.problem import Problem
from claimbook.model.claim import Claim, Trial
from claimbook.model.figure import Figure
from claimbook.model.item import Item, Trials, Written
from claimbook.model.library import LIBRARY, Library
from claimbook.model.manuscript import Manuscript
from claimbook.model.report import Result
from claimbook.model.source import Scalar
from claimbook.model.text import Mark, Text
from claimbook.reading.in_place import declared_in
from claimbook.reading.marks import read_marks
from claimbook.stages import Staged
from claimbook.typesetting import LatexError, typesetter
from claimbook.verdict import FAILING, Declared

Problems = list[tuple[str, Problem]]
"""Each with the name of its rule."""


class Recomputer:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.scopes = Scopes(library)
        self.tex = typesetter(library.settings.macros)

    @cached_property
    def _plain_finder(self) -> Finder:
        return Finder(self.scopes.plain, self.tex, accounted=False)

    def finder(self, scope: Scope, *, accounted: bool = False) -> Finder:
        if scope is self.scopes.plain:
            return self._plain_finder
        return Finder(scope, self.tex, accounted=accounted)

    def recomputing(self, written: Written) -> Staged[tuple[Result, Problems]]:
        sheet = _Sheet(written, self)
        result = (
            (yield from sheet.filling(written)) if isinstance(written, Item) else sheet.fill_other()
        )
        return result, sheet.problems

    def library_problems(self) -> Iterator[tuple[str, Problem]]:
        mistakes = (
            *self.scopes.shared.problems,
            *unknown_constants(self.library.settings.constants),
        )
        return (("declaration-invalid", problem) for problem in mistakes)


class _Sheet:
    """Collects what recomputing one file finds."""

    def __init__(self, written: Written, recomputer: Recomputer) -> None:
        self.written = written
        self.recomputer = recomputer
        self.scopes = recomputer.scopes
        self.claims: list[Claim] = []
        self.problems: Problems = []
        self.used: dict[Declared, None] = {}
        is_false = isinstance(written, Item) and written.kind == "false-statement"
        self.setting = Setting(written.texts, is_false_statement=is_false)

    def filling(self, item: Item) -> Staged[Result]:
        scope = self._scope(item)
        own = self.recomputer.finder(scope, accounted=bool(item.inputs))
        general = self.recomputer.finder(self.scopes.general(item))
        particular = [text for text in item.texts if is_particular(text)]
        self.setting.derived = derive(
            particular, scope, self.recomputer.tex, self.setting.arithmetics
        )
        yield
        yield from own.judging_ahead(item.texts if own is general else particular)
        yield
        for text in item.texts:
            if text.spans or own.accounted or "=" in text.value:
                self._read(text, own if is_particular(text) else general)
        tried = tuple(self._try(item, item.trials)) if item.trials else ()
        drawn = tuple(self._figures(item, scope))
        claims = tuple(self.claims)
        numerals = numerals_of(item.texts, claims) if item.inputs else None
        return Result(claims, tuple(self._declared(item)), tried, drawn, numerals=numerals)

    def fill_other(self) -> Result:
        """A document may declare names, but need not account for all its numbers."""
        written, scope = self.written, self.scopes.plain
        if isinstance(written, Manuscript) and (entries := declared_in(written.texts)):
            scope, mistakes = self.scopes.of_passage(entries, written.id)
            self.problems += (("declaration-invalid", problem) for problem in mistakes)
        self.setting.derived = derive(
            written.texts, scope, self.recomputer.tex, self.setting.arithmetics
        )
        finder = self.recomputer.finder(scope)
        for text in written.texts:
            self._read(text, finder)
        return Result(claims=tuple(self.claims))

    def _scope(self, item: Item) -> Scope:
        mistakes = (*self.scopes.declarations(item).problems, *unknown_constants(item.constants))
        self.problems += (("declaration-invalid", problem) for problem in mistakes)
        try:
            return self.scopes.of(item)
        except Undecided as reason:
            problem = Problem(item.position("states"), f"the states can't be read: {reason}")
            self.problems.append(("declaration-invalid", problem))
            return self.scopes.general(item)

    def _read(self, text: Text, finder: Finder) -> None:
        for found in finder.find(text, self.setting):
            match found:
                case Judged():
                    claim = self._claim(found, text, text.key, worked=finder.accounted)
                    self.problems += self._problems(claim, text, found.marks, finder.accounted)
                case Unaccounted(start, typed, is_formula):
                    problem = messages.unaccounted(
                        text.position(start), typed, is_formula=is_formula
                    )
                    self.problems.append(("number-unaccounted", problem))
                case Mislabelled(start, typed):
                    problem = messages.mislabelled(text.position(start), typed)
                    self.problems.append(("mark-invalid", problem))

    def _claim(self, found: Judged, at: Scalar, key: str, *, worked: bool) -> Claim:
        start, typed, verdict, marks = found
        verdict = self.setting.with_units(verdict)
        is_computed = verdict.status in ("confirmed", "rounded")
        claim = Claim(
            *astuple(verdict),
            item=self.written.id,
            position=at.position(start),
            key=key,
            start=start,
            text=typed,
            modulus=argument(marks, "mod") if marks else None,
            false_on_purpose=bool(marks) and argument(marks, "false") is not None,
            untied=worked and is_computed and not is_tied(verdict, self.written.id),
        )
        self.claims.append(claim)
        if verdict.used:
            self.used |= dict.fromkeys(verdict.used)
        return claim

    def _problems(
        self, claim: Claim, at: Scalar, marks: tuple[Mark, ...], worked: bool
    ) -> Iterator[tuple[str, Problem]]:
        if claim.status in FAILING:
            yield (
                f"claim-{claim.status}",
                messages.false(claim, at, marked=bool(marks), worked=worked),
            )
        elif claim.obstacle == "clash":
            hint = "rename one of them"
            yield "name-conflict", Problem(claim.position, claim.reason or "", claim.text, hint)
        elif claim.obstacle == "uncovered":
            if claim.untested and (worked or _was_asked_for(claim, marks)):
                yield "number-unaccounted", messages.untested(claim, at)
        elif claim.obstacle == "supposed":
            if worked:
                yield "number-unaccounted", messages.supposed(claim)
        elif claim.obstacle and (worked or any(claim.answers) or _was_asked_for(claim, marks)):
            yield "claim-unchecked", messages.unchecked(claim, marks, self.scopes)
        if claim.status == "rounded":
            yield "claim-rounded", messages.rounded(claim)
        if claim.untied:
            yield "claim-untied", messages.untied(claim)

    def _try(self, item: Item, plan: Trials) -> Iterator[Trial]:
        at = plan.draw[0].name if plan.draw else item.title
        try:
            draws = {}
            for entry in plan.draw:
                at = entry.value
                draws[entry.name.value] = read_draw(at.value)
            cases = trials.instances(item, plan, draws, self.scopes)
            for number, at in enumerate(plan.check, 1):
                marks = read_marks(f"check {at.value}")
                share = MAX_TRIAL_STEPS // len(plan.check)
                trial, verdict = trials.try_on(cases, at.value, marks, self.scopes, share)
                found = Judged(0, at.value, verdict, marks)
                claim = self._claim(found, at, f"trials/check/{number}", worked=False)
                self.problems += self._problems(claim, at, marks, worked=True)
                yield trial
        except (ValueError, Undecided, LatexError) as mistake:
            hint = mistake.args[1] if type(mistake) is ValueError else None
            message = str(mistake.args[0] if hint else mistake)
            self.problems.append(
                ("declaration-invalid", Problem(at.position(), message, at.value, hint))
            )

    def _figures(self, item: Item, scope: Scope) -> Iterator[Figure]:
        for figure in item.figures:
            try:
                yield figures.compute(self.scopes.expand(figure.value), scope)
            except (Undecided, LatexError) as reason:
                message = f"{figure.value} can't be drawn: {reason}"
                self.problems.append(
                    ("figure-invalid", Problem(figure.position(), message, figure.value))
                )

    def _declared(self, item: Item) -> Iterator[Declared]:
        own = (each.written for each in self.scopes.declarations(item).sound)
        for each in dict.fromkeys((*own, *self.used)):
            yield replace(each, origin=None) if each.origin == LIBRARY else each


def _was_asked_for(claim: Claim, marks: tuple[Mark, ...]) -> bool:
    """`{false}` and `{mod}` only say how to read a chain, which may be partly open."""
    if claim.status == "partial":
        return any(mark.kind not in ("false", "mod") for mark in marks)
    return bool(marks)
