"""Puts the numbers of labelled rows, and the links of references, into a formula's MathML.

Each is typeset as a slot of private characters, which is then filled.
"""

import re
from collections.abc import Sequence

from claimbook.latex.labels import LABEL, TAG, labels_in, rows
from claimbook.model.text import REFERENCE

_LINK, _NUMBER, _END = "\U000f0cd0", "\U000f0cd1", "\U000f0cd2"
_LINK_SLOT = re.compile(f"{_LINK}([0-9]+){_END}")
_NUMBER_SLOT = re.compile(f"(?:<mtext>)?{_NUMBER}([0-9]+){_END}(?:</mtext>)?")
_PART = re.compile(rf"<(/?)(mtable|mtr|mtd)\b([^>]*)>|{_NUMBER_SLOT.pattern}")
_SPAN = re.compile(r'columnspan="(\d+)"')
_WHOLE = re.compile(r'<math display="block">(?:<mrow>)*<mtable\b')
_MARGIN = re.compile(r'<mtd style="width: 50%"></mtd>')


def with_slots(latex: str, labels: Sequence[str]) -> str:
    """A slot for each reference, and one at the end of the row of each of these labels."""
    count = iter(range(len(latex)))
    latex = REFERENCE.sub(lambda _: rf"\text{{{_LINK}{next(count)}{_END}}}", latex)
    waiting = {label: index for index, label in enumerate(labels)}
    slotted = []
    for row in rows(latex) if labels else [latex]:
        if found := [waiting.pop(label) for label in labels_in(row) if label in waiting]:
            row = rf"{TAG.sub('', LABEL.sub('', row))} \text{{{_NUMBER}{found[0]}{_END}}}"
        slotted.append(row)
    return "".join(slotted)


def with_links(mathml: str, links: Sequence[str]) -> str:
    return _LINK_SLOT.sub(lambda slot: _at(links, slot[1]), mathml)


def with_numbers(mathml: str, numbers: Sequence[str]) -> tuple[str, list[str]]:
    """Adds a column for the rows' numbers. Also returns the numbers that belong to no row."""
    in_rows: set[str] = set()
    for start, end, table in reversed(_outer_tables(mathml)):
        if len(table) > 1 and any(row.slots for row in table):
            in_rows.update(slot for row in table for slot in row.slots)
            mathml = _numbered_table(mathml, start, end, table, numbers)
    loose = [slot for slot in _NUMBER_SLOT.findall(mathml) if slot not in in_rows]
    return _NUMBER_SLOT.sub(_emptied, mathml), [_at(numbers, slot) for slot in loose]


def _at(fillings: Sequence[str], index: str) -> str:
    """The filling of a slot. A bad index gives none, since an author may type a slot too."""
    return fillings[int(index)] if len(index) < 9 and int(index) < len(fillings) else ""


def _emptied(slot: re.Match[str]) -> str:
    opens, closes = slot[0].startswith("<"), slot[0].endswith(">")
    return "<mrow></mrow>" if opens and closes else "<mtext>" * opens + "</mtext>" * closes


class _Row:
    def __init__(self, start: int) -> None:
        self.start = self.end = start
        """The range of its cells in the MathML."""
        self.columns = 0
        self.slots: list[str] = []


def _outer_tables(mathml: str) -> list[tuple[int, int, list[_Row]]]:
    tables: list[tuple[int, int, list[_Row]]] = []
    table: list[_Row] = []
    depth = start = 0
    for part in _PART.finditer(mathml):
        closes, name, attributes, slot = part.groups()
        if name == "mtable":
            depth += -1 if closes else 1
            if depth == 1 and not closes:
                start, table = part.start(), []
            elif depth == 0:
                tables.append((start, part.end(), table))
        elif slot and depth and table:
            table[-1].slots.append(slot)
        elif depth == 1 and name == "mtr":
            if closes:
                table[-1].end = part.start()
            else:
                table.append(_Row(part.end()))
        elif depth == 1 and name == "mtd" and not closes:
            span = _SPAN.search(attributes)
            table[-1].columns += int(span[1]) if span else 1
    return tables


def _numbered_table(
    mathml: str, start: int, end: int, table: list[_Row], numbers: Sequence[str]
) -> str:
    """If the table is the whole display, a margin on each side centres it, as in `align`."""
    is_whole = bool(_WHOLE.fullmatch(mathml, 0, start + len("<mtable"))) and not re.sub(
        "</?mrow>|</math>", "", mathml[end:]
    )
    contents = [mathml[row.start : row.end] for row in table]
    bare = [_MARGIN.subn("", content) for content in contents]
    widths = [row.columns - margins for row, (_, margins) in zip(table, bare, strict=True)]
    margin = '<mtd class="cb-margin"></mtd>' * is_whole
    written = []
    for row, (cells, _), width in zip(table, bare, widths, strict=True):
        number = " ".join(_at(numbers, slot) for slot in row.slots)
        last = f'<mtd class="cb-row-number{" cb-margin" * is_whole}"><mtext>{number}</mtext></mtd>'
        written.append(f"<mtr>{margin}{cells}{'<mtd></mtd>' * (max(widths) - width)}{last}</mtr>")
    opening = mathml[: mathml.index(">", start) + 1]
    return f"{opening}{''.join(written)}</mtable>{mathml[end:]}"
