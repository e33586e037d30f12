"""Random expressions against Python's own fractions, and random text against nothing at all."""

import itertools
import math
import operator
import random
from fractions import Fraction
from typing import NamedTuple

import mpmath
import pytest

from claimbook.algebra import Marks, Namespace, Scope, Undecided, declare, evaluate, judge, parse

SUM, TERM, POWER, ATOM = range(4)


class Written(NamedTuple):
    latex: str
    value: object
    level: int


class Writer:
    """Builds an expression, its LaTeX in a random spelling, and its value by other means."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = lambda *options: self.random.choice(options)

    def at(self, level, depth):
        return self.raised(self.expression(depth - 1), level)

    def raised(self, inner, level):
        if inner.level >= level:
            return inner
        left, right = self.pick(("(", ")"), (r"\left(", r"\right)"), (r"\bigl(", r"\bigr)"))
        return Written(left + inner.latex + right, inner.value, ATOM)

    def expression(self, depth):
        if depth <= 0:
            return self.number()
        rules = (self.sum, self.sum, self.product, self.quotient, self.power, self.negative)
        return self.pick(*rules, self.bracketed, self.extreme, self.counting, self.series)(depth)

    def number(self):
        n = self.random.randrange(1, 10 ** self.pick(1, 1, 2, 5))
        return self.pick(
            Written(str(n), Fraction(n), ATOM),
            Written(f"{n:,}".replace(",", self.pick("{,}", r"\,")), Fraction(n), ATOM),
            Written(f"{n // 100}.{n % 100:02}", Fraction(n, 100), ATOM),
            Written(rf"\tfrac{n % 10}7", Fraction(n % 10, 7), POWER),
        )

    def sum(self, depth):
        a, b, space = self.at(SUM, depth), self.at(TERM, depth), self.pick("", " ", r"\,", r"\;")
        sign = self.pick("+", "-", "−")
        value = a.value + b.value if sign == "+" else a.value - b.value
        return Written(f"{a.latex}{space}{sign}{space}{b.latex}", value, SUM)

    def product(self, depth):
        a, b = self.at(TERM, depth), self.at(POWER, depth)
        sign = self.pick(r"\cdot ", r"\times ", "·", None)
        if sign is None:
            a, b, sign = self.raised(a, ATOM), Written(f"({b.latex})", b.value, ATOM), ""
        return Written(a.latex + sign + b.latex, a.value * b.value, TERM)

    def quotient(self, depth):
        a, b = self.at(TERM, depth), self.at(POWER, depth)
        command = self.pick(r"\frac", r"\dfrac", None)
        if command:
            return Written(f"{command}{{{a.latex}}}{{{b.latex}}}", a.value / b.value, POWER)
        return Written(a.latex + self.pick("/", r"\div ") + b.latex, a.value / b.value, TERM)

    def power(self, depth):
        base, n = self.at(ATOM, depth), self.random.randrange(-3, 4)
        exponent = f"{{{n}}}" if n < 0 else self.pick(f"{n} ", f"{{{n}}}")
        return Written(f"{base.latex}^{exponent}", base.value**n, POWER)

    def negative(self, depth):
        inner = self.at(TERM, depth)
        return Written("-" + inner.latex, -inner.value, SUM)

    def bracketed(self, depth):
        left, right, function = self.pick(
            (r"\lfloor ", r"\rfloor ", math.floor),
            (r"\left\lceil ", r"\right\rceil ", math.ceil),
            (r"\lvert ", r"\rvert ", abs),
            (r"\left|", r"\right|", abs),
        )
        inner = self.at(SUM, depth)
        return Written(left + inner.latex + right, Fraction(function(inner.value)), ATOM)

    def extreme(self, depth):
        function, (left, right) = self.pick(min, max), self.pick("()", (r"\{", r"\}"))
        a, b = self.at(SUM, depth), self.at(SUM, depth)
        latex = rf"\{function.__name__}{left}{a.latex}, {b.latex}{right}"
        return Written(latex, function(a.value, b.value), ATOM)

    def counting(self, depth):
        n, k = self.random.randrange(10), self.random.randrange(1, 10)
        latex, value, level = self.pick(
            (f"{n}!", math.factorial(n), POWER),
            (rf"\binom{n}{k} ", math.comb(n, k), ATOM),
            (rf"{{{n}\choose {k}}}", math.comb(n, k), ATOM),
            (rf"\gcd({n * 6},{k * 4})", math.gcd(n * 6, k * 4), ATOM),
            (rf"({n * 7}\bmod {k})", n * 7 % k, ATOM),
        )
        return Written(latex, Fraction(value), level)

    def series(self, depth):
        last, factor = self.random.randrange(1, 9), self.at(POWER, depth)
        value = sum(k * k * factor.value for k in range(1, last + 1))
        return Written(rf"\sum_{{k=1}}^{last} k^2\cdot {factor.latex}", value, SUM)


class RealWriter(Writer):
    """Irrational values too, with mpmath as the other means."""

    def expression(self, depth):
        if depth <= 0:
            inner = self.number()
            return inner._replace(value=mpmath.mpf(inner.value.numerator) / inner.value.denominator)
        rules = (self.sum, self.product, self.quotient, self.power, self.negative)
        return self.pick(*rules, self.function, self.function)(depth)

    def function(self, depth):
        inner = self.at(SUM, depth)
        if inner.value <= 0:
            return Written(r"\pi ", +mpmath.pi, ATOM)
        template, function = self.pick(
            (r"\sqrt{#}", mpmath.sqrt),
            (r"\sqrt[3]{#}", mpmath.cbrt),
            (r"\ln(#)", mpmath.ln),
            (r"\arctan(#)", mpmath.atan),
            (r"\cos((#)\cdot\pi)", mpmath.cospi),
        )
        return Written(template.replace("#", inner.latex), function(inner.value), POWER)


def expressions(writer_type, seeds, depth):
    for seed in seeds:
        try:
            yield writer_type(seed).expression(depth)
        except ZeroDivisionError:
            continue


def status(latex):
    return judge(parse(latex), Scope()).status


def test_rational_expressions():
    decided = total = 0
    for latex, value, _ in expressions(Writer, range(1500), 3):
        true, nearly = status(f"{latex}={value}"), value + Fraction(1, 10**30)
        assert true != "refuted", latex
        assert status(f"{nearly}={latex}") != "confirmed", latex
        if true == "confirmed":
            assert evaluate(latex, Scope()).str() == str(value), latex
            assert status(f"{latex}<{nearly}") == "confirmed", latex
        decided, total = decided + (true == "confirmed"), total + 1
    assert decided > 0.98 * total


@mpmath.workdps(120)
def test_real_expressions():
    decided = total = 0
    for latex, value, _ in expressions(RealWriter, range(250), 3):
        if abs(value) < 10**20:
            near = int(mpmath.floor(value * 10**25))
            low, high = (f"{near + step}/10^{{25}}" for step in (-1, 2))
            between = status(f"{low}<{latex}<{high}")
            assert between != "refuted", latex
            assert status(f"{latex}={low}") != "confirmed", latex
            assert status(rf"{latex}\ne {latex}") != "confirmed", latex
            decided, total = decided + (between == "confirmed"), total + 1
    assert decided > 0.95 * total


PIECES = r"""0 1 2 7 12 0.5 x y n P f a_ \pi e i + - / ^ _ ! ' = = = < , , . : ; ? & | | ( ) ( ) [ ]
{ } { } \{ \} \\ \% \| \cdot \times \frac \sqrt \binom \sum \prod \int \dots \in \le \ne \mid \cup
\equiv \pmod \bmod \approx \infty \lfloor \rfloor \langle \rangle \sin \log \max \det \gcd dx
\mathbb{N} \mathbb{R} \quad \text{if} \text{ \left \right \overline \tilde \choose \emptyset and
not where stationary states \begin{pmatrix} \end{pmatrix} \begin{cases} \end{cases} ² √ ½ ≤ é \
\begin{aligned} \end{aligned} \boxed \underbrace := \not""".split()  # noqa: SIM905


@pytest.mark.parametrize("seed", range(4))
def test_random_text_never_raises(seed):
    chance = random.Random(seed)
    formulas = {"P": r"\begin{pmatrix}0&1\\1&0\end{pmatrix}", "f(x)": "1/x", "a_n": "n!", "x": "2"}
    scope = Scope(Namespace([declare(*pair) for pair in formulas.items()], states=["0", "1"]))

    def text():
        return chance.choice(("", " ")).join(chance.choices(PIECES, k=chance.randrange(9)))

    for _ in range(1500):
        reading = parse(text() + chance.choice(("", "=1", "=" + text())))
        assert all(0 <= side.start <= side.end <= len(reading.latex) for side in reading.sides)
        assert isinstance(reading.names, tuple)
        marks = chance.choice(
            (Marks(), Marks(equals=text()), Marks(cases=text(), checks=(text(),)))
        )
        verdict = judge(reading, scope, marks)
        assert (verdict.obstacle is not None) == (verdict.status in ("unchecked", "partial"))
        try:
            evaluate(declare(text(), text()).written.formula, scope)
        except Undecided as refusal:
            assert refusal.message


def polynomial(chance, variables):
    """Its LaTeX, and the same as a Python function."""
    factors = [
        [(chance.randint(-3, 3), [chance.choice((0, 0, 1, 2)) for _ in variables]) for _ in "ab"]
        for _ in range(chance.randint(1, 2))
    ]

    def term(c, powers):
        return f"({c})" + "".join(f"{v}^{p}" for v, p in zip(variables, powers, strict=True))

    def at(point):
        return math.prod(
            sum(c * math.prod(map(pow, point, powers)) for c, powers in factor)
            for factor in factors
        )

    return "".join(f"({'+'.join(term(*each) for each in factor)})" for factor in factors), at


GRID = [Fraction(n, 6) for n in range(-24, 25)]
DOMAINS = {
    r"\mathbb R": GRID,
    r"\mathbb N": range(9),
    r"\mathbb Z": range(-8, 9),
    "(0,1]": [x for x in GRID if 0 < x <= 1],
    r"[1,\infty)": [x for x in GRID if x >= 1],
}
RELATIONS = {"<": operator.lt, r"\ge": operator.ge, r"\ne": operator.ne, "=": operator.eq}


def check_a_statement_about_all_values(seed):
    chance = random.Random(seed)
    variables = chance.choice(("x", "x", "xy"))
    (top, f), (bottom, g) = polynomial(chance, variables), polynomial(chance, variables)
    if chance.random() < 0.7:
        bottom, g = "1", lambda _: 1
    domain, sign = chance.choice([*DOMAINS]), chance.choice([*RELATIONS])
    where, bound = chance.choice([*RELATIONS]), chance.randint(-2, 2)
    cases = rf"{','.join(variables)}\in{domain} where x{where} {bound}"
    latex = rf"\frac{{{top}}}{{{bottom}}}{sign} 0"
    verdict = judge(parse(latex), Scope(), Marks(cases=cases))

    def holds(point):
        return g(point) != 0 and RELATIONS[sign](Fraction(f(point), g(point)), 0)

    if verdict.status == "refuted":
        point = [Fraction(value) for _, value in verdict.witness]
        assert RELATIONS[where](point[0], bound) and not holds(point), (latex, cases)
    elif verdict.status == "confirmed":
        points = itertools.product(DOMAINS[domain], *[DOMAINS[domain][::4]] * (len(variables) - 1))
        assert all(holds(p) for p in points if RELATIONS[where](p[0], bound)), (latex, cases)
    return verdict.status


def test_statements_about_all_values():
    statuses = [check_a_statement_about_all_values(seed) for seed in range(300)]
    assert min(statuses.count("confirmed"), statuses.count("refuted")) > 20
