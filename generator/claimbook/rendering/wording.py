"""The words that the site uses for the format's values."""

import re

from msgspec import Struct

from claimbook.model.item import Kind, Origin, ReviewKind
from claimbook.model.report import ReviewState, SourceCheck
from claimbook.model.trust import AssumptionReason
from claimbook.verdict import Obstacle, Status


class KindWords(Struct, frozen=True):
    name: str
    statement: str = "Statement"
    proof: str = "Proof"


KINDS: dict[Kind, KindWords] = {
    "definition": KindWords("Definition", "Definition", "Justification"),
    "axiom": KindWords("Axiom"),
    "algorithm": KindWords("Algorithm", "Algorithm"),
    "theorem": KindWords("Theorem"),
    "lemma": KindWords("Lemma"),
    "proposition": KindWords("Proposition"),
    "corollary": KindWords("Corollary"),
    "conjecture": KindWords("Conjecture", "Statement", "Evidence"),
    "example": KindWords("Example", "Construction", "Verification"),
    "counterexample": KindWords("Counterexample", "Construction", "Verification"),
    "false-statement": KindWords("False statement", "Statement", "Refutation"),
    "exercise": KindWords("Exercise", "Exercise", "Solution"),
    "remark": KindWords("Remark", "Remark"),
}

ORIGINS: dict[Origin | None, str] = {
    "literature": "Literature-sourced",
    "ai-adapted": "AI-adapted",
    "ai-generated": "AI-generated",
    "human": "Human-written",
    None: "not recorded",
}

REVIEW_KINDS: dict[ReviewKind, str] = {
    "judge": "Judge",
    "audit": "Audit",
    "endorsement": "Endorsement",
    "source-check": "Source check",
    "lean": "Lean check",
}

REVIEW_STATES: dict[ReviewState, str] = {
    "current": "of this very text",
    "stale": "the text, or what it rests on, has changed since",
    "reported": "recorded elsewhere, not tied to this text",
}

SOURCE_CHECKS: dict[SourceCheck, str] = {
    "current": "source check passed",
    "reported": "source check reported, not tied to this text",
    "stale": "no source check since the text changed",
    "failed": "source check failed",
    "none": "no source check",
}

ASSUMPTIONS: dict[AssumptionReason, str] = {
    "false": "a false statement",
    "open": "an open result",
    "unproved": "an unproved result",
}

ASSUMPTION_LABELS: dict[AssumptionReason, str] = {
    "false": "False",
    "open": "Open",
    "unproved": "Unproved",
    "axiom": "Axiom",
    "ai-generated": "AI-generated",
}

LINKS: dict[Status, str] = {
    "confirmed": "holds",
    "input": "as given",
    "rounded": "holds at the digits shown",
    "tested": "held on samples",
    "suspect": "in doubt",
    "refuted": "false",
    "partial": "undecided",
    "unchecked": "undecided",
    "skipped": "skipped",
}

_NOT_READ = "Its notation is beyond what is computed."
OBSTACLES: dict[Obstacle, str] = {
    "unreadable": _NOT_READ,
    "head": _NOT_READ,
    "body": _NOT_READ,
    "unsupported": "It can't be settled by computing.",
    "ambiguous": "Its notation has more than one reading.",
    "unknown-name": "A symbol has no given value.",
    "clash": "One of its symbols has two meanings here.",
    "undefined": "A part of it has no value.",
    "limit": "It is too large to compute.",
    "not-asserted": "It is not stated as a fact.",
    "supposed": "The text supposes it, denies it, or has its own arithmetic.",
    "uncovered": "Not every number in it was tested.",
    "definition": "It is a definition.",
    "bare-integers": "It has nothing to compute.",
    "placeholder": "A value is still to be filled in.",
    "no-case": "Its range has no case to try.",
    "no-relation": "There is nothing to compare it with.",
}

# Not from the locale: the same input gives the same bytes.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def date(iso: str) -> str:
    """`2026-08-21` gives `21 Aug 2026`. The day and the month may be absent."""
    year, *rest = iso.split("-")
    month = [_MONTHS[int(month) - 1] for month in rest[:1]]
    return " ".join([*(day.lstrip("0") for day in rest[1:]), *month, year])


def toolchain(name: str) -> str:
    """`leanprover/lean4:v4.30.0` gives `Lean v4.30.0`."""
    version = name.removeprefix("leanprover/lean4:")
    return version if "lean" in version.lower() else f"Lean {version}"


def revision(name: str) -> str:
    """A commit's hash is cut short, as Git does it."""
    return name[:7] if re.fullmatch("[0-9a-f]{40}", name) else name


def host(url: str) -> str:
    """What to show of an address."""
    match = re.match(r"https?://(?:www\.)?([^/?#]+)", url)
    return match[1] if match else url
