"""Renders and writes the library's files, sharing them among workers."""

from collections.abc import Iterable
from functools import partial
from math import ceil
from pathlib import Path

from mkdocs.exceptions import PluginError

from claimbook.publishing.local import write_local_copies
from claimbook.publishing.output import Frame, document, indexes, output
from claimbook.rendering.site import FROM_ABSTRACTS, Abstract, Body, Route, Site
from claimbook.workers import shared_out, worker_count

_LONGEST_RUN = 100
_MOST_FILES_AT_ONCE = 12_000
_FILES_IN_A_ROUND = 5000


def write_all(folder: str, site: Site, routes: dict[str, Route], frame: Frame) -> None:
    files = output(site, routes, frame)
    size = len(files)
    # One process takes a page and the items after it, whose bodies it then renders once.
    runs: list[list[str]] = []
    for address in routes:
        if address.startswith(("items/", "library/")):
            if not runs or address.startswith("library/") or len(runs[-1]) == _LONGEST_RUN:
                runs.append([])
            runs[-1].append(address)
            del files[site.urls.path(address)]

    def save(rendered: dict[str, tuple[Body, Abstract]]) -> dict[str, Abstract]:
        for address, (body, _) in rendered.items():
            content = document(site, frame, address, routes[address].title, body)
            _write(folder, site.urls.path(address), content)
        return {address: abstract for address, (_, abstract) in rendered.items()}

    def save_files(paths: Iterable[str]) -> None:
        for path in paths:
            _write(folder, path, files[path]())

    # What covers the whole library stays with this process, so that workers copy little of it.
    overviews = partial(save_files, [path for path in files if path not in FROM_ABSTRACTS])
    workers = worker_count(size, copied=size)
    rounds = 1 if size <= _MOST_FILES_AT_ONCE else ceil(size / _FILES_IN_A_ROUND)
    for made in shared_out(
        site.render, runs, workers, meanwhile=overviews, then=save, rounds=rounds
    ):
        site.abstracts |= made
    save_files(FROM_ABSTRACTS)
    write_local_copies(Path(folder))


def write_indexes(folder: str, site: Site, routes: dict[str, Route], frame: Frame) -> None:
    for path, content in indexes(site, routes, frame).items():
        _write(folder, path, content())
    write_local_copies(Path(folder))


def _write(folder: str, path: str, content: bytes) -> None:
    """Ids become paths here; the reader admits none that could leave the folder."""
    if ".." in path.split("/") or "\\" in path:
        raise PluginError(f"{path!r} is not a path within the site")
    file = Path(folder, path)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
