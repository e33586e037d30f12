"""Where a file declares and cites ids, facts and steps."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from claimbook.authoring.rename import target_range
from claimbook.authoring.site_links import quoted_ids
from claimbook.model.item import Document, Item, Proof, Written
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
    proof: int = 0
    """Each proof has its own facts and steps. This indexes `proofs_of` the item."""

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


def proofs_of(item: Item) -> tuple[Item | Proof, ...]:
    """The item itself, which holds the main proof, and then its further proofs."""
    return item, *item.proofs


def labels_in(item: Item) -> Iterator[Occurrence]:
    """Where the item declares and cites its facts and steps."""
    for number, proof in enumerate(proofs_of(item)):
        yield from (each._replace(proof=number) for each in _under_keys(proof, item.file))
    further = {text: number for number, proof in enumerate(item.proofs, 1) for text in proof.texts}
    for text in item.texts:
        for span in text.all_spans:
            if isinstance(span, FactLink):
                found = _within(text, "fact", span.label, span.start, span.end)
            elif isinstance(span, StepLink):
                found = _within(text, "step", span.number, span.start, span.end)
            else:
                continue
            yield from (each._replace(proof=further.get(text, 0)) for each in found)


def _under_keys(proof: Item | Proof, file: SourceFile) -> Iterator[Occurrence]:
    for fact in proof.facts:
        yield Occurrence("fact", fact.label.value, file, *extent(fact.label), declares=True)
    for step in proof.steps:
        yield Occurrence("step", step.number.value, file, *extent(step.number), declares=True)
        for cited in step.by:
            if cited.kind != "method":
                yield from _within(cited.at, cited.kind, cited.name, 0, len(cited.at.value))


def _within(scalar: Scalar, kind: Kind, name: str, start: int, end: int) -> Iterator[Occurrence]:
    """One entry of `by` may cite several, as in `f1; step 1.2`."""
    before = r"(?<![\d.])" + (r"(?<!\b[a-z])" if kind == "step" else "")
    label = re.compile(rf"{before}{re.escape(name)}(?!\.?\d)", re.IGNORECASE)
    for found in label.finditer(scalar.value, start, end):
        yield Occurrence(kind, name, scalar.file, *extent(scalar, *found.span()))
