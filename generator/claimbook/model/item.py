"""An item, as its file states it. Fields carry the names of the format's keys."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Literal, TypeAlias, TypeVar

from msgspec import Struct

from claimbook.model.source import Position, Scalar, SourceFile
from claimbook.model.text import ItemLink, Span, Text

Kind = Literal[
    "definition",
    "axiom",
    "algorithm",
    "theorem",
    "lemma",
    "proposition",
    "corollary",
    "example",
    "counterexample",
    "false-statement",
    "remark",
]
RESULT_KINDS = frozenset({"theorem", "lemma", "proposition", "corollary"})
EXAMPLE_KINDS = frozenset({"example", "counterexample", "false-statement"})

Origin = Literal["literature", "ai-adapted", "ai-generated", "human"]
Status = Literal["published", "draft"]
ReviewKind = Literal["judge", "audit", "endorsement", "source-check", "lean"]
Actor = Literal["model", "human", "tool"]
ReviewVerdict = Literal["pass", "fail"]
FormalStatus = Literal["open", "proved", "disproved"]

Extra: TypeAlias = "str | list[Extra] | dict[str, Extra]"


def can_be_id(name: str) -> bool:
    """Whether a library could hold a file of this name, and links could name it."""
    plain = name.isprintable() and not any(sign in name for sign in "/\\")
    reserved = name.startswith((".", "~$")) or name.lower() == "index.html"
    return plain and not reserved and 0 < len(name.encode()) <= 240


class Provenance(Struct, frozen=True):
    statement: Origin | None = None
    proof: Origin | None = None


class Entry(Struct, frozen=True):
    """A key and its value: a declaration, a macro, a draw, a rule's severity."""

    name: Scalar
    value: Scalar


class Fact(Struct, frozen=True):
    label: Scalar
    text: Text


class Section(Struct, frozen=True):
    heading: Text
    text: Text

    @property
    def is_proof(self) -> bool:
        return self.heading.value.lower().startswith(_PROOF_HEADINGS)


class Citation(Struct, frozen=True):
    """One entry of a step's `by`: `F1`, `2.1` (however it was spelled) or a method word."""

    kind: Literal["fact", "step", "method"]
    name: str
    at: Scalar
    """A `Text`, for method words with a formula or a link in them."""


class Step(Struct, frozen=True):
    number: Scalar
    text: Text
    by: tuple[Citation, ...] = ()

    @property
    def texts(self) -> list[Text]:
        return [self.text, *[cited.at for cited in self.by if type(cited.at) is Text]]


class Source(Struct, frozen=True):
    title: Text | None = None
    url: str | None = None
    locator: Text | None = None
    license: str | None = None


class Review(Struct, frozen=True):
    position: Position
    kind: ReviewKind
    actor: Actor
    verdict: ReviewVerdict
    by: str | None = None
    date: str | None = None
    """Every date is `YYYY-MM-DD`, `YYYY-MM` or `YYYY`."""
    note: str | None = None
    digest: str | None = None
    extra: dict[str, Extra] = {}

    @property
    def is_conditional(self) -> bool:
        """Whether Lean took other items as given, which `claimbook lean` says in its note."""
        return self.kind == "lean" and ", given " in (self.note or "")


class Readback(Struct, frozen=True):
    text: Text
    by: str | None = None


class Formal(Struct, frozen=True):
    name: str | None = None
    status: FormalStatus | None = None
    url: str | None = None
    toolchain: str | None = None
    mathlib: str | None = None
    preamble: str | None = None
    code: str | None = None
    proof: str | None = None
    readback: Readback | None = None


class Trials(Struct, frozen=True):
    draw: tuple[Entry, ...]
    check: tuple[Scalar, ...]
    sizes: tuple[int, ...] = (1, 2, 3, 6)
    count: int = 200


SpanType = TypeVar("SpanType", bound=Span)


def links_in(texts: Iterable[Text]) -> Iterator[tuple[Text, ItemLink]]:
    for text in texts:
        for span in text.all_spans if "[[" in text.value else ():
            if type(span) is ItemLink:
                yield text, span


class Written(Struct, frozen=True, eq=False, dict=True, kw_only=True):
    """An item, page or category: a file with texts in it."""

    id: str
    file: SourceFile

    @property
    def texts(self) -> tuple[Text, ...]:
        """Every text that the reader sees, in reading order."""
        raise NotImplementedError

    @property
    def listed_ids(self) -> tuple[Scalar, ...]:
        """The ids of others that stand under its keys, outside its texts."""
        raise NotImplementedError

    @property
    def links(self) -> Iterator[tuple[Text, ItemLink]]:
        return links_in(self.texts)

    @cached_property
    def linked_ids(self) -> tuple[str, ...]:
        """Each once."""
        return tuple(dict.fromkeys([link.target for _, link in self.links]))

    def spans(self, kind: type[SpanType]) -> Iterator[tuple[Text, SpanType]]:
        by_turns = iter(self._spans_by_kind.get(kind, ()))
        return zip(by_turns, by_turns, strict=True)

    @cached_property
    def _spans_by_kind(self) -> dict[type[Span], list[Any]]:
        """Each span after its text. Millions of pairs would take four times the memory."""
        spans: defaultdict[type[Span], list[Any]] = defaultdict(list)
        for text in self.texts:
            for span in text.all_spans:
                spans[type(span)] += text, span
        return spans


class Document(Written, frozen=True, eq=False, kw_only=True):
    """What items and pages share."""

    title: Text
    status: Status = "published"
    aliases: tuple[Scalar, ...] = ()
    extra: dict[str, Extra] = {}
    keys: dict[str, int] = {}
    """Where in the file each top-level key starts."""

    def position(self, key: str = "title") -> Position:
        return self.file.position(self.keys.get(key, self.keys["title"]))


class Item(Document, frozen=True, eq=False, kw_only=True):
    kind: Kind
    statement: Text
    short: Text | None = None
    provenance: Provenance = Provenance()
    given: Text | None = None
    facts: tuple[Fact, ...] = ()
    technique: Text | None = None
    steps: tuple[Step, ...] = ()
    remarks: Text | None = None
    before_proof: tuple[Section, ...] = ()
    sections: tuple[Section, ...] = ()
    states: tuple[Scalar, ...] = ()
    states_mod: int | None = None
    constants: tuple[Scalar, ...] | None = None
    inputs: tuple[Entry, ...] = ()
    defines: tuple[Entry, ...] = ()
    trials: Trials | None = None
    figures: tuple[Scalar, ...] = ()
    deps: tuple[Scalar, ...] = ()
    forward_refs: tuple[Scalar, ...] = ()
    justified_by: tuple[Scalar, ...] = ()
    mentions: tuple[Scalar, ...] = ()
    proved_here: bool = True
    sources: tuple[Source, ...] = ()
    reviews: tuple[Review, ...] = ()
    formal: Formal | None = None
    origin: str | None = None
    landmark: bool = False
    tags: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    date: str | None = None

    @property
    def only_linked(self) -> tuple[Scalar, ...]:
        """The ids that it may link without resting on them."""
        return self.forward_refs + self.justified_by + self.mentions

    @property
    def listed_ids(self) -> tuple[Scalar, ...]:
        return self.deps + self.only_linked

    @property
    def fact_links(self) -> Iterator[tuple[Text, ItemLink]]:
        """Splits the facts alone, which is all that the dependency graph needs."""
        return links_in(fact.text for fact in self.facts)

    @cached_property
    def cited_ids(self) -> tuple[str, ...]:
        """Every id that it may rest on, each once: its `deps`, then what its facts link."""
        linked = [link.target for _, link in self.fact_links]
        return tuple(dict.fromkeys([name.value for name in self.deps] + linked))

    @property
    def passing_ids(self) -> tuple[str, ...]:
        """Those that its facts may link without its resting on them, unless `deps` has them."""
        return tuple([name.value for name in self.only_linked])

    @property
    def dep_count(self) -> int:
        """How many of `cited_ids` are from `deps`."""
        return len({name.value for name in self.deps})

    @property
    def lends(self) -> bool:
        """Whether the items that rest on it see its `defines`. A worked item lends nothing."""
        return bool(self.defines) and not self.inputs

    @property
    def is_stamped(self) -> bool:
        """Whether a digest ties one of its reviews to its text."""
        return any(review.digest for review in self.reviews)

    @property
    def is_open(self) -> bool:
        return self.formal is not None and self.formal.status == "open"

    @property
    def is_false(self) -> bool:
        disproved = self.formal is not None and self.formal.status == "disproved"
        return disproved or self.kind == "false-statement"

    @property
    def has_proof(self) -> bool:
        """Steps, a Lean proof, or a section in prose that is headed as a proof."""
        return bool(
            self.steps
            or (self.formal and self.formal.proof)
            or any(section.is_proof for section in self.sections)
        )

    @cached_property
    def texts(self) -> tuple[Text, ...]:
        readback = self.formal.readback if self.formal else None
        texts = (
            self.title,
            self.short,
            self.statement,
            *[text for section in self.before_proof for text in (section.heading, section.text)],
            self.given,
            *[fact.text for fact in self.facts],
            self.technique,
            *[text for step in self.steps for text in step.texts],
            self.remarks,
            *[text for section in self.sections for text in (section.heading, section.text)],
            readback.text if readback else None,
            *[text for source in self.sources for text in (source.title, source.locator)],
        )
        return tuple(filter(None, texts))


_PROOF_HEADINGS = ("proof", "verification", "refutation", "counterexample")


class Page(Document, frozen=True, eq=False, kw_only=True):
    folder: str
    """Relative to the library, with `/`; empty at its root."""
    summary: Text | None = None
    items: tuple[Scalar, ...] = ()
    examples: tuple[Scalar, ...] = ()

    @property
    def listed_ids(self) -> tuple[Scalar, ...]:
        return self.items + self.examples

    @property
    def texts(self) -> tuple[Text, ...]:
        return (self.title, self.summary) if self.summary else (self.title,)


class Category(Written, frozen=True, eq=False, kw_only=True):
    """A `_category.yml`. Its id is its path in the library, without the ending."""

    folder: str
    title: Text | None = None
    summary: Text | None = None
    order: tuple[Scalar, ...] = ()
    extra: dict[str, Extra] = {}

    @property
    def listed_ids(self) -> tuple[Scalar, ...]:
        return self.order

    @property
    def texts(self) -> tuple[Text, ...]:
        return tuple(text for text in (self.title, self.summary) if text)
