"""The works of `_references.bib`, worded once for every format."""

from typing import Literal

from msgspec import Struct

from claimbook.model.finding import Finding
from claimbook.model.source import SourceFile
from claimbook.model.text import Cite

BIBLIOGRAPHY = "_references.bib"


class Phrasing(Struct, frozen=True):
    """A stretch of a reference. The text of a `formula` is LaTeX, and any other is plain."""

    style: Literal["plain", "emphasis", "formula"]
    text: str


class Work(Struct, frozen=True):
    key: str
    label: str
    """What a citation shows: `Hardy and Wright 1979`. No two works have the same."""
    reference: tuple[Phrasing, ...]
    """The authors, the title, and where and when it appeared. It has no final full stop."""
    url: str
    content: tuple[tuple[str, str], ...]
    """The fields that identify it, in plain text. This is stored data, by way of the digest."""


class Bibliography(Struct, frozen=True, eq=False):
    file: SourceFile | None = None
    works: dict[str, Work] = {}
    """By key, in the order of a list of references."""
    unreadable: frozenset[str] = frozenset()
    """Keys whose entries could not be read: citing them is not reported a second time."""
    findings: tuple[Finding, ...] = ()

    def words(self, cite: Cite) -> list[str]:
        """For each work that is cited, `Feller 1968, p. 12`. An unknown key stands for itself."""
        labels = [work.label if (work := self.works.get(c.key)) else c.key for c in cite.works]
        return [
            " ".join(filter(None, (cited.before, label))) + (cited.locator and f", {cited.locator}")
            for cited, label in zip(cite.works, labels, strict=True)
        ]


NO_BIBLIOGRAPHY = Bibliography()
