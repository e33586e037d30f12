"""Arguments that several commands share, and what they name."""

from pathlib import Path
from unicodedata import normalize

import click

from claimbook.cli.printing import harmless, print_findings
from claimbook.model.item import Item
from claimbook.model.library import Library
from claimbook.model.spelling import did_you_mean
from claimbook.reading.library import NoLibrary, load

DEFAULT_ROOT = Path("items")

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


def open_library(root: Path, *, may_be_empty: bool = False) -> Library:
    try:
        return load(root, may_be_empty=may_be_empty)
    except NoLibrary as error:
        raise Misuse(str(error)) from None


def open_paths(root: Path, paths: tuple[Path, ...]) -> tuple[Library, set[str] | None]:
    """The library that holds the paths, and its files at or below them; none for all."""
    if paths and root == DEFAULT_ROOT and not paths[0].resolve().is_relative_to(root.resolve()):
        root = _library_around(paths[0]) or root
    library = open_library(root)
    if not paths:
        return library, None
    home, prefix = root.resolve(), len(root.parts)
    files = {Path(file).parts[prefix:]: file for file in library.files}
    chosen = set()
    for path in paths:
        place = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
        if home.is_relative_to(place):
            return library, None
        parts = place.relative_to(home).parts if place.is_relative_to(home) else ("..",)
        below = [files[parts]] if parts in files else _below(parts, files)
        if not below:
            raise Misuse(f"{path} is not a file or folder of the library in {root}")
        chosen.update(below)
    settings_chosen = any(Path(file).stem in ("_library", "_baseline") for file in chosen)
    return library, None if settings_chosen else chosen


def _below(folder: tuple[str, ...], files: dict[tuple[str, ...], str]) -> list[str]:
    return [file for parts, file in files.items() if parts[: len(folder)] == folder]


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
