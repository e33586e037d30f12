import pytest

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
