"""A folder of files, read into a library."""

from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from claimbook.model.bibliography import BIBLIOGRAPHY
from claimbook.model.finding import Finding
from claimbook.model.item import Category, Item, Page, Written
from claimbook.model.library import Library, Settings
from claimbook.model.manuscript import Manuscript
from claimbook.model.source import Position
from claimbook.reading.bibliography import read_bibliography
from claimbook.reading.diagrams import recorded
from claimbook.reading.document import SPECIAL_FILES, Parsed
from claimbook.reading.folder import ENDINGS, StoredFile, parse_together, stored_files
from claimbook.reading.pictures import find_pictures

# What each living library was read from, so that `with_file` need read no other file.
_sources: WeakKeyDictionary[Library, list[StoredFile]] = WeakKeyDictionary()
# One object, so that two loads of a library without `_library.yml` have the same settings.
_NO_SETTINGS = Settings()


class NoLibrary(Exception):
    """There is no such folder, or nothing in it."""


def load(
    root: Path, *, parallel: bool = False, meanwhile: Callable[[], object] = lambda: None
) -> Library:
    """Reads every file. `parallel` is for programs, which may start processes.

    This process then calls `meanwhile` while the others begin.
    """
    files = find_files(root)
    if parallel:
        parse_together(files, meanwhile=meanwhile)
    library = assemble(root, files)
    require_items(library)
    return library


def require_items(library: Library) -> None:
    _require_folder(library.root)
    if not (library.items or library.findings):
        raise NoLibrary(f"there are no items in {library.root}: add one with `claimbook new`")


def settings_only(root: Path) -> Library:
    """The settings and the baseline, if there are any. A document needs no more."""
    names = [(name, root / f"{name}{end}") for name in ("_library", "_baseline") for end in ENDINGS]
    files = [StoredFile(path.as_posix(), name, "") for name, path in names if path.is_file()]
    return assemble(root, files)


def with_documents(library: Library, documents: Iterable[Manuscript]) -> Library:
    by_id = {document.id: document for document in documents}
    files = library.files.copy()
    for document in library.documents.values():
        files.pop(document.file.path, None)
    files |= {document.file.path: document.file for document in by_id.values()}
    changed = library.revised(documents=by_id, files=files)
    _sources[changed] = _sources.get(library, [])
    return changed


def find_files(root: Path) -> list[StoredFile]:
    _require_folder(root)
    return list(stored_files(root))


def _require_folder(root: Path) -> None:
    if not root.is_dir():
        raise NoLibrary(f"there is no library at {root}: run `claimbook init` to start one")


def with_file(library: Library, name: str, text: str) -> tuple[Library, str]:
    """The library as it would be with this text as the file of an id, and that file's path."""
    files = {file.path: file for file in _sources[library]}
    new = StoredFile((library.root / f"{name}.yml").as_posix(), name, "")
    stored = next((file for file in files.values() if file.name == name), new)
    file = replace(stored, refusal=None, unsaved=text.encode(errors="surrogatepass"))
    files[file.path] = file
    return assemble(library.root, list(files.values())), file.path


def read_again(library: Library, paths: Collection[str]) -> Library:
    """The library after these of its files were written to."""
    files = [replace(file) if file.path in paths else file for file in _sources[library]]
    return assemble(library.root, files)


def assemble(root: Path, files: list[StoredFile], read: list[StoredFile] | None = None) -> Library:
    """A library of these files. With `read`, the others are known by their names only."""
    parsed = [file.parsed for file in (files if read is None else read)]
    findings = [finding for each in parsed for finding in each.findings]
    contents = [each.content for each in _unique(parsed, findings)]
    bibliography = read_bibliography(root)
    sources = filter(None, [*(each.file for each in parsed), bibliography.file])
    library = Library(
        root=root,
        settings=next((c for c in contents if isinstance(c, Settings)), _NO_SETTINGS),
        items={c.id: c for c in contents if isinstance(c, Item)},
        pages={c.id: c for c in contents if isinstance(c, Page)},
        categories={c.folder: c for c in contents if isinstance(c, Category)},
        baseline=next((c for c in contents if isinstance(c, tuple)), ()),
        files={file.path: file for file in sources},
        findings=(*findings, *bibliography.findings),
        ids=tuple(file.name for file in files if file.name not in SPECIAL_FILES),
        unreadable=frozenset(each.name for each in parsed if each.content is None).difference(
            SPECIAL_FILES
        ),
        drawings=recorded(root),
        bibliography=bibliography,
        pictures=find_pictures(root, (c for c in contents if isinstance(c, Written))),
    )
    _sources[library] = files
    return library


def _unique(files: Iterable[Parsed], findings: list[Finding]) -> Iterator[Parsed]:
    """Leaves out each file whose id an earlier one has, and adds a finding for it.

    Ids that differ only in case are both kept, but are reported too: their pages would be one file
    on most laptops.
    """
    first: dict[str, Parsed] = {}
    for parsed in files:
        path = parsed.file.path
        identity = path.rpartition(".")[0] if parsed.name in SPECIAL_FILES else parsed.name
        earlier = first.setdefault(identity.casefold(), parsed)
        if earlier is not parsed:
            message = f"the id `{parsed.name}` is already that of {earlier.file.path}"
            hint = "rename one of the files: ids are unique, whatever their folder or letter case"
            findings.append(
                Finding("id-duplicate", Position(path), message, parsed.name, hint=hint)
            )
        if earlier is parsed or earlier.name != parsed.name:
            yield parsed


def has_library(root: Path) -> bool:
    """A folder with only settings or a baseline serves documents, and is no library."""
    if not root.is_dir():
        return False
    names = {path.stem for path in root.iterdir() if path.name[0] != "."}
    return not names or not names <= {"_library", "_baseline", Path(BIBLIOGRAPHY).stem}
