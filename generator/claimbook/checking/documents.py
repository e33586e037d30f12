"""Checks a document: each of its passages is recomputed as an item's texts would be."""

from collections.abc import Iterator

from msgspec.structs import replace

from claimbook.checking.claims import Recomputer
from claimbook.checking.problem import Problem
from claimbook.checking.rules import RULES
from claimbook.checking.severity import Severities
from claimbook.documents.labels import REFERENCE, numbers_of
from claimbook.model.claim import Claim
from claimbook.model.finding import Finding
from claimbook.model.library import Library
from claimbook.model.manuscript import Manuscript
from claimbook.model.report import Result
from claimbook.model.text import Formula

_OF_MARKS = ("mark-invalid", "mark-stray")
# What claimbook can't typeset or link stays on the page as it was typed, so it only warns.
_OF_PAGES = ("latex-invalid", "tex-in-prose", "link-unknown")


def examine_document(
    document: Manuscript, recomputer: Recomputer, severities: Severities
) -> tuple[Result, tuple[Finding, ...]]:
    claims: list[Claim] = []
    problems = [
        (each.rule, Problem(each.position, each.message, each.subject, each.hint))
        for each in document.findings
    ]
    for passage in document.passages:
        if not passage.spans:
            continue
        result, found = recomputer.recompute(replace(document, passages=(passage,)))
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
    for rule, problem in _of_rules(_OF_PAGES, document, recomputer) if document.is_page else ():
        if _is_a_fault(rule, problem, document, recomputer.library):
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


def _is_a_fault(rule: str, problem: Problem, page: Manuscript, library: Library) -> bool:
    """Without items, double brackets mean something else. A page may refer to its own displays."""
    if rule == "link-unknown":
        return any(library.items)
    if rule != "tex-in-prose":
        return True
    at = problem.position
    found = REFERENCE.match(page.file.line(at.line), at.column - 1)
    return not (found and numbers_of(page).of(found["label"]))


def _of_rules(
    names: tuple[str, ...], document: Manuscript, recomputer: Recomputer
) -> Iterator[tuple[str, Problem]]:
    for name in names:
        if find := RULES[name].find:
            yield from ((name, problem) for problem in find(document, recomputer.library))
