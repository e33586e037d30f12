"""Numbers for letters. They depend only on the letter and a seed, so a result never varies."""

import cmath
import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple, Protocol
from zlib import crc32

from flint import acb, arb, ctx

from claimbook.derivations.expressions import (
    DEGREE,
    EULER,
    IMAGINARY,
    PERCENT,
    PI,
    PRECISE,
    ROUGH,
    Expression,
    Quantity,
)

NO_VALUE = (ArithmeticError, ValueError, RecursionError)
_TOLERANCE = 1e-10
_STARTS = (0.83, 7.3, -2.7)
_MOST_ITERATIONS = 25
_FEWEST_TERMS = 7
_LARGEST = 1e100
_PRECISION = 256
_DIGITS_OF_AGREEMENT = 30
_SIZES = (1, 1, 0.3, 20, 1e3, 1e9, 1e-3, 4)
_PRECISE_SAMPLES = 2 * len(_SIZES) + 4


class Equation(Protocol):
    """What trying numbers needs of one."""

    left: Expression
    right: Expression
    terms: tuple[tuple[Expression, ...], tuple[Expression, ...]]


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


class Sample(dict[str, Quantity]):
    """A free letter is between 0.6 and 1.9, where most expressions are defined."""

    functions = ROUGH
    is_precise = False

    def __init__(
        self, seed: int, world: World = FREE, fixed: Mapping[str, Quantity] | None = None
    ) -> None:
        self.seed, self.world = seed, world
        self.update(self._constants())
        self.update(fixed or {})

    def _constants(self) -> Mapping[str, Quantity]:
        return _ROUGH_CONSTANTS

    def _free(self, key: str) -> Quantity:
        return 0.6 + 1.3 * _share(key, self.seed)

    def _number(self, value: Quantity) -> Quantity:
        return value

    def with_letter(self, name: str, value: Quantity) -> "Sample":
        return type(self)(self.seed, self.world, {**self, name: self._number(value)})

    def __missing__(self, name: str) -> Quantity:
        if name[0] == "#":
            return self._number(_FEWEST_TERMS + (self.seed + int(4 * _share(name, 0))) % 5)
        known = self.world.get(name)
        is_set = known is not None and not known.parameters
        self[name] = value = known.body.at(self) if known and is_set else self._free(name)
        return value

    def apply(self, name: str, arguments: list[Quantity]) -> Quantity:
        known = self.world.get(name)
        if known and len(known.parameters) == len(arguments):
            bound = dict(zip(known.parameters, arguments, strict=True))
            return known.body.at(type(self)(self.seed, self.world, self | bound))
        return self[key_of(name, arguments)]


def key_of(name: str, arguments: list[Quantity]) -> str:
    """The value of a function that is not known is one more letter, as `f(3)` is."""
    return name + "".join([_rounded(complex(each)) for each in arguments])


@lru_cache(maxsize=4096)
def _rounded(z: complex) -> str:
    return f",{z.real + 1e-7:.5f},{z.imag + 1e-7:.5f}"


_ROUGH_CONSTANTS = {PI: math.pi, EULER: math.e, IMAGINARY: 1j, DEGREE: math.pi / 180, PERCENT: 0.01}


@cache
def _precise_constants() -> Mapping[str, Quantity]:
    with ctx.workprec(_PRECISION):
        pi = acb.pi()
        found = {PI: pi, EULER: acb(1).exp(), IMAGINARY: acb(0, 1), DEGREE: pi / 180}
        return found | {PERCENT: acb(1) / 100}


class PreciseSample(Sample):
    """In intervals, with letters of both signs and of several sizes."""

    functions = PRECISE
    is_precise = True

    def _constants(self) -> Mapping[str, Quantity]:
        return _precise_constants()

    def _number(self, value: Quantity) -> Quantity:
        return acb(value)

    def _free(self, key: str) -> Quantity:
        turn, size = divmod(self.seed, len(_SIZES))
        sign = (1, -1, 1 if _share(key, -self.seed) < 0.5 else -1)[turn]
        return acb(super()._free(key) * _SIZES[size] * sign)


def _gap(equation: Equation, point: Sample) -> tuple[Quantity, float]:
    """Left minus right, and the size of the terms that make it up."""
    left = [term.at(point) for term in equation.terms[0]]
    right = [term.at(point) for term in equation.terms[1]]
    return sum(left) - sum(right), sum(map(abs, left)) + sum(map(abs, right))


def gap(equation: Equation, point: Sample) -> Quantity | None:
    try:
        found = equation.left.at(point) - equation.right.at(point)
    except NO_VALUE:
        return None
    return found if _is_moderate(found) else None


def _is_moderate(number: Quantity) -> bool:
    return bool(abs(number.real) + abs(number.imag) < _LARGEST)


def holds(equation: Equation, point: Sample, tolerance: float = _TOLERANCE) -> bool:
    try:
        difference, size = _gap(equation, point)
    except NO_VALUE:
        return False
    return bool(abs(difference) <= tolerance * size + 1e-13 and size < math.inf)


def is_identity(equation: Equation, world: World = FREE) -> bool:
    return holds(equation, Sample(0, world)) and holds(equation, Sample(1, world))


def agree_precisely(
    compute: Callable[[Sample], tuple[Quantity, Quantity]], world: World = FREE
) -> bool:
    r"""To 30 digits, wherever both are real. So `\sqrt{x^2}` and `x` don't agree."""
    agreed = 0
    with ctx.workprec(_PRECISION):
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
                agreed += difference.rad() < arb(10) ** -_DIGITS_OF_AGREEMENT
            elif left.imag.contains(0) and right.imag.contains(0):
                return False
    return agreed >= 3


def solve(equation: Equation, point: Sample, letter: str, start: Quantity) -> Sample | None:
    """This point with one letter moved so that the equation holds, by the secant method."""

    def moved(value: Quantity) -> Sample:
        return Sample(point.seed, point.world, {**point, letter: value})

    before, now = start, start * 1.25 + 0.25
    gap_before = gap(equation, moved(before))
    for _ in range(_MOST_ITERATIONS):
        gap_now = gap(equation, found := moved(now))
        if gap_now is None or gap_before is None or gap_now == gap_before:
            return found if gap_now == 0 else None
        step = gap_now * (now - before) / (gap_now - gap_before)
        if not _is_moderate(step):
            return None
        if abs(step) <= 1e-13 * abs(now) + 1e-15:
            return found if holds(equation, found) else None
        before, gap_before, now = now, gap_now, now - step
    return None


def solutions(equation: Equation, world: World) -> Iterator[Sample]:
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
