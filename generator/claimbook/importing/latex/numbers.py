r"""The numbers of a document's `\label`led displays, and the references to them."""

import re
from collections.abc import Iterable

from claimbook.latex.labels import LABEL, NOTE, TAG, as_note, labels_in, rows


class Numbers:
    r"""Counts the labelled rows of these formulas. A row with a `\tag` keeps that."""

    def __init__(self, formulas: Iterable[str]) -> None:
        self._numbers: dict[str, str] = {}
        count = 0
        for latex in formulas:
            for row in rows(latex) if r"\label" in latex else ():
                if keys := [as_note(label) for label in labels_in(row) if not self.of(label)]:
                    tag = TAG.search(row)
                    count += not tag
                    self._numbers |= dict.fromkeys(keys, tag[1] if tag else str(count))

    def of(self, label: str) -> str | None:
        return self._numbers.get(as_note(label))

    def shown(self, latex: str) -> str:
        """The formula with a number after each labelled row, and in each reference."""
        if r"\label" in latex:
            latex = "".join(map(self._tagged, rows(latex)))
        return NOTE.sub(self._reference, latex)

    def _tagged(self, row: str) -> str:
        number = next(filter(None, map(self.of, labels_in(row))), None)
        bare = LABEL.sub("", row)
        return rf"{bare} \tag{{{number}}} " if number and not TAG.search(row) else bare

    def _reference(self, note: re.Match[str]) -> str:
        number = self._numbers.get(note[0])
        return rf"\text{{({number})}}" if number else note[0]
