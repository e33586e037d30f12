"""Something that an author should hear about."""

from typing import Literal

from msgspec import Struct

from claimbook.model.source import Position

Severity = Literal["error", "warning"]


class Finding(Struct, frozen=True):
    rule: str
    position: Position
    message: str
    item: str | None = None
    """The id of the item, page or category."""
    subject: str = ""
    """The text at fault. With the item and the rule, it names the finding in the baseline."""
    hint: str | None = None
    """The next thing to do."""
    severity: Severity = "error"
    baselined: bool = False
    end: Position | None = None
    """Just after the text at fault, where that is a stretch of a text."""


class Accepted(Struct, frozen=True):
    """One entry of the baseline."""

    item: str
    rule: str
    subject: str
    position: Position
