"""Sets and order"""

from itertools import combinations, permutations

from flint import fmpq

from claimbook.algebra.builtins.table import builtin, counted
from claimbook.algebra.errors import ambiguous, undefined
from claimbook.algebra.limits import spend
from claimbook.algebra.values import arithmetic, sets
from claimbook.algebra.values.equality import compare
from claimbook.algebra.values.kinds import (
    FiniteSet,
    Interval,
    Value,
    entries,
    integer,
    scalar,
    truth,
)
from claimbook.algebra.values.numbers import counting, scalars
from claimbook.algebra.values.states import States


@builtin("states", "the set of states", r"states=\{0,1\}")
def all_states(states: States) -> Value:
    return FiniteSet(states.all())


@builtin("defined(...)", "whether all of these have a value", "not defined(1/0)")
def defined(*values: Value) -> bool:
    """The evaluator answers for arguments that have no value; those that get here have one."""
    return True


@builtin("true", "a truth value", "true")
def true() -> bool:
    return True


@builtin("false", "the other one", "not false")
def false() -> bool:
    return False


@builtin("indicator(c)", "1 if the condition holds, and otherwise 0", "indicator(2<3)=1")
def indicator(condition: Value) -> int:
    return int(truth(condition))


@builtin("card|size(S)", "the number of members, or of entries", r"size(\{4,5,5\})=2")
def size(collection: Value) -> int:
    return counted(
        len(collection if isinstance(collection, tuple) else sets.members_of(collection))
    )


@builtin("subsets(S,k)", "the subsets; with k, those of that size", r"size(subsets(\{1,2,3\},2))=3")
def subsets(whole: FiniteSet, k: Value = False) -> Value:
    count = len(whole.members)
    sizes = range(count + 1) if k is False else [counting.natural(k)]
    for each in sizes:
        spend(2 * integer(counting.binomial(fmpq(count), each)))
    return FiniteSet(
        tuple(
            FiniteSet(part) for n in sizes if n <= count for part in combinations(whole.members, n)
        )
    )


@builtin("permutations(S)", "the orderings, as tuples", r"size(permutations(\{1,2,3\}))=6")
def orderings(whole: FiniteSet) -> Value:
    spend(2 * integer(counting.factorial(len(whole.members))))
    return FiniteSet(tuple(permutations(whole.members)))


def _extreme(values: tuple[Value, ...], direction: int, attained: bool) -> Value:
    if len(values) == 1 and isinstance(values[0], Interval):
        interval = values[0]
        is_closed = interval.has_high if direction > 0 else interval.has_low
        is_point = compare(interval.low, interval.high) == 0
        is_empty = is_point and not (interval.has_low and interval.has_high)
        if is_empty or (attained and not is_closed):
            raise undefined("this interval has no such member")
        return interval.high if direction > 0 else interval.low
    if len(values) == 1:
        values = values[0].members if isinstance(values[0], FiniteSet) else entries(values[0])
    spend(len(values))
    return arithmetic.extreme([*map(scalar, values)], direction)


@builtin("max(...)", "the largest of some numbers, of a set or of a vector", "max(2/7,3/11)=2/7")
def maximum(*values: Value) -> Value:
    return _extreme(values, 1, True)


@builtin("min(...)", "the smallest", r"\min\{1,4/9\}=4/9")
def minimum(*values: Value) -> Value:
    return _extreme(values, -1, True)


def _bound(values: tuple[Value, ...], direction: int) -> Value:
    if len(values) == 2 and compare(*values) == 0:
        raise ambiguous("this may be a pair of numbers or an empty interval")
    return _extreme(values, direction, False)


@builtin("sup(...)", "the least upper bound, also of an interval", r"\sup[0,1)=1")
def supremum(*values: Value) -> Value:
    return _bound(values, 1)


@builtin("inf(...)", "the greatest lower bound", r"\inf(0,1]=0")
def infimum(*values: Value) -> Value:
    return _bound(values, -1)


@builtin("sum(v)", "the sum of a vector's entries, or of a set", "sum((1/4,3/4))=1")
def total(values: Value) -> Value:
    parts = values.members if isinstance(values, FiniteSet) else entries(values)
    spend(len(parts))
    return scalars.total(map(scalar, parts))
