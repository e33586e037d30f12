r"""The numbers of a document's `\label`led displays, and the references to them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from claimbook.latex.rewriting import tokenize
from claimbook.model.manuscript import Manuscript
from claimbook.model.text import Formula

REFERENCE = re.compile(r"\\(?P<command>(?:eq|auto|[cC])?ref)\*?\s*\{(?P<label>[^{}]*)\}")
_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
_TAG = re.compile(r"\\tag\*?\s*\{([^{}]*)\}")
_SIGNS = {"-": ".", ":": ".."}
_NOTE = re.compile(r"\\text\{\(ref\.([\w.]*)\)\}")


def as_note(label: str) -> str:
    """What a reference inside a formula becomes. The checker reads past such a note.

    It has no number, so that a baseline's entry stays the same when displays are added.
    """
    return rf"\text{{(ref.{_key(label)})}}"


def labels_in(latex: str) -> list[str]:
    return [label.strip() for label in _LABEL.findall(latex)]


def _key(label: str) -> str:
    """The label in letters, digits and full stops, which is all that such a note may hold."""
    return re.sub(r"[\W_]", lambda sign: _SIGNS.get(sign[0], f".{ord(sign[0])}."), label.strip())


class Numbers:
    r"""Counts the labelled rows of these formulas. A row with a `\tag` keeps that."""

    def __init__(self, formulas: Iterable[str]) -> None:
        self._numbers: dict[str, str] = {}
        count = 0
        for latex in formulas:
            for row in _rows(latex) if r"\label" in latex else ():
                if keys := [_key(label) for label in labels_in(row) if not self.of(label)]:
                    tag = _TAG.search(row)
                    count += not tag
                    self._numbers |= dict.fromkeys(keys, tag[1] if tag else str(count))

    def of(self, label: str) -> str | None:
        return self._numbers.get(_key(label))

    def shown(self, latex: str) -> str:
        """The formula with a number after each labelled row, and in each reference."""
        if r"\label" in latex:
            latex = "".join(map(self._tagged, _rows(latex)))
        return _NOTE.sub(self._reference, latex)

    def _tagged(self, row: str) -> str:
        number = next(filter(None, map(self.of, labels_in(row))), None)
        bare = _LABEL.sub("", row)
        return rf"{bare} \tag{{{number}}} " if number and not _TAG.search(row) else bare

    def _reference(self, note: re.Match[str]) -> str:
        return rf"\text{{({self._numbers.get(note[1]) or note[1]})}}"


@lru_cache(maxsize=1)
def numbers_of(document: Manuscript) -> Numbers:
    return Numbers(formula.latex for _, formula in document.spans(Formula))


def _rows(latex: str) -> Iterator[str]:
    """Cuts the formula wherever the row of a label ends."""
    row: list[str] = []
    depth, labelled_at = 0, None
    for token in tokenize(latex):
        if depth == labelled_at and token in (r"\\", r"\end", "}"):
            yield "".join(row)
            row, labelled_at = [], None
        if token in (r"\label", r"\tag") and labelled_at is None:
            labelled_at = depth
        depth += (token in ("{", r"\begin")) - (token in ("}", r"\end"))
        row.append(token)
    yield "".join(row)
