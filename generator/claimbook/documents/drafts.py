"""Text that can be cut and edited, and still knows where each character stood in its file."""

import re
from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_LINE_END = re.compile(r"\r\n?")


class Draft(NamedTuple):
    value: str
    places: Sequence[int]

    def cut(self, start: int, end: int | None = None) -> "Draft":
        return Draft(self.value[start:end], self.places[start:end])

    def stripped(self) -> "Draft":
        return self.cut(len(self.value) - len(self.value.lstrip()), len(self.value.rstrip()))

    def edited(self, edits: Sequence["Edit"]) -> "Draft":
        """The edits are in order, and do not overlap."""
        if not edits:
            return self
        pieces: list[Draft] = []
        done = 0
        for start, end, new in edits:
            inserted = pinned(new, self.places[start]) if isinstance(new, str) else new
            pieces += self.cut(done, start), inserted
            done = end
        return joined([*pieces, self.cut(done)])


Edit = tuple[int, int, str | Draft]
"""A start, an end, and what takes the place of the text between them."""


def as_typed(text: str, start: int = 0) -> Draft:
    return Draft(text, range(start, start + len(text)))


def pinned(text: str, place: int) -> Draft:
    """Text that is not in the file. A finding in it points at what it stands for."""
    return Draft(text, array("I", [place]) * len(text))


def joined(drafts: Iterable[Draft]) -> Draft:
    values, places = [], array("I")
    for draft in drafts:
        values.append(draft.value)
        places.extend(draft.places)
    return Draft("".join(values), places)


def with_plain_line_ends(draft: Draft) -> Draft:
    return draft.edited([(*end.span(), "\n") for end in _LINE_END.finditer(draft.value)])
