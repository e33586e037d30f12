"""What a text sets its letters and functions to, as in `x=3` and `f(x)=x^2-5`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, product

from claimbook.derivations.equations import Equation
from claimbook.derivations.expressions import Applied, Expression, Letter, parts
from claimbook.derivations.points import NO_VALUE, Definition, Sample, World, is_identity, key_of

_MOST_COMBINATIONS = 24
_LARGEST_DEFINITION = 500
"""In parts, with the definitions that it uses written out."""

Settings = dict[str, list[tuple[Definition, Equation]]]


class Worlds:
    def __init__(self, equations: Iterable[Equation]) -> None:
        self._values: Settings = defaultdict(list)
        self._formulas: Settings = defaultdict(list)
        self._functions: Settings = defaultdict(list)
        for equation in equations:
            self._note(equation)
        every = (*self._values.values(), *self._formulas.values(), *self._functions.values())
        self._sources = frozenset(source for settings in every for _, source in settings)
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
        """Leaves out what these equations set, since that would make them true by definition."""
        return self._world(self._values, apart)

    def of_formulas(self, *apart: Equation) -> World:
        return self._world(self._formulas, apart)

    def _world(self, kind: Settings, apart: tuple[Equation, ...]) -> World:
        # Most equations set nothing, and so have the same world.
        key = kind is self._values, self._sources.intersection(apart)
        if key not in self._worlds:
            self._worlds[key] = _acyclic(_set_once(self._functions, apart) | _set_once(kind, apart))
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


def _defines(head: Applied, body: Expression) -> bool:
    """`f(x)=0` is rather an equation to solve, and `f(x)=f(-x)` a property."""
    return _names(body) >= _names(head) - {head.name} and head.name not in _names(body)


def _set_once(settings: Settings, apart: tuple[Equation, ...]) -> dict[str, Definition]:
    """To say the same thing again is not to set it twice."""
    found = {}
    for name, every in settings.items():
        first, *others = [definition for definition, _ in every]
        is_apart = any(source in apart for _, source in every)
        if not is_apart and all(is_identity(Equation(first.body, each.body)) for each in others):
            found[name] = first
    return found


def _acyclic(world: dict[str, Definition]) -> World:
    """Of `x=y+1` and `y=x-1`, only the first is kept. So is none that is too large."""
    kept: dict[str, Definition] = {}
    needs: dict[str, set[str]] = {}
    for name, definition in world.items():
        direct = _names(definition.body).difference(definition.parameters)
        reached = direct.union(*(needs.get(each, ()) for each in direct))
        if name not in reached:
            kept[name], needs[name] = definition, reached
            for others in needs.values():
                others |= reached if name in others else set()
    sizes: dict[str, int] = {}
    for name in sorted(kept, key=lambda name: len(needs[name])):
        inside = parts(kept[name].body)
        sizes[name] = sum(1 + sizes.get(getattr(part, "name", ""), 0) for part in inside)
    return {name: each for name, each in kept.items() if sizes[name] <= _LARGEST_DEFINITION}
