"""One formula or phrase, with its marks, to an outcome."""

from collections.abc import Iterable

from msgspec import Struct

from claimbook.algebra import Declaration, Marks, Reading, Scope, Undecided, Verdict, judge, parse
from claimbook.model.claim import ClaimStatus, Link
from claimbook.model.text import Mark, MarkKind
from claimbook.typesetting import LatexError, Typesetter

_ONCE: tuple[MarkKind, ...] = ("=", "approx", "for", "mod")


class Outcome(Struct, frozen=True):
    """A claim apart from its place."""

    status: ClaimStatus
    computed: str | None = None
    reason: str | None = None
    links: tuple[Link, ...] = ()
    cases: int | None = None
    written: str | None = None
    """The side that a refutation contradicts, unless the other is just as plain to see."""
    lines_down: int = 0
    """How many lines into the formula that side stands."""
    obstacle: Undecided | None = None
    used: tuple[Declaration, ...] = ()
    reaches_input: bool = False
    answers: tuple[str | None, ...] = ()
    """For each `?` in turn, its value if that is known."""


def undecided(reason: Undecided) -> Outcome:
    return Outcome("unchecked", reason=reason.message, obstacle=reason)


def argument(marks: Iterable[Mark], kind: str) -> str | None:
    return next((mark.argument for mark in marks if mark.kind == kind), None)


def judge_marked(
    latex: str | None, marks: tuple[Mark, ...], scope: Scope, tex: Typesetter
) -> Outcome:
    """`latex` is what the reader sees; none for words that are not a number."""
    if reason := argument(marks, "skip"):
        return Outcome("skipped", reason=reason)
    kinds = [mark.kind for mark in marks]
    if repeated := next((kind for kind in _ONCE if kinds.count(kind) > 1), None):
        return undecided(Undecided("unreadable", f"a claim takes only one `{repeated}` mark"))
    try:
        marks = tuple(Mark(mark.kind, tex.expand(mark.argument)) for mark in marks)
        reading = None if latex is None else parse(tex.expand(latex))
    except LatexError as error:
        return undecided(Undecided("unreadable", str(error)))
    options = Marks(
        equals=argument(marks, "="),
        approx=argument(marks, "approx"),
        checks=tuple(mark.argument for mark in marks if mark.kind == "check"),
        cases=argument(marks, "for"),
        modulus=argument(marks, "mod"),
        expect_false="false" in kinds,
    )
    return outcome_of(judge(reading, scope, options), reading)


def outcome_of(verdict: Verdict, reading: Reading | None) -> Outcome:
    false = next((link for link in verdict.links if link.holds is False), None)
    written = false.written if false else None
    is_plain = false and all(side.is_literal for side in parse(false.latex).sides)
    return Outcome(
        verdict.status,
        verdict.computed,
        _reason(verdict),
        tuple(
            Link(
                link.latex, link.holds, link.computed, link.reason.message if link.reason else None
            )
            for link in verdict.links
        ),
        verdict.cases,
        written.latex if written and not is_plain else None,
        reading.latex.count("\n", 0, written.start)
        if written and reading and written in reading.sides
        else 0,
        verdict.reason,
        verdict.used,
        verdict.reaches_input,
        _answers(verdict, reading) if reading and "?" in reading.latex else (),
    )


def _reason(verdict: Verdict) -> str | None:
    case = ", ".join(f"{name}={value}" for name, value in verdict.witness)
    why = verdict.reason.message if verdict.reason else verdict.explanation
    return "; ".join(filter(None, (why, case and f"for {case}"))) or None


def _answers(verdict: Verdict, reading: Reading) -> tuple[str | None, ...]:
    known = {
        link.written.start: link.computed
        for link in verdict.links
        if link.written and link.written.is_placeholder and link.computed
    }
    return tuple(known.get(side.start) for side in reading.sides if side.is_placeholder)
