"""Copies of our modules and our data's heads as plain scripts, for a site opened from a disk.

On a `file:` page a browser refuses modules, workers and `fetch`, but still runs plain scripts. Each
copy hands its content to `assets/files.js`, which asks for it only on such a page.
"""

import re
from base64 import b64encode
from pathlib import Path

import msgspec

from claimbook.publishing.theme import ASSETS
from claimbook.rendering.shards import as_script
from claimbook.rendering.site import SHARDED

HEADS = [f"{name}.json" for name in SHARDED]
_MODULES = tuple(f"{ASSETS}/{name}.js" for name in ("explorer", "listing", "search.worker"))
_IMPORT = re.compile(rb'^(import\b[^;"]*")(\./[^"]+)', re.MULTILINE)


def write_local_copies(site: Path) -> None:
    values = {name: (site / name).read_bytes() for name in HEADS}
    for name in filter(lambda name: (site / name).exists(), _MODULES):
        values[name] = msgspec.json.encode(_address(site / name).decode())
    for name, value in values.items():
        (site / f"{name}.local.js").write_bytes(as_script(value))


def _address(module: Path) -> bytes:
    """A `data:` address that holds the module, and within it those that it imports."""
    source = _IMPORT.sub(
        lambda found: found[1] + _address(module.parent / found[2].decode()), module.read_bytes()
    )
    return b"data:text/javascript;base64," + b64encode(source)
