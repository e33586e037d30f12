"""What a rule yields. The table of rules adds the name and severity that make it a finding."""

from msgspec import Struct

from claimbook.model.source import Position
from claimbook.model.text import Span, Text


def as_subject(text: str) -> str:
    """How the baseline names a text: reflowing it changes nothing."""
    return " ".join(text.split())


class Problem(Struct, frozen=True):
    position: Position
    message: str
    subject: str = ""
    hint: str | None = None
    end: Position | None = None
    is_grave: bool = False
    """It is an error, unless the library sets a severity for its rule."""


def problem_in(
    text: Text, span: Span, message: str, subject: str, hint: str | None = None
) -> Problem:
    """A problem that covers the whole of a span."""
    start, end = text.range(span)
    return Problem(start, message, subject, hint, end)
