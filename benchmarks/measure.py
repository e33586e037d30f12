"""Wall time and peak memory of real commands, each in a process of its own. Needs a Unix."""

import os
import shutil
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import click
import psutil

PATIENCE_SECONDS = 3600


class Measure(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the main process, or with `cold_with_workers` of all together."""


def _peak(process: subprocess.Popen[bytes]) -> float:
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def cold(command: Sequence[str], folder: Path, runs: int) -> Measure:
    """The median of runs that each start with no site and no cache."""
    measures = []
    for _ in range(runs):
        for made in ("site", ".cache"):
            shutil.rmtree(folder / made, ignore_errors=True)
        with tempfile.TemporaryFile() as log:
            start = time.perf_counter()
            process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
            megabytes = _peak(process)
            measures.append(Measure(time.perf_counter() - start, megabytes))
            if process.returncode:
                log.seek(0)
                tail = log.read().decode(errors="replace")[-2000:]
                raise click.ClickException(f"{' '.join(command)} failed:\n{tail}")
    return Measure(
        statistics.median(m.seconds for m in measures), max(m.megabytes for m in measures)
    )


def cold_with_workers(command: Sequence[str], folder: Path, runs: int) -> Measure:
    """Adds up the processes' shares of memory, in a run of its own since sampling slows it."""
    timed = cold(command, folder, runs)
    peak = 0
    with psutil.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as main:
        while main.poll() is None:
            with suppress(psutil.Error):
                family = (main, *main.children())
                peak = max(peak, sum(getattr(each.memory_full_info(), "pss", 0) for each in family))
            time.sleep(0.05)
    return Measure(timed.seconds, max(timed.megabytes, peak / 1e6))


def edit_to_page(
    command: Sequence[str], folder: Path, item: str, edit: Callable[[str], object], runs: int
) -> Measure:
    """From saving a new word to a preview's serving it. `{port}` in the command is filled in."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    arguments = [argument.replace("{port}", str(port)) for argument in command]
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(arguments, cwd=folder, stdout=quiet, stderr=quiet)

    def wait_for(word: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while word.encode() not in _fetch(port, f"/items/{quote(item)}/"):
            if process.poll() is not None or time.monotonic() > deadline:
                raise click.ClickException(f"{' '.join(arguments)} did not show the page")
            time.sleep(0.005)

    seconds = []
    try:
        wait_for("<article")
        for run in range(runs + 1):
            # Lets the preview finish what it began after the last edit.
            time.sleep(2 * seconds[-1] + 0.5 if run > 1 else 2)
            start = time.perf_counter()
            edit(f"Edit{run}x")
            wait_for(f"Edit{run}x")
            seconds.append(time.perf_counter() - start)
    finally:
        if process.returncode is None:
            os.kill(process.pid, signal.SIGTERM)
            megabytes = _peak(process)
    # The first edit may have waited for the start to finish.
    return Measure(statistics.median(seconds[1:]), megabytes)


def _fetch(port: int, path: str) -> bytes:
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
    with suppress(OSError, HTTPException):
        connection.request("GET", path)
        response = connection.getresponse()
        return response.read() if response.status == 200 else b""
    return b""
