"""Checks a document: each of its passages is recomputed as an item's texts would be."""

from collections.abc import Iterator

from msgspec.structs import replace

from claimbook.checking.claims import Recomputer
from claimbook.checking.problem import Problem, problem_in
from claimbook.checking.rules import RULES
from claimbook.checking.rules.references import is_unread, unresolved
from claimbook.checking.severity import Severities
from claimbook.documents.labels import equations_of, with_references
from claimbook.model.claim import Claim
from claimbook.model.finding import Finding
from claimbook.model.library import Library
from claimbook.model.manuscript import Manuscript
from claimbook.model.report import Result
from claimbook.model.text import EquationLink, Formula, ItemLink, Span
from claimbook.stages import alone

_OF_MARKS = ("mark-invalid", "mark-stray")
# What claimbook can't typeset or link stays on the page as it was typed, so it only warns.
_OF_PAGES = ("latex-invalid", "tex-in-prose", "link-unknown", "cite-unknown")


def examine_document(
    document: Manuscript, recomputer: Recomputer, severities: Severities
) -> tuple[Result, tuple[Finding, ...]]:
    claims: list[Claim] = []
    problems = [
        (each.rule, Problem(each.position, each.message, each.subject, each.hint))
        for each in document.findings
    ]
    for passage in document.passages:
        if not (passage.spans or "=" in passage.value):
            continue
        result, found = alone(recomputer.recomputing(replace(document, passages=(passage,))))
        claims += result.claims
        # A `?` is a question to the reader here, and not one for `claimbook fix`.
        unmarked = {
            span.start for span in passage.all_spans if type(span) is Formula and not span.marks
        }
        asked = {claim.position for claim in result.claims if claim.start in unmarked}
        for rule, problem in found:
            if rule != "claim-unchecked" or problem.position not in asked:
                problems.append((rule, _with_hint_for(document, problem)))
    problems += _of_rules(_OF_MARKS, document, recomputer)
    findings = [f for rule, each in problems for f in severities.findings(rule, document.id, each)]
    for rule, problem in _of_page(document, recomputer) if document.is_page else ():
        found_here = severities.findings(rule, document.id, problem)
        findings += [replace(finding, severity="warning") for finding in found_here]
    return Result(claims=tuple(claims)), tuple(findings)


def _with_hint_for(document: Manuscript, problem: Problem) -> Problem:
    """`claimbook fix` edits no document, and marks go in its comments."""
    if not (problem.hint or "").startswith("correct it"):
        return problem
    is_latex = document.file.path.lower().endswith((".tex", ".sty"))
    comment = "% claimbook: {false}" if is_latex else "<!-- claimbook: {false} -->"
    return replace(problem, hint=f"correct it; if it is false on purpose, put `{comment}` after it")


def _of_page(page: Manuscript, recomputer: Recomputer) -> Iterator[tuple[str, Problem]]:
    library = recomputer.library
    yield from (("label-unknown", problem) for problem in _dead_references(page, library))
    referred = {link.target for text in page.passages for link in text.references}
    for rule, problem in _of_rules(_OF_PAGES, page, recomputer):
        # Without items, double brackets mean something else.
        if rule != "link-unknown" or (library.items and problem.subject not in referred):
            yield rule, problem


def _dead_references(page: Manuscript, library: Library) -> Iterator[Problem]:
    """A reference leads to a display of the page itself, or else into the library."""
    own = equations_of(page)
    for text in page.passages:
        links: list[tuple[Span, ItemLink | EquationLink]] = [(x, x) for x in text.references]
        for span in text.all_spans:
            if type(span) is Formula and (latex := with_references(span, text, page)) != span.latex:
                links += [(span, link) for link in replace(span, latex=latex).references]
        for span, link in links:
            is_item = type(link) is ItemLink and library.target(link.target)
            is_known = is_item or link.target in own or library.referent(link, text)
            if not (is_known or is_unread(link.target, library)):
                yield problem_in(text, span, *unresolved(link.target, library, own))


def _of_rules(
    names: tuple[str, ...], document: Manuscript, recomputer: Recomputer
) -> Iterator[tuple[str, Problem]]:
    for name in names:
        if find := RULES[name].find:
            yield from ((name, problem) for problem in find(document, recomputer.library))
