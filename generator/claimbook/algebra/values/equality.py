"""Whether two values are equal, or which is larger. Values of unlike kinds are neither."""

from collections import Counter

from flint import fmpq

from claimbook.algebra.errors import ambiguous, unsupported
from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import (
    SCALARS,
    Combined,
    FiniteSet,
    Infinity,
    Interval,
    Label,
    Matrix,
    NumberSet,
    Value,
    entries,
    is_plain,
    key_of,
    noun,
    scalar,
    shape_of,
)
from claimbook.algebra.values.labels import aligned
from claimbook.algebra.values.numbers import scalars


def equal(a: Value, b: Value) -> bool:
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return a == b
    spend(1)
    if isinstance(a, Matrix) or isinstance(b, Matrix):
        return _all_equal(*entries_alike(a, b))
    if isinstance(a, tuple) and isinstance(b, tuple):
        return _all_equal(*entries_alike(a, b))
    if _is_number(a) and _is_number(b):
        return scalars.equal(scalar(a), scalar(b))
    if isinstance(a, Label) or isinstance(b, Label) or (type(a) is type(b) is bool):
        return a == b
    if isinstance(a, FiniteSet) and isinstance(b, FiniteSet):
        if a.members and b.members:
            equal(a.members[0], b.members[0])  # members of unlike kinds make it undecided
        return len(a.members) == len(b.members) and _have_same_members(a, b)
    if isinstance(a, (*SCALARS, Infinity)) and isinstance(b, (*SCALARS, Infinity)):
        return compare(a, b) == 0
    if isinstance(a, Interval | NumberSet | Combined) or isinstance(b, Interval | NumberSet):
        raise unsupported("equality of infinite sets is decided only at the top of a claim")
    raise ambiguous(f"this compares {noun(a)} with {noun(b)}")


def _is_number(value: Value) -> bool:
    return isinstance(value, SCALARS) or (isinstance(value, tuple) and len(value) == 1)


def entries_alike(a: Value, b: Value) -> tuple[tuple[Value, ...], tuple[Value, ...]]:
    """The entries of two matrices of one shape, or of two vectors."""
    (a, b), _ = aligned((a, b))
    if isinstance(a, tuple) and isinstance(b, tuple):
        return a, b
    if not (isinstance(a, Matrix) and isinstance(b, Matrix)):
        return entries(a), entries(b)
    if a.shape != b.shape:
        raise ambiguous("this compares matrices of different shapes")
    return tuple(x for row in a.rows for x in row), tuple(x for row in b.rows for x in row)


def _all_equal(a: tuple[Value, ...], b: tuple[Value, ...]) -> bool:
    if len(a) != len(b):
        raise ambiguous(f"this compares {len(a)} entries with {len(b)}")
    spend(len(a))
    return all(map(equal, a, b))


def _have_same_members(a: FiniteSet, b: FiniteSet) -> bool:
    """Each as often as in the other, which matters while a set is being read as a list."""
    if a.keys is not None and b.keys is not None:
        spend(3 * len(a.members))
        return Counter(map(key_of, a.members)) == Counter(map(key_of, b.members))
    unmatched = list(b.members)
    for member in a.members:
        spend(len(unmatched))
        at = next((at for at, other in enumerate(unmatched) if equal(member, other)), None)
        if at is None:
            return False
        del unmatched[at]
    return True


def has_member(collection: FiniteSet, value: Value) -> bool:
    keys = collection.keys
    if keys is not None and is_plain(value) and shape_of(value) == shape_of(collection.members[0]):
        spend(3 + shape_of(value))
        return key_of(value) in keys
    spend(len(collection.members))
    return any(equal(value, member) for member in collection.members)


def compare(a: Value, b: Value) -> int:
    if isinstance(a, Infinity) or isinstance(b, Infinity):
        left, right = _extent(a), _extent(b)
        return (left > right) - (left < right)
    return scalars.compare(scalar(a), scalar(b))


def _extent(value: Value) -> int:
    if isinstance(value, Infinity):
        return value.sign
    scalars.compare(scalar(value), scalar(value))  # only real numbers are ordered
    return 0
