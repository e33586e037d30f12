"""Whether two formulas agree for all values of their letters, as far as samples can tell."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from flint import acb, arb, fmpq

from claimbook.algebra.analysis import formulas
from claimbook.algebra.analysis.closed_forms import in_closed_form
from claimbook.algebra.analysis.enclosures import Evaluator
from claimbook.algebra.analysis.estimates import Diverges
from claimbook.algebra.analysis.formulas import Apply, Bound, Formula, Letter, letters, parts
from claimbook.algebra.analysis.operators import COUNTERS
from claimbook.algebra.errors import Inconclusive
from claimbook.algebra.values.kinds import ONE, ZERO

Point = dict[str, fmpq]
_SIGNED = [
    fmpq(n, 97) for n in (31, -41, 131, 67, -173, 257, 7, -11, 419, -587, 1201, 10007, 170, 85)
]
_POSITIVE = [fmpq(n, 97) for n in (31, 67, 131, 7, 257, 85, 419, 14, 170, 47, 1201)]
_WHOLE = [fmpq(n) for n in (3, 6, 2, 7, 4, 5, 8, 11, 9)]
_MAY_BE_NEGATIVE = frozenset("xyzt")
_FIRST_POINTS = 3
_LARGEST_COUNT = 2000
_MOST_LANDMARKS = 4
_MOST_SLIPS = 400


class Sample(NamedTuple):
    point: Point
    left: arb
    right: arb


def enclosure(formula: Formula, point: Point, evaluator: Evaluator) -> arb:
    """An interval round the value, which may be infinite. Raises `Inconclusive` if it has none."""
    try:
        found = evaluator.value(formula, {name: acb(value) for name, value in point.items()})
    except Diverges as divergence:
        return arb.pos_inf() if divergence.sign > 0 else arb.neg_inf()
    if not found.is_finite():
        raise Inconclusive("no real value was found for this")
    return found.real


def agree(a: arb, b: arb) -> bool:
    """Whether two narrow intervals overlap. Raises `Inconclusive` if they overlap but are wide."""
    if a < b or a > b:
        return False
    width, size = a.rad() + b.rad(), abs(a.mid()).max(abs(b.mid()))
    if a.is_zero() or b.is_zero():
        size = arb(1)
    if a.is_finite() and not (width <= 1e-10 * size or width < 1e-100):
        raise Inconclusive("the intervals are too wide to compare the two sides")
    return True


def assumption(parameters: list[str]) -> str | None:
    if not parameters:
        return None
    kind = "number" if _MAY_BE_NEGATIVE.issuperset(parameters) else "positive number"
    names = ", ".join(parameters)
    return f"this takes {names} to be {f'{kind}s' if parameters[1:] else f'a {kind}'}"


def _operators_in(formula: Formula) -> list[Bound]:
    inside = parts(formula) if formulas.has_operator(formula) else ()
    return [part for part in inside if isinstance(part, Bound)]


def points(formula: Formula, variables: set[str]) -> Iterator[Point]:
    """Counters are whole, and parameters are positive, as a text usually takes them to be."""
    operators = _operators_in(formula)
    ends = (end for each in operators if each.operator in ("sum", "prod") for end in each.ends)
    whole = COUNTERS.union(*map(letters, ends)) - variables
    signed = variables | _MAY_BE_NEGATIVE
    names = sorted(letters(formula))

    def point(start: int, landmark: fmpq | None = None) -> Point:
        found = {}
        for at, name in enumerate(names):
            values = _WHOLE if name in whole else _SIGNED if name in signed else _POSITIVE
            value = values[(start + 3 * at) % len(values)]
            if values is _SIGNED and landmark is not None:
                value = landmark
            elif values is _WHOLE and landmark is not None and 0 < landmark < _LARGEST_COUNT:
                value += landmark.ceil()
            found[name] = value if name in whole else value + fmpq(at, 89)
        return found

    yield from map(point, range(_FIRST_POINTS))
    has_corners = bool(formulas.arguments_of(formula, "abs", *formulas.JUMPS))
    if has_corners:
        # Beyond a corner, it may behave quite differently. That must not wait until the end.
        yield from (point(at, each) for at, each in enumerate(islice(_landmarks(formula, True), 2)))
    yield from map(point, range(_FIRST_POINTS, len(_SIGNED)))
    if not signed.isdisjoint(names):
        yield from (point(at, each) for at, each in enumerate(_landmarks(formula, has_corners)))


def _landmarks(formula: Formula, has_corners: bool) -> Iterator[fmpq]:
    """Points near its own numbers, round which a small domain or a distant corner may lie."""
    sizes = {abs(part) for part in parts(formula) if isinstance(part, fmpq) and part}
    if has_corners:
        sizes |= {1 / size for size in sizes}  # the floor of k/20 first changes at 20
    numbers = [size for size in sizes if size > 2]
    for number in sorted(numbers, reverse=True)[:_MOST_LANDMARKS]:
        for each in (
            number + _SIGNED[0],
            number + _SIGNED[1],
            _SIGNED[0] / number,
            number * _SIGNED[2],
        ):
            yield from (each, -each)


def samples(
    left: Formula, right: Formula, variables: set[str], evaluator: Evaluator
) -> Iterator[tuple[Sample, bool]]:
    """The points at which both sides have a value, each with whether they agree there.

    A series or an integral has to converge at a point for it to count.
    """
    both = formulas.call("+", left, right)
    operators = {each.operator for each in _operators_in(both)}
    must_converge = not operators & {"limit", "sequence"} and not any(
        map(formulas.infinite_sign, (left, right))
    )
    left_is_costly = formulas.has_operator(left) and not formulas.has_operator(right)

    def at(side: Formula, point: Point) -> arb:
        there = in_closed_form(formulas.substituted(side, point)) if operators else side
        return enclosure(there, point, evaluator)

    for point in points(both, variables):
        was_rigorous = evaluator.is_rigorous
        try:
            if left_is_costly:  # where the other side has no value, it need not be computed
                b, a = at(right, point), at(left, point)
            else:
                a, b = at(left, point), at(right, point)
            if not must_converge or (a.is_finite() and b.is_finite()):
                yield Sample(point, a, b), agree(a, b)
                continue
        except Inconclusive:
            pass
        evaluator.is_rigorous = was_rigorous


def is_one_slip(left: Formula, right: Formula, found: list[Sample]) -> bool:
    """Whether a change of one number, sign or factor would make the sides agree at the samples."""
    if formulas.has_operator(right):
        right, found = left, [Sample(point, b, a) for point, a, b in found]
    if formulas.has_operator(right) or not all(each.left.is_finite() for each in found):
        return False
    for combine in (arb.__sub__, arb.__truediv__):
        first, *others = (combine(each.left, each.right) for each in found)
        if first.is_finite() and all(each.overlaps(first) for each in others):
            return True
    factors = [formulas.power(Letter(name), n) for name in found[0].point for n in (ONE, -ONE)]
    evaluator = Evaluator()
    for mended in (
        *(formulas.times(right, f) for f in factors),
        *islice(_slips(right), _MOST_SLIPS),
    ):
        try:
            if all(agree(a, enclosure(mended, point, evaluator)) for point, a, _ in found):
                return True
        except Inconclusive:
            continue
    return False


def _slips(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, fmpq):
        yield from (-formula, *(formula + k for k in (1, -1, 2, -2)))
    elif isinstance(formula, Letter):
        yield from (formulas.negate(formula), *(formulas.add(formula, k) for k in (ONE, -ONE)))
    elif isinstance(formula, Apply):
        operands = list(formula.operands)
        for at, operand in enumerate(operands):
            own = [formulas.negate(operand), ZERO] if formula.function == "+" else []
            for other in (*own, *_slips(operand)):
                yield formulas.call(formula.function, *operands[:at], other, *operands[at + 1 :])
