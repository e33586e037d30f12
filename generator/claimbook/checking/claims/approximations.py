r"""Puts a function that a text sets once into a later `g(x)\approx1-x^2`."""

import re

from claimbook.model.text import Formula, Text

_APPROXIMATION = re.compile(r"\s*([a-zA-Z]\([a-z](?:,\s*[a-z])*\))\s*(\\approx[^=]*)")


def written_out(text: Text, formula: Formula) -> str | None:
    found = _APPROXIMATION.fullmatch(formula.latex)
    if not found:
        return None
    head = "".join(found[1].split()) + "="
    formulas = (span for span in text.spans if type(span) is Formula)
    match [each for each in formulas if "".join(each.latex.split()).startswith(head)]:
        case [Formula(marks=()) as only] if (
            only.start < formula.start and only.latex.count("=") == 1
        ):
            return only.latex.partition("=")[2].rstrip(" .,;") + found[2]
    return None
