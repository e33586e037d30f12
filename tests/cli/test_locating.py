"""Every command finds the library that `mkdocs.yml` names."""

import subprocess
import sys

import pytest

REMARK = "kind: remark\ntitle: A\nprovenance: {statement: ai-generated}\nstatement: "
SETTINGS = "plugins:\n  - claimbook:\n      items: content/maths\n"


@pytest.fixture
def site(project):
    """Its `items/` is a decoy, in which the same id has a true claim."""
    project.write("mkdocs.yml", SETTINGS)
    project.write("content/maths/rem-a.yml", REMARK + "$1+1=3$")
    project.write("items/rem-a.yml", REMARK + "$1+1=2$")
    return project


def refuted_in(project, *arguments):
    claims = project.check(*arguments)["claims"]
    return [claim["file"] for claim in claims if claim["status"] == "refuted"]


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"mkdocs.yml": "plugins: {claimbook: {items: ./content/maths/}}"},
        {"mkdocs.yml": "plugins: {claimbook: {items: !ENV [NOT_SET_HERE, content/maths]}}"},
        {"mkdocs.yml": "plugins: {claimbook: {items: !ENV MATHS }}"},
        {"mkdocs.yml": "INHERIT: base.yml", "base.yml": SETTINGS},
        {"mkdocs.yml": "plugins: [claimbook]", "properdocs.yml": SETTINGS},
        {"mkdocs.yml": ("\ufeff" + SETTINGS.replace("\n", "\r\n")).encode()},
        {"mkdocs.yml": SETTINGS + "emoji: !!python/name:material.extensions.emoji.twemoji"},
    ],
)
def test_check_reads_the_option_however_it_is_written(site, files, monkeypatch):
    monkeypatch.setenv("MATHS", "content/maths")
    for path, text in files.items():
        site.write(path, text)
    assert refuted_in(site) == ["content/maths/rem-a.yml"]


@pytest.mark.parametrize("path", ["content/maths/rem-a.yml", "content/maths", "."])
def test_paths_lead_to_it_from_inside_and_outside_the_site(site, path):
    assert refuted_in(site, path) == ["content/maths/rem-a.yml"]
    name, site.root = site.root.name, site.root.parent
    assert refuted_in(site, f"{name}/{path}") == [f"{name}/content/maths/rem-a.yml"]


@pytest.mark.parametrize("command", ["check", "build"])
def test_the_command_line_wins_even_with_the_usual_name(site, command):
    assert site.run(command).exit_code == 1
    assert site.run(command, "--items", "items").exit_code == 0


def test_pages_are_checked_with_a_library_that_lies_beside_the_site(project):
    project.write("web/mkdocs.yml", "plugins: [claimbook: {items: ../maths}]")
    project.write("web/docs/index.md", "By [[rem-a]], $1+1=3$.")
    project.write("maths/rem-a.yml", REMARK + "$1+1=2$")
    project.root /= "web"
    assert project.rules() == project.rules("docs/index.md") == ["claim-refuted"]


def test_the_other_commands_use_it(site):
    site.write("content/maths/rem-a.yml", REMARK + "$n=4${let}, so $n+1=?$.")
    site.write("paper.tex", r"\begin{document}\begin{lemma}\label{b}B\end{lemma}\end{document}")
    decoy = site.read("items/rem-a.yml")
    assert site.run("eval", "--item", "rem-a", "2n").stdout == "8\n"
    for line in (
        "fix",
        "rename rem-a rem-b",
        "review rem-b --kind audit --actor model --verdict pass",
        "impact rem-b",
        "export rem-b --output b.tex",
        "new remark rem-c",
        "import latex paper.tex",
        "check --update-baseline",
    ):
        result = site.run(*line.split())
        assert "--items" not in result.output
        assert result.exit_code == 0 or line.startswith("check"), result.output
    assert "n+1=5" in site.read("b.tex")
    assert {"rem-b", "rem-c", "b", "_baseline"} <= {
        path.stem for path in (site.root / "content/maths").rglob("*.yml")
    }
    assert [path for path in site.files() if path.startswith("items/")] == ["items/rem-a.yml"]
    assert site.read("items/rem-a.yml") == decoy


def test_a_missing_library_is_named_and_init_starts_it(project):
    project.write("mkdocs.yml", SETTINGS)
    result = project.run("check")
    assert result.exit_code == 2
    assert "no library at content/maths" in result.output
    project.run("init")
    assert project.check()["summary"]["items"] == 2
    assert '"content/maths/**/*.yml"' in project.read(".vscode/settings.json")
    assert not (project.root / "items").exists()


def test_mkdocs_is_not_imported(site):
    command = [sys.executable, "-X", "importtime", "-m", "claimbook", "check"]
    done = subprocess.run(command, cwd=site.root, capture_output=True, text=True)
    assert "content/maths/rem-a.yml" in done.stdout
    assert "claimbook.cli.locating" in done.stderr
    assert "mkdocs" not in done.stderr
