"""A whole check, from top to bottom."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from operator import attrgetter

from claimbook.checking.baseline import apply_baseline, reach_of, stale
from claimbook.checking.examining import Examined, Examiner
from claimbook.checking.rules import rules_for
from claimbook.checking.rules.formulas import invalid_macros
from claimbook.model.finding import Finding
from claimbook.model.item import Item, Written
from claimbook.model.library import Library
from claimbook.model.manuscript import Manuscript
from claimbook.model.report import Report, Results
from claimbook.reading.folder import is_large
from claimbook.workers import shared_out, worker_count

_SPANS_IN_AN_ITEM = 20
_MOST_WEIGHED = 1000


def check(
    library: Library, only: Collection[str] | None = None, *, parallel: bool = False
) -> Report:
    """Checks the library, or only the files with these paths against it.

    With `parallel`, a large library is shared among processes: that is for programs to choose.
    """
    checked = [each for each in everything(library) if only is None or each.file.path in only]
    examiner = Examiner(library, packs=parallel and is_large(len(checked)))
    examined = examine_all(checked, examiner, parallel=parallel)
    return report_on(examined, overall_findings(checked, examiner, only), library)


def everything(library: Library) -> tuple[Written, ...]:
    return (*library.written, *library.documents.values())


def examine_all(
    checked: Sequence[Written], examiner: Examiner, *, parallel: bool
) -> dict[Written, Examined]:
    workers = 1
    if parallel and checked:
        effort = len(checked) if len(checked) > _MOST_WEIGHED else sum(map(_effort, checked))
        workers = min(worker_count(effort, copied=len(examiner.library.files)), len(checked))
    examined: list[Examined] = shared_out(examiner.examine, checked, workers, label="Checking")
    return dict(zip(checked, examined, strict=True))


def _effort(written: Written) -> int:
    """Roughly, in ordinary items."""
    if isinstance(written, Manuscript):
        return 1 + sum(len(passage.spans) for passage in written.passages) // _SPANS_IN_AN_ITEM
    if not isinstance(written, Item):
        return 1
    return 1 + 10 * bool(written.inputs) + (written.trials.count if written.trials else 0)


def report_on(
    examined: Mapping[Written, Examined], overall: list[Finding], library: Library
) -> Report:
    findings = overall.copy()
    for each in examined.values():
        findings += each.related.findings
        findings += each.own.findings
    findings.sort(key=attrgetter("position"))
    outcomes = {written.id: each.outcome for written, each in examined.items()}
    return Report(library, Results(library, outcomes), tuple(findings))


def overall_findings(
    checked: Sequence[Written], examiner: Examiner, only: Collection[str] | None
) -> list[Finding]:
    """Those that come from examining no one file, with the rest of the baseline applied."""
    library, severities = examiner.library, examiner.severities
    ids = {written.id for written in checked}
    owners = {None, *ids}  # Mistakes in the library's settings bear on every file.
    findings = [
        finding
        for finding in library.findings
        if only is None or finding.position.file in only or finding.item in owners
    ]
    findings += _of_the_settings(examiner)
    for name, find in rules_for("graph", Written):
        for written, problem in find(checked, library):
            findings += severities.findings(name, written.id, problem)
    entries = (e for e in library.baseline if e.item not in ids or reach_of(e) == "graph")
    findings, unused = apply_baseline(findings, entries, library)
    return [*findings, *stale(unused, library, None if only is None else ids, severities)]


def _of_the_settings(examiner: Examiner) -> Iterator[Finding]:
    severities = examiner.severities
    yield from severities.mistakes
    for problem in invalid_macros(examiner.library):
        yield from severities.findings("macro-invalid", None, problem)
    for rule, problem in examiner.recomputer.library_problems():
        yield from severities.findings(rule, None, problem)
