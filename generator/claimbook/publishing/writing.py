"""Renders and writes the library's files, sharing them among workers."""

from collections.abc import Iterable
from pathlib import Path

from mkdocs.exceptions import PluginError

from claimbook.publishing.local import write_local_copies
from claimbook.publishing.output import Output
from claimbook.rendering.site import LIBRARY_JSON, SHARDED, Abstract, Body
from claimbook.workers import shared_out, worker_count

_LONGEST_RUN = 100


def write_all(folder: str, output: Output) -> None:
    site = output.site
    # One process takes a page and the items after it, whose bodies it then renders once.
    runs: list[list[str]] = []
    others = list(output.moved)
    for address in output.routes:
        if not address.startswith(("items/", "library/")):
            others.append(address)
        elif not runs or address.startswith("library/") or len(runs[-1]) == _LONGEST_RUN:
            runs.append([address])
        else:
            runs[-1].append(address)

    def save(rendered: dict[str, tuple[Body, Abstract]]) -> dict[str, Abstract]:
        for address, (body, _) in rendered.items():
            _write(folder, site.urls.path(address), [output.document(address, body)])
            save_files(output.shell.scripts_of(address))
        return {address: abstract for address, (_, abstract) in rendered.items()}

    def save_files(paths: Iterable[str]) -> None:
        for path in paths:
            if content := output.get(path):
                _write(folder, path, site.library_json() if path == LIBRARY_JSON else [content()])

    def save_overviews() -> None:
        """What covers the whole library stays with this process, so that workers copy little."""
        save_files(output.shell.scripts_of("library"))
        save_files(map(site.urls.path, others))
        save_files(path for path in output.indexes if path != LIBRARY_JSON)

    size = len(output.routes) + len(output.moved)
    workers = worker_count(size, copied=size)
    for made in shared_out(site.render, runs, workers, meanwhile=save_overviews, then=save):
        site.abstracts |= made
    save_files([LIBRARY_JSON])
    _write_sharded(folder, output)


def write_indexes(folder: str, output: Output) -> None:
    for path, content in output.indexes.items():
        _write(folder, path, [content()])
    _write_sharded(folder, output)


def _write_sharded(folder: str, output: Output) -> None:
    for name in SHARDED:
        for path, content in output.sharded(name):
            _write(folder, path, [content])
    write_local_copies(Path(folder))


def _write(folder: str, path: str, pieces: Iterable[bytes]) -> None:
    """Ids become paths here; the reader admits none that could leave the folder."""
    if ".." in path.split("/") or "\\" in path:
        raise PluginError(f"{path!r} is not a path within the site")
    file = Path(folder, path)
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as stream:
        stream.writelines(pieces)
