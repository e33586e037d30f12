import re
import subprocess
from html import unescape
from xml.etree import ElementTree

import pytest

ITEM = r"""
kind: example
title: Weather
statement: A chain.
states: ['\text{dry}', '\text{a<b}']
inputs:
  P: \begin{pmatrix} 2/3 & 1/3 \\ 1/2 & 1/2 \end{pmatrix}
  S: \begin{pmatrix} 1/\sqrt2 & 1-1/\sqrt2 \\ 0 & 1 \end{pmatrix}
  G: graph(\{1,2,3,4\}, \{\{1,2\},\{1,3\},\{1,4\}\})
figures:
"""


def write(project, figures):
    project.write("items/ex.yml", ITEM + "".join(f"  - {figure}\n" for figure in figures))


def built(project, *figures):
    """For each figure, the words in its picture and the rows of its table."""
    write(project, figures)
    result = project.run("build")
    assert result.exit_code == 0, result.output
    found = re.findall(
        r'<figure class="cb-graph cb-plot.*?(<svg.*?</svg>).*?(<table.*?</table>)',
        project.read("site/items/ex/index.html"),
    )
    assert len(found) == len(figures)
    return [
        (
            [text.text for text in ElementTree.fromstring(svg).iter("text")],
            [["".join(cell.itertext()) for cell in row] for row in ElementTree.fromstring(table)],
        )
        for svg, table in found
    ]


def test_each_figure_shows_its_exact_values(project):
    figures = ["chain(P)", "bars(stationary(P))", "heatmap(P^2)", "graph(G)", "graph(6P)"]
    chain, bars, heatmap, graph, weighted = built(project, *figures)
    assert chain[0] == ["dry", "a<b", "2/3", "1/3", "1/2", "1/2"]
    assert chain[1][1:] == [["dry", "2/3", "1/3"], ["a<b", "1/2", "1/2"]]
    assert bars[0][-4:] == ["3/5", "dry", "2/5", "a<b"]
    assert heatmap[0][:6] == ["dry", "11/18", "7/18", "a<b", "7/12", "5/12"]
    assert graph[1][1:] == [["1", "2, 3, 4"], ["2", "1"], ["3", "1"], ["4", "1"]]
    assert weighted[0][2:] == ["4", "2", "3", "3"]


def test_the_simulation_follows_the_exact_distance_and_is_seeded(project):
    figure = r"convergence(P, point(\text{dry}), 3)"
    first, second = built(project, figure, figure)
    assert first == second
    rows = first[1][1:]
    assert [row[1] for row in rows] == ["0.4", "≈0.0667", "≈0.0111", "≈0.00185"]
    for _, exact, simulated in rows:
        assert float(simulated) == pytest.approx(float(exact.lstrip("≈")), abs=0.05)


def test_awkward_values_are_drawn(project):
    figures = [
        "chain(S)",
        "bars((10^{400}, -1/3, 0))",
        "bars((0, 0))",
        "heatmap(0P)",
        "chain(identity(1))",
        "chain(identity(12))",
        "convergence(P, stationary(P))",
        r"graph(graph(\{1\}, \{\}))",
    ]
    irrational, huge, *_ = built(project, *figures)
    assert "√2" in irrational[1][1][1]
    assert [row[1] for row in huge[1][1:]] == ["≈1e+400", "−1/3", "0"]
    assert "nan" not in re.findall("[a-z]+", unescape(project.read("site/items/ex/index.html")))


@pytest.mark.parametrize(
    ("figure", "reason"),
    [
        ("pie(P)", "pie is not a figure; the figures are chain(P)"),
        ("chain", "as in chain(P)"),
        ("chain(P, P)", "write it as chain(P)"),
        ("chain(R)", "R is not declared"),
        ("chain(2P)", "2P is not stochastic"),
        ("chain(identity(13))", "13 states, and this figure takes at most 12"),
        ("heatmap(identity(31))", "at most 30"),
        ("bars(P)", "a vector is needed"),
        ("convergence(P, (1, 1))", "(1, 1) is not a distribution"),
        ("convergence(identity(2), (1, 0))", "more than one invariant distribution"),
        ("convergence(P, (1, 0), 10^9)", "from 1 to 200"),
        ("bars((10^{9000}, 1))", "too long to draw"),
    ],
)
def test_a_figure_that_does_not_fit_is_a_located_error(project, figure, reason):
    write(project, [figure])
    (error,) = [found for found in project.check()["diagnostics"] if found["severity"] == "error"]
    assert (error["rule"], error["line"]) == ("figure-invalid", ITEM.count("\n") + 1)
    assert reason in error["message"]


def test_checking_figures_does_not_import_numpy(project):
    write(project, ["chain(P)", "graph(G)", "convergence(P, (1, 0))"])
    python, *arguments = project.command
    command = [python, "-X", "importtime", *arguments, "check"]
    run = subprocess.run(command, cwd=project.root, capture_output=True, text=True, check=True)
    assert "claimbook.checking.figures" in run.stderr
    assert "numpy" not in run.stderr
