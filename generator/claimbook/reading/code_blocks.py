"""Where Markdown sees blocks of code. It depends on lists and quotes, so the parser is asked."""

import re
from collections.abc import Iterator

import pyromark

_MAY_BE_INDENTED = re.compile(r"\n[ \t]*\n(?: {4}| *\t)")


def code_blocks(value: str) -> Iterator[tuple[int, int]]:
    if not (
        "```" in value
        or "~~~" in value
        or value.startswith(("    ", "\t"))
        or _MAY_BE_INDENTED.search(value)
    ):
        return
    # Raw HTML is shown as text, so it must not hide a fence from the parser.
    encoded = value.replace("<", "x").encode()
    byte = character = 0
    for event, bounds in pyromark.events_with_range(encoded.decode()):
        match event:
            case {"Start": {"CodeBlock": _}}:
                start = character + len(encoded[byte : bounds["start"]].decode())
                block = encoded[bounds["start"] : bounds["end"]].decode()
                byte, character = bounds["end"], start + len(block)
                yield start, character
