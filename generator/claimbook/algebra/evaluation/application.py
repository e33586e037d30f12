"""The values of names, and how functions, vectors and matrices are applied to arguments."""

from collections.abc import Sequence
from typing import TypeAlias

from flint import fmpq
from msgspec import Struct

from claimbook.algebra.builtins.table import Builtin
from claimbook.algebra.errors import ambiguous, undefined, unknown, unsupported
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import spend
from claimbook.algebra.names.declarations import Declaration
from claimbook.algebra.names.resolving import (
    BuiltinName,
    ConstantName,
    EntryOf,
    Primed,
    Reference,
    Subscripted,
    Unknown,
    Variable,
)
from claimbook.algebra.names.scope import CONSTANTS, Meaning
from claimbook.algebra.readings import Question, choose
from claimbook.algebra.tree.nodes import (
    Call,
    Cases,
    Chain,
    Fenced,
    Name,
    Node,
    NumberSetName,
    OverSet,
    SetOperation,
    children,
    subscripted,
    walk,
)
from claimbook.algebra.tree.shapes import as_relation, usual
from claimbook.algebra.tree.vocabulary import COUNTING_LETTERS, STATE_LETTERS
from claimbook.algebra.values import arithmetic, matrices
from claimbook.algebra.values.equality import equal
from claimbook.algebra.values.kinds import (
    ZERO,
    FiniteSet,
    Label,
    Matrix,
    Value,
    entries,
    is_plain,
    scalar,
)
from claimbook.algebra.values.labels import labels_of, with_labels
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.numbers.symbolic import Symbolic
from claimbook.algebra.values.printing import shown
from claimbook.algebra.values.states import States

SLOT = Label(r"\cdot")
"""The argument that is left open in `P(0,\\cdot)`."""


class Function(Struct, frozen=True):
    """Declarations that still need their arguments."""

    meanings: tuple[Meaning, ...]
    indices: tuple[Value, ...] = ()

    @property
    def parameters(self) -> tuple[Node, ...]:
        return self.meanings[0].declaration.parameters

    @property
    def letters(self) -> tuple[str, ...]:
        return self.meanings[0].declaration.variables[len(self.indices) :]

    @property
    def states(self) -> States:
        return self.meanings[0].home.states


Referent: TypeAlias = Function | Primed | Builtin
"""What a name can be, besides a value."""


def look_up(node: Node, place: Place) -> Value | Referent:
    match node:
        case Variable(name):
            return place.variables[name]
        case Reference(_, meanings):
            return _referent(meanings, (), place)
        case Subscripted():
            return _subscripted(node, place)
        case ConstantName(name):
            return CONSTANTS[name]()
        case BuiltinName(builtin):
            return builtin
        case Primed():
            return node
        case Unknown(name):
            raise unknown(name)
    return place.value(node)


def value_of_name(node: Node, place: Place) -> Value:
    return as_value(look_up(node, place), place)


def _subscripted(node: Subscripted, place: Place) -> Value | Referent:
    """`a_2` is a name that is declared so, or else one of a family `a_n`, or an entry of `a`."""
    is_bound = isinstance(node.whole, Variable)
    families = tuple(m for m in node.meanings if m.declaration.indices and not is_bound)
    target = look_up(node.whole, place) if node.whole and not families else None
    if not isinstance(target, tuple | Matrix | Function):
        target = None
    takes_two = is_matrix(target) or any(len(m.declaration.indices) == 2 for m in families)
    indices = tuple(map(place.value, node.pair if takes_two and node.pair else node.indices))
    if families:
        indices = _as_states(families, indices, 0, place)
    written = ",".join(i.name if isinstance(i, Label) else shown(i) or "?" for i in indices)
    if exact := tuple(m for m in node.meanings if m.declaration.subscript == written):
        return _referent(exact, (), place)
    if families:
        return _referent(families, indices, place)
    if target is None:
        raise unknown(subscripted(node.base, written))
    if isinstance(target, Function):
        return apply(target, indices, place)
    return entry(target, indices, place.states)


def is_matrix(target: Value | Referent | None) -> bool:
    if isinstance(target, Function):
        return len(target.parameters) == 2
    return isinstance(target, Matrix) and min(target.shape) > 1


def entry_of(node: EntryOf, place: Place) -> Value:
    target = place.value(node.base)
    written = node.pair if is_matrix(target) and node.pair else node.indices
    return entry(target, tuple(map(place.value, written)), place.states)


def _referent(
    meanings: tuple[Meaning, ...], indices: tuple[Value, ...], place: Place
) -> Value | Function:
    functions = tuple([meaning for meaning in meanings if meaning.declaration.parameters])
    return Function(functions, indices) if functions else _call(meanings, indices, place)


def _call(meanings: Sequence[Meaning], arguments: tuple[Value, ...], place: Place) -> Value:
    """Use the declaration whose head matches most closely: `f(0)` before `f(n)`."""
    wanted = meanings[0].declaration.variables
    if len(meanings) == 1 and len(wanted) == len(arguments) and "" not in wanted:
        return place.run.call(meanings[0], dict(zip(wanted, arguments, strict=True)), place)
    matches = [(m, found) for m in meanings if (found := _matched(m, arguments, place)) is not None]
    if not matches:
        states = meanings[0].home.states
        for argument in arguments if states.values and not any(wanted) else ():
            states.place(argument)  # this says so if it is no state
        raise undefined(f"{meanings[0].declaration.written.name} does not cover these arguments")
    fewest = min(len(variables) for _, variables in matches)
    first, *others = (place.run.call(*match, place) for match in matches if len(match[1]) == fewest)
    if not all(equal(first, other) for other in others):
        raise ambiguous(f"two declarations of {meanings[0].declaration.base} disagree here")
    return first


def _matched(
    meaning: Meaning, arguments: tuple[Value, ...], place: Place
) -> dict[str, Value] | None:
    declaration = meaning.declaration
    patterns = declaration.indices + declaration.parameters
    if len(patterns) != len(arguments):
        return None
    variables = {}
    for variable, pattern, argument in zip(declaration.variables, patterns, arguments, strict=True):
        if variable:
            variables[variable] = argument
        elif not equal(Place(place.run, meaning.home, {}).value_as_written(pattern), argument):
            return None
    return variables


def apply(function: Function, arguments: tuple[Value, ...], place: Place) -> Value:
    states, parameters = function.states, function.parameters
    if len(parameters) == 1 < len(arguments):
        arguments = (arguments,)
    elif len(arguments) == 1 < len(parameters) and isinstance(arguments[0], tuple):
        arguments = tuple(arguments[0])
    if any(argument is SLOT for argument in arguments):
        at = [argument is SLOT for argument in arguments].index(True)
        filled = ((*arguments[:at], state, *arguments[at + 1 :]) for state in states.all())
        return place.states.received(tuple(apply(function, each, place) for each in filled), states)
    last = arguments[-1]
    if isinstance(last, FiniteSet) and states.values and _takes_one_state(function):
        terms = (apply(function, (*arguments[:-1], member), place) for member in last.members)
        return scalars.total(map(scalar, terms))
    if len(arguments) == len(parameters):
        arguments = _as_states(function.meanings, arguments, len(function.indices), place)
    return _call(function.meanings, function.indices + arguments, place)


def _as_states(
    meanings: tuple[Meaning, ...], arguments: tuple[Value, ...], first: int, place: Place
) -> tuple[Value, ...]:
    """Under `states_mod: 3`, the 4 of `f(4)` may be the number 4 or the state 1.

    Each is a reading, unless the declaration shows that the parameter is a number.
    """
    states = meanings[0].home.states
    if states.modulus is None:
        return arguments
    declaration = max((m.declaration for m in meanings), key=lambda d: -d.variables.count(""))
    found = list(arguments)
    for at, letter in enumerate(declaration.variables[first : first + len(found)]):
        is_free = isinstance(found[at], Symbolic) and place.run.has_free_integers
        is_outside = isinstance(found[at], fmpq) and states.reduced(found[at]) != found[at]
        if not (is_free or is_outside) or _is_among_numbers(letter, declaration):
            continue
        if is_free:
            raise unsupported("an argument that may be a state can't be reduced in general")
        advice = (
            f"nothing shows whether {letter or 'the argument'} in {declaration.written.name} is a "
            r"number or a state: declare it in cases, with \in states or \in \mathbb{Z}"
        )
        # In a sum over the states x, the x+1 of f(x+1) is no count, whatever f calls it.
        is_count = COUNTING_LETTERS.issuperset((letter, *place.variables))
        is_count = is_count and not _lists_its_arguments(declaration)
        is_state = _is_matched(letter, declaration)
        is_other_reading = choose(Question(advice, usual=int(is_count != is_state)))
        if is_other_reading != is_state:
            found[at] = states.reduced(found[at])
    return tuple(found)


def _lists_its_arguments(declaration: Declaration) -> bool:
    """Whether it is in cases such as `n=0` and `n \\in states`, with none for other numbers."""
    tree = usual(declaration.tree)
    return isinstance(tree, Cases) and all(
        any(as_relation(part, "=", r"\in") for part in walk(case.condition)) for case in tree.cases
    )


def _is_matched(letter: str, declaration: Declaration) -> bool:
    """Whether it is tested for being the same as another parameter, as in `y \\ne x`."""
    parameters = set(map(Name, declaration.variables))
    tests = (as_relation(part, "=", r"\ne") for part in walk(declaration.tree))
    return any(test and Name(letter) in test and parameters.issuperset(test) for test in tests)


def _is_among_numbers(letter: str, declaration: Declaration) -> bool:
    tests = (as_relation(part, r"\in") for part in walk(declaration.tree))
    return any(t and t[0] == Name(letter) and isinstance(t[1], NumberSetName) for t in tests)


def _takes_one_state(function: Function) -> bool:
    """Whether its last parameter is one state, so that `f(A)` for a set A is a sum over A.

    It is not if it is a capital letter, or if the formula uses it as a set.
    """
    letter, parameter = function.letters[-1], function.parameters[-1]
    if letter in STATE_LETTERS:
        return True
    parts = [part for meaning in function.meanings for part in walk(meaning.declaration.tree)]
    spend(len(parts))
    is_capital = letter.lstrip("\\")[:1].isupper()
    return not is_capital and not any(parameter in _used_as_sets(part) for part in parts)


def _used_as_sets(node: Node) -> Sequence[Node]:
    if isinstance(node, Chain):
        return node.sides[-1:] if r"\in" in node.relations else ()
    return children(node) if isinstance(node, OverSet | SetOperation | Call | Fenced) else ()


def as_value(referent: Value | Referent, place: Place) -> Value:
    """A function of one or two states is a vector or a matrix."""
    if isinstance(referent, Builtin):
        return referent.call((), place.states)
    if isinstance(referent, Primed):
        raise unsupported("a derivative needs an argument")
    if not isinstance(referent, Function):
        return referent
    states, count = referent.states.values, len(referent.parameters)
    if not states or count > 2:
        declaration = referent.meanings[0].declaration
        head = declaration.written.name
        raise unsupported(f"{declaration.name} needs its arguments, as in {head}")
    spend(len(states) ** count)
    table: Value
    if count == 1:
        table = tuple(apply(referent, (x,), place) for x in states)
    else:
        rows = [[scalar(apply(referent, (x, y), place)) for y in states] for x in states]
        table = matrices.of_rows(rows)
    return place.states.received(table, referent.states)


def is_index(argument: Value, states: States) -> bool:
    return isinstance(argument, FiniteSet) or (
        argument in states if isinstance(argument, tuple) else is_plain(argument)
    )


def entry(target: Value, indices: tuple[Value, ...], states: States) -> Value:
    """An entry, a row, a column, or a sum over a set."""
    labels = labels_of(target)
    if isinstance(target, Matrix) and len(indices) == 2:
        rows, columns = states.of_matrix(target)
        if indices[0] is SLOT:
            return with_labels(tuple(_pick(r, indices[1], columns) for r in target.rows), labels)
        return with_labels(_pick(target.rows[rows.place(indices[0])], indices[1], columns), labels)
    if not isinstance(target, tuple | Matrix):
        raise ambiguous("only a vector or a matrix has entries")
    vector = target if isinstance(target, tuple) else entries(target)
    index = indices[0] if len(indices) == 1 else indices
    return _pick(vector, index, states.labelled(labels).of_size(len(vector)))


def _pick(vector: tuple[Value, ...], index: Value, states: States) -> Value:
    if index is SLOT:
        return vector
    if not isinstance(index, FiniteSet):
        return vector[states.place(index)]
    spend(len(index.members))
    total: Value = ZERO
    for position in dict.fromkeys(map(states.place, index.members)):
        total = arithmetic.add(total, vector[position])
    return total
