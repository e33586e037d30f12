"""The list behind each count in the report. The reader's browser fetches it on request."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

import msgspec
from msgspec import Struct

from claimbook.model.item import Item, Page, Written
from claimbook.rendering import wording
from claimbook.rendering.routes import Urls
from claimbook.rendering.shards import HEAD, Shard, by_number

_ROWS_IN_A_SHARD = 1000


class Row(Struct, frozen=True):
    owner: Written
    count: int = 1
    claims: tuple[str, ...] = ()
    """The anchors of the claims that it counts."""


class Listing(Struct, frozen=True):
    name: str
    """As in the address `report/?list=NAME`."""
    title: str
    rows: list[Row]
    measure: str = ""
    """What the number beside each row counts, if it has one."""

    @property
    def total(self) -> int:
        return sum(row.count for row in self.rows)


def url_of(owner: Written, urls: Urls) -> str:
    return urls.of(owner) if isinstance(owner, Item | Page) else urls.to("library")


def shards(
    listings: Iterable[Listing], title_of: Callable[[Written], str], urls: Urls
) -> Iterator[Shard]:
    """Each row holds its owner's title, so that a shard can be shown without any other."""

    @cache
    def described(owner: Written) -> msgspec.Raw:
        words = _kind(owner), title_of(owner), url_of(owner, urls)
        return msgspec.Raw(msgspec.json.encode(words))

    head = {}
    for listing in listings:
        rows = [(described(row.owner), row.count, *row.claims) for row in listing.rows]
        yield from by_number(listing.name, rows, _ROWS_IN_A_SHARD)
        head[listing.name] = {
            "title": listing.title,
            "measure": listing.measure,
            "length": len(rows),
        }
    yield HEAD, head


def _kind(owner: Written) -> str:
    if isinstance(owner, Item):
        return wording.KINDS[owner.kind].name
    return "Page" if isinstance(owner, Page) else "Category"
