"""Rules on pages and the order of their items."""

from collections.abc import Iterator, Sequence

from claimbook.checking.problem import Problem
from claimbook.checking.rules.dependencies import as_loop, members_of
from claimbook.model.graph import components, shortest_loop
from claimbook.model.item import Item, Page, Written
from claimbook.model.library import Library


def listed_drafts(page: Page, library: Library) -> Iterator[Problem]:
    for name in page.listed_ids if page.status == "published" else ():
        item = library.item(name.value)
        if item and item.status == "draft":
            hint = "publish the item, take it off the page, or make the page a draft too"
            yield Problem(name.position(), f"this page lists the draft {item.id}", item.id, hint)


def items_out_of_order(page: Page, library: Library) -> Iterator[Problem]:
    later = set(library.contents(page))
    for name in page.listed_ids:
        item = library.item(name.value)
        if item in later:
            later.remove(item)
            for target in library.rests_on(item):
                if target in later:
                    message = f"{item.id} is listed before {target.id}, on which it rests"
                    yield Problem(name.position(), message, f"{item.id} before {target.id}")


def unlisted_item(item: Item, library: Library) -> Iterator[Problem]:
    # A draft can't be on a published page, and a file that can't be read may be the item's page.
    is_wanted = item.status != "draft" and item not in library.homes
    if is_wanted and library.pages and not library.unreadable:
        hint = "list it under a page's `items` or `examples`"
        yield Problem(item.position(), "this item is on no page", hint=hint)


def page_cycles(checked: Sequence[Written], library: Library) -> Iterator[tuple[Written, Problem]]:
    pages = [written for written in checked if isinstance(written, Page)]
    rank = {page: index for index, page in enumerate(pages)}
    if not pages:
        return
    edges = library.prerequisites.__getitem__
    for component in components(pages, edges):
        members = [page for page in component if page in rank]
        if members and len(component) > 1:
            first = min(members, key=rank.__getitem__)
            loop = shortest_loop(first, component, edges)
            message = f"these pages are prerequisites of each other: {as_loop(loop)}"
            hint = "; ".join(map(_reason, loop, loop[1:4], [library] * 3))
            yield first, Problem(first.position(), message, members_of(component), hint)


def _reason(page: Page, prerequisite: Page, library: Library) -> str:
    return next(
        f"{item.id} rests on {target.id}"
        for item in library.contents(page)
        for target in library.rests_on(item)
        if library.homes.get(target) is prerequisite
    )
