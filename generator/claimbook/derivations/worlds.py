"""What a text sets its letters and functions to, as in `x=3` and `f(x)=x^2-5`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, product

from claimbook.derivations.equations import Equation
from claimbook.derivations.expressions import Applied, Expression, Letter, parts
from claimbook.derivations.points import (
    NO_VALUE,
    Definition,
    Equality,
    Sample,
    World,
    is_identity,
    key_of,
)

_MOST_COMBINATIONS = 24
_LARGEST_DEFINITION = 500
"""The most parts that it may have once the definitions that it uses are written out."""

Settings = dict[str, list[tuple[Definition, Equation]]]
"""For each name, every definition that the text gives it, with the equation that does so."""


class Worlds:
    def __init__(self, equations: Iterable[Equation]) -> None:
        self._values: Settings = defaultdict(list)
        self._formulas: Settings = defaultdict(list)
        self._functions: Settings = defaultdict(list)
        for equation in equations:
            self._note(equation)
        every = (*self._values.values(), *self._formulas.values(), *self._functions.values())
        self._sources = frozenset(source for settings in every for _, source in settings)
        self._values_once, self._formulas_once, self._functions_once = map(
            _set_once, (self._values, self._formulas, self._functions)
        )
        self._worlds: dict[tuple[bool, frozenset[Equation]], World] = {}

    def _note(self, equation: Equation) -> None:
        if equation.setting:
            name, body = equation.setting
            kind = self._values if equation.is_solved else self._formulas
            if equation.is_solved or equation.left == Letter(name):
                kind[name].append((Definition((), body), equation))
        elif isinstance(head := equation.left, Applied):
            body = equation.right
            parameters = tuple(each.name for each in head.operands if isinstance(each, Letter))
            if len(parameters) == len(head.operands) and _defines(head, body):
                if equation.is_conditional:
                    return
                self._functions[head.name].append((Definition(parameters, body), equation))
            elif not equation.letters and len(equation.functions) == 1 and not _names(body):
                try:
                    key = key_of(head.name, [each.at(Sample(0)) for each in head.operands])
                except NO_VALUE:
                    return
                self._values[key].append((Definition((), body), equation))

    def of_values(self, *apart: Equation) -> World:
        """The functions, and the letters that are set to numbers.

        What the equations `apart` set is left out, since it would make them true by definition.
        """
        return self._world(self._values_once, apart)

    def of_formulas(self, *apart: Equation) -> World:
        """The same, with the letters that are set to formulas in other letters."""
        return self._world(self._formulas_once, apart)

    def _world(self, letters: Settings, apart: tuple[Equation, ...]) -> World:
        # Most equations set nothing, and so have the same world.
        left_out = self._sources.intersection(apart)
        key = letters is self._values_once, left_out
        if key not in self._worlds:
            self._worlds[key] = _acyclic(
                {
                    name: settings[0][0]
                    for kind in (self._functions_once, letters)
                    for name, settings in kind.items()
                    if left_out.isdisjoint([source for _, source in settings])
                }
            )
        return self._worlds[key]

    def combinations(self, equation: Equation) -> Iterator[tuple[World, list[Equation]]]:
        """Each way to give its letters values that the text gives them somewhere."""
        known = self.of_values(equation)
        choices = [
            [(name, *each) for each in self._values[name] if each[1] is not equation]
            for name in equation.letters
            if name in self._values
        ]
        for chosen in islice(product(*filter(None, choices)), _MOST_COMBINATIONS):
            own = {name: definition for name, definition, _ in chosen}
            yield {**known, **own}, [source for *_, source in chosen]

    def sources(self, names: Iterable[str], world: World) -> list[Equation]:
        """The equations that gave these names their definitions in this world."""
        every = (self._values, self._formulas, self._functions)
        return [
            next(
                source for kind in every for own, source in kind.get(name, ()) if own == world[name]
            )
            for name in names
            if name in world
        ]


def _names(expression: Expression) -> set[str]:
    return {each.name for each in parts(expression) if isinstance(each, Letter | Applied)}


@lru_cache(maxsize=256)
def _contents(definition: Definition) -> tuple[frozenset[str], list[str]]:
    """The names that it needs, and the name of each of its parts: an empty one for a numeral."""
    needed = frozenset(_names(definition.body).difference(definition.parameters))
    return needed, [getattr(part, "name", "") for part in parts(definition.body)]


def _defines(head: Applied, body: Expression) -> bool:
    """`f(x)=0` is rather an equation to solve, and `f(x)=f(-x)` a property."""
    return _names(body) >= _names(head) - {head.name} and head.name not in _names(body)


def _set_once(settings: Settings) -> Settings:
    """Those of the names that have one definition. To say it again is not to set it twice."""
    return {
        name: every
        for name, every in settings.items()
        if all(is_identity(Equality(every[0][0].body, other.body)) for other, _ in every[1:])
    }


def _acyclic(world: dict[str, Definition]) -> World:
    """Of `x=y+1` and `y=x-1`, only the first is kept. A definition that is too large is dropped."""
    needs: dict[str, set[str]] = {}
    for name, definition in world.items():
        direct, _ = _contents(definition)
        reached = set(direct).union(*[needs[each] for each in direct if each in needs])
        if name not in reached:
            needs[name] = reached
            for others in needs.values() if reached else ():
                if name in others:
                    others |= reached
    sizes: dict[str, int] = {}
    for name in sorted(needs, key=lambda name: len(needs[name])):
        _, inside = _contents(world[name])
        sizes[name] = len(inside) + sum([sizes[part] for part in inside if part in sizes])
    return {name: world[name] for name in needs if sizes[name] <= _LARGEST_DEFINITION}
