"""Giving an item or page a new id."""

import re
from collections.abc import Iterator
from pathlib import Path

from claimbook.authoring.baseline import baseline_path
from claimbook.authoring.edits import Edit, appended, edited_bytes, top_level, within
from claimbook.authoring.files import CannotEdit, staging
from claimbook.authoring.ids import require_free_id
from claimbook.model.item import Document, Item, Written
from claimbook.model.library import Library
from claimbook.model.source import Scalar, SourceFile
from claimbook.model.text import ItemLink
from claimbook.reading.shapes import Reading, elements
from claimbook.reading.values import WORD


def rename(library: Library, document: Document, new: str) -> list[Path]:
    """Renames the file and all that names it, and returns the files that changed."""
    old, path = document.id, Path(document.file.path)
    require_free_id(library, new, unless=document)
    new_path = path.with_name(new + path.suffix)
    if new_path.exists() and not new_path.samefile(path):
        raise CannotEdit(f"{new_path} exists already")
    edits = {written.file: list(_references(written, old, new)) for written in library.written}
    if baseline := library.files.get(baseline_path(library).as_posix()):
        edits[baseline] = list(_in_baseline(baseline, old, new)) if library.baseline else []
    if isinstance(document, Item) and old.casefold() != new.casefold():
        edits[document.file] += _leave_alias(document, new)
    changed = {Path(file.path): edited_bytes(file, each) for file, each in edits.items() if each}

    others = [other for other in changed if other != path]
    with staging(changed) as put_in_place:
        # With the alias in place first, every link works wherever an interruption falls.
        if path in changed:
            put_in_place(path)
        path.rename(new_path)
        for other in others:
            put_in_place(other)
    return [new_path, *others]


def _references(written: Written, old: str, new: str) -> Iterator[Edit]:
    for name in written.listed_ids:
        if name.value == old:
            yield from within(name, [Edit(0, len(old), new)])
    for text in written.texts:
        starts = (
            text.value.find(old, span.start, span.end)
            for span in text.all_spans
            if isinstance(span, ItemLink) and span.target == old
        )
        yield from within(text, [Edit(at, at + len(old), new) for at in starts if at >= 0])


def _leave_alias(item: Item, new: str) -> list[Edit]:
    for alias in item.aliases:
        if alias.value == new:  # back to an earlier id
            return within(alias, [Edit(0, len(new), item.id)])
    return appended(item.file, "aliases", item.id)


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
