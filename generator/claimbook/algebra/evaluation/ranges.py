"""The cases of a clause, one after another."""

from collections.abc import Callable, Iterable, Iterator

from flint import fmpq

from claimbook.algebra import sets
from claimbook.algebra.builtins.integers import divisors
from claimbook.algebra.errors import undefined, unsupported
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import doubt, spend
from claimbook.algebra.numbers import scalars
from claimbook.algebra.syntax.clauses import RANGES
from claimbook.algebra.syntax.tree import Node, free_names
from claimbook.algebra.values import Infinity, Value, integer, scalar, truth

Values = Callable[[Node, Place], Iterable[Value]]
_CASE_COST = 2


def integers(first: int, last: int) -> Iterable[Value]:
    spend(_CASE_COST * max(last - first + 1, 0))
    return map(fmpq, range(first, last + 1))


def _ceiling(value: Value) -> int:
    return integer(scalars.ceiling(scalar(value)))


def runs_over_states(step: Node, place: Place) -> bool:
    """`y>x`, for a state x, is a range of states and not an endless one."""
    if step.tag != "open" or step.words[0] not in "xyz":
        return False
    return any(place.variables.get(name, False) in place.run.states for name in free_names(step))


def _from(step: Node, place: Place) -> Iterable[Value]:
    first, last = map(place.value, step.args)
    if runs_over_states(step, place):
        states = place.run.states.values
        spend(_CASE_COST * len(states))
        return [state for state in states if scalars.compare(scalar(state), scalar(first)) >= 0]
    if isinstance(last, Infinity):
        raise unsupported(r"this range has no end: for a claim write n \in \mathbb{N} where ...")
    if step.tag == "between":
        return integers(_ceiling(first), integer(scalars.floor(scalar(last))))
    if integer(last) < integer(first) - 1:
        doubt("a range that runs backwards is empty for some authors and negative for others")
    return integers(integer(first), integer(last))


def _below(step: Node, place: Place) -> Iterable[Value]:
    """`k<5` counts from 0, but `y<x` for a state x runs over the states before it."""
    bound = place.value(step.args[0])
    last = _ceiling(bound) - 1 if step.text == "<" else integer(scalars.floor(scalar(bound)))
    states = place.run.states
    if step.args[0].text in place.variables and bound in states:
        earlier = [
            state for state in states.values if scalars.compare(scalar(state), fmpq(last)) < 1
        ]
        if earlier != list(integers(0, last)):
            doubt("this may run over states or over natural numbers: name the range")
        return earlier
    return integers(0, last)


def finite_values(step: Node, place: Place) -> Iterable[Value]:
    if step.kind == "from":
        return _from(step, place)
    if step.kind == "below":
        return _below(step, place)
    if step.kind == "states":
        values = place.run.states.all()
    elif step.kind == "divisors":
        values = divisors(integer(place.value(step.args[0]))).members
    else:
        values = sets.members_of(place.value(step.args[0]))
    spend(_CASE_COST * len(values))
    return values


def cases(clause: Node, place: Place, values: Values = finite_values) -> Iterator[Place]:
    """Ranges run in order, and each condition is tested as soon as it is reached."""
    steps = clause.args
    pending: list[Iterator[Place]] = [iter((place,))]
    while pending:
        current = next(pending[-1], None)
        if current is None:
            pending.pop()
        elif len(pending) > len(steps):
            yield current
        else:
            pending.append(_after(steps[len(pending) - 1], current, values))


def _after(step: Node, place: Place, values: Values) -> Iterator[Place]:
    if step.kind not in RANGES:
        if truth(place.value(step)):
            yield place
        return
    for value in values(step, place):
        if step.tag != "tuple":
            yield place.binding({step.words[0]: value}, step.kind == "states")
        elif isinstance(value, tuple) and len(value) == len(step.words):
            yield place.binding(dict(zip(step.words, value, strict=True)))
        else:
            raise undefined(f"the members of this set are not tuples of {len(step.words)}")
