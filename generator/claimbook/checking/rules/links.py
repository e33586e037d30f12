"""Rules on ids: what is linked must exist, and be named once."""

from collections.abc import Iterator

from msgspec.structs import replace

from claimbook.checking.problem import Problem
from claimbook.model.item import Category, Item, Page, Written, can_be_id
from claimbook.model.library import Library
from claimbook.model.source import Scalar
from claimbook.model.spelling import did_you_mean


def unknown_links(written: Written, library: Library) -> Iterator[Problem]:
    items, pages = library.item_names, library.pages
    unknown = {name for name in written.linked_ids if name not in items and name not in pages}
    for text, link in written.links if unknown else ():
        is_label = link.shows != "title" and library.numbering.with_label(link.target)
        if link.target in unknown and not is_label:
            kind = "item or page" if link.shows == "title" else "item, page or label"
            for problem in _unknown(link.target, text, link.start, kind, library):
                yield replace(problem, end=text.range(link)[1])
    for name in _item_ids(written):
        if name.value not in items:
            yield from _unknown(name.value, name, 0, "item", library)
    if isinstance(written, Category):
        folders = {f"/{page.folder}/" for page in pages.values()}
        for name in written.order:
            inner = f"/{written.folder}/{name.value}/".replace("//", "/")
            if name.value not in pages and not any(each.startswith(inner) for each in folders):
                yield from _unknown(name.value, name, 0, "page", library)
    for name in written.only_linked if isinstance(written, Item) else ():
        if not library.target(name.value):
            yield from _unknown(name.value, name, 0, "item or page", library)


def _item_ids(written: Written) -> tuple[Scalar, ...]:
    if isinstance(written, Page):
        return written.listed_ids
    return written.deps if isinstance(written, Item) else ()


def _unknown(name: str, at: Scalar, offset: int, kind: str, library: Library) -> Iterator[Problem]:
    if name in library.unreadable:
        return
    if library.target(name):
        hint: str | None = f"{name} is {'a page' if name in library.pages else 'an item'}"
    else:
        hint = did_you_mean(name, library.pages if kind == "page" else library.ids)
    yield Problem(at.position(offset), f"there is no {kind} `{name}`", name, hint)


def invalid_aliases(item: Item, library: Library) -> Iterator[Problem]:
    for alias in item.aliases:
        if not can_be_id(alias.value):
            message = f"`{alias.value}` can't be an id, so it can't be an alias"
            yield Problem(alias.position(), message, alias.value, "an id is the name of a file")


def duplicate_aliases(item: Item, library: Library) -> Iterator[Problem]:
    for alias in item.aliases:
        first = library.aliases.get(alias.value, item)
        if first is not item:
            message = f"`{alias.value}` is already an alias of {first.id}"
            yield Problem(alias.position(), message, alias.value, "remove one of the two")


def shadowed_aliases(item: Item, library: Library) -> Iterator[Problem]:
    for alias in item.aliases:
        if alias.value in library.items or alias.value in library.pages:
            message = f"the alias `{alias.value}` is also an id, and the id wins"
            yield Problem(alias.position(), message, alias.value, "remove the alias")
