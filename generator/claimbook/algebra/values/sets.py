"""Finite sets, intervals and the sets of numbers."""

from collections.abc import Callable, Iterable
from functools import cmp_to_key
from itertools import pairwise

from flint import fmpq

from claimbook.algebra.errors import ambiguous, unsupported
from claimbook.algebra.limits import spend
from claimbook.algebra.readings import Question, choose
from claimbook.algebra.values.equality import compare, equal, has_member
from claimbook.algebra.values.kinds import (
    LINE,
    ONE,
    SCALARS,
    SETS,
    ZERO,
    Combined,
    FiniteSet,
    Infinity,
    Interval,
    NumberSet,
    Scalar,
    Set,
    Value,
    expected,
    is_plain,
    key_of,
    scalar,
)
from claimbook.algebra.values.numbers import irrational, scalars
from claimbook.algebra.values.numbers.irrational import Irrational

_TOWER = "ZQRC"
_OPERATIONS: dict[str, Callable[[bool, bool], bool]] = {
    r"\cup": lambda a, b: a or b,
    r"\cap": lambda a, b: a and b,
    r"\setminus": lambda a, b: a and not b,
    r"\triangle": lambda a, b: a != b,
}

REPEATS = Question(
    "a set has each member once: write data with repeats as a tuple, as in (2,2,4)", usual=0
)
"""A set that is written with a member twice is a set, or else a list."""
OF_INTEGERS = Question(r"this may be a range of integers: write \{1,\dots,n\}", is_rare=True)
"""`[1,3]` is an interval of the line, or else the set of 1, 2 and 3."""
_INFINITE = (Interval, NumberSet, Combined)


def finite(values: Iterable[Value]) -> FiniteSet:
    members = tuple(values)
    spend(3 * len(members))
    if all(map(is_plain, members)):
        return FiniteSet(tuple({key_of(member): member for member in members}.values()))
    distinct = FiniteSet(())
    for member in members:
        if not has_member(distinct, member):
            distinct = FiniteSet((*distinct.members, member))
    return distinct


def _end(value: Value) -> Scalar | Infinity:
    return value if isinstance(value, Infinity) else scalar(value)


def interval(low: Value, high: Value, has_low: bool, has_high: bool) -> Interval:
    if compare(low, high) > 0:
        raise ambiguous("the ends of this interval are in the wrong order")
    return Interval(_end(low), _end(high), has_low, has_high)


def numbers(letter: str, restriction: str) -> NumberSet:
    """The restriction is the least member, `+` or `>` for the positive ones, or nothing."""
    if letter == "N":
        letter, restriction = "Z", restriction or "0"
    if not restriction:
        return NumberSet(letter, LINE)
    start = ONE if restriction == "1" else ZERO
    return NumberSet(letter, Interval(start, Infinity(1), restriction in ("0", "1"), False))


def set_of(value: Value) -> Set:
    """Where a set is needed, a pair is an open interval."""
    if isinstance(value, SETS):
        return value
    if isinstance(value, tuple) and len(value) == 2:
        return interval(value[0], value[1], False, False)
    raise expected("a set", value)


def members_of(value: Value) -> tuple[Value, ...]:
    if isinstance(value, FiniteSet):
        return value.members
    raise expected("a finite set", value)


def contains(collection: Set, value: Value) -> bool:
    if isinstance(collection, FiniteSet):
        return has_member(collection, value)
    if isinstance(collection, Combined):
        spend(5)
        inside = contains(collection.left, value), contains(collection.right, value)
        return _OPERATIONS[collection.operator](*inside)
    if isinstance(collection, Interval):
        above, below = compare(value, collection.low), compare(collection.high, value)
        is_above = above >= 0 if collection.has_low else above > 0
        return is_above and (below >= 0 if collection.has_high else below > 0)
    if isinstance(value, Infinity):
        return False
    if not _is_of_kind(scalars.number(value), collection.letter):
        return False
    return collection.bounds is LINE or contains(collection.bounds, value)


def _is_of_kind(number: fmpq | Irrational, letter: str) -> bool:
    if isinstance(number, fmpq):
        return letter != "Z" or number.q == 1
    if letter == "C" or (letter == "R" and irrational.is_real(number)):
        return True
    if not number.ball.imag.contains(0):
        return False
    if letter == "Z" and not number.ball.contains_integer():
        return False
    if letter != "R" and irrational.is_known_irrational(number):
        return False
    raise unsupported("it is not known here what kind of number this is")


def combine(operator: str, left: Set, right: Set) -> Set:
    if isinstance(left, FiniteSet) and isinstance(right, FiniteSet):
        candidates = finite(left.members + right.members).members
    elif isinstance(left, FiniteSet) and operator in (r"\cap", r"\setminus"):
        candidates = left.members
    elif isinstance(right, FiniteSet) and operator == r"\cap":
        candidates = right.members
    else:
        spend(10)
        return Combined(operator, left, right)
    whole = Combined(operator, left, right)
    return FiniteSet(tuple(member for member in candidates if contains(whole, member)))


def cartesian(factors: list[FiniteSet]) -> FiniteSet:
    tuples: list[tuple[Value, ...]] = [()]
    for factor in factors:
        spend(len(tuples) * len(factor.members) * (1 + len(factors) // 8) + 1)
        tuples = [(*start, member) for start in tuples for member in factor.members]
    return FiniteSet(tuple(tuples))


def is_subset(small: Set, large: Set) -> bool:
    if isinstance(small, FiniteSet):
        return all(contains(large, member) for member in small.members)
    if isinstance(small, Interval) and isinstance(large, FiniteSet):
        choose(OF_INTEGERS)
    if isinstance(small, NumberSet) and isinstance(large, NumberSet) and large.bounds is LINE:
        return _TOWER.index(small.letter) <= _TOWER.index(large.letter)
    probes = _probes([*_breaks(small), *_breaks(large)])
    return all(contains(large, probe) for probe in probes if contains(small, probe))


def _breaks(collection: Set) -> list[Value]:
    """The points at which membership of a union of intervals and points can change."""
    if isinstance(collection, Combined):
        spend(5)
        return _breaks(collection.left) + _breaks(collection.right)
    if isinstance(collection, NumberSet):
        if collection.letter != "R":
            raise unsupported("only finite sets and unions of intervals can be compared")
        collection = collection.bounds
    if isinstance(collection, Interval):
        return [collection.low, collection.high]
    return list(collection.members)


def _probes(breaks: list[Value]) -> list[Value]:
    """Each break, and one point of each stretch between them."""
    spend(10 * len(breaks))
    points = [scalar(point) for point in breaks if not isinstance(point, Infinity)] or [ZERO]
    points.sort(key=cmp_to_key(scalars.compare))
    middles = [scalars.divide(scalars.add(a, b), fmpq(2)) for a, b in pairwise(points)]
    return [*breaks, *middles, scalars.subtract(points[0], ONE), scalars.add(points[-1], ONE)]


def same(a: Value, b: Value) -> bool:
    """Equality of any two values, infinite sets among them."""
    if not (isinstance(a, _INFINITE) or isinstance(b, _INFINITE)):
        return equal(a, b)
    for one, other in ((a, b), (b, a)):
        if isinstance(one, SCALARS):
            raise ambiguous("this compares a number with a set")
        if isinstance(one, Interval) and isinstance(other, FiniteSet) and len(other.members) > 1:
            raise ambiguous("an interval set against a finite set may mean the integers in it")
        if isinstance(one, Interval) and isinstance(other, tuple):
            raise ambiguous("two numbers in brackets may be a pair or an interval")
    return is_subset(set_of(a), set_of(b)) and is_subset(set_of(b), set_of(a))
