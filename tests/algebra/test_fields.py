"""Built-ins on random instances, against other ways to the same answer."""

import itertools
import random
from fractions import Fraction

import networkx
import numpy
import pytest

from claimbook.algebra import Namespace, Scope, Undecided, bind, evaluate, matrix

LONG_RUN = 4096


def scope_with(name, rows):
    return Scope(Namespace([bind(name, matrix(rows))], states=map(str, range(len(rows)))))


@pytest.mark.parametrize("seed", range(30))
def test_chains(seed):
    chance = random.Random(seed)
    size = chance.randint(1, 5)
    weights = [[chance.choice((0, 0, 0, 1, 2)) for _ in range(size)] for _ in range(size)]
    for row in weights:
        row[chance.randrange(size)] += 1
    rows = [[Fraction(weight, sum(row)) for weight in row] for row in weights]
    scope, kernel = scope_with("P", rows), numpy.array(rows, dtype=float)
    graph = networkx.from_numpy_array(kernel, create_using=networkx.DiGraph)

    assert evaluate("irreducible(P)", scope) == networkx.is_strongly_connected(graph)
    assert evaluate("|classes(P)|", scope) == networkx.number_strongly_connected_components(graph)
    returns = [n for n in range(1, 20) if numpy.linalg.matrix_power(kernel, n)[0, 0]]
    if returns:
        assert evaluate("period(P,0)", scope) == int(numpy.gcd.reduce(returns))
    if networkx.number_attracting_components(graph) == 1:
        lazy = numpy.linalg.matrix_power((kernel + numpy.eye(size)) / 2, LONG_RUN)
        law = evaluate("stationary(P)", scope)
        assert [*map(float, law)] == pytest.approx(lazy[0], abs=1e-9)
    else:
        with pytest.raises(Undecided):
            evaluate("stationary(P)", scope)

    kernel[0] = numpy.eye(size)[0]
    arrived = [numpy.eye(size)[-1]]
    for _ in range(LONG_RUN):
        arrived.append(arrived[-1] @ kernel)
    chance_of_hit = float(evaluate(f"hitprob(P,{size - 1},0)", scope))
    assert chance_of_hit == pytest.approx(arrived[-1][0], abs=1e-9)
    if chance_of_hit == 1:
        waiting = sum(1 - law[0] for law in arrived)
        assert float(evaluate(f"hittime(P,{size - 1},0)", scope)) == pytest.approx(
            waiting, abs=1e-6
        )
    else:
        assert evaluate(rf"hittime(P,{size - 1},0)=\infty", scope) is True


@pytest.mark.parametrize("seed", range(15))
def test_graphs(seed):
    graph = networkx.gnp_random_graph(2 + seed % 4, 0.6, seed=seed)
    size, edges = len(graph), [*graph.edges]
    scope = scope_with("G", [[int(graph.has_edge(u, v)) for v in graph] for u in graph])

    colourings = itertools.product(range(size), repeat=size)
    colours = min(len(set(c)) for c in colourings if all(c[u] != c[v] for u, v in edges))
    subsets = itertools.combinations(edges, size - 1)
    trees = sum(
        len(g) == size and networkx.is_tree(g) for g in map(networkx.Graph, map(list, subsets))
    )
    assert evaluate("chromatic(G)", scope) == colours
    assert evaluate("bipartite(G)", scope) == (colours <= 2)
    assert evaluate("spanningtrees(G)", scope) == trees
    assert evaluate("connected(G)", scope) == (trees > 0)
    assert evaluate("maxflow(G,0,1)", scope) == networkx.edge_connectivity(graph, 0, 1)
