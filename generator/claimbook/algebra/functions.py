"""A formula as a function of one number, for those who need it at many points."""

from collections.abc import Callable
from contextlib import suppress

from claimbook.algebra.errors import Undecided, unreadable
from claimbook.algebra.evaluation.run import Run
from claimbook.algebra.evaluation.table import RULES
from claimbook.algebra.limits import current_meter
from claimbook.algebra.names.resolving import Unknown
from claimbook.algebra.names.scope import Scope
from claimbook.algebra.readings import as_claimed
from claimbook.algebra.statements.chains import read_tree
from claimbook.algebra.tree.nodes import walk
from claimbook.algebra.tree.parser import Parser
from claimbook.algebra.values.kinds import ZERO, Scalar, Value
from claimbook.algebra.verdicts.deciding import same_value

ARGUMENT = r"\upsilon"
"""Stands for the variable where the author gives it no letter."""


def free_letters(latex: str, scope: Scope) -> list[str]:
    """The names in it that are neither declared nor bound. A bare `\\sin` has none."""
    with suppress(Undecided):
        tree = read_tree(latex, Parser.condition)
        resolved = Run(scope, current_meter(), RULES).top().resolver().resolve(tree)
        return sorted({node.name for node in walk(resolved) if isinstance(node, Unknown)})
    return []


def function_of(latex: str, variable: str, scope: Scope) -> Callable[[Scalar], Value]:
    """All its values are paid for from the meter that is running."""
    if not latex.strip():
        raise unreadable("a formula is missing")
    tree, run = read_tree(latex, Parser.condition), Run(scope, current_meter(), RULES)
    resolved = run.top().binding({variable: ZERO}).resolver().resolve(tree)

    def at(point: Scalar) -> Value:
        place = run.top().binding({variable: point}, varies=True)
        return as_claimed(lambda: run.settle(lambda: place.value(resolved)), same_value)

    return at
