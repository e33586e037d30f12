"""What the paths of `claimbook check` name: files of a library, documents, or both."""

from pathlib import Path

from claimbook.cli.locating import is_library_named, library_of, library_of_site
from claimbook.cli.options import Misuse, open_paths
from claimbook.documents.collection import documents_at
from claimbook.documents.files import documents_in
from claimbook.documents.project import load_site
from claimbook.model.bibliography import BIBLIOGRAPHY
from claimbook.model.library import Library
from claimbook.model.manuscript import DOCUMENT_ENDINGS, Manuscript, is_document
from claimbook.model.text import REFERENCE
from claimbook.publishing.layout import config_file
from claimbook.reading.folder import ENDINGS, stored_files
from claimbook.reading.library import NoLibrary, has_library, load, settings_only, with_documents

_ENDINGS = ", ".join(DOCUMENT_ENDINGS)


def open_targets(
    root: Path, paths: tuple[Path, ...], *, assumptions: bool
) -> tuple[Library, set[str] | None]:
    """Reads what is to be checked. Also returns the files to check, or None for all of them."""
    if not paths:
        return _whole(root), None
    root = library_of(root, paths)
    in_library = tuple(path for path in paths if _names_items(path, root))
    documents = _documents(paths, root)
    for path in paths:
        if path in in_library or is_document(path.name):
            continue
        if not path.is_dir():
            raise Misuse(f"{path} is neither a file of the library in {root} nor one of {_ENDINGS}")
        if not any(documents_in(path)):
            raise Misuse(f"{path} holds no library, and no file that ends in one of {_ENDINGS}")
    if in_library:
        library, only = open_paths(root, in_library, assumptions=assumptions)
    else:
        library, only = settings_only(root), set()
    if has_library(root) and any(map(_may_refer, documents)):
        library = library if only is None else load(root, parallel=True)
    if only is not None:
        only |= {document.file.path for document in documents}
    return with_documents(library, documents), only


def _may_refer(document: Manuscript) -> bool:
    """Whether it may link to an item or an item's equation, and so needs the whole library."""
    return document.is_page and bool(document.linked_ids or REFERENCE.search(document.file.text))


def _whole(root: Path) -> Library:
    try:
        if root.resolve().is_relative_to(Path.cwd().resolve()) or _is_this_sites(root):
            library = load_site(root, config_file(Path()))
        else:  # The pages in this folder belong to another site.
            library = load(root, parallel=True)
    except NoLibrary as error:
        if not is_library_named() and not has_library(root):
            raise Misuse(f"{error}, or name documents: `claimbook check notes.md`") from None
        raise
    among_items = [each for each in _documents((root,), root) if each.id not in library.documents]
    return with_documents(library, [*library.documents.values(), *among_items])


def _is_this_sites(root: Path) -> bool:
    return root.resolve() == library_of_site().resolve()


def _names_items(path: Path, root: Path) -> bool:
    if not path.is_dir():
        return path.name.lower().endswith(ENDINGS) or path.name == BIBLIOGRAPHY
    if not has_library(root):
        return False
    place, home = path.resolve(), root.resolve()
    return home.is_relative_to(place) or (place.is_relative_to(home) and any(stored_files(path)))


def _documents(paths: tuple[Path, ...], root: Path) -> list[Manuscript]:
    files = [file for path in paths for file in documents_in(path)]
    return documents_at(files, root, config_file(Path())) if files else []
