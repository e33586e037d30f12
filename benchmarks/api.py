"""Times the Python API on a library, and prints the seconds of each call as JSON."""

import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

import claimbook

T = TypeVar("T")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.argument("file", type=click.Path(exists=True, path_type=Path))
def main(folder: Path, file: Path) -> None:
    seconds = {}

    def timed(name: str, call: Callable[[], T], runs: int = 1) -> T:
        times = []
        for _ in range(runs):
            start = time.perf_counter()
            result = call()
            times.append(time.perf_counter() - start)
        seconds[name] = statistics.median(times)
        return result

    draft = file.read_text("utf-8")
    library = timed("load", lambda: claimbook.load(folder))
    timed("check_item", lambda: claimbook.check_item(library, "a-draft", draft), 9)
    timed("evaluate", lambda: claimbook.evaluate("1/2+1/3=5/6", library, file.stem), 99)
    timed("check", lambda: claimbook.check(library))
    click.echo(json.dumps(seconds))


if __name__ == "__main__":
    main()
