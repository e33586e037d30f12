"""Starting another program, under a time limit."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import psutil
from msgspec import Struct

_MAX_OUTPUT = 1_000_000


class OutOfTime(Exception):
    pass


class Finished(Struct, frozen=True):
    ok: bool
    output: str


def run(
    command: Sequence[str | Path],
    folder: Path | None,
    deadline: float,
    *,
    environment: Mapping[str, str] | None = None,
    largest_file: int | None = None,
) -> Finished:
    """`deadline` is on the clock of `time.monotonic`. Only Linux limits the size of files."""
    # A file, not a pipe: a process that outlives the program can't keep us waiting for its end.
    with TemporaryFile() as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        try:
            if largest_file and sys.platform == "linux":
                with suppress(psutil.Error):
                    psutil.Process(process.pid).rlimit(psutil.RLIMIT_FSIZE, (largest_file,) * 2)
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
