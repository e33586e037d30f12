"""The numbers of a disproved statement."""

from pathlib import Path

from claimbook.authoring.edits import Edit, spliced
from claimbook.model.text import Formula
from claimbook.reading.library import assemble
from claimbook.reading.text import split


def with_false_marked(text: str) -> str:
    """A disproved statement is meant to be false, so a wrong number in it is no mistake."""
    formulas = (span for span in split(text) if isinstance(span, Formula))
    return spliced(text, (Edit(each.end, each.end, _mark_for(each.latex)) for each in formulas))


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
