from pathlib import Path

import click

from claimbook.authoring.files import editing
from claimbook.authoring.fix import fill_placeholders
from claimbook.checking import check
from claimbook.cli.locating import library_of, library_option
from claimbook.cli.options import Misuse, open_paths, paths_argument
from claimbook.cli.printing import counted, print_findings, progress, say
from claimbook.model.claim import Claim
from claimbook.model.library import Library
from claimbook.model.manuscript import is_document
from claimbook.model.report import Report
from claimbook.reading.library import read_again


@click.command("fix")
@paths_argument
@library_option
def command(paths: tuple[Path, ...], root: Path) -> None:
    """Replace each ? with the computed value. A number that you wrote is never changed."""
    for path in paths:
        if path.is_file() and is_document(path.name):
            raise Misuse(f"{path} is a document, and `fix` changes only the files of a library")
    filled: list[Claim] = []
    with editing(library_of(root, paths)), progress("Computing"):
        library, only = open_paths(root, paths)
        # One value may make the next computable, as in `A=?\approx?`.
        while True:
            report = _check_what_asks(library, only)
            if not (new := fill_placeholders(report)):
                break
            filled += new
            edited = {claim.position.file for claim in new}
            library = open_paths(root, paths)[0] if only else read_again(library, edited)
    for claim in sorted(filled, key=lambda claim: claim.position):
        values = ", ".join(filter(None, claim.answers))
        asked = " ".join(claim.text.split())
        say(f"{claim.position.file}:{claim.position.line}: {asked}  ->  {values}")
    say(f"{counted(sum(bool(a) for claim in filled for a in claim.answers), 'value')} filled in")
    # What is left to do here: a `?` that has no value, or a file that could not be read.
    left = [f for f in report.errors if "?" in f.subject or f in report.library.findings]
    print_findings(left, report.library)
    if left:
        raise click.exceptions.Exit(1)


def _check_what_asks(library: Library, only: set[str] | None) -> Report:
    """The files with a `?`, and those with a mistake that may hide one."""
    paths = {path for path, file in library.files.items() if "?" in file.text}
    paths.update(finding.position.file for finding in library.findings)
    return check(library, paths if only is None else paths & only, parallel=True)
