import json
import subprocess
import sys

import pytest

import claimbook

EXAMPLE = "items/ex-uneven-proposal.yml"


@pytest.fixture
def wrong(project):
    project.copy("worked").replace(EXAMPLE, r"$\alpha(1,0)=1$", r"$\alpha(0,1)=5/9$")
    return project


def test_the_worked_library_is_clean(project):
    result = project.copy("worked").run("check", "--strict")
    assert result.exit_code == 0
    assert "13 claims: 9 confirmed, 4 input" in result.stdout


def test_a_wrong_number_in_json(wrong):
    report = wrong.check()
    place = {"item": "ex-uneven-proposal", "file": EXAMPLE, "line": 23, "column": 68}
    claim = {"text": r"\alpha(0,1)=5/9", "status": "refuted", "computed": "4/9", "reason": None}
    assert place | claim in report["claims"]
    [finding] = report["diagnostics"]
    assert finding.items() >= (place | {"rule": "claim-refuted", "severity": "error"}).items()
    assert (report["summary"]["errors"], report["summary"]["refuted"]) == (1, 1)


def test_a_wrong_number_in_text(wrong):
    result = wrong.run("check")
    head, source, carets = result.stdout.splitlines()[:3]
    assert result.exit_code == 1
    assert head.startswith(f"{EXAMPLE}:23:68: error[claim-refuted]")
    assert head.endswith("written 5/9, computed 4/9")
    assert source[carets.index("^") : len(carets)] == r"$\alpha(0,1)=5/9$"


def test_a_name_that_is_not_cited_says_where_it_is(project):
    project.copy("worked").replace(EXAMPLE, "[[lem-acceptance]]", "The lemma")
    for paths in ((), (EXAMPLE,)):
        hints = [finding["hint"] for finding in project.check(*paths)["diagnostics"]]
        assert r"\alpha is defined in lem-acceptance: cite it in facts" in hints


def test_warnings_fail_only_when_strict(project):
    project.write("items/a.yml", "{kind: remark, title: t, statement: s}")
    assert [project.run("check", *flag).exit_code for flag in ((), ("--strict",))] == [0, 1]


def test_paths(wrong):
    assert wrong.run("check", "items/alg-kernel.yml").exit_code == 0
    assert [
        wrong.run("check", path).exit_code for path in (EXAMPLE, "items", ".", wrong.root / EXAMPLE)
    ] == [1] * 4
    assert wrong.run("check", wrong.write("notes.txt", "")).exit_code == 2
    assert wrong.run("check", "items/gone.yml").exit_code == 2


def test_a_library_elsewhere(wrong):
    (wrong.root / "sub").mkdir()
    (wrong.root / "items").rename(wrong.root / "sub/items")
    for arguments in (("--items", "sub/items"), ("sub",), (f"sub/{EXAMPLE}",)):
        assert wrong.rules(*arguments) == ["claim-refuted"]


def test_annotations_are_escaped(project):
    project.write(
        "items/a,b:c%.yml",
        "kind: remark\ntitle: t\nstatement: |\n  $$50\\%\n  +1=1$$",
    )
    lines = project.run("check", "--format", "github").stdout.splitlines()
    assert lines[0].startswith(
        "::error file=items/a%2Cb%3Ac%25.yml,line=5,col=3,title=claim-refuted::"
    )
    assert r"50\%25 +1=1 is false" in lines[0]
    assert [line.partition(" ")[0] for line in lines if "::" in line] == ["::error", "::warning"]


def test_text_cannot_steer_the_terminal(project):
    project.write("items/a.yml", "kind: remark\ntitle: t\nstatement: See [[a\u202eb]].")
    output = project.run("check").stdout
    assert "\u202e" not in output
    assert r"a\u202eb" in output


@pytest.mark.parametrize(
    ("arguments", "printed", "status"),
    [
        (["-2^2"], "-4", 0),
        (["1/3+1/6=1/2"], "confirmed", 0),
        (["6\\cdot7=41"], "refuted: computed 42", 1),
        (["$n<3${for n \\in \\{1,2,3\\}}"], "for n=3", 1),
        (["P(0,1)"], "unchecked: P is not declared", 1),
        (["P(0,1)", "--item", "ex-uneven-proposal"], "1/3", 0),
        (["--item", "ex-uneven-proposal"], "from lem-acceptance, value (5/12,0)", 0),
        (["1", "--item", "ex-uneven"], "did you mean ex-uneven-proposal?", 2),
    ],
)
def test_eval(project, arguments, printed, status):
    result = project.copy("worked").run("eval", *arguments)
    assert (printed in result.output, result.exit_code) == (True, status), result.output


def test_eval_needs_no_library(project):
    assert project.run("eval", r"\binom52").stdout == "10\n"


@pytest.mark.parametrize("command", [["check"], ["eval", "1+1"]])
def test_nothing_heavy_is_imported(project, command):
    script = "import sys, json; from claimbook.cli import program; "
    script += "program(standalone_mode=False); print(json.dumps(list(sys.modules)))"
    result = subprocess.run(
        [sys.executable, "-c", script, *command],
        cwd=project.copy("worked").root,
        capture_output=True,
        check=True,
    )
    imported = set(json.loads(result.stdout.splitlines()[-1]))
    assert "claimbook.algebra" in imported
    assert not imported & {
        "mkdocs",
        "numpy",
        "jinja2",
        "networkx",
        "sympy",
        "rich",
        "rapidfuzz",
        "pygments",
    }


def test_checking_a_text_changes_neither_disk_nor_library(project):
    before = project.copy("worked").files()
    library = claimbook.load(project.root / "items")
    text = project.read(EXAMPLE).replace("=4/9", "=5/9")
    for name in ("ex-uneven-proposal", "ex-new"):
        assert [e.rule for e in claimbook.check_item(library, name, text).errors] == [
            "claim-refuted"
        ]
    assert [e.rule for e in claimbook.check_item(library, "ex-new", "a: [").errors] == [
        "yaml-syntax"
    ]
    assert claimbook.check(library).ok
    assert project.files() == before


def test_a_long_display_is_refuted_on_the_line_that_is_wrong(project):
    display = r"""
    kind: remark
    title: t
    statement: |
      $$\begin{aligned} 2\cdot3&=5+1 \\
        &=4+3 \end{aligned}$$
    """
    project.write("items/a.yml", display)
    assert [f["line"] for f in project.check()["diagnostics"] if f["severity"] == "error"] == [6]


def test_an_item_and_a_document_of_one_name_both_keep_their_errors(project):
    project.write("items/notes.md.yml", "{kind: remark, title: t, statement: $1+1=3$}")
    project.write("notes.md", "$2+2=5$")
    output = project.run("check", "items", "notes.md").output
    assert "1+1=3 is false" in output and "2+2=5 is false" in output
