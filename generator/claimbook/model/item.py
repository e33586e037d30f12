"""An item, as its file states it. Fields carry the names of the format's keys."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Literal, TypeAlias, TypeVar

from msgspec import Struct

from claimbook.model.source import Position, Scalar, SourceFile
from claimbook.model.text import Formula, ItemLink, Span, Text

Kind = Literal[
    "definition",
    "axiom",
    "algorithm",
    "theorem",
    "lemma",
    "proposition",
    "corollary",
    "conjecture",
    "example",
    "counterexample",
    "false-statement",
    "exercise",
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


class Proof(Struct, frozen=True, eq=False):
    """A further proof. Its facts and steps are its own, and so are their names."""

    title: Text | None = None
    provenance: Origin | None = None
    given: Text | None = None
    facts: tuple[Fact, ...] = ()
    technique: Text | None = None
    steps: tuple[Step, ...] = ()
    text: Text | None = None
    """For a proof in prose."""

    @property
    def texts(self) -> list[Text]:
        texts = (
            self.title,
            self.given,
            *[fact.text for fact in self.facts],
            self.technique,
            *[text for step in self.steps for text in step.texts],
            self.text,
        )
        return [text for text in texts if text]


class Equation(Struct, frozen=True):
    r"""A display, or one of its rows, that has a `\label`."""

    labels: tuple[str, ...]
    tag: str
    r"""The LaTeX of its `\tag`, if it has one."""
    latex: str
    """The whole display."""
    key: str
    rank: int
    """With `Text.key`, finds the display: it is at this index of `Text.labelled`."""


class Source(Struct, frozen=True):
    title: Text | None = None
    url: str | None = None
    locator: Text | None = None
    license: str | None = None
    cite: Scalar | None = None
    """A key of `_references.bib`."""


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
        may_refer = "ref" in text.value and bool(text.references)
        for span in text.all_spans if may_refer or "[[" in text.value else ():
            if type(span) is ItemLink:
                yield text, span
            elif may_refer and type(span) is Formula:
                yield from ((text, each) for each in span.references if type(each) is ItemLink)


class Written(Struct, frozen=True, eq=False, dict=True, kw_only=True):
    """An item, page or category: a file with texts in it."""

    id: str
    file: SourceFile
    equations: tuple[Equation, ...] = ()
    cited_works: tuple[str, ...] = ()
    """The keys that its sources and its texts cite, each once."""
    images: tuple[str, ...] = ()
    """The addresses of its pictures, as typed."""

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
        """The targets of its links, each once."""
        return tuple(dict.fromkeys([link.target for _, link in self.links]))

    def spans(self, kind: type[SpanType]) -> Iterator[tuple[Text, SpanType]]:
        by_turns = iter(self._spans_by_kind.get(kind, ()))
        return zip(by_turns, by_turns, strict=True)

    @cached_property
    def _spans_by_kind(self) -> dict[type[Span], list[Any]]:
        """Each list alternates texts and spans, since pairs would take four times the memory."""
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
    proofs: tuple[Proof, ...] = ()
    hint: Text | None = None
    solution: Text | None = None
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
        """The links in the facts of all its proofs. No other text is split to find them."""
        facts = self.facts
        for proof in self.proofs:
            facts += proof.facts
        return links_in(fact.text for fact in facts)

    def proof_of(self, text: Text) -> "Item | Proof":
        """The further proof that the text is part of, or else the item itself."""
        if text.key.startswith("proofs/"):
            return next(proof for proof in self.proofs if text in proof.texts)
        return self

    def spans_in(
        self, proof: "Item | Proof", kind: type[SpanType]
    ) -> Iterator[tuple[Text, SpanType]]:
        """The spans of one proof. The item stands for its first, and for the texts outside any."""
        if not self.proofs:
            return self.spans(kind)
        # `proof` may be the item's entry in the index, which is not the same object as `self`.
        wanted = proof if isinstance(proof, Proof) else self
        return ((text, span) for text, span in self.spans(kind) if self.proof_of(text) is wanted)

    @cached_property
    def cited_ids(self) -> tuple[str, ...]:
        """Every id that it may rest on, each once: its `deps`, then what its facts link."""
        linked = [link.target for _, link in self.fact_links]
        return tuple(dict.fromkeys([name.value for name in self.deps] + linked))

    @property
    def passing_ids(self) -> tuple[str, ...]:
        """The ids of `only_linked`. A fact's link to one makes no dependency, though `deps` may."""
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
    def has_inputs(self) -> bool:
        return bool(self.inputs)

    @property
    def trial_count(self) -> int:
        return self.trials.count if self.trials else 0

    @property
    def is_formal(self) -> bool:
        return self.formal is not None

    @property
    def is_stamped(self) -> bool:
        """Whether a digest ties one of its reviews to its text."""
        return any(review.digest for review in self.reviews)

    @property
    def is_solved(self) -> bool:
        return self.solution is not None

    @property
    def is_open(self) -> bool:
        return self.kind == "conjecture" or bool(self.formal and self.formal.status == "open")

    @property
    def is_false(self) -> bool:
        disproved = self.formal is not None and self.formal.status == "disproved"
        return disproved or self.kind == "false-statement"

    @property
    def has_proof(self) -> bool:
        return bool(self.proofs) or self.has_main_proof

    @property
    def has_main_proof(self) -> bool:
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
            self.hint,
            *[text for section in self.before_proof for text in (section.heading, section.text)],
            self.given,
            *[fact.text for fact in self.facts],
            self.technique,
            *[text for step in self.steps for text in step.texts],
            self.solution,
            *[text for proof in self.proofs for text in proof.texts],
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
