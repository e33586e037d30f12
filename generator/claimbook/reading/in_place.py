"""`{let}` declares a name in the text, so that the formula which readers see is the only copy."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from claimbook.model.item import Entry, Item
from claimbook.model.source import Scalar
from claimbook.model.text import Formula, Text

_MAY_DECLARE = re.compile(r"[{;]\s*let\s*[;}]", re.IGNORECASE)
_PIECE = re.compile(
    r"(?P<between>\\(?:begin|end)\{(?:align|gather|equation|split)\w*\*?\}|\\\\|\\q?quad|[;&]"
    r"|(?<!\d),|,(?!\d)|\\text\{[\s,]*and\s*\}|\.\s*\Z)"
    r"|(?P<opens>\\begin\b|\\\{|[(\[{])|(?P<closes>\\end\b|\\\}|[)\]}])"
    r"|(?P<sets>&?(?::?=|\\coloneqq\b))|(?P<goes_on>\\approx|≈)|\\[a-zA-Z]+|\\.",
    re.DOTALL,
)
_SPACING = re.compile(r"(?:\s|\\[,;:! ]|~)*")
_LAYOUT = re.compile(r"\\(?:begin|end)\{\w+\}(?:\{[lcr| ]+\})?|\\(?:[dt]?frac|left|right)")
_COMPUTES = re.compile(r"[^\W\d]|[\^!*+]|\d\s*-")


def with_declarations(item: Item) -> Item:
    """A number, or a tuple, set or matrix of numbers, is an input. Anything else is defined."""
    if not _MAY_DECLARE.search(item.file.text):
        return item
    inputs, defines = list(item.inputs), list(item.defines)
    known = {_spelling(entry) for entry in inputs + defines}
    for text in item.texts:
        for span in () if text.key.startswith("facts/") else text.spans:
            if isinstance(span, Formula) and any(mark.kind == "let" for mark in span.marks):
                for entry in _entries(text, span):
                    is_input = not _COMPUTES.search(_LAYOUT.sub("", entry.value.value))
                    if _spelling(entry) not in known:
                        (inputs if is_input else defines).append(entry)
                    known.add(_spelling(entry))
    return replace(item, inputs=tuple(inputs), defines=tuple(defines))


def _spelling(entry: Entry) -> str:
    return "".join(f"{entry.name.value}={entry.value.value}".split())


def _entries(text: Text, formula: Formula) -> Iterator[Entry]:
    """Of `m=np=6`, the first link declares. The rest is a claim like any other."""
    for cuts in _chains(formula.latex):
        if len(cuts) > 1:
            name, value = (_part(text, formula, *each) for each in cuts[:2])
            if name.value and value.value:
                yield Entry(name, value)


def _chains(latex: str) -> Iterator[list[tuple[int, int]]]:
    """Where the sides of each equation are."""
    sides: list[tuple[int, int]] = []
    start = depth = 0
    for piece in _PIECE.finditer(latex):
        kind = piece.lastgroup
        if kind == "between" and latex.startswith(("&=", "&:="), piece.start()):
            kind = "sets" if not depth else None
        depth += (kind == "opens") - (kind == "closes")
        if depth or kind not in ("between", "sets", "goes_on"):
            continue
        if piece.start() > start or kind != "sets":
            sides.append((start, piece.start()))
        start = piece.end()
        if kind == "between" or (kind == "goes_on" and len(sides) < 2):
            yield sides
            sides = []
    yield [*sides, (start, len(latex))]


def _part(text: Text, formula: Formula, start: int, end: int) -> Scalar:
    margin = _SPACING.match(formula.latex, start, end)
    start = margin.end() if margin else start
    latex, offset = formula.latex[start:end].rstrip(), formula.latex_start + start
    last = text.index(offset + max(len(latex) - 1, 0))
    return Scalar(latex, text.file, text.index(offset), last + 1, "")
