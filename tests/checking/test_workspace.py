import pytest

from claimbook import check, load
from claimbook.checking.workspace import Workspace

ITEM = "kind: remark\ntitle: A\nstatement: $1 + 1 = {}$\nprovenance: {{statement: ai-generated}}\n"


@pytest.mark.parametrize("is_saved", [True, False])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("items/part/a.yml", ITEM),
        ("docs/index.md", "$1 + 1 = {}$"),
        ("notes.tex", "$1 + 1 = {}$"),
    ],
)
def test_unsaved_text_wins_until_it_is_dropped(project, name, text, is_saved):
    path = project.write(name, text.format(2)) if is_saved else project.root / name
    workspace = Workspace(project.root / "items", project.root / "mkdocs.yml")
    workspace.set_text(path, text.format(3))
    assert [error.rule for error in workspace.check([path]).errors] == ["claim-refuted"]
    assert [error.rule for error in workspace.report.errors] == ["claim-refuted"]
    workspace.set_text(path, None)
    assert workspace.check([path]).ok
    assert workspace.report.ok


@pytest.mark.parametrize(
    ("keys", "name", "old", "new"),
    [
        ("inputs: {a: 1}, deps: [near], statement: $f(a)=2$", "far", "x+1", "x+2"),
        ("inputs: {a: 1}, statement: $h(a)=2$", "far", "g(x):", "h(x):"),
        ("deps: [premise], statement: S", "far", "x+1", "x+2"),
    ],
    ids=["a lender's lender", "a hint's lender", "a premise's lender"],
)
def test_an_edit_reaches_all_that_share_what_was_worked_out_once(project, keys, name, old, new):
    items = {
        "near": "deps: [far], defines: {f(x): g(x)}, statement: S",
        "far": "defines: {g(x): x+1}, statement: S",
        "premise": "deps: [far], statement: $g(t)$",
        "first": keys,
        "second": keys,
    }
    for id, own in items.items():
        project.write(f"items/{id}.yml", f"{{kind: remark, title: T, {own}}}")
    if "inputs" not in keys:
        project.run("review", "first", "second", "--kind=judge", "--actor=model", "--verdict=pass")
    workspace = Workspace(project.root / "items", project.root / "mkdocs.yml")
    before = workspace.report.findings
    project.replace(f"items/{name}.yml", old, new)
    workspace.update([project.root / f"items/{name}.yml"])
    cold = check(load(project.root / "items")).findings
    assert any(finding.item == "second" for finding in set(cold) - set(before))
    assert workspace.report.findings == cold


def reviewed_with_a_link_to(project, title):
    """Two items link one that has this title, and are reviewed."""
    project.write("items/_references.bib", "@book{work, author={A}, title={T}, year=2001}")
    project.write("items/far.yml", r"{kind: remark, title: T, statement: '$$\label{eq} u=v$$'}")
    project.write("items/near.yml", f"{{kind: remark, title: '{title}', statement: S}}")
    for id in ("first", "second"):
        project.write(f"items/{id}.yml", "{kind: remark, title: T, statement: 'See [[near]].'}")
    project.run("review", "first", "second", "--kind=judge", "--actor=model", "--verdict=pass")


@pytest.mark.parametrize("title", [r"After \ref{far}", r"On \eqref{eq}", "From [@work]"])
def test_a_review_covers_what_a_linked_title_refers_to(project, title):
    reviewed_with_a_link_to(project, title)
    assert "review-stale" not in project.rules() + project.rules("items/second.yml")
    workspace = Workspace(project.root / "items", project.root / "mkdocs.yml")
    assert workspace.report.ok
    project.replace("items/_references.bib", "2001", "2002")
    (project.root / "items/far.yml").unlink()
    workspace.update()
    cold = check(load(project.root / "items")).findings
    assert [each.item for each in cold if each.rule == "review-stale"] == ["first", "second"]
    assert workspace.report.findings == cold


def test_follows_a_linked_folder_by_its_real_path(project):
    path = project.write("real/a.yml", ITEM.format(2).encode())
    (project.root / "items").symlink_to("real")
    workspace = Workspace(project.root / "items", project.root / "mkdocs.yml")
    path.write_text(ITEM.format(3))
    workspace.update([path])
    assert [error.rule for error in workspace.report.errors] == ["claim-refuted"]


def test_follows_a_link_whose_file_goes_and_comes_back(project):
    path = project.write("items/.store/a", ITEM.format(2))
    (project.root / "items/a.yml").symlink_to(path)
    workspace = Workspace(project.root / "items", project.root / "mkdocs.yml")
    path.unlink()
    workspace.update([path])
    assert [error.rule for error in workspace.report.errors] == ["file-unreadable"]
    path.write_text(ITEM.format(3))
    workspace.update([path])
    assert [error.rule for error in workspace.report.errors] == ["claim-refuted"]


def test_opening_a_misplaced_file_does_not_admit_it(project):
    path = project.write("items/part/_library.yml", "title: T")
    workspace = Workspace(project.root / "items", project.root / "mkdocs.yml")
    workspace.set_text(path, "title: T")
    assert [error.rule for error in workspace.report.errors] == ["file-unreadable"]


def test_a_broken_copy_of_an_item_keeps_its_baseline_from_being_stale(project):
    project.write("items/a.yml", ITEM.format(2))
    project.write("items/_baseline.yml", "a: {claim-refuted: [1 + 1 = 3]}")
    workspace = Workspace(project.root / "items", project.root / "mkdocs.yml")
    assert [each.rule for each in workspace.report.findings] == ["baseline-stale"]
    workspace.update([project.write("items/b/a.yml", "title: [")])
    assert workspace.report.findings == check(load(project.root / "items")).findings


def test_follows_an_item_that_turns_into_a_page(project):
    path = project.write("items/a.yml", ITEM.format(3))
    project.write("items/b.yml", ITEM.format(2) + "deps: [a]\n")
    workspace = Workspace(project.root / "items", project.root / "mkdocs.yml")
    assert [error.rule for error in workspace.report.errors] == ["claim-refuted"]
    path.write_text("kind: page\ntitle: A\n")
    workspace.update([path])
    assert [error.rule for error in workspace.report.errors] == ["link-unknown"]
