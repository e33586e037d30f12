"""A folder of files, read into a library."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from unicodedata import normalize
from weakref import WeakKeyDictionary

from claimbook.model.finding import Finding
from claimbook.model.item import Category, Item, Page, can_be_id
from claimbook.model.library import Library, Settings
from claimbook.model.source import Position, SourceFile
from claimbook.reading.document import SPECIAL_FILES, Parsed, read_file
from claimbook.reading.yaml_file import Unreadable, decode

ENDINGS = (".yml", ".yaml")
MAX_FILE_BYTES = 2_000_000
MAX_BASELINE_BYTES = 100_000_000

# What each living library was read from, so that the next load can skip unchanged files.
_sources: WeakKeyDictionary[Library, dict[str, tuple[bytes, Parsed]]] = WeakKeyDictionary()


class NoLibrary(Exception):
    """There is no such folder, or nothing in it."""


def load(root: Path, previous: Library | None = None, *, may_be_empty: bool = False) -> Library:
    """Reads every file. Those unchanged since `previous` keep their very objects."""
    if not root.is_dir():
        raise NoLibrary(f"there is no library at {root}: run `claimbook init .` to start one")
    known = _sources.get(previous, {}) if previous else {}
    sources = {}
    parsed = []
    for entry, folder in _walk(root, ""):
        path = (root / folder / entry.name).as_posix()
        name = normalize("NFC", entry.name.rpartition(".")[0] or entry.name)
        try:
            data = _read_bytes(entry, path, name, folder, root)
            if path in known and known[path][0] == data:
                sources[path] = known[path]
            else:
                sources[path] = data, read_file(decode(path, data), name, folder)
            parsed.append(sources[path][1])
        except Unreadable as error:
            parsed.append(Parsed(name, SourceFile(path, ""), None, (error.finding,)))
    library = _assemble(root, parsed)
    if not (library.items or library.findings or may_be_empty):
        raise NoLibrary(f"there are no items in {root}: add one with `claimbook new`")
    _sources[library] = sources
    return library


def with_file(library: Library, name: str, text: str) -> Library:
    """The library as it would be with this text as the file of the id `name`."""
    files = [parsed for _, parsed in _sources[library].values()]
    replaced = next((parsed for parsed in files if parsed.name == name), None)
    path = replaced.file.path if replaced else (library.root / f"{name}.yml").as_posix()
    folder = "/".join(Path(path).relative_to(library.root).parts[:-1])
    try:
        added = read_file(decode(path, text.encode(errors="surrogatepass")), name, folder)
    except Unreadable as error:
        added = Parsed(name, SourceFile(path, text), None, (error.finding,))
    files = [added if file is replaced else file for file in files] if replaced else [*files, added]
    changed = _assemble(library.root, files)
    _sources[changed] = {parsed.file.path: (b"", parsed) for parsed in files}
    return changed


def _walk(root: Path, folder: str) -> Iterator[tuple[os.DirEntry[str], str]]:
    """Library files, and whatever may hide some: links to folders, and unreadable folders."""
    for entry in sorted(os.scandir(root / folder), key=lambda entry: entry.name):
        if entry.name.startswith((".", "#", "~")):  # hidden, or an editor's lock or backup
            continue
        if entry.is_dir(follow_symlinks=False) and os.access(entry, os.R_OK | os.X_OK):
            yield from _walk(root, f"{folder}/{entry.name}".lstrip("/"))
        elif entry.name.lower().endswith(ENDINGS) or Path(entry).is_dir():
            yield entry, folder


def _read_bytes(entry: os.DirEntry[str], path: str, name: str, folder: str, root: Path) -> bytes:
    def refusal(rule: str, message: str) -> Unreadable:
        return Unreadable(Finding(rule, Position(path), message, name))

    if name in ("_library", "_baseline") and folder:
        raise refusal("file-unreadable", f"{entry.name} belongs at the root of the library")
    if not can_be_id(name):
        raise refusal("file-unreadable", "the file's name has a character that an id can't have")
    if entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(root.resolve()):
        raise refusal("file-unreadable", "this link leads out of the library, and is not followed")
    limit = MAX_BASELINE_BYTES if name == "_baseline" else MAX_FILE_BYTES
    try:
        if not entry.is_file():
            raise refusal("file-unreadable", "this is not a file or folder that can be read")
        if entry.stat().st_size > limit:
            raise refusal("file-limit", f"the file is larger than {limit:,} bytes")
        return Path(entry).read_bytes()
    except OSError as error:
        raise refusal("file-unreadable", f"the file can't be read: {error.strerror}") from None


def _assemble(root: Path, files: list[Parsed]) -> Library:
    findings = [finding for parsed in files for finding in parsed.findings]
    contents = [parsed.content for parsed in _unique(files, findings)]
    unreadable = frozenset(parsed.name for parsed in files if parsed.content is None)
    return Library(
        root=root,
        settings=next((c for c in contents if isinstance(c, Settings)), Settings()),
        items={c.id: c for c in contents if isinstance(c, Item)},
        pages={c.id: c for c in contents if isinstance(c, Page)},
        categories={c.folder: c for c in contents if isinstance(c, Category)},
        baseline=next((c for c in contents if isinstance(c, tuple)), ()),
        files={parsed.file.path: parsed.file for parsed in files},
        findings=tuple(findings),
        unreadable=unreadable - set(SPECIAL_FILES),
    )


def _unique(files: Iterable[Parsed], findings: list[Finding]) -> Iterator[Parsed]:
    """Ids that differ only in case are one too: their pages would be one file on most laptops."""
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
