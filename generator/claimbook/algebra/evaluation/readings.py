"""Arguments under `states_mod`: reduced if they are states, and read both ways if that is open."""

from collections.abc import Callable, Hashable
from itertools import product

from flint import fmpq

from claimbook.algebra.equality import equal
from claimbook.algebra.errors import Undecided, unsupported
from claimbook.algebra.evaluation.parameters import Parameter, are_matched, role_of
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import spend
from claimbook.algebra.numbers.symbolic import Symbolic
from claimbook.algebra.scope import Meaning
from claimbook.algebra.syntax.tree import Node, free_names, full_name
from claimbook.algebra.values import Value

Arguments = tuple[Value, ...]

_COUNTS = frozenset("nkmt")


class Unsettled(Undecided):
    """A value depends on whether a parameter is a state. `Run.readings` can say which to try."""

    def __init__(
        self, parameter: Parameter, written: Value, reduced: Value, is_from_states: bool
    ) -> None:
        heads = [(m.declaration, name) for m, _, name in parameter.heads()]
        declaration, name = max(heads, key=lambda head: head[1])
        super().__init__(
            "ambiguous",
            f"nothing shows whether {declaration.head} takes {written} as it is, or as the state "
            rf"{reduced}: declare it as \begin{{cases}} ... & {name or 'x'} \in states "
            rf"\end{{cases}}, or with {name or 'x'} \in \mathbb{{Z}} for a number",
        )
        self.parameter: Hashable = parameter
        self.usually_state = is_from_states if is_from_states != (name in _COUNTS) else None
        """The usual reading, if there is one. It may confirm a claim, but not refute it."""


def called(
    meanings: tuple[Meaning, ...],
    arguments: Arguments,
    nodes: tuple[Node, ...],
    call: Callable[[Arguments], Value],
    place: Place,
) -> Value:
    """`nodes` are the arguments as they were written, if that is known."""
    run, first = place.run, len(meanings[0].declaration.indices)
    parameters = [Parameter(meanings, first + at) for at in range(len(arguments))]
    options = [_options(*pair, place) for pair in zip(parameters, arguments, strict=True)]
    if len(nodes) == len(arguments) == 2 and _is_move(parameters, nodes, place):
        options = [choices[-1:] for choices in options]
    unsettled = [at for at, choices in enumerate(options) if len(choices) > 1]
    if not unsettled:
        return call(tuple(choices[0] for choices in options))
    spend(2 ** len(unsettled))
    value, *others = (_attempt(call, reading, place) for reading in product(*options))
    if value is not None and all(other is not None and _same(value, other) for other in others):
        return value
    if value is not None or any(other is not None for other in others):
        written = nodes if len(nodes) == len(arguments) else (None,) * len(arguments)
        options = [
            [_chosen(parameter, choices, bool(node and _is_from_states(node, place)), place)]
            for parameter, choices, node in zip(parameters, options, written, strict=True)
        ]
    run.meter.assumptions += 1
    return call(tuple(choices[0] for choices in options))


def subscripts(
    meanings: tuple[Meaning, ...], indices: Arguments, nodes: tuple[Node, ...], place: Place
) -> Arguments:
    """Those of a family count its terms, unless it is one of states or is given a state."""
    is_given_states = any(_is_from_states(node, place) for node in nodes)
    found = []
    for at, index in enumerate(indices):
        parameter = Parameter(meanings, at)
        choices = _options(parameter, index, place, is_open=is_given_states)
        found.append(_chosen(parameter, choices, is_given_states, place))
    return tuple(found)


def _options(
    parameter: Parameter, argument: Value, place: Place, is_open: bool = True
) -> list[Value]:
    """What it may stand for: itself before the state."""
    run = place.run
    is_free = isinstance(argument, Symbolic) and run.has_free_integers
    reduced = run.states.reduced(argument)
    if not (is_free or (isinstance(argument, fmpq) and reduced != argument)):
        return [argument]
    role = role_of(parameter, run)
    if role == "number" or (role is None and not is_open):
        return [argument]
    if is_free:
        raise unsupported("an argument that may be a state can't be reduced in general")
    return [reduced] if role else [argument, reduced]


def _chosen(
    parameter: Parameter, choices: list[Value], is_from_states: bool, place: Place
) -> Value:
    if len(choices) == 1:
        return choices[0]
    run = place.run
    run.meter.assumptions += 1
    if parameter not in run.readings:
        raise Unsettled(parameter, choices[0], choices[1], is_from_states)
    return choices[run.readings[parameter]]


def _is_from_states(node: Node, place: Place) -> bool:
    return not place.over_states.isdisjoint(free_names(node))


def _is_move(parameters: list[Parameter], nodes: tuple[Node, ...], place: Place) -> bool:
    """`Q(x,x+1)` for a state x, where Q compares its second argument with its first."""
    return (
        any(node.kind == "name" and full_name(node) in place.over_states for node in nodes)
        and all(_is_from_states(node, place) for node in nodes)
        and are_matched(*parameters)
    )


def _attempt(call: Callable[[Arguments], Value], reading: Arguments, place: Place) -> Value | None:
    try:
        return call(reading)
    except Undecided as problem:
        if problem.kind != "undefined":
            raise
        place.run.meter.assumptions += 1
        return None


def _same(a: Value, b: Value) -> bool:
    try:
        return equal(a, b)
    except Undecided as problem:
        if problem.kind == "limit":
            raise
        return False
