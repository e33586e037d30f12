"""What a claim is asked, and what it answers."""

from typing import Literal

from msgspec import Struct

from claimbook.algebra.declarations import Declaration
from claimbook.algebra.errors import Undecided
from claimbook.algebra.syntax.sides import Side

Status = Literal["confirmed", "input", "refuted", "partial", "unchecked", "tested"]


class Marks(Struct, frozen=True):
    """The marks on a formula or phrase, each as the LaTeX after its keyword."""

    equals: str | None = None
    approx: str | None = None
    checks: tuple[str, ...] = ()
    cases: str | None = None
    """What follows `for`."""
    modulus: str | None = None
    expect_false: bool = False


class Link(Struct, frozen=True):
    latex: str
    holds: bool | None
    computed: str | None = None
    """LaTeX: the value of the side that is not `written`."""
    written: Side | None = None
    """The side that states a result, such as `5/9` in `\\alpha(0,1)=5/9`, or a `?`."""
    reason: Undecided | None = None
    restates_input: bool = False


class Verdict(Struct, frozen=True):
    status: Status
    links: tuple[Link, ...] = ()
    computed: str | None = None
    """That of the first false link, or else of the last that has one."""
    reason: Undecided | None = None
    """Why it is `unchecked` or `partial`."""
    explanation: str | None = None
    """Why it is refuted, when no link is false: `{false}` on something true."""
    witness: tuple[tuple[str, str], ...] = ()
    """The variables and their values in the case that fails, or that can't be decided."""
    cases: int | None = None
    """How many cases of a `for` were tried; none if algebra settled infinitely many."""
    used: tuple[Declaration, ...] = ()
    """Every declaration that was reached, directly or not."""
    reaches_input: bool = False
    """One of them is an input, or the claim runs over the states, which are data too."""
