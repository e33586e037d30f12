import os
import shutil
import subprocess
from pathlib import Path

import psutil
import pytest
import yaml

HERE = Path(__file__).parent
CASES = yaml.safe_load((HERE / "lean_cases.yml").read_bytes())
CODE = "theorem add_zero' (n : Nat) : n + 0 = n := by\n  sorry\n"

needs_lean = pytest.mark.skipif(
    not shutil.which("lean") and os.environ.get("CLAIMBOOK_REQUIRE_TOOLS") != "1",
    reason="there is no `lean` on PATH",
)


def write_item(project, **formal):
    item = {"kind": "theorem", "title": "T", "statement": "S", "formal": {"code": CODE} | formal}
    project.write("items/thm.yml", yaml.safe_dump(item, allow_unicode=True).encode())


def reviews(project, path="items/thm.yml"):
    return yaml.safe_load(project.read(path)).get("reviews", [])


@needs_lean
@pytest.mark.parametrize("case", CASES["passes"])
def test_passes(project, case):
    write_item(project, **CASES["passes"][case])
    result = project.run("lean")
    assert result.exit_code == 0, result.output
    assert [review["verdict"] for review in reviews(project)] == ["pass"]


@needs_lean
@pytest.mark.parametrize("case", CASES["fails"])
def test_fails(project, case):
    formal = dict(CASES["fails"][case])
    says = formal.pop("says")
    write_item(project, **formal)
    result = project.run("lean", "thm")
    assert result.exit_code == 1, result.output
    assert says in result.output
    assert [review["verdict"] for review in reviews(project)] == ["fail"]


@needs_lean
def test_the_stamp_is_current_until_an_edit(project):
    write_item(project, proof="by simp", status="proved")
    project.run("lean")
    [review] = reviews(project)
    assert (review["kind"], review["actor"]) == ("lean", "tool")
    assert review["by"].startswith("Lean 4.")
    assert "review-stale" not in project.rules()
    stamped = project.read("items/thm.yml")
    for old, new in [("n + 0", "n + 1"), ("by simp", "by sorry"), ("proved", "disproved")]:
        project.write("items/thm.yml", stamped.replace(old, new, 1).encode())
        assert "review-stale" in project.rules(), new


@needs_lean
def test_the_time_limit_ends_every_process(project):
    pid_file = project.root / "pid"
    proof = f"""
        theorem solution : True := trivial
        #eval do
          let child ← IO.Process.spawn {{ cmd := "sleep", args := #["600"], setsid := true }}
          IO.FS.writeFile "{pid_file}" (toString child.pid)
          IO.sleep 600000
    """
    write_item(project, proof=proof)
    result = project.run("lean", "--timeout", "15")
    assert result.exit_code == 1
    assert "did not finish in 15 seconds" in result.output
    assert not reviews(project)
    pid = int(pid_file.read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


@needs_lean
def test_a_lake_project_lends_its_modules_and_their_sorries_count(project):
    project.write("lake/lakefile.toml", 'name = "own"\n[[lean_lib]]\nname = "Own"\n')
    project.write("lake/Own.lean", "def two := 2\ntheorem pending : two = 3 := sorry\n")
    subprocess.run(["lake", "build", "Own"], cwd=project.root / "lake", check=True)
    write_item(project, preamble="import Own", code="theorem t : two = 2 := sorry", proof="by rfl")
    result = project.run("lean")
    assert (result.exit_code, reviews(project)) == (1, [])
    assert "--project" in result.output
    assert project.run("lean", "--project", "lake").exit_code == 0
    write_item(project, preamble="import Own", code="theorem t : two = 3 := sorry", proof="pending")
    assert "pending rests on `sorry`" in project.run("lean", "--project", "lake").output


@needs_lean
def test_a_statement_with_no_proof_does_not_pass(project):
    write_item(project, status="open")
    assert project.run("lean").exit_code == 1
    assert "no `formal.proof`" in project.run("lean", "thm").output
    assert not reviews(project)


@needs_lean
def test_the_shipped_proof_passes(project):
    result = project.copy("shipped").run("lean", "thm-metropolis")
    assert result.exit_code == 0, result.output
    assert "thm-metropolis: passed" in result.output


def test_without_lean_it_says_how_to_get_it(project, monkeypatch):
    write_item(project, proof="rfl")
    monkeypatch.setenv("PATH", str(project.root))
    result = project.run("lean")
    assert result.exit_code == 2
    assert "elan" in result.output
    assert not reviews(project)
