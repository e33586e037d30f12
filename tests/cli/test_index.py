"""A large library is held as an index, gives what a small one does, and shows its progress."""

import os
import subprocess
import sys
from contextlib import suppress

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
