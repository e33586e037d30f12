r"""Which macros and declared formulas some LaTeX is written with, for its digest.

Names are compared as tokens, so `\bar m` uses `\overline{m}`, and `gap` uses `\operatorname{gap}`.
In doubt a name counts as used: a needless second review costs less than a false "current".

Only the answer leaves this module, never a token. So the tokens can be respelled, and can learn
new spellings, and a digest stays as it is. The one exception is meant: if a text's spelling comes
to mean a declared name, the checker reads a formula that the reviewer was not held to.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile

from claimbook.latex.tokens import tokenize
from claimbook.model.item import Entry, Item
from claimbook.model.text import Code, Formula, Phrase, Text
from claimbook.typesetting import LatexError, typesetter

_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
_DIAGRAM = re.compile(r"[\s>]*[`~]{3,}\s*tikz")
_MACRO_NAME = re.compile("[A-Za-z]+")
_LETTERS = re.compile(r"[^\W\d_]+")
_REMEMBERED = 4096


def latex_of(item: Item, texts: Iterable[Text]) -> Iterator[str]:
    """The formulas, marks and TikZ fences of these texts, and the item's data."""
    for text in texts:
        for span in text.all_spans:
            if isinstance(span, Formula):
                yield span.latex
            elif isinstance(span, Code) and _DIAGRAM.match(text.value, span.start):
                yield text.value[span.start : span.end]
            if isinstance(span, Formula | Phrase):
                yield from (mark.argument for mark in span.marks)
    yield from (side.value for entry in item.inputs for side in (entry.name, entry.value))
    yield from (state.value for state in item.states)


def used(
    latex: Iterable[str], macros: Sequence[Entry], formulas: Sequence[Entry]
) -> tuple[list[Entry], list[Entry]]:
    """The macros and the formulas whose names occur in the LaTeX, or in one of them that does."""
    used_macros: dict[Entry, None] = {}
    used_formulas: dict[Entry, None] = {}
    commands: set[str] = set()
    symbols: set[str] = set()
    fresh = set(latex) if macros or formulas else set()
    while fresh:
        # A macro is known by its very letters, even if they are another command's synonym.
        commands.update(_COMMAND.findall(" ".join(fresh)))
        symbols.update(*map(_symbols, fresh if formulas else ()))
        new_macros = [e for e in macros if e not in used_macros and _command(e) in commands]
        new_formulas = [
            entry
            for entry in formulas
            if entry not in used_formulas
            and any(_occurs(name, symbols) for name in _names(entry, macros))
        ]
        used_macros |= dict.fromkeys(new_macros)
        used_formulas |= dict.fromkeys(new_formulas)
        fresh = {side.value for e in new_formulas for side in (e.name, e.value)}
        fresh |= {entry.value.value for entry in new_macros}
    return list(used_macros), list(used_formulas)


def _command(macro: Entry) -> str:
    name = _MACRO_NAME.search(macro.name.value)
    return name[0] if name else ""


def _names(formula: Entry, macros: Sequence[Entry]) -> Iterator[frozenset[str]]:
    """The symbols of its name as typed and, if that has a macro in it, as the checker reads it."""
    yield _name(formula.name.value)
    if macros and "\\" in formula.name.value:
        with suppress(LatexError):
            yield _name(typesetter(tuple(macros)).expand(formula.name.value))


@lru_cache(_REMEMBERED)
def _name(declared: str) -> frozenset[str]:
    tokens = takewhile(lambda token: token not in ("(", "[", "_", "^"), tokenize(declared).texts)
    return frozenset(symbol.lstrip("@") for symbol in _symbols_among(tokens))


@lru_cache(_REMEMBERED)
def _symbols(latex: str) -> frozenset[str]:
    return frozenset(_symbols_among(tokenize(latex).texts))


def _symbols_among(tokens: Iterable[str]) -> Iterator[str]:
    r"""Commands, upright words and runs of letters. `\varphi` counts as `\phi`."""
    for token in tokens:
        if token[0] in "\\@":
            yield token.replace("\\var", "\\")
        else:
            yield from _LETTERS.findall(token)


def _occurs(name: frozenset[str], symbols: set[str]) -> bool:
    """A run of letters may be a product, so `P` occurs in `QP`, though `n` does not in `\\sin`."""
    return all(
        part in symbols
        or f"@{part}" in symbols
        or any(part in run for run in symbols if run[0] not in "\\@")
        for part in name
    )
