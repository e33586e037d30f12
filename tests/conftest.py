import json
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner
from hypothesis import settings

from claimbook.cli import program

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

REPOSITORY = Path(__file__).parent.parent


class Project:
    """A folder in which the real command runs."""

    command = (sys.executable, "-m", "claimbook")
    """For tests that need a process of their own."""

    def __init__(self, root):
        self.root = root

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return file

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def replace(self, path, old, new):
        text = self.read(path)
        assert old in text
        self.write(path, text.replace(old, new, 1).encode())

    def copy(self, library):
        """A library of tests/libraries, or the shipped one."""
        folder = REPOSITORY if library == "shipped" else REPOSITORY / "tests/libraries" / library
        if library == "shipped":
            shutil.copytree(folder / "items", self.root / "items")
        else:
            shutil.copytree(folder, self.root, dirs_exist_ok=True)
        return self

    def run(self, *arguments):
        with chdir(self.root):
            return CliRunner().invoke(program, [str(a) for a in arguments], catch_exceptions=False)

    def check(self, *arguments):
        return json.loads(self.run("check", "--format", "json", *arguments).stdout)

    def rules(self, *arguments):
        return [finding["rule"] for finding in self.check(*arguments)["diagnostics"]]

    def files(self):
        return {
            file.relative_to(self.root).as_posix(): file.read_bytes()
            for file in sorted(self.root.rglob("*"))
            if file.is_file()
        }


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
