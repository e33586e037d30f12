"""Splits a text, left to right, into formulas, links, marks and code. The rest is prose."""

import re
from bisect import bisect_right
from collections import defaultdict, deque
from functools import cached_property
from sys import intern
from typing import NamedTuple
from unicodedata import normalize

from claimbook.model.text import (
    REFERENCE,
    Code,
    FactLink,
    Flaw,
    Formula,
    ItemLink,
    Mark,
    Phrase,
    Span,
    StepLink,
    Words,
    reference,
)
from claimbook.reading.citations import bracketed_cite, command_cite
from claimbook.reading.code_blocks import code_blocks, math_fence
from claimbook.reading.lookalikes import is_mathematics
from claimbook.reading.marks import BRACES, LOOKS_LIKE_MARK, BadMark, read_marks
from claimbook.reading.raw_tex import raw_tex
from claimbook.reading.tables import is_loose_mark, with_marked_cells

MAX_BRACKET_DEPTH = 16

# The two commonest spans are matched whole; anything else is found by its first character.
# `step` is found by its rarest letter.
_NEXT = re.compile(
    r"\$([^$\s][^$\n]*+)(?<![\\\s])\$(?!\{)"
    r"|\[\[([a-z0-9-]+)\]\](?!\{)"
    r"|\$|\\|`|\[|\]|\{|<(?=[A-Za-z]+:)|p(?<=[Ss]tep)(?=s?\s+\d)"
)
_NOT_BLANK = r"\n(?![ \t>]*\n)"
_INLINE_PART = rf"[^$\\\n]++|\\.|{_NOT_BLANK}"
_FORMULAS = {
    "$$": re.compile(r"\$\$((?>(?:[^$\\]++|\\.|\$(?!\$))*))\$\$", re.DOTALL),
    "$": re.compile(
        rf"\$((?>(?:\\(?:text\w*|[mh]box)\{{[^${{}}\n]*+(?>(?:\$[^$\n]++\$[^${{}}\n]*+)+)\}}"
        rf"|{_INLINE_PART})+))\$",
        re.DOTALL,
    ),
    r"\(": re.compile(rf"\\\(((?>(?:[^\\\n]++|\\[^()]|{_NOT_BLANK})*))\\\)"),
    r"\[": re.compile(r"\\\[((?>(?:[^\\]++|\\[^\[\]])*))\\\]"),
}
_DISPLAY = re.compile(
    r"(\\begin\s*\{(?P<name>(?:align|alignat|flalign|eqnarray|equation|gather|multline|displaymath)"
    r"\*?)\}(?>(?:[^\\]++|\\(?!(?:begin|end)\s*\{(?P=name)\}).)*)\\end\s*\{(?P=name)\})",
    re.DOTALL,
)
_NEXT_LINE = re.compile(r"[ \t]*\n[ \t>]*")
_PRICE = re.compile(r"\$\d[\d,.]*+(?=\s+[A-Za-z]{2}|[;:)!?]|\s*$)")
_QUOTE_MARKS = re.compile(r"\n[ \t]*(?:>[ \t]?)+")
_QUOTED_LINE = re.compile(r"(?>(?:\s|[-+*]\s|\d+[.)]\s)*)>")
_BLANK_LINE = re.compile(r"\n(?=[ \t>]*\n)")
_BACKTICKS = re.compile(r"`+")
_ADDRESS = re.compile(r"<(?:https?|mailto):[^\s<>]*>|\((?:https?|mailto):[^\s()]*+\)")
_LINK_START = re.compile(r"\[\[([^\[\]|\\$\n]++)(\]\]|\\?\|)")
_LABEL = re.compile(r"[A-Z]\d+")
_FACTS = re.compile(r"\[[A-Z]\d++(?>(?:\s*,\s*[A-Z]\d++)*)\](?!\{|\((?:https?|mailto):)")
_NUMBER = re.compile(r"\d+(?:\.\d+)+")
JOINS_NUMBERS = r"(?:\s*(?:--?|–)\s*|,?\s+(?:and|or|to|through)\s+)"
_STEPS = re.compile(
    rf"(?<!\w)[Ss]tep(s)?\s+\d++(?>(?:\.\d++)+)"
    rf"(?:(?:{JOINS_NUMBERS}|(?(1),\s*|(?!)))(?:step\s+)?[1-9]\d*+(?>(?:\.\d++)+))*"
)
_OF_ANOTHER_ITEM = re.compile(r"\s+of\s+\[\[")
_MARK_START = re.compile(r"\{\s*[^\s}]")


class _Opening(NamedTuple):
    """A bracket that is not closed yet."""

    start: int
    words_start: int
    first_span: int
    target: str | None


def split(value: str, *, bare_displays: bool = True) -> tuple[Span, ...]:
    """The spans of a text, in order.

    Without `bare_displays`, AMS displays, `math` fences, references and citations are not found.
    That is how the first version of the digest reads.
    """
    return with_marked_cells(value, _Splitter(value, bare_displays).run())


def split_document(value: str) -> tuple[Span, ...]:
    """For a document whose blocks of code are gone, and which was not written for claimbook."""
    splitter = _WarySplitter(value, bare_displays=True)
    splitter.scan(0, len(value))
    return tuple(splitter.spans)


def trimmed(latex: str) -> str:
    r"""Strips the space round a formula, except the space that belongs to a final `\ `."""
    latex = latex.strip()
    return latex + " " if (len(latex) - len(latex.rstrip("\\"))) % 2 else latex


class _Splitter:
    """Each `at_` method takes a position, records what starts there and returns where it ends."""

    next_span = _NEXT

    def __init__(self, value: str, bare_displays: bool) -> None:
        self.value = value
        self.bare_displays = bare_displays
        self.spans: list[Span] = []
        self.openings: deque[_Opening] = deque(maxlen=MAX_BRACKET_DEPTH)
        self.reported_until = 0
        """An environment left in prose is one finding, however many commands it holds."""

    def run(self) -> tuple[Span, ...]:
        position = 0
        for start, end in code_blocks(self.value):
            position = self.scan(position, start)
            if position <= start:  # else it is an indented line of a display formula
                self.openings.clear()
                position = self.at_code_block(start, end)
        self.scan(position, len(self.value))
        return tuple(self.spans)

    def scan(self, position: int, stop: int) -> int:
        value, spans, search = self.value, self.spans, self.next_span.search
        while found := search(value, position, stop):
            start, position = found.span()
            latex, target = found.groups()
            if latex and "\\text" not in latex and "box" not in latex:
                spans.append(Formula(start, position, intern(latex), 1, False))
            elif target:
                spans.append(ItemLink(start, position, intern(target), None))
            else:
                position = getattr(self, _HANDLERS[value[start]])(start)
        return position

    def at_code_block(self, start: int, end: int) -> int:
        fence = math_fence(self.value, start, end)
        if not (fence and self.bare_displays):
            self.spans.append(Code(start, end, block=True))
            return end
        # Other Markdown tools need a fence's last line to itself, so marks may stand below it.
        gap = _NEXT_LINE.match(self.value, fence.end())
        below = gap and LOOKS_LIKE_MARK.match(self.value, gap.end())
        return self._formula(fence, display=True, marks_at=below.start() if below else None)

    def at_dollar(self, start: int) -> int:
        opener = "$$" if self.value.startswith("$$", start) else "$"
        found = _FORMULAS[opener].match(self.value, start)
        if _PRICE.match(self.value, start) and (not found or self._ends_like_a_price(found)):
            return start + 1
        if found:
            return self._formula(found, display=opener == "$$")
        message = f"this `{opener}` is never closed; write `\\$` for a dollar sign"
        return self._flaw(start, start + len(opener), "math-unclosed", message)

    def _ends_like_a_price(self, found: re.Match[str]) -> bool:
        """Whether the second dollar sign opens something, as in `$5 and $10` or `$5 for $x$`."""
        return found[1][-1].isspace() and self.value[found.end() : found.end() + 1].isalnum()

    def at_backslash(self, start: int) -> int:
        opener = self.value[start : start + 2]
        if opener in _FORMULAS and (found := _FORMULAS[opener].match(self.value, start)):
            return self._formula(found, display=opener == r"\[")
        if opener == r"\(":
            return self._flaw(start, start + 2, "math-unclosed", r"this `\(` is never closed")
        if self.bare_displays and (found := _DISPLAY.match(self.value, start)):
            return self._formula(found, display=True)
        if self.bare_displays and (span := self._reference(start)):
            self.spans.append(span)
            return span.end
        if start >= self.reported_until and (raw := raw_tex(self.value, start)):
            self.reported_until = raw.reach
            return self._flaw(start, raw.end, "tex-in-prose", raw.message)
        return start + 2

    def _reference(self, start: int) -> Span | None:
        found = REFERENCE.match(self.value, start)
        if found and self._one_paragraph(start, found.end() - 1):
            return reference(found)
        return command_cite(self.value, start)

    def _formula(self, found: re.Match[str], *, display: bool, marks_at: int | None = None) -> int:
        inside = found[1]
        if "\n" in inside and self._in_quote(found.start()):
            inside = _QUOTE_MARKS.sub(lambda marks: "\n".ljust(len(marks[0])), inside)
        latex = trimmed(inside)
        margin = found.start(1) - found.start() + len(inside) - len(inside.lstrip())
        marks, end, flaw = self._marks(marks_at or found.end())
        self.spans.append(Formula(found.start(), end, latex, margin, display, marks))
        return self._flaw(*flaw) if flaw else end

    def _in_quote(self, position: int) -> bool:
        line = self.value[self.value.rfind("\n", 0, position) + 1 : position]
        return _QUOTED_LINE.match(line) is not None

    def _marks(self, end: int) -> tuple[tuple[Mark, ...], int, tuple[int, int, str, str] | None]:
        """The marks that start at `end`, where they end, and what is wrong with the next one."""
        marks: list[Mark] = []
        while _MARK_START.match(self.value, end):
            braces = BRACES.match(self.value, end)
            if not braces:
                return (
                    tuple(marks),
                    end,
                    (end, end + 1, "mark-invalid", "this mark is never closed"),
                )
            try:
                marks += read_marks(braces[0][1:-1])
            except BadMark as problem:
                return tuple(marks), end, (end, braces.end(), "mark-invalid", str(problem))
            end = braces.end()
        return tuple(marks), end, None

    def at_brace(self, start: int) -> int:
        if not LOOKS_LIKE_MARK.match(self.value, start):
            return start + 1
        braces = BRACES.match(self.value, start)
        message = (
            "this mark is attached to nothing: put it straight after a formula or [some words]"
        )
        return self._flaw(start, braces.end() if braces else start + 1, "mark-stray", message)

    def at_opening_bracket(self, start: int) -> int:
        if link := _LINK_START.match(self.value, start):
            target = normalize("NFC", link[1].strip())
            if link[2] == "]]":
                self.spans.append(ItemLink(start, link.end(), target, None))
            else:
                self.openings.append(_Opening(start, link.end(), len(self.spans), target))
            return link.end()
        if facts := _FACTS.match(self.value, start):
            return self._facts(facts)
        if self.bare_displays and (cite := bracketed_cite(self.value, start)):
            self.spans.append(cite)
            return cite.end
        self.openings.append(_Opening(start, start + 1, len(self.spans), None))
        return start + 1

    def _facts(self, found: re.Match[str]) -> int:
        start, end = found.span()
        if _OF_ANOTHER_ITEM.match(self.value, end):
            return end
        if "," in found[0]:
            labels = _LABEL.finditer(self.value, start, end)
            self.spans += (FactLink(*label.span(), label[0]) for label in labels)
        else:
            self.spans.append(FactLink(start, end, intern(found[0][1:-1])))
        return end

    def at_closing_bracket(self, start: int) -> int:
        if not self.openings:
            return start + 1
        opening = self.openings.pop()
        if opening.target is not None:
            if self.value.startswith("]]", start) and self._one_paragraph(opening.start, start):
                words = self._words(opening, start)
                self.spans.append(ItemLink(opening.start, start + 2, opening.target, words))
                return start + 2
            self.openings.append(opening)  # a bracket among the link's words, as in (0,1]
        elif self.value.startswith("{", start + 1) and self._one_paragraph(opening.start, start):
            marks, end, flaw = self._marks(start + 1)
            if marks:
                self.spans.append(Phrase(opening.start, end, self._words(opening, start), marks))
            return self._flaw(*flaw) if flaw else end
        return self.at_address(start + 1, otherwise=0)

    def _words(self, opening: _Opening, end: int) -> Words:
        inner = tuple(self.spans[opening.first_span :])
        del self.spans[opening.first_span :]
        return Words(opening.words_start, end, inner)

    def at_address(self, start: int, otherwise: int = 1) -> int:
        """A `$` in a web address opens no formula."""
        address = _ADDRESS.match(self.value, start)
        return address.end() if address else start + otherwise

    def at_step(self, start: int) -> int:
        found = _STEPS.match(self.value, start - len("ste"))
        if not found:
            return start + 1
        if not _OF_ANOTHER_ITEM.match(self.value, found.end()):
            numbers = _NUMBER.finditer(self.value, *found.span())
            self.spans += (StepLink(*number.span(), number[0]) for number in numbers)
        return found.end()

    def at_backtick(self, start: int) -> int:
        opener = _BACKTICKS.match(self.value, start)
        assert opener
        runs = self._backtick_runs[len(opener[0])]
        index = bisect_right(runs, start)
        if index == len(runs) or not self._one_paragraph(start, runs[index]):
            return opener.end()
        end = runs[index] + len(opener[0])
        self.spans.append(Code(start, end, block=False))
        return end

    @cached_property
    def _backtick_runs(self) -> defaultdict[int, list[int]]:
        runs = defaultdict(list)
        for run in _BACKTICKS.finditer(self.value):
            runs[len(run[0])].append(run.start())
        return runs

    @cached_property
    def _blank_lines(self) -> list[int]:
        return [blank.start() for blank in _BLANK_LINE.finditer(self.value)]

    def _one_paragraph(self, start: int, end: int) -> bool:
        return bisect_right(self._blank_lines, start) == bisect_right(self._blank_lines, end)

    def _flaw(self, start: int, end: int, rule: str, message: str) -> int:
        self.spans.append(Flaw(start, end, rule, message))
        return end


class _WarySplitter(_Splitter):
    """Takes a dollar sign or an escaped bracket for a formula only where that is plain to see."""

    # The two groups of `_NEXT` never match here, so every span is left to a method.
    next_span = re.compile(r"(?!)()()|\$|\\|`|\[|\]|\{")

    def at_brace(self, start: int) -> int:
        """Braces have many uses in documents. Only a mark that ends a table's cell is meant."""
        return super().at_brace(start) if is_loose_mark(self.value, start) else start + 1

    def _formula(self, found: re.Match[str], *, display: bool, marks_at: int | None = None) -> int:
        if is_mathematics(found):
            return super()._formula(found, display=display, marks_at=marks_at)
        return found.start(1)


_HANDLERS = {
    "$": "at_dollar",
    "\\": "at_backslash",
    "`": "at_backtick",
    "[": "at_opening_bracket",
    "]": "at_closing_bracket",
    "{": "at_brace",
    "<": "at_address",
    "p": "at_step",
}
