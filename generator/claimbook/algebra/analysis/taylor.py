"""Whether some terms are the start of a function's Taylor or Laurent series.

The text seldom says where the variable tends, so the centre and the direction come from the terms.
"""

from functools import partial, reduce
from itertools import islice, pairwise
from typing import NamedTuple

from flint import fmpq

from claimbook.algebra.analysis import formulas, sampling
from claimbook.algebra.analysis.asymptotics import Expansion, Size, TooShort, compare
from claimbook.algebra.analysis.constants import exactly
from claimbook.algebra.analysis.expansions import Approach, coefficient
from claimbook.algebra.analysis.formulas import (
    INFINITY,
    Apply,
    Formula,
    Letter,
    letters,
    substituted,
)
from claimbook.algebra.analysis.rationals import polynomial_of
from claimbook.algebra.analysis.recognising import SMALL_LETTERS
from claimbook.algebra.errors import Undecided, unsupported
from claimbook.algebra.values.kinds import ONE, ZERO
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.printing import shown

_SAMPLES = 3
_LENGTHS = (4, 8, 16)


class Claimed(NamedTuple):
    function: Formula
    terms: list[Formula]
    bound: Formula | None = None
    """What is in `O( )` or `o( )`. With none, the rest is smaller than the last term."""
    is_strict: bool = True
    """The rest has to be smaller than the bound, as with `o`, and not just as small."""


class Outcome(NamedTuple):
    holds: bool
    remark: str


def _not_an_expansion() -> Undecided:
    return unsupported("this is not an expansion that can be checked")


def examine(claimed: Claimed) -> Outcome:
    whole = formulas.call("+", claimed.function, *claimed.terms, claimed.bound or ZERO)
    free = letters(whole)
    variables = sorted(free & SMALL_LETTERS or (free if len(free) == 1 else ()))
    if not variables or letters(claimed.function).isdisjoint(variables):
        raise _not_an_expansion()
    outcomes = []
    for point in islice(sampling.points(whole, set()), _SAMPLES if len(free) > 1 else 1):
        # Several variables go to 0 together, along a line.
        line = Letter(variables[0])
        values: dict[str, Formula] = {
            name: formulas.times(value if len(variables) > 1 else ONE, line)
            if name in variables
            else value
            for name, value in point.items()
        }
        function, *terms = (
            substituted(each, values) for each in (claimed.function, *claimed.terms)
        )
        bound = claimed.bound and substituted(claimed.bound, values)
        outcomes.append(
            _in_one_variable(Claimed(function, terms, bound, claimed.is_strict), variables)
        )
    if len({each.holds for each in outcomes}) > 1:
        raise _not_an_expansion()
    if len(free) > 1 and not outcomes[0].holds:
        return Outcome(False, f"the terms are not those of the expansion in {', '.join(variables)}")
    return outcomes[0]


def _centre(claimed: Claimed, name: str) -> Formula:
    """The point that the last term is a power of the distance from: 1 for `(x-1)^2`."""
    for part in formulas.parts(claimed.bound or claimed.terms[-1]):
        is_sum = isinstance(part, Apply) and part.function == "+"
        if is_sum and (slope := formulas.slope_of(part, name)) is not None:
            return formulas.negate(formulas.over(substituted(part, {name: ZERO}), slope))
    return ZERO


def _in_one_variable(claimed: Claimed, variables: list[str]) -> Outcome:
    centre = _centre(claimed, variables[0])
    written = [*claimed.terms, *filter(None, [claimed.bound])]
    problem, failures = _not_an_expansion(), []
    for point in (centre, INFINITY) if centre == ZERO else (centre,):
        powers = [Approach(2, point, 1).of(each) for each in written]
        if any(each.error or len(each.terms) > 1 for each in powers):
            break
        sizes = [each.lead[0] for each in powers if each.terms]
        if sizes and all(compare(a, b) >= 0 for a, b in pairwise(sizes)):
            where = "infinity" if point == INFINITY else shown(exactly(point))
            try:
                outcome = _compared(claimed, point, sizes[-1])
            except Undecided as refusal:
                problem = refusal
                continue
            remark = f"this takes {', '.join(variables)} to tend to {where}{outcome.remark}"
            if outcome.holds:
                return Outcome(True, remark)
            failures.append(Outcome(False, remark))
    if failures and len(written) > 1:
        return failures[0]
    raise problem


def _compared(claimed: Claimed, point: Formula, last: Size) -> Outcome:
    for length in _LENGTHS:
        if length < len(claimed.terms):
            continue
        approach = Approach(length, point, 1)
        try:
            actual = approach.of(claimed.function)
            written = reduce(approach.add, map(approach.of, claimed.terms))
            rest = approach.add(actual, written.scaled(-ONE))
            order = -1 if rest.size is None else compare(rest.size, last)
            if order < 0 or (order == 0 and not claimed.is_strict):
                return Outcome(True, "")
            size = rest.lead[0]
            if claimed.bound is None and not _is_near_miss(claimed.function, actual, written):
                break
            true = shown(coefficient(actual, size))
        except TooShort:
            continue
        degree: fmpq = size.degree if point == INFINITY else -size.degree
        return Outcome(False, f", where the term of degree {degree} has the coefficient {true}")
    raise _not_an_expansion()


def _is_near_miss(function: Formula, actual: Expansion, written: Expansion) -> bool:
    """Whether some term is right, or only the overall sign is wrong.

    Otherwise this may be an equation to solve, or an expansion round some other point.
    """
    true = partial(coefficient, actual)
    matches = [scalars.equal(true(size), number) for size, number in written.terms]
    opposite = [scalars.equal(true(size), scalars.negate(number)) for size, number in written.terms]
    return polynomial_of(function) is None and (any(matches) or all(opposite))
