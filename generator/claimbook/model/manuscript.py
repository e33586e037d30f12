"""A document that is checked where it is: Markdown, a notebook or LaTeX."""

from collections.abc import Sequence

from claimbook.model.finding import Finding
from claimbook.model.item import Written
from claimbook.model.source import Scalar
from claimbook.model.text import Text

DOCUMENT_ENDINGS = (".md", ".markdown", ".qmd", ".rmd", ".ipynb", ".tex")


def is_document(name: str) -> bool:
    return name.lower().endswith(DOCUMENT_ENDINGS)


class Passage(Text, frozen=True, eq=False):
    """A section of a document, without its code and comments, and with its macros expanded."""

    places: Sequence[int]
    """For each character of the value, where in the file it came from."""

    def index(self, offset: int) -> int:
        while offset + 1 < len(self.value) and self.value[offset].isspace():
            offset += 1
        return self.places[min(offset, len(self.places) - 1)]


class Manuscript(Written, frozen=True, eq=False, kw_only=True):
    """Its id is its path from the folder that holds the library."""

    passages: tuple[Passage, ...] = ()
    findings: tuple[Finding, ...] = ()
    """What reading it found."""
    is_page: bool = False
    """It is a hand-written page, which claimbook typesets. Other tools publish the rest."""

    @property
    def texts(self) -> tuple[Text, ...]:
        return self.passages

    @property
    def listed_ids(self) -> tuple[Scalar, ...]:
        return ()
