"""Renders and writes the library's files, sharing them among workers."""

from pathlib import Path

from mkdocs.exceptions import PluginError

from claimbook.publishing.output import Output
from claimbook.workers import shared_out, worker_count

_LONGEST_RUN = 100


def write_all(folder: Path, files: Output) -> None:
    def save(paths: list[str]) -> None:
        for path in paths:
            _write(folder, path, files[path]())

    # One process takes a page and the items after it, whose bodies it then renders once.
    runs: list[list[str]] = []
    overviews = []
    for path in files:
        if not path.startswith(("items/", "library/")):
            overviews.append(path)
        elif not runs or path.startswith("library/") or len(runs[-1]) == _LONGEST_RUN:
            runs.append([path])
        else:
            runs[-1].append(path)
    # What covers the whole library stays with this process, so that workers copy little of it.
    shared_out(save, runs, worker_count(len(files)), lambda: save(overviews), size=len(files))


def _write(folder: Path, path: str, content: bytes) -> None:
    """Ids become paths here; the reader admits none that could leave the folder."""
    if ".." in path.split("/") or "\\" in path:
        raise PluginError(f"{path!r} is not a path within the site")
    file = folder / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
