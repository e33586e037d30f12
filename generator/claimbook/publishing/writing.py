"""Renders and writes the library's files, sharing them among workers."""

import os
from collections.abc import Iterable
from pathlib import Path

from mkdocs.exceptions import PluginError
from msgspec import Struct
from msgspec.structs import replace

from claimbook.checking import Check
from claimbook.checking.examining import Examined
from claimbook.publishing.local import write_local_copies
from claimbook.publishing.output import Output
from claimbook.rendering.abstracts import Abstract
from claimbook.rendering.routes import HOME, Body
from claimbook.rendering.site import LIBRARY_JSON, SHARDED, Site
from claimbook.workers import shared_out, worker_count

_LONGEST_RUN = 100
_OF_ALL_RESULTS = (HOME, "report")
"""The pages that count the claims of the whole library."""


class _Run(Struct):
    """What a worker made of a page and the items after it."""

    examined: dict[str, Examined]
    """By id, like `abstracts`."""
    abstracts: dict[str, Abstract] = {}
    bodies: dict[str, Body] = {}
    """By address. They are dropped once they are written."""


class _Renderer(Struct):
    """All that a spawned worker is sent."""

    site: Site
    check: Check | None
    has_found_errors: bool = False

    def run(self, addresses: list[str]) -> _Run:
        site = self.site
        documents = {at: found for at in addresses if (found := site.document_at(at))}
        run = _Run(self.check.examine_here(documents.values()) if self.check else {})
        paths = {document.file.path for document in documents.values()}
        errors = (error for examined in run.examined.values() for error in examined.errors)
        self.has_found_errors |= any(error.position.file in paths for error in errors)
        if self.has_found_errors:  # Nothing will be published, but every finding is still wanted.
            return run
        site.prepare(documents.values())
        run.bodies = {address: site.routes[address].render() for address in documents}
        run.abstracts = {each.id: site.abstracts.make(each) for each in documents.values()}
        return run


def write_documents(folder: str, output: Output, check: Check | None) -> None:
    """Writes the items and pages. The worker that renders one first checks it, if that is due."""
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

    def save(run: _Run) -> _Run:
        for address, body in run.bodies.items():
            _write(folder, site.urls.path(address), [output.document(address, body)])
            _write_each(folder, output, output.shell.scripts_of(address))
        return replace(run, bodies={})

    def enter(run: _Run) -> None:
        site.abstracts.enter(run.abstracts)
        if check:
            check.enter(run.examined)

    def save_others() -> None:
        """What covers the whole library stays with this process, so that workers copy little."""
        paths = [site.urls.path(address) for address in others if address not in _OF_ALL_RESULTS]
        indexes = [path for path in output.indexes if path != LIBRARY_JSON]
        _write_each(folder, output, [*output.shell.scripts_of("library"), *paths, *indexes])

    size = len(output.routes) + len(output.moved)
    workers = worker_count(size, copied=size)
    work = _Renderer(site, check).run
    shared_out(work, runs, workers, meanwhile=save_others, then=save, keep=enter)


def write_overviews(folder: str, output: Output) -> None:
    """Writes what is made from the abstracts of all the items and pages."""
    _write_each(folder, output, map(output.site.urls.path, _OF_ALL_RESULTS))
    _write(folder, LIBRARY_JSON, output.site.library_json())
    _write_sharded(folder, output)


def write_indexes(folder: str, output: Output) -> None:
    for path, content in output.indexes.items():
        _write(folder, path, [content()])
    _write_sharded(folder, output)


def _write_each(folder: str, output: Output, paths: Iterable[str]) -> None:
    for path in paths:
        if content := output.get(path):
            _write(folder, path, [content()])


def _write_sharded(folder: str, output: Output) -> None:
    for name in SHARDED:
        for path, content in output.sharded(name):
            _write(folder, path, [content])
    write_local_copies(Path(folder))


def _write(folder: str, path: str, pieces: Iterable[bytes]) -> None:
    """Ids become paths here; the reader admits none that could leave the folder."""
    if ".." in path.split("/") or "\\" in path:
        raise PluginError(f"{path!r} is not a path within the site")
    # Making `Path`s would take as long as the writing.
    file = f"{folder}/{path}"
    os.makedirs(file.rpartition("/")[0], exist_ok=True)  # noqa: PTH103
    with open(file, "wb") as stream:  # noqa: PTH123
        stream.writelines(pieces)
