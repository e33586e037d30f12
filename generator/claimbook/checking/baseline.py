"""Findings that a library has accepted for now."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from claimbook.checking.baseline_entries import entry_for
from claimbook.checking.problem import Problem
from claimbook.checking.rules import RULES, Reach
from claimbook.checking.severity import Severities
from claimbook.model.finding import Accepted, Finding
from claimbook.model.library import LIBRARY, Library
from claimbook.model.manuscript import is_document

_UPDATE = "run `claimbook check --update-baseline`"


def can_be_accepted(finding: Finding) -> bool:
    return RULES[finding.rule].reach != "fixed" and finding.rule != "baseline-stale"


def apply_baseline(
    findings: Iterable[Finding], entries: Iterable[Accepted], library: Library
) -> tuple[list[Finding], list[Accepted]]:
    """The findings, with the accepted ones marked, and the entries that accept none.

    Each entry accepts one finding, so that a second copy of an accepted mistake fails.
    """
    waiting: defaultdict[tuple[str, str, str], list[Accepted]] = defaultdict(list)
    for entry in entries:
        waiting[_identity(entry.item, entry.rule, entry.subject)].append(entry)
    marked = list(findings)
    # Exact entries go first, so that a loose one is left for a finding that has no other.
    for names in (_exact_names, _earlier_names) if waiting else ():
        for index, finding in enumerate(marked):
            if finding.baselined or not can_be_accepted(finding):
                continue
            for rule, subject in names(finding, library):
                if left := waiting.get(_identity(finding.item or LIBRARY, rule, subject)):
                    left.pop()
                    marked[index] = replace(finding, baselined=True)
                    break
    return marked, [entry for left in waiting.values() for entry in left]


def stale(
    entries: Iterable[Accepted],
    library: Library,
    checked: Collection[str] | None,
    severities: Severities,
) -> Iterator[Finding]:
    """A finding for each of these unused entries, unless its file was left unchecked."""
    for entry in entries:
        if was_judged(entry, library, checked):
            message = f"{entry.item} no longer has this `{entry.rule}` finding"
            problem = Problem(entry.position, message, hint=_UPDATE)
            yield from severities.findings("baseline-stale", entry.item, problem)


def reach_of(entry: Accepted) -> Reach:
    return RULES[entry.rule].reach if entry.rule in RULES else "file"


def _exact_names(finding: Finding, library: Library) -> list[tuple[str, str]]:
    return [(finding.rule, entry_for(finding, library))]


def _earlier_names(finding: Finding, library: Library) -> list[tuple[str, str]]:
    """The looser names under which the baseline may accept a finding.

    Older baselines name a claim without its marks. And an entry for a refuted claim still accepts
    it when it has become only suspect.
    """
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
    """Whether this check would have met the entry's finding, if that were still there."""
    if is_document(entry.item) and entry.item not in library.ids:
        document = library.documents.get(entry.item)
        if not document:  # It was not asked for this time, unless it is gone.
            return checked is None and not (library.root.parent / entry.item).exists()
        if document.findings and not document.passages:  # It could not be read.
            return False
    return entry.item not in library.unreadable and (checked is None or entry.item in checked)
