"""`claimbook draw`."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

import click

from claimbook.authoring.files import Change, content_of, editing, write_together
from claimbook.cli.locating import library_option
from claimbook.cli.options import Misuse, timeout_option
from claimbook.cli.printing import counted, print_findings, progress, say
from claimbook.model.finding import Finding
from claimbook.model.library import Library
from claimbook.reading.diagrams import FOLDER, USUAL_SECONDS, Diagram, diagrams_in
from claimbook.reading.selection import Selection


@click.command("draw")
@timeout_option(USUAL_SECONDS, "The time limit for each diagram.")
@library_option
def command(timeout: float, root: Path) -> None:
    """Draw new and changed TikZ fences with your TeX, and record them in the library."""
    with editing(root):
        selection = Selection(root)
        selection.add_mentions_of("tikz")
        library = selection.library()
        # A file with a mistake in it may have lost a fence, or a macro that one uses.
        if library.findings:
            print_findings(library.findings, library)
            say("Nothing was drawn.")
            raise click.exceptions.Exit(1)
        diagrams = {
            diagram.file_name: (written.id, diagram)
            for written in library.written
            for diagram in diagrams_in(written, library.settings.macros)
        }
        new = [diagrams[name] for name in diagrams if name not in library.drawings]
        failures = _draw(new, library, timeout) if new else []
        # While a fence is being mended, its last drawing is kept.
        unused = () if failures else library.drawings - diagrams.keys()
        for name in unused:
            (root / FOLDER / name).unlink()
    print_findings(failures, library)
    counts = {
        "drawn": len(new) - len(failures),
        "failed": len(failures),
        "up to date": len(diagrams) - len(new),
    }
    told = ", ".join(f"{number:,} {word}" for word, number in counts.items() if number)
    removed = f". Removed {counted(len(unused), 'unused drawing')}" if unused else ""
    say(f"{counted(len(diagrams), 'diagram')}{': ' if told else ''}{told}{removed}")
    if failures:
        raise click.exceptions.Exit(1)


def _draw(new: Collection[tuple[str, Diagram]], library: Library, seconds: float) -> list[Finding]:
    from claimbook.texlive import drawing, engine

    folder = library.root / FOLDER
    if folder.is_symlink():
        raise Misuse(f"{folder} is a link, and is not followed")
    try:
        for program in drawing.PROGRAMS:
            engine.find(program)
    except engine.NoTex as error:
        raise Misuse(str(error)) from None
    failures, changes = [], []
    pool = ThreadPoolExecutor(cpu_count())
    try:
        with progress(f"Drawing {counted(len(new), 'diagram')}"):
            jobs = [(*each, pool.submit(drawing.draw, each[1], seconds)) for each in new]
            for owner, diagram, job in jobs:
                try:
                    path = folder / diagram.file_name
                    changes.append(Change(path, content_of(path), job.result()))
                except engine.TexFailed as failure:
                    position = diagram.position(failure.line or 0)
                    failures.append(Finding("drawing-failed", position, str(failure), owner))
    finally:
        pool.shutdown(cancel_futures=True)
    for change in changes:
        if change.path.is_symlink():
            raise Misuse(f"{change.path} is a link, and is not followed")
    write_together(changes)
    return failures
