"""A table. Wide columns wrap to fit the page, and a long table is cut into parts."""

from collections.abc import Iterator, Sequence
from math import ceil

from msgspec import Struct

from claimbook.exporting.escaping import guarded

_LINE = 86
"""About how many characters a line holds. The widths here are all in characters."""
_GAP = 3
_NARROWEST = 14
_LINES_TOGETHER = 24
_RAGGED = {"l": r"\raggedright", "c": r"\centering", "r": r"\raggedleft"}


class Cell(Struct, frozen=True):
    tex: str
    width: int
    least: int
    """The width of its longest formula or word."""


def table(rows: Sequence[Sequence[Cell]], alignments: Sequence[str]) -> str:
    """The first row is the header, and is repeated over each part."""
    columns = list(zip(*rows, strict=True))
    natural = [max(cell.width for cell in column) for column in columns]
    # The widest columns are narrowed first, until the table fits.
    most = max(natural)
    while most > _NARROWEST and sum(min(width, most) + _GAP for width in natural) > _LINE:
        most -= 1 + most // 50
    widths = [
        min(width, max(most, *(cell.least for cell in column)))
        for width, column in zip(natural, columns, strict=True)
    ]
    specification = "".join(
        letter
        if width == full
        else rf">{{{_RAGGED[letter]}\arraybackslash}}p{{{width / _LINE:.2f}\linewidth}}"
        for letter, width, full in zip(alignments, widths, natural, strict=True)
    )
    return "\n".join(
        f"\\begin{{fit}}\\begin{{tabular}}{{{specification}}}\n\\toprule\n{_line(rows[0])}"
        f"\\midrule\n{''.join(map(_line, part))}\\bottomrule\n\\end{{tabular}}\\end{{fit}}"
        for part in _parts(rows[1:], widths)
    )


def _line(row: Sequence[Cell]) -> str:
    return guarded(" & ".join(cell.tex for cell in row)) + " \\\\\n"


def _parts(rows: Sequence[Sequence[Cell]], widths: list[int]) -> Iterator[Sequence[Sequence[Cell]]]:
    start = lines = 0
    for index, row in enumerate(rows):
        height = max(ceil(cell.width / max(w, 1)) for cell, w in zip(row, widths, strict=True))
        if lines and lines + height > _LINES_TOGETHER:
            yield rows[start:index]
            start, lines = index, 0
        lines += max(height, 1)
    yield rows[start:]
