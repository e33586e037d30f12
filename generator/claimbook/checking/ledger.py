"""What was found in each file, from which a report is made."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from operator import attrgetter

from claimbook.checking.examining import Examined
from claimbook.model.finding import Finding
from claimbook.model.item import Written
from claimbook.model.library import Library
from claimbook.model.report import Outcome, Report, Result, Results
from claimbook.verdict import Status

_NOT_YET = Outcome((), None)


class Ledger:
    """A file may be entered again after an edit, at a cost that does not grow with the library."""

    def __init__(self, order: Sequence[Written]) -> None:
        """Results are listed in this order, whenever they are entered."""
        self._outcomes = dict.fromkeys([written.id for written in order], _NOT_YET)
        self._findings: dict[Written, tuple[Finding, ...]] = {}
        self._counts: Counter[Status] = Counter()

    def enter(self, written: Written, examined: Examined) -> None:
        self._counts.subtract(self._outcomes[written.id].statuses)
        self._findings.pop(written, None)
        self._outcomes[written.id] = examined.outcome
        self._counts.update(examined.outcome.statuses)
        if findings := examined.findings:
            self._findings[written] = findings

    def report(
        self,
        overall: list[Finding],
        library: Library,
        examine: Callable[[str], Result] | None = None,
    ) -> Report:
        findings = sorted(chain(overall, *self._findings.values()), key=attrgetter("position"))
        results = Results(library, self._outcomes.copy(), examine)
        return Report(library, results, tuple(findings), +self._counts)
