"""The functions that the top of the package exports."""

from os import PathLike
from pathlib import Path

from claimbook import checking
from claimbook.checking.claims.evaluation import Evaluation, evaluate_formula
from claimbook.documents.collection import read_documents
from claimbook.documents.files import documents_in
from claimbook.memory import collector_spared
from claimbook.model.item import can_be_id
from claimbook.model.library import Library
from claimbook.model.report import Report
from claimbook.reading import library as reading
from claimbook.reading.document import SPECIAL_FILES
from claimbook.reading.library import NoLibrary

__all__ = [
    "Evaluation",
    "Library",
    "NoLibrary",
    "Report",
    "check",
    "check_documents",
    "check_item",
    "evaluate",
    "load",
]


@collector_spared()
def load(folder: str | PathLike[str] = "items") -> Library:
    """Reads a library. Mistakes in its files are for `check`; only `NoLibrary` is raised."""
    return reading.load(Path(folder))


@collector_spared()
def check(library: Library) -> Report:
    """Checks every item and page."""
    return checking.check(library)


@collector_spared()
def check_documents(*paths: str | PathLike[str], library: Library | None = None) -> Report:
    """Checks Markdown, notebooks and LaTeX in place: these files, and those in these folders.

    A library lends its settings and its baseline. Raises `FileNotFoundError` for a path that
    names no document.
    """
    library = library or reading.assemble(Path("items"), [])
    files: list[Path] = []
    for path in map(Path, paths):
        if not (path.exists() and (found := list(documents_in(path)))):
            raise FileNotFoundError(f"there is no document at {path}")
        files += found
    documents = list(read_documents(files, library.root, (), {}))
    only = {document.file.path for document in documents}
    return checking.check(reading.with_documents(library, documents), only)


def check_item(library: Library, id: str, text: str) -> Report:
    """Checks YAML text as the file of an id, new or not. Neither disk nor library changes."""
    if not can_be_id(id) or id in SPECIAL_FILES:
        raise ValueError(f"{id!r} can't be an id")
    changed, path = reading.with_file(library, id, text)
    return checking.check(changed, {path})


def evaluate(latex: str, library: Library | None = None, item: str | None = None) -> Evaluation:
    """The value of an expression or the verdict on a claim, with the names that `item` sees."""
    library = library or reading.assemble(Path(), [])
    owner = library.item(item) if item else None
    if item and not owner:
        raise KeyError(f"there is no item {item!r}")
    return evaluate_formula(latex, library, owner)
