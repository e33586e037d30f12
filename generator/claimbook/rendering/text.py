"""A text's tree as HTML. Its leaves are the very spans that were checked."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape
from typing import Any
from urllib.parse import quote

from markupsafe import Markup
from msgspec import Struct

from claimbook.model import prose as tree
from claimbook.model.claim import Claim
from claimbook.model.item import Item, Page
from claimbook.model.prose import Plain
from claimbook.model.text import (
    Cite,
    EquationLink,
    FactLink,
    Flaw,
    Formula,
    ItemLink,
    Phrase,
    Span,
    StepLink,
    Text,
)
from claimbook.reading import diagrams
from claimbook.reading.prose import blocks, line
from claimbook.rendering import pictures
from claimbook.rendering.code import lean
from claimbook.rendering.drawings import drawing
from claimbook.rendering.edition import Edition
from claimbook.rendering.notes import Notes
from claimbook.rendering.references import Place, References, link_to
from claimbook.rendering.routes import Urls, anchor_of
from claimbook.typesetting.text import plain_nodes


class Referents(Struct, frozen=True):
    """What the spans of one item's or page's texts refer to."""

    claims: dict[tuple[str, int], Claim] = {}
    """By `Text.key` and `Span.start`."""
    anchors: dict[str, str] = {}
    """By fact label and step number."""
    claim_anchors: dict[tuple[str, int], str] = {}
    linked: bool = True
    """False inside a link, which can hold neither another link nor a claim's button."""
    place: Place = Place()


UNLINKED = Referents(linked=False)
_GAPS = " \n"
_TIE, _END_TIE = "<cb-tie>", "</cb-tie>"
"""No line breaks between what stands in this element and the characters that touch it."""
_ENDING = re.compile(r"-(?:\w{1,3}\b)?")
_REMEMBERED = 2500
_BEFORE_AN_EXPONENT = re.compile(r"[\d$})\]]")
"""After one of these, a bare raised number would be read as a power, or as more digits."""
_FIRST_HEADING = 3
"""The level of a text's top headings: an item's title is `h1`, and its parts have `h2`."""


class Prose:
    """Renders texts for the pages at one depth of the site."""

    def __init__(self, edition: Edition, urls: Urls, titles: "Prose | None" = None) -> None:
        """`titles` is another renderer for the same depth, whose rendered titles are reused."""
        self.edition = edition
        self.urls = urls
        self._title: Callable[[Item | Page], Markup] = (
            titles._title if titles else lru_cache(_REMEMBERED)(self._render_title)
        )
        self.link = lru_cache(_REMEMBERED)(self._link)
        self.short_link = lru_cache(_REMEMBERED)(self._short_link)
        self._spanless: dict[str, Markup] = {}
        self._in_title = False
        self.notes = Notes(edition, self.short_link)
        self.references = References(edition, urls)

    def block(self, text: Text, scope: Referents) -> str:
        parsed, writer = blocks(text), _Writer(self, text, scope)
        html = writer.write(parsed.children)
        return html + writer.footnotes(parsed.footnotes) if parsed.footnotes else html

    def inline(self, text: Text, scope: Referents) -> Markup:
        if not text.spans and scope.linked and "![" not in text.value:
            # The same sources and headings recur in item after item.
            if text.value not in self._spanless:
                if len(self._spanless) == _REMEMBERED:
                    self._spanless.clear()
                self._spanless[text.value] = self._inline(text, scope)
            return self._spanless[text.value]
        return self._inline(text, scope)

    def _inline(self, text: Text, scope: Referents) -> Markup:
        return Markup(_Writer(self, text, scope).write(line(text).children))

    def nodes(self, text: Text, nodes: Sequence[Span], scope: Referents) -> str:
        """A part of a text, for a hand-written page."""
        return _Writer(self, text, scope).write(nodes)

    def title(self, document: Item | Page) -> Markup:
        """A title that is fit to stand inside a link."""
        if self._in_title:  # Titles may link each other in a loop, which plain text breaks.
            return Markup.escape(self.edition.plain(document.title))
        return self._title(document)

    def _render_title(self, document: Item | Page) -> Markup:
        self._in_title = True
        try:
            return self.inline(document.title, UNLINKED)
        finally:
            self._in_title = False

    def _link(self, document: Item | Page) -> Markup:
        return Markup(self.link_on(self.title(document), document))

    def _short_link(self, item: Item) -> Markup:
        """A link by the item's short title, for the stops along a path."""
        return Markup(self.link_on(escape(self.edition.short_title(item)), item))

    def link_on(self, html: str, document: Item | Page) -> str:
        """The HTML as a link, or as it is if the document is a draft that the site leaves out."""
        if not self.edition.shows(document):
            return html
        return link_to(document, html, self.urls)


class _Writer:
    """Writes the nodes of one text. Each method gives the HTML of one kind of node."""

    __slots__ = ("has_endings", "mathml", "may_refer", "prose", "scope", "text")

    def __init__(self, prose: Prose, text: Text, scope: Referents) -> None:
        self.prose = prose
        self.text = text
        self.scope = scope
        self.mathml = prose.edition.typesetter.mathml
        self.may_refer = "ref" in text.value or r"\label" in text.value
        self.has_endings = "$-" in text.value

    def write(self, nodes: Sequence[Span]) -> str:
        parts = []
        for node in nodes:
            if type(node) is not Plain:
                parts.append(_WRITERS[type(node)](self, node))
            elif "&" in (words := node.text) or "<" in words or ">" in words:
                parts.append(escape(words, quote=False))
            else:
                parts.append(words)
        if self.has_endings:
            _tie_endings(parts)
        return "".join(parts)

    def unlinked(self, nodes: Sequence[Span]) -> str:
        scope = Referents(linked=False, place=self.scope.place)
        return _Writer(self.prose, self.text, scope).write(nodes)

    def formula(self, span: Formula) -> str:
        latex, scope = span.latex, self.scope
        if self.may_refer and (r"\label" in latex or span.references):
            html, beside = self.prose.references.formula(span, self.text, scope.place, scope.linked)
        else:
            html, beside = self.mathml(latex, span.display), ""
        if span.display:
            html = f'<span class="cb-wide">{html}</span>'
            return f'<span class="cb-display">{self._claimed(html, span)}{beside}</span>'
        start, end = span.start, span.end
        if scope.claims and (self.text.key, start) in scope.claims:
            html = self._claimed(html, span)
        # Browsers would end a line between a formula and the bracket or comma that touches it.
        value = self.text.value
        is_inside = start > 0 and end < len(value)
        if is_inside and value[end] in _GAPS and value[start - 1] not in "([":
            return html
        return f"{_TIE}{html}{_END_TIE}"

    def worded(self, node: tree.Worded) -> str:
        if isinstance(node.span, Phrase):
            words = self.write(node.children)
            return self._claimed(f'<span class="cb-words">{words}</span>', node.span)
        target = self.prose.edition.library.target(node.span.target)
        html = self.unlinked(node.children)
        return self.prose.link_on(html, target) if target and self.scope.linked else html

    def reference(self, span: ItemLink | EquationLink) -> str:
        return self.prose.references.link(span, self.text, self.scope.place, self.scope.linked)

    def cite(self, span: Cite) -> str:
        if not self.prose.edition.library.bibliography.file:
            return self.typed(span)
        return self.prose.references.cite(span, self.scope.place, self.scope.linked)

    def footnote_mark(self, node: tree.FootnoteMark) -> str:
        words, anchor = str(node.number), self._footnote_anchor(node.number)
        if _BEFORE_AN_EXPONENT.match(self.text.value, node.start - 1):
            words = f"[{words}]"
        if self.scope.linked:
            words = f'<a class="cb-cite" href="#{anchor}" role="doc-noteref">{words}</a>'
        return f'<sup class="cb-footnote-mark" id="{anchor}:{node.start}">{words}</sup>'

    def footnotes(self, footnotes: Sequence[tree.Footnote]) -> str:
        """The list that follows the text. Each footnote links back to its first mark."""
        nodes = reversed(tree.walk(blocks(self.text).children))
        marks = {node.number: node.start for node in nodes if type(node) is tree.FootnoteMark}
        entries = []
        for each in footnotes:
            anchor = self._footnote_anchor(each.number)
            href = f"#{anchor}:{marks[each.number]}"
            back = f'<a class="cb-footnote-back" href="{href}" aria-label="Back to the text">↑</a>'
            entries.append(f'<li id="{anchor}">{self.write(each.children)}{back}</li>\n')
        return f'<ol class="cb-footnotes">{"".join(entries)}</ol>\n'

    def _footnote_anchor(self, number: int) -> str:
        return f"{anchor_of(self.scope.place.owner)}:{anchor_of(self.text.key)}:note-{number}"

    def alert(self, node: tree.Alert) -> str:
        opening = f'<div class="cb-alert cb-alert-{node.kind.lower()}" role="note">'
        return f"{opening}<p>{node.kind}</p>{self.write(node.children)}</div>\n"

    def item_link(self, span: ItemLink) -> str:
        if span.shows != "title":
            return self.reference(span)
        target = self.prose.edition.library.target(span.target)
        if not target:
            return escape(span.target)
        return self.prose.link(target) if self.scope.linked else self.prose.title(target)

    def fact_link(self, span: FactLink) -> str:
        return self._link_in_proof(span.label, span)

    def step_link(self, span: StepLink) -> str:
        return self._link_in_proof(span.number, span)

    def typed(self, span: Span) -> str:
        return escape(self.text.value[span.start : span.end])

    def link(self, node: tree.Link) -> str:
        return self._anchor(node, self.unlinked(node.children))

    def image(self, node: tree.Image) -> str:
        """A page asks no other host for anything, so an image from elsewhere is only linked."""
        words = escape(plain_nodes(self.text, node.children, self.prose.edition.library))
        if tree.is_elsewhere(node.url):
            return self._anchor(node, self.unlinked(node.children) or escape(node.url))
        picture = self.prose.edition.library.pictures.get((self.text.file.path, node.url))
        if not picture or picture.problem:
            return self.typed(node)
        source = self.prose.urls.root + pictures.path_of(picture)
        alone = " cb-alone" if _has_a_line_to_itself(node, self.text.value) else ""
        return f'<img class="cb-picture{alone}" src="{source}" alt="{words}"{_title(node)}>'

    def heading(self, node: tree.Heading) -> str:
        level = min(node.level - _top_level(self.text) + _FIRST_HEADING, 6)
        return f"<h{level}>{self.write(node.children)}</h{level}>\n"

    def code_block(self, node: tree.CodeBlock) -> str:
        source = [child.text for child in node.children if type(child) is Plain]
        if node.language in ("lean", "lean4") and len(source) == len(node.children):
            html = str(lean("".join(source)))
        else:
            html = f"<pre><code>{self.write(node.children)}</code></pre>"
        if node.caption:
            html = f'<p class="cb-quiet"><code>{escape(node.caption)}</code></p>{html}'
        if node.language in diagrams.LANGUAGES:
            library = self.prose.edition.library
            image = drawing(diagrams.diagram_of(self.text, node, library.settings.macros), library)
            summary = "TikZ source" if image else "Diagram, as TikZ source"
            html = f'{image}<details class="cb-fold"><summary>{summary}</summary>{html}</details>'
        return html + "\n"

    def listing(self, node: tree.Listing) -> str:
        tag = "ul" if node.first is None else "ol"
        start = "" if node.first in (None, 1) else f' start="{node.first}"'
        return f"<{tag}{start}>\n{self.write(node.children)}</{tag}>\n"

    def list_entry(self, node: tree.ListEntry) -> str:
        value = "" if node.number is None else f' value="{node.number}"'
        return f"<li{value}>{self.write(node.children)}</li>\n"

    def table(self, node: tree.Table) -> str:
        head, body = self.write(node.children[:1]), self.write(node.children[1:])
        rows = f"<thead>{head}</thead><tbody>{body}</tbody>"
        return f'<div class="cb-wide"><table class="cb-table">{rows}</table></div>\n'

    def cell(self, node: tree.Cell) -> str:
        tag = "th" if node.is_header else "td"
        style = f' style="text-align: {node.alignment}"' if node.alignment else ""
        return f"<{tag}{style}>{self.write(node.children)}</{tag}>"

    def _anchor(self, node: tree.Address, html: str) -> str:
        return f'<a href="{_url(node)}"{_title(node)}>{html}</a>' if self.scope.linked else html

    def _link_in_proof(self, name: str, span: Span) -> str:
        anchor = self.scope.anchors.get(name)
        html = self.typed(span)
        return f'<a class="cb-cite" href="#{anchor}">{html}</a>' if anchor else html

    def _claimed(self, html: str, span: Formula | Phrase) -> str:
        place = self.text.key, span.start
        if not (claim := self.scope.claims.get(place)):
            return html
        return self.prose.notes.signed(html, claim, self.scope.claim_anchors.get(place), span.marks)


def _tie_endings(parts: list[str]) -> None:
    """The hyphen of `$n$-dimensional`, and all the ending of `$n$-th`, stay with the formula."""
    for index, part in enumerate(parts):
        is_after_a_formula = part[:1] == "-" and index > 0 and parts[index - 1].startswith(_TIE)
        if is_after_a_formula and (ending := _ENDING.match(part)):
            parts[index - 1] = f"{parts[index - 1].removesuffix(_END_TIE)}{ending[0]}{_END_TIE}"
            parts[index] = part[ending.end() :]


def _has_a_line_to_itself(node: Span, value: str) -> bool:
    before, after = value[: node.start].rpartition("\n")[2], value[node.end :].partition("\n")[0]
    return not (before + after).strip(" \t>")


def _url(node: tree.Address) -> str:
    return escape(quote(node.url, safe="!#$%&'*+(),/:;=?@^"))


def _title(node: tree.Address) -> str:
    return f' title="{escape(node.title)}"' if node.title else ""


@lru_cache(maxsize=1)
def _top_level(text: Text) -> int:
    """The level of the text's highest heading: 2, if it has `##` and `###`."""
    nodes = tree.walk(blocks(text).children)
    return min(node.level for node in nodes if isinstance(node, tree.Heading))


_Write = Callable[[_Writer, Any], str]


def _between(opener: str, closer: str) -> _Write:
    return lambda writer, node: f"{opener}{writer.write(node.children)}{closer}"


_WRITERS: dict[type[Span], _Write] = {
    Formula: _Writer.formula,
    ItemLink: _Writer.item_link,
    EquationLink: _Writer.reference,
    Cite: _Writer.cite,
    FactLink: _Writer.fact_link,
    StepLink: _Writer.step_link,
    Flaw: _Writer.typed,
    tree.Worded: _Writer.worded,
    tree.LineBreak: lambda writer, node: "<br />\n",
    tree.Emphasis: _between("<em>", "</em>"),
    tree.Strong: _between("<strong>", "</strong>"),
    tree.InlineCode: _between("<code>", "</code>"),
    tree.Link: _Writer.link,
    tree.Image: _Writer.image,
    tree.Paragraph: _between("<p>", "</p>\n"),
    tree.Heading: _Writer.heading,
    tree.Quote: _between("<blockquote>\n", "</blockquote>\n"),
    tree.Alert: _Writer.alert,
    tree.FootnoteMark: _Writer.footnote_mark,
    tree.Footnote: lambda writer, node: "",
    tree.Divider: lambda writer, node: "<hr />\n",
    tree.CodeBlock: _Writer.code_block,
    tree.Listing: _Writer.listing,
    tree.ListEntry: _Writer.list_entry,
    tree.Table: _Writer.table,
    tree.Row: _between("<tr>", "</tr>\n"),
    tree.Cell: _Writer.cell,
}
