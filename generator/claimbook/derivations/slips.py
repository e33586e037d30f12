"""The single changes that could have turned a right equation into this one."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from claimbook.derivations.expressions import (
    Applied,
    Digits,
    Expression,
    Letter,
    Misfit,
    Omitted,
    Operation,
    negative,
    numeral,
    parts,
)
from claimbook.derivations.points import Equality, Sample, holds, solve

_UNKNOWN = Letter("?")
_SMALL_NUMBERS = [str(n) for n in range(1, 13)]
_LARGEST = 1e9

Rebuild = Callable[[Expression], Equality]
"""The whole equation, with another expression in one of its places."""


class Slip(NamedTuple):
    mended: Equality
    advice: str
    is_near: bool
    """It changes a sign, one digit, or the order of two digits."""
    written: str = ""
    """The numeral that it changes, if it changes one."""


class _Place(NamedTuple):
    part: Expression
    parent: str
    """The name of the operation around it: `=` for a side, and `()` for an argument."""
    position: int
    rebuild: Rebuild


def _places(part: Expression, parent: str, position: int, rebuild: Rebuild) -> Iterator[_Place]:
    yield _Place(part, parent, position, rebuild)
    if isinstance(part, Operation) and not isinstance(part, Omitted | Misfit):
        kind, name, operands = type(part), part.name, part.operands
        for at, operand in enumerate(operands):

            def with_operand(new: Expression, at: int = at) -> Equality:
                return rebuild(kind(name, (*operands[:at], new, *operands[at + 1 :])))

            yield from _places(operand, "()" if kind is Applied else name, at, with_operand)


def slips(equation: Equality, point: Sample) -> Iterator[Slip]:
    """Each change of one number or one sign that makes it hold at this point.

    Those further right come first, since that is where a result is written.
    """
    left, right = equation.left, equation.right
    places = [
        *_places(left, "=", 0, lambda new: Equality(new, right)),
        *_places(right, "=", 1, lambda new: Equality(left, new)),
    ][::-1]
    for place in places:
        term = place.part
        if isinstance(term, Misfit) and holds(mended := place.rebuild(term.operands[1]), point):
            yield Slip(mended, "the one odd term made to fit the pattern of the dots", True)
    for place in places:
        if _has_a_sign(place) and holds(mended := place.rebuild(negative(place.part)), point):
            yield Slip(mended, f"the other sign before {_first_word(place.part)}", True)
    for place in places:
        if isinstance(old := place.part, Digits):
            for digits in _other_numbers(old, place, point):
                if digits != old.digits and holds(mended := place.rebuild(numeral(digits)), point):
                    advice = f"{digits} in place of {old.digits}"
                    yield Slip(mended, advice, _are_near(old.digits, digits), old.digits)


def _has_a_sign(place: _Place) -> bool:
    """Whether a sign could be wrong here: before a term or a whole side, or where there is one."""
    is_negative = isinstance(place.part, Operation) and place.part.name == "-"
    is_sum = isinstance(place.part, Operation) and place.part.name == "+"
    if isinstance(place.part, Omitted):
        return False
    return is_negative or (place.parent in ("+", "=", "/") and not is_sum)


def _other_numbers(old: Digits, place: _Place, point: Sample) -> list[str]:
    """Those that are worth trying in its place: small whole ones, or the one that solves for it."""
    is_index_of_root = (place.parent, place.position) == ("root", 1)
    if is_index_of_root or (place.parent == "()" and not point.world):
        return []
    is_end_of_range = " " in place.parent and place.position > 0
    is_exponent = (place.parent, place.position) == ("^", 1)
    if is_end_of_range or is_exponent or place.parent in ("()", "!", "binomial"):
        return _SMALL_NUMBERS
    found = solve(place.rebuild(_UNKNOWN), point, _UNKNOWN.name, old.rough + 0.01)
    value = complex(found[_UNKNOWN.name]) if found else -1
    places = len(old.digits.partition(".")[2])
    return [f"{value.real:.{places}f}"] if 0 < round(value.real, places) < _LARGEST else []


def _are_near(old: str, new: str) -> bool:
    """Whether one digit is dropped, added or changed, or two are swapped."""
    if len(old) != len(new):
        longer, shorter = sorted((old, new), key=len, reverse=True)
        return any(longer[:at] + longer[at + 1 :] == shorter for at in range(len(longer)))
    differences = sum(a != b for a, b in zip(old, new, strict=True))
    return differences == 1 or (differences == 2 and sorted(old) == sorted(new))


def _first_word(term: Expression) -> str:
    """How to point a reader to a term."""
    first = next(each for each in parts(term) if isinstance(each, Digits | Letter))
    word = first.digits if isinstance(first, Digits) else first.name.lstrip("@#")
    return word if term == first or negative(term) == first else f"the term that starts with {word}"
