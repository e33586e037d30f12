"""The signs on claims, and how they are counted."""

from collections.abc import Iterable, Sequence
from zlib import crc32

from msgspec import Struct

from claimbook.model.claim import Claim


class Sign(Struct, frozen=True):
    name: str
    """The style sheet draws the sign by the class `cb-NAME`."""
    title: str
    tally: str
    """The words after a count, as in "3 in doubt"."""
    meaning: str


_SIGNS = (
    Sign("confirmed", "Recomputed", "recomputed", "Every link holds, in exact arithmetic."),
    Sign(
        "untied",
        "Arithmetic only",
        "of them arithmetic only",
        "It holds, but uses no input of the item.",
    ),
    Sign("rounded", "Rounded", "of them rounded", "It holds at the digits shown, but not exactly."),
    Sign("false", "False on purpose", "false on purpose", "It is false, as its author says."),
    Sign("input", "Input", "given as input", "It restates the item's data; nothing is computed."),
    Sign("tested", "Tested", "tested", "There is evidence for it, but no proof."),
    Sign("partial", "Partly recomputed", "in part", "Some links hold; the others are undecided."),
    Sign("suspect", "In doubt", "in doubt", "It may be a slip, but that is not certain."),
    Sign("unchecked", "Not checked", "not checked", "It could not be decided by computing."),
    Sign("skipped", "Skipped", "skipped", "Its author said why it is not checked."),
    Sign("awaiting", "False, awaiting review", "false, awaiting review", "A known fault."),
    Sign("refuted", "False", "false", "Recomputing gives something else."),
)
SIGNS = {sign.name: sign for sign in _SIGNS}


class Tally(Struct, frozen=True):
    """Claims counted by sign. Inputs are in the total, and never among the recomputed."""

    total: int
    recomputed: int
    by_sign: tuple[tuple[Sign, int], ...]

    @property
    def signs(self) -> tuple[Sign, ...]:
        return tuple([sign for sign, _ in self.by_sign])

    @property
    def others(self) -> list[tuple[Sign, int]]:
        """The counts that a summary lists after that of the recomputed claims."""
        return [entry for entry in self.by_sign if entry[0].name not in ("confirmed", "unchecked")]


def tally(claims: Iterable[Claim]) -> Tally:
    claims = list(claims)
    return tally_of([sign_of(claim).name for claim in claims], count_recomputed(claims))


def count_recomputed(claims: Iterable[Claim]) -> int:
    return sum([claim.status in ("confirmed", "rounded") for claim in claims])


def tally_of(signs: list[str], recomputed: int) -> Tally:
    """`signs` has the name of each claim's sign."""
    occurring = set(signs)
    by_sign = [(sign, signs.count(sign.name)) for sign in _SIGNS if sign.name in occurring]
    return Tally(len(signs), recomputed, tuple(by_sign))


def sign_of(claim: Claim) -> Sign:
    if claim.status == "refuted" and claim.baselined:
        return SIGNS["awaiting"]
    if claim.status in ("confirmed", "partial") and claim.false_on_purpose:
        return SIGNS["false"]
    if claim.status == "confirmed" and claim.untied:
        return SIGNS["untied"]
    return SIGNS[claim.status]


def anchors_of(owner: str, claims: Sequence[Claim]) -> list[str]:
    """An id for each claim of one file. Trials are listed together, under one heading."""
    # Unique among the items of a page, and much shorter than most ids.
    name = f"c:{crc32(owner.encode(errors='replace')):x}"
    return [
        ":trials" if claim.key.startswith("trials/") else f"{name}:{number}"
        for number, claim in enumerate(claims, 1)
    ]
