r"""The `\label`s of a display, row by row, and what a reference inside a formula becomes."""

import re
from collections.abc import Iterator

from claimbook.latex.rewriting import tokenize

LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
TAG = re.compile(r"\\tag\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
NOTE = re.compile(r"\\text\{\(ref\.[\w.]*\)\}")
_NOTE_AMONG_WORDS = re.compile(r"(\\(?:text\w*|mbox)\s*\{[^{}$]*)\\text\{(\(ref\.[\w.]*\))\}")
_NOTE_AFTER_A_ROW = re.compile(
    r"(?<=quad|..&&)\s*\\text\{(?=\(ref\.[\w.]*\)\}[\s.,]*(?:\\\\|\\end|\\label|\\tag|\Z))"
)
_SIGNS = {"-": ".", ":": ".."}


def labels_in(latex: str) -> list[str]:
    return [label.strip() for label in LABEL.findall(latex)]


def as_note(label: str) -> str:
    """What a reference inside a formula becomes. The checker reads past such a note.

    It has no number, so that a baseline's entry stays the same when displays are added. It may
    hold only letters, digits and full stops.
    """
    key = re.sub(r"[\W_]", lambda sign: _SIGNS.get(sign[0], f".{ord(sign[0])}."), label.strip())
    return rf"\text{{(ref.{key})}}"


def rows(latex: str) -> Iterator[str]:
    """Cuts the formula after each row that has a label or a tag."""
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


def with_notes_joined(latex: str) -> str:
    r"""In `\text{by \eqref{a}}`, the note becomes one of the words.

    A note that is set apart at the end of a row is read as if "by" stood before it.
    """
    if "(ref." not in latex:
        return latex
    latex, joined = _NOTE_AFTER_A_ROW.sub(r"\\text{by ", latex), 1
    while joined:  # one pass joins only the first note of each `\text`
        latex, joined = _NOTE_AMONG_WORDS.subn(r"\1\2", latex)
    return latex
