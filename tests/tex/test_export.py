"""`claimbook export`, through the real TeX. The PDFs are read back with Poppler."""

import re
import subprocess
from textwrap import indent

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from claimbook.exporting.escaping import escaped
from conftest import REPOSITORY, Project
from manual.test_manual import follow, page

MARGIN = 70
"""In points, a little less than the page's."""


def poppler(project, *arguments):
    command = ["pdftotext", *arguments, "out.pdf", "-"]
    return subprocess.run(command, cwd=project.root, capture_output=True, text=True).stdout


def printed(project, *arguments):
    """The words of a PDF that came out with no warning, and with all of them inside the margins."""
    result = project.run("export", *arguments, "--format", "pdf", "--output", "out.pdf")
    assert result.output == "Wrote out.pdf.\n"
    boxes = re.findall(
        r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)"', poppler(project, "-bbox")
    )
    for left, top, right, bottom in (map(float, box) for box in boxes):
        assert min(left, top, 595 - right) > MARGIN - 10
        assert bottom < 842 - 30
    return " ".join(poppler(project, "-raw").split())


def source(project, *arguments):
    result = project.run("export", *arguments, "--output", "out.tex")
    assert result.exit_code == 0, result.output
    return project.read("out.tex").partition(r"\begin{document}")[2]


def remark(project, statement, name="a"):
    keys = "kind: remark\ntitle: A\nprovenance: {statement: ai-generated}\nstatement: |\n"
    project.write(f"items/{name}.yml", (keys + indent(statement, "  ")).encode())


@pytest.fixture(scope="module")
def book(tmp_path_factory, tex):
    project = Project(tmp_path_factory.mktemp("book")).copy("printed")
    project.write("secret.tex", "hidden words")
    return printed(project)


@pytest.mark.parametrize(
    "words",
    [
        # An author's signs stay text.
        "Remark 1.1 (50% of R&D [sic] #1_a). [Bracket] first: 5% of R&D, #1, a_b, ~, ^^5c,",
        r"a -- b, \input{secret} and \input{secret} \end{document}.",
        r"if a % b: # \end{code} \input{secret}",
        r"By A \input{secret} B.",
        # A macro named like an accent leaves the accent alone.
        "Erdős, naïve, α ≤ β",
        "Warning. An alert, with a footnote.1 And again.1",
        "The inner note.",
        "A note from a table.",
        "1. two 5. five",
        "seven deep",
        "row 14",
        "A square of maps",
        "The graphs of f and 1 − x, shaded from 0 to 1/2.",
        # The numbers are the site's, though an equation is left out with its solution.
        "It ends in 1.3, and Chapter 2 follows.",
        "By (1.2) and (∗), and not (2.2).",
        "As (2.1) of A task (Exercise 2.1) and (1.1) of Theorem 1.2 show, y = z. (2.2)",
        "See also. Rows in H (Theorem 1.2).",
        "Remark A.1 (On no page). It follows Later (Remark 2.2).",
        "[false on purpose]",
        "[modulo 2]",
        "Proof 2 (In prose).",
        "Statement: AI-generated. Proof: AI-generated. Proof 2: AI-generated.",
        "[Őrnek 2000, p. 3] and [see Őrnek 2000]",
        "Ann Őrnek, Rock & α-roll: 100% made up, 2000.",
        "Hint. Integrate.",
    ],
)
def test_the_book_says(book, words):
    assert "".join(words.split()) in "".join(book.split())


def test_the_book_keeps_back_solutions_and_reads_no_file(book):
    assert "hidden" not in book


def test_a_handout_keeps_the_numbers_of_the_site(project, tex):
    words = printed(project.copy("printed"), "second", "--solutions")
    assert words.startswith("2 Second Exercise 2.1")
    assert "Solution. The hidden answer" in words
    assert "Theorem 1.2 (Rows" in words
    assert "Remark 2.2 (Later). As (2.1) and (1.1) of Theorem 1.2 show" in words
    assert "Wide things" not in words


def test_the_latex_is_as_one_would_type_it_and_compiles_by_itself(project, tex):
    project.copy("printed").replace("items/_library.yml", "numbered: true", "")
    body = source(project, "thm-rows", "rem-signs")
    assert "\\begin{theorem}[Rows in $\\H$]\\label{thm-rows}\n" in body
    assert "\\begin{align}\na&=b \\label{thm-rows+one} \\\\\n&=c \\notag \\\\\n" in body
    command = ["pdflatex", "-no-shell-escape", "-interaction=batchmode", "out"]
    assert subprocess.run(command, cwd=project.root, capture_output=True).returncode == 0
    assert "Theorem 1 (Rows" in poppler(project)


def test_the_shipped_library(project, tex):
    words = printed(project.copy("shipped"), "--solutions")
    numbered = re.findall(r"(?<!\()\b[A-Z][a-z]+(?: statement)? (\d+\.\d+) \(", words)
    assert len(set(numbered)) == project.check()["summary"]["items"]


def test_the_manual(project, tex):
    follow(project, page("book"))
    assert project.check()["diagnostics"] == []
    assert (project.root / "sums.pdf").read_bytes().startswith(b"%PDF")


def test_whatever_the_site_typesets_compiles(project, tex):
    cases = yaml.safe_load((REPOSITORY / "tests/typesetting/formulas.yml").read_text("utf-8"))
    lenient = [
        r"x^\sqrt2 y_\max",
        r"\begin{array}{c}a&b\end{array}",
        r"\mathcal l\cancel x\N\argmin",
    ]
    formulas = [re.sub(r"\\label\{.*?\}", "", each) for each in [*cases["renders"], *lenient]]
    remark(project, "\n\n".join(f"$${each}$$" for each in formulas) + "\n\nThe end.")
    project.write("items/_library.yml", "rules: {claim-refuted: off, claim-suspect: off}")
    assert "The end." in printed(project)


@given(st.text("\\{}$&#^_%~[]*`'-<>, \n\0aé\u0304"))
@settings(max_examples=300)
def test_escaping_leaves_no_sign_to_tex(words):
    allowed = r"\\[{}$&#_%]|\\(?:text[a-z]+|allowbreak)\{\}|\\=\{[^\\{}]\}|\{\}"
    assert not re.search(r"[\\{}$&#^_%\0]|\n\s*\n", re.sub(allowed, "x", escaped(words)))


def test_a_formula_that_the_site_refuses_is_not_handed_to_tex(project):
    remark(project, r"See $\input{secret}$.")
    project.write("items/_library.yml", "rules: {latex-invalid: off}")
    assert r"\texttt{\textbackslash{}input\{secret\}}" in source(project)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("So $1+1=3$.", "claim-refuted"),
        ("```tikz\n\\node{\\input{/etc/hostname}};\n```", "may not read"),
        ("```tikz\n\\node{\\nosuch};\n```", r"does not know the command \nosuch"),
        (r"So $\hat\mathbf x$.", "TeX says"),
    ],
)
def test_an_error_is_located_and_the_earlier_file_stays(project, tex, statement, message):
    remark(project, "Fine.")
    remark(project, statement, "b")
    project.write("out.pdf", "earlier")
    before = project.files()
    result = project.run("export", "--output", "out.pdf")
    assert result.exit_code == 1
    assert re.match(rf"items/b.yml:\d+:\d+: error.*{re.escape(message)}", result.output)
    assert project.files() == before


def test_what_cannot_be_printed_is_said(project, tex):
    remark(project, "A 群 and ![some words](p.gif).")
    project.write("items/p.gif", b"GIF89a")
    output = project.run("export", "--output", "out.pdf").output
    assert len(re.findall(r"^items/a.yml:.*warning\[export-lossy\]", output, re.MULTILINE)) == 2
    assert "U+7FA4 and [Picture: some words]" in " ".join(poppler(project, "-raw").split())


def test_data_are_printed_only_if_the_text_does_not_show_them(project):
    remark(project, "With $a=2${let} and $b=3$ we have $a+b+c=9$.")
    project.replace("items/a.yml", "kind:", "inputs: {b: 3, c: 4}\nkind:")
    assert "\\runin{Data}\n$c = 4$.\n" in source(project)


def test_drafts_are_left_out_unless_they_are_asked_for(project):
    remark(project, "Public.")
    remark(project, "Private.", "b")
    project.replace("items/b.yml", "kind:", "status: draft\nkind:")
    assert "Private" not in source(project)
    assert "Private" in source(project, "--drafts")
    assert "Private" in source(project, "b")


def test_wrong_use(project, monkeypatch):
    remark(project, "Fine.")
    before = project.files()
    assert project.run("export", "nosuch", "--output", "a.tex").exit_code == 2
    assert project.run("export", "--output", "a.doc").exit_code == 2
    assert project.run("export", "--format", "tex", "--output", "items/a.yml").exit_code == 2
    monkeypatch.setenv("PATH", "")
    result = project.run("export", "--output", "a.pdf")
    assert (result.exit_code, "apt install" in result.output) == (2, True)
    assert project.files() == before
    assert "Fine." in source(project)
