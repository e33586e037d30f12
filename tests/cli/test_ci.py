"""The pre-commit hook, and what the workflow runs on GitHub."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

REPOSITORY = Path(__file__).parents[2]
WRONG = "kind: remark\ntitle: t\nprovenance: {statement: human}\nstatement: So $1+1<0$.\n"


@pytest.fixture
def git(project, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.org")

    def run(*arguments):
        return subprocess.run(["git", *arguments], cwd=project.root, capture_output=True, text=True)

    run("init", "-q")
    return run


def test_the_hook_stops_a_commit_that_only_deletes_an_item(project, git, monkeypatch):
    hook, _ = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_bytes())
    # The hook as it is shipped, but with the claimbook that is installed here.
    settings = {"repos": [{"repo": "local", "hooks": [hook | {"language": "system"}]}]}
    project.copy("worked").write(".pre-commit-config.yaml", yaml.safe_dump(settings))
    monkeypatch.setenv("PRE_COMMIT_HOME", str(project.root / ".git/pre-commit"))
    subprocess.run(["pre-commit", "install"], cwd=project.root, check=True)
    git("add", ".")
    assert git("commit", "-m", "Start").returncode == 0
    git("rm", "items/lem-acceptance.yml")
    result = git("commit", "-m", "Delete")
    assert (result.returncode, "lem-acceptance" in result.stderr) == (1, True)


@pytest.mark.skipif(os.name != "posix", reason="runs the steps with bash")
def test_the_workflows_steps_work_in_a_subfolder(project, git):
    assert "move" in project.run("init", "my notes").output
    workflow = yaml.safe_load(project.read("my notes/.github/workflows/claimbook.yml"))
    steps = [s for s in workflow["jobs"]["build"]["steps"] if "working-directory" in s]
    given = {"PAGES_URL": "https://example.org/repo", "GITHUB_STEP_SUMMARY": project.root / "sum"}

    def run(step):
        return subprocess.run(
            ["bash", "-ec", step["run"]],
            cwd=project.root / workflow["env"]["PROJECT"],
            env=os.environ | given,
            capture_output=True,
            text=True,
        )

    assert [run(step).returncode for step in steps] == [0, 0]
    assert 'href="/repo/assets/' in project.read("my notes/site/404.html")
    for number in range(12):
        project.write(f"my notes/items/a{number}.yml", WRONG)
    assert run(steps[0]).stdout.startswith("::error file=my notes/items/a0.yml,line=4,")
    summary = project.read("sum")
    assert summary.count("error[claim-refuted]") == 12
    assert "my notes/items/a11.yml:4" in summary
    assert "1+1&lt;0 is false" in summary


def test_a_summary_stays_within_githubs_limit(project, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(project.write("sum", "x" * 999_000)))
    for number in range(12):
        project.write(f"items/a{number}.yml", WRONG)
    project.run("check", "--format", "github")
    summary = project.read("sum")
    assert f"The log has {12 - summary.count('claim-refuted')} more findings." in summary
    assert len(summary) < 2**20


def test_the_documents_hook_stops_a_wrong_number_in_notes(project, git, monkeypatch):
    _, hook = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_bytes())
    settings = {"repos": [{"repo": "local", "hooks": [hook | {"language": "system"}]}]}
    project.write(".pre-commit-config.yaml", yaml.safe_dump(settings))
    monkeypatch.setenv("PRE_COMMIT_HOME", str(project.root / ".git/pre-commit"))
    subprocess.run(["pre-commit", "install"], cwd=project.root, check=True)
    project.write("my notes.Rmd", "So $2+2=5$.")
    git("add", ".")
    result = git("commit", "-m", "Start")
    assert (result.returncode, "my notes.Rmd:1:4" in result.stderr) == (1, True)
