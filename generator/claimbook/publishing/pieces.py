"""The formulas, marked words and links of a hand-written page, each as HTML."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from html import escape, unescape
from typing import NamedTuple

from msgspec.structs import replace

from claimbook.documents.labels import equations_of, with_references
from claimbook.documents.markdown import NOTHING
from claimbook.latex.labels import NOTE
from claimbook.model.claim import Claim
from claimbook.model.manuscript import Manuscript, Passage
from claimbook.model.text import Cite, EquationLink, Formula, ItemLink, Phrase, Span
from claimbook.reading.prose import alone
from claimbook.reading.text import split_document
from claimbook.rendering.edition import Edition
from claimbook.rendering.references import Place
from claimbook.rendering.routes import Urls
from claimbook.rendering.text import Prose, Referents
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
    """The page's pieces in order. What can't be typeset or linked stays as it was typed."""
    for passage in page.passages:
        yield from _pieces(page, passage, passage.spans, claims[passage], prose)


class Pointers(NamedTuple):
    """The spans of a page that show something of the library: a title, a number or a work."""

    page: Manuscript
    urls: Urls
    spans: list[tuple[Passage, Span]]

    @classmethod
    def of(cls, page: Manuscript, urls: Urls) -> "Pointers":
        spans = [(text, span) for text in page.passages for span in text.spans if _points(span)]
        return cls(page, urls, spans)

    def shown(self, edition: Edition) -> list[str]:
        """Their HTML, by which the preview tells whether the page is out of date."""
        prose = Prose(edition, self.urls)
        pieces = (_pieces(self.page, text, [span], (), prose) for text, span in self.spans)
        return ["".join(piece.html for piece in each) for each in pieces]


def _points(span: Span) -> bool:
    if isinstance(span, Formula):
        return bool(span.references or NOTE.search(span.latex))
    if isinstance(span, Phrase):
        return any(map(_points, span.words.spans))
    return isinstance(span, ItemLink | EquationLink | Cite)


def _pieces(
    page: Manuscript, passage: Passage, spans: Iterable[Span], claims: Iterable[Claim], prose: Prose
) -> Iterator[Piece]:
    place = Place(equations=equations_of(page))
    scope = Referents({(passage.key, claim.start): claim for claim in claims}, place=place)
    for span in spans:
        if type(span) is Formula:
            span = replace(span, latex=with_references(span, passage, page))
        if _can_be_shown(span, passage, place, prose.edition):
            yield _piece(passage, span, scope, prose)


def _can_be_shown(span: Span, text: Passage, place: Place, edition: Edition) -> bool:
    library = edition.library
    match span:
        case Formula():
            return not edition.typesetter.problem(span.latex, span.display)
        case Cite():
            return any(cited.key in library.bibliography.works for cited in span.works)
        case ItemLink() if library.target(span.target):
            return True
        case EquationLink() | ItemLink(shows="number" | "noun and number"):
            return span.target in place.equations or bool(library.referent(span, text))
    return isinstance(span, Phrase)


def _piece(text: Passage, span: Span, scope: Referents, prose: Prose) -> Piece:
    first, last = text.places[span.start], text.places[span.end - 1] + 1
    typed, library = text.file.text[first:last], prose.edition.library
    if isinstance(span, Formula) and span.latex == NOTHING:
        return Piece(first, last, typed, "", str, "")
    nodes = [span] if isinstance(span, Formula) else alone(text, span).children
    unlinked = partial(prose.nodes, text, nodes, Referents(linked=False, place=scope.place))
    if isinstance(span, EquationLink | ItemLink) and span.target in scope.place.equations:
        plain = unescape(unlinked())
    else:
        is_display = isinstance(span, Formula) and span.display
        plain = "" if is_display else plain_nodes(text, nodes, library)
    return Piece(first, last, typed, prose.nodes(text, nodes, scope), unlinked, plain)


def plain_title(title: str, edition: Edition) -> str:
    """A title from `nav` or from front matter, with its formulas as escaped Unicode."""
    parts: list[str] = []
    done = 0
    for span in split_document(title) if "$" in title or "\\(" in title else ():
        if isinstance(span, Formula) and not edition.typesetter.problem(span.latex, False):
            parts += title[done : span.start], escape(edition.typesetter.plain(span.latex))
            done = span.end
    return "".join([*parts, title[done:]])
