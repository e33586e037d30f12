import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from claimbook.reading.library import load
from claimbook.typesetting import MAX_LENGTH, LatexError, Typesetter, plain_text, typesetter

CASES = yaml.safe_load(Path(__file__).with_name("formulas.yml").read_text(encoding="utf-8"))
BARE = Typesetter()


def parsed(html):
    return ElementTree.fromstring(f"<p>{html.replace('<wbr>', '<wbr/>')}</p>")


def shown(html):
    return "".join(parsed(html).itertext())


@pytest.mark.parametrize(("latex", "plain"), CASES["renders"].items())
def test_renders(latex, plain):
    for display in (False, True):
        assert BARE.problem(latex, display) is None
        assert parsed(BARE.mathml(latex, display))[0].tag == "math"
    assert BARE.plain(latex) == plain


@pytest.mark.parametrize(("latex", "message"), CASES["refused"].items())
def test_refused(latex, message):
    assert message in BARE.problem(latex, False)
    assert BARE.mathml(latex, False).startswith("<code")


def test_cells_span_columns_and_lines_run_under_the_columns_named():
    rows = r"\multicolumn{2}{r}{a}&b\\c&d&e\\\cline{2-3}f&g&h\\\hline"
    html = BARE.mathml(rf"\begin{{array}}{{ccc}}{rows}\end{{array}}", True)
    cells = {"".join(cell.itertext()): cell for cell in parsed(html).iter("mtd")}
    assert "".join(cells) == "abcdefgh"
    assert cells["a"].attrib == {"columnspan": "2", "style": "text-align: right;"}
    underlined = [name for name, cell in cells.items() if "border-bottom" in cell.get("style", "")]
    assert "".join(underlined) == "defgh"


def test_a_colour_in_hex_tints_only_its_argument():
    tinted = parsed(BARE.mathml(r"\textcolor{#08f}{x}y", False)).find(".//*[@class='tinted']")
    assert (tinted.get("style"), "".join(tinted.itertext())) == ("--tint:#0088FF", "x")


def test_source_that_does_not_render_stays_text():
    latex = '\\nosuch"<script>&'
    assert shown(BARE.mathml(latex, False)) == latex


@pytest.mark.parametrize(
    ("macros", "latex", "expanded"),
    [
        ({"R": r"\mathbb{R}"}, r"\R^n\Re", r"\mathbb{R}^n\Re"),
        ({r"\abs": r"\lvert#1\rvert"}, r"\abs{x}y\abs 2", r"\lvert x\rvert y\lvert2\rvert"),
        ({"pair": "(#2,#1)", "one": "1"}, r"\pair\one{\pair ab}", "((b,a),1)"),
        ({"first[2]": "#1"}, r"\first{a}{b}", "a"),
        ({"phi": r"\varphi"}, r"\phi x", r"\varphi x"),
        ({"d": "x"}, r"a\\d", r"a\\d"),
    ],
)
def test_macros(macros, latex, expanded):
    assert Typesetter(tuple(macros.items())).expand(latex) == expanded


@pytest.mark.parametrize(
    "macros",
    [
        {"a": r"\a"},
        {"a": r"\b x", "b": r"\a y"},
        {"a": r"\b{\b{\b{\b{\b{\b{x}}}}}}", "b": "#1" * 10},
        {"a": "x" * 6000 + r"\b", "b": "y" * 6000},
        {"a": r"\def\x{1}"},
        {"a": "#1"},
    ],
)
def test_expansion_is_bounded_and_defines_nothing(macros):
    with pytest.raises(LatexError):
        Typesetter(tuple(macros.items())).expand(r"\a")


def test_faulty_macros_are_reported_where_they_stand(project):
    project.write("items/a.yml", "kind: remark\ntitle: A\nstatement: B\n")
    macros = ["ok: '\\left(#1'", "loop: \\loop", "R2: x", "\\ok: y", "typo: \\mathbbb{R}"]
    for first_line in ("", "\n"):
        project.write("items/_library.yml", "\n  ".join([f"{first_line}macros:", *macros]))
        problems = typesetter(load(project.root / "items").settings.macros).macro_problems
        lines = [entry.name.position().line - len(first_line) for entry, _ in problems]
        assert lines == [3, 4, 5, 6]


OPENINGS = r"{ \sqrt \left( x^{ \frac1 \text{$ [ (\hat) \bigl| \lvert1 \xi[ ⟨ \sin( \{ \pod^"


@pytest.mark.parametrize("opening", OPENINGS.split())
def test_any_nesting_within_the_limit_is_survived(opening):
    latex = opening * (MAX_LENGTH // len(opening) - 1) + " x"[: len(opening)]
    assert BARE.mathml(latex, False).startswith(("<math", "<code"))
    assert BARE.plain(latex)


def test_many_brackets_show_as_few_do():
    latex = r"f(-x)\bigl[\sqrt[3]{\{a\}}\bigr)\left(\text{(b)}\right)[0,1[x^(\lvert y\rvert "
    assert BARE.problem(latex * 3, True) is None
    assert shown(BARE.mathml(latex * 3, True)) == shown(BARE.mathml(latex, True)) * 3


def test_length_is_limited():
    assert BARE.problem("x" * MAX_LENGTH, False) is None
    assert "10,000" in BARE.problem("x" * (MAX_LENGTH + 1), False)


def test_long_inline_formulas_break_only_outside_groups():
    latex = r"\frac{a+b=c}{d}+f(x,y)=\sqrt{x_1+x_2=x_3}\le g(u,v)+h(u,v)=100+200+300"
    pieces = parsed(BARE.mathml(latex, False)).findall("math")
    assert [piece[-1].text for piece in pieces[:2]] == ["=", "≤"]
    assert shown(BARE.mathml(latex, False)) == shown(BARE.mathml(latex, True))
    assert "<wbr>" not in BARE.mathml(latex, True) + BARE.mathml("x=1", False)


@pytest.mark.parametrize(
    "latex",
    [
        r"1\hspace{-3em}2",
        r"1\!\!\!{}\!\!2",
        r"1\kern-1em 2",
        r"1\hspace{900cm}2",
        r"1\raisebox{99em}{2}",
        r"1\llap{2}",
        r"1\textcolor{white}{2}",
    ],
)
def test_nothing_is_hidden_or_overprinted(latex):
    html = BARE.mathml(latex, False)
    assert shown(html) == "12"
    assert not re.search(r'margin|color:|voffset|width="\d\d\d', html)
    assert html.count('"back"') <= 1


PIECES = r"""{ } ^ _ & \\ $ ' [ ] ( ) < > " # #1 * x 12 + = , ² √ \text \textbf \left \right \bigr
\overline \underline \frac \sqrt \not \tag \label \color {red} \begin \end {align} {array} {cases}
\mathop \limits \operatorname \substack \hspace {-1em} \! \( \) \sin \sum \hat <b> \ """
SAFE_ATTRIBUTE = re.compile(r"[\w .:;%#-]*")


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=12).map("".join), st.booleans())
def test_any_formula_gives_inert_markup(latex, display):
    tree = parsed(BARE.mathml(latex, display))
    assert isinstance(BARE.plain(latex), str)
    for element in tree.iterfind(".//math//*"):
        assert element.tag.startswith("m") or element.tag in ("b", "i", "em", "span", "code")
        assert not {"href", "id", "src"} & element.attrib.keys()
        assert all(SAFE_ATTRIBUTE.fullmatch(value) for value in element.attrib.values())


@pytest.mark.parametrize(
    ("title", "plain"),
    [
        (r"Kernels on $\R$", "Kernels on ℝ"),
        ("A *bold* `a_b*c` [link](https://example.org)", "A bold a_b*c link"),
        ("1. Not a *list*", "1. Not a list"),
        ("<b>Raw</b> &amp; *so*", "<b>Raw</b> & so"),
        ("See [[other]] or [[other|*this* $x_1$]]", "See On π and a or this x₁"),
        ("[one]{= 1} and $2${label}", "one and 2"),
    ],
)
def test_plain_text(project, title, plain):
    project.write("items/_library.yml", "macros:\n  R: \\mathbb{R}\n")
    project.write("items/a.yml", f"kind: remark\ntitle: '{title}'\nstatement: B\n")
    project.write("items/other.yml", "kind: remark\ntitle: On $\\pi$ and [[a]]\nstatement: B\n")
    library = load(project.root / "items")
    assert plain_text(library.items["a"].title, library) == plain


def test_an_argument_list_is_not_broken():
    call = r"f(a_1+b_1,a_2+b_2,a_3+b_3,a_4+b_4,a_5+b_5)"
    pieces = parsed(BARE.mathml(f"{call}={call}", False)).findall("math")
    assert [piece[-1].text for piece in pieces] == ["=", ")"]


def test_the_memo_is_bounded_and_forgetting_changes_nothing():
    tex = Typesetter()
    first = tex.mathml("f'(x)", False), tex.plain("f'(x)")
    for number in range(400):
        assert tex.problem(f"{number}{'+x' * 1000}", False) is None
    assert sum(map(len, tex._memos)) < 200
    assert (tex.mathml("f'(x)", False), tex.plain("f'(x)")) == first
