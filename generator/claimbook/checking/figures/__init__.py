"""The values that an item's figures are drawn from, computed from its own names."""

from collections.abc import Callable, Container

from claimbook.algebra import Scope, Undecided, call_of
from claimbook.algebra.errors import unreadable
from claimbook.algebra.limits import Meter
from claimbook.checking.figures import densities, plots, tables
from claimbook.checking.figures.arguments import Argument
from claimbook.model.figure import Figure

# By name: how it is written, how many arguments it takes, and what computes it.
_FIGURES: dict[str, tuple[str, Container[int], Callable[..., Figure]]] = {
    "chain": ("chain(P)", (1,), tables.chain),
    "bars": (r"bars(\pi)", (1,), tables.bars),
    "heatmap": ("heatmap(P)", (1,), tables.heatmap),
    "convergence": (r"convergence(P,\mu)", (2, 3), tables.convergence),
    "graph": ("graph(G)", (1,), tables.network),
    "plot": ("plot(f,a,b)", range(3, 20), plots.plot),
    "scatter": ("scatter(x,y)", range(2, 20), plots.scatter),
    "density": ("density(X)", range(1, 20), densities.density),
}


def compute(expression: str, scope: Scope) -> Figure:
    """Raises `Undecided` if there is no such figure, or if these values don't fit it."""
    name, formulas = call_of(expression)
    if name not in _FIGURES:
        known = ", ".join(usage for usage, _, _ in _FIGURES.values())
        raise Undecided("unknown-name", f"{name} is not a figure; the figures are {known}")
    usage, counts, make = _FIGURES[name]
    if len(formulas) not in counts:
        raise unreadable(f"write it as {usage}")
    with Meter():
        return make(scope, *[Argument(latex, scope) for latex in formulas])
