"""A text, split once into the spans that the checker judges and the renderer shows.

Offsets index `Text.value`. What lies between spans is Markdown; `model/prose.py` has the whole.
"""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from claimbook.model.source import Position, Scalar

MarkKind = Literal["=", "approx", "check", "for", "mod", "false", "label", "skip", "let"]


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
    """`[[target]]` or `[[target|words]]`. The target is an item, an alias or a page."""

    target: str
    words: Words | None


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
        may_nest = "|" in self.value or "]{" in self.value
        return tuple(_flatten(self.spans)) if may_nest else self.spans

    def range(self, span: Span) -> tuple[Position, Position]:
        """Where in the file the span starts, and the place just after its last character."""
        last = span.start + len(self.value[span.start : span.end].rstrip()) - 1
        return self.position(span.start), self.file.position(self.index(last) + 1)

    def words(self, words: Words) -> str:
        return self.value[words.start : words.end]


_NESTING = (Phrase, ItemLink)


def _flatten(spans: tuple[Span, ...]) -> Iterator[Span]:
    for span in spans:
        yield span
        if isinstance(span, _NESTING) and span.words and span.words.spans:
            yield from _flatten(span.words.spans)
