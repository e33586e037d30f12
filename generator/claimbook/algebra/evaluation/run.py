"""The evaluation of one claim: its budget, and the declarations that it reaches."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeAlias

from flint import fmpq
from msgspec import Struct

from claimbook.algebra.declarations import Declaration
from claimbook.algebra.errors import Undecided, undefined
from claimbook.algebra.limits import MAX_DEPTH, Meter, out_of_steps, over_limit
from claimbook.algebra.scope import Frame, Meaning, Remembered, Scope
from claimbook.algebra.syntax.tree import Node
from claimbook.algebra.values import Scalar, Value, is_plain, key_of

Variables: TypeAlias = Mapping[str, Value]
Rule: TypeAlias = "Callable[[Node, Place], Value]"

_STACK_HEIGHT = 100
"""Levels of syntax that may be on Python's stack before a declaration is put off."""
_CALL_COST = 20
_NONE: frozenset[str] = frozenset()


class Place:
    """Where a formula is evaluated: whose names it sees, and which variables are bound."""

    __slots__ = ("frame", "over_states", "run", "variables")

    def __init__(
        self, run: "Run", frame: Frame, variables: Variables, over_states: frozenset[str] = _NONE
    ) -> None:
        self.run, self.frame, self.variables = run, frame, variables
        self.over_states = over_states
        """Under `states_mod`, the variables that run over the states."""

    def value(self, node: Node) -> Value:
        run = self.run
        meter = run.meter
        meter.left -= 1
        if meter.left < 0:
            raise out_of_steps()
        return run.rules[node.kind](node, self)

    def binding(self, variables: Variables, are_states: bool = False) -> "Place":
        names = self.over_states
        if self.run.states.modulus is not None:
            names = names.union(variables) if are_states else names.difference(variables)
        return Place(self.run, self.frame, {**self.variables, **variables}, names)


class _Call(Struct, frozen=True):
    key: Hashable
    meaning: Meaning
    variables: Variables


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
    """A value remembered from an earlier claim is paid for as if it were new, step by step, and
    so the order of claims changes neither a verdict nor what it is said to have used."""

    def __init__(self, scope: Scope, meter: Meter, rules: Mapping[str, Rule]) -> None:
        self.scope, self.states, self.meter, self.rules = scope, scope.states, meter, rules
        self.used: dict[Declaration, None] = {}
        self.log_base: fmpq | None = None
        r"""What `\log` is taken to mean for now; none for the natural logarithm."""
        self.met_log = False
        self.met_open_zero = False
        self.flips_zero = False
        r"""Whether, for now, 0 is taken out of `\mathbb N` and put into `\mathbb R_+`."""
        self.readings: dict[Hashable, bool] = {}
        """Whether a parameter that nothing settles is taken for a state, for now."""
        self.free_variables = 0
        self.has_free_integers = False
        self.spans: list[tuple[Scalar, Scalar]] = []
        """The limits of sums that were taken in closed form, and must not run backwards."""
        self._paid: set[Hashable] = set()
        self._unshared: dict[Hashable, Value] = {}
        self._open: dict[Hashable, None] = {}
        self._receipt = _Receipt([])
        self._height = 0

    def place(self, variables: Variables) -> Place:
        return Place(self, self.scope.frame, variables)

    def settle(self, work: Callable[[], Value]) -> Value:
        """Do some work from the top, however deep its declarations go."""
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

    def call(self, meaning: Meaning, variables: Variables) -> Value:
        declaration = meaning.declaration
        if meaning.rivals:
            raise _clash(meaning)
        arguments = tuple(variables.values())
        if not all(map(is_plain, arguments)):
            self.meter.assumptions += 1
            return self._compute(_Call(None, meaning, variables))
        key = (meaning, *map(key_of, arguments))
        known = self.scope.memory.get(key)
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
        call = _Call(key, meaning, variables)
        if self._open and self._height + declaration.height > _STACK_HEIGHT:
            raise _Deferred(call, len(self._open))
        return self._compute(call)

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
            value = Place(self, call.meaning.frame, call.variables).value(declaration.tree)
        finally:
            self._open.pop(call.key, None)
            self._receipt = outer
            self._height -= declaration.height
        spent, height = left - meter.left, receipt.height + declaration.height
        outer.cost += spent
        outer.height = max(outer.height, height)
        if call.key is not None and meter.assumptions != assumptions:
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


def _clash(meaning: Meaning) -> Undecided:
    name = meaning.declaration.name
    origins = " and ".join(rival.origin or "the library" for rival in meaning.rivals)
    return Undecided("clash", f"{name} has more than one meaning, from {origins}", (name,))
