"""Calculus: cases with their exact statuses, and random functions against mpmath."""

import random
import re
from collections import Counter
from functools import partial
from pathlib import Path

import mpmath
import pytest
from flint import fmpq

from claimbook.algebra import Marks, Namespace, Scope, declare, describe, evaluate, judge, parse
from claimbook.checking.claims.finder import Finder
from claimbook.typesetting import typesetter
from claimbook.verdict import FAILING, HOLDING

CASES = Path(__file__).parent / "cases" / "analysis.tsv"
ROWS = [line.split("\t") for line in CASES.read_text("utf-8").splitlines()[1:]]


def status_of(latex, scope=None, cases=None):
    return judge(parse(latex), scope or Scope(), Marks(cases=cases)).status


@pytest.mark.parametrize("kind", sorted({kind for _, _, kind in ROWS}))
def test_rows(kind):
    found = [(latex, wanted, status_of(latex)) for latex, wanted, k in ROWS if k == kind]
    assert [row for row in found if row[1] != row[2]] == []


def test_an_unmarked_formula_is_judged_if_it_can_be():
    finder = Finder(Scope(), typesetter(()), accounted=False)
    decided = [(latex, status) for latex, status, _ in ROWS if status != "unchecked"]
    found = [(latex, getattr(finder.unmarked(latex), "status", None)) for latex, _ in decided]
    assert found == decided


@pytest.mark.parametrize("constants", [[], ["e", "i"]])
def test_the_claims_of_a_course(constants):
    scope, tally = Scope(Namespace(constants=constants)), Counter()
    for line in CASES.with_name("calculus.tsv").read_text("utf-8").splitlines()[1:]:
        latex, truth, kind, cases, *_ = *line.split("\t"), None
        status = status_of(latex, scope, cases)
        if kind == "trap":
            assert status != "confirmed", latex
        else:
            assert status in (HOLDING if truth == "true" else FAILING), latex
            tally.update([truth, status])
    assert tally["confirmed"] >= 0.55 * tally["true"] and tally["refuted"] >= 0.7 * tally["false"]


def test_a_declared_e_gives_certainty():
    scope = Scope(Namespace(constants=["e"]))
    assert status_of(r"\frac{d}{dx}e^{3x}=3e^{3x}", scope) == "confirmed"
    assert status_of(r"\frac{d}{dx}e^{3x}=e^{3x}", scope) == "refuted"


def test_a_solution_is_put_into_its_differential_equation():
    scope = Scope(Namespace([declare("y(t)", r"\sin(2t)", is_input=False)]))
    assert status_of("y''(t)+4y(t)=0", scope) == "tested"
    assert status_of("y''(t)+2y(t)=0", scope) == "suspect"
    assert status_of("y''+4y=0", scope) == "tested"
    assert status_of(r"\frac{d^2y}{dt^2}+4y=0", scope) == "confirmed"
    assert status_of("y'(t)=1", scope) == "unchecked"


@pytest.mark.parametrize(
    ("latex", "status"),
    [
        ("f^{(3)}(0)=6", "confirmed"),
        ("g_{xy}(1,2)=24", "confirmed"),
        ("g_y(1,2)=11", "refuted"),
        (r"\frac{dr}{dt}=2", "unchecked"),
        (r"a_n\to2", "tested"),
        (r"a_n\to3", "suspect"),
        (r"\lim_{n\to\infty}a_n=2", "confirmed"),
        (r"\bar w\approx0.33", "confirmed"),
        (r"\bar w\approx0.43", "refuted"),
        (r"eigenvalues(A)=\{2,2,3\}", "confirmed"),
        (r"eigenvalues(A)=\{2,3,3\}", "unchecked"),
        ("spectrum(A)=(2,3,3)", "refuted"),
        (r"A\sim\begin{pmatrix}1&0&0\\0&1&0\\0&0&0\end{pmatrix}", "refuted"),
        (r"r\pm1=[2,4]", "confirmed"),
        (r"\sum_iw_i^2=0.46", "confirmed"),
        (r"\sum_{k=0}^nf\binom nk=2^n", "unchecked"),
        (r"\sum_iiw_i=2.5", "unchecked"),
        (r"\int_0^2h(x)\,dx=11/6", "confirmed"),
        (r"\lim_{x\to1^+}h(x)=1", "refuted"),
        (r"\lim_{x\to1}h(x)=h(1)", "unchecked"),
        ("h'(1)=-1", "unchecked"),
        (r"\left.\frac{d}{dx}\int_0^xh(t)\,dt\right|_{x=1}=2", "unchecked"),
    ],
)
def test_declared_names(latex, status):
    names = {
        "f(x)": r"x^2\sin x",
        "g(x,y)": "x^2y^3",
        "a_n": r"\frac{2n+1}{n+3}",
        "h(x)": r"\begin{cases}x^2&x<1\\3-x&x\ge1\end{cases}",
        "r": "3",
        "w": "(0.1,0.3,0.6)",
        r"\bar w": "mean(w)",
        "A": "diag(3,2,2)",
    }
    assert status_of(latex, Scope(Namespace([*map(declare, names, names.values())]))) == status


@pytest.mark.parametrize(
    ("latex", "answer"),
    [
        (r"\int_0^\pi x^2\sin x\,dx=?", r"\pi^{2}-4"),
        (r"\sum_{n=1}^\infty1/n^2=?", r"\frac{\pi^{2}}{6}"),
        (r"\int_0^1\sin(x^2)\,dx\approx?", "0.3103"),
        (r"\int_0^1\sin(x^2)\,dx=?", None),
        (r"\lim_{x\to0}\frac{|x|}{x}=?", None),
    ],
)
def test_a_gap_is_filled(latex, answer):
    assert judge(parse(latex), Scope()).answers == (answer,)


def test_an_integral_with_no_formula_has_digits():
    assert describe(evaluate(r"\int_0^1\sin(x^2)\,dx", Scope())) == r"\approx 0.310268"


def test_a_power_series_is_judged_on_its_range():
    series = r"\sum_{k=0}^\infty cq^k=\frac{c}{1-q}"
    assert status_of(series, cases=r"c\in\{0,3\}, q\in(-1,1)") == "tested"
    assert status_of(series, cases=r"c\in\{0,3\}, q\in(1,2)") == "suspect"


def test_an_estimate_is_never_confirmed_on_a_finite_range():
    claim = r"\sum_{k=1}^\infty(\frac{c}{\sqrt k}-\frac{c}{\sqrt{k+1}})=c"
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


def test_random_limits_agree_with_mpmath():
    draw, decided = random.Random(3), 0
    for _ in range(200):
        (top, above), (bottom, below) = (random_function(draw, 2) for _ in range(2))
        side = draw.choice([1, -1])
        left = rf"\lim_{{x\to1/2^{'+' if side > 0 else '-'}}}\frac{{{top}}}{{{bottom}}}"
        with mpmath.workdps(300):
            points = (mpmath.mpf(1) / 2 + side * mpmath.mpf(10) ** -k for k in (60, 120))
            try:
                near, nearer = (above(x) / below(x) for x in points)
            except ZeroDivisionError:
                continue
        if isinstance(near, mpmath.mpf) and abs(near - nearer) < 1e-12 and 1e-3 < abs(near) < 1e6:
            right, wrong = verdicts(left, near)
            assert right not in FAILING and wrong not in HOLDING, left
            decided += (right, wrong) == ("confirmed", "refuted")
        elif abs(near - nearer) > 0.1:
            assert not HOLDING.intersection(verdicts(left, near.real)), left
    assert decided >= 30


def test_random_series_agree_with_mpmath():
    draw, decided = random.Random(4), 0
    for _ in range(40):
        a, b, c, first = (draw.randint(1, 4) for _ in range(4))
        latex, term = draw.choice(
            [
                (rf"\frac1{{({a}n+{b})(n+{c})}}", lambda n, a, b, c: 1 / ((a * n + b) * (n + c))),
                (rf"\frac{{(-1)^n}}{{{a}n+{b}}}", lambda n, a, b, c: (-1) ** n / (a * n + b)),
                (rf"\frac{{n^{a}}}{{(-{b + 1})^n}}", lambda n, a, b, c: n**a / (-b - 1) ** n),
                (
                    rf"\frac{{n^{a}\cdot{b}^n}}{{(n+{c})!}}",
                    lambda n, a, b, c: n**a * b**n / mpmath.fac(n + c),
                ),
                (
                    rf"\frac{{(-{a})^n}}{{(2n+{b})!}}",
                    lambda n, a, b, c: (-a) ** n / mpmath.fac(2 * n + b),
                ),
            ]
        )
        value = mpmath.nsum(partial(term, a=a, b=b, c=c), [first, mpmath.inf])
        if abs(value) > 1e-4:
            left = rf"\sum_{{n={first}}}^\infty{latex}"
            assert verdicts(left, value) == ["confirmed", "refuted"], left
            decided += 1
    assert decided >= 30


@pytest.mark.parametrize(
    ("law", "parameters", "low", "high"),
    [
        ("norm", "1,2", -mpmath.inf, mpmath.inf),
        ("t", "9", -mpmath.inf, mpmath.inf),
        ("chisq", "5", 0, mpmath.inf),
        ("F", "4,16", 0, mpmath.inf),
        ("gamma", "7/2", 0, mpmath.inf),
        ("beta", "3,5", 0, 1),
        ("exp", "3", 0, mpmath.inf),
        ("unif", "-1,2", -1, 2),
    ],
)
def test_a_density_has_its_distribution_function_and_its_moments(law, parameters, low, high):
    def value(name, x):
        found = evaluate(f"{law}{name}({x},{parameters})", Scope())
        return float(found if isinstance(found, fmpq) else found.ball.real)

    def density(x):
        return value("pdf", f"{float(x):.12f}") if abs(x) < 300 else 0

    with mpmath.workdps(7):
        below = mpmath.quad(density, [low, 0.75] if low >= 0 else [low, 0, 0.75])
        square = mpmath.quad(lambda x: x * x * density(x), [low, 0.75, high])
    assert (below, square) == pytest.approx((value("cdf", "3/4"), value("moment", 2)), rel=1e-4)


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
