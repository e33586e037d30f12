"""The sign on a claim, and the note behind it that says what was computed."""

import re
from collections import Counter
from collections.abc import Sequence
from html import escape

from msgspec import Struct

from claimbook.model.claim import Claim
from claimbook.model.text import Mark
from claimbook.rendering.wording import count
from claimbook.typesetting import Typesetter
from claimbook.verdict import Link, Status


class Sign(Struct, frozen=True):
    """`name` picks the shape, in the style sheet."""

    name: str
    title: str
    tally: str
    """Follows a number."""
    meaning: str


_SIGNS = (
    Sign("confirmed", "Recomputed", "recomputed", "Every link holds, in exact arithmetic."),
    Sign(
        "untied",
        "Arithmetic only",
        "of them arithmetic only",
        "It holds, but uses no input of the item.",
    ),
    Sign("rounded", "Rounded", "rounded", "It holds at the digits shown."),
    Sign("false", "False on purpose", "false on purpose", "It is false, as its author says."),
    Sign("input", "Input", "given as input", "It restates the item's data; nothing is computed."),
    Sign("tested", "Tested", "tested", "It held on samples: evidence, not proof."),
    Sign("partial", "Partly recomputed", "in part", "Some links hold; the others are undecided."),
    Sign("suspect", "In doubt", "in doubt", "It may be a slip, but that is not certain."),
    Sign("unchecked", "Not checked", "not checked", "It could not be decided by computing."),
    Sign("skipped", "Skipped", "skipped", "Its author said why it is not checked."),
    Sign("awaiting", "False, awaiting review", "false, awaiting review", "A known fault."),
    Sign("refuted", "False", "false", "Recomputing gives something else."),
)
SIGNS = {sign.name: sign for sign in _SIGNS}
_LINK_WORDS: dict[Status, tuple[str, str]] = {
    "confirmed": ("holds", "confirmed"),
    "input": ("holds", "confirmed"),
    "rounded": ("holds at the digits shown", "rounded"),
    "suspect": ("in doubt", "suspect"),
    "refuted": ("false", "refuted"),
    "unchecked": ("undecided", "unchecked"),
}
_MOST_LINKS = 24

# Declarations and marks write `stationary(P)` and `not` bare, which TeX would set as products.
_BARE_WORD = re.compile(
    r"\\(?:text[a-z]*|math[a-z]+|operatorname\*?|begin|end)\s*\{[^{}]*\}|\\[A-Za-z]+|\\."
    r"|\b(?P<joint>and|or|where)\b|\b(?P<negation>not)\b|\b(?P<name>states\b|[a-z]{3,}(?=\())"
)
_WORD_FORMS = {
    "joint": r"\text{{ {} }}",
    "negation": r"\text{{{} }}",
    "name": r"\operatorname{{{}}}",
}


class Tally(Struct, frozen=True):
    """Claims counted by sign. Inputs are in the total, and never among the recomputed."""

    total: int
    recomputed: int
    by_sign: tuple[tuple[Sign, int], ...]

    @property
    def others(self) -> list[tuple[Sign, int]]:
        """What a reader should hear of, beside how many were recomputed."""
        return [entry for entry in self.by_sign if entry[0].name not in ("confirmed", "unchecked")]


def tally(claims: Sequence[Claim]) -> Tally:
    counts = Counter(sign_of(claim).name for claim in claims)
    return Tally(
        counts.total(),
        sum(claim.status == "confirmed" for claim in claims),
        tuple((sign, counts[sign.name]) for sign in _SIGNS if sign.name in counts),
    )


def sign_of(claim: Claim) -> Sign:
    if claim.status == "refuted" and claim.baselined:
        return SIGNS["awaiting"]
    if claim.status in ("confirmed", "partial") and claim.false_on_purpose:
        return SIGNS["false"]
    if claim.status == "confirmed" and claim.untied:
        return SIGNS["untied"]
    return SIGNS[claim.status]


def declaration(latex: str, typesetter: Typesetter) -> str:
    """A formula written for the checker, typeset for a reader."""
    return typesetter.mathml(_BARE_WORD.sub(_set_upright, latex), False)


def _set_upright(match: re.Match[str]) -> str:
    return _WORD_FORMS[match.lastgroup].format(match[0]) if match.lastgroup else match[0]


def signed(html: str, claim: Claim, marks: tuple[Mark, ...], typesetter: Typesetter) -> str:
    """Only spans, since a claim stands inside a paragraph."""
    sign = sign_of(claim)
    ranges = (declaration(mark.argument, typesetter) for mark in marks if mark.kind == "for")
    working = "".join(f"<span>For {cases}</span>" for cases in ranges) + _working(claim, typesetter)
    # A bare tick on `1+1=0` would mislead.
    modulus = f"mod {escape(typesetter.plain(claim.modulus))}" if claim.modulus else ""
    label = f"{sign.title}, {modulus}" if modulus else sign.title
    return (
        f'<span class="cb-claim cb-{sign.name}">{html}'
        f'<button class="cb-sign" aria-label="{label}">{modulus}</button>'
        f'<span class="cb-note"><b>{_headline(claim, sign, typesetter)}</b>{working}</span>'
        "</span>"
    )


def _headline(claim: Claim, sign: Sign, typesetter: Typesetter) -> str:
    mismarked = claim.status == "refuted" and claim.false_on_purpose
    headline = "Marked false, but not with exactly one false link" if mismarked else sign.title
    if claim.modulus:
        headline += f", modulo {declaration(claim.modulus, typesetter)}"
    if claim.cases and claim.status == "tested":
        headline += f": held on {count(claim.cases, 'instance')}"
    elif claim.cases and sign.name in ("confirmed", "input"):
        headline += f", in {count(claim.cases, 'case')}"
    return headline


def _working(claim: Claim, typesetter: Typesetter) -> str:
    decided = any(link.holds is not None for link in claim.links)
    links = _worth_showing(claim.links) if decided else ()
    lines = [_link(link, claim, typesetter) for link in links]
    if decided and len(claim.links) > len(links):
        lines.append(f"<span>and {count(len(claim.links) - len(links), 'more link')}</span>")
    if claim.computed and not claim.cases and not any(link.computed for link in links):
        lines.append(f"<span>Computed: {declaration(claim.computed, typesetter)}</span>")
    reason = claim.reason or next((link.reason for link in claim.links if link.reason), None)
    if reason and all(link.holds is not None or link.reason != reason for link in links):
        lines.append(f"<span>{escape(reason)}</span>")
    if claim.untied:
        lines.append("<span>It uses no input of the item.</span>")
    return "".join(lines)


def _worth_showing(links: tuple[Link, ...]) -> tuple[Link, ...]:
    """The first links of a long chain, and the first false one wherever it is."""
    false = [link for link in links[_MOST_LINKS:] if link.holds is False]
    return (*links[:_MOST_LINKS], *false[:1])


def _link(link: Link, claim: Claim, typesetter: Typesetter) -> str:
    verdict, sign = _LINK_WORDS[link.status]
    if link.holds is None and link.reason:
        verdict += f": {escape(link.reason)}"
    elif link.holds and (claim.cases or 0) > 1:
        verdict += " in each"  # The value would be that of one case only.
    elif link.computed:
        verdict += f": computed {declaration(link.computed + link.in_decimals, typesetter)}"
    return (
        f'<span class="cb-test cb-{sign}">{declaration(link.latex, typesetter)}'
        f"<small>{verdict}</small></span>"
    )
