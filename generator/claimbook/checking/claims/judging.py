"""One formula or phrase, with its marks, to a verdict."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from claimbook.algebra import (
    NOTHING_EARLIER,
    Earlier,
    Marks,
    Scope,
    Statements,
    Undecided,
    judge,
    parse,
    undecided,
)
from claimbook.algebra.limits import Meter
from claimbook.checking.claims.restating import as_declared, as_restatement
from claimbook.model.text import Mark, MarkKind
from claimbook.reading.in_place import with_grouped_digits
from claimbook.typesetting import LatexError, Typesetter
from claimbook.verdict import Verdict

_BINDING = re.compile("(.+?):=(.*)")
_ONCE: tuple[MarkKind, ...] = ("=", "approx", "for", "mod")
_DECLARES_NOTHING = Undecided(
    "head",
    "{let} could not declare this: it takes name=formula or a table, outside facts",
)


def argument(marks: Iterable[Mark], kind: str) -> str | None:
    return next((mark.argument for mark in marks if mark.kind == kind), None)


def judge_marked(
    latex: str | None,
    marks: tuple[Mark, ...],
    scope: Scope,
    tex: Typesetter,
    *,
    earlier: Earlier = NOTHING_EARLIER,
    meter: Meter | None = None,
) -> Verdict:
    """`latex` is what the reader sees; none for words that are not a number."""
    if reason := argument(marks, "skip"):
        return Verdict("skipped", reason=reason)
    if data := argument(marks, "data"):
        return _as_data(data, scope, tex)
    kinds = [mark.kind for mark in marks]
    if repeated := next((kind for kind in _ONCE if kinds.count(kind) > 1), None):
        return undecided(Undecided("unreadable", f"a claim takes only one `{repeated}` mark"))
    if latex and "let" in kinds:
        latex = with_grouped_digits(latex)
    try:
        marks = tuple(Mark(mark.kind, tex.expand(mark.argument)) for mark in marks)
        formula = None if latex is None else parse(tex.expand(latex))
    except LatexError as error:
        return undecided(Undecided("unreadable", str(error)))
    options = Marks(
        equals=argument(marks, "="),
        approx=argument(marks, "approx"),
        checks=tuple(mark.argument for mark in marks if mark.kind == "check"),
        cases=argument(marks, "for"),
        modulus=argument(marks, "mod"),
        expect_false="false" in kinds,
        is_labelled="label" in kinds,
        row=tuple(_BINDING.findall(argument(marks, "row") or "")),
    )
    if "let" in kinds:
        if formula is None or not any(
            as_restatement(each, scope) for each in _first_links(formula)
        ):
            return undecided(_DECLARES_NOTHING)
        if len(kinds) == 1 and (restated := as_restatement(formula, scope)):
            return restated
    return judge(formula, scope, options, earlier=earlier, meter=meter)


@lru_cache(maxsize=8)
def _as_data(declaration: str, scope: Scope, tex: Typesetter) -> Verdict:
    """The verdict on a cell that a table declares. It is the same for every cell of a column."""
    try:
        head, body = tex.expand(declaration).rsplit("=", 1)
    except LatexError as error:
        return undecided(Undecided("unreadable", str(error)))
    return as_declared(head, body, scope) or undecided(_DECLARES_NOTHING)


def _first_links(formula: Statements) -> Iterator[Statements]:
    """The first link of each chain, as a formula of its own: `p=1/4` of `p=1/4=0.25`."""
    for each in formula.statements:
        link = replace(each, sides=each.sides[:2], relations=each.relations[:1])
        yield replace(formula, statements=(link,))
