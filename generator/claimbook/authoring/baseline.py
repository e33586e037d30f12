"""Writing `_baseline.yml`."""

from collections import defaultdict
from pathlib import Path

from yaml import Node

from claimbook.authoring.edits import quoted
from claimbook.authoring.files import CannotEdit, write_atomically
from claimbook.checking.baseline import can_be_accepted, was_judged
from claimbook.checking.baseline_entries import entry_for
from claimbook.model.library import LIBRARY, Library
from claimbook.model.report import Report
from claimbook.model.source import SourceFile
from claimbook.reading.shapes import elements
from claimbook.reading.yaml_file import compose

_HEADER = (
    "# Findings accepted for now, by item, rule and text. They do not fail a check; new ones do.",
    "# Written by `claimbook check --update-baseline`.",
)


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
    accepted = [(f, entry_for(f, library)) for f in report.findings if can_be_accepted(f)]
    entries = sorted(
        [(f.item or LIBRARY, f.rule, name) for f, name in accepted]
        + [
            (e.item, e.rule, e.subject)
            for e in library.baseline
            if not was_judged(e, library, checked)
        ]
    )
    comments = _comments(library.files.get(path.as_posix()))
    for finding, name in accepted:  # An older baseline's comments follow their entries.
        place = (finding.item or LIBRARY, finding.rule)
        if name != finding.subject and (moved := comments.pop((*place, finding.subject), None)):
            comments[*place, name] += moved
    lines: list[str] = []
    previous: tuple[str, ...] = ()
    for entry in entries:
        for depth, line in enumerate(("{}:", "  {}:", "    - {}")):
            if depth == 2 or entry[: depth + 1] != previous[: depth + 1]:
                lines += (*comments.pop(entry[: depth + 1], ()), line.format(quoted(entry[depth])))
        previous = entry
    write_atomically(path, "\n".join([*_HEADER, *lines, *comments.get((), ()), ""]).encode())
    return len(entries)


def _comments(file: SourceFile | None) -> dict[tuple[str, ...], list[str]]:
    """The user's comments, by the item, rule or entry that each stands beside or above."""
    root = compose(file) if file else None
    if not (file and root):
        return {}
    places: list[tuple[Node, tuple[str, ...]]] = []
    for item, rules in root.value:
        places.append((item, (item.value,)))
        for rule, subjects in rules.value:
            places.append((rule, (item.value, rule.value)))
            places += ((each, (item.value, rule.value, each.value)) for each in elements(subjects))
    comments: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    done = 0
    before: tuple[str, ...] = ()
    for node, place in (*places, (None, ())):
        gap = file.text[done : node.start_mark.index if node else None]
        for number, line in enumerate(gap.splitlines()):
            if "#" in line and line not in _HEADER:
                comments[before if done and not number else place].append(line[line.index("#") :])
        done, before = node.end_mark.index if node else done, place
    return comments
