"""An item or page as its templates see it."""

import re
from functools import cached_property, lru_cache
from html import escape
from typing import Generic

from markupsafe import Markup
from msgspec.structs import replace

from claimbook.model.bibliography import Work
from claimbook.model.item import Citation, Item, Page, Proof, Section, Source, Written
from claimbook.model.report import JudgedReview, Result
from claimbook.model.text import Text
from claimbook.model.trust import Assumption
from claimbook.rendering import claims, wording
from claimbook.rendering.edition import OPENING_LENGTH, Edition, Shown, folders_to
from claimbook.rendering.findings import findings
from claimbook.rendering.references import Place
from claimbook.rendering.routes import Heading, anchor_of
from claimbook.rendering.text import Prose, Referents

# Matches the `h2` of `<h2` or `</h2`. Searching for `<` would be slow, since MathML is full of it.
_HEADING_TAG = re.compile(rb"h([2-5])(?:(?<=<h.)|(?<=</h.))( id=\"(?=:))?")
_LOWER = {b"2": b"h4", b"3": b"h5", b"4": b"h6", b"5": b"h6"}
_BEFORE_A_STEPS_ANCHOR = (b'<div id="', b'<a href="#', b'<a class="cb-cite" href="#')
_MOST_REVIEW_CHIPS = 6
_OWN_END = re.compile(r"(?:[∎□■]|\\(?:(?:black)?square|Box|qed)|Q\.?E\.?D)\W*\Z")
_END_OF_PROOF = '<b class="cb-qed" role="img" aria-label="End of proof">∎</b>'
_escaped = lru_cache(maxsize=1024)(escape)  # Labels and method words recur in every proof.


class View:
    """Renders the texts of one file, with their claims and, in a preview, their findings."""

    def __init__(
        self,
        prose: Prose,
        owner: Written | None = None,
        anchors: dict[str, str] | None = None,
        *,
        alone: bool = False,
    ) -> None:
        """With `alone`, the text is quoted on another page, and has no anchors of its own."""
        self.prose = prose
        self.edition = prose.edition
        self.result = self.edition.result(owner.id) if owner else Result()
        found = self.result.claims
        by_place = {(claim.key, claim.start): claim for claim in found}
        place = Place(owner.id if owner else "", isinstance(owner, Item | Page) and not alone)
        if owner and not alone:
            named = zip(found, claims.anchors_of(owner.id, found), strict=True)
            claim_anchors = {(claim.key, claim.start): anchor for claim, anchor in named}
            self.scope = Referents(by_place, anchors or {}, claim_anchors, place=place)
        else:
            self.scope = Referents(by_place, place=place)
        self.toc: list[Heading] = []
        self._unplaced = list(self.edition.findings.get(owner.file.path, ())) if owner else []

    def block(self, text: Text) -> Markup:
        return Markup(self._html(text))

    def _scope_of(self, text: Text) -> Referents:
        return self.scope

    def _html(self, text: Text) -> str:
        html = self.prose.block(text, self._scope_of(text))
        if not self._unplaced:
            return html
        first, last = text.file.position(text.start), text.file.position(text.end)
        here = [finding for finding in self._unplaced if first <= finding.position < last]
        self._unplaced = [f for f in self._unplaced if not first <= f.position < last]
        return f"{html}{findings(here)}"

    def inline(self, text: Text) -> Markup:
        return self.prose.inline(text, self._scope_of(text))

    def other_findings(self) -> str:
        """The file's findings that were not shown beside any text rendered so far."""
        return findings(self._unplaced) if self._unplaced else ""

    def heading(
        self, anchor: str, title: str, classes: str = "", *, level: int = 2, plain: str = ""
    ) -> Markup:
        """A heading, entered in the table of contents. A title in HTML needs its `plain` text."""
        self.toc.append(Heading(anchor, plain or str(title), level))
        styled = f' class="{classes}"' if classes else ""
        html = title if isinstance(title, Markup) else escape(title)
        return Markup(f'<h{level} id="{anchor}"{styled}>{html}</h{level}>')


class DocumentView(View, Generic[Shown]):
    def __init__(
        self,
        prose: Prose,
        document: Shown,
        anchors: dict[str, str] | None = None,
        *,
        alone: bool = False,
    ) -> None:
        super().__init__(prose, document, anchors, alone=alone)
        self.document: Shown = document
        self.title = self.inline(document.title)
        self.number = self.edition.number(document)

    @cached_property
    def first_sources(self) -> dict[str, Source]:
        """For each work among its sources, the one that a citation of it leads to."""
        sources = self.document.sources if isinstance(self.document, Item) else ()
        return {source.cite.value: source for source in reversed(sources) if source.cite}

    @cached_property
    def works(self) -> list[Work]:
        """The works that it cites, but does not list among its sources."""
        works = self.edition.library.bibliography.works
        keys = [key for key in self.document.cited_works if key not in self.first_sources]
        return sorted((works[key] for key in keys if key in works), key=lambda work: work.label)

    def trail(self, page: Page | None) -> list[tuple[str, str]]:
        """The title and the link of each category above a page."""
        library = self.prose.urls.to("library")
        return [
            (self.edition.folder_title(folder), f"{library}#{anchor_of(folder)}/")
            for folder in folders_to(page.folder if page else "")
        ]


class ItemView(DocumentView[Item]):
    def __init__(self, prose: Prose, item: Item, *, alone: bool = False) -> None:
        self.id = anchor_of(item.id)
        self.proof_names: dict[Item | Proof, str] = {item: self.id}
        """Unique among the proofs of a page. The anchors of a further proof start with it."""
        self.proof_names |= {each: f"{self.id}:proof-{n}" for n, each in enumerate(item.proofs, 2)}
        self.anchors = _anchors(item, "")
        super().__init__(prose, item, self.anchors, alone=alone)
        self.words = wording.KINDS[item.kind]
        self.tally = claims.tally(self.result.claims)

    def anchors_of(self, proof: Item | Proof) -> dict[str, str]:
        """By fact label and step number."""
        return self.anchors if proof is self.document else _anchors(proof, self.proof_names[proof])

    def _scope_of(self, text: Text) -> Referents:
        if not text.key.startswith("proofs/"):
            return self.scope
        return replace(self.scope, anchors=self.anchors_of(self.document.proof_of(text)))

    def proof_heading(self, proof: Proof, noun: str) -> Markup:
        """`noun` goes before the proof's title, unless that says as much, like `Second proof`."""
        anchor = self.proof_names[proof]
        if not proof.title:
            # The fold of an exercise's solution says as much already.
            return self.heading(anchor, noun, "cb-unseen" * (self.document.kind == "exercise"))
        plain = self.edition.plain(proof.title)
        is_named = self.document.kind == "exercise" or self.words.proof.lower() in plain.lower()
        before = "" if is_named else f"{noun}: "
        return self.heading(anchor, before + self.inline(proof.title), plain=before + plain)

    def part(self, name: str, title: str | Text, classes: str = "") -> Markup:
        """The heading of one part."""
        anchor = f":{name}"
        if isinstance(title, Text):
            return self.heading(anchor, self.inline(title), plain=self.edition.plain(title))
        return self.heading(anchor, title, classes)

    def section(self, section: Section) -> Markup:
        return self.concluded(section.text) if section.is_proof else self.block(section.text)

    def concluded(self, proof: Text) -> Markup:
        """A proof in prose ends with the mark that one in steps has."""
        html = self._html(proof)
        if not _OWN_END.search(proof.value):
            html += f'<p class="cb-by">{_END_OF_PROOF}</p>'
        return Markup(html)

    @property
    def untrue(self) -> str:
        """The warning that goes with a statement that is not to be believed."""
        if not self.document.is_false:
            return ""
        if self.document.kind == "false-statement" or self.result.formal_checked:
            return "This statement is false"
        return "This statement is reported to be false"

    @property
    def leading_reviews(self) -> list[JudgedReview]:
        """Those that get a chip at the top: every failure, and then others while there is room."""
        reviews = self.result.reviews
        failed = [judged for judged in reviews if judged.review.verdict == "fail"]
        passed = [judged for judged in reviews if judged.review.verdict != "fail"]
        return failed + passed[: max(_MOST_REVIEW_CHIPS - len(failed), 0)]

    @property
    def see_also(self) -> list[Item]:
        """What it names without resting on it."""
        return self.edition.shown(self.edition.library.listed(self.document.only_linked))

    @cached_property
    def caveat(self) -> str:
        """The gravest thing that it rests on, if a reader should know before reading on."""
        grave = list(filter(self._is_grave, self.result.assumes))
        if grave and all(map(self._is_quoted, grave)):
            return "a quoted result"
        return wording.ASSUMPTIONS[grave[0].reason] if grave else ""

    def _is_quoted(self, assumption: Assumption) -> bool:
        item = self.edition.library.items[assumption.id]
        return assumption.reason == "unproved" and not item.proved_here and bool(item.sources)

    def _is_grave(self, assumption: Assumption) -> bool:
        refutes = self.document.kind == "counterexample" and assumption.reason == "false"
        return assumption.reason in wording.ASSUMPTIONS and not refutes

    # Facts and steps are most of a library, and a template would take twice as long over them.

    @property
    def facts(self) -> Markup:
        return self.facts_of(self.document)

    @property
    def steps(self) -> Markup:
        return self.steps_of(self.document)

    def facts_of(self, proof: Item | Proof) -> Markup:
        anchors = self.anchors_of(proof)
        rows = [_row("fact", f.label.value, self._html(f.text), anchors) for f in proof.facts]
        return Markup("".join(rows))

    def steps_of(self, proof: Item | Proof) -> Markup:
        rows, anchors = [], self.anchors_of(proof)
        is_a_proof = self.document.kind != "conjecture"
        for step in proof.steps:
            citations = "".join([self._citation(each, anchors) for each in step.by])
            end = _END_OF_PROOF if step is proof.steps[-1] and is_a_proof else ""
            html = f'{self._html(step.text)}<p class="cb-by">{citations}{end}</p>'
            rows.append(_row("step", step.number.value, html, anchors))
        return Markup("".join(rows))

    def _citation(self, citation: Citation, anchors: dict[str, str]) -> str:
        if isinstance(citation.at, Text):
            return f"<span>{self.inline(citation.at)}</span> "
        words = _escaped(f"step {citation.name}" if citation.kind == "step" else citation.name)
        if citation.kind != "method" and citation.name in anchors:
            return f'<a href="#{anchors[citation.name]}">{words}</a> '
        return f"<span>{words}</span> "


def _row(kind: str, name: str, html: str, anchors: dict[str, str]) -> str:
    label = f'<a href="#{anchors[name]}">{_escaped(name)}</a>'
    return f'<div id="{anchors[name]}" class="cb-row cb-{kind}">{label}<div>{html}</div></div>'


def _anchors(proof: Item | Proof, prefix: str) -> dict[str, str]:
    names = [*(fact.label for fact in proof.facts), *(step.number for step in proof.steps)]
    return {name.value: f"{prefix}/{anchor_of(name.value)}" for name in names}


def embedded(html: bytes, anchor: str) -> bytes:
    """An item's body as one of many on a page.

    Its headings sit lower, its folds are shut, and `anchor` goes before `/1.1` and `:proof`.
    """
    name = anchor.encode()
    for start in _BEFORE_A_STEPS_ANCHOR:
        html = html.replace(start + b"/", start + name + b"/")
    html = _HEADING_TAG.sub(lambda tag: _LOWER[tag[1]] + (tag[2] + name if tag[2] else b""), html)
    return html.replace(b"<details open", b"<details")


def description(text: Text, edition: Edition) -> str:
    """The opening words of a text, for search engines."""
    words, _ = edition.opening(text)
    if len(words) <= OPENING_LENGTH:
        return words
    return words[:OPENING_LENGTH].rsplit(" ", 1)[0] + "…"
