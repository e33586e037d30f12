"""A text's tree as LaTeX. Only its formulas and its TikZ fences are TeX; all else is escaped."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from claimbook.exporting import tables
from claimbook.exporting.contents import Contents, Counters
from claimbook.exporting.equations import EquationNumbers, targets_of
from claimbook.exporting.escaping import address, code, escaped, guarded, label, option
from claimbook.exporting.formulas import Formulas
from claimbook.exporting.output import Notes
from claimbook.exporting.pictures import NotPrintable, printable
from claimbook.latex.rewriting import LatexError
from claimbook.model import prose as tree
from claimbook.model.item import Item, Page
from claimbook.model.text import (
    REFERENCE,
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
from claimbook.rendering.claims import sign_of
from claimbook.rendering.declarations import upright
from claimbook.rendering.edition import Edition
from claimbook.rendering.wording import KINDS
from claimbook.texlive.tikz import tikz_of
from claimbook.typesetting.text import plain_nodes, reference_words

_DEEPEST_LIST = 3
"""LaTeX allows six levels of lists, but a step or a footnote may have used some already."""
# These placeholders are lone surrogates, which no text that was read from a file can hold.
_SLOT = "\ud801"
"""Keeps the place of a reference while its formula is rewritten."""
_START, _END = "\ud802", "\ud803"
"""They mark the ends of a display until the empty lines around it have been removed."""
_GAP = re.compile(r"\n\s*\n")
# An empty line would start a paragraph, though a display belongs to the sentence around it.
_AROUND_A_DISPLAY = re.compile(rf"(?<=\S)\s+(?={_START})|(?<={_END})\s+(?=[a-z])")
_DOUBTS = ("false", "awaiting", "refuted", "suspect")
"""The signs that a reader on paper must not miss."""


class Prose:
    """Writes the texts of one export."""

    def __init__(self, edition: Edition, contents: Contents, notes: Notes) -> None:
        self.edition, self.library = edition, edition.library
        self.contents, self.notes = contents, notes
        self.counters = Counters()
        self.formulas = Formulas(self.library.settings.macros)
        self.numbers = EquationNumbers(self.library, contents, self.counters, self.formulas)
        self.claims = {
            (claim.position.file, claim.key, claim.start): claim
            for claim in edition.claims([*contents.pages, *contents.places])
        }
        self.footnotes = 0

    def block(self, text: Text) -> str:
        """A text with paragraphs, lists and tables. It can follow a heading on the same line."""
        parsed = blocks(text)
        nodes = [node for node in parsed.children if type(node) is not tree.Footnote]
        tex = _Writer(self, text, parsed.footnotes).blocks(nodes)
        return self.notes.mark(text.position()) + _after_heading(nodes, tex)

    def inline(self, text: Text) -> str:
        return _Writer(self, text).blocks(line(text).children).strip()

    def title(self, text: Text) -> str:
        """A text without links, labels or notes, so that it can stand in a heading or a link."""
        return _Writer(self, text, linked=False).write(line(text).children).strip()

    def mention(self, document: Item | Page) -> str:
        """Its title and, since paper has no links, its number."""
        title = rf"\titled{{{self.title(document.title)}}}"
        if not self.contents.has(document):
            is_false = isinstance(document, Item) and document.is_false
            return f"{title} (a false statement)" if is_false else title
        noun = KINDS[document.kind].name if isinstance(document, Item) else "Chapter"
        return rf"{title} ({noun}~\ref{{{label(document.id)}}})"

    def cite(self, key: str, locator: str = "") -> str:
        self.notes.works.add(key)
        return rf"\cite{option(locator)}{{{label(key)}}}"


def _after_heading(nodes: Sequence[Span], tex: str) -> str:
    """A list or a table would otherwise start on the heading's own line, or above it."""
    is_set_off = nodes and isinstance(nodes[0], tree.Block) and type(nodes[0]) is not tree.Paragraph
    return "\\leavevmode\n" + tex if is_set_off else guarded(tex)


class _Writer:
    """Writes the nodes of one text. Each method gives the LaTeX of one kind of node."""

    def __init__(
        self, prose: Prose, text: Text, footnotes: Sequence[tree.Footnote] = (), linked: bool = True
    ) -> None:
        self.prose, self.text, self.linked = prose, text, linked
        self.library, self.notes = prose.library, prose.notes
        self._footnotes = footnotes
        self._footnote_labels: dict[int, str] = {}
        self._depth = 0
        self._waiting: list[tree.Footnote] | None = None
        """The footnotes that must be written after the present box. It is None outside a box."""

    def write(self, nodes: Sequence[Span]) -> str:
        return "".join([_WRITERS[type(node)](self, node) for node in nodes])

    def blocks(self, nodes: Sequence[Span]) -> str:
        tex = _GAP.sub("\n\n", self.write(nodes).strip("\n"))
        return _AROUND_A_DISPLAY.sub("\n", tex).replace(_START, "").replace(_END, "")

    def boxed(self, write: Callable[[], str]) -> str:
        """LaTeX loses footnotes inside a table, a heading or a footnote, so they come after it."""
        if self._waiting is not None:
            return write()
        waiting: list[tree.Footnote] = []
        self._waiting = waiting
        tex = write()
        for footnote in waiting:  # The list grows if a footnote has a footnote.
            tex += f"\\stepcounter{{footnote}}\\footnotetext{{{self._footnote(footnote)}}}"
        self._waiting = None
        return tex

    def unlinked(self, nodes: Sequence[Span]) -> str:
        linked, self.linked = self.linked, False
        tex = self.write(nodes)
        self.linked = linked
        return tex

    def typed(self, span: Span) -> str:
        return escaped(self.text.value[span.start : span.end])

    def formula(self, span: Formula) -> str:
        formulas = self.prose.formulas
        mark = self.notes.mark(self.text.position(span.start))
        # Only what the site can typeset is handed to TeX, even if the baseline accepts the rest.
        if not formulas.typesetter.problem(span.latex, span.display):
            with suppress(LatexError):
                return self._typeset(span, mark)
        return rf"\texttt{{{escaped(span.latex)}}}"

    def _typeset(self, span: Formula, mark: str) -> str:
        formulas, numbers = self.prose.formulas, self.prose.numbers
        targets = targets_of(span, self.text, self.library)
        links = [self.reference(each) for each in span.references]
        latex = REFERENCE.sub(lambda _: r"\text{" + _SLOT + "}", span.latex)
        if span.display and self.linked and self._waiting is None:
            # Within a paragraph, no empty line may follow either.
            ending = "" if self.text.value[span.end : span.end + 1] == "\n" else "\n"
            display = formulas.display(latex, partial(numbers.of_row, targets)) + self._doubt(span)
            tex = f"\n{_START}{mark}{display}{_END}{ending}"
        else:
            tex = formulas.inline(latex)
            if self.linked:
                # In a table or a footnote a display is set in the line, and its numbers after it.
                tex = mark + tex + self._doubt(span) + numbers.in_line(targets.values())
        for link in links:
            tex = tex.replace(_SLOT, link, 1)
        return tex

    def _doubt(self, span: Formula | Phrase) -> str:
        """A note after a claim that is false or in doubt, or that holds only modulo a number."""
        claim = self.prose.claims.get((self.text.file.path, self.text.key, span.start))
        if not (claim and self.linked):
            return ""
        words = [sign.tally] if (sign := sign_of(claim)).name in _DOUBTS else []
        if claim.modulus:
            words.append(f"modulo {self.prose.formulas.inline(upright(claim.modulus))}")
        return rf"\claimnote{{{', '.join(words)}}}" if words else ""

    def worded(self, node: tree.Worded) -> str:
        if isinstance(node.span, Phrase):
            return self.write(node.children) + self._doubt(node.span)
        target, words = self.library.target(node.span.target), self.unlinked(node.children)
        if target and self.linked and self.prose.contents.has(target):
            return rf"\hyperref[{label(target.id)}]{{{words}}}"
        return words

    def item_link(self, span: ItemLink) -> str:
        if span.shows != "title":
            return self.reference(span)
        target = self.library.target(span.target)
        if target and self.linked:
            return self.prose.mention(target)
        return escaped(plain_nodes(self.text, [span], self.library))

    def reference(self, link: ItemLink | EquationLink) -> str:
        target = self.library.referent(link, self.text)
        name = self.prose.contents.label_of(target) if target else None
        if not (target and name):
            words = escaped(reference_words(link, target, self.library))
            owner = self.library.target(target.owner) if target and target.equation else None
            is_foreign = owner and owner.file is not self.text.file
            return words + (f" of {self.prose.mention(owner)}" if owner and is_foreign else "")
        shows_noun = isinstance(link, ItemLink) and link.shows != "number"
        bracketed = isinstance(link, EquationLink) or (shows_noun and target.equation)
        number = rf"\eqref{{{name}}}" if bracketed else rf"\ref{{{name}}}"
        return f"{target.noun}~{number}" if shows_noun else number

    def cite(self, span: Cite) -> str:
        bibliography = self.library.bibliography
        known = [cited for cited in span.works if cited.key in bibliography.works]
        if len(known) < len(span.works):
            return self.typed(span)
        if len(known) == 1 and not known[0].before and self.linked:
            return self.prose.cite(known[0].key, escaped(known[0].locator))
        self.notes.works.update(cited.key for cited in known)
        return escaped(f"[{'; '.join(bibliography.words(span))}]")

    def footnote_mark(self, mark: tree.FootnoteMark) -> str:
        if name := self._footnote_labels.get(mark.number):
            return rf"\footref{{{name}}}"
        self.prose.footnotes += 1
        name = self._footnote_labels[mark.number] = f"footnote++{self.prose.footnotes}"
        footnote = self._footnotes[mark.number - 1]
        if self._waiting is None:
            return self.boxed(lambda: f"\\footnote{{{self._footnote(footnote)}}}")
        self._waiting.append(footnote)
        return rf"\footref{{{name}}}"

    def _footnote(self, footnote: tree.Footnote) -> str:
        name = self._footnote_labels[footnote.number]
        return rf"\label{{{name}}}{self.blocks(footnote.children)}"

    def link(self, node: tree.Address) -> str:
        words = self.unlinked(node.children) or escaped(node.url)
        is_followed = self.linked and tree.is_elsewhere(node.url)
        return rf"\href{{{address(node.url)}}}{{{words}}}" if is_followed else words

    def image(self, node: tree.Image) -> str:
        picture = self.library.pictures.get((self.text.file.path, node.url))
        if not picture or picture.problem or not self.linked:
            return self.link(node)
        position = self.text.position(node.start)
        try:
            name, data = printable(picture)
        except NotPrintable as reason:
            why, hint = reason.args
            self.notes.warn(position, f"only this picture's words are printed: {why}", hint)
            return f"{{}}[Picture: {self.unlinked(node.children)}]"
        path = f"{self.notes.picture_folder}/{name}"
        self.notes.files[path] = data
        return rf"{self.notes.mark(position)}\shrunk{{\includegraphics{{{path}}}}}"

    def paragraph(self, node: tree.Paragraph) -> str:
        tex = self.write(node.children).strip("\n")
        if [type(child) for child in node.children] == [tree.Image] and r"\shrunk" in tex:
            tex = rf"\begin{{center}}{tex}\end{{center}}"
        return f"{tex}\n\n"

    def heading(self, node: tree.Heading) -> str:
        return self.boxed(lambda: rf"\subhead{{{self.write(node.children)}}}") + "\n"

    def environment(self, name: str, write: Callable[[], str]) -> str:
        """A list or a quotation. If it is nested too deep for LaTeX, only its content is kept."""
        self._depth += 1
        tex = write()
        self._depth -= 1
        is_allowed = self._depth < _DEEPEST_LIST
        return f"\n\\begin{{{name}}}\n{tex}\n\\end{{{name}}}\n" if is_allowed else f"\n\n{tex}\n\n"

    def quote(self, node: tree.Quote | tree.Alert) -> str:
        lead = rf"\textbf{{{node.kind}.}} " if isinstance(node, tree.Alert) else ""
        return self.environment("quote", lambda: lead + guarded(self.blocks(node.children)))

    def listing(self, node: tree.Listing) -> str:
        def entries() -> str:
            lines, number = [], node.first
            for count, entry in enumerate(node.children, 1):
                assert isinstance(entry, tree.ListEntry)
                number = number if entry.number is None else entry.number
                tex = _after_heading(entry.children, self.blocks(entry.children))
                sign = r"\textbullet" if number is None else f"{number}."
                if self._depth > _DEEPEST_LIST:
                    lines.append(f"{sign}~{tex}\n")
                elif number in (None, count):
                    lines.append(rf"\item {tex}")
                else:
                    lines.append(rf"\item[{sign}] {tex}")
                number = None if number is None else number + 1
            return "\n".join(lines)

        return self.environment("itemize" if node.first is None else "enumerate", entries)

    def code_block(self, node: tree.CodeBlock) -> str:
        diagram = diagrams.diagram_of(self.text, node, self.library.settings.macros)
        if node.language not in diagrams.LANGUAGES:
            caption = rf"\subhead{{{escaped(node.caption)}}}" if node.caption else ""
            return f"\n{caption}{code(diagram.source)}\n"
        self.notes.diagrams.append(diagram)
        caption = option(escaped(node.caption))
        picture = tikz_of(diagram).picture
        mark = self.notes.mark(diagram.position())
        return f"\n{mark}\\begin{{fit}}{caption}\n{picture}\n\\end{{fit}}\n"

    def table(self, node: tree.Table) -> str:
        rows = [
            [cell for cell in row.children if type(cell) is tree.Cell]
            for row in node.children
            if type(row) is tree.Row
        ]
        alignments = [cell.alignment[:1] or "l" for cell in rows[0]]

        def write() -> str:
            return tables.table([list(map(self._cell, row)) for row in rows], alignments)

        return f"\n{self.boxed(write)}\n"

    def _cell(self, cell: tree.Cell) -> tables.Cell:
        def width(*nodes: Span) -> int:
            return len(plain_nodes(self.text, nodes, self.library))

        formulas = [width(node) for node in tree.walk(cell.children) if type(node) is Formula]
        tex = self.write(cell.children).replace("\n", " ")
        tex = rf"\textbf{{{tex}}}" if cell.is_header and tex else tex
        return tables.Cell(tex, width(*cell.children), max(formulas, default=0))


_Write = Callable[[_Writer, Any], str]


def _command(name: str) -> _Write:
    return lambda writer, node: f"\\{name}{{{writer.write(node.children)}}}"


_WRITERS: dict[type[Span], _Write] = {
    Formula: _Writer.formula,
    ItemLink: _Writer.item_link,
    EquationLink: _Writer.reference,
    Cite: _Writer.cite,
    **dict.fromkeys((FactLink, StepLink, Flaw), _Writer.typed),
    tree.Plain: lambda writer, node: escaped(node.text),
    tree.Worded: _Writer.worded,
    tree.LineBreak: lambda writer, node: "\\leavevmode\\newline\n",
    tree.FootnoteMark: _Writer.footnote_mark,
    # It is written at its mark.
    tree.Footnote: lambda writer, node: "",
    tree.Emphasis: _command("emph"),
    tree.Strong: _command("textbf"),
    tree.InlineCode: _command("texttt"),
    tree.Link: _Writer.link,
    tree.Image: _Writer.image,
    tree.Paragraph: _Writer.paragraph,
    tree.Heading: _Writer.heading,
    **dict.fromkeys((tree.Quote, tree.Alert), _Writer.quote),
    tree.Divider: lambda writer, node: "\\divider\n",
    tree.CodeBlock: _Writer.code_block,
    tree.Listing: _Writer.listing,
    tree.Table: _Writer.table,
}
