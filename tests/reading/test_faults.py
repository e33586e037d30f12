"""A bad file gets a located message, and hides nothing in the others."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

import claimbook

SOUND = "kind: remark\ntitle: t\nstatement: s\n"
CASES = re.findall(
    r"^=== (\S+) (\d+):(\d+) (.*)\n((?:(?!===).*\n)+)",
    Path(__file__).with_name("faults.txt").read_text("utf-8"),
    re.MULTILINE,
)


def errors(project):
    return [f for f in project.check()["diagnostics"] if f["severity"] == "error"]


@pytest.mark.parametrize(("rule", "line", "column", "words", "text"), CASES)
def test_fault(project, rule, line, column, words, text):
    project.write("items/a.yml", (text if text.startswith("kind") else text + SOUND).encode())
    [error] = errors(project)
    assert (error["rule"], error["line"], error["column"]) == (rule, int(line), int(column))
    assert words in error["message"]
    assert project.run("check").exit_code == 1


@pytest.mark.parametrize(
    ("content", "rule", "words"),
    [
        (b"", "key-missing", "empty"),
        (b"```yaml\nkind: remark\n```", "yaml-syntax", "Markdown fence"),
        (b"- a list", "value-invalid", "key: value"),
        ("kind: remark\ntitle: Möbius".encode("latin-1"), "file-encoding", "UTF-8"),
        (b"\x89PNG\r\n\x1a\n\0", "file-encoding", "UTF-8"),
        (b"kind: remark\ntitle: a\x1b[2Jb", "file-encoding", "U+001B"),
    ],
)
def test_a_broken_file_hides_no_other_finding_and_causes_none(project, content, rule, words):
    project.write("items/a.yml", content)
    project.write("items/b.yml", "kind: remark\ntitle: t\nstatement: See [[a]], as $1+1=3$.")
    broken, other = errors(project)
    assert (broken["rule"], broken["file"], other["rule"]) == (rule, "items/a.yml", "claim-refuted")
    assert words in broken["message"]


@pytest.mark.parametrize(
    "statement",
    [
        "$$\\alpha=\ne^{2}$$",
        "$$\\begin{aligned}\nu &= 1 \\\\\nu_1 &= 2 \\\\\n\ti &= 3\n\\end{aligned}$$",
        "$$\nu=v\n$$",
        "In 𝔽, or `\\ud835\\udd3d`.",
    ],
)
@pytest.mark.parametrize("head", ["", "# Generated\n---\n"])
def test_an_item_written_by_json_dumps_is_read_as_it_was_meant(project, statement, head):
    item = {"kind": "remark", "title": "t", "statement": f"{statement} So $1+1=?$."}
    project.write("items/a.yml", (head + json.dumps(item)).encode())
    assert project.run("fix").exit_code == 0
    assert project.read("items/a.yml") == head + json.dumps(item).replace("?", "2")
    statement = claimbook.load(project.root / "items").items["a"].statement.value
    assert (statement, errors(project)) == (item["statement"].replace("?", "2"), [])


@pytest.mark.parametrize(
    "typed",
    [
        r"$\nu=1$",
        r"$\\alpha \ne b$",
        r"$\\alpha\ne0$",
        r"$\\alpha\neq b$",
        r"$$\\alpha\times b$$",
        r"$$\n\theta$$",
        r"\ud835 alone",
    ],
)
def test_json_that_a_person_mistyped_is_still_refused(project, typed):
    project.write("items/a.yml", f'{{"kind": "remark", "title": "t", "statement": "{typed}"}}')
    assert [error["rule"] for error in errors(project)] == ["yaml-escape"]


def test_ids_are_unique_whatever_the_folder_ending_or_case(project):
    for path in ("a.yml", "a.yaml", "deep/a.yml", "other/A.yml"):
        project.write(f"items/{path}", SOUND)
    assert [error["rule"] for error in errors(project)] == ["id-duplicate"] * 3


def test_a_link_out_of_the_library_is_not_read(project):
    project.write("items/a.yml", SOUND)
    (project.root / "items/b.yml").symlink_to(project.write("secret.yml", "password: hunter2"))
    result = project.run("check")
    assert result.exit_code == 1
    assert "leads out of the library" in result.output
    assert "hunter2" not in result.output


def test_no_items_is_not_a_pass(project):
    assert project.run("check").exit_code == 2
    project.write("items/_library.yml", "title: Empty")
    assert project.run("check").exit_code == 2


LAUGHS = "extra:\n  a0: &a0 [ha, ha]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)
PAST_A_LIMIT = {
    "size": (SOUND + "given: " + "x" * 2_000_000, "file-limit"),
    "nesting": (SOUND + "extra: " + "{a: " * 100_000, "file-limit"),
    "block nesting": (SOUND + "tags:\n" + "- " * 100_000, "file-limit"),
    "aliases": (SOUND + LAUGHS, "file-limit"),
    "formula": (SOUND + "given: $" + "1+" * 500_000 + "1=2$", "latex-invalid"),
}
LONG_RUNS = (
    "$",
    "$x ",
    "[",
    "[[a|",
    "{",
    "{= ",
    "[a]{",
    "`",
    "\\(",
    "\\[",
    "]",
    "step 1.1, ",
    "1 ",
    "1,",
    ",000",
)


def capped_check(project):
    """A process that takes too much memory or processor time is killed, and prints no summary."""
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    return subprocess.run(
        [*project.command, "check"],
        cwd=project.root,
        preexec_fn=cap,
        capture_output=True,
        text=True,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
    )


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_past_a_limit(project, limit):
    text, rule = PAST_A_LIMIT[limit]
    project.write("items/a.yml", text.encode())
    result = capped_check(project)
    assert (result.returncode, result.stderr) == (1, "")
    assert f"error[{rule}]" in result.stdout


def test_long_runs_of_markup_are_read_in_one_pass(project):
    for number, run in enumerate(LONG_RUNS):
        project.write(
            f"items/a{number}.yml",
            f"{SOUND}inputs: {{p: 1}}\ngiven: |\n  x {run * 10_000}".encode(),
        )
    result = capped_check(project)
    assert result.stderr == ""
    assert f"{len(LONG_RUNS)} items" in result.stdout
