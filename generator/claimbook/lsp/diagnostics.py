"""Findings, as the ranges that an editor underlines."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from lsprotocol import types

from claimbook.checking.rules import RULES
from claimbook.lsp.positions import Grid, absolute
from claimbook.lsp.projects import Buffer, Project
from claimbook.model.finding import Finding
from claimbook.model.report import Report
from claimbook.model.source import SourceFile
from claimbook.model.text import Flaw
from claimbook.reading.text import split

LARGEST_CHECKED_WHOLE = 5_000
"""With more files than this, only the open ones are checked, so that typing is not held up."""

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_LONGEST_SPAN = 4_000
_NUMBER = re.compile(r"\d+(?:\.\d+)*")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_LAST_LINE = re.compile(r"(\S[^\r\n]*?)\s*\Z")


class Publisher:
    """Keeps the editor's findings for one project in step with its workspace."""

    def __init__(
        self, project: Project, send: Callable[[types.PublishDiagnosticsParams], None]
    ) -> None:
        self._project, self._send = project, send
        self._shown: dict[Path, list[Finding]] = {}

    def show_file(self, buffer: Buffer) -> None:
        """Checks this file alone, which is quick enough for every keystroke."""
        # Checked alone, every item in a loop of dependencies reports it, but a whole check reports
        # it at only one. A new loop is left to `show_all`, so that it does not appear and vanish.
        shown = {finding.rule for finding in self._shown.get(buffer.path, ())}
        found = _by_file(buffer.check()).get(buffer.path, [])
        self._show(buffer.path, [f for f in found if f.rule in shown or not _is_of_a_loop(f)])

    def show_all(self) -> None:
        project = self._project
        if len(project.library.files) <= LARGEST_CHECKED_WHOLE:
            found = _by_file(project.workspace.report)
        else:
            found = _by_file(project.workspace.check(project.buffers))
        for path in sorted({*self._shown, *found}):
            if found.get(path, []) != self._shown.get(path, []):
                self._show(path, found.get(path, []))

    def forget(self, buffer: Buffer) -> None:
        """The file is being closed. `show_all` brings back what its saved text has."""
        self._show(buffer.path, [])

    def _show(self, path: Path, findings: list[Finding]) -> None:
        project = self._project
        buffer = project.buffers.get(path)
        name = findings[0].position.file if findings else path.as_posix()
        grid = project.grid(project.library.files.get(name) or SourceFile(name, ""))
        version = buffer.version if buffer else None
        self._send(types.PublishDiagnosticsParams(grid.uri, diagnostics(findings, grid), version))
        self._shown[path] = findings


def _by_file(report: Report) -> dict[Path, list[Finding]]:
    found = defaultdict(list)
    for finding in report.findings:
        if not finding.baselined:
            found[finding.position.file].append(finding)
    return {absolute(name): findings for name, findings in found.items()}


def _is_of_a_loop(finding: Finding) -> bool:
    return RULES[finding.rule].reach == "graph"


def diagnostics(findings: Iterable[Finding], grid: Grid) -> list[types.Diagnostic]:
    return [
        types.Diagnostic(
            grid.range(*_extent(finding, grid)),
            "\n".join(filter(None, [finding.message, finding.hint])),
            _SEVERITIES[finding.severity],
            finding.rule,
            source="claimbook",
        )
        for finding in findings
    ]


def _extent(finding: Finding, grid: Grid) -> tuple[int, int]:
    """Without an end, a finding covers its subject, the markup or number there, or its line."""
    text, start = grid.file.text, grid.index_of(finding.position)
    if finding.end and (end := grid.index_of(finding.end)) > start:
        return start, end
    if finding.subject and text.startswith(finding.subject, start):
        return start, start + len(finding.subject)
    if text.startswith(("$", "[", "\\"), start):
        span = next(iter(split(text[start : start + _LONGEST_SPAN])), None)
        if span and span.start == 0 and not isinstance(span, Flaw):
            return start, start + span.end
    rest = _NUMBER.match(text, start) or _REST_OF_LINE.match(text, start)
    if rest and rest[0].strip():
        return start, start + len(rest[0].rstrip())
    # YAML that is cut short is noticed only after its end, where there is nothing to underline.
    before = _LAST_LINE.search(text, max(0, start - _LONGEST_SPAN), start)
    return before.span(1) if before else (start, start)
