import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


@pytest.mark.parametrize("shape", ["realistic", "chain", "hub", "page"])
def test_generated_libraries_are_sound(project, shape):
    command = [sys.executable, BENCHMARKS / "generate.py", "items", "--items=40", "--shape", shape]
    subprocess.run(command, cwd=project.root, check=True)
    summary = project.check()["summary"]
    assert (summary["items"], summary["errors"], summary["warnings"]) == (40, 0, 0)
    assert summary["confirmed"] > 0


def test_the_benchmark_runs_every_interface():
    options = ["--items=20", "--runs=1", "--peer=mkdocs"]
    printed = subprocess.check_output([sys.executable, BENCHMARKS / "run.py", *options], text=True)
    for row in ("MkDocs and Material", "save to page", "API: check_item", "claimbook rename"):
        assert row in printed


def test_the_editor_benchmark_waits_for_findings(project):
    project.copy("worked")
    command = [sys.executable, BENCHMARKS / "editor.py", "items", "items/alg-kernel.yml"]
    assert "keystroke to finding" in subprocess.check_output(command, cwd=project.root, text=True)
