"""An item's figure as TikZ, from the very shapes that the site draws."""

import re
from collections.abc import Iterator
from textwrap import fill
from xml.etree.ElementTree import Element, fromstring

from claimbook.exporting.escaping import escaped, option
from claimbook.exporting.formulas import Formulas
from claimbook.model.figure import Figure
from claimbook.rendering.declarations import upright
from claimbook.rendering.figures import painted
from claimbook.rendering.figures.picture import Math

STYLES = r"""\tikzset{
  figure/.style={x=0.68pt, y=-0.68pt, font=\sffamily\footnotesize, inner sep=0pt, anchor=base},
  lines/.style={draw=black!60}, heads/.style={fill=black!60}, grid/.style={draw=black!12},
  tick/.style={text=black!70}, start/.style={anchor=base west}, end/.style={anchor=base east},
  ground/.style={fill=white}, halo/.style={}, vertex/.style={draw=ink, fill=ink!10, thick},
  bar/.style={fill=ink!80}, negative/.style={fill=orange!80!black},
  shaded/.style={fill=ink, opacity=0.2},
  dots/.style={draw=orange!80!black, line width=3.4pt, line cap=round},
  curve/.style={draw=ink, line width=1.2pt, line join=round},
  curve-2/.style={draw=orange!80!black, dashed}, curve-3/.style={draw=green!45!black, dotted},
  curve-4/.style={draw=violet, dash dot},
  curve-5/.style={draw=purple, dash pattern=on 9pt off 3pt}}"""
"""A TikZ style for each CSS class that the site's figures use."""

_SEGMENT = re.compile(r"([MLChvz])([^MLChvz]*)")
_NUMBER = re.compile(r"-?[\d.]+")


def figure(drawn: Figure, formulas: Formulas) -> str:
    picture = painted(drawn, formulas.typesetter)
    shapes = "\n".join(_shapes(fromstring(f"<g>{picture.svg}</g>"), 0, 0))
    caption = "".join(
        formulas.inline(upright(part.latex)) if isinstance(part, Math) else escaped(part)
        for part in picture.caption
    )
    return (
        f"\\begin{{fit}}{option(caption)}\\begin{{tikzpicture}}[figure]\n{shapes}\n"
        "\\end{tikzpicture}\\end{fit}"
    )


def _shapes(group: Element, down: float, turn: float) -> Iterator[str]:
    """The TikZ of each SVG shape, moved `down` and with its text rotated by `turn` degrees.

    The site's figures use groups only to rotate a label about its anchor, or to move vertically.
    """
    for shape in group:
        styles = shape.get("class", "").replace("cb-", "").split()
        if "opacity" in shape.attrib:
            styles.append(f"opacity={shape.get('opacity')}")
        if turn:
            styles.append(f"rotate={turn:g}")
        at = {name: float(value) for name, value in shape.items() if _NUMBER.fullmatch(value)}
        options = ", ".join(styles)
        match shape.tag:
            case "g":
                transform = shape.attrib["transform"]
                first, second, *_ = map(float, _NUMBER.findall(transform))
                if transform.startswith("rotate"):
                    yield from _shapes(shape, down, -first)
                else:
                    yield from _shapes(shape, down + second, 0)
            case "text":
                words = escaped(shape.text or "")
                yield rf"\node[{options}] at {_point(at['x'], at['y'] + down)} {{{words}}};"
            case "rect":
                corner, size = _point(at["x"], at["y"]), _point(at["width"], at["height"])
                yield rf"\path[{options}] {corner} rectangle +{size};"
            case "circle":
                radius = f"{at['r'] * 0.68:.1f}pt"
                yield rf"\path[vertex] {_point(at['cx'], at['cy'])} circle ({radius});"
            case "path":
                line = rf"\path[{options}] {' '.join(_path(shape.attrib['d'], down))};"
                yield fill(line, 100, subsequent_indent="  ", break_on_hyphens=False)


def _path(data: str, down: float) -> Iterator[str]:
    for command, arguments in _SEGMENT.findall(data):
        numbers = list(map(float, _NUMBER.findall(arguments)))
        points = [_point(x, y + down) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]
        match command:
            case "M":
                yield " -- ".join(points)
            case "L":
                yield "-- " + " -- ".join(points)
            case "C":
                yield ".. controls {} and {} .. {}".format(*points)
            case "h":
                yield f"-- ++{_point(numbers[0], 0)}"
            case "v":
                yield f"-- ++{_point(0, numbers[0])}"
            case "z":
                yield "-- cycle"


def _point(x: float, y: float) -> str:
    return f"({x:g},{y:g})"
