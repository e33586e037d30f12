"""Markdown from a system that knows nothing of our links and marks, made to mean what it meant.

There `[[a, b]]` is no link, `[H1]` no fact and `$x${n}` no mark, and a formula may use macros that
we don't have. The text is split as `check` splits it, and what would be misread is escaped.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from claimbook.model.text import FactLink, Flaw, Formula, ItemLink, Phrase, Span, StepLink
from claimbook.reading.library import assemble
from claimbook.reading.text import split
from claimbook.typesetting import typesetter

_BACKTICKS = re.compile(r"`+")
# An escape may uncover what the escaped span had hidden.
_ROUNDS = 8

_Edit = tuple[int, int, str]


def literal(text: str, notes: list[str]) -> str:
    escaped = text
    for _ in range(_ROUNDS):
        edits = {edit for span in split(escaped) for edit in _edits(span, escaped, notes)}
        if not edits:
            return escaped
        pieces, done = [], 0
        for start, end, replacement in sorted(edits):
            pieces += [escaped[done:start], replacement]
            done = end
        escaped = "".join(pieces) + escaped[done:]
    notes.append("a text could not be read as Markdown; shown as typed")
    return fenced(text, "text")


def with_false_marked(text: str) -> str:
    """A disproved statement is meant to be false, so a wrong number in it is no mistake."""
    pieces, done = [], 0
    for span in split(text):
        if isinstance(span, Formula) and (mark := _mark_for(span.latex)):
            pieces += [text[done : span.end], mark]
            done = span.end
    return "".join(pieces) + text[done:]


def _mark_for(latex: str) -> str:
    # The algebra is slow to load, and rarely needed here.
    from claimbook.checking.claims.evaluation import evaluate_formula

    def status(typed: str) -> str | None:
        return evaluate_formula(typed, assemble(Path(), []), None).status

    if status(latex) != "refuted":
        return ""
    if status(f"$${latex}$${{false}}") == "confirmed":
        return "{false}"
    return "{skip the theorem is disproved}"


def fenced(code: str, language: str) -> str:
    fence = _backticks(code, least=3)
    return f"{fence}{language}\n{code}\n{fence}"


def _backticks(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in _BACKTICKS.findall(code))])


def _edits(span: Span, text: str, notes: list[str]) -> Iterator[_Edit]:
    def escape(index: int) -> _Edit:
        return index, index, "\\"

    match span:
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
        case Formula() if span.marks:
            yield escape(text.index("{", span.latex_start + len(span.latex)))
        case Formula() if reason := typesetter(()).problem(span.latex, span.display):
            notes.append(f"a formula does not render ({reason}); shown as typed")
            typed = " ".join(text[span.start : span.end].split())
            ticks = _backticks(typed, least=1)
            yield span.start, span.end, f"{ticks}{typed}{ticks}"
