"""`claimbook import`."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import get_args

import click

from claimbook.authoring.files import editing
from claimbook.cli.locating import DEFAULT_IN_WORDS, library_of_site
from claimbook.cli.options import Misuse
from claimbook.cli.printing import progress, say
from claimbook.importing import formalpedia, prestige
from claimbook.importing.destination import Destination, Outcome
from claimbook.importing.output import NoSource, Notice, Output

_source = click.argument(
    "source", metavar="SRC", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
_into = click.option(
    "--into",
    metavar="DIR",
    default=library_of_site,
    type=click.Path(file_okay=False, path_type=Path),
    help=f"The library to write to.  [default: {DEFAULT_IN_WORDS}]",
)


@click.group("import")
def command() -> None:
    """Convert another library. A file that you have edited is never overwritten."""


@command.command("prestige")
@_source
@_into
def _prestige(source: Path, into: Path) -> None:
    """Import a checkout of prestige-math-library."""
    _run(lambda: prestige.convert(source), into)


@command.command("formalpedia")
@_source
@_into
@click.option("--env", metavar="REVISION", help="Only this environment.")
@click.option(
    "--root",
    "roots",
    metavar="NAME",
    multiple=True,
    help="Only the theorem of this Lean name, with all that it rests on. May be repeated.",
)
def _formalpedia(source: Path, into: Path, env: str | None, roots: tuple[str, ...]) -> None:
    """Import Formalpedia, the dump of Prove2Me, or a partial copy of it."""
    _run(lambda: formalpedia.convert(source, env, roots), into)


@command.command("latex")
@click.argument("main", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_into
def _latex(main: Path, into: Path) -> None:
    """Import a LaTeX document or a Lean blueprint, from its main file."""
    from claimbook.importing import latex  # Its parser is slow to load.

    _run(lambda: latex.convert(main), into)


def _run(convert: Callable[[], Iterator[Output | Notice]], into: Path) -> None:
    try:
        results = convert()
    except NoSource as error:
        raise Misuse(str(error)) from None
    with editing(into), progress("Importing"):
        destination = Destination(into)
        for notice in destination.write(results):
            say(f"{notice.path}: {'left out: ' if notice.failed else ''}{notice.message}")
    counts = destination.counts
    told = [f"{counts[outcome]:,} {outcome}" for outcome in get_args(Outcome) if counts[outcome]]
    say(f"Files in {into}: {', '.join(told) or 'none'}.")
    if counts["new"] or counts["updated"]:
        option = "" if into == library_of_site() else f" --items {into}"
        say(f"Next: `claimbook check{option}`, with --update-baseline to accept today's findings.")
    if counts["left out"] or not told:
        raise click.exceptions.Exit(1)
