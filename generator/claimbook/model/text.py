"""A text, split once into the spans that the checker judges and the renderer shows.

Offsets index `Text.value`. What lies between spans is Markdown; `model/prose.py` has the whole.
"""

import re
from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from claimbook.model.source import Position, Scalar

TypedKind = Literal["=", "approx", "check", "for", "mod", "false", "label", "skip", "let"]
MarkKind = TypedKind | Literal["data", "row"]
"""The cells of a table get these two from its headings. `data` has the declaration that the cell is
a part of, and `row` has a line of `name:=value` for each other cell of its row."""


class Mark(Struct, frozen=True):
    kind: MarkKind
    argument: str


class Span(Struct, frozen=True, gc=False):
    """`start` to `end` covers all that was typed: delimiters, brackets and marks."""

    start: int
    end: int


class Formula(Span, frozen=True):
    latex: str
    """Without its delimiters and outer space; macros are not yet expanded."""
    margin: int
    """From `start` to the LaTeX."""
    display: bool
    marks: tuple[Mark, ...] = ()

    @property
    def latex_start(self) -> int:
        return self.start + self.margin

    @property
    def references(self) -> list["ItemLink | EquationLink"]:
        r"""Each `\ref` and `\eqref` in it. Their ranges too are in the text."""
        found = REFERENCE.finditer(self.latex) if "ref" in self.latex else ()
        return [reference(each, self.latex_start) for each in found]


class Words(Struct, frozen=True):
    """Inline Markdown inside a span, with the spans that it holds in turn."""

    start: int
    end: int
    spans: tuple[Span, ...]


class Phrase(Span, frozen=True):
    """`[some words]{marks}`."""

    words: Words
    marks: tuple[Mark, ...]


class ItemLink(Span, frozen=True):
    r"""`[[target]]`, `[[target|words]]`, `\ref{target}` or `\cref{target}`.

    The target is an item, an alias or a page. Failing those, a `\ref` may name an equation.
    """

    target: str
    words: Words | None
    shows: Literal["title", "number", "noun and number"] = "title"


class EquationLink(Span, frozen=True):
    r"""`\eqref{target}`. The target is the `\label` of a display."""

    target: str


REFERENCE = re.compile(r"\\(?P<command>(?:eq|auto|[cC])?ref)\*?\s*\{(?P<label>[^{}]*)\}")


def reference(found: re.Match[str], shift: int = 0) -> ItemLink | EquationLink:
    """The span of a match of `REFERENCE`."""
    start, end, target = found.start() + shift, found.end() + shift, found["label"].strip()
    if found["command"] == "eqref":
        return EquationLink(start, end, target)
    shows_noun = found["command"] != "ref"
    return ItemLink(start, end, target, None, "noun and number" if shows_noun else "number")


class Cited(Struct, frozen=True):
    """One work of a citation. The words before it and the place in it are plain text."""

    key: str
    locator: str = ""
    before: str = ""


class Cite(Span, frozen=True):
    r"""`[@key]`, `[see @key, p. 12; @other]` or `\cite[p. 12]{key}`."""

    works: tuple[Cited, ...]


class FactLink(Span, frozen=True):
    """`[F1]`, or one label of `[F1, F2]` (then the brackets and commas are prose)."""

    label: str


class StepLink(Span, frozen=True):
    """The number in `step 2.1`, or one of those in `steps 1.1 and 2.1`."""

    number: str


class Code(Span, frozen=True):
    """A code span or block, in which nothing is a formula or a link."""

    block: bool


class Flaw(Span, frozen=True):
    """Markup that can't be understood, such as a mark attached to nothing. Shown as typed."""

    rule: str
    message: str


class Text(Scalar, frozen=True, eq=False):
    key: str
    """Which text of its file this is: `statement`, `facts/F1`, `steps/2.1/text`."""
    split: tuple[Span, ...] | Callable[[str], tuple[Span, ...]]
    """The spans, or what finds them on first use: checking one file splits few others."""

    @property
    def spans(self) -> tuple[Span, ...]:
        spans = self.split
        if callable(spans):
            force_setattr(self, "split", spans := spans(self.value))
        return spans

    @property
    def all_spans(self) -> tuple[Span, ...]:
        """The spans in reading order, with those inside phrases and links."""
        value = self.value
        may_nest = "]" in value and ("]{" in value or ("|" in value and "]]" in value))
        return tuple(_flatten(self.spans)) if may_nest else self.spans

    @property
    def references(self) -> list[ItemLink | EquationLink]:
        r"""Each `\ref` and `\eqref`, in its prose or in its formulas."""
        found: list[ItemLink | EquationLink] = []
        for span in self.all_spans if "ref" in self.value and REFERENCE.search(self.value) else ():
            if type(span) is Formula:
                found += span.references
            elif type(span) is EquationLink or (type(span) is ItemLink and span.shows != "title"):
                found.append(span)
        return found

    @property
    def labelled(self) -> list[Formula]:
        r"""Its displays that have a `\label`."""
        spans = self.all_spans if r"\label" in self.value else ()
        return [s for s in spans if type(s) is Formula and s.display and r"\label" in s.latex]

    @property
    def part(self) -> str:
        """Its key within its proof: `facts/F1` for `proofs/2/facts/F1` too."""
        return self.key.split("/", 2)[2] if self.key.startswith("proofs/") else self.key

    def range(self, span: Span) -> tuple[Position, Position]:
        """Where in the file the span starts, and the place just after its last character."""
        last = span.start + len(self.value[span.start : span.end].rstrip()) - 1
        return self.position(span.start), self.file.position(self.index(last) + 1)

    def words(self, words: Words) -> str:
        return self.value[words.start : words.end]


_NESTING = (Phrase, ItemLink)


def _flatten(spans: tuple[Span, ...]) -> list[Span]:
    found = []
    for span in spans:
        found.append(span)
        if type(span) is not Formula and isinstance(span, _NESTING) and span.words:
            found += _flatten(span.words.spans)
    return found
