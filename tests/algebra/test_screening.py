"""The screen is only a shortcut: with it or without, a formula gets the same status."""

import random

from claimbook.algebra import Namespace, Scope, Screen, declare, parse
from claimbook.algebra.tree import parser
from claimbook.checking.claims.finder import Finder
from claimbook.checking.claims.selection import role_of
from claimbook.typesetting import typesetter

SIDES = r"""0 1 2 1+1 1/2 3\cdot4 \sqrt2 \pi \{1,2\} (0,1) \emptyset \mathbb{N} x y_1 a_{n+1} x' p
p^2 g(3) g(x) \tilde{x} \alpha_1x x+1 2xy |x-y| f(x,y) \frac{x}{2} A^T \sum_{k=1}^3k \sum_{k<0}a_k
\sum_{k<n}k x\sum_kk \{x:x<1\} \{k\in\{1\}:k>0\} \int_0^1t\,dt \max(x,1) \sin\theta \gcd(4,6)
\operatorname{foo}(2) \langle{u},v\rangle \unknown{1} (x 2|4 x^2 x^* g'(1) \lim_{x\to0}x
[x^2]_0^1 3\text{m} x\mathrm{m} 2\mathrm{m} {x} -1 \frac{d}{dx}x
|x_1-y| (x_{n+1},y) -xy \lVert{x}\rVert_2 \left(x\right) x_12 x_{1}2 x_1.5 \mathrm{a_1} p_1 pp (p)
if [x]_a^b x|_{x=\pi} (x)' -2 1,000 x\_1 \overline{x}_1""".split()  # noqa: SIM905
BETWEEN = ["=", "=", "=", " < ", r"\le ", r"\ne ", r"\in ", ":=", r"\to ", ", ", r",\quad "]
BETWEEN += [r"\text{ and }", r"\implies ", r"\text{ for }", r"\text{if}", r"\nmid ", r"\quad "]


def status(outcome):
    return getattr(outcome, "status", outcome)


def test_the_screen_changes_no_status():
    chance = random.Random(0)
    scope = Scope(Namespace([declare("p", "1/4"), declare("g(n)", "n+1")]))
    finder = Finder(scope, typesetter(()), accounted=False)
    screened = 0
    for _ in range(4000):
        count = chance.choice((1, 1, 2, 3))
        parts = [chance.choice(SIDES) + chance.choice(BETWEEN) for _ in range(count)]
        latex = "".join(parts) + chance.choice(SIDES)
        if quick := finder._screened(latex):
            assert status(quick) == status(finder._in_full(latex)), latex
            screened += 1
    assert screened > 1500


def test_what_is_settled_without_tokens_is_no_claim():
    chance = random.Random(0)
    scope = Scope(Namespace([declare("p", "1/4"), declare("y'", "2")]))
    screen, settled = Screen(scope.knows), 0
    for _ in range(6000):
        latex = chance.choice(SIDES) + chance.choice(BETWEEN) + chance.choice(SIDES)
        if screen.is_no_claim(latex):
            assert role_of(latex, scope, accounted=False)[0] == "nothing", latex
            settled += 1
    assert settled > 300


def test_the_parsers_short_cut_changes_no_tree(monkeypatch):
    chance = random.Random(0)
    parts = [*SIDES, *"+-/^_!'|,{}()x2", "0", "07", "1.5", r"\cdot ", r"\frac", r"\sqrt", " "]
    formulas = ["".join(chance.choices(parts, k=chance.randint(1, 4))) for _ in range(3000)]
    formulas += ["(" * n + inner + ")" * n for n in range(36, 42) for inner in ("x", "x^{2}")]

    def trees():
        return [[side.tree or str(side.problem) for side in parse(f).sides] for f in formulas]

    with_short_cut = trees()
    monkeypatch.setattr(parser, "_leaf", lambda token: None)
    assert trees() == with_short_cut


def test_formulas_that_differ_only_in_their_unknowns_share_a_skeleton():
    screen = Screen(Scope().knows)
    first, second = screen.skeleton(r"|f(x)-L|<\varepsilon/2"), screen.skeleton("a_n b<c+1")
    assert first.latex == second.latex
    assert first.missing == ["f", "x", "L", r"\varepsilon"]
