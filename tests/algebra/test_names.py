from fractions import Fraction

import pytest

from claimbook.algebra import (
    Marks,
    Namespace,
    Scope,
    Undecided,
    bind,
    declare,
    evaluate,
    judge,
    matrix,
    parse,
    to_latex,
    vector,
)


def namespace(origin, *lenders, **formulas):
    declarations = [declare(head, body, origin=origin) for head, body in formulas.items()]
    return Namespace(declarations, lambda: lenders)


def value(latex, scope):
    return to_latex(evaluate(latex, scope))


def test_a_borrowed_formula_looks_at_home_first_and_then_in_the_borrower():
    lemma = namespace("lemma", k="2+0", r="k n")
    algorithm = namespace("algorithm", lemma, P="r+1")
    scope = Scope(namespace("example", algorithm, n="10", k="1000"))
    verdict = judge(parse("P=21"), scope)
    assert verdict.status == "confirmed"
    assert [(d.name, d.origin) for d in verdict.used] == [
        ("P", "algorithm"),
        ("r", "lemma"),
        ("k", "lemma"),
        ("n", "example"),
    ]
    assert verdict.reaches_input


def test_running_over_the_states_reaches_the_data():
    scope = Scope(Namespace(states=["0", "1"]))
    assert judge(parse(r"\sum_x 1/2=1"), scope).reaches_input
    assert judge(parse("x<2"), scope, Marks(cases="x")).reaches_input
    assert not judge(parse("1/2+1/2=1"), scope).reaches_input


def test_only_direct_lenders_are_seen():
    scope = Scope(namespace("example", namespace("algorithm", namespace("lemma", r="1+1"))))
    assert judge(parse("r=2"), scope).missing == ("r",)


def test_the_borrower_may_supply_the_start_of_a_sequence():
    scope = Scope(namespace("example", namespace("rule", a_n="2a_{n-1}"), a_0="3"))
    assert value("a_4", scope) == "48"


def test_a_clash_matters_only_when_it_is_reached():
    first, second = namespace("one", r="1+1", s="r+1"), namespace("two", r="1+2", t="2+2")
    scope = Scope(namespace("example", first, second))
    assert judge(parse("t=4"), scope).status == "confirmed"
    for claim in ("r=2", "s=3"):
        verdict = judge(parse(claim), scope)
        assert (verdict.obstacle, verdict.reason) == (
            "clash",
            "r has more than one meaning, from one and two",
        )


def test_one_declaration_borrowed_along_two_paths_is_no_clash():
    base = namespace("base", r="1+1")
    scope = Scope(namespace("example", base, namespace("middle", base, s="r+1")))
    assert value("r+s", scope) == "5"


def test_a_long_chain_of_lenders():
    lender = namespace("0", x_0="n")
    for k in range(1, 1000):
        lender = namespace(str(k), lender, **{f"x_{{{k}}}": f"x_{{{k - 1}}}+1"})
    assert value("x_{999}", Scope(namespace("example", lender, n="1"))) == "1000"


def test_the_budget_does_not_depend_on_what_is_remembered():
    scope = Scope(namespace("item", **{"f(n)": r"\sum_{k=1}^{90000}(k+n)"}))
    assert judge(parse("f(1)>0"), scope).status == "confirmed"
    assert judge(parse("f(2)>0"), scope).status == "confirmed"
    assert judge(parse("f(1)+f(2)>0"), scope).obstacle == "limit"


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        (r"\tilde p", r"\widetilde{p}", True),
        ("f(x)", "f(n)", True),
        ("f(x)", "f", True),
        ("a_0", "a_{0}", True),
        ("a_0", "a_n", False),
        ("f(0)", "f(n)", False),
        ("rate", r"\text{rate}", True),
    ],
)
def test_keys(first, second, same):
    assert (declare(first, "n+x").key == declare(second, "n+x").key) == same


@pytest.mark.parametrize(
    ("head", "body", "kind"),
    [
        ("2x", "1", "head"),
        ("a_{2n}", "2a_n", "head"),
        ("f(x,x)", "x", "head"),
        ("", "1", "head"),
        ("p", "(1/2", "body"),
        ("p", "", "body"),
    ],
)
def test_a_declaration_that_cannot_be_read(head, body, kind):
    with pytest.raises(Undecided) as raised:
        declare(head, body)
    assert raised.value.kind == kind


@pytest.mark.parametrize(
    "options",
    [
        {"states": ["0", "0"]},
        {"states": ["1+"]},
        {"states": ["a"], "states_mod": 2},
        {"states": ["0", "2"], "states_mod": 2},
        {"constants": ["x"]},
    ],
)
def test_a_scope_that_cannot_be_made(options):
    with pytest.raises(Undecided):
        Namespace(**options)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_values_can_be_bound_at_any_size(size):
    law = vector([Fraction(1, size)] * size)
    values = [bind(r"\pi", law), bind("P", matrix([[Fraction(1, size)] * size] * size))]
    scope = Scope(Namespace(values, states=map(str, range(size))))
    checks = (r"\pi P=\pi", r"reversible(P,\pi)", r"stationary(P)=\pi", r"(\pi P)(0)=P(0,0)")
    assert judge(None, scope, Marks(checks=(*checks, r"invariant(P,\pi)"))).status == "confirmed"


@pytest.mark.parametrize(
    "latex",
    [
        "-4/9",
        "2^{15000}",
        r"\begin{pmatrix}1/2&-1\\0&\sqrt2\end{pmatrix}",
        r"(a,\text{far},(1,2))",
        r"\{\emptyset,\{1/2\}\}",
        r"[0,\infty)",
        r"[0,1]\cup\{2\}",
        r"1-\frac{\pi}{1+\sqrt[3]2}",
        r"(1+\sqrt2)^{-3}\ln5",
        r"2^{\sqrt2}-\exp(-1/2)",
        r"(1+2i)/3",
    ],
)
def test_a_value_reads_back(latex):
    scope = Scope(Namespace(states=["a", "far"], constants=["i"]))
    written = value(latex, scope)
    assert judge(parse(f"{written}={latex}"), scope).status == "confirmed", written


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\sqrt8+\sqrt2", r"3\sqrt{2}"),
        (r"2/(1+\sqrt5)", r"-1/2+\frac{\sqrt{5}}{2}"),
        (r"\cos(3\pi/4)", r"-\frac{\sqrt{2}}{2}"),
        (r"\arccos(-1/2)", r"\frac{2\pi}{3}"),
        ("(2+i)^2", "3+4i"),
        ("1/i", "-i"),
    ],
)
def test_common_irrationals_are_written_simply(latex, expected):
    assert value(latex, Scope(Namespace(constants=["i"]))) == expected
