r"""The series that `1-\frac12+\frac13-\dots` stands for, if its numbers go up in even steps."""

from flint import fmpq

from claimbook.algebra.analysis import formulas
from claimbook.algebra.analysis.constants import exactly
from claimbook.algebra.analysis.formulas import (
    INFINITY,
    Bindings,
    Bound,
    Formula,
    Letter,
    add,
    times,
)
from claimbook.algebra.analysis.operators import Lower
from claimbook.algebra.errors import ambiguous
from claimbook.algebra.evaluation.templates import template_of, with_holes
from claimbook.algebra.names.resolving import Variable
from claimbook.algebra.tree.nodes import Negative, Node
from claimbook.algebra.tree.shapes import unsigned, whole_number
from claimbook.algebra.values.kinds import ONE
from claimbook.algebra.values.numbers import scalars

_STEP = Letter("#step")
_UNCLEAR = "the pattern of these dots is not certain: write the series with \\sum"


def series_of(terms: tuple[Node, ...], bound: Bindings, lower: Lower) -> Formula:
    """The last two terms give the pattern, and every term but the first has to fit it."""
    written = [lower(term, bound) for term in terms]
    if len(terms) < 3:
        raise ambiguous(_UNCLEAR)
    template, pairs = template_of(*map(unsigned, terms[-2:]))
    holes: dict[str, Formula] = {}
    for before, last in ((whole_number(a), whole_number(b)) for a, b in pairs):
        if before is None or last is None or last <= before:
            raise ambiguous(_UNCLEAR)
        holes[f"#{len(holes)}"] = add(fmpq(last), times(fmpq(last - before), _STEP))
    general = lower(with_holes(template, [*map(Variable, holes)]), {**bound, **holes})
    signs = [-ONE if isinstance(term, Negative) else ONE for term in terms[-2:]]
    general = times(signs[1], general)
    if signs[0] != signs[1]:
        general = times(formulas.power(-ONE, _STEP), general)
    for back in range(2, max(3, len(terms) - 1)):
        expected = formulas.substituted(general, {_STEP.name: fmpq(-back)})
        if not holes or not scalars.equal(exactly(expected), exactly(written[-1 - back])):
            raise ambiguous(_UNCLEAR)
    return formulas.total([*written, Bound("sum", general, _STEP.name, (ONE, INFINITY))])
