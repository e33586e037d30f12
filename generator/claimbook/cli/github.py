"""A report for GitHub Actions: annotations on the lines of a diff, and the step's summary."""

import os
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

import click

from claimbook.authoring.init import repository_around
from claimbook.cli.formats import with_hint
from claimbook.cli.printing import counted, harmless, one_line, summary_lines
from claimbook.model.finding import Finding
from claimbook.model.report import Report

_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})
_SUMMARY_BYTES = 1_000_000
"""GitHub drops a summary of more than 1 MiB whole."""


def print_for_github(report: Report) -> None:
    """GitHub keeps only ten annotations of each severity, so the summary lists them all."""
    findings = report.errors + report.warnings
    top = repository_around(report.library.root) or Path(os.environ.get("GITHUB_WORKSPACE", "."))
    files = {finding.position.file for finding in findings}
    places = {file: _path_from(top, file) for file in files}
    for finding in findings:
        click.echo(_annotation(finding, places[finding.position.file]))
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(path).open("ab") as summary:
            room = _SUMMARY_BYTES - summary.tell()
            summary.writelines(_summary(report, findings, places, room))


def _path_from(top: Path, file: str) -> str:
    """GitHub reads paths from the top of the repository, wherever the command ran."""
    place = Path(file).parent.resolve() / Path(file).name
    top = top.resolve()
    return place.relative_to(top).as_posix() if place.is_relative_to(top) else file


def _annotation(finding: Finding, file: str) -> str:
    at = finding.position
    place = f"file={file.translate(_PROPERTY)},line={at.line},col={at.column}"
    message = with_hint(finding).translate(_DATA)
    return harmless(f"::{finding.severity} {place},title={finding.rule}::{message}")


def _summary(
    report: Report, findings: Sequence[Finding], places: dict[str, str], room: int
) -> Iterator[bytes]:
    claims, verdict = summary_lines(report)
    yield f"### claimbook: {verdict}\n\n{claims}\n\n".encode()
    if not findings:
        return
    # In an HTML table with no empty line, nothing that an author wrote is read as Markdown.
    yield b"<table>\n<tr><th>Place</th><th>Rule</th><th>Message</th></tr>\n"
    shown = 0
    for finding in findings:
        place = f"{places[finding.position.file]}:{finding.position.line}"
        cells = (place, f"{finding.severity}[{finding.rule}]", with_hint(finding))
        row = "".join(f"<td><code>{escape(one_line(cell))}</code></td>" for cell in cells)
        line = f"<tr>{row}</tr>\n".encode()
        if (room := room - len(line)) < 0:
            break
        shown += 1
        yield line
    yield b"</table>\n\n"
    if shown < len(findings):
        yield f"The log has {counted(len(findings) - shown, 'more finding')}.\n".encode()
