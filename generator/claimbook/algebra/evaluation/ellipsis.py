"""Dots, read only when exactly one pattern fits every term that is written out.

The terms on either side of the dots must have one shape. Each place in which they differ then
goes up by a fixed step or by a fixed ratio, all for the same number of terms.
"""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from flint import fmpq

from claimbook.algebra.errors import Undecided, ambiguous
from claimbook.algebra.evaluation import application, sequences, sums
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.evaluation.templates import filled, holes_in, template_of
from claimbook.algebra.limits import spend
from claimbook.algebra.names.resolving import Unexpanded
from claimbook.algebra.readings import doubt
from claimbook.algebra.tree.nodes import (
    DOTS,
    Adjacent,
    Binomial,
    Call,
    Fraction,
    Logarithm,
    Name,
    Negative,
    Node,
    Number,
    Parens,
    Root,
    Suffixed,
    walk,
)
from claimbook.algebra.tree.shapes import core, is_literal, unsigned, whole_number
from claimbook.algebra.values import arithmetic
from claimbook.algebra.values.equality import equal
from claimbook.algebra.values.kinds import ONE, SCALARS, Scalar, Value, rational, scalar
from claimbook.algebra.values.numbers import scalars

_MOST_HOLES = 4
_ONE_TERM = "one term does not fix the pattern of these dots: write a second"
_TWO_TERMS = "two terms do not fix the pattern of these dots: write a third"


class _Progression(NamedTuple):
    """How one place in the term before the dots moves."""

    start: fmpq
    step: fmpq
    is_ratio: bool

    def at(self, count: int) -> Scalar:
        if self.is_ratio:
            return scalars.multiply(self.start, scalars.power(self.step, fmpq(count)))
        return scalars.add(self.start, self.step * count)


def dotted(node: Unexpanded, place: Place) -> Value:
    operator, parts = node.written.dotted.operator, node.written.dotted.parts
    if operator == ",":
        return tuple(_expand(parts, place))
    if operator == "+" and unsigned(parts[-1]) is DOTS:
        return _endless_sum(parts[:-1], place)
    if operator == "*":
        parts = _factors(parts, place)
    elif terms := _alternating(parts, place):
        return sums.FOLDS["sum"](terms)
    if len(parts) == 3 and _may_skip_numbers(parts[0], parts[-1], operator):
        doubt(_ONE_TERM)
    return sums.FOLDS["sum" if operator == "+" else "prod"](_expand(parts, place))


def _may_skip_numbers(first: Node, last: Node, operator: str) -> bool:
    r"""`3+\dots+30` may be the multiples of 3, and `3\cdots9` the odd numbers."""
    if isinstance(first, Fraction) and isinstance(last, Fraction) and first.top == last.top:
        first, last = first.bottom, last.bottom
    start, end = whole_number(first), whole_number(last)
    return bool(start and end and start > 1 and (operator == "*" or end % start == 0))


def _factors(parts: tuple[Node, ...], place: Place) -> tuple[Node, ...]:
    r"""In `n(n-1)\cdots1`, factors side by side are terms of their own."""
    beside = {at + step for at, part in enumerate(parts) if part is DOTS for step in (-1, 1)}
    if sum(isinstance(part, Adjacent) for part in parts) > len(beside):
        return parts  # as in 2n\cdot3n\cdots9n, where the dots mark off the terms
    return tuple(factor for part in parts for factor in _side_by_side(part, place))


def _side_by_side(node: Node, place: Place) -> list[Node]:
    if not isinstance(node, Adjacent):
        return [node]
    found: list[Node] = []
    for factor in (part for each in node.factors for part in place.resolver().spelled(each)):
        if found and isinstance(found[-1], Number) and isinstance(core(factor), Name):
            raise _unclear()  # 2n is one factor, or two
        is_applied = bool(found) and isinstance(core(factor), Parens) and _applies(found[-1], place)
        found.append(Adjacent((found.pop(), factor)) if is_applied else factor)
    return found


def _applies(head: Node, place: Place) -> bool:
    if not isinstance(core(head), Name):
        return False
    referent = application.look_up(place.resolver().resolve(core(head)), place)
    return not isinstance(referent, SCALARS)


def _alternating(parts: tuple[Node, ...], place: Place) -> list[Value] | None:
    r"""The terms of `1-2+3-\dots+99`, if the signs that are written alternate throughout."""
    bare = tuple(map(unsigned, parts))
    at = next(index for index, part in enumerate(bare) if part is DOTS)
    minus = [isinstance(part, Negative) for part in parts]
    if at < 3 or any(a == b for a, b in pairwise(minus[:at])):
        return None
    sizes = _expand(bare, place)
    signs = [minus[0] != bool(index % 2) for index in range(len(sizes))]
    trailing = minus[at + 1 :]
    if len(sizes) < at + len(trailing) or signs[-len(trailing) :] != trailing:
        raise _unclear()
    return [
        arithmetic.negate(size) if is_minus else size
        for size, is_minus in zip(sizes, signs, strict=True)
    ]


def _unclear() -> Undecided:
    return ambiguous(r"the pattern of these dots is not certain: write more terms, or use \sum")


def _endless_sum(terms: tuple[Node, ...], place: Place) -> Value:
    if len(terms) < 3 or any(unsigned(term) is DOTS for term in terms):
        raise _unclear()
    values = [scalar(place.value_as_written(term)) for term in terms]
    ratios = list(map(scalars.divide, values[1:], values))
    if not all(scalars.equal(ratio, ratios[0]) for ratio in ratios):
        raise _unclear()
    return sums.geometric_series(values[0], ratios[0])


def _expand(parts: tuple[Node, ...], place: Place) -> list[Value]:
    """The values of all the terms, with those that the dots stand for."""
    at, *more = [index for index, part in enumerate(parts) if unsigned(part) is DOTS]
    if more or at in (0, len(parts) - 1) or parts[at] is not DOTS:
        raise _unclear()
    leading = [place.value_as_written(part) for part in parts[:at]]
    trailing = [place.value_as_written(part) for part in parts[at + 1 :]]
    template, pairs = template_of(parts[at - 1], parts[-1])
    if not 0 < len(pairs) <= _MOST_HOLES:
        raise _unclear()
    found: list[tuple[list[Value], list[_Progression]]] = []
    for moves, count in _patterns(template, pairs, parts[:at], parts[-1], place):
        spend(5 * abs(count))
        values = _fitted(template, moves, count, leading, trailing, place)
        if values is not None:
            found.append((values, moves))
    values = _chosen(found, parts, at, [end for _, end in pairs])
    written = [holes_in(template, part) for part in (*parts[:at], parts[-1])]
    numbers = [whole_number(holes[0]) if holes and len(holes) == 1 else None for holes in written]
    if other := sequences.instead(numbers, place):
        return [place.value_as_written(filled(template, [fmpq(each)])) for each in other]
    return values


def _chosen(
    found: list[tuple[list[Value], list[_Progression]]],
    parts: tuple[Node, ...],
    shown: int,
    ends: list[Node],
) -> list[Value]:
    """The terms of the first pattern that fits. `shown` terms are written before the dots."""
    if not found:
        raise _unclear()
    values, moves = found[0]
    if any(len(other) != len(values) or not all(map(equal, other, values)) for other, _ in found):
        if shown < 2 or (is_literal(parts[-1]) and any(move.step != 1 for move in moves)):
            raise _unclear()
        if not isinstance(parts[-1], Name | Parens) or all(map(is_literal, ends)):
            doubt("these dots may also stand for a geometric progression: write a third term")
    if shown < 3 and any(_hints_at_pattern(end, shown) for end in ends):
        doubt(_ONE_TERM if shown == 1 else _TWO_TERMS)
    evident = all(_is_evident(move, parts[shown - 1]) for move in moves)
    if shown + len(parts[shown + 2 :]) < 3 and not evident:
        doubt(_TWO_TERMS)
    return values


def _is_evident(move: _Progression, term: Node) -> bool:
    """Whether two terms suggest it. A reader would not go on from 1/2 and 1/3 to 1/6."""
    is_plain = move.is_ratio or move.step.q == 1 or isinstance(unsigned(term), Number)
    return (is_plain and abs(move.step) <= 2) or move.start == 2 * move.step


def _hints_at_pattern(end: Node, shown: int) -> bool:
    r"""`1+\dots+n^2` may be squares, and `2+\dots+2n` even numbers."""
    for part in walk(end):
        if isinstance(part, Suffixed | Call | Logarithm | Binomial | Root):
            return True
        if isinstance(part, Adjacent):
            letters = sum(not isinstance(factor, Number) for factor in part.factors)
            if shown == 1 or letters > 1:
                return True
    return False


def _patterns(
    template: Node,
    pairs: list[tuple[Node, Node]],
    leading: tuple[Node, ...],
    last: Node,
    place: Place,
) -> Iterator[tuple[list[_Progression], int]]:
    """Candidates, arithmetic ones first: how each hole moves, and the steps to the last term."""

    def value(node: Node) -> fmpq:
        return rational(place.value_as_written(node))

    ends = [(value(start), value(end)) for start, end in pairs]
    if len(leading) > 1 and (earlier := holes_in(template, leading[-2])):
        options = [_moves(start, value(n)) for (start, _), n in zip(ends, earlier, strict=True)]
    else:
        options = [_guesses(start, end, len(leading), last) for start, end in ends]
    for moves in product(*options):
        counts = {_count(move, end) for move, (_, end) in zip(moves, ends, strict=True)}
        count = counts.pop() if len(counts) == 1 else None
        if count is not None and count >= (1 if is_literal(last) else -len(leading)):
            yield list(moves), count


def _moves(start: fmpq, previous: fmpq) -> list[_Progression]:
    moves = [_Progression(start, start - previous, False)] if start != previous else []
    if previous and start and abs(start) != abs(previous):
        moves.append(_Progression(start, start / previous, True))
    return moves


def _guesses(start: fmpq, end: fmpq, shown: int, last: Node) -> list[_Progression]:
    r"""How a hole may move when only one term before the dots has the template's shape.

    It counts by ones or, as in `1+\frac13+\dots`, goes on from the 1 that the term before implies.
    """
    if shown > 1:
        return [
            _Progression(start, ONE, False),
            _Progression(start, -ONE, False),
            *_moves(start, ONE),
        ]
    if start.q != 1:
        return []
    counts_down = is_literal(last) and start > end == 1
    return [_Progression(start, -ONE if counts_down else ONE, False)]


def _count(move: _Progression, end: fmpq) -> int | None:
    """The steps that lead to the end, if any do. They are negative if it lies before the start."""
    if not move.is_ratio:
        count = (end - move.start) / move.step
        return int(count) if count.q == 1 else None
    most = (end / move.start).height_bits() // max(move.step.height_bits() - 1, 1)
    spend((most + 4) * (1 + (end.height_bits() + 4 * move.step.height_bits()) // 64))
    value = move.start / move.step**3
    for steps in range(-3, most + 1):
        if value == end:
            return steps
        value *= move.step
    return None


def _fitted(
    template: Node,
    moves: list[_Progression],
    count: int,
    leading: list[Value],
    trailing: list[Value],
    place: Place,
) -> list[Value] | None:
    """Every term, if the pattern gives those that are written."""

    def term(position: int) -> Value:
        return place.value_as_written(filled(template, [move.at(position) for move in moves]))

    first = 1 - len(leading)
    written = [*enumerate(leading, first), *enumerate(trailing, count + 1 - len(trailing))]
    try:
        if not all(equal(term(position), value) for position, value in written):
            return None
    except Undecided as problem:
        if problem.kind != "undefined":
            raise
        place.run.meter.assumptions += 1
        return None
    return [term(position) for position in range(first, count + 1)]
