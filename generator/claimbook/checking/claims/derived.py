"""Adds what following an item's algebra shows to what the exact checker could not decide."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from claimbook.algebra import Scope
from claimbook.checking.claims.arithmetics import Arithmetics
from claimbook.derivations import Followed, Occurrence, computes, follow
from claimbook.model.text import Formula, Text
from claimbook.reading.margins import with_margins
from claimbook.typesetting import LatexError, Typesetter
from claimbook.verdict import Link, Verdict

Derived = dict[tuple[Text, int], Followed]
"""What following the algebra found of each formula, by its text and its offset there."""

_OPEN_TO_EVIDENCE = ("unknown-name", "no-relation", "unsupported", "not-asserted")
_NOT_ORDINARY = frozenset({"false", "mod", "skip", "label", "let", "data"})
_NEW_TEXT = ". "


def derive(
    texts: Sequence[Text], scope: Scope, tex: Typesetter, arithmetics: Arithmetics
) -> Derived:
    """The texts are read as one, so that a solution is compared with its problem."""
    working = [text for text in texts if _has_working(text)]
    if not working or arithmetics.has_other_numbers:
        return {}
    places = list(_formulas(text for text in texts if text in working or text.key == "statement"))
    written = [Occurrence(_expanded(text, formula, tex), words) for text, formula, words in places]
    return {
        (places[number][0], places[number][1].start): followed
        for number, followed in follow(written, scope.declares).items()
    }


def _has_working(text: Text) -> bool:
    return "=" in text.value and any(
        computes(span.latex) for span in text.spans if type(span) is Formula and "=" in span.latex
    )


def _formulas(texts: Iterable[Text]) -> Iterator[tuple[Text, Formula, str]]:
    """Each with its text, and with the words since the formula before it."""
    for text in texts:
        end = 0
        for span in text.spans:
            if type(span) is Formula:
                yield text, span, _NEW_TEXT * (not end) + text.value[end : span.start]
                end = span.end


def _expanded(text: Text, formula: Formula, tex: Typesetter) -> str:
    if "=" not in formula.latex or any(mark.kind in _NOT_ORDINARY for mark in formula.marks):
        return ""
    try:
        return tex.expand(with_margins(formula.latex, text.value, formula))
    except LatexError:
        return ""


def with_evidence(exact: Verdict | None, followed: Followed) -> Verdict | None:
    """`exact` is none for a formula that is no claim by itself, such as `x=41`."""
    if exact and exact.obstacle not in _OPEN_TO_EVIDENCE:
        return exact
    decided = {_key(link): link for link in (exact.links if exact else ()) if link.holds}
    links = tuple(decided.get(_key(link), link) for link in followed.links)
    draft = replace(exact or Verdict("unchecked"), links=links)
    if suspect := next((link for link in links if link.status == "suspect"), None):
        return replace(draft, status="suspect", reason=suspect.reason, obstacle=None, missing=())
    tested = next((link for link in links if link.status == "tested"), None)
    if tested and followed.is_whole and all(link.holds for link in links):
        return replace(draft, status="tested", reason=tested.reason, obstacle=None, missing=())
    return replace(draft, status="partial") if exact and tested else exact


def _key(link: Link) -> str:
    return "".join(link.latex.split())
