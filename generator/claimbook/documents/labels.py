r"""The `\label`led displays of a hand-written page, and what its references lead to."""

from functools import lru_cache

from claimbook.latex.labels import NOTE, as_note
from claimbook.model.manuscript import Manuscript, Passage
from claimbook.model.numbering import Target, counted
from claimbook.model.text import REFERENCE, Formula
from claimbook.reading.apparatus import equations_in


@lru_cache(maxsize=1)
def equations_of(page: Manuscript) -> dict[str, Target]:
    """By label. They count from 1 on each page."""
    equations = list(equations_in(page.texts))
    return {
        label: Target("", number, "Equation", equation)
        for equation, number in zip(equations, counted(equations), strict=True)
        for label in equation.labels
    }


def with_references(formula: Formula, passage: Passage, page: Manuscript) -> str:
    """Its LaTeX with the references that reading the page turned into notes."""
    if not NOTE.search(formula.latex):
        return formula.latex
    # A reference that came out of a macro is not among those typed.
    commands = {as_note(label): rf"\eqref{{{label}}}" for label in equations_of(page)}
    first, last = passage.places[formula.start], passage.places[formula.end - 1]
    typed = REFERENCE.finditer(passage.file.text, first, last)
    commands |= {as_note(found["label"]): found[0] for found in typed}
    return NOTE.sub(lambda note: commands.get(note[0], note[0]), formula.latex)
