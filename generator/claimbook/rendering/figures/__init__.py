"""An item's figures, as SVG with a caption and a table of the values drawn."""

from collections.abc import Callable
from typing import Any

from claimbook.model.figure import Bars, Chain, Convergence, Figure, Heatmap, Network
from claimbook.rendering.figures import charts, convergence, diagrams
from claimbook.rendering.figures.picture import Picture
from claimbook.rendering.graphs.frame import frame
from claimbook.typesetting import Typesetter

__all__ = ["draw"]

_PAINTERS: dict[type[Figure], Callable[[Any, Typesetter], Picture]] = {
    Chain: diagrams.chain,
    Network: diagrams.network,
    Bars: charts.bars,
    Heatmap: charts.heatmap,
    Convergence: convergence.convergence,
}


def draw(figure: Figure, typesetter: Typesetter, name: str) -> str:
    """A whole `<figure>`. `name` is unique in its page."""
    picture = _PAINTERS[type(figure)](figure, typesetter)
    values = (
        f'<details class="cb-fold cb-values"><summary>Values</summary>{picture.table}</details>'
    )
    return frame(
        picture.svg,
        picture.view,
        style="cb-graph cb-plot",
        title=picture.title,
        caption=picture.caption + values,
        name=f"figure-{name}",
        role="img",
    )
