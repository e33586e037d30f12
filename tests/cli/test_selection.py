"""Commands about a few items parse only some files. They answer as if they had parsed them all."""

import json
import random

import pytest
import yaml

from claimbook.reading import selection

NAMES = ["a", "ab", "lem-b", "Def-C", "é", "it's", "e"]
OLD_NAMES = ["old", "Older", "né", "a"]


def spelled_with_escapes(content):
    return json.dumps(content).replace("l", r"\u006c").replace("a", r"\x61").encode()


WAYS_TO_SAVE = [
    *[lambda content: yaml.safe_dump(content, allow_unicode=True).encode()] * 3,
    lambda content: yaml.safe_dump(content, default_style='"', width=10).encode(),
    lambda content: yaml.safe_dump(content, allow_unicode=True).encode("utf-16"),
    lambda content: json.dumps(content).encode(),
    spelled_with_escapes,
]


@pytest.fixture(params=range(16))
def tangle(project, request, monkeypatch):
    if request.param % 2:  # As in a library so deep that premises are searched for.
        monkeypatch.setattr(selection, "_MOST_FOLLOWED", 0)
    chance = random.Random(request.param)

    def some(names, most):
        return chance.sample(names, chance.randint(0, most))

    def save(name, content):
        project.write(f"items/{name}.yml", chance.choice(WAYS_TO_SAVE)(content))

    for number, name in enumerate(NAMES):
        earlier = NAMES[:number] + OLD_NAMES[:2]
        content = {
            "kind": chance.choice(["axiom", "remark", "false-statement"]),
            "title": name,
            "statement": f"$f(1)=2$, $g(1)=3$ and [[{chance.choice(NAMES + OLD_NAMES)}]]",
            "aliases": some(OLD_NAMES, 1),
            "deps": some(earlier, 2),
            "mentions": some(NAMES + OLD_NAMES, 1),
            "facts": {"F1": f"[[{chance.choice(earlier)}]]"},
            "defines": chance.choice([{}, {}, {"f(x)": f"x+{number % 2}"}, {"g(x)": "f(x)+1"}]),
        }
        save(name, {key: value for key, value in content.items() if value})
    for name in ("p", "q"):
        listed = {chance.choice(["items", "examples"]): some(NAMES + OLD_NAMES, 3)}
        save(name, {"kind": "page", "title": name, **listed})
    return project


def of_file(report, path):
    found = report["claims"] + report["diagnostics"]
    return [each for each in found if each["file"] == path and "cycle" not in each.get("rule", "")]


def test_one_file_is_checked_as_among_all(tangle):
    whole = tangle.check()
    for path in (f"items/{name}.yml" for name in NAMES):
        alone = tangle.check(path)
        assert of_file(alone, path) == of_file(whole, path)
        assert alone["items"][0] in whole["items"]


@pytest.mark.parametrize("save", WAYS_TO_SAVE[2:])
@pytest.mark.parametrize("name", ["far", "né", "it's"])
@pytest.mark.parametrize("is_alias", [False, True])
def test_a_long_loop_is_found_from_one_of_its_files(project, monkeypatch, save, name, is_alias):
    monkeypatch.setattr(selection, "_MOST_FOLLOWED", 0)
    names = ["a", "b", "c", "d", name, "e"]
    for own, premise in zip(names, [*names[1:], "a"], strict=True):
        content = {"kind": "remark", "title": "T", "statement": "S", "deps": f"b0,\n{premise}"}
        if is_alias and own == name:
            own, content["aliases"] = "moved", [name]
        project.write(f"items/{own}.yml", save(content))
    assert "dependency-cycle" in project.run("check", "items/a.yml").output


def test_a_review_is_current_in_the_whole_library(tangle):
    for name in NAMES:
        tangle.run("review", name, "--kind=judge", "--actor=model", "--verdict=pass")
    states = [[review["state"] for review in item["reviews"]] for item in tangle.check()["items"]]
    assert states == [["current"]] * len(NAMES)


def test_rename_finds_every_mention(tangle):
    def contents():
        files = [yaml.safe_load(data) for data in tangle.files().values()]
        return json.dumps([{**file, "title": "", "aliases": ""} for file in files])

    mentions = contents().count("lem-b")
    assert tangle.run("rename", "lem-b", "renamed").exit_code == 0
    assert (contents().count("lem-b"), contents().count("renamed")) == (0, mentions)


def test_new_refuses_every_name_that_is_taken(tangle):
    files = map(yaml.safe_load, tangle.files().values())
    for name in {*NAMES, "p", *(alias for file in files for alias in file.get("aliases", ()))}:
        assert "is taken" in tangle.run("new", "remark", name.upper()).stderr


def remark(keys=""):
    return (
        f"kind: remark\ntitle: t\nprovenance: {{statement: human}}\nstatement: See [[y]].\n{keys}"
    )


def test_an_id_shadows_an_alias_in_a_digest(project):
    for name, keys in {"x": "aliases: [y]", "y": "", "t": "deps: [x]"}.items():
        project.write(f"items/{name}.yml", remark(keys))
    project.run("review", "t", "--kind=judge", "--actor=model", "--verdict=pass")
    assert project.rules() == ["alias-shadowed"]


@pytest.mark.parametrize(("other", "rules"), [("title: [", []), ("title: q", ["item-unlisted"])])
def test_a_page_that_cannot_be_read_may_be_an_items_home(project, other, rules):
    project.write("items/y.yml", remark())
    project.write("items/p.yml", "kind: page\ntitle: p")
    project.write("items/q.yml", f"kind: page\n{other}")
    assert project.rules("items/y.yml") == rules


def test_the_second_file_of_an_id_lends_no_alias(project):
    project.write("items/a/y.yml", remark())
    project.write("items/b/y.yml", remark("aliases: [old]"))
    assert "there is no item `old`" in project.run("rename", "old", "new").stderr
