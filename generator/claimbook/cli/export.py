"""`claimbook export`."""

import re
from pathlib import Path
from typing import NoReturn
from unicodedata import normalize

import click

from claimbook.authoring.files import Change, content_of, unwinding_on_termination, write_together
from claimbook.checking import check
from claimbook.cli.locating import library_option
from claimbook.cli.options import Misuse, find_item, open_library, timeout_option
from claimbook.cli.printing import counted, print_findings, print_summary, progress, say
from claimbook.model.finding import Finding
from claimbook.model.item import Item, Page
from claimbook.model.library import Library
from claimbook.model.source import Position

_FORMATS = ("tex", "pdf")


@click.command("export")
@click.argument("names", nargs=-1, metavar="[PAGE_OR_ITEM]...")
@click.option("--format", "form", type=click.Choice(_FORMATS), help="By default, PATH's ending.")
@click.option(
    "--output",
    "-o",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="PATH",
    help="The file to write.",
)
@click.option("--solutions", is_flag=True, help="Include the solutions of exercises.")
@click.option("--drafts", is_flag=True, help="Include drafts, and not only those that are named.")
@timeout_option(600, "The time limit for TeX.")
@library_option
def command(
    names: tuple[str, ...],
    form: str | None,
    output: Path,
    solutions: bool,
    drafts: bool,
    timeout: float,
    root: Path,
) -> None:
    """Check the library, and write it or some of it as LaTeX or as a PDF."""
    from claimbook.exporting import book, pdf
    from claimbook.rendering.edition import Edition
    from claimbook.texlive.engine import NoTex

    form = form or output.suffix.lower()[1:]
    if form not in _FORMATS:
        raise Misuse("say which to write: `--format tex` or `--format pdf`")
    if output.suffix.lower() in (".yml", ".yaml", ".bib"):
        raise Misuse(f"{output} could be a file of the library: choose another ending")
    click.get_current_context().with_resource(unwinding_on_termination())
    try:
        if form == "pdf":
            pdf.require_tex()
        library = open_library(root)
        chosen = list(dict.fromkeys(_find(library, name) for name in names))
        with progress("Checking"):
            report = check(library, parallel=True)
        drafts = drafts or any(isinstance(c, Page) and c.status == "draft" for c in chosen)
        stopping, named = set(report.blockers(drafts=drafts)), {each.id for each in chosen}
        if blockers := [e for e in report.errors if e in stopping or e.item in named]:
            print_findings(blockers, library)
            print_summary(report)
            _give_up()
        pictures = re.sub(r"[^A-Za-z0-9]+", "-", f"{output.stem}-pictures").lstrip("-")
        edition = Edition(report, drafts=drafts, preview=False)
        export = book.export(edition, chosen, solutions=solutions, pictures=pictures)
        files = {output.parent / name: data for name, data in export.notes.files.items()}
        files[output] = export.tex.encode(errors="replace")
        if form == "pdf":
            with progress("Running TeX"):
                files = {output: pdf.compiled(export, library, timeout)}
    except NoTex as error:
        raise Misuse(str(error)) from None
    except pdf.NotCompiled as error:
        position = error.position or Position(root.as_posix())
        print_findings([Finding("export-failed", position, str(error))], library)
        _give_up()
    write_together(Change(path, content_of(path), data) for path, data in files.items())
    print_findings(export.notes.warnings, library)
    beside = f", with {counted(len(files) - 1, 'picture')} in {pictures}/" if len(files) > 1 else ""
    say(f"Wrote {output}{beside}.")


def _find(library: Library, name: str) -> Item | Page:
    name = normalize("NFC", name)
    page = None if library.item(name) else library.pages.get(name) or library.page_aliases.get(name)
    return page or find_item(library, name)


def _give_up() -> NoReturn:
    say("Nothing was written.")
    raise click.exceptions.Exit(1)
