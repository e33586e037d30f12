"""The note behind a claim's sign: what was found, and the working."""

from collections.abc import Callable, Iterator
from html import escape

from claimbook.model.claim import Claim
from claimbook.model.item import Item
from claimbook.model.text import Mark
from claimbook.rendering.claims import Sign, sign_of
from claimbook.rendering.declarations import upright
from claimbook.rendering.edition import Edition
from claimbook.rendering.wording import LINKS, OBSTACLES, count
from claimbook.verdict import FAILING, Link, Working

_MOST_LINKS = 24
_MISMARKED = "Marked false, but not with exactly one false link"


class Notes:
    """Writes notes for readers. The checker's own messages are shown only in a preview.

    A note uses only inline elements, since a claim stands inside a paragraph.
    """

    def __init__(self, edition: Edition, link: Callable[[Item], str]) -> None:
        self._edition = edition
        self._link_to = link

    def signed(self, html: str, claim: Claim, anchor: str | None, marks: tuple[Mark, ...]) -> str:
        """The HTML of a formula or phrase, followed by the sign and the note of its claim."""
        sign = sign_of(claim)
        # A bare tick on `1+1=0` would mislead.
        plain = self._edition.typesetter.plain
        modulus = f"mod {escape(plain(claim.modulus))}" if claim.modulus else ""
        label = f"{sign.title}, {modulus}" if modulus else sign.title
        named = f' id="{anchor}"' if anchor else ""
        note = f"<b>{self._headline(claim, sign)}</b>{''.join(self._lines(claim, marks))}"
        return (
            f'<span class="cb-claim cb-{sign.name}"{named}>{html}'
            f'<button class="cb-sign" aria-label="{label}">{modulus}</button>'
            f'<span class="cb-note">{note}</span></span>'
        )

    def _formula(self, latex: str) -> str:
        """Nothing for a piece that can't be set alone, such as one side of a `\\left(`."""
        typesetter, shown = self._edition.typesetter, upright(latex)
        return "" if typesetter.problem(shown, False) else typesetter.mathml(shown, False)

    def _headline(self, claim: Claim, sign: Sign) -> str:
        is_mismarked = claim.status == "refuted" and claim.false_on_purpose
        headline = _MISMARKED if is_mismarked else sign.title
        if claim.modulus:
            headline += f", modulo {self._formula(claim.modulus)}"
        if claim.cases and claim.status == "tested":
            headline += f": held on {count(claim.cases, 'instance')}"
        elif claim.cases and sign.name in ("confirmed", "input"):
            headline += f", in {count(claim.cases, 'case')}"
        return headline

    def _lines(self, claim: Claim, marks: tuple[Mark, ...]) -> Iterator[str]:
        for mark in marks:
            if mark.kind == "for":
                yield f"<span>For {self._formula(mark.argument)}</span>"
        if any(link.holds is not None for link in claim.links):
            links = _worth_showing(claim.links)
            yield from (self._link(link, claim) for link in links)
            if len(claim.links) > len(links):
                yield f"<span>and {count(len(claim.links) - len(links), 'more link')}</span>"
            yield from map(self._working, claim.working)
        yield from (f"<span>{remark}</span>" for remark in self._remarks(claim))

    def _remarks(self, claim: Claim) -> Iterator[str]:
        if claim.witness:
            case = ", ".join(self._formula(f"{name}={value}") for name, value in claim.witness)
            is_false = any(link.holds is False for link in claim.links)
            yield f"{'It fails' if is_false else 'It is undecided'} for {case}."
        if claim.obstacle:
            yield OBSTACLES[claim.obstacle]
        if claim.status == "suspect":
            yield sign_of(claim).meaning
        if claim.untied:
            yield "It uses no input of the item."
        if claim.reason and claim.status == "skipped":
            yield escape(claim.reason)
        elif claim.reason and claim.status != "tested" and self._edition.preview:
            yield f"<small>In the preview only: {escape(claim.reason)}</small>"

    def _link(self, link: Link, claim: Claim) -> str:
        verdict = LINKS[link.status]
        if link.evidence:
            formulas = " and ".join(map(self._formula, link.evidence.formulas))
            verdict = escape(link.evidence.words).format(formulas)
        elif link.status == "tested" and link.reason:
            verdict = escape(link.reason)
        elif link.holds and (claim.cases or 0) > 1:
            verdict += " in each"  # The value would be that of one case only.
        elif link.computed and _adds_something(link):
            verdict += f": computed {self._formula(link.computed + link.in_decimals)}"
        return (
            f'<span class="cb-test cb-{link.status}">{self._formula(link.latex)}'
            f"<small>{verdict}</small></span>"
        )

    def _working(self, working: Working) -> str:
        declared = working.declared
        item = self._edition.library.items.get(declared.origin or "")
        values = ", ".join(map(self._formula, working.values))
        return (
            f'<span class="cb-working">{self._formula(declared.latex)}'
            f"<small>from {self._link_to(item) if item else 'the library'}</small>"
            f"{f'<small>with {values}</small>' if values else ''}</span>"
        )


def _adds_something(link: Link) -> bool:
    """An input is not computed, and a value that is written there already need not be repeated."""
    if link.status == "input":
        return False
    return link.status in FAILING or link.computed != link.written


def _worth_showing(links: tuple[Link, ...]) -> tuple[Link, ...]:
    """The first links of a long chain, and the first false one wherever it is."""
    false = [link for link in links[_MOST_LINKS:] if link.holds is False]
    return (*links[:_MOST_LINKS], *false[:1])
