"""The declared names of formulas: which a file sees, and where it uses them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from claimbook.algebra import BUILTINS, Declaration
from claimbook.checking.claims.scopes import Scopes
from claimbook.latex.spellings import without_synonyms
from claimbook.latex.tokens import tokenize
from claimbook.lsp.symbols import Occurrence, extent
from claimbook.model.item import Entry, Item, Written
from claimbook.model.library import Library
from claimbook.model.source import Scalar
from claimbook.model.text import Formula, Phrase
from claimbook.typesetting import LatexError

_COMMAND = re.compile(r"\\[a-zA-Z]+")
_MARK_WORDS = frozenset({"check", "for", "where", "mod", "false", "label", "let", "states"})
_REASON = re.compile(r"[{;]\s*skip\b")


class Name(NamedTuple):
    declaration: Declaration
    entry: Entry
    owner: Item | None
    """None for a name that `_library.yml` declares."""

    @property
    def spelling(self) -> str:
        return self.declaration.name

    @property
    def typed(self) -> str:
        """The name as an author would start to type it: `f` for `f(x)`, and `a` for `a_n`."""
        ends = r"[(^]" if self.declaration.subscript else r"[(^_]"
        return re.split(ends, self.entry.name.value)[0].strip()

    @property
    def place(self) -> Occurrence:
        head = self.entry.name
        return Occurrence("name", self.spelling, head.file, *extent(head), declares=True)


def names_seen(written: Written | None, library: Library) -> list[Name]:
    """The nearest first: an item's own, those that it borrows, then the library's."""
    scopes, names = Scopes(library), []
    owners = [written, *library.lenders(written)] if isinstance(written, Item) else []
    for owner in (*owners, None):
        entries = owner.inputs + owner.defines if owner else library.settings.defines
        sound = (scopes.declarations(owner) if owner else scopes.shared).sound
        by_head = {declaration.written.name: declaration for declaration in sound}
        for entry in entries:
            try:
                declaration = by_head.get(scopes.expand(entry.name.value))
            except LatexError:
                continue
            if declaration:
                names.append(Name(declaration, entry, owner))
    return names


def meaning(spelling: str, names: list[Name]) -> list[Name]:
    """The nearest owner's declarations of a name. A function may be declared case by case."""
    found = [name for name in names if name.spelling == spelling]
    return [name for name in found if name.owner is found[0].owner]


def names_in(written: Written, names: list[Name]) -> Iterator[Occurrence]:
    """Finds names by their spelling, so a bound variable counts as the name that it hides."""
    words = {name.spelling for name in names} | _MARK_WORDS | BUILTINS.keys()
    patterns = {_texts(list(_pieces(name.typed, words))): name.spelling for name in names}
    lengths = sorted({len(pattern) for pattern in patterns if pattern}, reverse=True)
    for scalar, start, end in _formulas(written) if names else ():
        pieces = list(_pieces(scalar.value[start:end], words))
        at = 0
        while at < len(pieces):
            runs = (pieces[at : at + length] for length in lengths)
            run = next((run for run in runs if _texts(run) in patterns), None)
            if run:
                place = extent(scalar, start + run[0].start, start + run[-1].end)
                yield Occurrence("name", patterns[_texts(run)], written.file, *place)
            at += len(run) if run else 1


class _Piece(NamedTuple):
    text: str
    start: int
    end: int


def _texts(pieces: list[_Piece]) -> tuple[str, ...]:
    return tuple(piece.text for piece in pieces)


def _pieces(latex: str, words: set[str]) -> Iterator[_Piece]:
    """Tokens without braces. A run of letters is a product, unless it is one of the words."""
    tokens = tokenize(_COMMAND.sub(_usual_in_place, latex))
    for index, text in enumerate(tokens.texts):
        start, end = tokens.span(index, index + 1)
        if text.isalpha() and text not in words and end - start == len(text):
            yield from (_Piece(letter, at, at + 1) for at, letter in enumerate(text, start))
        elif text not in ("{", "}"):
            yield _Piece(text.removeprefix("@"), start, end)


def _usual_in_place(command: re.Match[str]) -> str:
    """Replaces a synonym by text of the same length. The tokenizer would move what follows it."""
    usual, width = without_synonyms(command[0]), len(command[0])
    return (usual if len(usual) <= width else "").ljust(width)


def _formulas(written: Written) -> Iterator[tuple[Scalar, int, int]]:
    """Formulas with their marks, the marks of phrases, and the values of keys that hold LaTeX."""
    places = [(text, span.latex_start, span.end) for text, span in written.spans(Formula)]
    places += [(text, span.words.end, span.end) for text, span in written.spans(Phrase)]
    for text, start, end in places:
        reason = _REASON.search(text.value, start, end)
        yield text, start, reason.start() if reason else end
    if isinstance(written, Item):
        bodies = [entry.value for entry in written.inputs + written.defines]
        checks = written.trials.check if written.trials else ()
        for scalar in (*bodies, *checks, *written.figures):
            yield scalar, 0, len(scalar.value)
