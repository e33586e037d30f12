"""The states of an item, and how they index vectors and matrices."""

from collections.abc import Iterable

from flint import fmpq

from claimbook.algebra.errors import Undecided, undefined, unreadable
from claimbook.algebra.printing import shown
from claimbook.algebra.syntax.parser import Parser
from claimbook.algebra.syntax.statements import read_tree
from claimbook.algebra.syntax.tree import NAMES, Node, full_name, is_number, walk
from claimbook.algebra.values import Label, Matrix, Value, is_plain, key_of, rational
from claimbook.latex.tokens import tokenize


class States:
    def __init__(self, values: Iterable[Value] = (), modulus: int | None = None) -> None:
        self.values = tuple(values)
        self.modulus = modulus
        self._places = {key_of(value): place for place, value in enumerate(self.values)}
        if len(self._places) < len(self.values):
            raise unreadable("a state is listed twice")
        parts = (part for v in self.values for part in (v if isinstance(v, tuple) else (v,)))
        self.labels = {part.name: part for part in parts if isinstance(part, Label)}
        self._by_residue: dict[int, Value] = {}
        if modulus is not None:
            whole = [value for value in self.values if isinstance(value, fmpq) and value.q == 1]
            self._by_residue = {int(v.p) % modulus: v for v in whole} if modulus > 0 else {}
            if not self.values or len(self._by_residue) < len(self.values):
                raise unreadable("states_mod needs integer states with different remainders")

    def __contains__(self, value: Value) -> bool:
        return is_plain(value) and key_of(value) in self._places

    def all(self) -> tuple[Value, ...]:
        if not self.values:
            raise Undecided("unknown-name", "this runs over the states, and none are declared")
        return self.values

    def reduced(self, value: Value) -> Value:
        if self.modulus is None or not isinstance(value, fmpq) or value.q != 1:
            return value
        return self._by_residue.get(int(value.p % self.modulus), value)

    def of_size(self, size: int) -> "States":
        """What indexes a vector of this size."""
        return self if size == len(self.values) else _Counted(size)

    def of_matrix(self, matrix: Matrix) -> "tuple[States, States]":
        height, width = matrix.shape
        if matrix.labels is not None:
            return (States(matrix.labels),) * 2
        if height == width or min(height, width) == 1:
            return self.of_size(height), self.of_size(width)
        return _Counted(height), _Counted(width)

    def place(self, value: Value) -> int:
        place = self._places.get(key_of(self.reduced(value))) if is_plain(value) else None
        if place is None:
            raise undefined(f"{shown(value) or 'this'} is not one of the states")
        return place


class _Counted(States):
    """Indices from 1."""

    def __init__(self, size: int) -> None:
        self.values = tuple(fmpq(index) for index in range(1, size + 1))
        self.modulus = None

    def __contains__(self, value: Value) -> bool:
        return isinstance(value, fmpq) and value.q == 1 and 1 <= value <= len(self.values)

    def place(self, value: Value) -> int:
        if value not in self:
            raise undefined(
                f"{shown(value) or 'this'} is not an index from 1 to {len(self.values)}"
            )
        return int(rational(value)) - 1


def read_state(latex: str) -> Value:
    """A number, a word, or a tuple of them."""
    if len(tokenize(latex).texts) > 1 and latex.replace(" ", "").isalpha():
        return Label(" ".join(latex.split()))
    return state_of(read_tree(latex, Parser.expression))


def state_of(node: Node) -> Value:
    return tuple(map(_label, node.args)) if node.kind == "paren" and node.args[1:] else _label(node)


def _label(node: Node) -> Value:
    if node.kind == "product" and len(node.args) == 1:
        node = node.args[0]
    if node.kind in NAMES:
        return Label(full_name(node))
    if not is_number(node) or node.text == "percent":
        raise unreadable(r"a state is a number, a letter, a word in \text, or a tuple of them")
    parts = list(walk(node))
    *bottom, top = (rational(part.value) for part in parts if part.kind == "number")
    if bottom == [0]:
        raise undefined("division by zero")
    size = top / bottom[0] if bottom else top
    return -size if sum(part.kind == "negative" for part in parts) % 2 else size
