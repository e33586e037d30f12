"""A library with its documents, kept up to date while its files are edited.

Most edits leave the index as it is, and then cost the same in a library of any size. After any
other, the library's tables are made again, and a result is kept if all that it read is unchanged.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from claimbook.checking.checker import Ledger, check, everything, examine_all, overall_findings
from claimbook.checking.examining import Examined, Examiner, Part
from claimbook.checking.reads import Read
from claimbook.documents.collection import id_of, read_documents
from claimbook.documents.files import read_source
from claimbook.documents.pages import page_paths
from claimbook.model.finding import Finding
from claimbook.model.item import Item, Page, Written
from claimbook.model.library import Library
from claimbook.model.manuscript import Manuscript, is_document
from claimbook.model.report import Report
from claimbook.model.source import SourceFile
from claimbook.reading.bibliography import read_bibliography
from claimbook.reading.diagrams import recorded
from claimbook.reading.following import Change, FollowedFolder
from claimbook.reading.index import Indexed
from claimbook.reading.library import assemble, has_library, with_documents
from claimbook.reading.pictures import find_pictures
from claimbook.reading.yaml_file import decode


class Workspace:
    """Its documents are the site's pages, and those that have unsaved text.

    The paths in its findings are absolute, or relative to the current folder.
    """

    library: Library
    """As of the last update. It is the same object until something changes."""

    def __init__(self, root: Path, config: Path) -> None:
        """`root` is the library's folder, and `config` is `mkdocs.yml`. Neither need exist."""
        self._root, self._config = root, config
        self._folder = FollowedFolder(root)
        self.library = assemble(root, [])
        self.index_version = 0
        """Rises when files come or go, or their edges or declarations change."""
        self._memory = _Memory()
        self.update()

    def update(self, paths: Iterable[Path] | None = None) -> None:
        """These files changed, came or went. Without any, it looks at all."""
        places = None if paths is None else list(map(self._folder.place_of, paths))
        changes = self._folder.refresh(places)
        documents = self.library.documents
        is_wider = places is None or not all(map(self._folder.holds, places))
        in_place = [self._edit_in_place(change) for change in changes]
        if not all(in_place) or (is_wider and self._other_files_changed()):
            earlier = self.library
            self.library = assemble(self._root, list(self._folder.files.values()))
            self.library.trust.inherit(earlier.trust)
            self.index_version += 1
        elif changes:
            files = {new.path: new.parsed.file for _, new in changes if new}
            self.library = self.library.revised(files=self.library.files | files)
        if is_wider:
            documents = self._read_documents(documents)
        if documents != self.library.documents:
            self.library = with_documents(self.library, documents.values())

    def set_text(self, path: Path, text: str | None) -> None:
        """Unsaved text of an item or document, which wins over the disk. None drops it."""
        place = self._folder.place_of(path)
        if text is None:
            self._folder.unsaved.pop(place, None)
        else:
            self._folder.unsaved[place] = text.encode(errors="surrogatepass")
        self.update([path])

    def check(self, paths: Iterable[Path]) -> Report:
        """Checks just these files."""
        place_of, files = self._folder.place_of, self._folder.files
        places = set(map(place_of, paths))
        only = {files[place].path for place in places if place in files}
        if len(only) < len(places):
            documents = (document.file.path for document in self.library.documents.values())
            only.update(path for path in documents if place_of(Path(path)) in places)
        return check(self.library, only)

    @property
    def report(self) -> Report:
        """The whole check."""
        return self._memory.report_on(self.library, self.index_version)

    def _other_files_changed(self) -> bool:
        library = self.library
        return (
            recorded(self._root) != library.drawings
            or read_bibliography(self._root) is not library.bibliography
            or find_pictures(self._root, library.written if library.pictures else ())
            != library.pictures
        )

    def _edit_in_place(self, change: Change) -> bool:
        """Whether the library can stay as it is but for this file's text."""
        before, after = change
        if not (before and after):
            return False
        entry = before.parsed.content
        if not isinstance(entry, Item | Page):
            return False
        title = entry.title.value
        if not cast(Indexed, entry).take_over(after.parsed.content):
            return False
        after.parsed = replace(after.parsed, content=entry)
        self._memory.note_edit(entry, is_retitled=entry.title.value != title)
        return after.parsed.findings == before.parsed.findings

    def _read_documents(self, earlier: dict[str, Manuscript]) -> dict[str, Manuscript]:
        has_site = self._config.exists() or has_library(self._root)
        pages = page_paths(self._config) if has_site else []
        unsaved = [Path(place) for place in self._folder.unsaved if is_document(place)]
        ids = {id_of(path, self._root) for path in pages}
        found = read_documents(unsaved + pages, self._root, ids, earlier, self._read)
        return {document.id: document for document in found}

    def _read(self, path: Path) -> SourceFile:
        data = self._folder.unsaved.get(self._folder.place_of(path))
        return read_source(path) if data is None else decode(path.as_posix(), data)


class _Memory:
    """What the last whole check found in each file."""

    def __init__(self) -> None:
        self._edited: set[Item | Page] = set()
        """The entries of the index whose texts have changed since."""
        self._retitled: set[str] = set()
        self._examined: dict[Written, Examined] = {}
        self._ledger = Ledger({})
        self._overall: list[Finding] = []
        self._reads: dict[Read, Read] = {}
        """Each once, since thousands of files read the same."""
        self._report: Report | None = None
        self._index_version = -1

    def note_edit(self, entry: Item | Page, *, is_retitled: bool) -> None:
        self._edited.add(entry)
        if is_retitled:
            self._retitled.update([entry.id, *(alias.value for alias in entry.aliases)])

    def report_on(self, library: Library, index_version: int) -> Report:
        earlier = self._report.library if self._report else None
        if self._report and earlier is library:
            return self._report
        examiner = Examiner(library, packs=True, records=True)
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
            self._ledger = Ledger(self._examined)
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
        """The files to examine again. Those that need only their `library` rules get them here."""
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
        for written, each in examine_all(files, examiner, parallel=True).items():
            own, related = self._shared(each.own), self._shared(each.related)
            self._examined[written] = Examined(each.outcome, own, related)

    def _shared(self, part: Part) -> Part:
        return Part(part.findings, tuple(map(self._reads.setdefault, part.reads, part.reads)))
