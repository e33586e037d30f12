"""In a table, each name that heads a column stands for its value in the row at hand."""

from claimbook.algebra.errors import Undecided
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.names.declarations import declare
from claimbook.algebra.tree.nodes import Name, Node, Subject, walk
from claimbook.algebra.tree.shapes import mentions
from claimbook.algebra.values.kinds import Value


def in_row(top: Place, row: tuple[tuple[str, str], ...], trees: list[Node]) -> Place:
    """Only what the trees need is bound, so a fault in another column does not matter."""
    needed: list[tuple[str, str, Node]] = []
    for head, body in reversed(row):
        try:
            own = declare(head, body)
        except Undecided:
            continue  # its column is reported, and its name stays unknown
        whole = own.as_a_name or own
        name = whole.name if not whole.indices else Name(own.base, own.variables[0]).full
        if any(_uses(tree, whole.base) for tree in (*trees, *(each[2] for each in needed))):
            needed.append((name, whole.base, whole.formula))
    place = top
    for name, base, formula in reversed(needed):
        for column in top.home.meanings(base):
            top.run.used |= dict.fromkeys(column.rivals or (column.declaration,))
        place = place.binding({name: _value(formula, place)})
    return place


def _uses(tree: Node, base: str) -> bool:
    subjects = (part.written for part in walk(tree) if isinstance(part, Subject))
    return mentions(tree, base.removesuffix("^2")) or any(f"({s})" in base for s in subjects)


def _value(node: Node, place: Place) -> Value:
    return place.run.settle(lambda: place.value_as_written(node))
