"""A whole check, from top to bottom."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain

from claimbook.checking.baseline import apply_baseline, reach_of, stale
from claimbook.checking.examining import Examined, Examiner, Keeping
from claimbook.checking.ledger import Ledger
from claimbook.checking.rules import rules_for
from claimbook.checking.rules.formulas import invalid_macros
from claimbook.model.finding import Finding
from claimbook.model.item import Item, Page, Written
from claimbook.model.library import Library
from claimbook.model.manuscript import Manuscript
from claimbook.model.report import Report, Result
from claimbook.reading.folder import is_large
from claimbook.workers import shared_out, worker_count

_SPANS_IN_AN_ITEM = 20
_EFFORT_OF_A_BATCH = 40
_MOST_AT_HAND = 300
"""How many results a process remembers for the pages that it is rendering."""
_LONGEST_QUICK_PAGE = 100
"""A page needs the results of all its items. Those of a longer one are worked out beforehand."""


def check(
    library: Library,
    only: Collection[str] | None = None,
    *,
    parallel: bool = False,
    keeps_results: bool = True,
) -> Report:
    """Checks the library, or only the files with these paths against it.

    With `parallel`, a large library is shared among processes: that is for programs to choose.
    Without `keeps_results`, only the findings and counts of an ordinary item or page are kept, and
    it is examined again if its result is asked for.
    """
    return Check(library, only, parallel=parallel, keeps_results=keeps_results).finish()


def everything(library: Library) -> tuple[Written, ...]:
    return (*library.written, *library.documents.values())


class Check:
    """A check that is under way.

    A build calls `begin`, and leaves most files to the workers that render them: a file is then
    parsed, and its formulas are converted, once for both. Those workers call `examine_here`, and
    what it returns is given to `enter`. `finish` examines whatever is left.
    """

    def __init__(
        self,
        library: Library,
        only: Collection[str] | None = None,
        *,
        parallel: bool = False,
        keeps_results: bool = True,
    ) -> None:
        self.library, self._only = library, only
        self._parallel, self._keeps_results = parallel, keeps_results
        self._checked = [e for e in everything(library) if only is None or e.file.path in only]
        self._is_large = parallel and is_large(len(self._checked))
        self._examiner = Examiner(library, forgets=self._is_large)
        self._due = set(self._checked)
        self._ledger = Ledger(self._checked)
        self._overall: list[Finding] | None = None
        self._has_dropped_results = False
        self._at_hand: dict[Written, Examined] = {}

    def begin(self) -> Report:
        """Examines the files that should not wait to be rendered, and reports on those.

        The report has the results of the others too, which are worked out when they are asked for.
        """
        library = self.library
        long = (p for p in library.pages.values() if len(p.listed_ids) > _LONGEST_QUICK_PAGE)
        on_long_pages = {item for page in long for item in library.contents(page)}
        return self._report_after(lambda each: each in on_long_pages or not _is_quick(each))

    def finish(self) -> Report:
        return self._report_after(lambda each: True)

    def examine_here(self, files: Iterable[Written]) -> dict[str, Examined]:
        """Examines those of the files that are still due, and returns their findings by id.

        Their results are not returned, but stay at hand in this process, which will render them.
        """
        due = [each for each in files if each in self._due]
        self._at_hand = dict(zip(due, self._examiner.examine(due), strict=True))
        return {each.id: examined.kept("none") for each, examined in self._at_hand.items()}

    def enter(self, examined: Mapping[str, Examined]) -> None:
        for name, each in examined.items():
            self._enter(self._file_of(name), each)

    def _enter(self, written: Written, examined: Examined) -> None:
        self._ledger.enter(written, examined)
        self._due.discard(written)
        self._has_dropped_results |= examined.outcome.result is None

    def _report_after(self, is_wanted: Callable[[Written], bool]) -> Report:
        files = [each for each in self._checked if each in self._due and is_wanted(each)]
        is_before_rendering = len(files) < len(self._due)
        keeping: Keeping = "packed" if self._is_large else "whole"
        keeps_all = self._keeps_results or is_before_rendering
        work = partial(_examine, self._examiner, keeping, keeps_all)
        found = examine_all(files, work, self.library, self._parallel, self._find_overall)
        for written, examined in found.items():
            self._enter(written, examined)
        examine = self._result_of if self._due or self._has_dropped_results else None
        return self._ledger.report(self._overall or [], self.library, examine)

    def _find_overall(self) -> None:
        if self._overall is None:
            self._overall = overall_findings(self._checked, self._examiner, self._only)

    def _file_of(self, name: str) -> Written:
        """Only items and pages are ever left for later."""
        return self.library.items.get(name) or self.library.pages[name]

    def _result_of(self, name: str) -> Result:
        kept = self._examined(self._file_of(name)).outcome.result
        assert kept
        return kept.value

    def _examined(self, written: Written) -> Examined:
        at_hand = self._at_hand
        if written not in at_hand:
            if len(at_hand) >= _MOST_AT_HAND:
                del at_hand[next(iter(at_hand))]
            at_hand[written] = self._examiner.examine([written])[0]
        return at_hand[written]


def _examine(
    examiner: Examiner, keeping: Keeping, keeps_all: bool, files: list[Written]
) -> list[Examined]:
    return [
        examined.kept(keeping if keeps_all or not _is_quick(written) else "none")
        for written, examined in zip(files, examiner.examine(files), strict=True)
    ]


def examine_all(
    files: Sequence[Written],
    examine: Callable[[list[Written]], list[Examined]],
    library: Library,
    parallel: bool,
    meanwhile: Callable[[], object] = lambda: None,
) -> dict[Written, Examined]:
    batches: list[list[Written]] = []
    total = room = 0
    for written in files:
        effort = _effort(written)
        if effort > room:
            batches.append([])
            room = _EFFORT_OF_A_BATCH
        batches[-1].append(written)
        total, room = total + effort, room - effort
    workers = min(worker_count(total, copied=len(library.files)), len(batches)) if parallel else 1
    done: list[list[Examined]] = shared_out(
        examine, batches, max(workers, 1), meanwhile=meanwhile, label="Checking"
    )
    return dict(zip(files, chain.from_iterable(done), strict=True))


def _is_quick(written: Written) -> bool:
    """Whether it is an ordinary item or page, which every build renders."""
    is_published = isinstance(written, Item | Page) and written.status != "draft"
    return is_published and _effort(written) == 1


def _effort(written: Written) -> int:
    """Roughly how long checking it takes, where an ordinary item takes 1."""
    if isinstance(written, Manuscript):
        return 1 + sum(len(passage.spans) for passage in written.passages) // _SPANS_IN_AN_ITEM
    if not isinstance(written, Item):
        return 1
    return 1 + 10 * written.has_inputs + written.trial_count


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
