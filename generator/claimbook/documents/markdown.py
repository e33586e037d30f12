"""A Markdown document, cut into sections with their formulas."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from claimbook.documents.dialects import prose_of
from claimbook.documents.drafts import Draft, Edit, joined, pinned, with_plain_line_ends
from claimbook.documents.passages import passage
from claimbook.documents.tex.formulas import resolve
from claimbook.documents.tex.macros import DEFINERS, GROWTH_PER_CHARACTER, Endless, Macros
from claimbook.documents.tex.tokens import Stream, Token, draft_of, tokenize
from claimbook.model.finding import Finding
from claimbook.model.manuscript import Manuscript
from claimbook.model.source import SourceFile
from claimbook.model.text import Cite, EquationLink, Flaw, Formula, ItemLink, Phrase, Span
from claimbook.reading.marks import LOOKS_LIKE_MARK
from claimbook.reading.text import split_document

NOTHING = "{}"
"""What is left of a formula that only defines macros."""

_SECTION = re.compile(r"^(?: {0,3}#{1,6}[ \t]|:::|[^\s$].*+\n(?:===+|---+)[ \t]*$)", re.MULTILINE)
_COMMAND = re.compile(r"\\[a-zA-Z]+")
# After a number, a % is taken for a percent sign, and not for the start of a comment.
_PERCENT = re.compile(r"[\d}] ?%")
# Where Markdown runs before MathJax, authors escape stars and primes, as in `x^\*`.
_ESCAPE = re.compile(r"(?<!\\)\\(?=\*|'(?![{a-zA-Z]))")
_MYST_COMMENT = re.compile(r"^%.*", re.MULTILINE)
_ID = re.compile(r"[a-z][a-z0-9]*(?:-\w+)*")


def read_markdown(id: str, file: SourceFile, cells: Sequence[Draft], is_page: bool) -> Manuscript:
    """`cells` are the parts of the file that are Markdown. A section may run on over several."""
    comments: dict[int, str] = {}
    pieces: list[Draft] = []
    for cell in cells:
        if cell.value:
            pieces += (
                prose_of(with_plain_line_ends(cell), comments),
                pinned("\n\n", cell.places[-1]),
            )
    whole = joined(pieces)
    if not is_page:
        whole = whole.edited([(*each.span(), "") for each in _MYST_COMMENT.finditer(whole.value)])
    cuts = [0, *(found.start() for found in _SECTION.finditer(whole.value)), len(whole.value)]
    expander, passages = _Expander(file), []
    for start, end in pairwise(cuts):
        if not (draft := whole.cut(start, end).stripped()).value:
            continue
        spans = split_document(draft.value)
        if edits := list(expander.edits(draft, spans)):
            draft = draft.edited(edits)
            spans = split_document(draft.value)
        kept = [span for span in spans if _matters(span, draft.value, is_page)]
        passages.append(passage(file, draft, kept, comments))
    found = tuple(expander.findings)
    page = Manuscript(id=id, file=file, passages=tuple(passages), findings=found, is_page=is_page)
    keys = (cited.key for _, cite in page.spans(Cite) for cited in cite.works)
    return replace(page, cited_works=tuple(dict.fromkeys(keys)))


def _matters(span: Span, value: str, is_page: bool) -> bool:
    """Other tools give brackets and braces their own meanings, and those are no mistakes."""
    if isinstance(span, Flaw):
        if span.rule == "mark-invalid":
            return bool(LOOKS_LIKE_MARK.match(value, span.start))
        return span.rule == "mark-stray" or (is_page and span.rule == "tex-in-prose")
    if isinstance(span, EquationLink | Cite) or (type(span) is ItemLink and span.shows != "title"):
        return is_page
    if isinstance(span, ItemLink):
        return bool((is_page and _ID.fullmatch(span.target)) or (span.words and span.words.spans))
    return isinstance(span, Formula | Phrase)


class _Expander:
    """Follows the macros that a document defines, in a formula or between paragraphs."""

    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self.findings: list[Finding] = []
        self.macros = Macros()
        self.macros.allowance += GROWTH_PER_CHARACTER * len(file.text)

    def edits(self, draft: Draft, spans: Sequence[Span]) -> Iterator[Edit]:
        done = 0
        for span in spans:
            if span.start < done:
                continue
            if isinstance(span, Formula) and self._has_work(span.latex):
                start, end = span.latex_start, span.latex_start + len(span.latex)
                yield start, end, self._expanded(Draft(span.latex, draft.places[start:end]))
            elif isinstance(span, Flaw) and _starts_a_definition(draft.value, span.start):
                done = self._define(draft.value, span.start)
                first = pinned(f"${NOTHING}", draft.places[span.start])
                yield span.start, done, joined([first, pinned("$ ", draft.places[done - 1])])

    def _has_work(self, latex: str) -> bool:
        if "%" in latex.replace(r"\%", ""):
            return "\n" in latex and not _PERCENT.search(latex)
        if _ESCAPE.search(latex):
            return True
        known = self.macros.meanings
        commands = _COMMAND.findall(latex)
        return any(name in known or name in DEFINERS or name.endswith("ref") for name in commands)

    def _define(self, value: str, start: int) -> int:
        """Reads a definition in prose, and says where it ends."""
        paragraph = value[start : start + 2000].partition("\n\n")[0]
        stream = Stream(tokenize(paragraph))
        self.macros.define(stream.read(), stream)
        return start + (stream.read().at if stream else len(paragraph))

    def _expanded(self, latex: Draft) -> Draft:
        stream = Stream(tokenize(latex.value))
        tokens: list[Token] = []
        while stream:
            token = stream.read()
            try:
                if not resolve(token, stream, self.macros):
                    tokens.append(token)
            except Endless as error:
                position = self.file.position(latex.places[token.at])
                self.findings.append(Finding("macro-invalid", position, str(error)))
                return latex
        new = draft_of(tokens, latex).stripped()
        new = new.edited([(*each.span(), "") for each in _ESCAPE.finditer(new.value)])
        return new if new.value else Draft(NOTHING, [latex.places[0], latex.places[-1]])


def _starts_a_definition(value: str, at: int) -> bool:
    """Pandoc takes definitions that stand on lines of their own."""
    name = _COMMAND.match(value, at)
    return bool(name and name[0] in DEFINERS and (at == 0 or value[at - 1] in "\n}"))
