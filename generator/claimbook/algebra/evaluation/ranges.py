"""The cases of a clause, one after another."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from flint import fmpq

from claimbook.algebra.builtins.integers import divisors
from claimbook.algebra.errors import Undecided, ambiguous, undefined, unsupported
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import spend
from claimbook.algebra.names.resolving import Variable
from claimbook.algebra.readings import doubt
from claimbook.algebra.tree.nodes import (
    Below,
    Between,
    Clause,
    Divisors,
    FromTo,
    Node,
    Onwards,
    OverSet,
    Range,
    walk,
)
from claimbook.algebra.tree.shapes import is_number
from claimbook.algebra.values import sets
from claimbook.algebra.values.kinds import Infinity, Value, integer, rational, scalar, truth
from claimbook.algebra.values.numbers import scalars

Values = Callable[[Range, Place], Iterable[Value]]
INDEX_LETTERS = ("i", "j")
"""Letters that stand for integers wherever they have a range."""
_CASE_COST = 2


def _integers(first: int, last: int) -> Iterable[Value]:
    spend(_CASE_COST * max(last - first + 1, 0))
    return map(fmpq, range(first, last + 1))


def _ceiling(value: Value) -> int:
    return integer(scalars.ceiling(scalar(value)))


def _floor(value: Value) -> int:
    return integer(scalars.floor(scalar(value)))


def _is_state_variable(node: Node, place: Place) -> bool:
    return isinstance(node, Variable) and place.variables[node.name] in place.states


def runs_over_states(step: Onwards, place: Place) -> bool:
    """`y>x`, for a state x, is a range of states and not an endless one."""
    return step.variables[0] in "xyz" and any(_is_state_variable(n, place) for n in walk(step))


def last_below(step: Below, place: Place) -> int:
    bound = place.value(step.bound)
    return _ceiling(bound) - 1 if step.is_strict else _floor(bound)


def require_integers(step: Between, place: Place) -> None:
    r"""Outside a sum, `0\le k\le1` and `0<k<2.5` are rather intervals than lists of integers."""
    (name,) = step.variables
    if (
        step.is_stated
        or name in INDEX_LETTERS
        or not (is_number(step.low) and is_number(step.high))
    ):
        return
    low, high = rational(place.value(step.low)), rational(place.value(step.high))
    if low.q != 1 or high.q != 1 or max(abs(low), abs(high)) <= 1:
        raise ambiguous(rf"{name} may be an integer or a real number: write {name} \in ...")


def _endless() -> Undecided:
    return unsupported(r"this range has no end: for a claim write n \in \mathbb{N} where ...")


def _from_to(step: FromTo, place: Place) -> Iterable[Value]:
    first, last = place.value(step.first), place.value(step.last)
    if isinstance(last, Infinity):
        raise _endless()
    if integer(last) < integer(first) - 1:
        doubt("a range that runs backwards is empty for some authors and negative for others")
    return _integers(integer(first), integer(last))


def _below(step: Below, place: Place) -> Iterable[Value]:
    """`k<5` counts from 0, but `y<x` for a state x runs over the states before it."""
    last = last_below(step, place)
    if not _is_state_variable(step.bound, place):
        return _integers(0, last)
    states = place.states.values
    earlier = [state for state in states if scalars.compare(scalar(state), fmpq(last)) < 1]
    if earlier != list(_integers(0, last)):
        doubt("this may run over states or over natural numbers: name the range")
    return earlier


def finite_values(step: Range, place: Place) -> Iterable[Value]:
    values: Sequence[Value]
    match step:
        case FromTo():
            return _from_to(step, place)
        case Below():
            return _below(step, place)
        case Between(_, low, high):
            if isinstance(last := place.value(high), Infinity):
                raise _endless()
            return _integers(_ceiling(place.value(low)), _floor(last))
        case Onwards(_, first):
            if not runs_over_states(step, place):
                raise _endless()
            start = scalar(place.value(first))
            values = [s for s in place.states.values if scalars.compare(scalar(s), start) >= 0]
        case Divisors(_, whole):
            values = divisors(integer(place.value(whole))).members
        case OverSet(_, collection):
            values = sets.members_of(place.value(collection))
        case _:
            values = place.states.all()
    spend(_CASE_COST * len(values))
    return values


def cases(
    clause: Clause, place: Place, values: Values = finite_values, *, varies: bool = False
) -> Iterator[Place]:
    """Ranges run in order, and each condition is tested as soon as it is reached."""
    steps = clause.steps
    pending: list[Iterator[Place]] = [iter((place,))]
    while pending:
        current = next(pending[-1], None)
        if current is None:
            pending.pop()
        elif len(pending) > len(steps):
            yield current
        else:
            pending.append(_after(steps[len(pending) - 1], current, values, varies))


def _after(step: Node, place: Place, values: Values, varies: bool) -> Iterator[Place]:
    if not isinstance(step, Range):
        if truth(place.value(step)):
            yield place
        return
    names = step.variables
    for value in values(step, place):
        parts = (value,) if len(names) == 1 else value
        if not isinstance(parts, tuple) or len(parts) != len(names):
            raise undefined(f"the members of this set are not tuples of {len(names)}")
        yield place.binding(dict(zip(names, parts, strict=True)), varies=varies)
