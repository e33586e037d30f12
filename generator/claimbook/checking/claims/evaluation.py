"""A formula on its own, outside any text."""

from msgspec import Struct

from claimbook.algebra import (
    Declaration,
    Scope,
    Undecided,
    Value,
    describe,
    evaluate,
    parse,
    to_latex,
    undecided,
)
from claimbook.checking.claims.judging import judge_marked
from claimbook.checking.claims.scopes import Scopes
from claimbook.model.item import Item
from claimbook.model.library import LIBRARY, Library
from claimbook.model.text import Formula, Mark
from claimbook.reading.text import split
from claimbook.typesetting import LatexError, typesetter
from claimbook.verdict import Link, Status, Verdict


class Evaluation(Struct, frozen=True):
    """An expression has a value and no status. A claim has a status; so has what is undecided."""

    value: str | None = None
    """LaTeX; for a claim, what was computed."""
    status: Status | None = None
    reason: str | None = None
    links: tuple[Link, ...] = ()
    shown: str | None = None
    """The value for a person: with its first digits, where those help."""


class VisibleName(Struct, frozen=True):
    head: str
    formula: str
    origin: str
    is_input: bool
    value: str | None


def evaluate_formula(typed: str, library: Library, item: Item | None) -> Evaluation:
    """`typed` is LaTeX, or a formula with its dollars and marks."""
    scopes, tex = Scopes(library), typesetter(library.settings.macros)
    latex, marks = _unwrapped(typed.strip())
    try:
        scope = scopes.of(item) if item else scopes.plain
        if marks or parse(tex.expand(latex)).is_relation:
            return _of_claim(judge_marked(latex, marks, scope, tex))
        value = evaluate(tex.expand(latex), scope)
        return Evaluation(_exactly(value), shown=describe(value))
    except Undecided as reason:
        return _of_claim(undecided(reason))
    except LatexError as error:
        return Evaluation(status="unchecked", reason=str(error))


def _exactly(value: Value) -> str:
    """Or its first digits, for an integral or a quantile that has no formula."""
    try:
        return to_latex(value)
    except Undecided:
        return describe(value)


def _unwrapped(typed: str) -> tuple[str, tuple[Mark, ...]]:
    match split(typed):
        case (Formula(start=0) as formula,) if formula.end == len(typed):
            return formula.latex, formula.marks
    return typed, ()


def _of_claim(verdict: Verdict) -> Evaluation:
    return Evaluation(verdict.computed, verdict.status, verdict.reason, verdict.links)


def visible_names(library: Library, item: Item | None) -> list[VisibleName]:
    scopes = Scopes(library)
    try:
        scope = scopes.of(item) if item else scopes.plain
    except Undecided:
        scope = scopes.plain
    return [
        VisibleName(
            each.written.name,
            each.written.formula,
            each.written.origin or LIBRARY,
            each.written.is_input,
            _value(each, scope),
        )
        for each in scopes.visible(item)
    ]


def _value(declaration: Declaration, scope: Scope) -> str | None:
    # A function of states is shown as its vector or matrix.
    for latex in (declaration.written.name, declaration.name):
        try:
            return to_latex(evaluate(latex, scope))
        except Undecided:
            continue
    return None
