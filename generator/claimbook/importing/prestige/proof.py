"""The paragraphs of a proof, sorted into Given, facts, technique and steps."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from claimbook.importing.free_text import trim
from claimbook.importing.output import Block, Value
from claimbook.importing.prestige.citations import split_citations
from claimbook.importing.prestige.markdown import Line, Section

Role = Literal["given", "technique", "fact", "step", "prose"]


def _lead_in(words: str) -> str:
    return rf"(?i:(?:\*\*|__|\*)(?:{words})(?:[:.](?:\*\*|__|\*)|(?:\*\*|__|\*):)|(?:{words}):)"


_NUMBER = r"(\d{1,4}\.\d{1,4})"
_PATTERNS: dict[Role, str] = {
    "given": _lead_in("given") + r"()\s*",
    "technique": _lead_in(r"(?:\w+ )?technique|proof strategy") + r"()\s*",
    "fact": r"(?:[-*+] +)?(?:\*\*\[([A-Z]\d+)\]:?\*\*|\[([A-Z]\d+)\]):?(?:\s+|$)",
    "step": rf"\*\*(?:Step )?{_NUMBER}[.:]?\*\*[.:]?\s*|{_NUMBER}[.:)]?(?:\s+|$)"
    rf"|Step {_NUMBER}[.:]\s+",
}
_LABELS = {role: re.compile(rf" {{0,3}}(?:{pattern})") for role, pattern in _PATTERNS.items()}
_ODD_LABEL = re.compile(r"\[[A-Z]+\d+[a-z'′]?\](?=\s)|\d+\.\d+(?:\.\d+|[a-z])(?=\s)")
_BREAKS_OFF = re.compile(
    r"(?:[,(]|\b(?:by|and|of|from|in|steps?|theorem|lemma|section))$", re.IGNORECASE
)


class Part(Struct):
    """A labelled paragraph, with the unlabelled ones that follow it."""

    role: Role
    label: str
    paragraphs: list[list[str]]

    @property
    def texts(self) -> list[str]:
        return [text for lines in self.paragraphs if (text := trim("\n".join(lines)))]


def opening(line: Line) -> Part | None:
    """The part that this line would start, without its label."""
    for role, pattern in _LABELS.items():
        if not line.literal and (match := pattern.match(line.text)):
            return Part(role, match[match.lastindex or 0], [[line.text[match.end() :]]])
    return None


def openings(section: Section) -> list[Part]:
    """The parts that start a paragraph, or a line straight after a finished one."""
    return [part for _, _, part in _candidates(section) if part]


def _candidates(section: Section) -> Iterator[tuple[Line, bool, Part | None]]:
    """Each line, whether it starts a paragraph, and the part that it may start."""
    for paragraph in section.paragraphs:
        previous, in_display = None, False
        for line in paragraph:
            part = None if in_display else opening(line)
            if part and previous and _runs_on(previous, part):
                part = None
            yield line, previous is None, part
            in_display ^= not line.literal and line.text.count("$$") % 2 == 1
            previous = line


def _runs_on(previous: Line, part: Part) -> bool:
    """The label only happens to start a wrapped line, as in "by / [F2]" or "Theorem / 2.1"."""
    text = previous.text.rstrip()
    if part.role == "step" and not (text.startswith("#") or opening(previous)):
        return not text.endswith((".", "]", "∎", "$$", "```"))
    return bool(_BREAKS_OFF.search(text[-20:]))


class Proof:
    """Gathers the parts of an item's proof, which may be spread over several sections."""

    def __init__(self, notes: list[str]) -> None:
        self._notes = notes
        self._given = Part("given", "", [])
        self._parts: dict[tuple[Role, str], Part] = {("given", ""): self._given}
        self._layer = 0

    @property
    def has_steps(self) -> bool:
        return self._layer > 0

    def repeats(self, section: Section) -> bool:
        """The section numbers its steps afresh: it is a second proof."""
        steps = [part for part in openings(section) if part.role == "step"]
        return bool(steps) and ("step", steps[0].label) in self._parts

    def read(self, section: Section, *, steps: bool = True) -> None:
        candidates = list(_candidates(section))
        declared = {part.label for _, first, part in candidates if part and first} - {""}
        current = self._given
        for line, first, part in candidates:
            # A wrapped line may start with a citation of something that is declared elsewhere.
            if part and (first or part.label not in declared) and self._is_new(part, steps):
                current = self._add(part)
            elif first:
                current = self._given if current.role == "technique" else current
                current.paragraphs.append([line.text])
                self._note_odd_label(line, part, current)
            else:
                current.paragraphs[-1].append(line.text)

    def _is_new(self, part: Part, steps: bool) -> bool:
        if part.role == "given":
            return not self.has_steps
        if part.role == "step":
            # "0.25 is too small" and "3.14 is not enough" are prose.
            layer = int(part.label.partition(".")[0])
            cites = part.paragraphs[0][0].rstrip(" ∎").endswith("]")
            if not (steps and (cites or 1 <= layer <= self._layer + 1)):
                return False
        return (part.role, part.label) not in self._parts

    def _add(self, part: Part) -> Part:
        if part.role == "given":
            self._given.paragraphs += part.paragraphs
            return self._given
        if part.role == "step":
            self._layer = max(self._layer, 1, int(part.label.partition(".")[0]))
        self._parts[part.role, part.label] = part
        return part

    def _note_odd_label(self, line: Line, part: Part | None, current: Part) -> None:
        place = f"kept as part of {current.label or current.role}"
        if part and part.role == current.role and (part.role, part.label) in self._parts:
            self._notes.append(f"{part.role} {part.label} occurs again; {place}")
        elif not part and (label := _ODD_LABEL.match(line.text)):
            self._notes.append(f"{label[0]} is not a fact label or a step number; {place}")

    def keys(self) -> dict[str, Value]:
        facts = [part for part in self._parts.values() if part.role == "fact"]
        steps = [part for part in self._parts.values() if part.role == "step"]
        labels = [part.label for part in facts + steps]
        technique = self._parts.get(("technique", ""))
        return {
            "given": _joined(self._given.texts),
            "facts": {fact.label: _joined(fact.texts) or f"[{fact.label}]" for fact in facts},
            "technique": _without_full_stop(_joined(technique.texts)) if technique else "",
            "steps": {step.label: _step(step, labels) for step in steps},
        }


def _joined(paragraphs: list[str]) -> Block:
    return Block("\n\n".join(paragraph for paragraph in paragraphs if paragraph))


def _without_full_stop(text: str) -> str:
    return text[:-1] if text.endswith(".") and "." not in text[:-1] else str(text)


def _step(step: Part, labels: list[str]) -> Value:
    texts, by = [], []
    for paragraph in step.texts:
        text, cited = split_citations(paragraph, labels)
        texts.append(text)
        by += cited
    text = _joined(texts) or _joined(step.texts) or step.label
    return {"by": list(dict.fromkeys(by)), "text": text} if by else {"text": text}
