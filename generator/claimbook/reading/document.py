"""One file of a library, read into the model."""

from collections.abc import Callable
from sys import intern
from typing import TypeAlias, get_args

from msgspec import Struct
from msgspec.structs import replace
from yaml import MappingNode, Node

from claimbook.model.finding import Accepted, Finding
from claimbook.model.item import Category, Item, Kind, Page, Written
from claimbook.model.library import Settings
from claimbook.model.source import Position, SourceFile
from claimbook.reading.apparatus import with_apparatus
from claimbook.reading.format import CATEGORY, ITEM, PAGE, SETTINGS
from claimbook.reading.in_place import with_declarations
from claimbook.reading.shapes import Incomplete, Invalid, Reading, elements, fields
from claimbook.reading.values import spelled
from claimbook.reading.yaml_file import Unreadable, compose, start_of

Content: TypeAlias = Item | Page | Category | Settings | tuple[Accepted, ...]


class Parsed(Struct, frozen=True):
    """A file with mistakes still has content, as long as its required keys are sound."""

    name: str
    file: SourceFile
    content: Content | None
    findings: tuple[Finding, ...]


def owner_of(name: str) -> str | None:
    """The id that findings in the file of this name belong to."""
    return None if name in SPECIAL_FILES else name


def read_file(file: SourceFile, name: str, folder: str) -> Parsed:
    """`name` is the file's without its ending; `folder` is relative to the library."""
    reading = Reading(file, owner_of(name))
    content: Content | None = None
    try:
        node = compose(file)
        if node:
            content = SPECIAL_FILES.get(name, _read_document)(node, reading, folder)
        elif name not in SPECIAL_FILES:
            hint = "an item needs `kind`, `title` and `statement`"
            raise Unreadable(
                Finding("key-missing", Position(file.path), "the file is empty", hint=hint)
            )
    except Unreadable as error:
        reading.findings.append(replace(error.finding, item=reading.owner))
    except Invalid as problem:
        reading.report(problem)
    except Incomplete:
        pass
    if isinstance(content, Written):
        content = with_apparatus(content)
    return Parsed(name, file, content, tuple(reading.findings))


def _read_document(node: Node, reading: Reading, folder: str) -> Item | Page:
    assert reading.owner is not None
    pairs = node.value if isinstance(node, MappingNode) else []
    keys = {
        intern(key.value): key.start_mark.index for key, _ in pairs if isinstance(key.value, str)
    }
    kind = next((spelled(str(value.value)) for key, value in pairs if key.value == "kind"), "")
    # With its kind misspelt, a page is still read as one, so that its keys aren't all unknown.
    is_page = kind == "page" or (kind not in get_args(Kind) and "items" in keys)
    values = fields(node, reading, PAGE if is_page else ITEM)
    if is_page:
        del values["kind"]
        return Page(id=reading.owner, file=reading.file, keys=keys, folder=folder, **values)
    return with_declarations(Item(id=reading.owner, file=reading.file, keys=keys, **values))


def _read_category(node: Node, reading: Reading, folder: str) -> Category:
    values = fields(node, reading, CATEGORY)
    return Category(
        id=f"{folder}/_category".lstrip("/"), folder=folder, file=reading.file, **values
    )


def _read_settings(node: Node, reading: Reading, folder: str) -> Settings:
    return Settings(**fields(node, reading, SETTINGS))


def _read_baseline(node: Node, reading: Reading, folder: str) -> tuple[Accepted, ...]:
    return tuple(
        Accepted(item, rule, str(subject.value), start_of(subject, reading.file))
        for item, (_, rules) in reading.pairs(node).items()
        for rule, (_, subjects) in reading.pairs(rules).items()
        for subject in elements(subjects)
    )


SPECIAL_FILES: dict[str, Callable[[Node, Reading, str], Content]] = {
    "_library": _read_settings,
    "_category": _read_category,
    "_baseline": _read_baseline,
}
