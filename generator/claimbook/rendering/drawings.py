"""A recorded drawing in a page. It is an image, so whatever its file holds can run nothing."""

from contextlib import suppress
from html import escape
from urllib.parse import quote_from_bytes

from claimbook.model.library import Library
from claimbook.reading.diagrams import FOLDER, Diagram


def drawing(diagram: Diagram, library: Library) -> str:
    """Empty if the diagram has not been drawn."""
    if diagram.file_name in library.drawings:
        with suppress(OSError):
            svg = (library.root / FOLDER / diagram.file_name).read_bytes()
            address = "data:image/svg+xml," + quote_from_bytes(svg, " '=/:,();")
            words = escape(diagram.fence.caption or "A diagram. Its TikZ source follows.")
            return f'<div class="cb-wide cb-drawing"><img src="{address}" alt="{words}"></div>'
    return ""
