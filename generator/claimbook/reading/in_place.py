"""`{let}` declares a name in the text, so that the formula which readers see is the only copy."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from claimbook.model.item import Entry, Item
from claimbook.model.source import Scalar
from claimbook.model.text import Formula, Text
from claimbook.reading.margins import with_margins

_MAY_DECLARE = re.compile(r"[{;]\s*let\s*[;}]", re.IGNORECASE)
_PIECE = re.compile(
    r"(?P<sets>(?:&\s*)?(?::?=|\\coloneqq\b)(?:\s*&)?)|(?P<goes_on>(?:&\s*)?(?:\\approx|≈))"
    r"|(?P<between>\\(?:begin|end)\{(?:align|gather|equation|split)\w*\*?\}|\\\\(?:\[[\w.]+\])?"
    r"|\\q?quad|[;&]|(?<!\d),|,(?!\d)|\\text\{[\s,]*and\s*\}|\.\s*\Z)"
    r"|(?P<opens>\\begin\b|\\\{|[(\[{])|(?P<closes>\\end\b|\\\}|[)\]}])|\\[a-zA-Z]+|\\.",
    re.DOTALL,
)
_SPACING = re.compile(r"(?:\s|\\[,;:! ]|~)*")
_LAYOUT = re.compile(r"\\(?:begin|end)\{\w+\}(?:\{[lcr| ]+\})?|\\(?:[dt]?frac|left|right|%)")
_COMPUTES = re.compile(r"[^\W\d]|[\^!*+]|\d\s*-")


def with_declarations(item: Item) -> Item:
    """A number, or a tuple, set or matrix of numbers, is an input. Anything else is defined."""
    if not _MAY_DECLARE.search(item.file.text):
        return item
    inputs, defines = list(item.inputs), list(item.defines)
    known = {_spelling(entry) for entry in inputs + defines}
    for text in item.texts:
        for span in () if text.part.startswith("facts/") else text.spans:
            if isinstance(span, Formula) and any(mark.kind == "let" for mark in span.marks):
                for entry in _entries(text, span):
                    is_input = not _COMPUTES.search(_LAYOUT.sub("", entry.value.value))
                    if _spelling(entry) not in known:
                        (inputs if is_input else defines).append(entry)
                    known.add(_spelling(entry))
    return replace(item, inputs=tuple(inputs), defines=tuple(defines))


def _spelling(entry: Entry) -> str:
    return "".join(f"{entry.name.value}={entry.value.value}".split())


def _entries(text: Text, formula: Formula) -> list[Entry]:
    """Of `m=np=6`, the first link declares. The rest is a claim like any other."""
    latex = with_margins(formula.latex, text.value, formula)
    chains = [[_part(text, formula, latex, *side) for side in each] for each in _chains(latex)]
    chains = [sides for sides in chains if any(side.value for side in sides)]
    # In `x=1, 2, 3`, or with a row that starts with `+`, the first piece is not the whole value.
    if any(len(sides) < 2 for sides in chains):
        return []
    return [Entry(name, value) for name, value, *_ in chains if name.value and value.value]


def _chains(latex: str) -> Iterator[list[tuple[int, int]]]:
    """Where the sides of each equation are."""
    sides: list[tuple[int, int]] = []
    start = depth = 0
    for piece in _PIECE.finditer(latex):
        kind = piece.lastgroup
        depth += (kind == "opens") - (kind == "closes")
        if depth or kind is None or kind == "closes" or (kind == "goes_on" and not sides):
            continue
        sides.append((start, piece.start()))
        start = piece.end()
        if kind == "between":
            yield sides
            sides = []
    yield [*sides, (start, len(latex))]


def _part(text: Text, formula: Formula, latex: str, start: int, end: int) -> Scalar:
    margin = _SPACING.match(latex, start, end)
    start = margin.end() if margin else start
    typed = formula.latex[start:end].rstrip()
    first, last = (formula.latex_start + at for at in (start, start + max(len(typed) - 1, 0)))
    return Scalar(latex[start:end].rstrip(), text.file, text.index(first), text.index(last) + 1, "")
