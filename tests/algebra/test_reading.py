import pytest

from claimbook.algebra import Scope, call_of, judge, may_be_relation, parse


def shape(latex):
    statements = parse(latex).statements
    return [([side.latex for side in s.sides], list(s.relations)) for s in statements]


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"a \leq b<c", [(["a", "b", "c"], [r"\le", "<"])]),
        (r"f(1,2)=3,\quad x ≠ 4.", [(["f(1,2)", "3"], ["="]), (["x", "4"], [r"\ne"])]),
        (r"a=1 \text{ and } b=2", [(["a", "1"], ["="]), (["b", "2"], ["="])]),
        (r"\begin{aligned}a&=b\\&=c\end{aligned}", [(["a", "b", "c"], ["=", "="])]),
        (r"a&=b\\&\quad+c", [(["a", "b+c"], ["="])]),
        (r"\{x : x<1\}", [([r"\{x : x<1\}"], [])]),
        (r"7\equiv1\pmod 3", [(["7", "1"], [r"\equiv"])]),
        (r"x=\left(1+2\right)", [(["x", r"\left(1+2\right)"], ["="])]),
        (r"x=\left|1-2\right|", [(["x", r"\left|1-2\right|"], ["="])]),
    ],
)
def test_statements_and_sides(latex, expected):
    assert shape(latex) == expected


def test_a_side_knows_its_place():
    latex = r"α(0,1) \;=\; ? ,"
    side = parse(latex).sides[1]
    assert (latex[side.start : side.end], side.is_placeholder) == ("?", True)


@pytest.mark.parametrize(
    ("latex", "names"),
    [
        (r"\pi(x)Q_{0,1}", (r"\pi", "Q", "x")),
        (r"\sum_{k=1}^n a_k k", ("a", "n")),
        (r"\tilde p+\tilde{p}\,'", (r"\tilde{p}", r"\tilde{p}'")),
        (r"\sin\theta+\mathbb{R}", (r"\theta",)),
        (r"A^T", ("A",)),
        (r"\operatorname{Beta}(5,6)", ("Beta",)),
        (r"\unknown x", ("x",)),
        (r"\frac12", ()),
    ],
)
def test_names(latex, names):
    assert sorted(parse(latex).names) == sorted(names)


@pytest.mark.parametrize(
    ("fact", "yes", "no"),
    [
        (
            "has_numeral",
            ["x^2", "x_12", "½", r"\mathbf{0.9}"],
            ["x_1", "a_{n+1}", "x"],
        ),
        ("is_integer", ["3", "-3", "1{,}000"], ["3.0", "1/2", "x", "3!"]),
        ("is_letter", ["p", r"\tilde p", "a_{n+1}", "x'"], ["pq", "p^2", "f(x)", "2"]),
        ("is_literal", ["-1/2", r"35\%", r"(1,\frac12)", r"\{0,1\}"], ["1+1", "(1/2)(1/3)", "x"]),
        ("is_function_of_numbers", [r"\operatorname{Beta}(5,6)"], ["f(x)", "2(3)"]),
    ],
)
def test_facts_about_a_side(fact, yes, no):
    assert [latex for latex in yes + no if getattr(parse(latex).sides[0], fact)] == yes


def test_a_numeral_among_words_counts():
    assert parse(r"p=\text{about 0.9}").has_numeral


def test_prefilters():
    assert [may_be_relation(x) for x in ("a≤b", r"2\mid4", r"\int f", "x")] == [1, 1, 0, 0]


def test_an_unreadable_side_spoils_only_its_own_links():
    verdict = judge(parse(r"\weird{1}=1+1=2"), Scope())
    assert [link.holds for link in verdict.links] == [None, True]
    assert verdict.status == "partial"


def test_every_unknown_name_is_listed():
    assert judge(parse(r"\alpha(0,1)+r=\beta"), Scope()).missing == (r"\alpha", "r", r"\beta")


@pytest.mark.parametrize(
    "latex",
    ["(" * 41 + "1" + ")" * 41 + "=1", "1+" * 10_001 + "1=2", r"\sqrt" * 3000 + "1=1"],
    ids=["nesting", "length", "arguments"],
)
def test_limits_on_the_text(latex):
    assert judge(parse(latex), Scope()).obstacle == "limit"


def test_a_long_flat_formula_is_read():
    assert judge(parse("1+" * 4989 + "1=4990"), Scope()).status == "confirmed"
    assert judge(parse(r"1\cdot" * 1600 + "2=1+1"), Scope()).status == "confirmed"


def test_call_of():
    assert call_of(r"convergence(P, point((0,1)))") == ("convergence", ("P", "point((0,1))"))
