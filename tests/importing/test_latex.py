import shutil
from pathlib import Path

import pytest
import yaml

CASES = yaml.safe_load(Path(__file__).with_name("latex_cases.yml").read_bytes())
NOTES = r"""\documentclass{book}
\newtheorem{thm}{Theorem}\newtheorem*{conj}{Conjecture}
\newcommand{\R}{\mathbb{R}}\newcommand{\pow}[2][2]{#2^{#1}}\newcommand{\uses}[1]{}
\title{Notes}
\begin{document}\maketitle
\chapter{Squares}\label{ch:squares}
About $\R$.
\begin{definition}[Square]\label{def:square}\lean{Nat.sq}\leanok
  \begin{equation}\label{eq:sq} s(x)=\pow{x} \end{equation}
\end{definition}
\section{Results}
Between them.
\begin{thm}\label{thm:nine}\uses{def:square, gone}\lean{nine}\leanok
  By \eqref{eq:sq}, $\pow{3}=9$.
\end{thm}
\begin{conj}[Big]\label{big}\leanok\uses{thm:nine} More than Theorem~\ref{thm:nine}. \end{conj}
\input{more}
\end{document}
"""
MORE = r"""\chapter{Later}
\begin{proof}\proves{thm:nine}\leanok\uses{big} See \cref{def:square} in \Cref{ch:squares}.
\end{proof}
"""


@pytest.fixture
def imported(project):
    project.write("source/main.tex", NOTES)
    project.write("source/more.tex", MORE)
    project.result = project.run("import", "latex", "source/main.tex")
    project.item = lambda name: yaml.safe_load(project.read(f"items/notes/{name}.yml"))
    return project


def test_theorems_become_items_and_chapters_pages(imported):
    assert imported.result.exit_code == 0
    assert imported.item("_category")["order"] == ["ch-squares", "later"]
    assert imported.item("ch-squares") == {
        "kind": "page",
        "title": "Squares",
        "summary": "About $\\R$.\n",
        "items": ["def-square", "results", "thm-nine", "big"],
    }
    assert imported.item("results")["statement"] == "Between them.\n"
    assert imported.item("thm-nine") == {
        "kind": "theorem",
        "title": "Theorem 1.2",
        "tags": ["Results"],
        "deps": ["def-square"],
        "mentions": ["big"],
        "statement": "By \\eqref{eq:sq}, $3^{2}=9$.\n",
        "sections": {"Proof": "See [[def-square]] in [[ch-squares]].\n"},
        "formal": {"name": "nine", "status": "proved"},
        "extra": {"label": ["thm:nine"], "blueprint": ["leanok"]},
    }
    big = imported.item("big")
    assert (big["kind"], big["title"], big["formal"]) == ("conjecture", "Big", {"status": "open"})
    assert big["statement"] == "More than Theorem\u00a0[[thm-nine|1.2]].\n"
    assert r"main.tex:13: \uses names `gone`" in imported.result.output
    assert "closes a loop" in imported.result.output


def test_the_library_checks_and_builds(imported):
    summary = imported.check()["summary"]
    assert (summary["errors"], summary["confirmed"]) == (0, 1)
    assert imported.run("build").exit_code == 0
    assert "cb-unrendered" not in imported.read("site/library/ch-squares/index.html")


def test_importing_again_keeps_edits(imported):
    imported.replace("items/notes/big.yml", "More", "Mine")
    imported.replace("source/main.tex", "Between", "Among")
    assert (
        "1 updated, 6 unchanged, 1 kept"
        in imported.run("import", "latex", "source/main.tex").output
    )
    assert "Mine" in imported.item("big")["statement"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["latex"][:30])
def test_prose(project, case):
    project.write("a.tex", rf"\begin{{remark}}\label{{r}}{case['latex']}\end{{remark}}".encode())
    output = project.run("import", "latex", "a.tex").output
    item = yaml.safe_load(project.read("items/a/r.yml"))
    assert item["statement"].strip() == case["markdown"].strip()
    assert case.get("notice", "") in output
    assert ("a.tex:" in output) == ("notice" in case)
    assert project.rules() == [
        "provenance-missing",
        *["drawing-missing"] * ("tikz" in case["latex"]),
    ]


def test_a_missing_input_fails_and_the_rest_goes_on(project):
    project.write("a.tex", r"\input{gone}\begin{lemma}\label{l} Kept.\end{lemma}")
    result = project.run("import", "latex", "a.tex")
    assert (result.exit_code, "no file `gone`" in result.output) == (1, True)
    assert "Kept." in project.read("items/a/l.yml")


@pytest.mark.parametrize("text", ["% nothing", "{" * 5000 + "x"])
def test_what_cannot_be_imported_writes_nothing(project, text):
    project.write("a.tex", text)
    assert project.run("import", "latex", "a.tex").exit_code == 2
    assert list(project.files()) == ["a.tex"]


def test_exercises_citations_and_pictures_come_along(project):
    shutil.rmtree(project.copy("book").root / "docs")
    project.write(
        "items/main.tex",
        r"""\title{Sheet}\graphicspath{{squares/art/}}\begin{document}
        \begin{exercise}\label{e} See \cite[p.~3]{tiles}, \cite{gone} and
          \includegraphics{gnomons.pdf}.
          \begin{hint} Count. \end{hint}
        \end{exercise}
        \begin{solution} So $1+3=4$. \end{solution}
        \bibliography{_references}\end{document}""",
    )
    command = ("import", "latex", "items/main.tex", "--into", "sheets")
    assert "5 new" in project.run(*command).output
    item = yaml.safe_load(project.read("sheets/sheet/e.yml"))
    assert (item["kind"], item["hint"], item["solution"]) == (
        "exercise",
        "Count.\n",
        "So $1+3=4$.\n",
    )
    assert item["statement"].startswith("See \\cite[p.\u00a03]{tiles}, [gone] and\n![gnomons](pic")
    assert project.rules("--items", "sheets") == ["provenance-missing"]
    project.write("sheets/_references.bib", "@misc{mine}")
    assert "4 unchanged, 1 kept" in project.run(*command).output
    assert project.read("sheets/_references.bib") == "@misc{mine}"
