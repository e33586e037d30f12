r"""Well-known sequences that start like a progression: `2\cdot3\cdots13` may be the primes."""

from collections.abc import Callable, Iterator
from itertools import count, islice, takewhile
from math import comb, factorial

from flint import fmpz

from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.readings import Question

_MOST_TERMS = 200
_SEQUENCES: dict[str, Callable[[], Iterator[int]]] = {
    "the primes": lambda: (n for n in count(2) if fmpz(n).is_prime()),
    "triangular numbers": lambda: (comb(n, 2) for n in count(1)),
    "squares": lambda: (n * n for n in count()),
    "cubes": lambda: (n**3 for n in count()),
    "factorials": lambda: map(factorial, count(1)),
    "Fibonacci numbers": lambda: (int(fmpz.fib_ui(fmpz(n))) for n in count(2)),
    "Catalan numbers": lambda: (comb(2 * n, n) // (n + 1) for n in count(1)),
}


def instead(written: list[int | None], place: Place) -> list[int] | None:
    """The terms of a sequence with these first terms and this last one, in that rare reading."""
    *leading, last = written
    if last is None or None in leading or not place.is_visible:
        return None
    for name, sequence in _SEQUENCES.items():
        upto = takewhile(last.__ge__, islice(sequence(), _MOST_TERMS))
        terms = [term for term in upto if term >= (leading[0] or 0)]
        fits = terms[: len(leading)] == leading and terms[-1] == last
        advice = f"these dots may stand for {name}: write more terms"
        if fits and place.choose(Question(advice, is_rare=True)):
            return terms
    return None
