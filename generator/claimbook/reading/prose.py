"""Builds a text's tree from its spans and from one parse of the Markdown between them.

Whatever the Markdown parser would drop is put back into the tree, or is one of its flaws.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from claimbook.model import prose
from claimbook.model.prose import Paragraph, Plain, Tree
from claimbook.model.text import Code, FactLink, Flaw, Formula, ItemLink, Phrase, Span, Text, Words
from claimbook.reading import markdown, signs
from claimbook.reading.signs import FILLER

_MAX_DEPTH = 64
"""Deeper structure is flattened, so that nothing that walks a tree can overflow the stack."""
_REMEMBERED = 128
_LINE_START = "x "
"""Put before a line, it keeps the line from being a list or a heading."""
_WORDED = (ItemLink, Phrase)
_FILLED = re.compile(f"{FILLER}+")
_NUMBER = re.compile(r"\s*(\d{1,9})[.)]")

# Each alternative starts with one literal character, which lets the search skip ahead.
_MARKUP = re.compile(r"\*|_|`|\\|&|<|\||\t|\r|\][(:]|\n(?:[-+>#=~\d \n]|(?<= \n))")
_LOOKS_LIKE_A_FOOTNOTE = re.compile(r"(?<=[^\s\\])\[\^(?:\d+|[A-Za-z][\w-]{3,})\]")
_LINK_OR_DEFINITION = re.compile(r"\][(:]")
_UNDER_A_HEADER = re.compile(r"\n[ \t>]*+[-|:][-|: \t]*+\r?\n")
_STARS_IN_A_WORD = re.compile(r"\*(?<=[A-Za-z]\*)\**+[A-Za-z]")


def blocks(text: Text) -> Tree:
    """The tree of a statement, a step or any other text that may have paragraphs."""
    # A statement is asked for again, for search, after all the items of its page were written.
    return _statement(text) if text.key == "statement" else tree_of(text.value, text.spans)


@lru_cache(_REMEMBERED)
def _statement(text: Text) -> Tree:
    return tree_of(text.value, text.spans)


def tree_of(value: str, spans: tuple[Span, ...]) -> Tree:
    return _tree(value, Words(0, len(value), spans), inline=False)


def line(text: Text) -> Tree:
    """The tree of a title or a heading: one line, whatever it starts with."""
    return _tree(text.value, Words(0, len(text.value), text.spans), inline=True)


def alone(text: Text, span: Span) -> Tree:
    """The tree of one span, for a page whose other Markdown is left to MkDocs."""
    return _tree(text.value, Words(span.start, span.end, (span,)), inline=True)


def flaws(text: Text) -> Sequence[Flaw]:
    """The flaws of the text's tree. Most texts can have none, and are not parsed."""
    value = text.value
    may_have_any = (
        ("]" in value and ("[^" in value or _LINK_OR_DEFINITION.search(value)))
        or ("|" in value and _UNDER_A_HEADER.search(value))
        or ("*" in value and _STARS_IN_A_WORD.search(value))
    )
    return blocks(text).flaws if may_have_any else ()


def _tree(value: str, words: Words, *, inline: bool, depth: int = 0) -> Tree:
    # Bold words are the commonest markup, and are quick to see.
    needs_parser = ("*" in value and "**" in value) or ("[" in value and "[^" in value)
    if needs_parser or (nodes := _without_markup(value, words)) is None:
        return _parsed(value, words, inline=inline, depth=depth)
    if inline or not nodes:
        return Tree(nodes)
    return Tree([Paragraph(words.start, nodes[-1].end, nodes)])


def _without_markup(value: str, words: Words) -> list[Span] | None:
    """The quick way for most facts and steps, which are only plain words and simple spans."""
    nodes: list[Span] = []
    between = []
    start = words.start
    for span in words.spans:
        if type(span) is not Formula and (type(span) is Code or getattr(span, "words", None)):
            return None
        between.append(text := value[start : span.start])
        if text:
            nodes.append(Plain(start, span.start, text))
        nodes.append(span)
        start = span.end
    between.append(text := value[start : words.end].rstrip(" \n"))
    if text:
        nodes.append(Plain(start, start + len(text), text))
    return None if _MARKUP.search("\n" + FILLER.join(between)) else nodes


def _parsed(value: str, words: Words, *, inline: bool, depth: int) -> Tree:
    masked = _masked(value, words, inline=inline)
    builder = _Builder(value, words, masked, depth)
    builder.build()
    if builder.surplus_bars:
        first, masked = builder, signs.hidden(masked, builder.surplus_bars)
        builder = _Builder(value, words, masked, depth)
        builder.build()
        builder.flaws = sorted({*first.flaws, *builder.flaws}, key=lambda flaw: flaw.start)
    nodes = builder.children
    if inline:
        (paragraph,) = nodes
        assert isinstance(paragraph, Paragraph)
        return Tree(paragraph.children, builder.flaws)
    footnotes = sorted(builder.footnotes.values(), key=lambda footnote: footnote.number)
    return Tree(nodes, builder.flaws, footnotes)


def _masked(value: str, words: Words, *, inline: bool) -> str:
    """What the parser is shown. Apart from `_LINE_START`, it is as long as the words."""
    pieces = [_LINE_START] if inline else []
    shift = words.start - len(_LINE_START) * inline
    start = words.start
    brackets = []
    for span in words.spans:
        if type(span) is not Code:
            pieces += value[start : span.start], FILLER * (span.end - span.start)
            start = span.end
            # The brackets of `[F1, F2](a)` are not those of a Markdown link.
            if type(span) is FactLink and value[span.start] != "[" and value[start] == "]":
                brackets.append(start - shift)
    masked = "".join([*pieces, value[start : words.end]])
    if inline:
        masked = masked.replace("\n", " ").replace("\r", " ")
    literal = brackets + signs.literal_signs(masked)
    return signs.hidden(masked, literal) if literal else masked


class _Open(Struct, frozen=True, gc=False):
    """An element whose end the parser has not reached yet."""

    name: str
    details: Any
    start: int
    children: list[Span]


class _Builder:
    """Turns the parser's events into nodes, and puts each span in its place among them."""

    def __init__(self, value: str, words: Words, masked: str, depth: int) -> None:
        self.value = value
        self.words = words
        self.masked = masked
        self.depth = depth
        self.shift = words.end - len(masked)
        """Added to a position in `masked`, it gives the one in `value`."""
        self.waiting = [span for span in reversed(words.spans) if type(span) is not Code]
        """The spans that are not yet in the tree, the next one last."""
        self.children: list[Span] = []
        self.open: list[_Open] = []
        self.flaws: list[Flaw] = []
        self.surplus_bars: list[int] = []
        self.footnote_numbers: dict[str, int] = {}
        self.footnotes: dict[str, prose.Footnote] = {}

    def build(self) -> None:
        events = markdown.events(self.masked, self.shift)
        unseen = markdown.unused_definitions(self.masked, events, self.shift)[::-1]
        if "[^" in self.masked:
            self.match_footnotes(events)
        for name, details, start, end in markdown.with_runs(events):
            while unseen and unseen[-1][0] < (end if name == "End" else start):
                self.add_definition(*unseen.pop())
            if name == "Run":
                self.add_typed(max(start, self.words.start), end)
            elif name == "End":
                self.close(end)
            elif name in _LEAVES:
                _LEAVES[name](self, details, start, end)
            else:
                self.open.append(_Open(name, details, start, self.children))
                self.children = []
        while unseen:
            self.add_definition(*unseen.pop())
        self.add_spans_before(self.words.end)

    def match_footnotes(self, events: list[markdown.Event]) -> None:
        marks = {start: each for name, each, start, _ in events if name == "FootnoteReference"}
        labels = dict.fromkeys(map(markdown.label, marks.values()))
        self.footnote_numbers = {label: number for number, label in enumerate(labels, 1)}
        words = {start for name, details, start, _ in events if (name, details) == ("Text", "[")}
        for found in _LOOKS_LIKE_A_FOOTNOTE.finditer(self.masked):
            start, end = found.start() + self.shift, found.end() + self.shift
            if start in words:
                message = f"this text has no footnote `{found[0]}: ...`"
                self.flaws.append(Flaw(start, end, "footnote-unmatched", message))

    def add_footnote_mark(self, label: str, start: int, end: int) -> None:
        number = self.footnote_numbers[markdown.label(label)]
        self.children.append(prose.FootnoteMark(start, end, number))

    def footnote(self, element: _Open, end: int, inner: list[Span]) -> Sequence[Span]:
        """GitHub would drop one that no mark leads to. Here it stays, as it was typed."""
        start, label = element.start, markdown.label(element.details)
        head = self.masked.index("]:", start - self.shift) + self.shift + len("]:")
        if label in self.footnote_numbers and label not in self.footnotes:
            typed, number = self.value[start + 2 : head - 2], self.footnote_numbers[label]
            self.footnotes[label] = prose.Footnote(start, end, inner, typed, number)
            return [self.footnotes[label]]
        message = "no mark in this text leads to this footnote"
        self.flaws.append(Flaw(start, head, "footnote-unmatched", message))
        opening = Plain(start, head, f"{self.value[start:head]} ")
        if inner and isinstance(first := inner[0], Paragraph):
            return [Paragraph(start, first.end, [opening, *first.children]), *inner[1:]]
        return [Paragraph(start, head, [opening]), *inner]

    def add_text(self, text: str, start: int, end: int) -> None:
        if len(text) == end - start:
            self.add_typed(max(start, self.words.start), end)
        else:  # An entity, or the rest of a tab.
            self.children.append(Plain(start, end, text))

    def add_typed(self, start: int, end: int) -> None:
        """This range as the author typed it, with the spans in it."""
        value, children, waiting = self.value, self.children, self.waiting
        while waiting and waiting[-1].start < end:
            span = waiting.pop()
            if start < span.start:
                children.append(Plain(start, span.start, value[start : span.start]))
            children.append(span if type(span) is Formula else self.with_words(span))
            if start < span.end:
                start = span.end
        if start < end:
            children.append(Plain(start, end, value[start:end]))

    def add_spans_before(self, end: int) -> None:
        """Markdown shows nothing of a link's title, but no formula or link may go unseen."""
        while self.waiting and (span := self.waiting[-1]).start < end:
            self.children.append(Plain(span.start, span.start, " "))
            self.add_typed(span.start, span.end)

    def with_words(self, span: Span) -> Span:
        if not (isinstance(span, _WORDED) and span.words):
            return span
        inner = _tree(self.value, span.words, inline=True, depth=self.depth + len(self.open) + 1)
        self.flaws += inner.flaws
        return prose.Worded(span.start, span.end, inner.children, span)

    def add_definition(self, start: int, end: int) -> None:
        """`[Answer]: word` defines a link. If nothing uses that link, it was meant as text."""
        self.add_wrapped(Paragraph, start, end, start, end)

    def add_code(self, code: str, start: int, end: int) -> None:
        if FILLER in code:
            ticks = end - start - len(self.value[start:end].lstrip("`"))
            self.add_wrapped(prose.InlineCode, start, end, start + ticks, end - ticks)
        else:
            text = Plain(start, end, signs.restored(code))
            self.children.append(prose.InlineCode(start, end, [text]))

    def add_wrapped(self, kind: type[prose.Parent], start: int, end: int, *typed: int) -> None:
        outer, self.children = self.children, []
        self.add_typed(*typed)
        outer.append(kind(start, end, self.children))
        self.children = outer

    def close(self, end: int) -> None:
        element, inner = self.open.pop(), self.children
        self.children = element.children
        if self.open and self.depth + len(self.open) >= _MAX_DEPTH:
            self.children += inner
        else:
            self.children += _ELEMENTS[element.name](self, element, end, inner)
        if element.name in ("Link", "Image"):
            self.add_spans_before(end)

    def address(self, element: _Open, end: int, inner: list[Span]) -> Sequence[Span]:
        details, is_image = element.details, element.name == "Image"
        url = "mailto:" * (details["link_type"] == "Email") + signs.restored(details["dest_url"])
        if not prose.is_live(url):
            message = "this is read as a link, whose address is not allowed and is left out"
            self.flaw(element.start, end, message)
            return inner
        title = _FILLED.sub("…", signs.restored(details["title"]))
        return [(prose.Image if is_image else prose.Link)(element.start, end, inner, url, title)]

    def emphasis(self, element: _Open, end: int, inner: list[Span]) -> Sequence[Span]:
        kind, stars = (prose.Strong, 2) if element.name == "Strong" else (prose.Emphasis, 1)
        inside_a_word = signs.INSIDE_A_WORD.match
        if inside_a_word(self.value, element.start) and inside_a_word(self.value, end - stars):
            self.flaw(element.start, end, "these stars are read as emphasis, and are not shown")
        return [kind(element.start, end, inner)]

    def code_block(self, element: _Open, end: int, inner: list[Span]) -> Sequence[Span]:
        info = element.details["Fenced"] if isinstance(element.details, dict) else ""
        language, _, caption = _FILLED.sub("…", signs.restored(info)).partition(" ")
        return [prose.CodeBlock(element.start, end, inner, language, caption.strip())]

    def listing(self, element: _Open, end: int, inner: list[Span]) -> Sequence[Span]:
        """Markdown counts on from the first number, whatever the others are."""
        previous = expected = element.details
        for index, entry in enumerate(inner if expected is not None else ()):
            typed = _NUMBER.match(self.value, entry.start)
            number = int(typed[1]) if typed else expected
            if number not in (expected, previous) and isinstance(entry, prose.ListEntry):
                inner[index], expected = replace(entry, number=number), number
            previous, expected = number, expected + 1
        return [prose.Listing(element.start, end, inner, element.details)]

    def row(self, element: _Open, end: int, cells: list[Span]) -> Sequence[Span]:
        start, shift = element.start, self.shift
        if cells and self.masked[cells[-1].end - shift : end - shift].strip("| \t\r\n"):
            columns = len(self.open[-1].details)
            self.surplus_bars += signs.surplus_bars(
                self.masked, start - shift, end - shift, columns
            )
            message = f"this row has more cells than the header's {columns}, so some were joined"
            self.flaw(start, start + len(self.value[start:end].rstrip()), message)
        return [prose.Row(start, end, cells)]

    def cell(self, element: _Open, end: int, inner: list[Span]) -> Sequence[Span]:
        table, row = self.open[-2:]
        alignment = table.details[len(self.children)].lower().replace("none", "")
        return [prose.Cell(element.start, end, inner, row.name == "TableHead", alignment)]

    def flaw(self, start: int, end: int, message: str) -> None:
        self.flaws.append(Flaw(start, end, "markdown-lossy", message))


_Close = Callable[[_Builder, _Open, int, list[Span]], Sequence[Span]]


def _simply(kind: Callable[[int, int, list[Span]], Span]) -> _Close:
    return lambda _, element, end, inner: [kind(element.start, end, inner)]


def _heading(_: _Builder, element: _Open, end: int, inner: list[Span]) -> Sequence[Span]:
    return [prose.Heading(element.start, end, inner, int(element.details["level"][1]))]


def _quote(_: _Builder, element: _Open, end: int, inner: list[Span]) -> Sequence[Span]:
    start, kind = element.start, element.details
    return [prose.Alert(start, end, inner, kind) if kind else prose.Quote(start, end, inner)]


_ELEMENTS: dict[str, _Close] = {
    "Paragraph": _simply(Paragraph),
    "HtmlBlock": _simply(Paragraph),
    "Heading": _heading,
    "BlockQuote": _quote,
    "FootnoteDefinition": _Builder.footnote,
    "CodeBlock": _Builder.code_block,
    "List": _Builder.listing,
    "Item": _simply(partial(prose.ListEntry, number=None)),
    "Table": _simply(prose.Table),
    "TableHead": _Builder.row,
    "TableRow": _Builder.row,
    "TableCell": _Builder.cell,
    "Emphasis": _Builder.emphasis,
    "Strong": _Builder.emphasis,
    "Link": _Builder.address,
    "Image": _Builder.address,
}
_LEAVES: dict[str, Callable[[_Builder, Any, int, int], None]] = {
    "Code": _Builder.add_code,
    "FootnoteReference": _Builder.add_footnote_mark,
    "Text": _Builder.add_text,
    "Html": _Builder.add_text,
    "InlineHtml": _Builder.add_text,
    "HardBreak": lambda to, _, start, end: to.children.append(prose.LineBreak(start, end)),
    "Rule": lambda to, _, start, end: to.children.append(prose.Divider(start, end, ())),
}
