"""init, new, rename and the baseline."""

import json
import os
import shutil
import subprocess

import jsonschema
import pytest
import yaml

EXAMPLE = "items/ex-uneven-proposal.yml"


def test_init_passes_builds_and_overwrites_nothing(project):
    project.write(".gitignore", "mine")
    assert project.run("init", ".").exit_code == 0
    assert project.run("check", "--strict").exit_code == 0
    assert project.run("build").exit_code == 0
    assert "ex-loaded-die" in project.read("site/library/averages/index.html")
    before = project.files()
    project.run("init", ".")
    assert project.files() == before
    assert project.read(".gitignore") == "mine"


@pytest.mark.parametrize("source", [(), ("--source", "git+https://example.org/c.git@v1#x")])
def test_the_workflow_passes_actionlint(project, source):
    if not shutil.which("actionlint") and not os.environ.get("CLAIMBOOK_REQUIRE_TOOLS"):
        pytest.skip("actionlint is not on PATH")
    project.run("init", ".", *source)
    subprocess.run(["actionlint", ".github/workflows/claimbook.yml"], cwd=project.root, check=True)


def test_the_shipped_files_follow_the_schema(project):
    schema = json.loads(project.run("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    files = list(project.copy("shipped").root.rglob("*.yml"))
    assert len(files) > 20
    for file in files:
        document = json.loads(json.dumps(yaml.safe_load(file.read_bytes()), default=str))
        validator.validate(document)
    for wrong in (
        {"kind": "lemna"},
        {"kind": "page"},
        {"statment": "s"},
        {"steps": {"1": {"by": []}}},
    ):
        assert not validator.is_valid({"kind": "lemma", "title": "t", "statement": "s"} | wrong)


def test_new_like_another_item(project):
    project.copy("worked")
    result = project.run(
        "new", "example", "ex-two", "--page", "kernels", "--like", "ex-uneven-proposal"
    )
    assert result.exit_code == 0
    new, old = (yaml.safe_load(project.read(path)) for path in ("items/ex-two.yml", EXAMPLE))
    assert all(new[key] == old[key] for key in ("facts", "inputs", "states"))
    assert "examples: [ex-uneven-proposal, ex-two]" in project.read("items/kernels.yml")
    assert project.rules() == ["provenance-missing"]


def test_new_in_a_folder(project):
    assert project.copy("worked").run("new", "page", "p", "--folder", "../out").exit_code == 2
    assert project.run("new", "page", "p", "--folder", "a/b").stdout == "items/a/b/p.yml\n"


@pytest.mark.parametrize("kind", ["page", "definition", "theorem", "example"])
def test_a_new_file_has_no_error(project, kind):
    assert project.copy("worked").run("new", kind, "fresh").exit_code == 0
    assert project.run("check").exit_code == 0


@pytest.mark.parametrize(
    "name", ["../out", "a/b", ".hidden", "_library", "LEM-acceptance", "kernels"]
)
@pytest.mark.parametrize("command", [("new", "lemma"), ("rename", "alg-kernel")])
def test_an_unfit_id_is_refused(project, command, name):
    before = project.copy("worked").files()
    assert project.run(*command, name).exit_code == 2
    assert project.files() == before


def test_rename_changes_the_id_and_nothing_else(project):
    project.copy("worked").write(
        "items/z.yml",
        b"kind: remark\r\ntitle: '[[lem-acceptance|it''s]]'  # lem-acceptance\r\n"
        b"statement: '`[[lem-acceptance]]` [[ lem-acceptance ]]'\r\n"
        b"mentions: a-b, lem-acceptance\r\n",
    )
    before = project.files()
    assert project.run("rename", "lem-acceptance", "lem-ratio").exit_code == 0
    after = project.files()
    moved = after.pop("items/lem-ratio.yml")
    assert moved == before.pop("items/lem-acceptance.yml") + b"aliases: [lem-acceptance]\n"
    assert {p: data.replace(b"lem-ratio", b"lem-acceptance") for p, data in after.items()} == before
    assert [data.count(b"lem-acceptance") for data in after.values()] == [0, 0, 0, 2]
    project.run("rename", "lem-ratio", "lem-acceptance")
    assert project.read("items/lem-acceptance.yml").endswith("aliases: [lem-ratio]\n")


@pytest.mark.parametrize(
    "command",
    [
        ("rename", "lem-acceptance", "lem-ratio"),
        (
            "review",
            "alg-kernel",
            "ex-uneven-proposal",
            "--kind=audit",
            "--actor=human",
            "--verdict=pass",
        ),
        ("fix",),
    ],
)
def test_a_full_disk_changes_nothing(project, command):
    resource = pytest.importorskip("resource")
    project.copy("worked").replace(EXAMPLE, "=4/9", "=?")
    before = project.files()
    result = subprocess.run(
        [*project.command, *command],
        cwd=project.root,
        # Room for the small files, and not for the example.
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (1, f"Error: {EXAMPLE}: File too large\n")
    assert project.files() == before


@pytest.fixture
def baselined(project):
    project.copy("worked").replace(EXAMPLE, "=4/9", "=5/9")
    project.replace("items/lem-acceptance.yml", "ai-adapted", "ai-generated")
    assert project.run("check", "--update-baseline").exit_code == 0
    return project


def test_baselined_findings_stop_failing_and_keep_their_status(baselined):
    baselined.replace(EXAMPLE, "kind:", "# Lines move.\nkind:")
    baselined.run("rename", "ex-uneven-proposal", "ex-new")
    baselined.run("rename", "lem-acceptance", "lem-new")
    assert baselined.run("check", "--strict").exit_code == 0
    assert baselined.check()["summary"]["refuted"] == 1


def test_a_new_finding_fails_and_a_mended_one_is_reported(baselined):
    baselined.replace(EXAMPLE, "=5/9", "=7/9")
    assert baselined.rules() == ["baseline-stale", "claim-refuted"]


def test_an_unreadable_file_is_not_accepted_and_keeps_its_entries(baselined):
    before = baselined.read("items/_baseline.yml")
    baselined.replace(EXAMPLE, "kind:", "kind: [")
    assert baselined.run("check", "--update-baseline").exit_code == 1
    assert baselined.read("items/_baseline.yml") == before


def test_updating_for_one_file_keeps_the_others(baselined):
    before = baselined.read("items/_baseline.yml")
    assert baselined.run("check", "--update-baseline", "items/alg-kernel.yml").exit_code == 0
    assert baselined.read("items/_baseline.yml") == before


def test_the_baseline_keeps_comments_while_their_entries_last(baselined):
    baselined.replace(
        "items/_baseline.yml", "  claim-refuted:", "  # Ask the author.\n  claim-refuted:  # soon"
    )
    baselined.run("check", "--update-baseline")
    assert "# Ask the author.\n# soon\n  claim-refuted:\n" in baselined.read("items/_baseline.yml")


def test_an_accepted_loop_survives_a_rename_and_hides_no_new_one(project):
    for name, deps in {"a": "b", "b": "a", "c": "b"}.items():
        project.write(f"items/{name}.yml", f"kind: remark\ntitle: t\nstatement: s\ndeps: [{deps}]")
    project.run("check", "--update-baseline")
    project.run("rename", "a", "z")
    assert project.rules() == []
    project.replace("items/b.yml", "[z]", "[z, c]")
    assert "dependency-cycle" in project.rules()


def test_new_copies_yaml_aliases_whole_or_not_at_all(project):
    head = "kind: example\nstatement: s\n"
    project.write("items/a.yml", head + "title: t\ninputs:\n  p: &x 1/4\n  q: *x\n")
    project.write("items/b.yml", head + "title: &x t\ninputs:\n  q: *x\n")
    assert project.run("new", "example", "c", "--like", "a").exit_code == 0
    assert yaml.safe_load(project.read("items/c.yml"))["inputs"] == {"p": "1/4", "q": "1/4"}
    assert project.run("new", "example", "d", "--like", "b").exit_code == 2
