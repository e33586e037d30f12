"""What an author asks of a claim, beyond what it says."""

from msgspec import Struct


class Marks(Struct, frozen=True):
    """The marks on a formula or phrase, each as the LaTeX after its keyword."""

    equals: str | None = None
    approx: str | None = None
    checks: tuple[str, ...] = ()
    cases: str | None = None
    """What follows `for`."""
    modulus: str | None = None
    expect_false: bool = False
    is_labelled: bool = False
    """The numerals in the name that a value mark stands in for are only part of that name."""
    row: tuple[tuple[str, str], ...] = ()
    """For a cell of a table, the names that have a value in its row, and those values."""


NO_MARKS = Marks()
