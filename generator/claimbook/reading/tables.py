"""A mark on a table's heading applies to the cells under it, or beside it.

Each such cell becomes a marked span, so the checker and the page treat it like any other claim.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from claimbook.model import prose
from claimbook.model.text import Flaw, Formula, Mark, Phrase, Span, Words
from claimbook.reading.marks import BRACES, BadMark, read_marks
from claimbook.reading.prose import tree_of

_MAY_APPLY = re.compile(r"\{\s*let\s*\}| \{\s*(?:=|≈|\\approx)", re.IGNORECASE)
_AFTER_WORDS = re.compile(r"(?<=[^|\s] )\{\s*(?:let\s*\}|=|≈|\\approx(?![A-Za-z]))")
_END_OF_CELL = re.compile(r"[ \t]*(?:(\|)|$)", re.MULTILINE)
_LET, _LABEL = (Mark("let", ""),), (Mark("label", ""),)
_RELATION = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]|(=|\\sim\b)")
_ENTRY = re.compile(r"(.+)_\{?([ijk])\}?")
_TOTAL = re.compile(r"[*_\s]*(?:totals?|sums?|\$\\(?:Sigma|sum)\$)[*_:\s]*", re.IGNORECASE)
_CURRENCY = "\\$£€"
_HAS_VALUE = re.compile(r"[\d?]")
_IN_LATEX = str.maketrans({",": "{,}", "%": r"\%", "−": "-", "–": "-", "*": ""})


class _Cell(NamedTuple):
    start: int
    typed: str
    spans: tuple[Span, ...]

    @property
    def formula(self) -> Formula | None:
        """Its one formula, if it has one."""
        found = [span for span in self.spans if isinstance(span, Formula)]
        return found[0] if len(found) == 1 else None

    @property
    def latex(self) -> str:
        return (
            self.formula.latex
            if self.formula
            else self.typed.lstrip(_CURRENCY).translate(_IN_LATEX)
        )

    @property
    def declares(self) -> str | None:
        """The name, in a heading such as `$x${let}`."""
        return self.latex if self.formula and _is_a_bare_let(self.formula) else None

    def marked(self, marks: tuple[Mark, ...]) -> Iterator[Span]:
        """The cell as a span with these marks, unless it has marks already or is not one value."""
        end = self.start + len(self.typed)
        start = end - len(self.typed.lstrip(_CURRENCY))
        if not self.spans and _HAS_VALUE.search(self.typed):
            yield Phrase(start, end, Words(start, end, ()), marks)
        elif len(self.spans) == 1 and self.formula and not self.formula.marks:
            yield replace(self.formula, marks=marks)


Lines = Sequence[Sequence[_Cell]]
"""Columns or rows, each with its heading first."""


def with_marked_cells(value: str, spans: tuple[Span, ...]) -> tuple[Span, ...]:
    if "|" not in value or not _MAY_APPLY.search(value):
        return spans
    by_start = {span.start: span for span in spans}
    after = 0
    for table in prose.walk(tree_of(value, spans).children):
        if isinstance(table, prose.Table):
            before = [span for span in spans if after <= span.start < table.start]
            rows = [_cells(row, value, spans) for row in table.children]
            by_start |= {span.start: span for span in _of_table(rows, before)}
            after = table.end
    return tuple(by_start[start] for start in sorted(by_start))


def is_loose_mark(value: str, start: int) -> bool:
    """Whether a mark for tables starts here and ends its cell, as in `| Expected {= np} |`."""
    braces = _AFTER_WORDS.match(value, start) and BRACES.match(value, start)
    end = braces and _END_OF_CELL.match(value, braces.end())
    if not end:
        return False
    return bool(end[1]) or "|" in value[value.rfind("\n", 0, start) + 1 : start]


def _cells(row: Span, value: str, spans: tuple[Span, ...]) -> list[_Cell]:
    inside = [span for span in spans if row.start <= span.start < row.end]
    cells = []
    for cell in row.children if isinstance(row, prose.Row) else ():
        typed = value[cell.start : cell.end]
        own = tuple(span for span in inside if cell.start <= span.start < cell.end)
        cells.append(_Cell(cell.end - len(typed.lstrip()), typed.strip(), own))
    return cells


def _sides(latex: str) -> tuple[str, str]:
    sign = next((found for found in _RELATION.finditer(latex) if found[1]), None)
    return (latex[: sign.start()].strip(), latex[sign.end() :].strip()) if sign else (latex, "")


def _is_a_bare_let(span: Span) -> bool:
    return isinstance(span, Formula) and span.marks == _LET and not _sides(span.latex)[1]


def _of_table(rows: Lines, before: Sequence[Span]) -> Iterator[Span]:
    columns = [*zip(*rows, strict=False)]
    names = [span for span in before if isinstance(span, Formula) and _is_a_bare_let(span)]
    if names:
        yield from _of_matrix(names[-1], rows)
        return
    down, across = (sum(map(_asks, cells)) for cells in (rows[0], columns[0]))
    # The corner cell heads both a row and a column. If numbers follow it, the rows are meant.
    is_numbered = len(rows[0]) > 1 and all(cell.typed[-1:].isdigit() for cell in rows[0][1:])
    if across > down or (across == down > 0 and is_numbered):
        yield from _of_lines(rows)
    elif down:
        yield from _of_lines(columns)


def _asks(heading: _Cell) -> bool:
    return bool(heading.declares or _loose_marks(heading))


def _loose_marks(heading: _Cell) -> tuple[Mark, ...]:
    """The marks that follow plain words in a heading, as in `Expected {= np}`."""
    last = heading.spans[-1] if heading.spans else None
    if not (isinstance(last, Flaw) and last.rule == "mark-stray"):
        return ()
    try:
        marks = read_marks(heading.typed[last.start - heading.start + 1 : -1])
    except BadMark:
        return ()
    return marks if _give_a_value(marks) else ()


def _give_a_value(marks: tuple[Mark, ...]) -> bool:
    return any(mark.kind in ("=", "approx") for mark in marks)


def _of_matrix(name: Formula, rows: Lines) -> Iterator[Span]:
    """The first column holds labels if its heading is empty or it has no number."""
    firsts = [row[0] for row in rows]
    has_labels = not firsts[0].typed or not any(_HAS_VALUE.search(c.typed) for c in firsts[1:])
    body = [row[has_labels:] for row in rows[1:]]
    entries = r" \\ ".join(" & ".join(cell.latex for cell in row) for row in body)
    data = (Mark("data", rf"{name.latex}=\begin{{pmatrix}} {entries} \end{{pmatrix}}"),)
    yield replace(name, marks=_LABEL)
    yield from (span for row in body for cell in row for span in cell.marked(data))
    for label in (*rows[0], *(firsts[1:] if has_labels else ())):
        yield from label.marked(_LABEL) if label.latex.isdigit() else ()


def _of_lines(lines: Lines) -> Iterator[Span]:
    has_total = _TOTAL.fullmatch(lines[0][-1].typed) is not None
    count = len(lines[0]) - 1 - has_total
    bindings: list[list[str]] = [[] for _ in range(count)]
    for heading, *cells in lines:
        if name := heading.declares:
            entry = _ENTRY.fullmatch(name)
            for number, (own, cell) in enumerate(zip(bindings, cells, strict=False), 1):
                own += [f"{entry[2]}:={number}"] if entry else []
                own.append(f"{name}:={cell.latex}")
            yield from _of_data(entry[1] if entry else name, heading, cells[:count], cells[count:])
    for heading, *cells in lines:
        marks, shown = _value_marks(heading)
        yield from shown
        for own, cell in zip(bindings, cells, strict=False) if marks else ():
            yield from cell.marked((*marks, Mark("row", "\n".join(own))))
        if (formula := heading.formula) and formula.marks == _LET and marks:
            for own in bindings:
                own.append(":=".join(_sides(formula.latex)))


def _of_data(
    name: str, heading: _Cell, cells: Sequence[_Cell], total: Sequence[_Cell]
) -> Iterator[Span]:
    assert heading.formula
    values = ", ".join(cell.latex for cell in cells)
    yield replace(heading.formula, marks=_LABEL)
    data = (Mark("data", f"{name}=({values})"),)
    yield from (span for cell in cells for span in cell.marked(data))
    yield from (span for cell in total for span in cell.marked((Mark("=", f"sum({name})"),)))


def _value_marks(heading: _Cell) -> tuple[tuple[Mark, ...], list[Span]]:
    """The marks that a heading passes on to its cells, and the spans that replace its own."""
    formula = heading.formula
    if heading.declares:
        return (), []
    if marks := _loose_marks(heading):
        stray = heading.spans[-1]
        return marks, [Phrase(stray.start, stray.end, Words(stray.start, stray.start, ()), _LABEL)]
    match heading.spans:
        case (Phrase(marks=marks) as phrase,) if _give_a_value(marks):
            return marks, [replace(phrase, marks=_LABEL)]
    if formula is None or (formula.marks in ((), _LABEL) and formula.latex.isdigit()):
        return (), []
    if formula.marks == _LET:
        return (Mark("=", _sides(formula.latex)[1]),), []
    if not formula.marks and heading.typed.strip("*") == f"${formula.latex}$":
        return (Mark("=", formula.latex),), [replace(formula, marks=_LABEL)]
    if not _give_a_value(formula.marks):
        return (), []
    # The numerals of a heading are tested only if the mark repeats them.
    is_repeated = any(mark.argument == formula.latex for mark in formula.marks)
    return formula.marks, [replace(formula, marks=_LABEL if is_repeated else ())]
