"""What recomputing a text found."""

from typing import Literal

from msgspec import Struct

from claimbook.model.source import Position

ClaimStatus = Literal["confirmed", "input", "refuted", "partial", "unchecked", "tested", "skipped"]


class Link(Struct, frozen=True):
    """One comparison of a claim: a link of a chain, or what a mark adds."""

    latex: str
    holds: bool | None
    computed: str | None = None
    """LaTeX."""
    reason: str | None = None
    """Why it is undecided, in plain text."""


class Claim(Struct, frozen=True):
    item: str
    position: Position
    key: str
    start: int
    """With `key`, finds the claim in the text: `Text.key` and `Span.start`."""
    text: str
    """The formula without its dollars, or the marked words."""
    status: ClaimStatus
    computed: str | None = None
    """LaTeX."""
    reason: str | None = None
    """Plain text: why it is undecided or skipped, or the case in which it fails."""
    links: tuple[Link, ...] = ()
    cases: int | None = None
    """How many cases a `for` mark covered."""
    modulus: str | None = None
    false_on_purpose: bool = False
    untied: bool = False
    """It reaches none of a worked item's inputs: "arithmetic only"."""
    answers: tuple[str | None, ...] = ()
    """For each `?` in turn, the LaTeX of its value if that is known."""
    baselined: bool = False
    """Its finding is in the baseline: a refuted claim is then "false, awaiting review"."""


class Declared(Struct, frozen=True):
    """A declaration that an item makes, or that its claims reach. Both sides are LaTeX."""

    name: str
    formula: str
    origin: str | None
    """The id of the item that declares it; none for `_library.yml`."""
    is_input: bool


class Trial(Struct, frozen=True):
    """One `check` of an item's `trials`. It is also among the item's claims."""

    latex: str
    status: ClaimStatus
    instances: int
    counterexample: tuple[tuple[str, str], ...] = ()
    """Names and values, in LaTeX."""
