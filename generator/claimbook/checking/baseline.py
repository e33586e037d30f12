"""Findings that a library has accepted for now."""

from collections import defaultdict
from collections.abc import Collection

from msgspec.structs import replace

from claimbook.checking.baseline_entries import entry_for
from claimbook.checking.problem import Problem
from claimbook.checking.rules import RULES
from claimbook.model.finding import Accepted, Finding
from claimbook.model.library import LIBRARY, Library
from claimbook.model.manuscript import is_document


def can_be_accepted(finding: Finding) -> bool:
    return RULES[finding.rule].reach != "fixed" and finding.rule != "baseline-stale"


def apply_baseline(
    findings: list[Finding], library: Library, checked: Collection[str] | None
) -> tuple[list[Finding], list[tuple[Accepted, Problem]]]:
    """The findings, with the accepted ones marked, and the entries that no longer occur.

    Each entry accepts one finding, so that a second copy of an accepted mistake fails.
    """
    waiting: defaultdict[tuple[str, str, str], list[Accepted]] = defaultdict(list)
    for entry in library.baseline:
        waiting[_identity(entry.item, entry.rule, entry.subject)].append(entry)
    marked = list(findings)
    # Exact entries go first, so that a loose one is left for a finding that has no other.
    for names in (_exact_names, _earlier_names) if waiting else ():
        for index, finding in enumerate(marked):
            if finding.baselined or not can_be_accepted(finding):
                continue
            for rule, subject in names(finding, library):
                if entries := waiting.get(_identity(finding.item or LIBRARY, rule, subject)):
                    entries.pop()
                    marked[index] = replace(finding, baselined=True)
                    break
    gone = [
        (entry, _no_longer_occurs(entry))
        for entries in waiting.values()
        for entry in entries
        if was_judged(entry, library, checked)
    ]
    return marked, gone


def _exact_names(finding: Finding, library: Library) -> list[tuple[str, str]]:
    return [(finding.rule, entry_for(finding, library))]


def _earlier_names(finding: Finding, library: Library) -> list[tuple[str, str]]:
    """Older baselines name a claim without its marks. A claim accepted as false may be in doubt."""
    names = [(finding.rule, finding.subject)]
    if finding.rule == "claim-suspect":
        names += [
            ("claim-refuted", name) for name in (entry_for(finding, library), finding.subject)
        ]
    return names


def _identity(item: str, rule: str, subject: str) -> tuple[str, str, str]:
    if rule in RULES and RULES[rule].reach == "graph":  # a loop is the same from any of its ids
        return "", rule, " ".join(sorted(subject.split()))
    return item, rule, subject


def was_judged(entry: Accepted, library: Library, checked: Collection[str] | None) -> bool:
    if is_document(entry.item) and entry.item not in library.ids:
        document = library.documents.get(entry.item)
        if not document:  # It was not asked for this time, unless it is gone.
            return checked is None and not (library.root.parent / entry.item).exists()
        if document.findings and not document.passages:  # It could not be read.
            return False
    return entry.item not in library.unreadable and (checked is None or entry.item in checked)


def _no_longer_occurs(entry: Accepted) -> Problem:
    message = f"{entry.item} no longer has this `{entry.rule}` finding"
    return Problem(entry.position, message, hint="run `claimbook check --update-baseline`")
