"""A chain's distance to stationarity, step by step, beside a simulation."""

from fractions import Fraction

from claimbook.model.figure import Convergence, Row
from claimbook.rendering.figures.picture import (
    Axis,
    Math,
    Picture,
    number,
    rounded,
    table,
    text,
    ticks,
)
from claimbook.typesetting import Typesetter

RUNS = 1000
_SEED = 1
_WIDTH = 340
_HEIGHT = 170
_LONGEST_LAW = 8


def convergence(figure: Convergence, typesetter: Typesetter) -> Picture:
    exact, simulated = figure.distances, simulate(figure)
    steps = len(exact) - 1
    axis = Axis(ticks(Fraction(0), max(*exact, *simulated)), _HEIGHT)

    def point(step: int, distance: Fraction) -> str:
        return f"{_WIDTH * step / steps:.1f} {axis.y(distance):.1f}"

    svg = axis.draw(_WIDTH)
    for mark in ticks(Fraction(0), Fraction(steps)):
        if mark <= steps and mark.denominator == 1:
            svg += text(float(_WIDTH * mark / steps), _HEIGHT + 14, str(mark), "cb-tick")
    svg += text(_WIDTH / 2, _HEIGHT + 32, "steps", "cb-tick")
    svg += text(4 - axis.margin, -22, "distance", "cb-tick cb-start")
    line = "L".join(point(*pair) for pair in enumerate(exact))
    dots = "".join(f"M{point(*pair)}h0" for pair in enumerate(simulated))
    svg += f'<path class="cb-curve" d="M{line}M{_WIDTH - 180} -22h20"/>'
    svg += f'<path class="cb-dots" d="{dots}M{_WIDTH - 84} -22h0"/>'
    svg += text(_WIDTH - 154, -22, "exact", "cb-start")
    svg += text(_WIDTH - 74, -22, "simulated", "cb-start")
    return Picture(
        svg,
        (-axis.margin, -34, axis.margin + _WIDTH + 14, _HEIGHT + 76),
        f"The distance of {typesetter.plain(figure.chain.name)} to stationarity: "
        f"{rounded(exact[0])} at the start and {rounded(exact[-1])} after step {steps}.",
        (
            "Total variation distance between the law of ",
            Math(figure.chain.name),
            *_start(figure, typesetter),
            f", and its stationary law{_law(figure.stationary, typesetter)}. The dots are "
            f"{RUNS:,} seeded runs, whose sampling noise does not die away.",
        ),
        table(
            ["Step", "Distance", "Simulated"],
            ([str(n), rounded(exact[n]), rounded(simulated[n])] for n in range(steps + 1)),
        ),
    )


def simulate(figure: Convergence) -> list[Fraction]:
    """At each step, the distance to stationarity of the shares of the runs in each state."""
    import numpy as np

    # Unlike numpy's newer generators, this one promises the same stream in every release.
    random = np.random.RandomState(_SEED)
    rows = (*figure.chain.rows, figure.start)
    bounds = np.cumsum([[float(entry.size) for entry in row] for row in rows], axis=1)[:, :-1]
    count = len(figure.start)
    states = np.full(RUNS, count)
    distances = []
    for _ in figure.distances:
        states = (random.random_sample((RUNS, 1)) >= bounds[states]).sum(axis=1)
        visits = zip(np.bincount(states, minlength=count).tolist(), figure.stationary, strict=True)
        gaps = (abs(Fraction(runs, RUNS) - mass.size) for runs, mass in visits)
        distances.append(sum(gaps, Fraction(0)) / 2)
    return distances


def _start(figure: Convergence, typesetter: Typesetter) -> tuple[str | Math, ...]:
    for state, mass in zip(figure.chain.states, figure.start, strict=True):
        if mass.size == 1:
            return ", started at state ", Math(state)
    return (", started from the law", _law(figure.start, typesetter) or " given")


def _law(law: Row, typesetter: Typesetter) -> str:
    if len(law) > _LONGEST_LAW:
        return ""
    return f" ({', '.join(number(mass, typesetter) for mass in law)})"
