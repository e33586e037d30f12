"""The figure around a drawing: it scrolls where it does not fit, and opens at full size."""

from html import escape
from zlib import crc32


def frame(
    svg: str,
    view: tuple[int, int, int, int],
    *,
    style: str,
    title: str,
    caption: str,
    name: str,
    role: str = "group",
) -> str:
    """`view` is the drawing's left, top, width and height; `caption` is HTML.

    The full-size view is the same element shown as a popover: no script, and no second copy.
    """
    left, top, width, height = view
    # The name holds an id, which may be long.
    target = f"v:{crc32(name.encode(errors='replace')):x}"
    # A keyboard scrolls a graph by its links; a picture has none.
    focus = ' tabindex="0"' if role == "img" else ""
    return (
        f'<figure class="{style}"><div class="cb-view" id="{target}" popover>'
        f'<button class="cb-close" popovertarget="{target}">Close</button>'
        f'<div class="cb-scroll"{focus}>'
        f'<svg viewBox="{left} {top} {width} {height}" width="{width}" height="{height}" '
        f'style="--width:{width}px" role="{role}" aria-label="{escape(title)}">{svg}</svg></div>'
        f'</div><figcaption><button popovertarget="{target}">Full size</button>{caption}'
        "</figcaption></figure>"
    )
