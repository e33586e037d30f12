"""A built-in gives the same answer however its arguments reach it: borrowed, relabelled, bound."""

import random
import re
from fractions import Fraction

import networkx
import numpy
import pytest

from algebra.test_manual import NAMES
from claimbook.algebra import BUILTINS, Marks, Namespace, Scope, declare, judge

ENTRIES = {entry.name: entry for entry in BUILTINS.values()}
LABELS = [["0", "1", "2", "3"], ["1", "2", "3", "4"], ["7", "-1", "0", "2"], [*"abcd"]]


def namespace(names, lenders=(), **keys):
    return Namespace([declare(*each) for each in names.items()], lambda: lenders, **keys)


def status(claim, space):
    found = judge(None, Scope(space), Marks(checks=(claim,))).status
    return "confirmed" if found == "input" else found


def pmatrix(rows):
    lines = r"\\".join("&".join(map(str, row)) for row in rows)
    return rf"\begin{{pmatrix}}{lines}\end{{pmatrix}}"


def bound_forms(call):
    """Each whole number among the arguments in turn, as a parameter and as a sum's index."""
    for number in re.finditer(r"(?<=[(,])\d+(?=[,)])", call):
        body = f"{call[: number.start()]}u{call[number.end() :]}"
        yield {"F(u)": body}, f"F({number[0]})"
        yield {"F(u)": body, "Z": rf"\{{F(w):w\in\{{{number[0]}\}}\}}"}, "Z"


@pytest.mark.parametrize("entry", ENTRIES.values(), ids=ENTRIES)
def test_the_example_of_each_built_in_survives_being_borrowed_and_bound(entry):
    """The right side of an example was worked out apart from the code."""
    data = {} if entry.field == "analysis" else NAMES
    keys = {"states": ["0", "1"], "constants": ["i"]}
    # In a declaration, a set with a repeated member may be data, and is refused.
    test = f"indicator({entry.example})".replace("5,5", "5")
    for names, value in [({"F": test}, "F"), *bound_forms(test)]:
        is_set = value == "Z"
        true, false = (rf"{value}=\{{{n}\}}" if is_set else f"{value}={n}" for n in (1, 0))
        for space in (
            namespace(data | names, **keys),
            namespace(data, [namespace(names, **keys)], **keys),
            namespace({}, [namespace(data | names, **keys)], states=["1", "0", "z"]),
            namespace({}, [namespace(names, [namespace(data, **keys)], **keys)]),
        ):
            assert (status(true, space), status(false, space)) == ("confirmed", "refuted"), names


def random_chain(chance, size):
    weights = [[chance.choice((0, 1, 2)) for _ in range(size)] for _ in range(size)]
    for x, row in enumerate(weights):
        row[(x + 1) % size] += 1
    return [[Fraction(weight, sum(row)) for weight in row] for row in weights]


def exact(number):
    return Fraction(number).limit_denominator(100_000)


def facts_of_a_chain(rows, x, y):
    """With X and Y for the labels of two states."""
    kernel, size = numpy.array(rows), len(rows)
    lazy = (kernel.astype(float) + numpy.eye(size)) / 2
    law = [*map(exact, numpy.linalg.matrix_power(lazy, 1024)[0])]
    others = [z for z in range(size) if z != y]
    away = kernel[numpy.ix_(others, others)].astype(float)
    waits = [*map(exact, numpy.linalg.solve(numpy.eye(size - 1) - away, numpy.ones(size - 1)))]
    return {
        "P(X,Y)": kernel[x, y],
        "P^3(X,Y)": (kernel @ kernel @ kernel)[x, y],
        "(P^T)(X,Y)": kernel[y, x],
        "(2P+P^2)(X,Y)": (2 * kernel + kernel @ kernel)[x, y],
        "stationary(P)(X)": law[x],
        "(stationary(P)P^2)(Y)": law[y],
        "normalise(P(X,\\cdot))(Y)": kernel[x, y],
        "flow(P,stationary(P))(X,Y)": law[x] * kernel[x, y],
        "marginal(flow(P,stationary(P)),2)(Y)": law[y],
        "conditional(stationary(P),\\{X,Y\\})(X)": law[x] / (law[x] + law[y]),
        "tv(P(X,\\cdot),P(Y,\\cdot))": sum(map(abs, kernel[x, :] - kernel[y, :])) / 2,
        "hittime(P,X,Y)": waits[others.index(x)],
        "hittime(P,X,\\{Y\\})": waits[others.index(x)],
        "returntime(P,X)": 1 / law[x],
        "trace(P)": kernel.trace(),
        "det(P)": exact(numpy.linalg.det(kernel.astype(float))),
    }


def facts_of_a_graph(graph, x, y):
    adjacency = networkx.to_numpy_array(graph, range(len(graph)), dtype=int)
    return {
        "P^2(X,Y)": (adjacency @ adjacency)[x, y],
        "degree(P,X)": graph.degree[x],
        "distance(P,X,Y)": networkx.shortest_path_length(graph, x, y),
        "maxflow(P,X,Y)": networkx.edge_connectivity(graph, x, y),
        "laplacian(P)(X,X)": graph.degree[x],
        "laplacian(P)(X,Y)": -adjacency[x, y],
        "indicator(\\{X,Y\\}\\in edges(P))": adjacency[x, y],
    }


def ways_to_write(call, x, y):
    """The declarations that it needs, and an expression."""
    named = call.replace("X", x).replace("Y", y)
    bound = call.replace("X", "u").replace("Y", "v")
    yield {}, named
    yield {"F": named}, "F"
    yield {"F(u,v)": bound}, f"F({x},{y})"
    yield {}, rf"\sum_{{u\in\{{{x}\}}}}\sum_{{v\in\{{{y}\}}}}({bound})"


def assert_in_every_way(facts, data, labels, x, y, chance):
    shuffled = chance.sample(labels, len(labels))
    owner = namespace(data, states=labels)
    for call, value in facts.items():
        for names, latex in ways_to_write(call, labels[x], labels[y]):
            for space in (
                namespace(data | names, states=labels),
                namespace(names, [owner], states=shuffled),
                namespace(data, [namespace(names)], states=labels),
                namespace({}, [namespace(names, [owner], states=shuffled), owner], states=labels),
            ):
                found = status(f"{latex}={value}", space), status(f"{latex}={value}+1", space)
                assert found == ("confirmed", "refuted"), (call, names, latex, labels, shuffled)


@pytest.mark.parametrize("seed", range(8))
def test_a_chain_under_any_labels(seed):
    chance = random.Random(seed)
    size = chance.randint(2, 4)
    rows, labels = random_chain(chance, size), chance.sample(LABELS[seed % 4], size)
    x, y = chance.sample(range(size), 2)
    assert_in_every_way(facts_of_a_chain(rows, x, y), {"P": pmatrix(rows)}, labels, x, y, chance)


@pytest.mark.parametrize("seed", range(8))
def test_a_graph_under_any_labels(seed):
    chance = random.Random(seed)
    graph = networkx.random_labeled_tree(4, seed=seed)
    graph.add_edge(*chance.sample(range(4), 2))
    labels = chance.sample(LABELS[seed % 4], 4)
    vertices = ",".join(chance.sample(labels, 4))
    edges = ",".join(rf"\{{{labels[u]},{labels[v]}\}}" for u, v in graph.edges)
    data = {"P": rf"graph(\{{{vertices}\}},\{{{edges}\}})"}
    x, y = chance.sample(range(4), 2)
    assert_in_every_way(facts_of_a_graph(graph, x, y), data, labels, x, y, chance)
