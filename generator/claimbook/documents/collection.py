"""Documents of any format, read by their paths."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from claimbook.documents.dialects import without_front_matter
from claimbook.documents.drafts import as_typed, with_plain_line_ends
from claimbook.documents.files import Read, read_source
from claimbook.documents.markdown import read_markdown
from claimbook.documents.notebook import markdown_cells
from claimbook.documents.pages import page_paths
from claimbook.documents.tex.reader import read_book
from claimbook.documents.tex.sections import Section
from claimbook.model.finding import Finding
from claimbook.model.manuscript import Manuscript
from claimbook.model.source import SourceFile
from claimbook.reading.library import has_library
from claimbook.reading.yaml_file import Unreadable

_IS_MAIN = re.compile(r"^[ \t]*\\documentclass(?![^{]{0,200}\{(?:subfiles|standalone))", re.M)


def documents_at(paths: Sequence[Path], root: Path, config: Path) -> list[Manuscript]:
    """Those in the `docs/` of the site with these settings are read as its pages."""
    pages = {id_of(path, root) for path in pages_of_site(root, config)}
    return list(read_documents(paths, root, pages, {}))


def pages_of_site(root: Path, config: Path) -> list[Path]:
    """Without `mkdocs.yml` or a library there is no site, and `docs/` is an ordinary folder."""
    return page_paths(config) if config.exists() or has_library(root) else []


def read_documents(
    paths: Iterable[Path],
    root: Path,
    pages: Collection[str],
    earlier: Mapping[str, Manuscript],
    read: Read = read_source,
) -> Iterator[Manuscript]:
    """Each file once. `root` is the library's folder, and `pages` has the hand-written ids.

    A Markdown file that is unchanged since `earlier` is not read again.
    """
    by_id = {id_of(path, root): path for path in paths}
    latex = {id: path for id, path in by_id.items() if path.suffix.lower() == ".tex"}
    for id, path in by_id.items():
        if id not in latex:
            yield _read_markdown(id, path, id in pages, earlier.get(id), read)
    done: set[str] = set()
    # A chapter is read from its main file if that is among them, and so with the book's macros.
    for id, path in sorted(latex.items(), key=lambda entry: not _is_main(entry[1], read)):
        for document in _read_latex(path, root, read) if id not in done else ():
            if document.id not in done:
                done.add(document.id)
                yield document


def id_of(path: Path, root: Path) -> str:
    place = Path(os.path.realpath(path.parent), path.name)
    return Path(os.path.relpath(place, os.path.realpath(root.absolute().parent))).as_posix()


def _read_markdown(
    id: str, path: Path, is_page: bool, earlier: Manuscript | None, read: Read
) -> Manuscript:
    file = SourceFile(path.as_posix(), "")
    try:
        file = read(path)
        if earlier and earlier.passages and earlier.file.text == file.text:
            return earlier
        if path.suffix.lower() == ".ipynb":
            cells = markdown_cells(file)
        else:
            cells = [without_front_matter(with_plain_line_ends(as_typed(file.text)))]
    except Unreadable as error:
        return Manuscript(id=id, file=file, findings=(error.finding,), is_page=is_page)
    return read_markdown(id, file, cells, is_page)


def _is_main(path: Path, read: Read) -> bool:
    with suppress(Unreadable):
        return bool(_IS_MAIN.search(read(path).text))
    return False


def _read_latex(main: Path, root: Path, read: Read) -> Iterator[Manuscript]:
    book = read_book(main, read=read)
    sections: defaultdict[str, dict[object, Section]] = defaultdict(dict)
    findings: defaultdict[str, dict[Finding, None]] = defaultdict(dict)
    for section in book.sections:  # A file that is input twice is checked once.
        draft = section.draft
        sections[section.file.path].setdefault((draft.places[0], draft.value), section)
    for finding in book.findings:
        findings[finding.position.file][finding] = None
    for path, file in book.files.items():
        passages = tuple(section.as_prose() for section in sections[path].values())
        id = id_of(Path(path), root)
        yield Manuscript(id=id, file=file, passages=passages, findings=tuple(findings[path]))
