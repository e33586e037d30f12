"""A whole check after an edit, which examines again only the files that the edit can reach.

If the index has changed, a result is kept when all that it read of the library is still the same.
"""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from claimbook.checking.checker import everything, examine_all, overall_findings
from claimbook.checking.examining import Examined, Examiner, Part
from claimbook.checking.ledger import Ledger
from claimbook.checking.reads import Read
from claimbook.model.finding import Finding
from claimbook.model.item import Item, Page, Written
from claimbook.model.library import Library
from claimbook.model.report import Report


class Rechecker:
    """Remembers what the last whole check found in each file."""

    def __init__(self) -> None:
        self._edited: set[Item | Page] = set()
        """The entries of the index whose texts have changed since the last report."""
        self._retitled: set[str] = set()
        """The ids and aliases of those among them whose titles have changed."""
        self._examined: dict[Written, Examined] = {}
        self._ledger = Ledger(())
        self._overall: list[Finding] = []
        self._reads: dict[Read, Read] = {}
        """One copy of each read, which the thousands of files that made it all share."""
        self._report: Report | None = None
        self._index_version = -1

    def note_edit(self, entry: Item | Page, *, is_retitled: bool) -> None:
        self._edited.add(entry)
        if is_retitled:
            self._retitled.update([entry.id, *(alias.value for alias in entry.aliases)])

    def report_on(self, library: Library, index_version: int) -> Report:
        """While `index_version` stays the same, every edit must have been told to `note_edit`."""
        earlier = self._report.library if self._report else None
        if self._report and earlier is library:
            return self._report
        examiner = Examiner(library, forgets=True, records=True)
        is_reindexed = index_version != self._index_version
        due: set[Written] = {*self._edited, *self._reviewed_with_edits(library)}
        if earlier is None or earlier.settings is not library.settings:
            self._examined, self._reads = {}, {}
        elif is_reindexed:
            due |= self._outdated(earlier, examiner)
        ids = {each.id for each in self._edited}
        if earlier and not is_reindexed and earlier.documents == library.documents:
            again = [each for each in due if each in self._examined]
            self._examine(again, examiner)
            for each in again:
                self._ledger.enter(each, self._examined[each])
            if any(finding.item in ids for finding in self._overall):
                self._overall = overall_findings(everything(library), examiner, None)
        else:
            checked, known = everything(library), self._examined
            self._examine([each for each in checked if each in due or each not in known], examiner)
            self._examined = {each: known[each] for each in checked}
            self._ledger = Ledger(checked)
            for written, examined in self._examined.items():
                self._ledger.enter(written, examined)
            self._overall = overall_findings(checked, examiner, None)
        self._report = self._ledger.report(self._overall, library)
        self._index_version, self._edited, self._retitled = index_version, set(), set()
        return self._report

    def _reviewed_with_edits(self, library: Library) -> Iterator[Item]:
        """A review also covers the statements of premises, and the titles that are linked."""
        for each in self._edited:
            users = library.used_by(each) if isinstance(each, Item) else []
            yield from (user for user in users if user.is_stamped)
        for item in library.items.values() if self._retitled else ():
            examined = self._examined.get(item) if item.is_stamped else None
            if examined and any(read.key in self._retitled for read in examined.own.reads):
                yield item

    def _outdated(self, earlier: Library, examiner: Examiner) -> set[Written]:
        """The files to examine again. Where only `library` rules are outdated, it reruns those."""
        library = examiner.library
        changed = {read for read in self._reads if read.answer(earlier) != read.answer(library)}
        outdated = set()
        for written in everything(library) if changed else ():
            if not (examined := self._examined.get(written)):
                continue
            if not changed.isdisjoint(examined.own.reads):
                outdated.add(written)
            elif not changed.isdisjoint(examined.related.reads):
                related = self._shared(examiner.relate(written))
                self._examined[written] = replace(examined, related=related)
        return outdated

    def _examine(self, files: list[Written], examiner: Examiner) -> None:
        examine = partial(_examine_and_pack, examiner)
        for written, each in examine_all(files, examine, examiner.library, parallel=True).items():
            own, related = self._shared(each.own), self._shared(each.related)
            self._examined[written] = Examined(each.outcome, own, related)

    def _shared(self, part: Part) -> Part:
        return Part(part.findings, tuple(map(self._reads.setdefault, part.reads, part.reads)))


def _examine_and_pack(examiner: Examiner, files: list[Written]) -> list[Examined]:
    return [examined.kept("packed") for examined in examiner.examine(files)]
