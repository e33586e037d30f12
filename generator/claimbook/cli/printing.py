"""Findings and summaries, as a person reads them in a terminal."""

import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import get_args
from unicodedata import combining, east_asian_width

import click

from claimbook.model.finding import Finding
from claimbook.model.library import Library
from claimbook.model.report import Report
from claimbook.verdict import Status
from claimbook.workers import on_progress

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOURS = {"error": "red", "warning": "yellow"}
_EXCERPT_WIDTH = 100
_LONGEST_MESSAGE = 1500
_PROGRESS_WIDTH = 20
_PATIENCE_SECONDS = 0.3


def harmless(text: str) -> str:
    """Escapes control characters, so that an author's text can't take over the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def say(text: str = "") -> None:
    click.echo(harmless(text))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress(label: str) -> Iterator[None]:
    """On a terminal, shows the label and the share that is done, and then erases that line."""

    def show(line: str) -> None:
        click.echo(f"\r{line:{_PROGRESS_WIDTH}}\r", nl=False, err=True)

    def tell(stage: str, share: float) -> None:
        if time.monotonic() > started + _PATIENCE_SECONDS:
            show(f"{stage or label}... {share:.0%}")

    if not sys.stderr.isatty():
        yield
        return
    started, token = time.monotonic(), on_progress.set(tell)
    show(f"{label}...")
    try:
        yield
    finally:
        on_progress.reset(token)
        show("")


def print_findings(findings: Iterable[Finding], library: Library) -> None:
    click.echo("".join(_described(finding, library) for finding in findings), nl=False)


def one_line(text: str) -> str:
    line = harmless(" ".join(text.split()))
    return line if len(line) <= _LONGEST_MESSAGE else line[:_LONGEST_MESSAGE] + "..."


def _described(finding: Finding, library: Library) -> str:
    at, colour = finding.position, _COLOURS[finding.severity]
    label = click.style(f"{finding.severity}[{finding.rule}]", fg=colour, bold=True)
    lines = [f"{one_line(at.file)}:{at.line}:{at.column}: {label}: {one_line(finding.message)}"]
    file = library.files.get(at.file)
    gutter = " " * (len(str(at.line)) + 2)
    if source := file.line(at.line) if file else "":
        before, rest = _excerpt(source, at.column - 1)
        carets = "^" * _width(_underlined(rest, finding))
        lines.append(f" {at.line} | {before}{rest}")
        lines.append(f"{gutter}| {' ' * _width(before)}{click.style(carets, fg=colour)}")
    if finding.hint:
        lines.append(f"{gutter}= {one_line(finding.hint)}")
    return "\n".join(lines) + "\n\n"


def _excerpt(line: str, index: int) -> tuple[str, str]:
    """What stands before the index and from it on, cut to fit a screen."""
    start = 0 if len(line) <= _EXCERPT_WIDTH else max(0, index - _EXCERPT_WIDTH // 3)
    end = start + _EXCERPT_WIDTH
    before = ("..." if start else "") + line[start:index]
    rest = line[index:end] + ("..." if end < len(line) else "")
    return harmless(before).replace("\t", " "), harmless(rest).replace("\t", " ")


def _underlined(rest: str, finding: Finding) -> str:
    start, end, subject = finding.position, finding.end, finding.subject
    if end:
        return rest[: end.column - start.column] if end.line == start.line else rest
    opener = len(rest) - len(rest.lstrip("$["))
    if subject and rest.startswith(subject, opener):
        return rest[: 2 * opener + len(subject)]
    return " "


def _width(text: str) -> int:
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def print_summary(report: Report) -> None:
    claims, verdict = summary_lines(report)
    click.echo(claims)
    colour = "red" if report.errors else "yellow" if report.warnings else "green"
    click.secho(verdict, fg=colour, bold=True)


def summary_lines(report: Report) -> tuple[str, str]:
    """What was checked, and what was found."""
    library, counts = report.library, report.claim_counts
    items = sum(map(library.items.__contains__, report.results))
    pages = sum(map(library.pages.__contains__, report.results))
    statuses = ", ".join(f"{counts[s]:,} {s}" for s in get_args(Status) if counts[s])
    claims = counted(counts.total(), "claim") + (f": {statuses}" if statuses else "")
    verdict = f"{counted(len(report.errors), 'error')}, {counted(len(report.warnings), 'warning')}"
    if accepted := sum(finding.baselined for finding in report.findings):
        verdict += f", {accepted:,} in the baseline"
    documents = [report.results[name] for name in library.documents if name in report.results]
    parts = [counted(items, "item"), counted(pages, "page")]
    if documents and not (items or pages):
        parts = [counted(len(documents), "document")]
    elif any(result.claims for result in documents):
        parts.append(counted(len(documents), "document"))
    return ", ".join([*parts, claims]), verdict
