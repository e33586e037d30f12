"""The working behind a claim: the formulas that it names, and the values that go into them."""

from collections.abc import Iterator
from contextlib import suppress

from claimbook.algebra.errors import Undecided
from claimbook.algebra.evaluation.run import Place, Run
from claimbook.algebra.evaluation.table import RULES
from claimbook.algebra.limits import Meter
from claimbook.algebra.names.scope import Meaning, Scope
from claimbook.algebra.readings import agree
from claimbook.algebra.statements.sides import Statements
from claimbook.algebra.tree.nodes import Adjacent, Cases, Name, Node, Parens, Word, children
from claimbook.algebra.tree.shapes import free_names
from claimbook.algebra.values.kinds import SCALARS, Value
from claimbook.algebra.values.printing import shown
from claimbook.algebra.verdicts.deciding import same_value
from claimbook.verdict import Working

_MOST_FORMULAS = 3
_MOST_VALUES = 8

_Use = tuple[list[Meaning], tuple[Node, ...], Node]
"""A name's declarations, the arguments that it is given, and the whole of that as a tree."""


def working(formula: Statements, scope: Scope) -> tuple[Working, ...]:
    """It decides nothing, so whatever can't be worked out is left out."""
    found: dict[Working, None] = {}
    with Meter() as meter:
        top = Run(scope, meter, RULES).top()
        for tree in filter(None, (side.tree for side in formula.sides)):
            for (meaning, *others), arguments, _ in _uses(tree, top):
                written = meaning.declaration.written
                # Of several declarations, such as `f(0)` and `f(n)`, no one is the formula.
                if not (others or written.is_input) and len(found) < _MOST_FORMULAS:
                    found[Working(written, _put_in(meaning, arguments, top))] = None
    return tuple(found)


def _put_in(meaning: Meaning, arguments: tuple[Node, ...], top: Place) -> tuple[str, ...]:
    declaration = meaning.declaration
    try:
        given = [_value(argument, top) for argument in arguments]
    except Undecided:
        return ()
    if len(given) != len(declaration.variables):
        return ()
    variables = {
        name: meaning.home.states.received(value, top.states)
        for name, value in zip(declaration.variables, given, strict=True)
        if name
    }
    place = Place(top.run, meaning.home, variables)
    equations = [f"{name}={text}" for name, value in variables.items() if (text := shown(value))]
    for use in _uses(declaration.formula, place):
        with suppress(Undecided):
            equations += _equation(use, place)
    return tuple(dict.fromkeys(equations))[:_MOST_VALUES]


def _equation(use: _Use, place: Place) -> list[str]:
    """Such as `Q(0,1)=1/2`, if the value is a number."""
    (meaning, *_), arguments, whole = use
    value = _value(whole, place)
    texts = [shown(value), *(shown(_value(argument, place)) for argument in arguments)]
    if not (isinstance(value, SCALARS) and all(texts)):
        return []
    result, *given = map(str, texts)
    head = meaning.declaration.name
    return [f"{head}({','.join(given)})={result}" if given else f"{head}={result}"]


def _uses(node: Node, place: Place) -> Iterator[_Use]:
    """The declared names in a tree, in reading order, and only in the case that applies."""
    if isinstance(node, Cases):
        for case in node.cases:
            with suppress(Undecided):
                if _value(case.condition, place) is True:
                    yield from _uses(case.value, place)
                    return
        return
    factors = node.factors if isinstance(node, Adjacent) else (node,)
    parts = [part for factor in factors for part in _spelt_out(factor, place)]
    for part, after in zip(parts, (*parts[1:], None), strict=True):
        if not isinstance(part, Name):
            inner = [use for child in children(part) for use in _uses(child, place)]
            # A sum's index may have the letter of a declared name.
            free = _letters(part) if inner else set()
            yield from (use for use in inner if _letters(use[2]) <= free)
        elif meanings := _meanings(part, place):
            if isinstance(after, Parens) and not _is_number(part, place):
                yield meanings, after.elements, Adjacent((part, after))
            else:
                yield meanings, (), part


def _letters(node: Node) -> set[str]:
    names = set(free_names(node))
    return names.union(*(name for name in names if name.isalpha()))


def _spelt_out(node: Node, place: Place) -> tuple[Node, ...]:
    """A word that is not declared is a product of its letters."""
    if not isinstance(node, Word) or place.home.meanings(node.base):
        return (node,)
    return (*map(Name, node.base[:-1]), Name(node.base[-1], node.subscript, node.indices))


def _meanings(name: Name, place: Place) -> list[Meaning]:
    meanings = () if name.full in place.variables else place.home.meanings(name.base)
    return [meaning for meaning in meanings if meaning.declaration.name == name.full]


def _is_number(name: Name, place: Place) -> bool:
    if any(meaning.declaration.parameters for meaning in _meanings(name, place)):
        return False
    with suppress(Undecided):
        return isinstance(_value(name, place), SCALARS)
    return False


def _value(node: Node, place: Place) -> Value:
    return agree(lambda: place.run.settle(lambda: place.value_as_written(node)), same_value)
