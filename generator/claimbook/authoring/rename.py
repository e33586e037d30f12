"""Giving an item or page a new id."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from claimbook.authoring.baseline import baseline_path
from claimbook.authoring.edits import Edit, appended, changed, overreaching, top_level, within
from claimbook.authoring.files import write_together
from claimbook.authoring.ids import require_free_id
from claimbook.authoring.site_links import Renaming, site_changes
from claimbook.model.item import Document, Item, Written
from claimbook.model.library import Library
from claimbook.model.source import Position, Scalar, SourceFile
from claimbook.model.text import ItemLink
from claimbook.reading.shapes import Reading, elements
from claimbook.reading.values import WORD


class Renamed(Struct, frozen=True):
    path: Path
    others: list[Path]
    """The other files that changed."""
    left: list[Position]
    """Links that keep the old id, because a YAML anchor shares their text with something else."""


def rename(library: Library, document: Document, old: str, new: str) -> Renamed:
    """Renames the file and all that names it.

    `old` may be an alias, which is how a second run finishes a rename that was killed.
    """
    require_free_id(library, new, unless=document)
    is_item, names = isinstance(document, Item), sorted({old, document.id} - {new})
    edits = {written.file: list(_references(written, names, new)) for written in library.written}
    if baseline := library.files.get(baseline_path(library).as_posix()):
        known = names if library.baseline else []
        edits[baseline] = [edit for name in known for edit in _in_baseline(baseline, name, new)]
    left = []
    if document.id.casefold() != new.casefold():
        # An item's alias keeps a link working. Any other shared link is refused below.
        for file, each in edits.items() if is_item else ():
            shared = overreaching(file, each)
            edits[file] = [edit for edit in each if edit not in shared]
            left += [file.position(edit.start) for edit in shared]
        edits[document.file] += _leave_alias(document, new)

    own = changed(document.file, edits.pop(document.file))
    path = own.path.with_name(new + own.path.suffix)
    others = [changed(file, each) for file, each in edits.items() if each]
    folder = "items" if is_item else "library"
    others += site_changes(library.root, Renaming(folder, frozenset(names), new))
    # With the alias in place first, links to an item work wherever a kill falls.
    write_together([replace(own, moved_to=path), *others])
    return Renamed(path, [other.path for other in others], left)


def _references(written: Written, names: list[str], new: str) -> Iterator[Edit]:
    for name in written.listed_ids:
        if name.value in names:
            yield from within(name, [Edit(0, len(name.value), new)])
    for text in written.texts:
        places = (
            (text.value.find(span.target, span.start, span.end), len(span.target))
            for span in text.all_spans
            if isinstance(span, ItemLink) and span.target in names
        )
        yield from within(text, [Edit(at, at + length, new) for at, length in places if at >= 0])


def _leave_alias(document: Document, new: str) -> list[Edit]:
    aliases = {alias.value: alias for alias in document.aliases}
    if document.id in aliases:  # left by a run that was killed
        return []
    if new in aliases:  # back to an earlier id
        return within(aliases[new], [Edit(0, len(new), document.id)])
    return appended(document.file, "aliases", document.id)


def _in_baseline(file: SourceFile, old: str, new: str) -> Iterator[Edit]:
    whole_id = re.compile(rf"(?<!\S){re.escape(old)}(?!\S)")

    def renamed(scalar: Scalar) -> list[Edit]:
        return within(
            scalar, [Edit(*found.span(), new) for found in whole_id.finditer(scalar.value)]
        )

    reading = Reading(file, None)
    for item, rules in top_level(file).value:
        if item.value == old:
            yield from renamed(reading.scalar(item))
        for rule, subjects in rules.value:
            if rule.value.startswith(_RULES_THAT_NAME_IDS):
                for subject in elements(subjects):
                    yield from renamed(WORD.read(subject, reading))


_RULES_THAT_NAME_IDS = ("rests-on-", "page-", "dependency-")
