"""A fence as TeX: the picture, and what must stand before the document."""

import re
from contextlib import suppress

from msgspec import Struct

from claimbook.latex.rewriting import LatexError, join, rewrite
from claimbook.reading.diagrams import Diagram
from claimbook.texlive.preamble import written_out

PACKAGES = r"""\usepackage{tikz}
\usetikzlibrary{angles,arrows,arrows.meta,automata,backgrounds,calc,cd,decorations.markings,
  decorations.pathmorphing,decorations.pathreplacing,fit,intersections,matrix,patterns,
  positioning,quotes,shapes,trees}"""

_PLOTS = r"\usepackage{pgfplots}\pgfplotsset{compat=1.16}"
_AXIS = re.compile(r"\\begin\{(?:semilog[xy]|loglog)?axis\}")
_LOADING = re.compile(
    r"^[ \t]*(\\(?:usepackage|use(?:tikz|pgf|pgfplots)library)(?:\[[^\]]*\])?\{[^{}]*\})", re.M
)
# Other tools want a whole document in the fence, so authors may paste one.
_DOCUMENT = re.compile(r"\\documentclass(?:\[[^\]]*\])?\{\w+\}|\\(?:begin|end)\{document\}")
_DISPLAY = re.compile(r"\A\s*(?:\\\[|\$\$)(.*)(?:\\\]|\$\$)\Z", re.DOTALL)
_PICTURE = re.compile(r"^[^%\n]*\\(?:begin\s*\{(?:tikzpicture|tikzcd)\}|tikz(?![a-zA-Z]))", re.M)


class Tikz(Struct, frozen=True):
    loading: tuple[str, ...]
    """The lines that load packages and libraries, which belong in the preamble."""
    picture: str
    """It has the same lines as the fence, so that TeX's errors can be located."""


def tikz_of(diagram: Diagram) -> Tikz:
    def blanked(found: re.Match[str]) -> str:
        return "%\n" * found[0].count("\n")

    source = diagram.source
    with suppress(LatexError):  # TeX will say what is wrong, and where.
        if rules := written_out(diagram.macros):
            source = join(rewrite(source, rules))
    loading = _LOADING.findall(source)
    if _AXIS.search(source):
        loading.append(_PLOTS)
    picture = _DOCUMENT.sub(blanked, _LOADING.sub(blanked, source))
    picture = _DISPLAY.sub(r"\1", picture)
    # An empty line would end a paragraph, which `tikzcd` does not allow.
    picture = "\n".join(line if line.strip() else "%" for line in picture.split("\n"))
    if not _PICTURE.search(picture):
        name = "tikzcd" if diagram.fence.language == "tikzcd" else "tikzpicture"
        picture = f"\\begin{{{name}}}{picture}\n\\end{{{name}}}"
    return Tikz(tuple(loading), picture)
