import re
from contextlib import chdir, suppress
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies

import claimbook
from claimbook.importing.latex import convert
from claimbook.importing.output import NoSource

CASES = {
    name: dict(zip(parts[1::2], parts[2::2], strict=True))
    for case in re.split(
        r'^=== (?!")', Path(__file__).with_name("cases.txt").read_text("utf-8"), flags=re.MULTILINE
    )[1:]
    for name, body in [case.split("\n", 1)]
    for parts in [re.split(r"^--- (.*)\n", body, flags=re.MULTILINE)]
}
AS_SAVED = {
    "plain": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
}
WRONG = "So $2+2=5$.\n"
ITEM = "kind: remark\ntitle: A\nstatement: $1+1=2$\nprovenance: {statement: human}\n"


@pytest.mark.parametrize("saved", AS_SAVED)
@pytest.mark.parametrize("case", CASES)
def test_case(project, case, saved):
    files = dict(CASES[case])
    expected = files.pop("found").splitlines()
    for path, text in files.items():
        project.write(path, AS_SAVED[saved](text))
    before, report = project.files(), project.check(".")
    found = [
        f"{sign} {each['file']}:{each['line']}:{each['column']} {each[word]}"
        for sign, key, word in ((":", "claims", "status"), ("!", "diagnostics", "rule"))
        for each in report[key]
    ]
    assert sorted(found) == sorted(expected)
    assert project.files() == before


def test_the_summary_says_what_became_of_the_claims(project):
    project.write("notes.tex", "$1+1=2$\n" + WRONG)
    result = project.run("check", "notes.tex")
    assert result.exit_code == 1
    assert "1 document, 2 claims: 1 confirmed, 1 refuted" in result.stdout
    assert "`% claimbook: {false}`" in result.stdout


def test_a_baseline_accepts_todays_mistakes_and_keeps_those_of_other_files(project):
    for name in ("a.md", "b.tex"):
        project.write(name, WRONG)
        assert project.run("check", name, "--update-baseline").exit_code == 0
    project.write("a.md", "# Moved\n\n" + WRONG)
    assert project.run("check", "--strict", ".").exit_code == 0
    project.write("items/a.yml", ITEM)
    assert project.run("check", "--strict").exit_code == 0
    project.write("a.md", WRONG * 2)
    project.write("b.tex", "Mended.")
    assert project.rules("a.md", "b.tex") == ["claim-refuted", "baseline-stale"]


def test_a_document_among_the_items_is_checked(project):
    project.write("items/a.yml", ITEM)
    project.write("items/notes.md", WRONG)
    for paths in ((), ("items",), (".",), ("items/a.yml", "items/notes.md")):
        assert project.rules(*paths) == ["claim-refuted"]
    assert project.rules("items/a.yml") == []


@pytest.mark.parametrize("path", ["data.csv", "empty"])
def test_a_path_with_nothing_to_check_never_passes(project, path):
    project.write("data.csv", "1")
    project.write("empty/picture.png", "")
    result = project.run("check", path)
    assert (result.exit_code, ".qmd" in result.output) == (2, True)


def test_files_past_a_limit_or_in_another_encoding_are_errors(project):
    project.write("big.md", "x" * 2_000_001)
    project.write("old.tex", "caf\xe9".encode("latin-1"))
    assert project.rules(".") == ["file-limit", "file-encoding"]


def test_an_input_does_not_follow_a_link_out_of_the_folder(project):
    secret = project.write("secret.tex", WRONG)
    project.write("book/main.tex", r"\input{link}")
    (project.root / "book/link.tex").symlink_to(secret)
    assert project.rules("book") == ["input-unread"]


def test_the_api(project):
    project.write("notes/a.Rmd", WRONG)
    with chdir(project.root):
        [error] = claimbook.check_documents("notes").errors
        with pytest.raises(FileNotFoundError):
            claimbook.check_documents("other.md")
    assert (error.position.file, error.position.column) == ("notes/a.Rmd", 4)


PIECES = r"""$ $$ { } [ ] \[ \] \( \) % # #1 ## \ \\ ` ``` ```{math} ::: <!-- --> claimbook: {false}
    \begin \end {align} {proof} {lemma} {document} {itemize} {tabular} \item \def \let \newcommand
    \a \b \input \ref \eqref \label \section \href \verb \ensuremath \uses \texttt 1+1=3 x * & [[a]]
    \begin{lemma} \end{lemma} \begin{proof} \end{proof} \hyperref \cite \iffalse \global"""


@settings(max_examples=150)
@given(strategies.lists(strategies.sampled_from([*PIECES.split(), " ", "\n", "\n\n"]), max_size=25))
def test_any_text_gives_findings_inside_its_file_and_imports_or_is_refused(
    tmp_path_factory, pieces
):
    folder, text = tmp_path_factory.mktemp("any"), "".join(pieces)
    for name in ("a.md", "a.tex"):
        (folder / name).write_text(text, "utf-8")
    report = claimbook.check_documents(folder)
    with suppress(NoSource):
        list(convert(folder / "a.tex"))
    for each in (*report.findings, *report.claims):
        assert text.split("\n")[each.position.line - 1][each.position.column - 1].strip()
