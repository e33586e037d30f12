"""What a rule yields. The table of rules adds the name and severity that make it a finding."""

from msgspec import Struct

from claimbook.model.source import Position


def as_subject(text: str) -> str:
    """How the baseline names a text: reflowing it changes nothing."""
    return " ".join(text.split())


class Problem(Struct, frozen=True):
    position: Position
    message: str
    subject: str = ""
    hint: str | None = None
    is_grave: bool = False
    """It is an error, unless the library sets a severity for its rule."""
