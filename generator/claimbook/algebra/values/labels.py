"""Vectors and matrices that carry the labels of their entries.

A graph is indexed by its vertices, and a borrowed matrix by the states of the item that lends it.
Whatever is computed from such a value has the same labels, so `G^2(0,0)` is still about vertex 0.
"""

from collections.abc import Sequence

from claimbook.algebra.errors import ambiguous
from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import Labelled, Labels, Matrix, Value, key_of


def labels_of(value: object) -> Labels | None:
    return value.labels if isinstance(value, Matrix | Labelled) else None


def with_labels(value: Value, labels: Labels | None) -> Value:
    """Anything that has not one entry, row or column for each label is left as it is."""
    if labels is None:
        return value
    if isinstance(value, Matrix) and len(labels) in value.shape:
        return Matrix(value.rows, labels)
    if isinstance(value, tuple) and len(value) == len(labels):
        return Labelled(value, labels)
    return value


def in_order(value: Value, labels: Labels) -> Value:
    """With its entries in the order of these labels, if they are its own in another order."""
    own = labels_of(value)
    if own is None or own == labels or len(own) != len(labels):
        return value
    places = {key_of(label): place for place, label in enumerate(own)}
    if any(key_of(label) not in places for label in labels):
        return value
    order = [places[key_of(label)] for label in labels]
    spend(len(order) ** 2)
    if isinstance(value, Matrix):
        down, across = (order if size == len(order) else range(size) for size in value.shape)
        return Matrix(tuple(tuple(value.rows[i][j] for j in across) for i in down), labels)
    assert isinstance(value, tuple)
    return Labelled((value[place] for place in order), labels)


def aligned(values: Sequence[Value]) -> tuple[Sequence[Value], Labels | None]:
    """The values with their entries in one order, and the labels in that order."""
    labels = next(filter(None, map(labels_of, values)), None)
    if labels is None:
        return values, None
    ordered = [in_order(value, labels) for value in values]
    if any(labels_of(value) not in (None, labels) for value in ordered):
        raise ambiguous("these are indexed by different states or vertices")
    return ordered, labels
