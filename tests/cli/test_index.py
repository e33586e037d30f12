"""A large library holds only its index in memory, and must give what a small one does."""

import pytest

from claimbook.reading import folder


@pytest.mark.parametrize("name", ["shipped", "worked"])
def test_results_are_the_same_from_the_index_alone(project, monkeypatch, name):
    project.copy(name).write(
        "items/a.yml", "{kind: remark, title: t, statement: $2+2=5$, status: draft, deps: [a]}"
    )

    def outputs():
        commands = (["check"], ["check", "--format=json"], ["impact", "a"], ["build"])
        return [project.run(*command).output for command in commands], project.files()

    whole = outputs()
    assert "site/library.json" in map(str, whole[1])
    monkeypatch.setattr(folder, "MOST_HELD_WHOLE", 0)
    assert outputs() == whole
