"""Going to a definition, listing references, and renaming."""

import re
from collections.abc import Iterator, Mapping
from unicodedata import normalize

from lsprotocol import types

from claimbook.authoring.edits import Edit, vetted
from claimbook.authoring.files import CannotEdit
from claimbook.authoring.rename import naming, planned
from claimbook.documents.site_settings import SiteSettings
from claimbook.lsp.names import meaning, names_in, names_seen
from claimbook.lsp.positions import absolute
from claimbook.lsp.projects import Buffer, Project
from claimbook.lsp.symbols import Occurrence, declaration_of, ids_in, labels_in
from claimbook.model.item import Document, Item, Written
from claimbook.model.library import Library
from claimbook.model.source import SourceFile
from claimbook.reading.searching import may_name

_GREEK = re.compile("[\u0370-\u03ff]")
_LABELS = {
    "fact": (re.compile(r"[A-Z][0-9]+"), "a capital and a number, like F1"),
    "step": (re.compile(r"[0-9]+(\.[0-9]+)+"), "two or more numbers, like 2.1"),
}


def occurrence_at(buffer: Buffer, index: int) -> Occurrence | None:
    """If one symbol ends at the cursor and another starts there, returns the second."""
    found = [each for each in _occurrences(buffer) if each.covers(index)]
    return min(found, key=lambda each: each.end == index, default=None)


def _occurrences(buffer: Buffer) -> Iterator[Occurrence]:
    written = buffer.written
    names = names_seen(written, buffer.project.library)
    for name in names:
        if absolute(name.entry.name.file.path) == buffer.path:
            yield name.place
    if written:
        yield from ids_in(written)
        yield from labels_in(written) if isinstance(written, Item) else ()
        yield from names_in(written, names)


def definitions(buffer: Buffer, symbol: Occurrence) -> list[Occurrence]:
    library = buffer.project.library
    if symbol.kind == "id":
        target = library.target(symbol.name)
        return [declaration_of(target)] if target else []
    if symbol.kind == "name":
        return [name.place for name in meaning(symbol.name, names_seen(buffer.written, library))]
    return [each for each in references(buffer, symbol) if each.declares]


def references(buffer: Buffer, symbol: Occurrence) -> list[Occurrence]:
    """Every use and declaration of the symbol, in the order of their places."""
    library, written = buffer.project.library, buffer.written
    if symbol.kind == "id":
        found = list(_uses_of_id(symbol.name, library))
    elif symbol.kind == "name":
        found = list(_uses_of_name(symbol.name, written, library))
    else:
        labels = labels_in(written) if isinstance(written, Item) else ()
        found = [each for each in labels if (each.name, each.proof) == (symbol.name, symbol.proof)]
    # A declaration made with `{let}` is also a formula that uses its name.
    found.sort(key=lambda each: each.declares)
    by_place = {(each.file.path, each.start): each for each in found}
    return [by_place[place] for place in sorted(by_place)]


def _uses_of_id(name: str, library: Library) -> Iterator[Occurrence]:
    names = {name}
    if target := library.target(name):
        yield declaration_of(target)
        known = (target.id, *(alias.value for alias in target.aliases))
        names.update(each for each in known if library.target(each) is target)
    for written in (*naming(library.written, names), *library.documents.values()):
        yield from (each for each in ids_in(written) if each.name in names)


def _uses_of_name(spelling: str, seer: Written | None, library: Library) -> Iterator[Occurrence]:
    declared = meaning(spelling, names_seen(seer, library))
    yield from (name.place for name in declared)
    owner = declared[0].owner
    everything = (*library.written, *library.documents.values())
    for written in (owner, *library.used_by(owner)) if owner else everything:
        # Parsing every item of a large library would take seconds, so its text is searched first.
        # The search would miss `π` typed for `\pi`, so a file with Greek letters is always parsed.
        text = written.file.text
        if not (may_name(text, [spelling, declared[0].typed]) or _GREEK.search(text)):
            continue
        names = names_seen(written, library)
        if any(name.owner is owner for name in meaning(spelling, names)):
            yield from (each for each in names_in(written, names) if each.name == spelling)


def require_renamable(buffer: Buffer, symbol: Occurrence | None) -> Occurrence:
    if symbol is None or symbol.kind == "name":
        raise CannotEdit("only an id, a fact or a step can be renamed")
    if not definitions(buffer, symbol):
        raise CannotEdit(f"there is no {symbol.kind} `{symbol.name}`")
    return symbol


def rename(buffer: Buffer, symbol: Occurrence, new: str) -> types.WorkspaceEdit:
    """Raises `CannotEdit`."""
    project, new = buffer.project, normalize("NFC", new.strip())
    if symbol.kind == "id" and (document := project.library.target(symbol.name)):
        return _rename_file(project, document, symbol.name, new)
    pattern, description = _LABELS[symbol.kind]
    if not pattern.fullmatch(new):
        raise CannotEdit(f"`{new}` is not {description}")
    if new != symbol.name and definitions(buffer, symbol._replace(name=new)):
        raise CannotEdit(f"there is a {symbol.kind} {new} already")
    edits = [Edit(each.start, each.end, new) for each in references(buffer, symbol)]
    changes = [buffer.grid.edit(edit) for edit in vetted(symbol.file, edits)]
    return types.WorkspaceEdit(changes={buffer.uri: changes})


def _rename_file(project: Project, document: Document, old: str, new: str) -> types.WorkspaceEdit:
    site = SiteSettings(project.layout.config, project.read)
    plan = planned(project.library, document, old, new, site, project.read)
    old_path, new_path = absolute(plan.file.path), absolute(plan.path)
    moves = [types.RenameFile(project.uri(old_path), project.uri(new_path))]
    changes = [*_text_edits(project, plan.edits), *(moves if new_path != old_path else [])]
    return types.WorkspaceEdit(document_changes=changes)


def _text_edits(
    project: Project, edits: Mapping[SourceFile, list[Edit]]
) -> Iterator[types.TextDocumentEdit | types.RenameFile]:
    for file, each in edits.items():
        grid, buffer = project.grid(file), project.buffers.get(absolute(file.path))
        name = types.OptionalVersionedTextDocumentIdentifier(
            uri=grid.uri, version=buffer.version if buffer else None
        )
        yield types.TextDocumentEdit(name, [grid.edit(edit) for edit in vetted(file, each)])
