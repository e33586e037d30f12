"""A whole check, from top to bottom."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain
from operator import attrgetter

from claimbook.checking.baseline import apply_baseline, reach_of, stale
from claimbook.checking.examining import Examined, Examiner
from claimbook.checking.rules import rules_for
from claimbook.checking.rules.formulas import invalid_macros
from claimbook.model.finding import Finding
from claimbook.model.item import Item, Written
from claimbook.model.library import Library
from claimbook.model.manuscript import Manuscript
from claimbook.model.report import Outcome, Report, Results
from claimbook.reading.folder import is_large
from claimbook.verdict import Status
from claimbook.workers import shared_out, worker_count

_SPANS_IN_AN_ITEM = 20


def check(
    library: Library, only: Collection[str] | None = None, *, parallel: bool = False
) -> Report:
    """Checks the library, or only the files with these paths against it.

    With `parallel`, a large library is shared among processes: that is for programs to choose.
    """
    checked = [each for each in everything(library) if only is None or each.file.path in only]
    examiner = Examiner(library, packs=parallel and is_large(len(checked)))
    overall: list[Finding] = []

    def meanwhile() -> None:
        overall.extend(overall_findings(checked, examiner, only))

    examined = examine_all(checked, examiner, parallel=parallel, meanwhile=meanwhile)
    return Ledger(examined).report(overall, library)


def everything(library: Library) -> tuple[Written, ...]:
    return (*library.written, *library.documents.values())


def examine_all(
    checked: Sequence[Written],
    examiner: Examiner,
    *,
    parallel: bool,
    meanwhile: Callable[[], object] = lambda: None,
) -> dict[Written, Examined]:
    workers = 1
    if parallel and checked:
        effort = sum(map(_effort, checked))
        workers = min(worker_count(effort, copied=len(examiner.library.files)), len(checked))
    examined: list[Examined] = shared_out(
        examiner.examine, checked, workers, meanwhile=meanwhile, label="Checking"
    )
    return dict(zip(checked, examined, strict=True))


def _effort(written: Written) -> int:
    """Roughly how long checking it takes, where an ordinary item takes 1."""
    if isinstance(written, Manuscript):
        return 1 + sum(len(passage.spans) for passage in written.passages) // _SPANS_IN_AN_ITEM
    if not isinstance(written, Item):
        return 1
    return 1 + 10 * written.has_inputs + written.trial_count


class Ledger:
    """What was found in each file. Entering one file costs the same, however many there are."""

    def __init__(self, examined: Mapping[Written, Examined]) -> None:
        self._outcomes: dict[str, Outcome] = {}
        self._findings: dict[Written, tuple[Finding, ...]] = {}
        self._counts: Counter[Status] = Counter()
        for written, each in examined.items():
            self.enter(written, each)

    def enter(self, written: Written, examined: Examined) -> None:
        if earlier := self._outcomes.get(written.id):
            self._counts.subtract(earlier.statuses)
            self._findings.pop(written, None)
        self._outcomes[written.id] = examined.outcome
        self._counts.update(examined.outcome.statuses)
        if findings := examined.related.findings + examined.own.findings:
            self._findings[written] = findings

    def report(self, overall: list[Finding], library: Library) -> Report:
        findings = sorted(chain(overall, *self._findings.values()), key=attrgetter("position"))
        results = Results(library, self._outcomes.copy())
        return Report(library, results, tuple(findings), +self._counts)


def overall_findings(
    checked: Sequence[Written], examiner: Examiner, only: Collection[str] | None
) -> list[Finding]:
    """The findings of reading, of the settings and of the `graph` rules, which span files.

    The baseline's entries that no single file has used are applied to them.
    """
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
