"""Where a tree is evaluated, and how declarations are called, remembered and paid for."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeAlias

from msgspec import Struct

from claimbook.algebra.errors import Undecided, undefined
from claimbook.algebra.limits import MAX_DEPTH, Meter, out_of_steps, over_limit
from claimbook.algebra.names.declarations import Declaration
from claimbook.algebra.names.resolving import Resolver, formula_of, reach_of
from claimbook.algebra.names.scope import Meaning, Remembered, Scope, Viewpoint
from claimbook.algebra.readings import Question, choose
from claimbook.algebra.tree.nodes import Node
from claimbook.algebra.tree.shapes import is_literal, is_number
from claimbook.algebra.values.kinds import SCALARS, Scalar, Value, is_plain, key_of

Variables: TypeAlias = Mapping[str, Value]
Rule: TypeAlias = "Callable[[Any, Place], Value]"

_STACK_HEIGHT = 100
"""Levels of syntax that may be on Python's stack before a declaration is put off."""
_CALL_COST = 20
_NONE: frozenset[str] = frozenset()


class Place:
    """Where a tree is evaluated: whose names and states it sees, and which variables are bound."""

    __slots__ = ("home", "is_visible", "run", "states", "variables", "varied")

    def __init__(
        self,
        run: "Run",
        home: Viewpoint,
        variables: Variables,
        varied: frozenset[str] = _NONE,
        *,
        is_visible: bool = False,
    ) -> None:
        self.run, self.home, self.states, self.variables = run, home, home.states, variables
        self.varied = varied
        """The variables of a derivative, an integral or a `for`: those that are meant to vary."""
        self.is_visible = is_visible
        """It is in the claim itself, and not in a declaration."""

    def value(self, node: Node) -> Value:
        """Of a resolved tree."""
        run = self.run
        meter = run.meter
        meter.left -= 1
        if meter.left < 0:
            raise out_of_steps()
        return run.rules[type(node)](node, self)

    def resolver(self) -> Resolver:
        return Resolver(self.home, frozenset(self.variables))

    def value_as_written(self, node: Node) -> Value:
        """Of a tree that has not been resolved."""
        return self.value(self.resolver().resolve(node))

    def binding(self, variables: Variables, *, varies: bool = False) -> "Place":
        varied = self.varied.union(variables) if varies else self.varied.difference(variables)
        inner = {**self.variables, **variables}
        return Place(self.run, self.home, inner, varied, is_visible=self.is_visible)

    def choose(self, question: Question) -> int:
        """A declaration is written for the checker, and so is never read in a rare way."""
        return choose(question) if self.is_visible or not question.is_rare else 0


class _Call(Struct, frozen=True):
    key: Hashable
    meaning: Meaning
    variables: Variables
    outer: frozenset[str]
    """Those of the variables that are not its own parameters."""


class _Deferred(Exception):
    """Python's stack is full enough: work this call out first, then start again."""

    def __init__(self, call: _Call, depth: int) -> None:
        self.call, self.depth = call, depth


class _Receipt(Struct):
    """What a call in progress has needed from others."""

    needs: list[Hashable]
    cost: int = 0
    height: int = 0


class Run:
    """The evaluation of one claim.

    A value remembered from an earlier claim is paid for as if it were new, so the order of claims
    changes neither a verdict nor what it is said to have used.
    """

    def __init__(self, scope: Scope, meter: Meter, rules: Mapping[type[Node], Rule]) -> None:
        self.scope, self.meter, self.rules = scope, meter, rules
        self.used: dict[Declaration, None] = {}
        self.free_variables = 0
        self.has_free_integers = False
        self.spans: list[tuple[Scalar, Scalar]] = []
        """The limits of sums that were taken in closed form, and must not run backwards."""
        self._paid: set[Hashable] = set()
        """The remembered values that this claim has paid for."""
        self._unshared: dict[Hashable, Value] = {}
        """Values that depend on a reading or a modulus, and so are kept from other claims."""
        self._open: dict[Hashable, None] = {}
        """The calls in progress. Meeting one of them again is a circular definition."""
        self._receipt = _Receipt([])
        self._height = 0

    def top(self) -> Place:
        return Place(self, self.scope.viewpoint, {}, is_visible=True)

    def settle(self, work: Callable[[], Value]) -> Value:
        """Do some work, however deep its declarations go.

        A call that would overflow Python's stack is worked out first, on its own. The work then
        starts again, and finds that value remembered.
        """
        self._unshared.clear()
        put_off: list[_Deferred] = []
        free_variables = self.free_variables
        while True:
            self._open.clear()
            self._receipt, self._height, self.free_variables = _Receipt([]), 0, free_variables
            try:
                if not put_off:
                    return work()
                self._compute(put_off[-1].call)
                put_off.pop()
            except _Deferred as deferred:
                deferred.depth += put_off[-1].depth if put_off else 0
                put_off.append(deferred)
                if deferred.depth > MAX_DEPTH:
                    name = deferred.call.meaning.declaration.name
                    raise over_limit(f"{name} goes more than {MAX_DEPTH:,} levels deep") from None
            except RecursionError:
                raise over_limit("a value here is nested too deeply") from None

    def call(self, meaning: Meaning, arguments: Variables, caller: Place) -> Value:
        """The value of a declaration. A vector or matrix comes in the caller's order of states."""
        if meaning.rivals:
            raise _clash(meaning)
        outer = _reaching(meaning, caller) if caller.variables else {}
        variables, states = {**outer, **arguments} if outer else arguments, meaning.home.states
        if states is caller.states:
            return states.received(self._value(meaning, variables, frozenset(outer)), states)
        variables = {name: states.received(v, caller.states) for name, v in variables.items()}
        return caller.states.received(self._value(meaning, variables, frozenset(outer)), states)

    def _value(self, meaning: Meaning, variables: Variables, outer: frozenset[str]) -> Value:
        declaration = meaning.declaration
        arguments = tuple(variables.values())
        if not all(map(is_plain, arguments)):
            self.meter.assumptions += 1
            return self._compute(_Call(None, meaning, variables, outer))
        key = (meaning, *(variables if outer else ()), *map(key_of, arguments))
        known = self.scope.memory.get(key) if self._shares_memory() else None
        if known and (key in self._paid or self._height + known.height <= _STACK_HEIGHT):
            self._pay_again(key)
            self._receipt.needs.append(key)
            self._receipt.height = max(self._receipt.height, known.height)
            return known.value
        if key in self._unshared:
            self.meter.assumptions += 1
            return self._unshared[key]
        if key in self._open:
            raise undefined(f"{declaration.name} is defined in terms of itself")
        call = _Call(key, meaning, variables, outer)
        if self._open and self._height + declaration.height > _STACK_HEIGHT:
            raise _Deferred(call, len(self._open))
        return self._compute(call)

    def _shares_memory(self) -> bool:
        """What other claims remember is in ordinary arithmetic, and in the first reading."""
        return not (self.meter.answers or self.meter.modulus)

    def _compute(self, call: _Call) -> Value:
        meter, outer, declaration = self.meter, self._receipt, call.meaning.declaration
        left, assumptions = meter.left, meter.assumptions
        self.used[declaration] = None
        self._open[call.key] = None
        self._receipt = receipt = _Receipt([])
        self._height += declaration.height
        meter.left -= _CALL_COST
        try:
            if self._height > 2 * _STACK_HEIGHT and call.key is None:
                raise over_limit(f"{declaration.name} goes too deep for arguments of this kind")
            place = Place(self, call.meaning.home, call.variables, call.outer)
            value = place.value(formula_of(call.meaning, call.outer, self.scope))
        finally:
            self._open.pop(call.key, None)
            self._receipt = outer
            self._height -= declaration.height
        spent, height = left - meter.left, receipt.height + declaration.height
        outer.cost += spent
        outer.height = max(outer.height, height)
        if call.key is not None and (meter.assumptions != assumptions or not self._shares_memory()):
            self._unshared[call.key] = value
        elif call.key is not None:
            needs = tuple(receipt.needs)
            known = Remembered(value, declaration, spent - receipt.cost, needs, height)
            self.scope.memory[call.key] = known
            self._paid.add(call.key)
            outer.needs.append(call.key)
        return value

    def _pay_again(self, key: Hashable) -> None:
        pending = [key]
        while pending:
            key = pending.pop()
            if key not in self._paid:
                self._paid.add(key)
                known = self.scope.memory[key]
                self.used[known.declaration] = None
                self.meter.left -= known.cost
                self._receipt.cost += known.cost
                pending += reversed(known.needs)


def _reaching(meaning: Meaning, caller: Place) -> dict[str, Value]:
    """The caller's variables that a declaration depends on without having them as parameters."""
    reach = reach_of(meaning, caller.run.scope)
    return {
        name: value
        for name, value in caller.variables.items()
        if name in reach and _stands_for(name, value, reach[name], caller)
    }


def _stands_for(name: str, value: Value, declared: Declaration | None, caller: Place) -> bool:
    r"""Whether a variable takes the place of the declared name that has the same letter.

    In `\frac{d}{dp}L` it usually does. The p of `V(p): pq` or `\sum_p q` may as well be a letter
    that happens to be in use twice, so there both readings must agree.
    """
    if declared is None:
        return True
    if all(each.declaration is not declared for each in caller.home.meanings(declared.base)):
        return False  # it belongs to a lender's own formulas
    if isinstance(value, SCALARS) and is_literal(declared.tree) and not is_number(declared.tree):
        return False  # a number does not stand for a vector of data
    advice = f"{name} is both a variable here and a declared name that is used: rename one of them"
    return not choose(Question(advice, usual=int(name in caller.varied)))


def _clash(meaning: Meaning) -> Undecided:
    name = meaning.declaration.name
    origins = " and ".join(rival.written.origin or "the library" for rival in meaning.rivals)
    return Undecided("clash", f"{name} has more than one meaning, from {origins}", (name,))
