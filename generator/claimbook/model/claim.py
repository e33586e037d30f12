"""What recomputing a text found."""

from msgspec import Struct

from claimbook.model.source import Position
from claimbook.verdict import Status, Verdict


class Claim(Verdict, frozen=True, kw_only=True):
    """A verdict, with the place that it is about."""

    item: str
    position: Position
    key: str
    start: int
    """With `key`, finds the claim in the text: `Text.key` and `Span.start`."""
    text: str
    """The formula without its dollars, or the marked words."""
    modulus: str | None = None
    false_on_purpose: bool = False
    untied: bool = False
    """It reaches none of a worked item's inputs: "arithmetic only"."""
    baselined: bool = False
    """Its finding is in the baseline: a refuted claim is then "false, awaiting review"."""


class Trial(Struct, frozen=True):
    """One `check` of an item's `trials`. It is also among the item's claims."""

    latex: str
    status: Status
    instances: int
    counterexample: tuple[tuple[str, str], ...] = ()
    """Names and values, in LaTeX."""


class Numerals(Struct):
    """How many numerals a reader sees, and how many of them were checked, skipped or labelled."""

    total: int = 0
    checked: int = 0
    skipped: int = 0
    labelled: int = 0

    @property
    def percent_checked(self) -> float:
        return 100 * self.checked / self.total if self.total else 100.0
