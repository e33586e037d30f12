"""`{let}` declares a name in the text, so that the formula which readers see is the only copy."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from claimbook.model.item import Entry, Item
from claimbook.model.source import Scalar
from claimbook.model.text import Formula, Phrase, Text
from claimbook.reading.margins import with_margins

# Bytes change case many times faster than text does. Any character beyond ASCII may be a space.
_MAY_DECLARE = re.compile(rb"let[^!-~]*[;}]")
_PIECE = re.compile(
    r"(?P<sets>(?:&\s*)?(?::?=|\\coloneqq\b|(?=\\sim\b)(?<=.))(?:\s*&)?)|(?P<goes_on>(?:&\s*)?(?:\\approx|≈))"
    r"|(?P<between>\\(?:begin|end)\{(?:align|gather|equation|split)\w*\*?\}|\\\\(?:\[[\w.]+\])?"
    r"|\\q?quad|[;&]|(?<!\d),|,(?!\d)|\\text\{[\s,]*and\s*\}|\.\s*\Z)"
    r"|(?P<opens>\\begin\b|\\\{|[(\[{])|(?P<closes>\\end\b|\\\}|[)\]}])|\\[a-zA-Z]+|\\.",
    re.DOTALL,
)
_GROUPED = re.compile(r"(?<![^=\s$])[1-9]\d{0,2}(?:,\d{3})+(?![\d,]\d|\d)")
_LAW = re.compile(r"\A\\sim\s*(?:\\\w+\s*)?\{?\w*\}?|\^\{?2")
_SPACING = re.compile(r"(?:\s|\\[,;:! ]|~)*")
_LAYOUT = re.compile(r"\\(?:begin|end)\{\w+\}(?:\{[lcr| ]+\})?|\\(?:[dt]?frac|left|right|%)")
_COMPUTES = re.compile(r"[^\W\d]|[\^!*+]|\d\s*-")


def with_declarations(item: Item) -> Item:
    """A number, or a tuple, set or matrix of numbers, is an input. Anything else is defined."""
    if not _MAY_DECLARE.search(item.file.text.encode().lower()):
        return item
    inputs, defines = list(item.inputs), list(item.defines)
    known = {_spelling(entry) for entry in inputs + defines}
    for entry in declared_in(text for text in item.texts if not text.part.startswith("facts/")):
        if _spelling(entry) not in known:
            is_input = not _COMPUTES.search(_LAYOUT.sub("", _bare(entry.value.value)))
            (inputs if is_input else defines).append(entry)
    return replace(item, inputs=tuple(inputs), defines=tuple(defines))


def declared_in(texts: Iterable[Text]) -> list[Entry]:
    """Each declaration once, however often it is made."""
    found: dict[str, Entry] = {}
    tables = set()
    for text in texts:
        for span in text.spans:
            for mark in span.marks if isinstance(span, Formula | Phrase) else ():
                entries = []
                if mark.kind == "let" and isinstance(span, Formula):
                    entries = _entries(text, span)
                elif mark.kind == "data" and mark not in tables:
                    tables.add(mark)
                    start, end = text.index(span.start), text.index(span.end - 1) + 1
                    sides = mark.argument.rsplit("=", 1)
                    entries = [Entry(*(Scalar(each, text.file, start, end, "") for each in sides))]
                for entry in entries:
                    found.setdefault(_spelling(entry), entry)
    return list(found.values())


def _bare(value: str) -> str:
    """Of a law, only the parameters count."""
    return _LAW.sub("", value) if value.startswith(r"\sim") else value


def with_grouped_digits(latex: str) -> str:
    """What is declared is one value, so the comma of `n=1,200` is inside a number."""
    is_list = "(" in latex or "\\{" in latex or "[" in latex
    return latex if is_list else _GROUPED.sub(lambda found: found[0].replace(",", "{,}"), latex)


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
    value = with_grouped_digits(latex[start:end].rstrip())
    return Scalar(value, text.file, text.index(first), text.index(last) + 1, "")
