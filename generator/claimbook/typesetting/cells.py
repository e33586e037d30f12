r"""Cells that span columns, and lines under some of them.

math-core has neither. So `tables.py` leaves an invisible note in the cell, which is acted on here.
"""

import re
from contextlib import suppress
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

NOTE = "cb-cell"
_NOTE = re.compile(rf"{NOTE};(span|line);(\d{{1,4}});([\dlcr|]{{1,8}})")
_LINE = "0.05em solid currentcolor;"
_ALIGNMENTS = {"l": "text-align: left;", "r": "text-align: right;"}
_OWN_STYLE = re.compile(r"(?:text-align|justify-items|border-right):[^;]*;")


def note(kind: str, first: int, second: int | str) -> list[str]:
    """A `span` note has a count of columns and an alignment. A `line` note has two columns."""
    return [rf"\phantom{{\text{{{NOTE};{kind};{first};{second}}}}}"]


def with_notes_followed(mathml: str) -> str:
    # A formula that is nested too deeply for this keeps its plain cells.
    with suppress(RecursionError, ElementTree.ParseError):
        root = ElementTree.fromstring(mathml)
        for table in list(root.iter("mtable")):
            _follow(table)
        return ElementTree.tostring(root, encoding="unicode").replace(" />", "/>")
    return mathml


def _follow(table: Element) -> None:
    rows = list(table)
    above: list[tuple[int, Element]] = []
    for row in rows:
        lines, cells = [], []
        covered = 0
        for column, cell in enumerate(list(row), 1):
            if column <= covered:
                row.remove(cell)
                continue
            cells.append((column, cell))
            for kind, first, second in _taken_notes(cell):
                if kind == "span":
                    covered = column + int(first) - 1
                    _span(cell, first, second)
                elif second.isdigit():
                    lines.append(range(int(first), int(second) + 1))
        is_blank = len(row) == 1 and len(row[0]) == 0
        # Either row may be the shorter, and a line that ends the table has none below it.
        side, edge = ("bottom", above) if len(above) >= len(cells) else ("top", cells)
        for column, cell in edge:
            if any(column in line for line in lines):
                cell.set("style", f"{cell.get('style', '')}border-{side}: {_LINE}")
        if lines and is_blank and row is rows[-1]:
            table.remove(row)
        above = cells


def _taken_notes(cell: Element) -> list[tuple[str, ...]]:
    notes = []
    for child in cell.findall("mphantom"):
        if found := _NOTE.fullmatch("".join(child.itertext())):
            cell.remove(child)
            notes.append(found.groups())
    return notes


def _span(cell: Element, count: str, columns: str) -> None:
    style = _OWN_STYLE.sub("", cell.get("style", "")) + _ALIGNMENTS.get(columns.strip("|"), "")
    cell.set("style", style + (f"border-right: {_LINE}" if columns.endswith("|") else ""))
    cell.set("columnspan", count)
