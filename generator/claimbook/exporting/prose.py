"""A text's tree as LaTeX. Only its formulas and its TikZ fences are TeX; all else is escaped."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from claimbook.exporting import tables
from claimbook.exporting.contents import Contents, Counters
from claimbook.exporting.escaping import address, code, escaped, guarded, label, option
from claimbook.exporting.formulas import Formulas
from claimbook.exporting.output import Notes
from claimbook.exporting.pictures import NotPrintable, printable
from claimbook.latex.rewriting import LatexError
from claimbook.model import prose as tree
from claimbook.model.item import Item, Page
from claimbook.model.numbering import Target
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
"""LaTeX allows six, and a step and a footnote each take one."""
_START, _END = "\ud802", "\ud803"
"""They stand round a display until the space beside it is settled."""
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
        self.claims = {
            (claim.position.file, claim.key, claim.start): claim
            for claim in edition.claims([*contents.pages, *contents.places])
        }
        self.footnotes = 0

    def block(self, text: Text) -> str:
        """It may follow a heading on its line."""
        parsed = blocks(text)
        nodes = [node for node in parsed.children if type(node) is not tree.Footnote]
        tex = _Writer(self, text, parsed.footnotes).blocks(nodes)
        return self.notes.mark(text.position()) + _after_heading(nodes, tex)

    def inline(self, text: Text) -> str:
        return _Writer(self, text).blocks(line(text).children).strip()

    def title(self, text: Text) -> str:
        """Fit to stand in a heading or in a link."""
        return _Writer(self, text, linked=False).write(line(text).children).strip()

    def mention(self, document: Item | Page) -> str:
        """Its title and, since paper has no links, its number."""
        title = rf"\titled{{{self.title(document.title)}}}"
        if not self.contents.has(document):
            is_false = isinstance(document, Item) and document.is_false
            return title + " (a false statement)" * is_false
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
        """Inside a box, from which LaTeX would lose them, the footnotes that must follow it."""

    def write(self, nodes: Sequence[Span]) -> str:
        return "".join([_WRITERS[type(node)](self, node) for node in nodes])

    def blocks(self, nodes: Sequence[Span]) -> str:
        tex = _GAP.sub("\n\n", self.write(nodes).strip("\n"))
        return _AROUND_A_DISPLAY.sub("\n", tex).replace(_START, "").replace(_END, "")

    def boxed(self, write: Callable[[], str]) -> str:
        if self._waiting is not None:
            return write()
        waiting: list[tree.Footnote] = []
        self._waiting = waiting
        tex = write()
        for footnote in waiting:  # It grows, if a footnote has a footnote.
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
        formulas = self.prose.formulas
        links = [self.reference(each) for each in span.references]
        latex = REFERENCE.sub(lambda _: r"\text{" + _SLOT + "}", span.latex)
        if span.display and self.linked and self._waiting is None:
            # Within a paragraph, no empty line may follow either.
            ending = "" if self.text.value[span.end : span.end + 1] == "\n" else "\n"
            display = formulas.display(latex, self._numberer(span)) + self._doubt(span)
            tex = f"\n{_START}{mark}{display}{_END}{ending}"
        else:
            tex = mark * self.linked + formulas.inline(latex) + self._doubt(span)
            # In a table or a footnote a display is set in the line, and its numbers after it.
            tex += self._in_line(self._equations(span).values() if self.linked else ())
        for link in links:
            tex = tex.replace(_SLOT, link, 1)
        return tex

    def _equations(self, span: Formula) -> dict[str, Target]:
        """By label, those that this display numbers."""
        starts = [each.start for each in self.text.labelled]
        rank = starts.index(span.start) if span.start in starts else None
        own = self.library.numbering.equations.get(self.text.file.path, {}) if starts else {}
        return {
            name: target
            for name, target in own.items()
            if (at := target.equation) and (at.key, at.rank) == (self.text.key, rank)
        }

    def _numberer(self, span: Formula) -> Callable[[Sequence[str], str], str]:
        waiting = self._equations(span)

        def number(names: Sequence[str], tag: str) -> str:
            targets = [waiting.pop(name) for name in names if name in waiting]
            targets = list({id(target): target for target in targets}.values())
            if targets and not tag and self.library.settings.numbered:
                is_next = self.prose.counters.is_next("equation", targets[0].number)
                tag = "" if is_next else rf"\tag{{{targets[0].number}}}"
            elif tag:
                command, _, words = tag[:-1].partition("{")
                tag = f"{command}{{{self._tag(words)}}}"
            name = self.prose.contents.label_of(targets[0]) if targets else None
            # LaTeX gives one number to what it can't cut into rows, so any others stand before it.
            others = self._in_line(targets[1:])
            tex = rf" \quad\mbox{{{others}}}" * bool(others) + f" {tag}" * bool(tag)
            return tex + rf" \label{{{name}}}" * bool(name)

        return number

    def _tag(self, words: str) -> str:
        r"""The site takes `\tag{\ast}` for mathematics, and LaTeX for words."""
        if "$" not in words and any(sign in words for sign in "\\^_"):
            return self.prose.formulas.inline(words)
        return self.prose.formulas.bare(rf"\text{{{words}}}")[len(r"\text{") : -1]

    def _in_line(self, targets: Iterable[Target]) -> str:
        labels = {self.prose.contents.label_of(target): target for target in targets}
        return "".join(
            rf" \linenumber{{{name}}}{{{self._tag(target.number)}}}"
            for name, target in labels.items()
            if name
        )

    def _doubt(self, span: Formula | Phrase) -> str:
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
        return f"{target.noun}~" * shows_noun + rf"\{'eqref' if bracketed else 'ref'}{{{name}}}"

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
        """One that indents. Past LaTeX's limit, its content stands in the one around it."""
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
                else:
                    lines.append(rf"\item{f'[{sign}]' * (number not in (None, count))} {tex}")
                number = None if number is None else number + 1
            return "\n".join(lines)

        return self.environment("itemize" if node.first is None else "enumerate", entries)

    def code_block(self, node: tree.CodeBlock) -> str:
        diagram = diagrams.diagram_of(self.text, node, self.library.settings.macros)
        if node.language not in diagrams.LANGUAGES:
            caption = rf"\subhead{{{escaped(node.caption)}}}" * bool(node.caption)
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


_SLOT = "\ud801"
"""Keeps the place of a reference while its formula is rewritten."""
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
