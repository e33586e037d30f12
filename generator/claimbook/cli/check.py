from contextlib import nullcontext
from pathlib import Path

import click
import msgspec

from claimbook.authoring.files import editing
from claimbook.checking import check
from claimbook.checking.numerals import count_numerals
from claimbook.cli.formats import as_json
from claimbook.cli.locating import library_of, library_option
from claimbook.cli.options import paths_argument
from claimbook.cli.printing import counted, print_findings, print_summary, progress
from claimbook.cli.targets import open_targets
from claimbook.memory import leave_to_the_system
from claimbook.model.report import Report


def _print_text(report: Report) -> None:
    # Errors come last, so that they are still on the screen when the command ends.
    print_findings(report.warnings + report.errors, report.library)
    print_summary(report)


def _print_json(report: Report) -> None:
    click.echo(msgspec.json.encode(as_json(report)))


def _print_annotations(report: Report) -> None:
    from claimbook.cli.github import print_for_github

    print_for_github(report)
    print_summary(report)


def _falls_short(report: Report, percent: float) -> bool:
    """Prints the items below the share. Each must reach it, so that none can hide behind others."""
    short = {name: n for name, n in count_numerals(report).items() if n.percent_checked < percent}
    for name, counts in short.items():
        share = f"{counts.checked:,} of {counted(counts.total, 'numeral')} checked"
        click.echo(f"{name}: {share}, which is below {percent:g}%", err=True)
    return bool(short)


_FORMATS = {"text": _print_text, "json": _print_json, "github": _print_annotations}


@click.command("check")
@paths_argument
@click.option("--format", "form", type=click.Choice(list(_FORMATS)), default="text")
@click.option("--strict", is_flag=True, help="Warnings fail too.")
@click.option("--update-baseline", is_flag=True, help="Accept today's findings; new ones fail.")
@click.option(
    "--min-checked",
    type=click.FloatRange(0, 100),
    metavar="PERCENT",
    help="Fail if an item has a smaller share of its numerals checked.",
)
@library_option
def command(
    paths: tuple[Path, ...],
    form: str,
    strict: bool,
    update_baseline: bool,
    min_checked: float | None,
    root: Path,
) -> None:
    """Check the library, or just these files: items, Markdown, notebooks or LaTeX."""
    with editing(library_of(root, paths)) if update_baseline else nullcontext():
        with progress("Checking"):
            library, only = open_targets(root, paths, assumptions=form == "json")
            keeps_results = form == "json" or bool(min_checked)
            report = check(library, only, parallel=True, keeps_results=keeps_results)
        if update_baseline:
            from claimbook.authoring.baseline import baseline_path, write_baseline

            library.root.mkdir(parents=True, exist_ok=True)
            entries = counted(write_baseline(report, whole=only is None), "finding")
            click.echo(f"{baseline_path(library)}: {entries} accepted", err=True)
            report = check(*open_targets(root, paths, assumptions=form == "json"), parallel=True)
    _FORMATS[form](report)
    leave_to_the_system(report)
    if (
        (min_checked and _falls_short(report, min_checked))
        or report.errors
        or (strict and report.warnings)
    ):
        raise click.exceptions.Exit(1)
