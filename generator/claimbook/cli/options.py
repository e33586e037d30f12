"""Arguments that several commands share, and what they name."""

from collections.abc import Iterable
from pathlib import Path
from unicodedata import normalize

import click

from claimbook.cli.printing import harmless, print_findings, progress
from claimbook.model.bibliography import BIBLIOGRAPHY
from claimbook.model.item import Item
from claimbook.model.library import Library
from claimbook.model.spelling import did_you_mean
from claimbook.reading.library import load
from claimbook.reading.selection import Selection

DEFAULT_ROOT = Path("items")
_MOST_SELECTED = 100  # each costs a search of the whole library

library_option = click.option(
    "--items",
    "root",
    type=click.Path(path_type=Path),
    default=DEFAULT_ROOT,
    show_default=True,
    metavar="DIR",
    help="The library's folder.",
)
paths_argument = click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))


class Misuse(click.ClickException):
    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(harmless(message))


def open_library(root: Path) -> Library:
    with progress("Reading"):
        return load(root, parallel=True)


def open_around(selection: Selection, names: Iterable[str]) -> Library:
    """The selection with these items or pages, and what their reviews and formulas depend on."""
    names = [normalize("NFC", name) for name in names]
    selection.add_with_premises(names)
    if not all(map(selection.library().target, names)):
        selection.add_everything()  # to tell which id was meant
    return selection.library()


def library_of(root: Path, paths: tuple[Path, ...]) -> Path:
    """Without `--items`, paths outside `items/` are taken to be in a library of their own."""
    if paths and root == DEFAULT_ROOT and not paths[0].resolve().is_relative_to(root.resolve()):
        return _library_around(paths[0]) or root
    return root


def open_paths(
    root: Path, paths: tuple[Path, ...], *, assumptions: bool = False
) -> tuple[Library, set[str] | None]:
    """As much of the library as checking the paths takes, and their files; none for all."""
    root = library_of(root, paths)
    home = root.resolve()
    places = [
        path.resolve() if path.is_dir() else path.parent.resolve() / path.name for path in paths
    ]
    if not paths or any(map(home.is_relative_to, places)) or home / BIBLIOGRAPHY in places:
        return load(root, parallel=True), None
    selection = Selection(root)
    stored = {file.path for file in selection.files}
    chosen = set()
    for path, place in zip(paths, places, strict=True):
        name = (root / place.relative_to(home)).as_posix() if place.is_relative_to(home) else ""
        below = (
            [name]
            if name in stored
            else [each for each in stored if name and each.startswith(f"{name}/")]
        )
        if not below:
            raise Misuse(f"{path} is not a file or folder of the library in {root}")
        chosen.update(below)
    if any(Path(file).stem in ("_library", "_baseline") for file in chosen):
        return load(root, parallel=True), None
    if len(chosen) > _MOST_SELECTED:
        return load(root, parallel=True), chosen
    selection.add_for_checking(chosen, assumptions=assumptions)
    return selection.library(), chosen


def _library_around(path: Path) -> Path | None:
    for folder in (path, *path.parents, *path.resolve().parents):
        if folder.name == DEFAULT_ROOT.name or (folder / "_library.yml").is_file():
            return folder
    return path / DEFAULT_ROOT if (path / DEFAULT_ROOT).is_dir() else None


def find_item(library: Library, name: str) -> Item:
    name = normalize("NFC", name)
    if item := library.item(name):
        return item
    if name in library.unreadable:
        print_findings([finding for finding in library.findings if finding.item == name], library)
        raise click.exceptions.Exit(1)
    hint = "it is a page" if name in library.pages else did_you_mean(name, library.items)
    raise Misuse(f"there is no item `{name}`" + (f": {hint}" if hint else ""))
