"""Graphs

A graph is its matrix of adjacencies or weights, where 0 means no edge.
"""

from fractions import Fraction
from typing import Any

from flint import fmpq

from claimbook.algebra.builtins.table import Square, builtin
from claimbook.algebra.errors import undefined, unsupported
from claimbook.algebra.limits import spend
from claimbook.algebra.values import matrices
from claimbook.algebra.values.kinds import (
    ONE,
    ZERO,
    FiniteSet,
    Infinity,
    Matrix,
    Scalar,
    Value,
    is_plain,
    rational,
)
from claimbook.algebra.values.states import States


@builtin(
    "graph(V,E)",
    r"the graph with edges `\{u,v\}`, arcs `(u,v)` or weighted arcs `(u,v,w)`",
    r"graph(\{1,2\},\{\{1,2\}\})=\begin{pmatrix}0&1\\1&0\end{pmatrix}",
)
def graph(vertices: FiniteSet, links: FiniteSet) -> Value:
    if not vertices.members or not all(map(is_plain, vertices.members)):
        raise unsupported("the vertices must be numbers, states or tuples of them")
    states, size = States(vertices.members), len(vertices.members)
    spend(size * size + 5 * len(links.members))
    rows = [[ZERO] * size for _ in range(size)]
    for link in links.members:
        is_arc = isinstance(link, tuple)
        parts = link.members if isinstance(link, FiniteSet) else link
        if not isinstance(parts, tuple) or len(parts) not in ((2, 3) if is_arc else (2,)):
            raise unsupported(r"an edge is \{u,v\}, (u,v) or (u,v,w)")
        u, v = map(states.place, parts[:2])
        weight = rational(parts[2]) if parts[2:] else ONE
        if not weight:
            raise unsupported("an arc of weight 0 is not supported, since 0 stands for no arc")
        for start, end in ((u, v),) if is_arc else ((u, v), (v, u)):
            # Two arcs add up as capacities, but as lengths only the shorter counts.
            if rows[start][end]:
                raise unsupported("two edges from one vertex to another are not supported")
            rows[start][end] = weight
    return Matrix(tuple(map(tuple, rows)), vertices.members)


def _neighbours(square: Square) -> list[set[int]]:
    """Of an undirected graph with no loops."""
    rows = square.rows
    if rows != tuple(zip(*rows, strict=True)) or any(row[v] for v, row in enumerate(rows)):
        raise unsupported("this needs an undirected graph with no loops")
    return [{v for v, weight in enumerate(row) if weight} for row in rows]


def _simple(square: Square) -> list[set[int]]:
    if any(weight and weight != 1 for row in square.rows for weight in row):
        raise unsupported("this needs a graph with no weights and no repeated edges")
    return _neighbours(square)


@builtin("degree(G,v)", "the number of neighbours", "degree(G,1)=2")
def degree(square: Square, vertex: Value) -> int:
    return len(_simple(square)[square.states.place(vertex)])


@builtin("edges(G)", "the set of edges", "size(edges(G))=4")
def edges(square: Square) -> Value:
    around = _neighbours(square)
    pairs = ({u, v} for u, others in enumerate(around) for v in sorted(others) if u < v)
    return FiniteSet(tuple(map(square.set_of, pairs)))


@builtin("components(G)", "the set of connected components", "size(components(G))=1")
def components(square: Square) -> FiniteSet:
    remaining, found = set(range(len(_neighbours(square)))), []
    while remaining:
        found.append(set(square.distances(min(remaining))))
        remaining -= found[-1]
    return FiniteSet(tuple(map(square.set_of, found)))


@builtin("connected(G)", "whether there is only one", "connected(G)")
def connected(square: Square) -> bool:
    return len(components(square).members) == 1


def _network(square: Square) -> tuple[Any, Any]:
    """networkx, which is slow to import, and the graph in it."""
    import networkx

    if any(weight < 0 for row in square.rows for weight in row):
        raise undefined("a weight is negative")
    network = networkx.DiGraph()
    network.add_nodes_from(range(len(square.rows)))
    for u, row in enumerate(square.rows):
        for v, weight in enumerate(row):
            if weight:
                spend(10 + len(row) * (1 + weight.height_bits() // 64))
                network.add_edge(u, v, weight=Fraction(int(weight.p), int(weight.q)))
    return networkx, network


@builtin("distance(G,u,v)", "the least total weight of a path", "distance(G,1,4)=2")
def distance(square: Square, start: Value, end: Value) -> Any:
    networkx, network = _network(square)
    lengths = networkx.single_source_dijkstra_path_length(network, square.states.place(start))
    return lengths.get(square.states.place(end), Infinity(1))


@builtin("diameter(G)", "the greatest distance", "diameter(G)=2")
def diameter(square: Square) -> Any:
    networkx, network = _network(square)
    if not networkx.is_strongly_connected(network):
        return Infinity(1)
    return networkx.diameter(network, weight="weight")


@builtin("maxflow(G,s,t)", "the maximum flow, with weights as capacities", "maxflow(G,1,3)=2")
def maximum_flow(square: Square, source: Value, sink: Value) -> Any:
    networkx, network = _network(square)
    ends = square.states.place(source), square.states.place(sink)
    if ends[0] == ends[1]:
        raise undefined("the source and the sink are the same")
    return networkx.maximum_flow_value(network, *ends, capacity="weight")


@builtin("matching(G)", "the size of a largest matching", "matching(G)=2")
def matching(square: Square) -> int:
    _simple(square)
    networkx, network = _network(square)
    return len(networkx.max_weight_matching(network.to_undirected(), weight=None))


@builtin("laplacian(G)", "degrees minus adjacencies", "rank(laplacian(G))=3")
def laplacian(square: Square) -> Matrix:
    _neighbours(square)
    rows = [
        tuple(sum(row, ZERO) if u == v else -weight for v, weight in enumerate(row))
        for u, row in enumerate(square.rows)
    ]
    return Matrix(tuple(rows), square.matrix.labels)


@builtin("spanningtrees(G)", "the number of spanning trees", "spanningtrees(G)=3")
def spanning_trees(square: Square) -> Scalar:
    minor = [row[1:] for row in laplacian(square).rows[1:]]
    return matrices.determinant(matrices.of_rows(minor)) if minor else fmpq(1)


def _colourable(around: list[set[int]], colours: int) -> bool:
    order = sorted(range(len(around)), key=lambda vertex: -len(around[vertex]))
    pending: list[tuple[int, ...]] = [()]
    while pending:
        chosen = pending.pop()
        if len(chosen) == len(order):
            return True
        spend(3 + len(chosen) // 2)
        neighbours = around[order[len(chosen)]]
        taken = {colour for v, colour in zip(order, chosen, strict=False) if v in neighbours}
        fresh = min(colours, max(chosen, default=-1) + 2)
        pending += [(*chosen, colour) for colour in reversed(range(fresh)) if colour not in taken]
    return False


@builtin("chromatic(G)", "the chromatic number", "chromatic(G)=3")
def chromatic(square: Square) -> int:
    around = _neighbours(square)
    return next(k for k in range(1, len(around) + 1) if _colourable(around, k))


@builtin("bipartite(G)", "whether two colours are enough", "not bipartite(G)")
def bipartite(square: Square) -> bool:
    _neighbours(square)
    networkx, network = _network(square)
    return bool(networkx.is_bipartite(network))
