"""Starting the user's Lean."""

import shutil
from pathlib import Path

from msgspec import Struct

from claimbook.processes import Finished, run


class NoLean(Exception):
    pass


class Lean(Struct, frozen=True):
    command: tuple[str, ...]
    project: Path | None

    @classmethod
    def find(cls, project: Path | None) -> "Lean":
        name, arguments = ("lake", ("env", "lean")) if project else ("lean", ())
        program = shutil.which(name)
        if not program:
            raise NoLean(f"there is no `{name}` on PATH")
        return cls((program, *arguments), project)

    def run(self, *arguments: str | Path, deadline: float) -> Finished:
        return run([*self.command, *arguments], self.project, deadline)
