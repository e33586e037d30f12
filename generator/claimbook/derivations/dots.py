r"""Sums and products with dots and a letter, such as `1+2+\dots+n`, by a guess at the general term.

A guess has to give every term that is written, or all but one of at least four.
"""

from cmath import isclose
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from claimbook.derivations.expressions import (
    Digits,
    Expression,
    Letter,
    Misfit,
    Omitted,
    Operation,
    changed,
    counting,
    is_free,
    negative,
    numeral,
    parts,
    with_letters,
)
from claimbook.derivations.points import NO_VALUE, Sample

_INDEX = Letter("@dots")
_FIRST_INDICES = (1, 0, 2, 3)
_FEWEST_WITH_A_MISFIT = 4
_MOST_LETTERS = 4


class _Guess(NamedTuple):
    """A general term in `_INDEX`, and the first and last values of that index."""

    term: Expression
    first: int
    last: Expression

    def at(self, index: Expression) -> Expression:
        return with_letters(self.term, {_INDEX.name: index})


def _plus(base: Expression, step: int) -> Expression:
    size = numeral(str(abs(step)))
    return Operation("+", (base, size if step > 0 else negative(size))) if step else base


def _whole(number: int) -> Expression:
    return _plus(numeral("0"), number)


def with_omitted_terms(
    operator: str, leading: Sequence[Expression], trailing: Sequence[Expression]
) -> Expression | None:
    """The sum or product of the terms before and after the dots, and of those they stand for."""
    written = [*leading, *trailing]
    letters = [*dict.fromkeys(p for term in written for p in parts(term) if is_free(p))]
    nearest: Expression | None = None
    for guess in _guesses(leading, trailing[-1], letters[:_MOST_LETTERS]):
        ends = [_plus(guess.last, step) for step in range(1 - len(trailing), 1)]
        indices = [*(_whole(guess.first + at) for at in range(len(leading))), *ends]
        misfits = _misfits(written, indices, guess)
        may_be_a_slip = len(misfits) == 1 and len(written) >= _FEWEST_WITH_A_MISFIT
        if misfits and (nearest or not may_be_a_slip):
            continue
        terms = [
            Misfit("misfit", (term, guess.at(indices[at]))) if at in misfits else term
            for at, term in enumerate(written)
        ]
        between = (_whole(guess.first + len(leading)), _plus(guess.last, -len(trailing)))
        terms.insert(len(leading), Omitted(f"{operator} {_INDEX.name}", (guess.term, *between)))
        nearest = Operation(operator, tuple(terms))
        if not misfits:
            break
    return nearest


def _misfits(written: list[Expression], indices: list[Expression], guess: _Guess) -> list[int]:
    """Up to two places at which the guess gives another term than is written."""
    found: list[int] = []
    [letter] = (part.name for part in parts(guess.last) if isinstance(part, Letter))
    point = Sample(0, fixed={letter: Sample(0)[counting(letter)]})
    for at, (term, index) in enumerate(zip(written, indices, strict=True)):
        try:
            expected = guess.term.at(point.with_letter(_INDEX.name, index.at(point)))
            found += [] if isclose(term.at(point), expected) else [at]
        except NO_VALUE:
            return [0, 1]
        if len(found) > 1:
            break
    return found


def _guesses(
    leading: Sequence[Expression], last: Expression, letters: Sequence[Expression]
) -> Iterator[_Guess]:
    r"""The last term may be the general one, as in `1+4+\dots+n^2`.

    Otherwise a numeral of the first terms may count them, or the ratio of the first two may repeat.
    """
    for letter in letters:
        assert isinstance(letter, Letter)
        term = with_letters(last, {letter.name: _INDEX})
        yield from (_Guess(term, first, letter) for first in _FIRST_INDICES if term != last)
    if len(leading) < 2:
        return
    ratio = Operation("/", (leading[1], leading[0]))
    geometric = Operation("*", (leading[0], Operation("^", (ratio, _INDEX))))
    for term, first in (*_counted(leading), (geometric, 0)):
        for letter in letters:
            yield from (_Guess(term, first, _plus(letter, step)) for step in (0, -1, 1, -2))
            yield _Guess(term, first, Operation("*", (numeral("2"), letter)))


def _counted(leading: Sequence[Expression]) -> Iterator[tuple[Expression, int]]:
    """General terms made from the term before the dots, each with its first index.

    The index takes the place of the numerals of one value, or of all but one of them. So `2^2`
    gives `k^k`, `2^k` and `k^2`.
    """
    term = leading[-1]
    alternates = sum(isinstance(t, Operation) and t.name == "-" for t in leading[-2:]) == 1
    numerals = [p for p in parts(term) if isinstance(p, Digits) and p.digits.isdigit()]
    for digits in [*dict.fromkeys(numerals)][:_MOST_LETTERS]:
        times, value = numerals.count(digits), int(digits.digits)
        for kept in range(-1, times if 1 < times <= _MOST_LETTERS else 0):
            general = changed(term, _all_but(digits, kept))
            if alternates:
                sign = Operation("^", (_whole(-1), _plus(_INDEX, value)))
                general = Operation("*", (sign, general))
            yield general, value + 1 - len(leading)


def _all_but(digits: Digits, kept: int) -> Callable[[Expression], Expression]:
    """Turns each such numeral into the index, but for the one at this place. -1 keeps none."""
    seen = count()
    return lambda leaf: _INDEX if leaf == digits and next(seen) != kept else leaf
