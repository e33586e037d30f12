"""The one form in which a result travels, from the algebra to the page."""

from typing import Literal

from msgspec import Struct

Status = Literal[
    "confirmed",
    "input",
    "rounded",
    "tested",
    "suspect",
    "refuted",
    "partial",
    "unchecked",
    "skipped",
]
HOLDING: frozenset[Status] = frozenset({"confirmed", "input", "rounded", "tested"})
FAILING: frozenset[Status] = frozenset({"suspect", "refuted"})

Obstacle = Literal[
    "unreadable",  # not in the grammar
    "ambiguous",  # notation with more than one common meaning
    "unknown-name",
    "clash",  # a name with two meanings in reach
    "undefined",  # division by zero, an index out of range, no case applies
    "unsupported",  # readable, but not something that can be decided
    "limit",  # past the counted budget
    "not-asserted",  # the formula does not claim that this link holds
    "supposed",  # the words around it suppose it, deny it, or give it another arithmetic
    "uncovered",  # all that was tested holds, but the reader sees more than that
    "definition",  # `:=` on something undeclared
    "bare-integers",  # an unmarked false comparison that computes nothing
    "placeholder",  # a `?` that waits for its value
    "no-case",  # a `for` that covers nothing
    "no-relation",  # a value with nothing to compare it with
    "head",  # the name of a declaration can't be read
    "body",  # the formula of a declaration can't be read
]


class Evidence(Struct, frozen=True):
    """Why a link is `tested`. The formulas are LaTeX, and stand for the `{}` in the words."""

    words: str
    formulas: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.words.format(" and ".join(self.formulas))


class Link(Struct, frozen=True):
    """One comparison of a claim: a link of a chain, or what a mark adds."""

    latex: str
    status: Status
    computed: str | None = None
    """LaTeX: the value of the side that is not `written`."""
    reason: str | None = None
    """Plain text: why it is undecided or suspect."""
    written: str | None = None
    """The side that states a result, such as `5/9` in `\\alpha(0,1)=5/9`, or a `?`."""
    offset: int | None = None
    """Where that side starts in the formula; none if it is part of a mark."""
    obstacle: Obstacle | None = None
    missing: tuple[str, ...] = ()
    """The names that would have to be declared."""
    in_decimals: str = ""
    r"""What follows `computed` for an author who wrote decimals: `=0.25`, or `\approx 0.6667`."""
    evidence: Evidence | None = None

    @property
    def holds(self) -> bool | None:
        return None if self.status == "unchecked" else self.status in HOLDING


class Declared(Struct, frozen=True):
    """A declaration that an item makes, or that its claims reach. Both sides are LaTeX."""

    name: str
    formula: str
    origin: str | None
    """The id of the item that declares it; none for `_library.yml`."""
    is_input: bool

    @property
    def latex(self) -> str:
        r"""The formula of a random variable starts with its own `\sim`."""
        return self.name + (" " if self.formula.startswith(r"\sim") else "=") + self.formula


class Working(Struct, frozen=True):
    """A formula that a claim names."""

    declared: Declared
    values: tuple[str, ...]
    r"""LaTeX: what went into it, such as `x=0` and `\pi(0)=1/2`."""


class Numeral(Struct, frozen=True):
    offset: int
    text: str


class Verdict(Struct, frozen=True):
    status: Status
    links: tuple[Link, ...] = ()
    computed: str | None = None
    """LaTeX: that of the first false link, or else of the last link that has one."""
    reason: str | None = None
    """Plain text: why it is undecided, suspect or skipped, or the case in which it fails."""
    obstacle: Obstacle | None = None
    """The kind of reason for which it is `unchecked` or `partial`."""
    missing: tuple[str, ...] = ()
    """The names that would have to be declared."""
    cases: int | None = None
    """How many cases a `for` mark covered; none if algebra settled infinitely many."""
    witness: tuple[tuple[str, str], ...] = ()
    """The variables and their values in the case that fails, or that can't be decided."""
    answers: tuple[str | None, ...] = ()
    """For each `?` in turn, the LaTeX of its value if that is known."""
    used: tuple[Declared, ...] = ()
    """Every declaration that was reached, directly or not."""
    reaches_input: bool = False
    """One of them is an input, or the claim runs over the states, which are data too."""
    rounded: tuple[str, ...] = ()
    """The decimals that it got by rounding. Later claims may go on from them."""
    untested: tuple[Numeral, ...] = ()
    """Numerals that the reader sees in it, and that no link tested."""
    working: tuple[Working, ...] = ()
