"""Data for the reader's browser, in shards that it fetches as it needs them.

A set of data such as `search` has a head, `search.json`, which says how it is cut. A small set has
its shards in its head. `shards.js` reads both forms.
"""

from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

import msgspec

FOLDER = "assets/claimbook/data"
HEAD = "head"
_MOST_IN_THE_HEAD = 150_000
_RANGE_BYTES = 48_000

Shard = tuple[str, object]
"""A name, and a value that can be written as JSON."""


def files(name: str, shards: Iterable[Shard]) -> Iterator[tuple[str, bytes]]:
    """Each path with its content. The shard named `HEAD` is the head."""
    held: dict[str, msgspec.Raw] = {}
    head, size, version = None, 0, 0
    for key, value in shards:
        if key == HEAD:
            head = value
            continue
        content = msgspec.json.encode(value)
        held[key] = msgspec.Raw(content)
        size, version = size + len(content), crc32(content, version)
        if size > _MOST_IN_THE_HEAD:
            yield from ((f"{FOLDER}/{name}/{key}.js", as_script(held[key])) for key in held)
            held.clear()
    yield f"{name}.json", msgspec.json.encode({HEAD: head, "version": version, "shards": held})


def name_at(path: str) -> str:
    """The name of the set that would have a file at this path."""
    if path.startswith(f"{FOLDER}/"):
        return path.split("/")[-2]
    return path.removesuffix(".json") if path.endswith(".json") else ""


def as_script(json: bytes | msgspec.Raw) -> bytes:
    """A page that is opened from a disk can run a script, but can fetch nothing."""
    return b"document.currentScript.value=%b" % json


def by_number(name: str, rows: Sequence[object], size: int) -> Iterator[Shard]:
    """Row `n` is in the shard `name-(n // size)`."""
    for start in range(0, len(rows), size):
        yield f"{name}-{start // size}", rows[start : start + size]


def by_key(name: str, rows: Iterable[tuple[str, object]], firsts: list[str]) -> Iterator[Shard]:
    """Cuts sorted rows into shards of like size, and adds the first key of each to `firsts`."""
    shard: list[msgspec.Raw] = []
    size = 0
    for row in rows:
        content = msgspec.json.encode(row)
        if shard and size + len(content) > _RANGE_BYTES:
            yield f"{name}-{len(firsts) - 1}", shard
            shard, size = [], 0
        if not shard:
            firsts.append(row[0])
        shard.append(msgspec.Raw(content))
        size += len(content)
    if shard:
        yield f"{name}-{len(firsts) - 1}", shard
