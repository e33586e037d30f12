"""The prestige-math-library layout: `items/<id>.md` and `library/<category>/<page>.md`."""

from collections.abc import Callable, Iterator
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

    def convert(self) -> Iterator[Output | Notice]:
        yield _SETTINGS
        for _, paths in _folders(self._root / "items"):
            for path in paths:
                yield from _converted(path, self._item)
        library = self._root / "library"
        for folder, paths in _folders(library):
            place = "".join(f"{part}/" for part in folder.relative_to(library).parts)
            own = [path for path in paths if path.name in _CATEGORY_FILES]
            for path in (path for path in paths if path not in own):
                yield from _converted(path, partial(self._page, place))
            if own:
                yield from self._category(place, own)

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
        keys = documents.item(name, *self._read(path, notes))
        self._ids.add(name.casefold())
        return Output(f"{name}.yml", keys)

    def _page(self, place: str, path: Path, notes: list[str]) -> Output:
        name = _name(path)
        keys = documents.page(name, *self._read(path, notes))
        while name.casefold() in self._ids:
            name += "-page"
            notes.append(f"its id is taken; imported as `{name}`")
        self._ids.add(name.casefold())
        self._pages[place + _name(path)] = name
        return Output(f"{place}{name}.yml", keys)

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
        category = documents.category(keys, text, pathway)
        category["order"] = [*order]
        if pathway and not order:
            yield Notice(paths[-1], "found no `parts` with `pages`; kept in `extra`")
        if any(category.values()):
            yield Output(f"{place}_category.yml", category)


def _converted(path: Path, read: Callable[[Path, list[str]], Output]) -> Iterator[Output | Notice]:
    if path.suffix.lower() != ".md" or path.name == "README.md":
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


def _name(path: Path) -> str:
    name = normalize("NFC", path.stem)
    if name in SPECIAL_FILES or not can_be_id(name):
        raise Malformed("the file's name can't be an id")
    return name
