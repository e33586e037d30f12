import json

import pytest
import yaml

from claimbook.checking.digest import digest
from claimbook.checking.first_digest import first_digest
from claimbook.reading.library import load

EXAMPLE, LEMMA = "items/ex-uneven-proposal.yml", "items/lem-acceptance.yml"
JUDGE = ("--kind", "judge", "--actor", "model", "--verdict", "pass", "--by", "a model")


def states(project):
    return {each["id"]: [r["state"] for r in each["reviews"]] for each in project.check()["items"]}


@pytest.fixture
def reviewed(project):
    project.copy("worked").write(
        "items/_library.yml", r"macros: {\half: 1/2, \unused: x, \mass: t}"
    )
    project.replace(LEMMA, "For a target", r"For $\mass$, a target")
    project.replace(EXAMPLE, "$Q(1,0)=1/2$", r"$Q(1,0)=\half$")
    assert project.run("review", "ex-uneven-proposal", *JUDGE).exit_code == 0
    return project


@pytest.mark.parametrize(
    ("path", "old", "new", "state"),
    [
        (EXAMPLE, "Take", "Choose", "stale"),
        (EXAMPLE, "(3/5, 2/5)", "(6/10, 2/5)", "stale"),
        (EXAMPLE, "[2.1, algebra]", "[1.1, 2.1, algebra]", "stale"),
        (EXAMPLE, "  and it is", "\n      and it is", "stale"),
        ("items/_library.yml", ": t}", ": u}", "stale"),
        (LEMMA, "is accepted", "is taken", "stale"),
        (LEMMA, "1-\\alpha(x,y)", "-\\alpha(x,y)+1", "stale"),
        ("items/_library.yml", "1/2", "2/4", "stale"),
        ("items/_library.yml", ": x", ": y", "current"),
        (LEMMA, "title: The", "tags: [chains]\ntitle: An", "current"),
        (LEMMA, "defines:", "defines:\n  \\zeta: 1", "current"),
        (EXAMPLE, "statement: |", "status: draft  # for now\nstatement: >", "current"),
        (EXAMPLE, "[F1, given]", "given, F1", "current"),
        (EXAMPLE, "a switch with", "a switch\n  with", "current"),
    ],
)
def test_what_makes_a_review_stale(reviewed, path, old, new, state):
    reviewed.replace(path, old, new)
    assert states(reviewed)["ex-uneven-proposal"] == [state]


def test_renaming_what_it_rests_on_keeps_a_review_current(reviewed):
    reviewed.run("rename", "lem-acceptance", "lem-ratio")
    reviewed.run("rename", "ex-uneven-proposal", "ex-new")
    assert states(reviewed)["ex-new"] == ["current"]


def test_a_second_review_replaces_the_stale_one_and_erases_nothing(reviewed):
    reviewed.replace(EXAMPLE, "Take", "Choose")
    before = reviewed.read(EXAMPLE)
    for _ in range(2):
        reviewed.run("review", "ex-uneven-proposal", *JUDGE)
    assert reviewed.read(EXAMPLE).startswith(before)
    assert reviewed.read(EXAMPLE).count("digest") == 2
    assert reviewed.run("check", "--strict").exit_code == 0


def test_stored_digests_keep_their_value(project):
    """Users' files hold digests: if this fails, every review they recorded has gone stale."""
    library = load(project.copy("worked").root / "items")
    item = library.items["ex-uneven-proposal"]
    assert first_digest(item, library) == "sha256:0ecdbcb4050989d87f742ca17fdfbbb7"
    assert digest(item, library) == "v2:4df47de8c690f26abeb007b5acd6770d"


@pytest.mark.parametrize("note", ["a\x7f", "\udcff", "\x1b[2J"])
def test_a_note_with_control_characters_is_refused(reviewed, note):
    assert reviewed.run("review", "alg-kernel", *JUDGE, "--note", note).exit_code == 2


HEAD = "# Top\nkind: remark\ntitle: t\n"
OLD = "kind: audit, actor: human, verdict: pass"
LAYOUTS = {
    "no key": HEAD + "statement: |\n  s\n# End\n",
    "no last line end": HEAD + "statement: s  # End",
    "closing dashes": "---\n" + HEAD + "statement: s  # End\n---\n",
    "empty": HEAD + "reviews:  # End\nstatement: s\n",
    "empty list": HEAD + "reviews: []  # End\nstatement: s\n",
    "flow": HEAD + f"reviews: [{{{OLD}}}]  # End\nstatement: s\n",
    "one flow mapping": HEAD + f"reviews: {{{OLD}}}  # End\nstatement: s\n",
    "unindented": HEAD + f"reviews:\n- {{{OLD}}}  # End\nstatement: s\n",
    "block": HEAD
    + "reviews:\n    - kind: audit\n      actor: human\n      verdict: pass\n"
    + "      note: |\n        n\n\n# End\nstatement: s\n",
    "one block mapping": HEAD
    + "reviews:\n  kind: audit\n  actor: human\n  verdict: pass  # End\nstatement: s\n",
    "json": "# Top\n"
    + json.dumps({"kind": "remark", "title": "t", "statement": "s"}, indent=1)
    + "# End",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_any_layout_is_kept(project, layout, encoding, line_end):
    before = LAYOUTS[layout].replace("}# End", "} # End").replace("\n", line_end)
    file = project.write("items/a.yml", before.encode(encoding))
    note = "it's fine: #1,\n[really]"
    assert project.run("review", "a", *JUDGE, "--note", note).exit_code == 0
    after = file.read_bytes().decode(encoding)
    assert "# Top" in after
    assert "# End" in after
    assert after.count("\n") == after.count(line_end)
    old, new = (next(yaml.safe_load_all(text)) for text in (before, after))
    *earlier, last = new.pop("reviews")
    assert earlier in (kept := old.pop("reviews", None) or [], [kept])
    assert (new, last["note"], states(project)["a"][-1]) == (old, note, "current")


@pytest.mark.parametrize(
    ("by", "verdicts"), [((), ["fail", "pass"]), (("--by", "one reviewer"), ["pass"])]
)
def test_only_a_named_reviewer_withdraws_a_fail(reviewed, by, verdicts):
    def audit(verdict):
        reviewed.run("review", "alg-kernel", "--kind=audit", "--actor=human", verdict, *by)
        reviews = reviewed.check("items/alg-kernel.yml")["items"][0]["reviews"]
        return [review["verdict"] for review in reviews]

    assert audit("--verdict=fail") == ["fail"]
    assert audit("--verdict=pass") == verdicts
    assert ("review-failed" in reviewed.rules()) == ("fail" in verdicts)
    reviewed.replace("items/alg-kernel.yml", "title: ", "title: Mended ")
    assert audit("--verdict=pass") == ["pass"]
