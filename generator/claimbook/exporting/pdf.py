"""An export, compiled by pdfLaTeX."""

import re

from claimbook.exporting.output import Export
from claimbook.model.library import Library
from claimbook.model.source import Position
from claimbook.reading.diagrams import USUAL_SECONDS
from claimbook.texlive import drawing
from claimbook.texlive.engine import TexFailed, find, scratch

_MOST_RUNS = 5
# With no date or id in the PDF, the same library always gives the same bytes.
_UNDATED = r"\pdfinfoomitdate1 \pdftrailerid{}\pdfsuppressptexinfo-1 "
_OVERFULL = re.compile(r"Overfull \\hbox \(([\d.]+)pt too wide\)\D*(\d+)")
_UNDEFINED = re.compile(r"(?:Reference|Citation|Hyper reference) `(.*?)' on page.*? line (\d+)")
_UNNOTICED = 10
"""How many points a line may run into the margin without a warning."""


class NotCompiled(Exception):
    def __init__(self, reason: str, position: Position | None) -> None:
        super().__init__(reason)
        self.position = position


def require_tex() -> None:
    """Raises `NoTex`."""
    for program in ("pdflatex", "kpsewhich"):
        find(program)


def compiled(export: Export, library: Library, seconds: float) -> bytes:
    """Raises `NotCompiled`. What runs into the margin is added to the export's warnings."""
    # A fence that `draw` has not passed is tried alone first, so that any fault in it is located.
    for diagram in export.notes.diagrams:
        if diagram.file_name not in library.drawings:
            try:
                drawing.draw(diagram, min(seconds, USUAL_SECONDS))
            except TexFailed as failure:
                raise NotCompiled(str(failure), diagram.position(failure.line or 0)) from None
    with scratch(seconds) as place:
        for name, data in export.notes.files.items():
            (place.folder / name).parent.mkdir(exist_ok=True)
            (place.folder / name).write_bytes(data)
        earlier = None
        for _ in range(_MOST_RUNS):
            try:
                log = place.compile("pdflatex", _UNDATED + export.tex)
            except TexFailed as failure:
                raise NotCompiled(str(failure), export.position(failure.line or 0)) from None
            # The references have settled once a run leaves the `.aux` file as it was.
            references = place.file("aux").read_bytes()
            if references == earlier:
                break
            earlier = references
        if undefined := _UNDEFINED.search(log):
            reason = f"TeX finds nothing with the label `{undefined[1]}`"
            raise NotCompiled(reason, export.position(int(undefined[2])))
        for width, line in _OVERFULL.findall(log):
            if float(width) > _UNNOTICED and (position := export.position(int(line))):
                export.notes.warn(position, f"this runs {float(width):.0f} pt into the margin")
        if not place.file("pdf").exists():
            raise NotCompiled("there is nothing to print", None)
        return place.file("pdf").read_bytes()
