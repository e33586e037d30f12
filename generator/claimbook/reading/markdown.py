"""What the CommonMark parser finds, as plain tuples whose ranges count characters."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from typing import Any

import pyromark

Event = tuple[str, Any, int, int]
"""A name such as `Text`, `Link` or `End`, what the parser says of it, and its start and end."""

_OPTIONS = pyromark.Options
_PARSER = pyromark.Markdown(
    options=_OPTIONS.ENABLE_TABLES | _OPTIONS.ENABLE_FOOTNOTES | _OPTIONS.ENABLE_GFM
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_DEFINITION = re.compile(r"\[.*[^\s>]", re.DOTALL)
_CONTAINERS = ("BlockQuote", "List", "Item", "FootnoteDefinition")


def events(source: str, shift: int = 0) -> list[Event]:
    """An element gives its own name at its start, and `End` at its end. Ranges move by `shift`."""
    found: list[Event] = []
    event: Any
    for event, bounds in _PARSER.events_with_range(source):
        if type(event) is str:
            name, details = ("Text", "\n") if event == "SoftBreak" else (event, None)
        elif "Text" in event:
            name, details = "Text", event["Text"]
        else:
            ((name, details),) = event.items()
            if name == "Start" and type(details) is dict:
                ((name, details),) = details.items()
            elif name == "Start":
                name = details
        found.append((name, details, bounds["start"] + shift, bounds["end"] + shift))
    if source.isascii():
        return found
    at = _character_offsets(source, shift)
    return [(name, details, at(start), at(end)) for name, details, start, end in found]


def with_runs(found: list[Event]) -> list[Event]:
    """The same events, with one `Run` for each stretch of text that reads just as it was typed.

    The parser gives a paragraph line by line, and most paragraphs become a single run. A run is
    never last, since the end of its block follows it.
    """
    joined: list[Event] = []
    run_start = run_end = -1
    for event in found:
        name, details, start, end = event
        is_as_typed = name == "Text" and len(details) == end - start
        if is_as_typed and start == run_end:
            run_end = end
            continue
        if run_start < run_end:
            joined.append(("Run", None, run_start, run_end))
        if is_as_typed:
            run_start, run_end = start, end
        else:
            run_start = run_end = -1
            joined.append(event)
    return joined


def _character_offsets(source: str, shift: int) -> Callable[[int], int]:
    """The parser counts bytes of UTF-8."""
    wide = list(_NOT_ASCII.finditer(source))
    extra = list(accumulate((len(each[0].encode()) - 1 for each in wide), initial=0))
    ends = [each.end() + shift + more for each, more in zip(wide, extra[1:], strict=True)]
    return lambda byte: byte - extra[bisect_right(ends, byte)]


def unused_definitions(source: str, found: list[Event], shift: int) -> list[tuple[int, int]]:
    """The ranges of the definitions that no link uses. The parser gives no event for any."""
    if "]:" not in source:
        return []
    used = {label(details["id"]) for name, details, _, _ in found if name in ("Link", "Image")}
    at = _character_offsets(source, 0)
    taken = [
        (at(definition["span"]["start"]), at(definition["span"]["end"]))
        for name, definition in _PARSER.reference_definitions(source).items()
        if label(name) in used
    ]
    for name, _, start, end in found:
        if name in _CONTAINERS:  # Definitions may stand inside these, but not across their borders.
            taken += (start - shift, start - shift), (end - shift, end - shift)
        elif name != "End":
            taken.append((start - shift, end - shift))
        if name == "FootnoteDefinition":
            taken.append((start - shift, source.index("]:", start - shift) + len("]:")))
    unused, done = [], 0
    for start, end in [*sorted(taken), (len(source), 0)]:
        if (gap := _DEFINITION.search(source, done, start)) and "]:" in gap[0]:
            unused.append((gap.start() + shift, gap.end() + shift))
        done = max(done, end)
    return unused


def label(typed: str) -> str:
    """How the label of a link or of a footnote is compared."""
    return " ".join(typed.casefold().split())
