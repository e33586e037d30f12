"""What an importer yields."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct


class Block(str):
    """Text to write as a `|` block, even if it has only one line."""


Value: TypeAlias = str | list["Value"] | dict[str, "Value"]


def filled(keys: Mapping[str, Value]) -> dict[str, Value]:
    """Without the keys that have nothing in them."""
    return {key: value for key, value in keys.items() if value}


class Output(Struct, frozen=True):
    """One file of the library."""

    path: str
    """Relative to the library, with `/`."""
    keys: dict[str, Value]
    copied: bytes | None = None
    """The content of a picture or a bibliography, which has no keys."""


class Notice(Struct, frozen=True):
    """Something that the person who imports should hear about."""

    path: Path
    message: str
    failed: bool = False
    """The file was left out."""


class Malformed(Exception):
    """A source file that can't be imported. The others go on."""


class NoSource(Exception):
    """The folder does not hold what was asked for."""
