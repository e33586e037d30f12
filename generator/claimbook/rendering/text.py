"""A text as HTML. It shows the very spans that were checked, and never splits a text again."""

from collections.abc import Callable
from html import escape
from typing import Any

from markupsafe import Markup
from msgspec import Struct

from claimbook.model.claim import Claim
from claimbook.model.item import Item, Page
from claimbook.model.text import (
    Code,
    FactLink,
    Flaw,
    Formula,
    ItemLink,
    Phrase,
    Span,
    StepLink,
    Text,
    Words,
)
from claimbook.rendering import markdown
from claimbook.rendering.claims import signed
from claimbook.rendering.edition import Edition
from claimbook.rendering.routes import Urls


class Scope(Struct, frozen=True):
    """What the spans of one item's or page's texts refer to."""

    claims: dict[tuple[str, int], Claim] = {}
    """By `Text.key` and `Span.start`."""
    anchors: dict[str, str] = {}
    """By fact label and step number."""
    linked: bool = True
    """False inside a link, which can hold neither another link nor a claim's button."""


UNLINKED = Scope(linked=False)
_GAPS = (" ", "\n")


class Prose:
    """Renders texts for the pages at one depth of the site."""

    def __init__(self, edition: Edition, urls: Urls) -> None:
        self.edition = edition
        self.urls = urls
        self._titles: dict[Item | Page, Markup] = {}
        self._links: dict[Item | Page, Markup] = {}
        self._spanless: dict[str, Markup] = {}
        self._in_title = False

    def block(self, text: Text, scope: Scope) -> str:
        whole = Words(0, len(text.value), text.spans)
        return _Passage(self, text, scope).render(whole, inline=False)

    def inline(self, text: Text, scope: Scope) -> Markup:
        if not text.spans:
            # The same sources and headings recur in item after item.
            if text.value not in self._spanless:
                self._spanless[text.value] = self._inline(text, scope)
            return self._spanless[text.value]
        return self._inline(text, scope)

    def _inline(self, text: Text, scope: Scope) -> Markup:
        whole = Words(0, len(text.value), text.spans)
        return Markup(_Passage(self, text, scope).render(whole, inline=True))

    def title(self, document: Item | Page) -> Markup:
        """A title that is fit to stand inside a link."""
        if self._in_title:  # Titles may name each other in a loop, and plain text ends it.
            return Markup.escape(self.edition.plain(document.title))
        if document not in self._titles:
            self._in_title = True
            try:
                self._titles[document] = self.inline(document.title, UNLINKED)
            finally:
                self._in_title = False
        return self._titles[document]

    def link(self, document: Item | Page) -> Markup:
        if document not in self._links:
            self._links[document] = Markup(self.link_on(self.title(document), document))
        return self._links[document]

    def short_link(self, item: Item) -> Markup:
        """A link by the item's short title, for the stops along a path."""
        return Markup(self.link_on(escape(self.edition.short_title(item)), item))

    def link_on(self, html: str, document: Item | Page) -> str:
        if not self.edition.shows(document):
            return html
        # Even its title can mislead, when that is all the reader sees of a false statement.
        false = isinstance(document, Item) and document.is_false
        classes = "cb-ref cb-ref-false" if false else "cb-ref"
        return f'<a class="{classes}" href="{self.urls.of(document)}">{html}</a>'


class _Passage:
    """One run of Markdown, and the holes in it."""

    __slots__ = ("html", "prose", "scope", "spans", "text")

    def __init__(self, prose: Prose, text: Text, scope: Scope) -> None:
        self.prose = prose
        self.text = text
        self.scope = scope
        self.spans: list[Span] = []
        self.html: list[str] = []

    def render(self, words: Words, *, inline: bool) -> str:
        value = self.text.value
        self.spans = [span for span in words.spans if type(span) is not Code]
        self.html = [_SPANS[type(span)](self, span) for span in self.spans]
        masked: list[str] = []
        start = words.start
        for index, span in enumerate(self.spans):
            masked += value[start : span.start], markdown.hole(index)
            start = span.end
            # The brackets of `[F1, F2](a)` are not those of a Markdown link.
            if type(span) is FactLink and value[span.start] != "[" and value.startswith("]", start):
                masked[-1] += "\\"
        masked.append(value[start : words.end])
        if markdown.has_reserved(value[words.start : words.end]):
            masked[::2] = map(markdown.without_reserved, masked[::2])
        return markdown.to_html("".join(masked), self, inline=inline)

    def unlinked(self, index: int) -> str:
        span = self.spans[index]
        return _SPANS[type(span)](_Passage(self.prose, self.text, UNLINKED), span)

    def plain(self, index: int) -> str:
        span = self.spans[index]
        if isinstance(span, Formula):
            return self.prose.edition.typesetter.plain(span.latex)
        return markdown.without_reserved(self.text.value[span.start : span.end])

    def formula(self, span: Formula) -> str:
        html = self.prose.edition.typesetter.mathml(span.latex, span.display)
        if span.display:
            html = f'<span class="cb-wide">{html}</span>'
            return f'<span class="cb-display">{self._claimed(html, span)}</span>'
        # Browsers would end a line between a formula and the bracket or comma that touches it.
        value = self.text.value
        if (
            value[span.start - 1 : span.start] in "(["
            or value[span.end : span.end + 1] not in _GAPS
        ):
            return f'<span class="cb-tie">{self._claimed(html, span)}</span>'
        return self._claimed(html, span) if self.scope.claims else html

    def phrase(self, span: Phrase) -> str:
        words = self._words(span.words, self.scope)
        return self._claimed(f'<span class="cb-words">{words}</span>', span)

    def item_link(self, span: ItemLink) -> str:
        target = self.prose.edition.library.target(span.target)
        if span.words:
            html = self._words(span.words, UNLINKED)
            return self.prose.link_on(html, target) if target and self.scope.linked else html
        if not target:
            return escape(span.target)
        return self.prose.link(target) if self.scope.linked else self.prose.title(target)

    def fact_link(self, span: FactLink) -> str:
        return self._cite(span.label, span)

    def step_link(self, span: StepLink) -> str:
        return self._cite(span.number, span)

    def typed(self, span: Span) -> str:
        return escape(self.text.value[span.start : span.end])

    def _cite(self, name: str, span: Span) -> str:
        anchor = self.scope.anchors.get(name)
        html = self.typed(span)
        return f'<a class="cb-cite" href="#{anchor}">{html}</a>' if anchor else html

    def _words(self, words: Words, scope: Scope) -> str:
        return _Passage(self.prose, self.text, scope).render(words, inline=True)

    def _claimed(self, html: str, span: Formula | Phrase) -> str:
        claim = self.scope.claims.get((self.text.key, span.start))
        return signed(html, claim, span.marks, self.prose.edition.typesetter) if claim else html


_SPANS: dict[type[Span], Callable[[_Passage, Any], str]] = {
    Formula: _Passage.formula,
    Phrase: _Passage.phrase,
    ItemLink: _Passage.item_link,
    FactLink: _Passage.fact_link,
    StepLink: _Passage.step_link,
    Flaw: _Passage.typed,
}
