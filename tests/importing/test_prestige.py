import subprocess
from pathlib import Path

import pytest
import yaml

CASES = yaml.safe_load((Path(__file__).parent / "prestige_cases.yml").read_bytes())


def source_item(kind="theorem", front="", body="## Statement\n\nS.\n", **_):
    return f"---\nkind: {kind}\ntitle: T\n{front}\n---\n\n{body}".encode()


def keys_of(project, path):
    return yaml.load(project.read(f"items/{path}"), yaml.BaseLoader)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def run(project):
    return project.run("import", "prestige", "src")


@pytest.fixture
def source(project):
    project.write("src/items/def-a.md", source_item("definition", body="A $\\iota(2)=1+1$."))
    return project


@pytest.mark.parametrize("name", CASES)
def test_case(source, name):
    case = CASES[name]
    source.write("src/items/x.md", source_item(**case))
    result = run(source)
    assert result.exit_code == 0
    item = keys_of(source, "x.yml")
    assert {key: item.get(key) for key in case["keys"]} == case["keys"]
    assert case["says"] in result.output if "says" in case else "x.md" not in result.output
    assert source.check()["summary"]["errors"] == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same_file(source, encoding):
    clean = source_item(**CASES["the older layout"])
    source.write("src/items/x.md", clean)
    source.write("src/items/y.md", clean.decode().replace("\n", "\r\n").encode(encoding))
    run(source)
    assert keys_of(source, "x.yml") == keys_of(source, "y.yml")


def test_iota_is_declared(source):
    run(source)
    assert [claim["status"] for claim in source.check()["claims"]] == ["confirmed"]


def test_pages_categories_and_pathways(source):
    page = "---\npage: {0}\ntitle: P\nitems: [def-a]\nexamples: []\n---\n\nAbout {0}.\n"
    for name in ("a", "b", "c"):
        source.write(f"src/library/algebra/{name}.md", page.format(name))
    source.write("src/library/algebra/_category.md", "---\ntitle: Algebra\nstatus: draft\n---\nOn.")
    parts = [{"title": "First", "pages": ["c", "a"]}, {"title": "Then", "pages": ["b"]}]
    source.write("src/library/algebra/_pathway.md", f"---\nparts: {parts}\n---\n## First\n\nWhy.")
    source.write("src/library/other/a.md", page.format("a"))
    source.write("src/library/other/_pathway.md", "---\nparts:\n  - pages: [other/a.md]\n---\n")
    assert "imported as `a-page`" in run(source).output
    assert keys_of(source, "algebra/_category.yml") == {
        "title": "Algebra",
        "summary": "On.\n\n- **First**: [[c]], [[a]]\n- **Then**: [[b]]\n",
        "order": ["c", "a", "b"],
        "extra": {"status": "draft", "pathway": {"parts": parts, "text": "## First\n\nWhy.\n"}},
    }
    assert keys_of(source, "algebra/b.yml")["summary"] == "About b.\n"
    assert keys_of(source, "other/_category.yml")["order"] == ["a-page"]
    assert source.check()["summary"]["errors"] == 0


def test_what_the_newer_layout_says_reaches_the_page(source):
    front = """\
provenance: {statement: literature-derived, proof: not-applicable}
proof_strategy: direct
requires: [def-a, p]
axiom_use: Choice, to pick a basis.
verification: {verified: {verdict: locally-reviewed, model: m}}
"""
    source.write("src/items/x.md", source_item("definition", front))
    source.write("src/library/c/p.md", "---\ntitle: P\nrequires: [x, y]\n---\n")
    source.write("src/library/d/x.md", "---\ntitle: Later\n---\n")
    assert (run(source).exit_code, source.run("build").exit_code) == (0, 0)
    item = keys_of(source, "x.yml")
    assert item["sections"]["Requires"] == "[[def-a]], [[p]]\n"
    assert item["extra"]["proof_strategy"] == "direct"
    page = source.read("site/items/x/index.html")
    assert ("Choice, to pick a basis." in page, "cb-proof" in page) == (True, False)
    assert "<q>Recorded as locally-reviewed.</q>" in page
    assert keys_of(source, "c/p.yml")["summary"] == "**Requires:** [[x-page]], y\n"


def test_other_programs_read_step_numbers_as_we_do(source):
    steps = "".join(f"1.{number} So. [step 1.1]\n\n" for number in range(2, 11))
    source.write("src/items/x.md", source_item(body=f"S.\n\n## Proof\n\n1.1 A. [given]\n\n{steps}"))
    run(source)
    source.run("init", "new")
    source.run("new", "lemma", "y")
    for path, count in [
        ("items/x.yml", 10),
        ("items/y.yml", 1),
        ("new/items/ex-loaded-die.yml", 2),
    ]:
        steps = yaml.safe_load(source.read(path))["steps"]
        words = [*steps, *(cited for step in steps.values() for cited in step["by"])]
        assert (len(steps), set(map(type, words))) == (count, {str})


def test_a_second_run_touches_nothing(source):
    run(source)
    file = source.root / "items/def-a.yml"
    before = source.files(), file.stat().st_ino
    assert "2 unchanged" in run(source).output
    assert (source.files(), file.stat().st_ino) == before


def test_a_changed_source_updates_only_files_that_were_not_edited(source):
    source.write("src/items/b.md", source_item())
    run(source)
    source.replace("items/b.yml", "S.", "Mine.")
    edited = source.read("items/b.yml")
    for name in ("def-a", "b"):
        source.write(f"src/items/{name}.md", source_item(body="New."))
    result = run(source)
    assert result.exit_code == 0
    assert "b.yml: kept, with your edits; its source has changed" in result.output
    assert source.read("items/b.yml") == edited
    assert keys_of(source, "def-a.yml")["statement"] == "New.\n"


def test_moved_and_renamed_files_are_not_imported_again(source):
    source.write("src/items/b.md", source_item())
    run(source)
    (source.root / "items/sub").mkdir()
    (source.root / "items/b.yml").rename(source.root / "items/sub/b.yaml")
    assert source.run("rename", "def-a", "def-new").exit_code == 0
    before = source.files()
    run(source)
    assert source.files() == before


def test_the_users_own_files_stay(source):
    source.write("items/_library.yml", "title: Mine\n")
    source.write("items/own/DEF-A.yml", "kind: remark\ntitle: Mine\nstatement: Mine.\n")
    before = source.files()
    assert "\\iota(n): n" in run(source).output
    assert source.files() == before


@pytest.mark.parametrize(
    "content",
    [
        b"No front matter.",
        b"---\ndeps: [a\n---\n",
        b"---\n- a list\n---\n",
        b"---\ntitle: caf\xe9\n---\n",
        b"---\na: " + b"[" * 100_000 + b"\n---\n",
        b"---\na: &a [*a]\n---\n",
        b"---\n" + b"x" * 3_000_000,
    ],
    ids=lambda content: repr(content[:20]),
)
def test_a_malformed_file_is_named_and_the_rest_go_on(source, content):
    source.write("src/items/bad.md", content)
    result = run(source)
    assert result.exit_code == 1
    assert "bad.md: left out" in result.output
    assert names(source.root / "items") == ["_library.yml", "def-a.yml"]


def test_nothing_is_read_or_written_outside_its_folder(source):
    source.write("outside/secret.md", source_item())
    (source.root / "src/items/link.md").symlink_to(source.root / "outside/secret.md")
    source.write("src/items/_baseline.md", source_item())
    source.write("src/library/away/p.md", "---\ntitle: P\n---\n")
    (source.root / "items").mkdir()
    (source.root / "items/away").symlink_to(source.root / "outside")
    assert "3 left out" in run(source).output
    assert names(source.root / "outside") == ["secret.md"]
    assert names(source.root / "items") == ["_library.yml", "away", "def-a.yml"]


def test_a_folder_with_no_items_is_wrong_use(project):
    project.write("src/notes.txt", "")
    assert run(project).exit_code == 2
    assert not (project.root / "items").exists()


def test_a_killed_import_leaves_whole_files_and_the_next_one_finishes(source):
    for number in range(300):
        source.write(f"src/items/x{number}.md", source_item(**CASES["the older layout"]))
    with subprocess.Popen([*source.command, "import", "prestige", "src"], cwd=source.root) as child:
        while child.poll() is None and not (source.root / "items/x0.yml").exists():
            pass
        child.kill()
    left = {path: data for path, data in source.files().items() if path.endswith(".yml")}
    source.write("items/.0123456789abcdef.tmp", "half a fi")
    assert "kept" not in run(source).output
    assert left.items() <= source.files().items()
    assert len(names(source.root / "items")) == 302
