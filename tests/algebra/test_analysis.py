"""Calculus: cases with their exact statuses, and random functions against mpmath."""

import random
import re
from pathlib import Path

import mpmath
import pytest

from claimbook.algebra import Marks, Namespace, Scope, Screen, declare, judge, parse
from claimbook.verdict import FAILING, HOLDING

CASES = Path(__file__).parent / "cases" / "analysis.tsv"
ROWS = [line.split("\t") for line in CASES.read_text("utf-8").splitlines()[1:]]


def status_of(latex, scope=None, cases=None):
    return judge(parse(latex), scope or Scope(), Marks(cases=cases)).status


@pytest.mark.parametrize("kind", sorted({kind for _, _, kind in ROWS}))
def test_rows(kind):
    found = [(latex, wanted, status_of(latex)) for latex, wanted, k in ROWS if k == kind]
    assert [row for row in found if row[1] != row[2]] == []


def test_the_screen_lets_through_what_can_be_judged():
    screen = Screen(Scope().knows)
    decided = [latex for latex, status, _ in ROWS if status != "unchecked"]
    assert [latex for latex in decided if screen.skeleton(latex)] == []


def test_a_declared_e_gives_certainty():
    scope = Scope(Namespace(constants=["e"]))
    assert status_of(r"\frac{d}{dx}e^{3x}=3e^{3x}", scope) == "confirmed"
    assert status_of(r"\frac{d}{dx}e^{3x}=e^{3x}", scope) == "refuted"


def test_a_solution_is_put_into_its_differential_equation():
    scope = Scope(Namespace([declare("y(t)", r"\sin(2t)", is_input=False)]))
    assert status_of("y''(t)+4y(t)=0", scope) == "tested"
    assert status_of("y''(t)+2y(t)=0", scope) not in HOLDING


def test_a_power_series_is_judged_on_its_range():
    series = r"\sum_{k=0}^\infty cq^k=\frac{c}{1-q}"
    assert status_of(series, cases=r"c\in\{0,3\}, q\in(-1,1)") == "tested"
    assert status_of(series, cases=r"c\in\{0,3\}, q\in(1,2)") == "suspect"


def test_an_estimate_is_never_confirmed_on_a_finite_range():
    claim = r"\sum_{k=1}^\infty\frac{c}{k(k+1)}=c"
    assert status_of(claim, cases=r"c\in\{1,2\}") == "tested"


UNARY = [
    (r"\sin(#)", mpmath.sin),
    (r"\cos(#)", mpmath.cos),
    (r"\arctan(#)", mpmath.atan),
    (r"\ln(#)", mpmath.log),
    (r"\sqrt{#}", mpmath.sqrt),
    (r"\left|#\right|", abs),
    (r"\frac{1}{#}", lambda u: 1 / u),
    (r"\frac{\left|#\right|}{#}", lambda u: abs(u) / u),
]
BINARY = [("+", lambda a, b: a + b), (r"\cdot ", lambda a, b: a * b)]


def random_function(draw, depth):
    """As LaTeX and for mpmath. A pole, a jump or a branch point is often at 1/2 or at 5/2."""
    if not depth:
        shift = draw.choice([1, 5, -3])
        return f"2x{-shift:+}", lambda x: 2 * x - shift
    latex, inner = random_function(draw, depth - 1)
    if draw.random() < 0.7:
        template, outer = draw.choice(UNARY)
        return template.replace("#", latex), lambda x: outer(inner(x))
    (sign, combine), (other, second) = draw.choice(BINARY), random_function(draw, depth - 1)
    return f"({latex}){sign}({other})", lambda x: combine(inner(x), second(x))


def verdicts(left, value):
    """For the value to six decimals, and for one that is wrong."""
    return [status_of(rf"{left}\approx{float(v):.6f}") for v in (value, value * 1.01 + 0.37)]


def test_random_derivatives_agree_with_mpmath():
    draw, decided = random.Random(1), 0
    for _ in range(150):
        latex, function = random_function(draw, 3)
        left = rf"\left.\frac{{d}}{{dx}}\left({latex}\right)\right|_{{x=7/4}}"
        try:
            with mpmath.workdps(40):
                slope = mpmath.diff(function, mpmath.mpf(7) / 4)
        except ZeroDivisionError:
            continue
        if not isinstance(slope, mpmath.mpf) or not 1e-3 < abs(slope) < 1e6:
            continue
        right, wrong = verdicts(left, slope)
        assert right not in FAILING and wrong not in HOLDING, latex
        decided += (right, wrong) == ("confirmed", "refuted")
    assert decided >= 60


def test_random_integrals_agree_with_mpmath():
    draw, decided = random.Random(2), 0
    for _ in range(60):
        latex, function = random_function(draw, 2)
        left = rf"\int_0^2\left({latex}\right)\,dx"
        try:
            value, error = mpmath.quad(function, [0, 0.5, 1, 1.5, 2], error=True)
        except ZeroDivisionError:
            continue
        if isinstance(value, mpmath.mpf) and error < 1e-10 and 1e-3 < abs(value) < 1e6:
            right, wrong = verdicts(left, value)
            assert right not in FAILING and wrong not in HOLDING, latex
            decided += (right, wrong) == ("confirmed", "refuted")
        elif abs(value.imag) > 1e-3:
            assert not HOLDING.intersection(verdicts(left, value.real)), latex
    assert decided >= 15


def test_eigenvalues_may_be_complex_or_of_higher_degree():
    scope = Scope(Namespace(constants=["i"]))
    turn = r"eigenvalues(\begin{pmatrix}0&-3\\3&0\end{pmatrix})"
    assert status_of(turn + r"=\{3i,-3i\}", scope) == "confirmed"
    assert status_of(turn + r"=\{3,-3\}", scope) == "refuted"
    cubic = r"eigenvalues(\begin{pmatrix}0&1&0\\0&0&1\\-1&3&0\end{pmatrix})"
    assert status_of(rf"\max({cubic})\approx1.532") == "confirmed"


def test_the_manual_gives_each_example_its_status():
    page = (Path(__file__).parents[2] / "docs" / "analysis.md").read_text("utf-8")
    examples = re.findall(r"^\| [^|]+ \| `([^`]+)` \| `(\w+)` \|$", page, re.MULTILINE)
    assert len(examples) > 10
    assert [(latex, status_of(latex)) for latex, _ in examples] == examples
