"""Whether a parameter is a state or a number, as far as its declarations show."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from claimbook.algebra.errors import Undecided
from claimbook.algebra.evaluation.run import Place, Run
from claimbook.algebra.limits import spend
from claimbook.algebra.scope import Meaning
from claimbook.algebra.syntax.tree import NAMES, Node, core, full_name, is_integer, mentions, walk
from claimbook.algebra.values import ZERO, FiniteSet, Matrix, Value, entries

Role = Literal["state", "number"]
_Use = Literal["state", "steps", "recursion", "size"]
"""`steps` is the power of a matrix. `size` is any other exponent, a factorial or a limit of a
sum: a state can be one as well, so it only casts doubt."""

_EQUALITIES = (("=",), (r"\ne",))
_COUNTING = ("binom", "factorial", "double", "falling", "rising")
_BINDERS = ("big", "builder", "integral")


class Parameter(Struct, frozen=True):
    """One place among the subscripts and arguments of a name."""

    meanings: tuple[Meaning, ...]
    position: int

    def heads(self) -> Iterator[tuple[Meaning, Node, str]]:
        """In each declaration, what stands in this place, and its name if it is a variable."""
        for meaning in self.meanings:
            declaration = meaning.declaration
            patterns = declaration.indices + declaration.parameters
            if self.position < len(patterns):
                yield meaning, patterns[self.position], declaration.variables[self.position]


def role_of(parameter: Parameter, run: Run) -> Role | None:
    """None if nothing shows it, or if its uses disagree."""
    if stated := _stated(parameter, run):
        return stated
    uses = _uses(parameter, run, frozenset())
    if "state" in uses:
        return "state" if len(uses) == 1 else None
    return "number" if uses - {"size"} else None


def are_matched(first: Parameter, second: Parameter) -> bool:
    r"""Whether a formula treats them as two of a kind, as `x\ne y` and `(x,y)\in E` do."""
    for (meaning, a, _), (_, b, _) in zip(first.heads(), second.heads(), strict=False):
        for node in _parts(meaning.declaration.tree):
            pair = node.args[0].args if node.words in ((r"\in",), (r"\notin",)) else node.args
            is_test = node.kind == "chain" and node.words in (*_EQUALITIES, (r"\in",), (r"\notin",))
            if is_test and pair in ((a, b), (b, a)):
                return True
    return False


def _parts(tree: Node) -> list[Node]:
    parts = list(walk(tree))
    spend(len(parts))
    return parts


def _constant(node: Node, meaning: Meaning, run: Run) -> Value | None:
    """Its value, if it has one whatever the arguments are."""
    if any(mentions(node, name) for name in meaning.declaration.variables if name):
        return None
    try:
        return Place(run, meaning.frame, {}).value(node)
    except Undecided as problem:
        if problem.kind == "limit":
            raise
        run.meter.assumptions += 1
        return None


def _stated(parameter: Parameter, run: Run) -> Role | None:
    r"""A table with a value for each state and no other, or a case such as `n\in\mathbb N`."""
    covered: list[Value | None] = []
    for meaning, pattern, name in parameter.heads():
        tree = meaning.declaration.tree
        if not name:
            covered.append(_constant(pattern, meaning, run))
        elif tree.kind != "cases":
            covered.append(None)
        else:
            conditions = Node("or", tuple(row.args[1] for row in tree.args))
            if any(_is_among_numbers(pattern, part) for part in _parts(conditions)):
                return "number"
            covered += _allowed(pattern, conditions, meaning, run) or (None,)
    if not all(value is not None and value in run.states for value in covered):
        return None
    return "state" if all(state in covered for state in run.states.values) else None


def _is_among_numbers(variable: Node, node: Node) -> bool:
    return node.words == (r"\in",) and node.args[0] == variable and node.args[1].kind == "numbers"


def _allowed(variable: Node, condition: Node, meaning: Meaning, run: Run) -> list[Value]:
    """The values that a condition lists for a variable; none if it lets others through."""
    if condition.kind in ("and", "or"):
        parts = [_allowed(variable, part, meaning, run) for part in condition.args]
        if condition.kind == "and":
            return next(filter(None, parts), [])
        return [value for part in parts for value in part] if all(parts) else []
    if condition.kind != "chain" or condition.args[0] != variable:
        return []
    value = _constant(condition.args[1], meaning, run)
    if condition.words[0] == r"\in" and isinstance(value, FiniteSet):
        return list(value.members)
    return [value] if condition.words[0] == "=" and value is not None else []


def _uses(parameter: Parameter, run: Run, seen: frozenset[Parameter]) -> set[_Use]:
    if parameter in seen:
        return set()
    if stated := _stated(parameter, run):
        return {"state" if stated == "state" else "size"}
    uses: set[_Use] = set()
    for meaning, _, name in parameter.heads():
        if name:
            formula = _Formula(parameter, meaning, name, run, seen | {parameter})
            uses.update(formula.uses(meaning.declaration.tree, frozenset()))
            if formula.counts_down():
                uses.add("recursion")
    return uses


class _Formula:
    """What one declaration does with one of its variables."""

    def __init__(
        self,
        parameter: Parameter,
        meaning: Meaning,
        name: str,
        run: Run,
        seen: frozenset[Parameter],
    ) -> None:
        self._parameter, self._meaning, self._name = parameter, meaning, name
        self._run, self._seen = run, seen

    def uses(self, node: Node, states: frozenset[str]) -> Iterator[_Use]:
        """`states` are the variables around the node that run over the states."""
        spend(2)
        if node.kind in _BINDERS:
            if self._name in node.words:
                return
            steps = (step for step in node.args[-1].args if step.kind == "states")
            states = states.difference(node.words).union(step.words[0] for step in steps)
        if node.kind == "chain" and node.words in _EQUALITIES:
            for this, other in (node.args, node.args[::-1]):
                if self._is_it(this) and self._is_state(other, states):
                    yield "state"
        elif node.kind == "power" and mentions(node.args[1], self._name):
            yield "steps" if self._is_square(node.args[0]) else "size"
        elif (node.kind in ("from", "below", "dotted") or node.text in _COUNTING) and any(
            mentions(part, self._name) for part in node.args if node.kind not in NAMES
        ):
            yield "size"
        for head, arguments in self._applications(node):
            for position, argument in enumerate(arguments):
                if mentions(argument, self._name):
                    yield from self._handed_on(head, position, self._is_it(argument))
        for part in node.args:
            yield from self.uses(part, states)

    def counts_down(self) -> bool:
        """Whether this place, and no other, is lower in every call of the name by itself."""
        declaration = self._meaning.declaration
        patterns = declaration.indices + declaration.parameters
        lowered = [
            {at for at, pair in enumerate(zip(patterns, given, strict=False)) if _is_lower(*pair)}
            for node in _parts(declaration.tree)
            for head, given in self._applications(node)
            if head.text == declaration.base and len(given) == len(patterns)
        ]
        return bool(lowered) and set.intersection(*lowered) == {self._parameter.position}

    def _is_it(self, node: Node) -> bool:
        return node.kind == "name" and full_name(node) == self._name

    def _is_state(self, node: Node, states: frozenset[str]) -> bool:
        r"""A variable that is a state, or something taken `\bmod` the number of `states_mod`."""
        variables = self._meaning.declaration.variables
        if node.kind == "name" and full_name(node) in states:
            return True
        if node.kind == "name" and full_name(node) in variables:
            other = Parameter(self._parameter.meanings, variables.index(full_name(node)))
            return _uses(other, self._run, self._seen) == {"state"}
        return not mentions(node, self._name) and any(
            _constant(part.args[1], self._meaning, self._run) == self._run.states.modulus
            for part in map(_unwrapped, node.args if node.kind == "sum" else (node,))
            if part.kind == "remainder"
        )

    def _applications(self, node: Node) -> Iterator[tuple[Node, tuple[Node, ...]]]:
        """Each name here that has subscripts or brackets after it, with all that they hold."""
        if node.kind in NAMES and node.args:
            yield self._last_name(node), node.args
        for factor, following in pairwise(node.args if node.kind == "product" else ()):
            if core(factor).kind in NAMES and core(following).kind == "paren":
                head, given = self._last_name(core(factor)), core(following).args
                if factor.kind not in NAMES:
                    yield Node("power", (head,)), given
                elif any(m.declaration.indices for m in self._meaning.frame.meanings(head.text)):
                    yield head, head.args + given
                else:
                    yield head, given

    def _last_name(self, node: Node) -> Node:
        """In `xQ(x,y)`, the brackets belong to Q."""
        is_product = node.kind == "word" and not self._meaning.frame.meanings(node.text)
        return Node("name", node.args, node.text[-1] if is_product else node.text, node.tag)

    def _handed_on(self, head: Node, position: int, is_bare: bool) -> Iterator[_Use]:
        if head.kind == "power":
            if is_bare and self._is_square(head.args[0]) and self._is_indexed(head.args[0], True):
                yield "state"
            return
        if functions := self._functions(head):
            uses = _uses(Parameter(functions, position), self._run, self._seen)
            # A weight may be the xth term of a sequence, and x still a state.
            uses = {"size" if use == "recursion" else use for use in uses}
            yield from uses if is_bare else uses - {"state"}
        elif is_bare and self._is_indexed(head, False):
            yield "state"

    def _functions(self, head: Node) -> tuple[Meaning, ...]:
        if head.text in self._meaning.declaration.variables:
            return ()
        meanings = self._meaning.frame.meanings(head.text)
        return tuple(m for m in _named(meanings, head.tag) if m.declaration.variables)

    def _array(self, head: Node) -> Value | None:
        meanings = _named(self._meaning.frame.meanings(head.text), head.tag)
        if not meanings or self._functions(head):
            return None
        name = Node("name", (), head.text, meanings[0].declaration.tag)
        return _constant(name, self._meaning, self._run)

    def _is_square(self, node: Node) -> bool:
        """A matrix, or the name of a function of two variables without its arguments."""
        if node.kind not in NAMES:
            return node.kind == "matrix"
        head = self._last_name(node)
        functions = self._functions(head)
        if functions:
            return not head.tag and len(functions[0].declaration.parameters) == 2
        return not head.tag and isinstance(self._array(head), Matrix)

    def _is_indexed(self, head: Node, as_matrix: bool) -> bool:
        """Whether the states index it."""
        value, states = self._array(head), self._run.states
        if isinstance(value, Matrix) and min(value.shape) > 1:
            return states.of_matrix(value)[0] is states
        if isinstance(value, tuple | Matrix):
            size = len(value if isinstance(value, tuple) else entries(value))
            return size == len(states.values)
        return as_matrix


def _named(meanings: Sequence[Meaning], tag: str) -> list[Meaning]:
    """Those that have the subscript in their name or, if there are none, those that take it."""
    exact = [meaning for meaning in meanings if meaning.declaration.tag == tag]
    return exact or [meaning for meaning in meanings if not meaning.declaration.tag]


def _unwrapped(node: Node) -> Node:
    return node.args[0] if node.kind == "paren" and len(node.args) == 1 else node


def _is_lower(variable: Node, argument: Node) -> bool:
    if argument.kind != "sum" or argument.args[:-1] != (variable,):
        return False
    step = argument.args[-1]
    return step.kind == "negative" and is_integer(step.args[0]) and step.args[0].value != ZERO
