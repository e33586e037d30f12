"""Markdown from a system that knows nothing of our links and marks, made to mean what it meant.

There `[[a, b]]` is no link, `[H1]` no fact and `$x${n}` no mark, and a formula may use macros that
we don't have. The text is split as `check` splits it, and what would be misread is escaped.
"""

import re
from collections.abc import Iterator

from claimbook.authoring.edits import Edit, spliced
from claimbook.model.text import (
    Cite,
    EquationLink,
    FactLink,
    Flaw,
    Formula,
    ItemLink,
    Phrase,
    Span,
    StepLink,
)
from claimbook.reading.text import split
from claimbook.typesetting import Typesetter, typesetter

_BACKTICKS = re.compile(r"`+")
# An escape may uncover what the escaped span had hidden.
_ROUNDS = 8


def literal(text: str, notes: list[str], tex: Typesetter | None = None) -> str:
    """`tex` has the source's macros, if they are imported too."""
    escaped, tex = text, tex or typesetter(())
    for _ in range(_ROUNDS):
        edits = {edit for span in split(escaped) for edit in _edits(span, escaped, notes, tex)}
        if not edits:
            return escaped
        escaped = spliced(escaped, edits)
    notes.append("a text could not be read as Markdown; shown as typed")
    return fenced(text, "text")


def fenced(code: str, language: str) -> str:
    fence = _backticks(code, least=3)
    return f"{fence}{language}\n{code}\n{fence}"


def as_code(typed: str) -> str:
    line = " ".join(typed.split())
    ticks, space = _backticks(line, least=1), " " * ("`" in line[:1] + line[-1:])
    return line and f"{ticks}{space}{line}{space}{ticks}"


def _backticks(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in _BACKTICKS.findall(code))])


def _edits(span: Span, text: str, notes: list[str], tex: Typesetter) -> Iterator[Edit]:
    def escape(index: int) -> Edit:
        return Edit(index, index, "\\")

    match span:
        case Cite() if text[span.start] == "[":
            yield escape(text.index("@", span.start))
        case Cite() | EquationLink() | ItemLink(shows="number" | "noun and number"):
            notes.append(f"`{text[span.start : span.end]}` leads nowhere here; shown as typed")
            yield escape(span.start)
        case ItemLink():
            yield escape(span.end - 1)
        case FactLink():
            yield escape(text.index("]", span.start))
        case StepLink():
            yield escape(text.index(".", span.start))
        case Phrase():
            yield escape(span.words.end + 1)
        case Flaw() if span.rule != "tex-in-prose":  # Escaping it would silence its warning.
            yield escape(span.start)
        case Formula() if span.references:
            notes.append("a formula has a reference that leads nowhere here; shown as typed")
            yield Edit(span.start, span.end, as_code(text[span.start : span.end]))
        case Formula() if span.marks:
            yield escape(text.index("{", span.latex_start + len(span.latex)))
        case Formula() if reason := tex.problem(span.latex, span.display):
            notes.append(f"a formula does not render ({reason}); shown as typed")
            yield Edit(span.start, span.end, as_code(text[span.start : span.end]))
