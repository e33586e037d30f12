"""Numbers for letters. They depend only on the letter and a seed, so a result never varies."""

import cmath
import math
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

from flint import acb, arb, ctx

from claimbook.derivations.expressions import (
    DEGREE,
    EULER,
    IMAGINARY,
    PERCENT,
    PI,
    PRECISE,
    PRECISE_BITS,
    ROUGH,
    Expression,
    Quantity,
    terms,
)

NO_VALUE = (ArithmeticError, ValueError, RecursionError)
_ARGUMENTS = re.compile(r"(?:,-?\d+\.\d{5})+\Z")
_TOLERANCE = 1e-10
_STARTS = (0.83, 7.3, -2.7)
_MOST_ITERATIONS = 25
_FEWEST_TERMS = 7
_LARGEST = 1e100
_WIDEST_AGREEMENT = arb(1e-30)
_SIZES = (1, 1, 0.3, 20, 1e3, 1e9, 1e-3, 4)
_PRECISE_SAMPLES = 2 * len(_SIZES) + 4


class Equality:
    """Two sides, and the terms of each. That is all that trying numbers needs of an equation."""

    def __init__(self, left: Expression, right: Expression) -> None:
        self.left, self.right = left, right
        self.terms = terms(left), terms(right)


class Definition(NamedTuple):
    parameters: tuple[str, ...]
    body: Expression


World = Mapping[str, Definition]
"""What some letters and functions are taken to be. All others are free."""
FREE: World = {}


@lru_cache(maxsize=4096)
def _share(key: str, seed: int) -> float:
    """Between 0 and 1. The checksum is taken twice, since once leaves similar keys related."""
    return crc32(str(crc32(f"{key} {seed}".encode()) ** 2).encode()) / 2**32


@lru_cache(maxsize=4096)
def _rough_letter(key: str, seed: int) -> float:
    """Between 0.6 and 1.9, where most expressions are defined."""
    return 0.6 + 1.3 * _share(key, seed)


@lru_cache(maxsize=4096)
def _precise_letter(key: str, seed: int) -> acb:
    """The seeds run through every size with positive letters, then negative, then mixed."""
    turn, size = divmod(seed, len(_SIZES))
    sign = (1, -1, 1 if _share(key, -seed) < 0.5 else -1)[turn]
    return acb(_rough_letter(key, seed) * _SIZES[size] * sign)


class Sample(dict[str, Quantity]):
    """A point in floats. Each letter gets its number when it is first asked for."""

    __slots__ = ("seed", "world")
    functions = ROUGH
    is_precise = False

    def __init__(
        self, seed: int, world: World = FREE, fixed: Mapping[str, Quantity] | None = None
    ) -> None:
        self.seed, self.world = seed, world
        if fixed:
            self.update(fixed)

    def _number(self, value: Quantity) -> Quantity:
        return value

    def _free(self, name: str) -> Quantity:
        return _ROUGH_CONSTANTS.get(name) or _rough_letter(name, self.seed)

    def _count(self, name: str) -> Quantity:
        """A whole number, for a letter that says where a sum stops."""
        return _FEWEST_TERMS + (self.seed + int(4 * _share(name, 0))) % 5

    def _with(self, values: Mapping[str, Quantity]) -> "Sample":
        return Sample(self.seed, self.world, {**self, **values})

    def with_letter(self, name: str, value: Quantity) -> "Sample":
        return self._with({name: self._number(value)})

    def __missing__(self, name: str) -> Quantity:
        if name[0] == "#":
            return self._count(name)
        known = self.world.get(name)
        value = known.body.at(self) if known and not known.parameters else self._free(name)
        self[name] = value
        return value

    def apply(self, name: str, arguments: list[Quantity]) -> Quantity:
        known = self.world.get(name)
        if known and len(known.parameters) == len(arguments):
            return known.body.at(self._with(dict(zip(known.parameters, arguments, strict=True))))
        return self[key_of(name, arguments)]


def key_of(name: str, arguments: list[Quantity]) -> str:
    """The value of a function that is not known is one more letter, as `f(3)` is."""
    return name + "".join(map(_rounded, map(complex, arguments)))


def name_in(key: str) -> str:
    """The function of a key that `key_of` made. A letter is its own key."""
    return _ARGUMENTS.sub("", key)


@lru_cache(maxsize=4096)
def _rounded(z: complex) -> str:
    return f",{z.real + 1e-7:.5f},{z.imag + 1e-7:.5f}"


_ROUGH_CONSTANTS = {PI: math.pi, EULER: math.e, IMAGINARY: 1j, DEGREE: math.pi / 180, PERCENT: 0.01}


@cache
def _precise_constants() -> Mapping[str, Quantity]:
    with ctx.workprec(PRECISE_BITS):
        pi = acb.pi()
        found = {PI: pi, EULER: acb(1).exp(), IMAGINARY: acb(0, 1), DEGREE: pi / 180}
        return found | {PERCENT: acb(1) / 100}


class PreciseSample(Sample):
    """A point in intervals, with letters of both signs and of several sizes."""

    __slots__ = ("drawn",)
    functions = PRECISE
    is_precise = True

    def __init__(self, seed: int, world: World = FREE) -> None:
        super().__init__(seed, world)
        self.drawn: list[str] = []
        """The letters whose numbers came from the seed, here or inside a sum or a function."""

    def _number(self, value: Quantity) -> Quantity:
        return acb(value)

    def _free(self, name: str) -> Quantity:
        if name in _ROUGH_CONSTANTS:
            return _precise_constants()[name]
        self.drawn.append(name)
        return _precise_letter(name, self.seed)

    def _count(self, name: str) -> Quantity:
        self.drawn.append(name)
        return acb(super()._count(name))

    def _with(self, values: Mapping[str, Quantity]) -> Sample:
        inner = PreciseSample(self.seed, self.world)
        inner.update({**self, **values})
        inner.drawn = self.drawn
        return inner


def gap(equation: Equality, point: Sample) -> Quantity | None:
    """Left minus right. None if that has no value, or is too large to mean anything."""
    try:
        found = equation.left.at(point) - equation.right.at(point)
    except NO_VALUE:
        return None
    return found if abs(found.real) + abs(found.imag) < _LARGEST else None


def holds(equation: Equality, point: Sample, tolerance: float = _TOLERANCE) -> bool:
    """Whether the sides differ by little, compared with the terms that make them up."""
    left = right = size = 0
    try:
        for term in equation.terms[0]:
            value = term.at(point)
            left, size = left + value, size + abs(value)
        for term in equation.terms[1]:
            value = term.at(point)
            right, size = right + value, size + abs(value)
        return abs(left - right) <= tolerance * size + 1e-13 and size < math.inf
    except NO_VALUE:
        return False


def is_identity(equation: Equality, world: World = FREE) -> bool:
    return holds(equation, Sample(0, world)) and holds(equation, Sample(1, world))


def agree_precisely(
    compute: Callable[[Sample], tuple[Quantity, Quantity]], world: World = FREE
) -> bool:
    r"""Whether two values agree to 30 digits at several samples, and differ at none.

    Only samples at which both are real can differ. So `\sqrt{x^2}` and `x` don't agree.
    """
    agreed = 0
    with ctx.workprec(PRECISE_BITS):
        for seed in range(_PRECISE_SAMPLES):
            point = PreciseSample(seed, world)
            try:
                left, right = compute(point)
            except NO_VALUE:
                continue
            if not (left.is_finite() and right.is_finite()):
                continue
            difference = left - right
            if difference.contains(0):
                agreed += difference.rad() < _WIDEST_AGREEMENT
            elif left.imag.contains(0) and right.imag.contains(0):
                return False
            if not point.drawn:
                return bool(agreed)  # no letter is free, so every seed would give the same
    return agreed >= 3


def solve(equation: Equality, point: Sample, letter: str, start: Quantity) -> Sample | None:
    """This point with one letter moved so that the equation holds, by the secant method."""

    def moved(value: Quantity) -> Sample:
        found = Sample(point.seed, point.world, point)
        found[letter] = value
        return found

    before, now = start, start * 1.25 + 0.25
    gap_before = gap(equation, moved(before))
    for _ in range(_MOST_ITERATIONS):
        gap_now = gap(equation, found := moved(now))
        if gap_now is None or gap_before is None or gap_now == gap_before:
            return found if gap_now == 0 else None
        step = gap_now * (now - before) / (gap_now - gap_before)
        if not abs(step.real) + abs(step.imag) < _LARGEST:
            return None
        if abs(step) <= 1e-13 * abs(now) + 1e-15:
            return found if holds(equation, found) else None
        before, gap_before, now = now, gap_now, now - step
    return None


def solutions(equation: Equality, world: World) -> Iterator[Sample]:
    """Some points at which it holds: one for each root that is found, or one of a whole curve."""
    probe = Sample(0, world)
    if gap(equation, probe) is None:
        return
    free = [name for name in probe if name not in world and name not in _ROUGH_CONSTANTS]
    found: list[Quantity] = []
    for letter in reversed(free):
        for start in (*_STARTS, 0.4 + 0.9j):
            point = solve(equation, Sample(0, world), letter, start)
            if point and not any(cmath.isclose(point[letter], z, rel_tol=1e-6) for z in found):
                found.append(point[letter])
                yield point
            elif point:
                return
        if found:
            return
