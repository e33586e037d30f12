"""Random exact values for trials. Small weights make zeros and ties common."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import ceil, floor
from typing import TYPE_CHECKING, Any, TypeAlias

from claimbook.model.spelling import did_you_mean
from claimbook.reading.values import spelled

if TYPE_CHECKING:
    from numpy.random import Generator

Row: TypeAlias = tuple[Fraction, ...]
Drawn: TypeAlias = Fraction | Row | tuple[Row, ...]
Draw: TypeAlias = Callable[["Generator", int], Drawn]

_NUMBER = r"[-+]?(?:\d{1,15}(?:/[1-9]\d{0,14}|\.\d{1,15})?|\.\d{1,15})"
# Every character is accounted for: one that was passed over could be a sign or a point.
_RANGE = re.compile(
    rf"(integer|rational)s?[\s:]*(?:(?:from|in|between)\s*)?[(\[]?\s*({_NUMBER})"
    rf"(?:\s*(?:[,;:]|\.\.\.?(?!\.)|…|to|and)\s*|\s+-\s+|-|\s+)({_NUMBER})\s*[)\]]?",
    re.IGNORECASE | re.ASCII,
)
_MINUS_SIGNS = str.maketrans("−–", "--")


def _weights(random: "Generator", shape: int | tuple[int, int], least: int = 0) -> Any:
    most = random.choice((1, 3, 12))
    return random.integers(least, least + most, size=shape, endpoint=True)


def _normalised(weights: list[int]) -> Row:
    total = sum(weights)
    return tuple(Fraction(weight, total) for weight in weights)


def _distribution(random: "Generator", size: int, least: int = 0) -> Row:
    weights = _weights(random, size, least)
    if not weights.any():
        weights[random.integers(size)] = 1
    return _normalised(weights.tolist())


def _stochastic(random: "Generator", size: int, least: int = 0) -> tuple[Row, ...]:
    return tuple(_distribution(random, size, least) for _ in range(size))


def _symmetric_stochastic(random: "Generator", size: int) -> tuple[Row, ...]:
    """Symmetric weights, with each diagonal entry making its row as heavy as the heaviest."""
    drawn = _weights(random, (size, size)).tolist()
    rows = [[drawn[min(x, y)][max(x, y)] for y in range(size)] for x in range(size)]
    total = max(1, *map(sum, rows))
    for x, row in enumerate(rows):
        row[x] += total - sum(row)
    return tuple(map(_normalised, rows))


def _irreducible(random: "Generator", size: int) -> tuple[Row, ...]:
    """A tour of all the states, alone (so periodic) or with further moves."""
    rows = (_weights(random, (size, size)) * (random.integers(4) > 0)).tolist()
    tour = random.permutation(size).tolist()
    for x, y in zip(tour, tour[1:] + tour[:1], strict=True):
        rows[x][y] += 1
    return tuple(map(_normalised, rows))


def _in_range(
    random: "Generator", size: int, low: Fraction, high: Fraction, whole: bool
) -> Fraction:
    if random.integers(4) == 0:
        edges = [edge for edge in (low, high, Fraction(0)) if low <= edge <= high]
        return edges[random.integers(len(edges))]
    if whole:
        return Fraction(int(random.integers(int(low), int(high), endpoint=True)))
    parts = int(random.integers(2, 60))
    return low + (high - low) * Fraction(int(random.integers(1, parts)), parts)


DRAWS: dict[str, Draw] = {
    "distribution": _distribution,
    "positive-distribution": partial(_distribution, least=1),
    "stochastic": _stochastic,
    "positive-stochastic": partial(_stochastic, least=1),
    "symmetric-stochastic": _symmetric_stochastic,
    "irreducible": _irreducible,
    "irreducible-stochastic": _irreducible,
}


def read_draw(typed: str) -> Draw:
    """Raises `ValueError(message, hint)`."""
    if found := _RANGE.fullmatch(typed.strip().translate(_MINUS_SIGNS)):
        low, high, whole = Fraction(found[2]), Fraction(found[3]), found[1].lower() == "integer"
        if whole:
            low, high = Fraction(ceil(low)), Fraction(floor(high))
        if low > high:
            raise ValueError(f"`{typed}` is an empty range", None)
        return partial(_in_range, low=low, high=high, whole=whole)
    if draw := DRAWS.get(spelled(typed).removesuffix("-matrix")):
        return draw
    kinds = f"the draws are {', '.join(DRAWS)}, integer(LOW, HIGH) and rational(LOW, HIGH)"
    raise ValueError(f"`{typed}` is not a draw", did_you_mean(typed, DRAWS) or kinds)
