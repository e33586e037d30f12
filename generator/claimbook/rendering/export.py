"""`library.json`: the library for other programs. Addresses are from the top of the site."""

from collections.abc import Callable, Iterable, Iterator
from typing import get_args

import msgspec

from claimbook.model.item import Category, Item, Page
from claimbook.model.report import JudgedReview
from claimbook.rendering.edition import Edition
from claimbook.rendering.routes import Urls
from claimbook.verdict import Status

_STATUSES = get_args(Status)


def record(document: Item | Page, edition: Edition, urls: Urls) -> bytes:
    if isinstance(document, Item):
        return msgspec.json.encode(_item(document, edition, urls))
    return msgspec.json.encode(_page(document, edition, urls))


def library_json(edition: Edition, record_of: Callable[[Item | Page], bytes]) -> Iterator[bytes]:
    """In pieces, since that of a large library would not fit in memory beside it."""
    library, encode = edition.library, msgspec.json.encode
    lists: dict[str, Iterable[bytes]] = {
        "items": map(record_of, edition.items),
        "edges": (
            encode({"from": item.id, "to": target.id})
            for item in edition.items
            for target in edition.shown(library.rests_on(item))
        ),
        "pages": map(record_of, edition.pages),
        "categories": (encode(_category(each, edition)) for each in library.categories.values()),
    }
    yield b'{"title":%b' % encode(library.settings.title)
    for key, values in lists.items():
        yield b",%b:[" % encode(key)
        for number, value in enumerate(values):
            yield b"," + value if number else value
        yield b"]"
    yield b"}"


def _item(item: Item, edition: Edition, urls: Urls) -> dict[str, object]:
    result = edition.result(item.id)
    home = edition.home(item)
    formal = item.formal
    return {
        "id": item.id,
        "kind": item.kind,
        "title": edition.plain(item.title),
        "url": urls.of(item),
        "page": home and home.id,
        "number": edition.number(item) or None,
        "cites": item.cited_works,
        "status": item.status,
        "origin": item.origin,
        "aliases": [alias.value for alias in item.aliases],
        "tags": item.tags,
        "authors": item.authors,
        "date": item.date,
        "provenance": item.provenance,
        "reviews": [_review(review) for review in result.reviews],
        "claims": _claim_counts(item, edition),
        "assumes": result.assumes,
        "assumption_count": result.assumption_count,
        "formal": formal
        and {"name": formal.name, "status": formal.status, "checked": result.formal_checked},
        "extra": item.extra,
    }


def _review(judged: JudgedReview) -> dict[str, object]:
    fields = msgspec.structs.asdict(judged.review)
    del fields["position"]
    return {**fields, "state": judged.state}


def _claim_counts(document: Item | Page, edition: Edition) -> dict[str, int]:
    statuses = [claim.status for claim in edition.result(document.id).claims]
    return {status: statuses.count(status) for status in _STATUSES}


def _page(page: Page, edition: Edition, urls: Urls) -> dict[str, object]:
    return {
        "id": page.id,
        "title": edition.plain(page.title),
        "url": urls.of(page),
        "number": edition.number(page) or None,
        "folder": page.folder,
        "status": page.status,
        "items": [item.id for item in edition.contents(page)],
        "prerequisites": [other.id for other in edition.shown(edition.library.prerequisites[page])],
        "claims": _claim_counts(page, edition),
        "extra": page.extra,
    }


def _category(category: Category, edition: Edition) -> dict[str, object]:
    title = edition.folder_title(category.folder)
    return {"folder": category.folder, "title": title, "extra": category.extra}
