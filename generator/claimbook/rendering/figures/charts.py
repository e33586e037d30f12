"""Bars of a vector, and the heat map of a matrix."""

import math
from fractions import Fraction

from claimbook.model.figure import Bars, Heatmap
from claimbook.rendering.figures.picture import (
    Axis,
    Math,
    Picture,
    labels,
    matrix_table,
    number,
    rounded,
    text,
    ticks,
    width_of,
)
from claimbook.typesetting import Typesetter

_WIDEST = 620
_BARS_HEIGHT = 160
_SLANTED_PITCH = 19
# The darkest cell still lets its number be read, in either scheme.
_DARKEST = 0.5


def bars(figure: Bars, typesetter: Typesetter) -> Picture:
    sizes = [value.size for value in figure.values]
    names = labels(figure.labels, typesetter)
    numbers = [number(value, typesetter) for value in figure.values]
    needed = max(map(width_of, names + numbers)) + 8
    pitch = min(max(needed, 64 if len(sizes) < 6 else 36), _WIDEST // len(sizes))
    numbered = max(map(width_of, numbers)) + 2 <= pitch
    longest = max(map(width_of, names))
    # Names that don't fit side by side are slanted. Only numbers may be thinned out.
    slanted = longest + 6 > pitch and not all(name.lstrip("−").isdigit() for name in names)
    every = 1 if slanted else math.ceil((longest + 6) / pitch)
    pitch = max(pitch, _SLANTED_PITCH) if slanted else pitch
    axis = Axis(ticks(min(Fraction(0), *sizes), max(Fraction(0), *sizes)), _BARS_HEIGHT)
    foot = _BARS_HEIGHT + (30 if min(sizes) < 0 else 14)
    svg = axis.draw(pitch * len(sizes))
    for index, size in enumerate(sizes):
        x = pitch * (index + 0.5)
        top, bottom = sorted((axis.y(size), axis.y(Fraction(0))))
        svg += (
            f'<rect class="cb-bar" x="{x - pitch * 0.35:.1f}" y="{top:.1f}" '
            f'width="{pitch * 0.7:.1f}" height="{bottom - top:.1f}"/>'
        )
        if numbered:
            svg += text(x, bottom + 11 if size < 0 else top - 10, numbers[index], "cb-halo")
        if slanted:
            turn = f"rotate(-45 {x:.0f} {foot - 4})"
            svg += f'<g transform="{turn}">{text(x, foot - 4, names[index], "cb-end")}</g>'
        elif index % every == 0:
            svg += text(x, foot, names[index])
    reach = longest * 3 // 4 if slanted else 0
    overhang = 4 if slanted else max(4, (longest - pitch) // 2)
    left = max(axis.margin, overhang, reach)
    return Picture(
        svg,
        (-left, -22, left + pitch * len(sizes) + overhang, foot + 34 + reach),
        f"Bar chart of {typesetter.plain(figure.name)}. Its values follow in a table.",
        ("The entries of ", Math(figure.name), "."),
        matrix_table(
            "Entry", figure.labels, [figure.name], [(v,) for v in figure.values], typesetter
        ),
    )


def heatmap(figure: Heatmap, typesetter: Typesetter) -> Picture:
    down, across = labels(figure.row_labels, typesetter), labels(figure.column_labels, typesetter)
    numbers = [[number(entry, typesetter) for entry in row] for row in figure.rows]
    needed = max(width_of(words) for row in numbers for words in row) + 10
    numbered = needed * len(across) <= _WIDEST
    widest = max(map(width_of, across)) + 6
    width = min(max(needed, widest, 48) if numbered else 32, _WIDEST // len(across))
    height = min(width, 40 if len(down) <= 10 else 22)
    largest = max(abs(entry.size) for row in figure.rows for entry in row) or Fraction(1)
    svg = ""
    for i, row in enumerate(figure.rows):
        svg += text(-8, height * (i + 0.5), down[i], "cb-tick cb-end")
        for j, entry in enumerate(row):
            svg += _cell(width * j, height * i, width, height, entry.size / largest)
            if numbered:
                style = "" if entry.size else "cb-tick"
                svg += text(width * (j + 0.5), height * (i + 0.5), numbers[i][j], style)
    for j in range(0, len(across), math.ceil(widest / width)):
        svg += text(width * (j + 0.5), -12, across[j], "cb-tick")
    right, bottom = width * len(across), height * len(down)
    lines = [f"M0 {y}h{right}" for y in range(0, bottom + 1, height)]
    lines += [f"M{x} 0v{bottom}" for x in range(0, right + 1, width)]
    svg += f'<path class="cb-grid" d="{"".join(lines)}"/>'
    left = max(map(width_of, down)) + 12
    caption = ": the stronger the colour, the larger the entry" + (
        "." if numbered else f", up to {rounded(largest)} in size."
    )
    if any(entry.size < 0 for row in figure.rows for entry in row):
        caption += " Blue is positive and orange negative."
    return Picture(
        svg,
        (-left, -24, left + right + max(2, (widest - width) // 2), bottom + 26),
        f"Heat map of {typesetter.plain(figure.name)}. Its values follow in a table.",
        ("The entries of ", Math(figure.name), caption),
        matrix_table("Row", figure.row_labels, figure.column_labels, figure.rows, typesetter),
    )


def _cell(x: int, y: int, width: int, height: int, share: Fraction) -> str:
    if not share:
        return ""
    # However small an entry is, it does not look like a zero.
    opacity = 0.05 + (_DARKEST - 0.05) * float(abs(share))
    return (
        f'<path class="{"cb-bar" if share > 0 else "cb-negative"}" opacity="{opacity:.2f}" '
        f'd="M{x} {y}h{width}v{height}h-{width}z"/>'
    )
