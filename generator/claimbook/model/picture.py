"""A picture that lies beside an item."""

from pathlib import Path

from msgspec import Struct


class Picture(Struct, frozen=True):
    path: Path
    digest: str = ""
    """Of its content. It is empty if there is a problem."""
    problem: str = ""
    """Why it can't be shown."""
