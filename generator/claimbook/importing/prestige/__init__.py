"""The prestige-math-library layout: `items/<id>.md` and `library/<category>/<page>.md`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from unicodedata import normalize

from claimbook.importing.free_text import trim
from claimbook.importing.output import Block, Malformed, NoSource, Notice, Output, Value
from claimbook.importing.prestige import documents, front_matter
from claimbook.importing.prestige.keys import Keys
from claimbook.importing.source_files import Folder, listing, read_text
from claimbook.model.item import can_be_id
from claimbook.reading.document import SPECIAL_FILES
from claimbook.reading.folder import ENDINGS

# That library writes \iota(n) for the natural number n as an integer or a real.
_SETTINGS = Output("_library.yml", {"defines": {r"\iota(n)": "n"}})
_CATEGORY_FILES = ("_category.md", "_pathway.md")


def convert(source: Path) -> Iterator[Output | Notice]:
    """`source` holds `items/` and `library/`, or is that `items/` itself."""
    if not (source / "items").is_dir() and source.resolve().name == "items":
        source = source.parent if source.name == "items" else source / ".."
    if not any(path.suffix.lower() == ".md" for path in listing(source / "items")):
        raise NoSource(f"there are no items in {source}: expected files like items/<id>.md")
    return _Source(source).convert()


class _Source:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._folder = Folder(root)
        self._ids: set[str] = set()
        self._pages: dict[str, str] = {}
        """The id of each page, by its folder and the name of its file."""
        self._named: dict[str, str] = {}
        """The id for each name of a file. Where an item and a page share a name, the page's."""

    def convert(self) -> Iterator[Output | Notice]:
        yield _SETTINGS
        items = [path for _, paths in _folders(self._root / "items") for path in paths]
        library = self._root / "library"
        folders = {
            "".join(f"{part}/" for part in folder.relative_to(library).parts): paths
            for folder, paths in _folders(library)
        }
        self._assign_ids(items, folders)
        for path in items:
            yield from _converted(path, self._item)
        for place, paths in folders.items():
            own = [path for path in paths if path.name in _CATEGORY_FILES]
            for path in (path for path in paths if path not in own):
                yield from _converted(path, partial(self._page, place))
            if own:
                yield from self._category(place, own)

    def _assign_ids(self, items: list[Path], folders: dict[str, list[Path]]) -> None:
        """Before anything is converted, since a file may link to a later one."""
        item_ids = {name: name for name in _names(items)}
        taken = set(map(str.casefold, item_ids))
        for place, paths in folders.items():
            for name in _names(path for path in paths if path.name not in _CATEGORY_FILES):
                free = name
                while free.casefold() in taken:
                    free += "-page"
                taken.add(free.casefold())
                self._pages[place + name] = free
                self._named.setdefault(name, free)
        self._named = item_ids | self._pages | self._named

    def _linker(self, place: str) -> documents.Linker:
        """A page of the same folder comes first."""
        return lambda name: self._pages.get(place + name) or self._named.get(name)

    def _read(self, path: Path, notes: list[str]) -> tuple[Keys, str]:
        text = read_text(path, self._folder, notes)
        if path.name in _CATEGORY_FILES and not text.lstrip().startswith("---"):
            return Keys({}, notes), text
        keys, body = front_matter.split(text, notes)
        return Keys(keys, notes), body

    def _item(self, path: Path, notes: list[str]) -> Output:
        name = _name(path)
        if name.casefold() in self._ids:
            raise Malformed("another item has the same id")
        keys = documents.item(name, *self._read(path, notes), self._named.get)
        self._ids.add(name.casefold())
        return Output(f"{name}.yml", keys)

    def _page(self, place: str, path: Path, notes: list[str]) -> Output:
        name = _name(path)
        keys = documents.page(name, *self._read(path, notes), self._linker(place))
        free = self._pages[place + name]
        if free != name:
            notes.append(f"its id is taken; imported as `{free}`")
        return Output(f"{place}{free}.yml", keys)

    def _category(self, place: str, paths: list[Path]) -> Iterator[Output | Notice]:
        files: dict[str, tuple[Keys, str]] = {}
        for path in paths:
            notes: list[str] = []
            try:
                files[path.stem] = self._read(path, notes)
            except Malformed as error:
                yield Notice(path, str(error), failed=True)
            yield from (Notice(path, note) for note in notes)
        keys, text = files.get("_category", (Keys({}, []), ""))
        pathway: dict[str, Value] = {}
        if "_pathway" in files:
            pathway, prose = files["_pathway"][0].rest, trim(files["_pathway"][1])
            if prose:
                pathway[front_matter.free_key("text", pathway)] = Block(prose)
        order = [self._pages.get(place + name, name) for name in documents.reading_order(pathway)]
        category = documents.category(keys, text, pathway, self._linker(place))
        category["order"] = [*order]
        if pathway and not order:
            yield Notice(paths[-1], "found no `parts` with `pages`; kept in `extra`")
        if any(category.values()):
            yield Output(f"{place}_category.yml", category)


def _converted(path: Path, read: Callable[[Path, list[str]], Output]) -> Iterator[Output | Notice]:
    if not _is_document(path):
        # An import into the source's own `items/` meets its earlier output.
        if path.suffix not in ENDINGS:
            yield Notice(path, "not an item or a page; not imported")
        return
    notes: list[str] = []
    try:
        yield read(path, notes)
    except Malformed as error:
        yield Notice(path, str(error), failed=True)
    else:
        yield from (Notice(path, note) for note in dict.fromkeys(notes))


def _folders(root: Path) -> Iterator[tuple[Path, list[Path]]]:
    """Each folder with its files. A link to a folder counts as a file, and is not followed."""
    waiting = [root]
    while waiting:
        folder = waiting.pop()
        paths = {path: path.is_dir() and not path.is_symlink() for path in listing(folder)}
        yield folder, [path for path, is_folder in paths.items() if not is_folder]
        waiting += reversed([path for path, is_folder in paths.items() if is_folder])


def _is_document(path: Path) -> bool:
    return path.suffix.lower() == ".md" and path.name != "README.md"


def _names(paths: Iterable[Path]) -> Iterator[str]:
    for path in filter(_is_document, paths):
        with suppress(Malformed):
            yield _name(path)


def _name(path: Path) -> str:
    name = normalize("NFC", path.stem)
    if name in SPECIAL_FILES or not can_be_id(name):
        raise Malformed("the file's name can't be an id")
    return name
