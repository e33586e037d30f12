"""A whole check, from top to bottom."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from claimbook.checking.baseline import apply_baseline
from claimbook.checking.claims import Recomputer
from claimbook.checking.documents import examine_document
from claimbook.checking.problem import as_subject
from claimbook.checking.reviews import judged_reviews
from claimbook.checking.rules import Reach, rules_for
from claimbook.checking.rules.formulas import invalid_macros
from claimbook.checking.severity import Severities
from claimbook.checking.surroundings import Surroundings
from claimbook.model.claim import Claim
from claimbook.model.finding import Finding
from claimbook.model.item import Item, Written
from claimbook.model.library import Library
from claimbook.model.manuscript import Manuscript
from claimbook.model.report import Assumed, Report, Result
from claimbook.workers import shared_out, worker_count

_FILES_IN_A_ROUND = 12_000
_SPANS_IN_AN_ITEM = 20


def check(
    library: Library, only: Collection[str] | None = None, *, parallel: bool = False
) -> Report:
    """Checks the library, or only the files with these paths against it."""
    return Checker(parallel=parallel).check(library, only)


class _Examined(Struct, frozen=True):
    """The costly part of checking one file."""

    result: Result
    findings: tuple[Finding, ...]


class _Examiner(Struct, dict=True):
    """Only the library is sent to a worker, which makes the rest for itself."""

    library: Library

    @cached_property
    def severities(self) -> Severities:
        return Severities(self.library.settings)

    @cached_property
    def recomputer(self) -> Recomputer:
        return Recomputer(self.library)

    def examine(self, written: Written) -> _Examined:
        if isinstance(written, Manuscript):
            return _Examined(*examine_document(written, self.recomputer, self.severities))
        found = list(_run_rules("file", written, self.library, self.severities))
        result, problems = self.recomputer.recompute(written)
        if isinstance(written, Item) and written.reviews:
            result = replace(result, reviews=judged_reviews(written, self.library))
        for rule, problem in problems:
            found += self.severities.findings(rule, written.id, problem)
        return _Examined(result, tuple(found))


class Checker:
    """Remembers, from one check to the next, what it found in files that did not change.

    With `parallel`, a large library is shared among processes: that is for programs to choose.
    """

    def __init__(self, *, parallel: bool = False) -> None:
        self._parallel = parallel
        self._examined: dict[Written, _Examined] = {}
        self._surroundings: Surroundings | None = None

    def check(self, library: Library, only: Collection[str] | None = None) -> Report:
        checked = [each for each in library.written if only is None or each.file.path in only]
        documents = [d for d in library.documents.values() if only is None or d.file.path in only]
        examiner = _Examiner(library)
        severities, recomputer = examiner.severities, examiner.recomputer
        findings = list(_file_findings(library, only, recomputer, severities))

        def relate() -> None:
            for written in checked:
                findings.extend(_run_rules("library", written, library, severities))
            findings.extend(_run_graph_rules(checked, library, severities))

        self._examine([*checked, *documents], examiner, relate)
        for examined in self._examined.values():
            findings += examined.findings

        ids = None if only is None else {written.id for written in (*checked, *documents)}
        findings, gone = apply_baseline(findings, library, ids)
        for entry, problem in gone:
            findings += severities.findings("baseline-stale", entry.item, problem)
        findings.sort(key=lambda finding: finding.position)
        return Report(library, self._results(library, findings), tuple(findings))

    def _examine(
        self, checked: list[Written], examiner: _Examiner, meanwhile: Callable[[], None]
    ) -> None:
        library, known = examiner.library, self._examined
        before, now = self._surroundings, Surroundings(library)
        lending_changed = before and list(before.lent.items()) != list(now.lent.items())

        def is_as_before(written: Written) -> bool:
            if before is None or written not in known:
                return False
            # The hint on an undecided claim may name any item that defines what is missing.
            if lending_changed and any(
                f.rule == "claim-unchecked" for f in known[written].findings
            ):
                return False
            return before.of(written) == now.of(written)

        new = [each for each in checked if not is_as_before(each)]
        workers = 1
        if self._parallel and new:
            workers = min(worker_count(sum(map(_effort, new)), copied=len(library.files)), len(new))
        rounds = ceil(len(new) / _FILES_IN_A_ROUND)
        fresh: list[_Examined] = shared_out(
            examiner.examine, new, workers, meanwhile=meanwhile, rounds=rounds
        )
        known = known | dict(zip(new, fresh, strict=True))
        self._examined, self._surroundings = {each: known[each] for each in checked}, now

    def _results(self, library: Library, findings: list[Finding]) -> dict[str, Result]:
        accepted = defaultdict(set)
        for finding in findings:
            if finding.baselined and finding.rule in (
                "claim-refuted",
                "claim-suspect",
                "claim-unchecked",
            ):
                accepted[finding.item].add(finding.subject)
        results = {}
        for written, examined in self._examined.items():
            result = examined.result
            if texts := accepted.get(written.id):
                result = replace(result, claims=tuple(_marked(c, texts) for c in result.claims))
            if isinstance(written, Item):
                result = replace(result, assumed=Assumed(written, library))
            results[written.id] = result
        return results


def _effort(written: Written) -> int:
    """Roughly, in ordinary items."""
    if isinstance(written, Manuscript):
        return 1 + sum(len(passage.spans) for passage in written.passages) // _SPANS_IN_AN_ITEM
    if not isinstance(written, Item):
        return 1
    return 1 + 10 * bool(written.inputs) + (written.trials.count if written.trials else 0)


def _marked(claim: Claim, accepted: set[str]) -> Claim:
    baselined = claim.status != "confirmed" and as_subject(claim.text) in accepted
    return replace(claim, baselined=baselined)


def _file_findings(
    library: Library, only: Collection[str] | None, recomputer: Recomputer, severities: Severities
) -> Iterator[Finding]:
    """What reading found. Mistakes in the library's settings bear on every file."""
    owners = {None, *(each.id for each in library.written if only and each.file.path in only)}
    for finding in library.findings:
        if only is None or finding.position.file in only or finding.item in owners:
            yield finding
    yield from severities.mistakes
    for problem in invalid_macros(library):
        yield from severities.findings("macro-invalid", None, problem)
    for rule, problem in recomputer.library_problems():
        yield from severities.findings(rule, None, problem)


def _run_rules(
    reach: Reach, written: Written, library: Library, severities: Severities
) -> Iterator[Finding]:
    for name, find in rules_for(reach, type(written)):
        for problem in find(written, library):
            yield from severities.findings(name, written.id, problem)


def _run_graph_rules(
    checked: Sequence[Written], library: Library, severities: Severities
) -> Iterator[Finding]:
    for name, find in rules_for("graph", Written):
        for written, problem in find(checked, library):
            yield from severities.findings(name, written.id, problem)
