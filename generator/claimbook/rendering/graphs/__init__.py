"""Graphs drawn at build time, as inline SVG that reads without JavaScript.

Each kind of graph chooses its nodes and arrows; `layout` places them and `drawing` writes them.
"""

from claimbook.rendering.graphs.context import GraphContext
from claimbook.rendering.graphs.dependencies import dependency_graph
from claimbook.rendering.graphs.flowchart import flowchart
from claimbook.rendering.graphs.steps import step_graph

__all__ = ["GraphContext", "dependency_graph", "flowchart", "step_graph"]
