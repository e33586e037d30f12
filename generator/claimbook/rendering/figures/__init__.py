"""An item's figures, as SVG with a caption and a table of the values drawn."""

from collections.abc import Callable
from html import escape
from typing import Any

from claimbook.model.figure import Bars, Chain, Convergence, Figure, Heatmap, Network, Plot
from claimbook.rendering.declarations import declaration
from claimbook.rendering.figures import charts, convergence, diagrams, plots
from claimbook.rendering.figures.picture import Math, Picture
from claimbook.rendering.graphs.frame import frame
from claimbook.typesetting import Typesetter

__all__ = ["draw", "painted"]

_PAINTERS: dict[type[Figure], Callable[[Any, Typesetter], Picture]] = {
    Chain: diagrams.chain,
    Network: diagrams.network,
    Bars: charts.bars,
    Heatmap: charts.heatmap,
    Convergence: convergence.convergence,
    Plot: plots.plot,
}


def painted(figure: Figure, typesetter: Typesetter) -> Picture:
    return _PAINTERS[type(figure)](figure, typesetter)


def draw(figure: Figure, typesetter: Typesetter, name: str) -> str:
    """A whole `<figure>`. `name` is unique in its page."""
    picture = painted(figure, typesetter)
    caption = "".join(
        declaration(part.latex, typesetter) if isinstance(part, Math) else escape(part)
        for part in picture.caption
    )
    values = (
        f'<details class="cb-fold cb-values"><summary>Values</summary>{picture.table}</details>'
    )
    return frame(
        picture.svg,
        picture.view,
        style="cb-graph cb-plot",
        title=picture.title,
        caption=caption + values,
        name=f"figure-{name}",
        role="img",
    )
