"""Arguments that several commands share, and what they name."""

from collections.abc import Callable, Iterable
from pathlib import Path
from unicodedata import normalize

import click
from click.decorators import FC

from claimbook.cli.locating import library_of
from claimbook.cli.printing import harmless, print_findings, progress
from claimbook.model.bibliography import BIBLIOGRAPHY
from claimbook.model.item import Item
from claimbook.model.library import Library
from claimbook.model.spelling import did_you_mean
from claimbook.reading.library import load
from claimbook.reading.selection import Selection

_MOST_SELECTED = 100
"""Selecting a file costs a search of the whole library, so for more than this, all are read."""


def timeout_option(default: float, help: str) -> Callable[[FC], FC]:
    seconds = click.FloatRange(0, 1e6, min_open=True)
    return click.option(
        "--timeout", type=seconds, default=default, show_default=True, metavar="SECONDS", help=help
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
    """Reads these items or pages too, with all that their reviews and formulas depend on."""
    names = [normalize("NFC", name) for name in names]
    selection.add_with_premises(names)
    if not all(map(selection.library().target, names)):
        selection.add_everything()  # The error can then suggest the id that was meant.
    return selection.library()


def open_paths(
    root: Path, paths: tuple[Path, ...], *, assumptions: bool = False
) -> tuple[Library, set[str] | None]:
    """Reads as much of the library as is needed to check these paths.

    Also returns the files to check, or None if all of them must be.
    """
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
        is_inside = place.is_relative_to(home)
        below = _files_at(root / place.relative_to(home), stored) if is_inside else []
        if not below:
            raise Misuse(f"{path} is not a file or folder of the library in {root}")
        chosen.update(below)
    if any(Path(file).stem in ("_library", "_baseline") for file in chosen):
        return load(root, parallel=True), None
    if len(chosen) > _MOST_SELECTED:
        return load(root, parallel=True), chosen
    selection.add_for_checking(chosen, assumptions=assumptions)
    return selection.library(), chosen


def _files_at(path: Path, stored: set[str]) -> list[str]:
    """The file itself, or the files below a folder."""
    name = path.as_posix()
    return [name] if name in stored else [each for each in stored if each.startswith(f"{name}/")]


def find_item(library: Library, name: str) -> Item:
    name = normalize("NFC", name)
    if item := library.item(name):
        return item
    if name in library.unreadable:
        print_findings([finding for finding in library.findings if finding.item == name], library)
        raise click.exceptions.Exit(1)
    hint = "it is a page" if name in library.pages else did_you_mean(name, library.items)
    raise Misuse(f"there is no item `{name}`" + (f": {hint}" if hint else ""))
