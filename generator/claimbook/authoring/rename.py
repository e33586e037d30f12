"""Giving an item or page a new id."""

import re
from collections.abc import Iterable, Iterator, Set
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from claimbook.authoring.baseline import baseline_path
from claimbook.authoring.edits import Edit, appended, changed, overreaching, top_level, within
from claimbook.authoring.files import remove_leftovers, write_together
from claimbook.authoring.ids import require_free_id
from claimbook.authoring.site_links import Renaming, read_page, site_edits, site_of
from claimbook.documents.files import Read
from claimbook.documents.site_settings import SiteSettings
from claimbook.model.item import Document, Item, Written, links_in
from claimbook.model.library import Library
from claimbook.model.source import Position, Scalar, SourceFile
from claimbook.model.text import ItemLink, Text
from claimbook.reading.searching import may_name
from claimbook.reading.shapes import Reading, elements
from claimbook.reading.values import WORD


class Rename(Struct, frozen=True):
    """All that giving a file a new id takes."""

    file: SourceFile
    path: Path
    """Where that file goes."""
    edits: dict[SourceFile, list[Edit]]
    """Of that file, and of the others that change."""
    left: list[Position]
    """Links that keep the old id, because a YAML anchor shares their text with something else."""


def rename(library: Library, document: Document, old: str, new: str) -> Rename:
    """Renames the file and all that names it."""
    if site := site_of(library.root):
        remove_leftovers(site.folder, below=False)
        remove_leftovers(site.docs)
    plan = planned(library, document, old, new, site)
    own = changed(plan.file, plan.edits[plan.file])
    others = [changed(file, edits) for file, edits in plan.edits.items() if file is not plan.file]
    # The alias is written first, so links to an item still work if we are killed half way.
    write_together([replace(own, moved_to=plan.path), *others])
    return plan


def planned(
    library: Library,
    document: Document,
    old: str,
    new: str,
    site: SiteSettings | None,
    read: Read = read_page,
) -> Rename:
    """`old` may be an alias, which is how a second run finishes a rename that was killed."""
    require_free_id(library, new, unless=document)
    is_item, names = isinstance(document, Item), {old, document.id} - {new}
    edits: dict[SourceFile, list[Edit]] = {document.file: []}
    for written in naming(library.written, names):
        edits[written.file] = list(_references(written, names, new))
    if baseline := library.files.get(baseline_path(library).as_posix()):
        known = sorted(names) if library.baseline else []
        edits[baseline] = [edit for name in known for edit in _in_baseline(baseline, name, new)]
    left = []
    if document.id.casefold() != new.casefold():
        # An item's alias keeps a link working. Any other shared link is refused later.
        for file, each in edits.items() if is_item else ():
            shared = overreaching(file, each)
            edits[file] = [edit for edit in each if edit not in shared]
            left += [file.position(edit.start) for edit in shared]
        edits[document.file] += _leave_alias(document, new)
    if site:
        renaming = Renaming("items" if is_item else "library", frozenset(names), new)
        edits.update(site_edits(site, renaming, read))
    path = Path(document.file.path)
    edits = {file: each for file, each in edits.items() if each or file is document.file}
    return Rename(document.file, path.with_name(new + path.suffix), edits, left)


def naming(candidates: Iterable[Written], ids: Set[str]) -> Iterator[Written]:
    """Those that link or list one of these ids."""
    # Asking an entry of the index for its links parses its file.
    for written in (each for each in candidates if may_name(each.file.text, ids)):
        if not ids.isdisjoint((*written.linked_ids, *(n.value for n in written.listed_ids))):
            yield written


def target_range(text: Text, link: ItemLink) -> tuple[int, int]:
    """Where a link's id stands in the text. Its accents may be composed differently there."""
    if link.shows == "title":
        start = link.start + len("[[")
        end = link.words.start - len("|") if link.words else link.end - len("]]")
    else:
        start, end = text.value.index("{", link.start) + len("{"), link.end - len("}")
    typed = text.value[start:end].removesuffix("\\")
    start += len(typed) - len(typed.lstrip())
    return start, start + len(typed.strip())


def _references(written: Written, names: Set[str], new: str) -> Iterator[Edit]:
    for name in written.listed_ids:
        if name.value in names:
            yield from within(name, [Edit(0, len(name.value), new)])
    for text in written.texts:
        links = (link for _, link in links_in([text]) if link.target in names)
        yield from within(text, [Edit(*target_range(text, link), new) for link in links])


def _leave_alias(document: Document, new: str) -> list[Edit]:
    aliases = {alias.value: alias for alias in document.aliases}
    if document.id in aliases:  # A run that was killed has added it.
        return []
    if new in aliases:  # The item goes back to an earlier id.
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
