"""The states of an item, and how they index vectors and matrices."""

from collections.abc import Iterable

from flint import fmpq

from claimbook.algebra.errors import Undecided, undefined, unreadable
from claimbook.algebra.values.kinds import Label, Labels, Matrix, Value, is_plain, key_of, rational
from claimbook.algebra.values.labels import in_order, labels_of, with_labels
from claimbook.algebra.values.printing import shown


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

    def labelled(self, labels: Labels | None) -> "States":
        """What indexes a value that may have labels of its own."""
        return self if labels is None or labels == self.values else States(labels)

    def of_matrix(self, matrix: Matrix) -> "tuple[States, States]":
        height, width = matrix.shape
        if matrix.labels is None and height != width and min(height, width) > 1:
            return _Counted(height), _Counted(width)
        states = self.labelled(matrix.labels)
        return states.of_size(height), states.of_size(width)

    def received(self, value: Value, sender: "States") -> Value:
        """A value that was computed with the sender's states, as these states should see it."""
        if not isinstance(value, tuple | Matrix):
            return value
        is_foreign = sender is not self and sender.values and sender.values != self.values
        if is_foreign and labels_of(value) is None and value not in sender:
            is_square = isinstance(value, tuple) or len(set(value.shape) - {1}) < 2
            value = with_labels(value, sender.values if is_square else None)
        return in_order(value, self.values)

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
