"""References to numbered items and equations, and citations of works, as HTML."""

from collections.abc import Callable, Mapping
from html import escape
from urllib.parse import quote

from markupsafe import Markup
from msgspec import Struct

from claimbook.model.bibliography import Work
from claimbook.model.item import Item, Page
from claimbook.model.numbering import Target
from claimbook.model.text import Cite, EquationLink, Formula, ItemLink, Text
from claimbook.rendering.edition import Edition
from claimbook.rendering.routes import REFERENCES, Urls, anchor_of
from claimbook.typesetting.numbers import with_links, with_numbers, with_slots
from claimbook.typesetting.text import reference_words, shown_number


class Place(Struct, frozen=True):
    """Where a text is shown. It decides whether a reference can link within the same page."""

    owner: str = ""
    """The id of its item, page or category, from which its anchors are named."""
    is_whole: bool = False
    """All the owner's equations, and its list of references, are on the page too."""
    equations: Mapping[str, Target] = {}
    """Those of a hand-written page, by label."""


def equation_anchor(owner: str, label: str) -> str:
    return f"{anchor_of(owner)}:equation:{anchor_of(label)}" if owner else label


def work_anchor(owner: str, key: str) -> str:
    return f"{anchor_of(owner)}:work:{anchor_of(key)}"


def link_to(document: Item | Page, html: str, urls: Urls) -> str:
    """A link to a false statement is styled as one, since its title alone would mislead."""
    is_false = isinstance(document, Item) and document.is_false
    classes = "cb-ref cb-ref-false" if is_false else "cb-ref"
    return f'<a class="{classes}" href="{urls.of(document)}">{html}</a>'


class References:
    def __init__(self, edition: Edition, urls: Urls) -> None:
        self._edition = edition
        self._library = edition.library
        self._urls = urls

    def link(self, link: ItemLink | EquationLink, text: Text, place: Place, linked: bool) -> str:
        library = self._library
        target = place.equations.get(link.target) or library.referent(link, text)
        words = escape(reference_words(link, target, library))
        document = library.target(target.owner if target else link.target)
        if not linked or (document and not self._edition.shows(document)):
            return words
        if target and target.equation:
            is_here = not document or (place.is_whole and place.owner == document.id)
            page = "" if is_here or not document else self._urls.of(document)
            anchor = quote(equation_anchor(target.owner, link.target), safe=":~")
            return f'<a class="cb-cite" href="{page}#{anchor}">{words}</a>'
        if not document or isinstance(link, EquationLink):
            return words
        return link_to(document, words, self._urls)

    def formula(self, formula: Formula, text: Text, place: Place, linked: bool) -> tuple[str, str]:
        """Its MathML, with links and numbered rows, and the anchors and number to put beside it."""
        typesetter = self._edition.typesetter
        here = self._equations_in(formula, text, place)
        anchors = [equation_anchor(target.owner, label) for label, target in here.items()]
        beside = "".join(f'<span id="{escape(anchor)}"></span>' for anchor in anchors if linked)
        latex = with_slots(formula.latex, list(here))
        if typesetter.problem(latex, formula.display):
            return typesetter.mathml(formula.latex, formula.display), beside
        mathml = typesetter.mathml(latex, formula.display)
        numbers = [f"({escape(shown_number(each, self._library))})" for each in here.values()]
        mathml, of_no_row = with_numbers(mathml, numbers)
        if of_no_row:
            beside += f'<span class="cb-equation-number">{" ".join(of_no_row)}</span>'
        links = [self.link(each, text, place, linked) for each in formula.references]
        return with_links(mathml, links), beside

    def _equations_in(self, formula: Formula, text: Text, place: Place) -> dict[str, Target]:
        """The numbered equations that this formula holds, by their labels."""
        starts = [each.start for each in text.labelled]
        if formula.start not in starts:
            return {}
        known = place.equations
        if place.owner:
            known = self._library.numbering.equations.get(text.file.path, {})
        return {
            label: target
            for label, target in known.items()
            if (at := target.equation)
            and (at.key, at.rank) == (text.key, starts.index(formula.start))
        }

    def cite(self, cite: Cite, place: Place, linked: bool) -> str:
        parts = []
        for cited, words in zip(cite.works, self._library.bibliography.words(cite), strict=True):
            if not (linked and cited.key in self._edition.citers):
                parts.append(escape(words))
                continue
            here = f"#{work_anchor(place.owner, cited.key)}"
            href = here if place.is_whole else self.url(cited.key)
            parts.append(f'<a class="cb-cite" href="{href}">{escape(words)}</a>')
        return f"[{'; '.join(parts)}]"

    def url(self, key: str) -> str:
        """A work's place in the library's list, which says what cites it."""
        return f"{self._urls.to(REFERENCES)}#{work_anchor('', key)}"

    def work(self, work: Work) -> Markup:
        forms: dict[str, Callable[[str], str]] = {
            "plain": escape,
            "emphasis": lambda words: f"<cite>{escape(words)}</cite>",
            "formula": lambda latex: self._edition.typesetter.mathml(latex, False),
        }
        return Markup("".join(forms[part.style](part.text) for part in work.reference))
