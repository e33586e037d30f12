from pathlib import Path

import click

from claimbook.authoring.init import WORKFLOW, installed_from, repository_around, start_project
from claimbook.cli.locating import library_of_site
from claimbook.cli.printing import say


@click.command("init")
@click.argument(
    "folder", metavar="DIR", default=".", type=click.Path(file_okay=False, path_type=Path)
)
@click.option(
    "--source", metavar="ADDRESS", help="The git address that CI installs claimbook from."
)
def command(folder: Path, source: str | None) -> None:
    """Start a library that builds, with editor settings and a CI workflow."""
    source = source or installed_from()
    written, kept = start_project(folder, source, library_of_site(folder))
    for path in written:
        say(f"wrote {path}")
    for path in kept:
        say(f"kept  {path}")
    say("\nNext: " + ("" if folder == Path() else f"cd {folder}, then ") + "claimbook serve")
    if not source and folder / WORKFLOW in written:
        say("For CI, set the repository variable CLAIMBOOK_SOURCE to claimbook's git address.")
    top = repository_around(folder)
    if top and top != folder.resolve() and folder / WORKFLOW in written:
        say(f"GitHub reads workflows only at the top: move {folder / WORKFLOW} to {top / WORKFLOW}")
