"""The numbers of a disproved statement."""

from pathlib import Path

from claimbook.model.text import Formula
from claimbook.reading.library import assemble
from claimbook.reading.text import split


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
