"""The formulas, marked words and links of a hand-written page, each as HTML."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from msgspec.structs import replace

from claimbook.documents.labels import REFERENCE, Numbers, labels_in, numbers_of
from claimbook.documents.markdown import NOTHING
from claimbook.model.claim import Claim
from claimbook.model.manuscript import Manuscript, Passage
from claimbook.model.text import Flaw, Formula, ItemLink, Span
from claimbook.reading.prose import alone
from claimbook.reading.text import split_document
from claimbook.rendering.edition import Edition
from claimbook.rendering.text import UNLINKED, Prose, Referents
from claimbook.typesetting.text import plain_nodes


class Piece(NamedTuple):
    start: int
    end: int
    """With `start`, its place in the page's Markdown."""
    typed: str
    html: str
    unlinked: Callable[[], str]
    """The same for the inside of a link, which can hold no other link and no button."""
    plain: str


def pieces_of(
    page: Manuscript, claims: Mapping[Passage, Sequence[Claim]], prose: Prose
) -> Iterator[Piece]:
    """In order. What can't be typeset or linked is left out, and so stays as it was typed."""
    numbers = numbers_of(page)
    for passage in page.passages:
        scope = Referents({(passage.key, claim.start): claim for claim in claims[passage]})
        for span in passage.spans:
            if piece := _piece(passage, span, scope, prose, numbers):
                yield piece


def _piece(
    text: Passage, span: Span, scope: Referents, prose: Prose, numbers: Numbers
) -> Piece | None:
    def piece(end: int, html: str, unlinked: Callable[[], str], plain: str) -> Piece:
        first, last = text.places[span.start], text.places[end - 1] + 1
        return Piece(first, last, text.file.text[first:last], html, unlinked, plain)

    library, anchors = prose.edition.library, ""
    if isinstance(span, Flaw):
        found = REFERENCE.match(text.value, span.start)
        if not found or not (number := numbers.of(found["label"])):
            return None
        words = number if found["command"] == "ref" else f"({number})"
        link = f'<a href="#{quote(found["label"].strip(), safe=":")}">{escape(words)}</a>'
        return piece(found.end(), link, partial(escape, words), words)
    if isinstance(span, ItemLink) and not library.target(span.target):
        return None
    if isinstance(span, Formula):
        if span.latex == NOTHING:
            return piece(span.end, "", str, "")
        anchors = "".join(f'<span id="{escape(name)}"></span>' for name in labels_in(span.latex))
        span = replace(span, latex=numbers.shown(span.latex))
        if prose.edition.typesetter.problem(span.latex, span.display):
            return None
    nodes = [span] if isinstance(span, Formula) else alone(text, span).children
    is_display = isinstance(span, Formula) and span.display
    plain = "" if is_display else plain_nodes(text, nodes, library)
    html = anchors + prose.nodes(text, nodes, scope)
    return piece(span.end, html, partial(prose.nodes, text, nodes, UNLINKED), plain)


def plain_title(title: str, edition: Edition) -> str:
    """A title from `nav` or from front matter, with its formulas as escaped Unicode."""
    parts: list[str] = []
    done = 0
    for span in split_document(title) if "$" in title or "\\(" in title else ():
        if isinstance(span, Formula) and not edition.typesetter.problem(span.latex, False):
            parts += title[done : span.start], escape(edition.typesetter.plain(span.latex))
            done = span.end
    return "".join([*parts, title[done:]])
