"""Boxes and arrows as SVG. Colours and fonts come from classes, styled in graphs.css."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import Literal

from msgspec import Struct

from claimbook.rendering.graphs.frame import frame
from claimbook.rendering.graphs.labels import shorten, text_width, wrap
from claimbook.rendering.graphs.layout import COLUMN, Layout, lay_out, parts
from claimbook.rendering.graphs.reduction import Arrow

_FONT = 12
_CARD = 158
_PADDING = 7
_LINE = 14
_PILL = 24
_MARGIN = 3
_PART_GAP = 12
_ROW_GAP = 24
_MOST_EXTRA_GAP = 40
_HEAD = 6
_LOOP_SHIFT = 12


class Box(Struct, frozen=True):
    kind: str
    """Its class, and its entry in the legend."""
    width: int
    height: int
    content: str
    """For a card, SVG from its top left corner; for a pill, its escaped label."""
    href: str | None
    """Escaped."""


def kind_name(kind: str) -> str:
    return kind.replace("-", " ").capitalize()


def card(kind: str, label: str, href: str, heading: str | None = None) -> Box:
    """A box with a heading (its kind, unless given) and a few lines."""
    lines, whole = wrap(label, (_CARD - 2 * _PADDING) * 100 // _FONT, limit=4)
    content = "" if whole else f"<title>{escape(label, quote=False)}</title>"
    content += f'<text y="15">{heading or kind_name(kind)} </text>'
    for number, line in enumerate(lines, 1):
        content += f'<text y="{16 + _LINE * number}">{escape(line, quote=False)} </text>'
    return Box(kind, _CARD, 24 + _LINE * len(lines), content, escape(href))


@lru_cache(maxsize=1024)  # The labels of facts and steps recur in every proof.
def pill(kind: str, label: str, href: str) -> Box:
    """A box of one short line."""
    label = shorten(label, 1000)
    width = max(40, text_width(label) * _FONT // 200 * 2 + 2 * _PADDING)
    return Box(kind, width, _PILL, escape(label, quote=False), escape(href))


_Placed = tuple[Box, int, int, int]
"""A box with its centre, top and bottom."""


class _Piece(Struct, frozen=True):
    width: int
    height: int
    svg: str


def draw(
    boxes: Sequence[Box],
    arrows: Sequence[Arrow],
    *,
    style: Literal["cards", "pills"],
    name: str,
    title: str,
    note: str,
    tries: int = 1,
) -> str:
    """A whole figure. `name` is unique in its page; `note` is HTML; see `lay_out` for `tries`."""
    write = _write_cards if style == "cards" else _write_pills
    pieces = [_draw_part(part, boxes, arrows, tries, write) for part in parts(len(boxes), arrows)]
    whole = _shelve(pieces)
    legend = "".join(map(_legend_entry, {box.kind: None for box in boxes if box.kind != "more"}))
    return frame(
        whole.svg,
        (-_MARGIN, -_MARGIN, whole.width + 2 * _MARGIN, whole.height + 2 * _MARGIN),
        style=f"cb-graph cb-graph--{style}",
        title=title,
        caption=f'<span class="cb-legend">{legend}</span>{note}',
        name=name,
    )


@lru_cache
def _legend_entry(kind: str) -> str:
    return f'<span class="cb-kind-{kind}">{kind_name(kind)}</span> '


def _shelve(pieces: list[_Piece]) -> _Piece:
    """Separate parts go side by side while they fit, and then below."""
    if len(pieces) == 1:
        return pieces[0]
    svg = []
    x = y = width = height = 0
    for piece in pieces:
        if x and x + piece.width > COLUMN:
            x, y = 0, height + 2 * _PART_GAP
        svg.append(f'<g transform="translate({x} {y})">{piece.svg}</g>')
        width, height = max(width, x + piece.width), max(height, y + piece.height)
        x += piece.width + _PART_GAP
    return _Piece(width, height, "".join(svg))


def _draw_part(
    part: list[int],
    boxes: Sequence[Box],
    arrows: Sequence[Arrow],
    tries: int,
    write: Callable[[Iterable[_Placed]], str],
) -> _Piece:
    if len(part) < len(boxes):
        place = {node: index for index, node in enumerate(part)}
        boxes = [boxes[node] for node in part]
        arrows = [(place[source], place[target]) for source, target in arrows if source in place]
    layout = lay_out(tuple([box.width for box in boxes]), tuple(arrows), tries)
    tops, bottoms = _extents(layout, boxes)
    svg = _draw_arrows(layout, tops, bottoms, len(boxes))
    svg += write(zip(boxes, layout.centres, tops, bottoms, strict=False))
    return _Piece(layout.width, max(bottoms), svg)


def _write_cards(placed: Iterable[_Placed]) -> str:
    svg = []
    for box, x, top, bottom in placed:
        tag, target = ("a", f'href="{box.href}"') if box.href else ("g", 'aria-current="true"')
        svg.append(
            f'<{tag} {target} class="cb-kind-{box.kind}" transform="translate({x - _CARD // 2} '
            f'{top})"><rect width="{_CARD}" height="{bottom - top}"/>{box.content}</{tag}>'
        )
    return "".join(svg)


def _write_pills(placed: Iterable[_Placed]) -> str:
    """Those of one kind share a group, since a class on each would be a fifth of their bytes."""
    groups: dict[str, str] = {}
    for box, x, top, _ in placed:
        groups[box.kind] = (
            f'{groups.get(box.kind, "")}<a href="{box.href}"><rect x="{x - box.width // 2}" '
            f'y="{top}" width="{box.width}" height="{_PILL}"/>'
            f'<text x="{x}" y="{top + 16}">{box.content}</text></a>'
        )
    return "".join([f'<g class="cb-kind-{kind}">{svg}</g>' for kind, svg in groups.items()])


def _extents(layout: Layout, boxes: Sequence[Box]) -> tuple[list[int], list[int]]:
    """The top and bottom of each box and lane, which are those of its row.

    Rows move apart where arrows run far sideways.
    """
    centres, count = layout.centres, len(boxes)
    run = [0] * len(centres)
    for upper, lower in layout.links + layout.loops:
        sideways = abs(centres[upper] - centres[lower])
        if sideways > run[upper]:
            run[upper] = sideways
    tops, bottoms = run[:], run[:]
    top = 0
    for row in layout.rows:
        height = longest = 0
        for node in row:
            if node < count and boxes[node].height > height:
                height = boxes[node].height
            if run[node] > longest:
                longest = run[node]
        for node in row:
            tops[node], bottoms[node] = top, top + height
        top += height + _ROW_GAP + min(longest // 6, _MOST_EXTRA_GAP)
    return tops, bottoms


def _draw_arrows(layout: Layout, tops: list[int], bottoms: list[int], boxes: int) -> str:
    """The first `boxes` nodes are boxes, where an arrow ends. It runs on through the others."""
    centres = layout.centres
    svg = ""
    if layout.links:
        lines = lanes = heads = ""
        reached = set()
        for upper, lower in layout.links:
            x, y, end_x, end_y = centres[upper], bottoms[upper], centres[lower], tops[lower]
            lines += f"M{x} {y}{_curve(end_x - x, end_y - y - _HEAD * (lower < boxes))}"
            if lower not in reached:
                reached.add(lower)
                if lower < boxes:
                    heads += f"M{end_x} {end_y}l-4-7h8z"
                else:
                    lanes += f"M{end_x} {end_y}V{bottoms[lower]}"
        svg = f'<path class="cb-lines" d="{lines}{lanes}"/><path class="cb-heads" d="{heads}"/>'
    if layout.loops:
        # Beside the middle of a box, or it would hide the arrow that it answers.
        ports = [x + _LOOP_SHIFT * (node < boxes) for node, x in enumerate(centres)]
        path = "".join(
            f"M{ports[upper]} {bottoms[upper]}"
            + _curve(ports[lower] - ports[upper], tops[lower] - bottoms[upper])
            + (f"V{bottoms[lower]}" if lower >= boxes else "")
            + (f"M{ports[upper] - 4} {bottoms[upper] + 7}l4-7 4 7" if upper < boxes else "")
            for upper, lower in layout.loops
        )
        svg += f'<path class="cb-lines cb-loop" d="{path}"><title>Closes a loop</title></path>'
    return svg


@lru_cache(maxsize=1 << 14)
def _curve(run: int, fall: int) -> str:
    """A path that leaves and arrives downwards. A minus sign needs no space before it."""
    if not run:
        return f"v{fall}"
    return f"c0 {fall * 2 // 3} {run} {fall // 3} {run} {fall}".replace(" -", "-")
