"""An item's Markdown body as keys of ours."""

import re

from claimbook.importing.output import Block, Value
from claimbook.importing.prestige.front_matter import free_key
from claimbook.importing.prestige.markdown import Section, sections
from claimbook.importing.prestige.proof import Proof, opening, openings

_STATEMENT = re.compile(
    r"definition|statement(?: refuted)?|false statement|(?:counter)?example|remarks?"
    r"|algorithm|axiom|theorem|lemma|proposition|corollary|construction|claim"
)
_PROOF = re.compile(r"(?:proof|verification|counterexample|refutation)\b")
_NEVER_A_PROOF = ("remarks", "remark", "scratch")
_SAYS_REFUTED = re.compile(r"[*_> ]*(?:(?:statement |claim )?refuted|false\b)", re.IGNORECASE)
# The headings that the site puts back by itself. Any other is recorded in `extra`.
_USUAL = {
    "definition": ("definition", "proof"),
    "algorithm": ("algorithm", "proof"),
    "example": ("example", "verification"),
    "counterexample": ("statement refuted", "counterexample"),
    "false-statement": ("statement", "false statement", "refutation"),
    "remark": ("statement", "remark", "proof"),
}


class Body:
    def __init__(self, text: str, kind: str, notes: list[str]) -> None:
        self.headings: list[Value] = []
        """The headings that were dropped and that say more than the kind does, for `extra`."""
        self._usual = _USUAL.get(kind, ("statement", "proof"))
        self._kind = kind
        self._notes = notes
        self._proof = Proof(notes)
        self._statement: list[str] = []
        self._remarks: list[str] = []
        self._before: dict[str, Value] = {}
        self._after: dict[str, Value] = {}
        self._place(self._take_statement(sections(text)))

    def keys(self) -> dict[str, Value]:
        return {
            "statement": Block("\n\n".join(filter(None, self._statement))),
            "before_proof": self._before,
            **self._proof.keys(),
            "remarks": Block("\n\n".join(filter(None, self._remarks))),
            "sections": self._after,
        }

    @property
    def has_proof(self) -> bool:
        return self._proof.has_steps or any(_PROOF.match(name.lower()) for name in self._after)

    def _take_statement(self, found: list[Section]) -> list[Section]:
        """Reads the statement, and gives the sections that are left."""
        preamble, *rest = found
        self._statement.append(preamble.text)
        if not rest or rest[0].holds_facts:
            return rest
        first = rest[0]
        named = bool(_STATEMENT.fullmatch(first.name))
        if preamble.text and (not named or first.name == "remarks" or _has_steps(first)):
            return rest
        if _PROOF.match(first.name) and (not named or _opens_as_proof(first)):
            return rest
        if named:
            self._drop_heading(first)
        else:
            self._statement.append(f"### {first.heading}")
        alone = not any(_is_proof(section) or section.holds_facts for section in rest[1:])
        head, tail = _split_at_proof(first) if alone and _has_steps(first) else (first, [])
        self._statement.append(_marked_as_false(head) if self._is_false(head) else head.text)
        return tail + rest[1:]

    def _place(self, found: list[Section]) -> None:
        proofs = {index for index, section in enumerate(found) if _is_proof(section)}
        stepped = {index for index in proofs if _has_steps(found[index])}
        start = min(stepped or proofs, default=0)
        for index, section in enumerate(found):
            early = index < start
            if not section.text:
                self.headings.append(section.heading)
            elif section.holds_facts:
                self._proof.read(section, steps=index in stepped or not stepped)
            elif index in stepped and self._proof.repeats(section):
                self._notes.append(f'"{section.heading}" repeats step numbers; kept as a section')
                self._keep(section, early=False)
            elif index in stepped:
                self._drop_heading(section)
                self._proof.read(section)
            elif section.name in ("remarks", "remark"):
                self._remarks.append(section.text)
            elif index in proofs and _opens_as_proof(section):
                head, prose = _split_at_prose(section)
                self._proof.read(head, steps=False)
                self._keep(prose, early=early)
            else:
                self._keep(section, early=early)

    def _is_false(self, section: Section) -> bool:
        """Whether the heading calls the statement false, and the item's kind does not."""
        named = section.name in ("statement refuted", "false statement")
        return named and self._kind != "false-statement"

    def _drop_heading(self, section: Section) -> None:
        if section.heading and section.name not in self._usual:
            self.headings.append(section.heading)

    def _keep(self, section: Section, *, early: bool) -> None:
        kept = self._before if early else self._after
        if not section.text:
            self._drop_heading(section)
        else:
            kept[free_key(section.heading, kept)] = Block(section.text)


def _marked_as_false(section: Section) -> str:
    """The site shows a statement with no heading, and this one must not pass for true."""
    text = section.text
    if not text or _SAYS_REFUTED.match(text):
        return text
    return f"**{section.heading.strip('*.: ')}.**\n\n{text}"


def _has_steps(section: Section) -> bool:
    """Under a heading that does not announce a proof, only steps that cite something count."""
    steps = [part for part in openings(section) if part.role == "step"]
    if not any(part.label.startswith("1.") for part in steps):
        return bool(steps and _PROOF.match(section.name) and "∎" in section.text)
    cites = any(line.text.rstrip(" ∎").endswith("]") for line in section.lines)
    return bool(_PROOF.match(section.name)) or (cites and section.name not in _NEVER_A_PROOF)


def _is_proof(section: Section) -> bool:
    return bool(_PROOF.match(section.name)) or _has_steps(section)


def _opens_as_proof(section: Section) -> bool:
    return any(opening(paragraph[0]) for paragraph in section.paragraphs[:1])


def _split_at_proof(section: Section) -> tuple[Section, list[Section]]:
    """Parts a statement from the proof that follows it under the same heading."""
    lines = section.lines
    cut = next(index for index, line in enumerate(lines) if opening(line))
    return Section(section.heading, lines[:cut]), [Section("", lines[cut:])]


def _split_at_prose(section: Section) -> tuple[Section, Section]:
    """Parts the Given line and the facts from the proof in prose that follows them."""
    lines = section.lines
    cut = max(index for index, line in enumerate(lines) if opening(line))
    while cut < len(lines) and (lines[cut].literal or lines[cut].text.strip()):
        cut += 1
    return Section(section.heading, lines[:cut]), Section(section.heading, lines[cut:])
