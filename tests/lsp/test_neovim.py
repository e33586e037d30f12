import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def test_neovim_with_the_set_up_of_the_manual(project, tmp_path):
    if not shutil.which("nvim") and not os.environ.get("CLAIMBOOK_REQUIRE_TOOLS"):
        pytest.skip("nvim is not on PATH")
    manual = (HERE.parents[1] / "docs/editors.md").read_text("utf-8")
    set_up = project.write("init.lua", re.search(r"```lua.*\n((?s:.*?))```", manual)[1])
    project.root /= "notes d'été"
    example = "items/ex-uneven-proposal.yml"
    before = project.copy("worked").read(example).replace("\n", "\r\n")
    project.write(example, f"\ufeff{before}".encode())
    homes = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "STATE", "CACHE")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["nvim", "--headless", "-u", set_up, "-l", HERE / "neovim.lua"],
        cwd=project.root,
        env=os.environ | homes | {"PATH": path},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "underlined": ["$5/11${= r(0)}"],
        "progress": "Reading the library",
        "hint": "4/9",
        "definition": "lem-reçu.yml",
        "document": "claim-refuted",
    }
    after = before.replace("mass $5", "mass 𝔽 $5").replace("lem-acceptance", "lem-reçu")
    assert project.read(example) == f"\ufeff{after}"
    assert project.rules() == []
