import os
import shutil
import subprocess
from pathlib import Path

import psutil
import pytest
import yaml

from importing.test_formalpedia import DISPROOF, PROOF

HERE = Path(__file__).parent
CASES = yaml.safe_load((HERE / "lean_cases.yml").read_bytes())
CODE = "theorem add_zero' (n : Nat) : n + 0 = n := by\n  sorry\n"


def lean_starts():
    """elan puts a `lean` on PATH even when it has no toolchain for it to run."""
    program = shutil.which("lean")
    return program and subprocess.run([program, "--version"], capture_output=True).returncode == 0


needs_lean = pytest.mark.skipif(
    os.environ.get("CLAIMBOOK_REQUIRE_TOOLS") != "1" and not lean_starts(),
    reason="there is no working `lean` on PATH",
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
def test_an_edit_while_lean_runs_is_kept_and_leaves_the_review_stale(project):
    edit = (
        'do let p := "items/thm.yml"; IO.FS.writeFile p ((← IO.FS.readFile p) ++ "remarks: R\\n")'
    )
    write_item(project, proof=f"theorem solution (n : Nat) : n + 0 = n := rfl\n#eval {edit}\n")
    assert project.run("lean").exit_code == 0
    assert "remarks: R" in project.read("items/thm.yml")
    assert "review-stale" in project.rules()


@pytest.fixture
def dump(project):
    """Formalpedia in small, built by Lake: `top` uses `low`, which ends in `sorry`."""

    def write(path, header, code):
        text = f"-- Prove2me | {header}\n\n{code}\n"
        project.write(f"src/envs/e/{path}.lean", text.encode())

    two = "import Definitions.Def_two\n"
    write("Definitions/Def_two", "D\n-- name : two\n-- status : Definition", "def two := 2")
    theorems = {
        "low": ("Proved", "two = 2", PROOF, "", "two = 2 := rfl"),
        "top": ("Proved", "2 = two", PROOF, "import Theorems.Thm_low\n", "2 = two := low.symm"),
        "odd": ("Disproved", "two = 3", DISPROOF, "", "¬ two = 3 := by decide"),
    }
    for name, (status, stated, accepted, imports, solved) in theorems.items():
        header = f"T\n-- name : {name}\n-- status : {status}"
        write(f"Theorems/Thm_{name}", header, f"{two}theorem {name} : {stated} := by sorry")
        header = f"solution 1 for {name}\n-- status : {accepted}"
        write(f"Solutions/Sol_{name}", header, f"{two}{imports}theorem solution : {solved}")
    libraries = '[[lean_lib]]\nname = "Definitions"\n[[lean_lib]]\nname = "Theorems"\n'
    project.write("src/envs/e/lakefile.toml", f'name = "dump"\n{libraries}')
    subprocess.run(
        ["lake", "build", "+Theorems.Thm_low"], cwd=project.root / "src/envs/e", check=True
    )
    assert project.run("import", "formalpedia", "src").exit_code == 0
    return {file.stem.split("-")[1]: file for file in project.root.glob("items/*/e/*.yml")}


@needs_lean
def test_an_imported_solution_passes_given_the_items_that_it_imports(project, dump):
    result = project.run("lean", "--project", "src/envs/e")
    assert (result.exit_code, "3 passed" in result.output) == (0, True), result.output
    notes = {name: reviews(project, dump[name])[0]["note"] for name in ("low", "top", "odd")}
    assert notes == {
        "low": "the kernel accepts low, with no axioms",
        "top": f"the kernel accepts top, given {dump['low'].stem}, with no axioms",
        "odd": "the kernel accepts the negation of odd, with no axioms",
    }
    project.run("build")
    pages = {name: project.read(f"site/items/{dump[name].stem}/index.html") for name in notes}
    assert [name for name in pages if "Lean, given what it rests on" in pages[name]] == ["top"]


@needs_lean
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("status: proved", "status: open"),
        ("low : two = 2", "low : 2 = 2"),
        ("import Definitions.Def_two", "def two := 3"),
    ],
)
def test_only_what_a_proved_item_states_is_given(project, dump, old, new):
    project.replace(dump["low"], old, new)
    result = project.run("lean", dump["top"].stem, "--project", "src/envs/e")
    assert (result.exit_code, "low rests on `sorry`" in result.output) == (1, True), result.output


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
