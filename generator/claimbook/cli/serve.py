"""`claimbook serve`."""

import signal
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import click

from claimbook.cli.locating import is_library_named, library_option
from claimbook.cli.options import Misuse
from claimbook.cli.printing import print_findings, print_summary, progress, say
from claimbook.model.finding import Finding
from claimbook.model.report import Report
from claimbook.reading.library import NoLibrary

_MOST_WARNINGS = 30


@click.command("serve")
@library_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port on this machine; 0 picks a free one.",
)
def command(root: Path, port: int) -> None:
    """Preview the site as you write, with drafts, and findings where they occur."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), tempfile.TemporaryDirectory(prefix="claimbook-") as folder:
        _serve(root if is_library_named() else None, port, Path(folder, "site"))


def _serve(root: Path | None, port: int, folder: Path) -> None:
    from claimbook.publishing.preview import Preview
    from claimbook.publishing.project import BadSetup, BuildFailed, warnings_to
    from claimbook.publishing.server import Server
    from claimbook.publishing.watching import changes

    try:
        server = Server(port)
    except OSError as error:
        raise Misuse(f"port {port}: {error.strerror}; choose another with --port") from None
    with server, warnings_to(say):
        try:
            with progress("Checking"):
                preview = server.preview = Preview(root, folder, server.url)
        except (NoLibrary, BadSetup, BuildFailed) as error:
            raise Misuse(str(error)) from None
        _tell(preview.report, None)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        say(f"Serving on {server.url} (Ctrl+C to stop)")
        for paths in changes(preview):
            earlier = preview.report
            preview.refresh(paths)
            if preview.report is not earlier:
                say()
                for failure in preview.failures:
                    say(f"error: {failure}")
                _tell(preview.report, earlier)


def _tell(report: Report, earlier: Report | None) -> None:
    """Prints the findings that are new, or are in a file that was just saved."""
    known = {*earlier.errors, *earlier.warnings} if earlier else set()
    before = earlier.library.files if earlier else {}

    def is_news(finding: Finding) -> bool:
        file = report.library.files.get(finding.position.file)
        old = before.get(finding.position.file)
        return finding not in known or bool(file and old and file is not old)

    warnings = list(filter(is_news, report.warnings))
    print_findings([*warnings[:_MOST_WARNINGS], *filter(is_news, report.errors)], report.library)
    if len(warnings) > _MOST_WARNINGS:
        say("More warnings are shown in their pages, and listed by `claimbook check`.")
    print_summary(report)
