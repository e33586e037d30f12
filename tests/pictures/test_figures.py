import math
import re
import subprocess
from html import unescape
from statistics import NormalDist
from xml.etree import ElementTree

import pytest

ITEM = r"""
kind: example
title: Weather
statement: |
  A chain, and $X\sim N(50,4^2)${let}, $Y\sim Exp(3)${let},
  $B\sim Bin(2,1/3)${let}, $Z\sim N(0,4)${let}.
states: ['\text{dry}', '\text{a<b}']
inputs:
  P: \begin{pmatrix} 2/3 & 1/3 \\ 1/2 & 1/2 \end{pmatrix}
  S: \begin{pmatrix} 1/\sqrt2 & 1-1/\sqrt2 \\ 0 & 1 \end{pmatrix}
  G: graph(\{1,2,3,4\}, \{\{1,2\},\{1,3\},\{1,4\}\})
defines:
  f(x): x^2 - 4\det P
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


def lines(project, style):
    """In each figure, the points of each line of this style, with the legend's left out."""
    page = project.read("site/items/ex/index.html")
    paths = re.findall(rf'<path class="{style}" d="([^"]*L[^"]*)"', page)
    return [
        [
            [tuple(map(float, point.split())) for point in line.rstrip("z").split("L")]
            for line in path.split("M")[1:]
        ]
        for path in paths
    ]


def test_a_plot_is_drawn_from_the_declared_function(project):
    ((words, rows),) = built(project, r"plot(f, 3f(t)+2, \sqrt{x-1}, 0, 2)")
    assert rows[0] == ["t", "f", "3f(t) + 2", "√(x − 1)"]
    assert rows[1] == ["0", "≈−0.667", "0", "none"]
    assert rows[-1] == ["2", "≈3.33", "12", "1"]
    assert words[:5] == ["−5", "0", "5", "10", "15"]
    ((parabola,),) = lines(project, "cb-curve")
    for x, y in parabola:
        assert 15 - y / 10 == pytest.approx((x / 170) ** 2 - 2 / 3, abs=0.01)


def test_a_curve_is_broken_at_jumps_and_poles_and_stays_in_its_frame(project):
    built(project, r"plot(\tan, -4, 4)", r"plot(\lfloor x\rfloor, 0, 2.5)", "plot(1/x^2, -1, 1.3)")
    curves = lines(project, "cb-curve")
    assert [len(curve) for curve in curves] == [3, 3, 2]
    assert all(0 <= y <= 200 for curve in curves for line in curve for _, y in line)
    assert [len({y for _, y in line}) for line in curves[1]] == [1, 1, 1]


def test_a_shaded_range_lies_between_the_curve_and_the_axis(project):
    built(project, r"plot(2t, 0, 4, [1, \infty))")
    ((outline,),) = lines(project, "cb-shaded")
    assert [*outline[:2], *outline[-2:]] == [(85, 200), (85, 150), (340, 0), (340, 200)]


def test_a_density_is_that_of_the_declared_law(project):
    normal, exponential, masses = built(project, "density(X, [46, 54])", "density(Y)", "density(B)")
    laws = [
        (normal, NormalDist(50, 4).pdf),
        (exponential, lambda x: 3 * math.exp(-3 * x) * (x > 0)),
    ]
    for (_, rows), law in laws:
        for row in rows[1:]:
            x, y = (float(cell.lstrip("≈").replace("−", "-")) for cell in row)
            assert y == pytest.approx(law(x), rel=0.06)
    assert masses[1][1:] == [["0", "4/9"], ["1", "4/9"], ["2", "1/9"]]
    assert [len(curve) for curve in lines(project, "cb-curve")] == [1, 2]


def test_a_scatter_lists_its_exact_points(project):
    ((_, rows),) = built(project, r"scatter((0, 1/3, 2), (1, \sqrt2, 4), f)")
    assert rows[1:] == [["0", "1"], ["1/3", "√2"], ["2", "4"]]
    assert len(lines(project, "cb-curve")) == 1


def test_awkward_values_are_drawn(project):
    figures = [
        "chain(S)",
        "bars((10^{400}, -1/3, 0))",
        "bars((0, 0))",
        "plot(0x, 0, 1)",
        "plot(10^{-200}x, 10^6, 10^6+1)",
        "scatter((0), (0))",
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
        ("plot(g, 0, 1)", "g is not declared"),
        ("plot(f, g, 0, 1)", "g is not declared"),
        ("plot(xy, 0, 1)", "only one letter may vary"),
        ("plot(f(1), 0, 1)", "nothing varies"),
        ("plot(f, 1, 1)", "1 must be less than 1"),
        (r"plot(f, 0, \infty)", "must be finite"),
        ("plot(f, 0, [0, 1])", "write it as plot(f,a,b)"),
        ("plot(f, 0, 1, [2, 3])", "outside the figure"),
        (r"plot(\ln, -2, -1)", "no real value"),
        (r"plot(\sin(10^4x), 0, 1)", "swings too often"),
        ("plot(10^{400}x, 0, 1)", "too large"),
        ("plot(f, f, f, f, f, f, 0, 1)", "at most 5"),
        ("density(W)", "W is not a random variable"),
        ("density(Z)", "its variance or its standard deviation"),
        ("density(X, B)", "can only be drawn alone"),
        ("density(B/3)", "not a whole number"),
        ("scatter((1, 2), (1, 2, 3))", "has 2 entries"),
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
