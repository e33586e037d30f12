"""Writing `_baseline.yml`."""

from itertools import groupby
from pathlib import Path

from claimbook.authoring.edits import quoted
from claimbook.authoring.files import CannotEdit, write_atomically
from claimbook.checking.baseline import can_be_accepted, was_judged
from claimbook.model.library import LIBRARY, Library
from claimbook.model.report import Report

_HEADER = """\
# Findings accepted for now, by item, rule and text. They do not fail a check; new ones do.
# Written by `claimbook check --update-baseline`.
"""


def baseline_path(library: Library) -> Path:
    paths = (Path(path) for path in library.files)
    return next(
        (path for path in paths if path.stem == "_baseline"), library.root / "_baseline.yml"
    )


def write_baseline(report: Report, *, whole: bool) -> int:
    """Accepts the report's findings, and says how many entries the baseline then has.

    Entries of files that were not checked, or could not be read, stay as they are.
    """
    library, path = report.library, baseline_path(report.library)
    if any(Path(finding.position.file) == path for finding in library.findings):
        raise CannotEdit(f"{path} can't be read: mend it or delete it first")
    checked = None if whole else {LIBRARY, *report.results}
    entries = sorted(
        [(f.item or LIBRARY, f.rule, f.subject) for f in report.findings if can_be_accepted(f)]
        + [
            (e.item, e.rule, e.subject)
            for e in library.baseline
            if not was_judged(e, library, checked)
        ]
    )
    lines = []
    for item, of_item in groupby(entries, key=lambda entry: entry[0]):
        lines.append(f"{quoted(item)}:\n")
        for rule, of_rule in groupby(of_item, key=lambda entry: entry[1]):
            lines += (f"  {quoted(rule)}:\n", *(f"    - {quoted(entry[2])}\n" for entry in of_rule))
    write_atomically(path, (_HEADER + "".join(lines)).encode())
    return len(entries)
