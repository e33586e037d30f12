"""One fence to SVG, by LaTeX and dvisvgm."""

import re
from xml.etree import ElementTree

from claimbook.reading.diagrams import MAX_DRAWING_BYTES, Diagram
from claimbook.texlive import preamble, tikz
from claimbook.texlive.characters import spelled
from claimbook.texlive.engine import JOB, TexFailed, scratch

PROGRAMS = ("latex", "dvisvgm", "kpsewhich")
_OPENING = r"""\documentclass[dvisvgm]{article}
\def\pgfsysdriver{pgfsys-dvisvgm.def}"""
# The picture is shipped as a box of its own, so that no size of paper can cut it.
_BEFORE = r"\begin{document}\setbox0\hbox\bgroup\begingroup"
_AFTER = r"""\unskip\endgroup\egroup\setbox0\vbox{\kern3pt\hbox{\kern3pt\box0\kern3pt}\kern3pt}
\hoffset-1in \voffset-1in \edef\paper{\special{papersize=\the\wd0,\the\ht0}}
\shipout\vbox{\paper\box0}\end{document}"""
_CONVERSION = (
    "--no-fonts",
    "--no-mktexmf",
    "--cache=none",
    # PostScript is a program, and the others name files or add links.
    "--no-specials=ps,pdf,html,bgcolor",
    "--bbox=papersize",
    "--precision=2",
    # From TeX's ten points to the size of the site's text.
    "--zoom=1.3",
)
_SHAPES = frozenset(
    """svg defs g path use rect circle ellipse line polyline polygon clipPath mask pattern symbol
    linearGradient radialGradient stop""".split()  # noqa: SIM905
)
_OUTSIDE = re.compile(r"url\((?!#)|@import|\\", re.IGNORECASE)
_BEFORE_THE_ROOT = re.compile(r"\A.*?(?=<svg)", re.DOTALL)


def draw(diagram: Diagram, seconds: float) -> bytes:
    """Raises `TexFailed`, with a line of the fence's source."""
    source = tikz.tikz_of(diagram)
    for character in preamble.unusual(source.picture):
        if spelled(character) is None:
            line = source.picture.count("\n", 0, source.picture.index(character)) + 1
            raise TexFailed(f"TeX's fonts do not have the character `{character}`", line)
    definitions = preamble.supplement(source.picture, diagram.macros)
    parts = (_OPENING, preamble.MATHEMATICS, tikz.PACKAGES, *source.loading, definitions, _BEFORE)
    head = "\n".join(parts) + "%\n"
    with scratch(seconds) as place:
        try:
            place.compile("latex", f"{head}{source.picture}\n{_AFTER}\n")
        except TexFailed as failure:
            line = (failure.line or 0) - head.count("\n")
            inside = 0 < line <= diagram.source.count("\n") + 1
            raise TexFailed(str(failure), line if inside else None) from None
        finished = place.run("dvisvgm", *_CONVERSION, f"--output={JOB}.svg", f"{JOB}.dvi")
        if not (finished.ok and place.file("svg").exists()):
            raise TexFailed(f"dvisvgm made no drawing: {finished.output[-200:]}")
        if place.file("svg").stat().st_size > MAX_DRAWING_BYTES:
            raise TexFailed(f"the drawing is larger than {MAX_DRAWING_BYTES:,} bytes")
        # The comment before the root names the version of dvisvgm, and would differ needlessly.
        svg = _BEFORE_THE_ROOT.sub("", place.file("svg").read_text("utf-8", errors="replace"))
    _require_only_shapes(svg)
    return svg.encode() + b"\n"


def _require_only_shapes(svg: str) -> None:
    r"""With `\special`, a fence can put whatever it likes into its SVG."""
    try:
        elements = list(ElementTree.fromstring(svg).iter())
    except ElementTree.ParseError:
        raise TexFailed("the drawing is not well-formed SVG") from None
    if "<?" in svg:
        raise TexFailed("a drawing may hold only shapes, and this one has an instruction")
    for element in elements:
        tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
        if tag not in _SHAPES:
            raise TexFailed(f"a drawing may hold only shapes, and this one has `<{tag}>`")
        for attribute, value in element.items():
            name = attribute.rpartition("}")[2].lower()
            leads_out = name in ("href", "base") and not value.startswith("#")
            if name.startswith("on") or leads_out or _OUTSIDE.search(value):
                raise TexFailed(f"a drawing may not run or load anything, as its `{name}` could")
    if all(element.tag.endswith(("}svg", "}g", "}defs")) for element in elements):
        raise TexFailed("the drawing is empty")
