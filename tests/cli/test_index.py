"""A large library is held as an index, gives what a small one does, and shows its progress."""

import os
import subprocess
import sys
from contextlib import suppress
from functools import lru_cache

import pytest

from claimbook.reading import folder, index


@pytest.mark.parametrize("name", ["shipped", "worked", "book"])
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


TWO_PROOFS = """
    kind: lemma
    title: Twice
    statement: $1 + 1 = ?$, unlike [[other]].
    facts: {F1: "[[other]]"}
    steps: {1.1: "By [F1], [F2] and step 3.1."}
    proofs:
      - facts: {F1: "[[other]]"}
        steps: {1.1: "By [F1] and [F3]."}
"""
COMMANDS = (
    "check",
    "check --update-baseline",
    "fix",
    "review twice --kind=judge --actor=model --verdict=pass",
    "rename other another",
    "build",
    "export --solutions -o book.tex",
)


def test_commands_do_the_same_however_soon_a_file_is_parsed_again(project, monkeypatch):
    def outputs():
        for name in project.files():
            (project.root / name).unlink()
        project.copy("book").write("items/twice.yml", TWO_PROOFS)
        project.write("items/other.yml", "{kind: remark, title: Other, statement: S}")
        return [project.run(*command.split()).output for command in COMMANDS], project.files()

    whole = outputs()
    assert "F2 is cited" in whole[0][0] and {"book.tex", "site/library.json"} <= whole[1].keys()
    monkeypatch.setattr(folder, "MOST_HELD_WHOLE", 0)
    monkeypatch.setattr(index, "_whole", lru_cache(1)(index._whole.__wrapped__))
    assert outputs() == whole


@pytest.mark.skipif(sys.platform == "win32", reason="it has no pseudo-terminals")
def test_long_work_shows_its_progress_on_a_terminal_only(project):
    script = "from claimbook import cli; from claimbook.cli import printing as p\n"
    script += "p._PATIENCE_SECONDS = 0; cli.main()"
    command = [sys.executable, "-c", script, "check"]
    root = project.copy("worked").root
    assert subprocess.run(command, cwd=root, capture_output=True).stderr == b""
    screen, terminal = os.openpty()
    with subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL, stderr=terminal):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux reports the end as an error.
            while part := os.read(screen, 4096):
                shown += part
    os.close(screen)
    assert b"Reading... 50%" in shown and b"Checking... 50%" in shown
    assert not shown.split(b"\r")[-2].strip()


@pytest.mark.skipif(os.name != "posix", reason="needs resource limits")
@pytest.mark.parametrize("room", [0, 3000])
def test_a_large_library_is_checked_with_no_room_for_a_temporary_file(project, room):
    script = "import resource; from claimbook import cli; from claimbook.reading import folder\n"
    script += f"resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))\n"
    script += "folder.MOST_HELD_WHOLE = 0; cli.main()"
    command = [sys.executable, "-B", "-c", script, "check"]
    root = project.copy("shipped").root
    result = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == (project.run("check").stdout, "")
