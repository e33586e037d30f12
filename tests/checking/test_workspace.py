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
