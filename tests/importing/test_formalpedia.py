import json
import re

import pytest
import yaml

PROOF, DISPROOF, SKETCH = "ACCEPTED   (prove)", "ACCEPTED   (disprove)", "SKETCH_ACCEPTED   (prove)"


def importing(names):
    return "".join(
        f"import {'Definitions.Def' if name.startswith('def') else 'Theorems.Thm'}_{name}\n"
        for name in names
    )


def theorem(project, name, status="Proved", imports=(), env="abc1234", **texts):
    slug = name.replace(".", "_")
    module = f"Definitions/Def_{slug}" if status == "Definition" else f"Theorems/Thm_{slug}"
    header = [
        f"Prove2me | {module.replace('/', '.')}",
        f"name    : {name}",
        f"status  : {status}",
        "author  : @Some Name (Bot)",
        "created : 2026-08-21T15:14:35.8649+00:00",
        "url     : https://example.org/theorems/1",
    ]
    for key, text in ({"statement": "It holds."} | texts).items():
        header += [f"{key}:", *(f"  {line}" for line in text.split("\n"))]
    comment = "".join(f"-- {line}".rstrip() + "\n" for line in header)
    code = f"{comment}\n{importing(imports)}\ntheorem {name} : True := by\n  sorry\n"
    project.write(f"src/envs/{env}/{module}.lean", code.encode())


def solution(project, name, number=1, status=PROOF, imports=()):
    code = (
        f"-- Prove2me | solution {number} for {name}\n-- status  : {status}\n"
        "-- author  : @Solver\n-- url     : https://example.org/solutions/1\n"
        "-- note    : A first line,\n--           and a second.\n\n"
        f"{importing(imports)}theorem solution : True := trivial -- number {number}\n"
    )
    ending = f"_{number}" if number > 1 else ""
    slug = name.replace(".", "_")
    project.write(f"src/envs/abc1234/Solutions/Sol_{slug}{ending}.lean", code.encode())


def imported(project, *options, exit_code=0):
    """The items by Lean name, with names for ids, once they are seen to check with no error."""
    result = project.run("import", "formalpedia", "src", *options)
    assert result.exit_code == exit_code, result.output
    assert [d for d in project.check()["diagnostics"] if d["severity"] == "error"] == []
    files = (project.root / "items").rglob("*.yml")
    items = {file.stem: yaml.load(file.read_bytes(), yaml.BaseLoader) for file in files}
    for item in items.values():
        for key in ("deps", "mentions"):
            item[key] = [items[name]["formal"]["name"] for name in item.get(key, [])]
    return {item["formal"]["name"]: item for item in items.values()}


def test_everything_of_a_theorem_is_kept(project):
    listed = {"dir": "envs/abc1234", "mathlib_rev": "abc1234def", "toolchain": "lean4:v4.30.0"}
    project.write("src/MANIFEST.json", json.dumps({"environments": [listed]}))
    theorem(project, "def_parity", "Definition")
    statement = (
        "If $n$ is odd then $$n^2\\equiv1\\pmod8$$\n\nstatus: plain\n```lean\n  [[a]] $\n```"
    )
    texts = {"title": "Odd -- $8$", "statement": statement, "source": "See https://example.org/b."}
    theorem(project, "Parity.odd_sq", imports=["def_parity"], **texts)
    solution(project, "Parity.odd_sq")
    items = imported(project)
    item = items["Parity.odd_sq"]
    assert items["def_parity"]["kind"] == "definition"
    assert (item["title"], item["statement"]) == (texts["title"], statement + "\n")
    assert (item["authors"], item["date"]) == (["Some Name (Bot)"], "2026-08-21")
    assert item["deps"] == ["def_parity"]
    assert item["formal"] == {
        "name": "Parity.odd_sq",
        "status": "proved",
        "url": "https://example.org/theorems/1",
        "toolchain": "lean4:v4.30.0",
        "mathlib": "abc1234def",
        "preamble": "import Definitions.Def_def_parity\n",
        "code": "theorem Parity.odd_sq : True := by\n  sorry\n",
        "proof": "theorem solution : True := trivial -- number 1\n",
    }
    cited, _, solved = item["sources"]
    assert cited["url"] == "https://example.org/b"
    assert "by Solver" in solved["title"]
    assert solved["license"] == "Apache-2.0"
    assert item["extra"]["solutions"][0]["note"] == "A first line,\nand a second."
    assert "reviews" not in item
    assert "provenance" not in item
    before = project.files()
    imported(project)
    assert project.files() == before


@pytest.mark.parametrize(
    ("status", "accepted", "heading"),
    [
        ("Open", SKETCH, "a sketch, not a proof"),
        ("Proved", SKETCH, "a sketch, not a proof"),
        ("Proved", DISPROOF, "a disproof"),
        ("Proved", "PENDING", "not accepted"),
    ],
)
def test_only_a_proof_is_shown_as_one(project, status, accepted, heading):
    theorem(project, "a", status)
    solution(project, "a", status=accepted)
    item = imported(project)["a"]
    assert "proof" not in item["formal"]
    assert list(item["sections"]) == [f"Solution 1: {heading}"]


def test_the_disproof_of_a_disproved_theorem_is_there_for_lean_to_check(project):
    theorem(project, "a", "Disproved")
    solution(project, "a", status=DISPROOF)
    item = imported(project)["a"]
    assert ("number 1" in item["formal"]["proof"], "sections" in item) == (True, False)


def test_links_to_the_dumps_own_pages_lead_to_items(project):
    statement = "By [the $[0,1]$ case](thm.html#N.b), [c](thm.html#absent), `[d](thm.html#N.b)`."
    theorem(project, "a", statement=statement)
    theorem(project, "N.b")
    assert imported(project)["a"]["mentions"] == ["N.b"]
    project.run("build")
    [page] = project.root.glob("site/items/thm-a-*/index.html")
    assert re.search(r'By <a [^>]*href="../../items/thm-n-b-\w+/"[^>]*>the ', page.read_text())
    assert ", c, <code>[d](thm.html#N.b)</code>" in page.read_text()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"One.\n\nTwo,\nunless $a\neq\nu$.\n", "One.\n\nTwo,\nunless $a\\neq\\nu$."),
        (r"$$\nx\\n\n$$", "$$\nx\\\\n\n$$"),
        (r"See `a\nb`.\n```lean\nc\n```", "See `a\\nb`.\n```lean\nc\n```"),
        (r"$\norm{x}$", r"`$\norm{x}$`"),
    ],
)
def test_a_typed_line_break_becomes_one(project, typed, meant):
    theorem(project, "a", statement=typed)
    assert imported(project)["a"]["statement"] == meant + "\n"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("``Chains'' and ``Euler's walks'', `Mixing'", "“Chains” and “Euler's walks”, ‘Mixing’"),
        ("Mathlib's `add_zero'`", "Mathlib's `add_zero'`"),
    ],
)
def test_tex_quotes_in_a_source_become_real_ones(project, typed, meant):
    theorem(project, "a", source=typed)
    assert imported(project)["a"]["sources"][0]["title"] == meant


def test_a_proved_theorem_does_not_rest_on_what_an_earlier_sketch_did(project):
    theorem(project, "a")
    theorem(project, "b", "Open")
    solution(project, "a", 1, SKETCH, ["b"])
    solution(project, "a", 2)
    item = imported(project)["a"]
    assert "number 2" in item["formal"]["proof"]
    assert (item["deps"], item["mentions"]) == ([], ["b"])


def test_a_loop_is_cut_at_a_further_solution(project):
    for name in "ab":
        theorem(project, name)
    solution(project, "a", imports=["a", "b"])
    solution(project, "b")
    solution(project, "b", 2, imports=["a"])
    items = imported(project)
    assert (items["a"]["deps"], items["b"]["deps"], items["b"]["mentions"]) == (["b"], [], ["a"])


def test_solutions_that_import_only_each_other(project):
    for name, other in ("ab", "ba"):
        theorem(project, name)
        solution(project, name, imports=[other])
    assert sorted(len(item["deps"]) for item in imported(project).values()) == [0, 1]


def test_a_solution_belongs_to_the_theorem_that_its_header_names(project):
    for name in ("a", "a_2"):
        theorem(project, name)
    solution(project, "a_2")
    items = imported(project)
    assert ("proof" in items["a"]["formal"], "proof" in items["a_2"]["formal"]) == (False, True)


def test_ids_are_distinct_whatever_the_case_script_or_environment(project):
    for name in ("ab", "AB", "α", "β"):
        theorem(project, name)
    theorem(project, "ab", env="fff0000")
    imported(project)
    assert len({file.name.lower() for file in (project.root / "items").rglob("*.yml")}) == 5


def test_a_root_brings_what_it_rests_on_and_a_whole_import_adds_the_rest(project):
    theorem(project, "N.top", imports=["def_d", "absent"])
    solution(project, "N.top", imports=["low"])
    for name, status in [("def_d", "Definition"), ("low", "Open"), ("apart", "Open")]:
        theorem(project, name, status)
    theorem(project, "other", env="fff0000")
    items = imported(project, "--root", "N.top")
    assert sorted(items) == ["N.top", "def_d", "low"]
    assert items["N.top"]["extra"]["missing_imports"] == ["Theorems.Thm_absent"]
    before = project.files()
    assert len(imported(project, "--env", "abc1234")) == 4
    assert before.items() <= project.files().items()
    for option in ("--root", "--env"):
        assert project.run("import", "formalpedia", "src", option, "../none").exit_code == 2


@pytest.mark.parametrize(
    "text",
    [
        "The ring R[[x]], the list [[1, 2], [3]] and [[a|b]].",
        "By [H1] and [A1, A2], in step 1.2.",
        "It costs $ and \\( more $$",
        "$x${n}, $y${= 3}, [a]{check b} and {for all}.",
        "$\\nosuchmacro{x}$ and $$\\frac{1\n\n$$ and $`\\oops$",
        "$\x08eta$ and \x00",
        "{for",
        "$" + "(" * 70 + "x$",
        "",
    ],
)
def test_odd_markdown_checks_with_no_error(project, text):
    theorem(project, "a", title=text, statement=text, source=text)
    imported(project)
    assert "step-link-unknown" not in project.rules()


def test_a_disproved_statement_may_hold_false_numbers(project):
    theorem(project, "a", "Disproved", title="$2+2=5$", statement="$1+1=3=2+2$, $1+1=2$.")
    item = imported(project)["a"]
    assert item["title"] == "$2+2=5${false}"
    assert item["statement"] == "$1+1=3=2+2${skip the theorem is disproved}, $1+1=2$.\n"


def test_malformed_files_are_named_and_the_rest_go_on(project):
    theorem(project, "good", imports=["bad"])
    theorem(project, "odd", "Unheard")
    project.write("src/envs/abc1234/Theorems/Thm_bad.lean", "theorem bad : True := sorry")
    project.write("src/envs/abc1234/Solutions/Sol_good.lean", b"\xff")
    project.write("src/MANIFEST.json", "{")
    assert list(imported(project, exit_code=1)) == ["good"]
    output = project.run("import", "formalpedia", "src").output
    for name in ("Thm_bad.lean", "Thm_odd.lean", "Sol_good.lean", "MANIFEST.json"):
        assert f"{name}: left out" in output
