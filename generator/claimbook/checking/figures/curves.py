"""A function as lines through points on it, broken where it jumps or has no value."""

from collections.abc import Callable
from fractions import Fraction
from itertools import groupby, pairwise

from flint import fmpq

from claimbook.algebra import Undecided
from claimbook.algebra.limits import MAX_STEPS, current_meter, over_limit
from claimbook.algebra.values.kinds import Infinity, Scalar, Value, scalar
from claimbook.algebra.values.numbers.irrational import Irrational, is_real
from claimbook.checking.figures.arguments import height_of
from claimbook.model.figure import Line

SAMPLES = 80
_MOST_SAMPLES = 2000
_HALVINGS = 9
_STEEP = 25
"""More samples are taken within a step that climbs over 1/25 of the curve's height."""
_TAIL = 0.04
"""The share of the samples at each end that may be cut off beside a pole."""
LARGEST = 10**300
"""Larger numbers would overflow a float while they are drawn."""

Height = float | None


class Sampled:
    def __init__(self, function: Callable[[Scalar], Value], low: Fraction, high: Fraction) -> None:
        # Each curve is allowed the work of a few claims, however many curves there are.
        current_meter().left = 3 * MAX_STEPS
        self._function = function
        self._count = 0
        self.failure: Undecided | None = None
        """Why it has no value somewhere."""
        self.grid = [low + (high - low) * index / SAMPLES for index in range(SAMPLES + 1)]
        self.heights = list(map(self.at, self.grid))
        self._known = sorted(height for height in self.heights if height is not None)

    def at(self, x: Fraction) -> Height:
        self._count += 1
        if self._count > _MOST_SAMPLES:
            raise over_limit("it swings too often to be drawn truly: take a shorter range")
        try:
            value = self._function(fmpq(x.numerator, x.denominator))
            if isinstance(value, Infinity) or (
                isinstance(value, Irrational) and not is_real(value)
            ):
                return None
            size = height_of(scalar(value))
        except Undecided as problem:
            if problem.kind in ("limit", "unknown-name", "clash"):
                raise
            self.failure = self.failure or problem
            return None
        if abs(size) > LARGEST:
            raise over_limit("its values are too large to draw")
        return float(size)

    def lines(self) -> tuple[Line, ...]:
        low, high = self._bulk()
        tolerance = (high - low or self._known[-1] - self._known[0] or 1) / _STEEP
        samples = list(zip(self.grid, self.heights, strict=True))
        points = samples[:1]
        for left, right in pairwise(samples):
            points += self._between(left, right, tolerance, _HALVINGS)
        runs = groupby(points, key=lambda point: point[1] is not None)
        return tuple(tuple((float(x), y or 0.0) for x, y in run) for known, run in runs if known)

    def _between(
        self, left: tuple[Fraction, Height], right: tuple[Fraction, Height], step: float, depth: int
    ) -> list[tuple[Fraction, Height]]:
        """The points after `left`, up to `right`. One without a height breaks the line."""
        a, b = left[1], right[1]
        if a is None and b is None:
            return [right]
        x = (left[0] + right[0]) / 2
        if a is not None and b is not None and abs(b - a) <= step and depth < _HALVINGS:
            return [right]
        # Off centre, so that a wave whose period fits the grid is not taken for a straight line.
        x += (right[0] - left[0]) / 14 * (depth == _HALVINGS)
        middle = x, self.at(x)
        y = middle[1]
        if a is not None and b is not None and y is not None:
            if abs(y - (a + b) / 2) <= step / 8 + abs(b - a) / 10:
                return [middle, right]
            if depth == 0:
                return [(x, None), right]
        if depth == 0:
            return [middle, right]
        before = self._between(left, middle, step, depth - 1)
        return before + self._between(middle, right, step, depth - 1)

    def extent(self, lines: tuple[Line, ...]) -> tuple[float, float]:
        """The heights to show: all of them, unless a pole would flatten the rest."""
        heights = [y for line in lines for _, y in line]
        low, high = self._bulk()
        # Only beside a pole does a closer look find heights far beyond those of the grid.
        has_pole = max(heights) - min(heights) > 1.5 * (self._known[-1] - self._known[0])
        if not has_pole or low == high:
            return min(heights), max(heights)
        room = (high - low) / 4
        return max(min(heights), low - room), min(max(heights), high + room)

    def _bulk(self) -> tuple[float, float]:
        cut = int(len(self._known) * _TAIL)
        return self._known[cut], self._known[-1 - cut]
