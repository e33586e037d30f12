"""Where a file declares and cites ids, facts and steps."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from claimbook.authoring.rename import target_range
from claimbook.authoring.site_links import quoted_ids
from claimbook.model.item import Document, Item, Written
from claimbook.model.manuscript import Manuscript
from claimbook.model.source import Scalar, SourceFile
from claimbook.model.text import FactLink, StepLink

Kind = Literal["id", "fact", "step", "name"]


class Occurrence(NamedTuple):
    """`start` and `end` index the file's text."""

    kind: Kind
    name: str
    file: SourceFile
    start: int
    end: int
    declares: bool = False

    def covers(self, index: int) -> bool:
        return self.start <= index <= self.end


def extent(scalar: Scalar, start: int = 0, end: int | None = None) -> tuple[int, int]:
    """Where in its file a stretch of a value stands."""
    last = start + len(scalar.value[start:end].rstrip()) - 1
    return scalar.index(start), scalar.index(max(start, last)) + 1


def declaration_of(document: Document) -> Occurrence:
    """An id is the name of a file, so the key `title` stands for it."""
    start = document.keys["title"]
    return Occurrence("id", document.id, document.file, start, start + len("title"), True)


def ids_in(written: Written) -> Iterator[Occurrence]:
    file = written.file
    if isinstance(written, Document):
        yield declaration_of(written)
    for name in written.listed_ids:
        yield Occurrence("id", name.value, file, *extent(name))
    for text, link in written.links:
        yield Occurrence("id", link.target, file, *extent(text, *target_range(text, link)))
    if isinstance(written, Manuscript) and written.is_page:
        for found in quoted_ids(file.text):
            yield Occurrence("id", found[1], file, *found.span(1))


def labels_in(item: Item) -> Iterator[Occurrence]:
    """Of facts and steps, which mean something only within their item."""
    file = item.file
    for fact in item.facts:
        yield Occurrence("fact", fact.label.value, file, *extent(fact.label), declares=True)
    for step in item.steps:
        yield Occurrence("step", step.number.value, file, *extent(step.number), declares=True)
        for cited in step.by:
            if cited.kind != "method":
                yield from _within(cited.at, cited.kind, cited.name, 0, len(cited.at.value))
    for text, fact_link in item.spans(FactLink):
        yield from _within(text, "fact", fact_link.label, fact_link.start, fact_link.end)
    for text, step_link in item.spans(StepLink):
        yield from _within(text, "step", step_link.number, step_link.start, step_link.end)


def _within(scalar: Scalar, kind: Kind, name: str, start: int, end: int) -> Iterator[Occurrence]:
    """One entry of `by` may cite several, as in `f1; step 1.2`."""
    before = r"(?<![\d.])" + (r"(?<!\b[a-z])" if kind == "step" else "")
    label = re.compile(rf"{before}{re.escape(name)}(?!\.?\d)", re.IGNORECASE)
    for found in label.finditer(scalar.value, start, end):
        yield Occurrence(kind, name, scalar.file, *extent(scalar, *found.span()))
