"""The words that the site uses for the format's values."""

import re

from msgspec import Struct

from claimbook.model.item import Kind, Origin, ReviewKind
from claimbook.model.report import ReviewState, SourceCheck
from claimbook.model.trust import AssumptionReason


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
    "example": KindWords("Example", "Construction", "Verification"),
    "counterexample": KindWords("Counterexample", "Construction", "Verification"),
    "false-statement": KindWords("False statement", "Statement", "Refutation"),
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
