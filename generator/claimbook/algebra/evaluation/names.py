"""What a name stands for, and how functions, vectors and matrices are applied."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec import Struct

from claimbook.algebra import arithmetic, matrices
from claimbook.algebra.builtins import BUILTINS
from claimbook.algebra.builtins.table import Builtin
from claimbook.algebra.declarations import is_variable
from claimbook.algebra.equality import equal
from claimbook.algebra.errors import Undecided, ambiguous, undefined, unknown, unsupported
from claimbook.algebra.evaluation import readings
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import spend
from claimbook.algebra.numbers import scalars
from claimbook.algebra.printing import shown
from claimbook.algebra.scope import CONSTANTS, Meaning
from claimbook.algebra.states import States
from claimbook.algebra.syntax.tree import Node, full_name, mentions, number_node, subscripted, walk
from claimbook.algebra.syntax.vocabulary import STATE_LETTERS
from claimbook.algebra.values import FiniteSet, Label, Matrix, Value, entries, is_plain, scalar

SLOT = Label(r"\cdot")
"""The argument that is left open in `P(0,\\cdot)`."""


class Function(Struct, frozen=True):
    """Declarations that still need their arguments."""

    meanings: tuple[Meaning, ...]
    indices: tuple[Value, ...] = ()

    @property
    def parameters(self) -> tuple[Node, ...]:
        return self.meanings[0].declaration.parameters


class Derivative(Struct, frozen=True):
    function: Function
    order: int


Referent: TypeAlias = Function | Derivative | Builtin
"""What a name can be, besides a value."""


def is_known(name: str, place: Place) -> bool:
    return (
        name in place.variables
        or bool(place.frame.meanings(name))
        or name in place.run.states.labels
        or name in BUILTINS
    )


def look_up(node: Node, place: Place) -> Value | Referent:
    base = node.text
    if node.tag:
        return _look_up_subscripted(node, place)
    if base in place.variables:
        return place.variables[base]
    meanings = place.frame.meanings(base)
    if plain := [m for m in meanings if not (m.declaration.tag or m.declaration.indices)]:
        return _referent(plain, (), place)
    if base in place.run.states.labels:
        return place.run.states.labels[base]
    if base in place.run.scope.constants and not meanings:
        return CONSTANTS[base]()
    if base in BUILTINS and not meanings:
        return BUILTINS[base]
    if base.endswith("'") and place.frame.meanings(stem := base.rstrip("'")):
        function = look_up(Node("name", (), stem), place)
        if isinstance(function, Function) and len(function.parameters) == 1:
            return Derivative(function, len(base) - len(stem))
    raise unknown(base)


def _look_up_subscripted(node: Node, place: Place) -> Value | Referent:
    base, name = node.text, full_name(node)
    if name in place.variables:
        return place.variables[name]
    meanings = place.frame.meanings(base)
    exact = [m for m in meanings if m.declaration.tag == node.tag]
    if exact and not any(mentions(i, variable) for i in node.args for variable in place.variables):
        return _referent(exact, (), place)
    if name in place.run.states.labels:
        return place.run.states.labels[name]
    if not node.args or not (meanings or base in place.variables):
        raise unknown(name)
    families = [m for m in meanings if m.declaration.indices and base not in place.variables]
    whole = base in place.variables or any(
        not (m.declaration.tag or m.declaration.indices) for m in meanings
    )
    target = look_up(Node("name", (), base), place) if whole and not families else None
    if target is not None and not isinstance(target, tuple | Matrix | Function):
        target = None
    pair = is_matrix(target) or any(len(m.declaration.indices) == 2 for m in families)
    indices = _indices(node, place, pair)
    if families and place.run.states.modulus is not None:
        indices = readings.subscripts(tuple(families), indices, node.args, place)
    tag = ",".join(i.name if isinstance(i, Label) else shown(i) or "?" for i in indices)
    if exact := [m for m in meanings if m.declaration.tag == tag]:
        return _referent(exact, (), place)
    if families:
        return _referent(families, indices, place)
    if target is None:
        raise unknown(subscripted(base, tag))
    if isinstance(target, Function):
        return apply(target, indices, place, node.args)
    return entry(target, indices, place.run.states)


def is_matrix(target: Value | Referent | None) -> bool:
    if isinstance(target, Function):
        return len(target.parameters) == 2
    return isinstance(target, Matrix) and min(target.shape) > 1


def _indices(node: Node, place: Place, pair: bool) -> tuple[Value, ...]:
    """Where two subscripts are needed, `P_{01}` and `P_{xy}` have them without a comma."""
    parts = node.args
    if pair and len(node.tag) == 2 and node.tag.isascii() and node.tag.isalnum():
        parts = tuple(number_node(c) if c.isdigit() else Node("name", (), c) for c in node.tag)
    return tuple(map(place.value, parts))


def entry_of(node: Node, place: Place) -> Value:
    target = place.value(node.args[0])
    indices = _indices(Node("name", node.args[1:], tag=node.tag), place, is_matrix(target))
    return entry(target, indices, place.run.states)


def _referent(
    meanings: list[Meaning], indices: tuple[Value, ...], place: Place
) -> Value | Function:
    functions = [meaning for meaning in meanings if meaning.declaration.parameters]
    return Function(tuple(functions), indices) if functions else _call(meanings, indices, place)


def _call(meanings: Sequence[Meaning], arguments: tuple[Value, ...], place: Place) -> Value:
    """Use the declaration whose head matches most closely: `f(0)` before `f(n)`."""
    wanted = meanings[0].declaration.variables
    if len(meanings) == 1 and len(wanted) == len(arguments) and "" not in wanted:
        return place.run.call(meanings[0], dict(zip(wanted, arguments, strict=True)))
    matches: list[tuple[Meaning, dict[str, Value]]] = []
    for meaning in meanings:
        patterns = meaning.declaration.indices + meaning.declaration.parameters
        if len(patterns) == len(arguments):
            variables = {}
            for pattern, argument in zip(patterns, arguments, strict=True):
                if is_variable(pattern):
                    variables[full_name(pattern)] = argument
                elif not equal(Place(place.run, meaning.frame, {}).value(pattern), argument):
                    break
            else:
                matches.append((meaning, variables))
    if len(matches) == 1:
        return place.run.call(*matches[0])
    if not matches:
        raise undefined(f"{meanings[0].declaration.head} does not cover these arguments")
    fewest = min(len(variables) for _, variables in matches)
    first, *others = (place.run.call(*match) for match in matches if len(match[1]) == fewest)
    if not all(equal(first, other) for other in others):
        raise ambiguous(f"two declarations of {meanings[0].declaration.base} disagree here")
    return first


def apply(
    function: Function, arguments: tuple[Value, ...], place: Place, nodes: tuple[Node, ...] = ()
) -> Value:
    """`nodes` are the arguments as they were written."""
    states, parameters = place.run.states, function.parameters
    if len(parameters) == 1 < len(arguments):
        arguments = (arguments,)
    elif len(arguments) == 1 < len(parameters) and isinstance(arguments[0], tuple):
        arguments = arguments[0]
    if any(argument is SLOT for argument in arguments):
        at = [argument is SLOT for argument in arguments].index(True)
        filled = ((*arguments[:at], state, *arguments[at + 1 :]) for state in states.all())
        return tuple(apply(function, each, place) for each in filled)
    last = arguments[-1]
    if isinstance(last, FiniteSet) and states.values and _takes_one_state(function):
        terms = (apply(function, (*arguments[:-1], member), place) for member in last.members)
        return scalars.total(map(scalar, terms))
    meanings, indices = function.meanings, function.indices
    if states.modulus is not None and len(arguments) == len(parameters):
        return readings.called(
            meanings, arguments, nodes, lambda read: _call(meanings, indices + read, place), place
        )
    return _call(meanings, indices + arguments, place)


def _takes_one_state(function: Function) -> bool:
    """Its last parameter takes a set as it is if it is a capital, or is used as a set."""
    parameter = function.parameters[-1]
    if parameter.text in STATE_LETTERS:
        return True
    parts = [part for meaning in function.meanings for part in walk(meaning.declaration.tree)]
    spend(len(parts))
    return not parameter.text.lstrip("\\")[:1].isupper() and not any(
        part.args[-1:] == (parameter,) if r"\in" in part.words else parameter in part.args
        for part in parts
        if part.kind in ("member", "sets", "function") or part.text == "abs" or r"\in" in part.words
    )


def as_value(referent: Value | Referent, place: Place) -> Value:
    """A function of one or two states is a vector or a matrix."""
    if isinstance(referent, Builtin):
        return referent.call((), place.run.states)
    if isinstance(referent, Derivative):
        raise unsupported("a derivative needs an argument")
    if not isinstance(referent, Function):
        return referent
    states, count = place.run.states.values, len(referent.parameters)
    if not states or count > 2:
        declaration = referent.meanings[0].declaration
        raise unsupported(f"{declaration.name} needs its arguments, as in {declaration.head}")
    spend(len(states) ** count)
    if count == 1:
        return tuple(apply(referent, (x,), place) for x in states)
    rows = [[scalar(apply(referent, (x, y), place)) for y in states] for x in states]
    return matrices.of_rows(rows)


def is_index(argument: Value, states: States) -> bool:
    return isinstance(argument, FiniteSet) or (
        argument in states if isinstance(argument, tuple) else is_plain(argument)
    )


def entry(target: Value, indices: tuple[Value, ...], states: States) -> Value:
    """An entry, a row, a column, or a sum over a set."""
    if isinstance(target, Matrix) and len(indices) == 2:
        rows, columns = states.of_matrix(target)
        if indices[0] is SLOT:
            return tuple(_pick(row, indices[1], columns) for row in target.rows)
        return _pick(target.rows[rows.place(indices[0])], indices[1], columns)
    if not isinstance(target, tuple | Matrix):
        raise Undecided("ambiguous", "only a vector or a matrix has entries")
    vector = target if isinstance(target, tuple) else entries(target)
    return _pick(vector, indices[0] if len(indices) == 1 else indices, states.of_size(len(vector)))


def _pick(vector: tuple[Value, ...], index: Value, states: States) -> Value:
    if index is SLOT:
        return vector
    if not isinstance(index, FiniteSet):
        return vector[states.place(index)]
    spend(len(index.members))
    total: Value = scalars.total(())
    for position in dict.fromkeys(map(states.place, index.members)):
        total = arithmetic.add(total, vector[position])
    return total
