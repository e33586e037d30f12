"""Commands that edit files, beside each other, beside an editor, and when they are killed."""

import json
import os
import signal
import subprocess
import sys

import pytest
import yaml

REMARK = "kind: remark\ntitle: T\nprovenance: {statement: human}\nstatement: s\n"
AUDIT = ("--kind=audit", "--actor=human", "--verdict=pass")
EXAMPLE, LEMMA = "items/ex-uneven-proposal.yml", "items/lem-acceptance.yml"
RENAME = ("rename", "lem-acceptance", "lem-ratio")

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def interrupted(project, arguments, event, count, action):
    """Runs the real command, with `action` just before its `count`th audit event of that name."""
    script = f"""
import itertools, os, signal, sys
from claimbook.cli import main
seen = itertools.count(1)
def hook(event, details):
    if event == {event!r} and str(details[0]).endswith((".tmp", ".yml")) and next(seen) == {count}:
        {action}
sys.addaudithook(hook)
main()
"""
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, cwd=project.root, capture_output=True, text=True)


def test_commands_at_once_all_leave_their_mark(project):
    project.write("items/a.yml", REMARK.replace(": s", ": $1+1=?$"))
    project.write("items/p.yml", "kind: page\ntitle: P\nitems: [a]\n")
    commands = [("review", "a", *AUDIT, "--by", f"r{number}") for number in range(12)]
    commands += [("new", "remark", name, "--page", "p") for name in "bcd"] + [("fix",)]
    runs = [subprocess.Popen([*project.command, *each], cwd=project.root) for each in commands]
    assert [run.wait() for run in runs] == [0] * len(commands)
    item = yaml.safe_load(project.read("items/a.yml"))
    assert (len(item["reviews"]), item["statement"]) == (12, "$1+1=2$")
    assert sorted(yaml.safe_load(project.read("items/p.yml"))["items"]) == list("abcd")


@pytest.mark.parametrize(
    ("command", "event", "count", "saved"),
    [
        (("fix",), "shutil.copymode", 1, EXAMPLE),
        (("review", "lem-acceptance", *AUDIT), "shutil.copymode", 1, LEMMA),
        (RENAME, "shutil.copymode", 1, LEMMA),
        (RENAME, "os.rename", 2, "items/kernels.yml"),  # after the first file is in place
    ],
)
def test_a_save_during_a_command_is_kept_and_nothing_else_changes(
    project, command, event, count, saved
):
    project.copy("worked").replace(EXAMPLE, "=4/9", "=?")
    before = project.files()
    save = f"with open({saved!r}, 'a') as file: file.write('# Mine\\n')"
    result = interrupted(project, command, event, count, save)
    assert (result.returncode, f"{saved} was changed" in result.stderr) == (2, True)
    assert project.files() == before | {saved: before[saved] + b"# Mine\n"}


@posix
def test_a_terminated_rename_changes_nothing(project):
    before = project.copy("worked").files()
    result = interrupted(project, RENAME, "os.rename", 3, "os.kill(os.getpid(), signal.SIGTERM)")
    assert result.returncode == 128 + signal.SIGTERM
    assert project.files() == before


@posix
@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_a_killed_rename_breaks_no_link_and_a_second_run_finishes_it(project, count):
    project.copy("worked").write("docs/a.md", "[a](items/lem-acceptance.md)")
    before = project.files()
    project.run(*RENAME)
    whole = project.files()
    (project.root / "items/lem-ratio.yml").unlink()
    for path, data in before.items():
        project.write(path, data)
    result = interrupted(project, RENAME, "os.rename", count, "os.kill(os.getpid(), 9)")
    assert result.returncode == -signal.SIGKILL
    assert project.run("check").exit_code == 0
    assert project.run(*RENAME).exit_code == 0
    assert project.files() == whole


@pytest.mark.parametrize(
    "empty",
    ["[\n  # keep me\n  ]", "[ # keep me\n  ]  # too", " # keep me\n  []", "{ # keep me\n }"],
)
@pytest.mark.parametrize("flow", [False, True])
def test_comments_in_an_empty_list_stay(project, empty, flow):
    text = f"reviews: {empty}\naliases: {empty}\n{REMARK}"
    if flow:
        text = f"{{reviews: {empty}\n , aliases: {empty}\n , kind: remark, title: T, statement: s}}"
    project.write("items/a.yml", text.encode())
    assert project.run("review", "a", *AUDIT).exit_code == 0
    assert project.run("rename", "a", "b").exit_code == 0
    after = project.read("items/b.yml")
    assert (after.count("# keep me"), after.count("# too")) == (2, text.count("# too"))
    item = yaml.safe_load(after)
    assert (item["aliases"], len(item["reviews"])) == (["a"], 1)


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ("aliases: &x [old]\ntags: *x", ("rename", "a", "b")),
        ("tags: &x [old]\naliases: *x", ("rename", "a", "b")),
        ("extra: {none: &x []}\nreviews: *x", ("review", "a", *AUDIT)),
        ("remarks: &x $1+1=?$\nextra: {asked: *x}", ("fix",)),
        ("mentions: &x [p]\ntags: *x", ("rename", "p", "q")),
    ],
)
def test_an_edit_that_an_anchor_would_spread_is_refused(project, keys, command):
    project.write("items/a.yml", f"{REMARK}{keys}\n")
    project.write("items/p.yml", "kind: page\ntitle: P\n")
    before = project.files()
    result = project.run(*command)
    assert (result.exit_code, "anchor" in result.output) == (2, True)
    assert project.files() == before


def test_rename_leaves_a_link_whose_text_is_shared_with_something_else(project):
    project.write("items/a.yml", f"{REMARK}tags: [&x old]\naliases: [older, *x]\n")
    shared = project.write("items/shared.yml", f"{REMARK}deps: &x [a]\ntags: *x\n").read_bytes()
    project.write("items/both.yml", f"{REMARK}deps: &x [a]\njustified_by: *x\n")
    assert "shared.yml:5: still links by the old id" in project.run("rename", "a", "b").output
    assert project.files()["items/shared.yml"] == shared
    assert "&x [b]" in project.read("items/both.yml")
    assert project.read("items/b.yml").endswith("tags: [&x old]\naliases: [older, *x, a]\n")
    assert project.run("check").exit_code == 0


def test_a_file_that_is_json_stays_json(project):
    item = {"kind": "remark", "title": "𝔽 & more", "statement": "$$\nu=v\n$$"}
    project.write("items/a.yml", json.dumps(item).encode())
    for name in "xy":
        assert project.run("review", "a", *AUDIT, "--by", name).exit_code == 0
    assert project.run("rename", "a", "b").exit_code == 0
    after = json.loads(project.read("items/b.yml"))
    assert [review["by"] for review in after.pop("reviews")] == ["x", "y"]
    assert after == item | {"aliases": ["a"]}


PAGE = """\
# Guide

É [a](../items/ITEM.md#top "Title"), [b](<../library/PAGE.md>), <a href="../../items/ITEM/">c</a>
and [d][], [[ITEM]], [[PAGE|more]]. <!-- claimbook: ITEM -->

[d]: ../items/ITEM.md

!!! note
    [e](../library/PAGE.md)
"""
UNTOUCHED = """
`[f](../items/alg-kernel.md)`, [g](alg-kernel.md), [h](https://example.org/items/alg-kernel/)

```
<!-- claimbook: alg-kernel -->
```
"""
SETTINGS = """\
site_name: Book
docs_dir: text
plugins: [claimbook]
markdown_extensions: [admonition, fenced_code]
nav:
  - Start: library/PAGE.md  # kernels
  - More: [items/ITEM/, guide/a.md, guide/alg-kernel.md]
strict: true
"""


def test_rename_follows_into_the_settings_and_the_hand_written_pages(project):
    def filled(text, item, page):
        return text.replace("ITEM", item).replace("PAGE", page)

    project.copy("worked").write("mkdocs.yml", filled(SETTINGS, "alg-kernel", "kernels"))
    project.write("text/guide/a.md", filled(PAGE, "alg-kernel", "kernels") + UNTOUCHED)
    project.write("text/guide/alg-kernel.md", "# Another page\n")
    assert project.run("rename", "alg-kernel", "alg-step").exit_code == 0
    assert project.run("rename", "kernels", "chains").exit_code == 0
    assert project.read("mkdocs.yml") == filled(SETTINGS, "alg-step", "chains")
    assert project.read("text/guide/a.md") == filled(PAGE, "alg-step", "chains") + UNTOUCHED
    assert project.run("build").exit_code == 0
    assert "url=../../library/chains/" in project.read("site/library/kernels/index.html")
    assert project.run("new", "page", "kernels").exit_code == 2


def test_an_old_id_in_the_navigation_leads_to_the_new_one(project):
    project.copy("worked").run("rename", "alg-kernel", "alg-step")
    project.run("rename", "kernels", "chains")
    project.write("mkdocs.yml", "nav: [items/alg-kernel.md, library/kernels/]\nstrict: true\n")
    assert project.run("build").exit_code == 0
    assert 'href="../items/alg-step/" class="md-nav__link"' in project.read("site/graph/index.html")
