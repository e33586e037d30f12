"""Starting the user's Lean, under a time limit."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import psutil
from msgspec import Struct

_MAX_OUTPUT = 1_000_000


class NoLean(Exception):
    pass


class OutOfTime(Exception):
    pass


class Finished(Struct, frozen=True):
    ok: bool
    output: str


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
        """`deadline` is on the clock of `time.monotonic`."""
        # A file, not a pipe: a process that outlives Lean can't keep us waiting for its end.
        with TemporaryFile() as output:
            process = subprocess.Popen(
                [*self.command, *arguments],
                cwd=self.project,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            try:
                status = process.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                raise OutOfTime from None
            finally:
                _end_tree(process)
            output.seek(0)
            return Finished(status == 0, output.read(_MAX_OUTPUT).decode(errors="replace"))


def _end_tree(process: subprocess.Popen[bytes]) -> None:
    """Descendants may have left the process group, and the group may have lost its parent."""
    descendants = []
    if process.poll() is None:
        with suppress(psutil.Error):
            descendants = psutil.Process(process.pid).children(recursive=True)
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    for descendant in descendants:
        with suppress(psutil.Error):
            descendant.kill()
    process.wait()
