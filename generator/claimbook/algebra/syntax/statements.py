"""Cutting a formula into statements and sides, without reading the sides."""

import re
from collections.abc import Callable
from itertools import accumulate

from msgspec import Struct

from claimbook.algebra.errors import Undecided, ambiguous, unreadable
from claimbook.algebra.limits import MAX_LENGTH, over_limit
from claimbook.algebra.syntax.context import SIGNS, effect_of
from claimbook.algebra.syntax.cursor import DIGITS, shown
from claimbook.algebra.syntax.parser import Parser
from claimbook.algebra.syntax.sides import SKIP, Context, Reading, Side, Statement
from claimbook.algebra.syntax.tokens import Tokens, tokenize
from claimbook.algebra.syntax.tree import Node
from claimbook.algebra.syntax.vocabulary import CLOSERS, CONGRUENCES, OPENERS, RELATIONS

_SPACES = frozenset({r"\quad", r"\\", "&"})
_COMMAS = frozenset({",", ";", "."})
_PUNCTUATION = _SPACES | _COMMAS
_INFIX = frozenset(r"+ \cdot \times / * \div \cup \cap \setminus \pmod \bmod mod".split())  # noqa: SIM905
_MODULI = frozenset({r"\pmod", r"\bmod", "mod"})
_NOTABLE = RELATIONS.union(_PUNCTUATION, _MODULI, SIGNS)
_DEPTH = dict.fromkeys(OPENERS, 1) | dict.fromkeys(CLOSERS, -1)
_WORDS_NEARBY = "the words next to this side may be part of it"
_RELATION_SIGN = re.compile(
    r"[=<>|≤≥≠≈≡≢∈∉∣∤⊂⊆⊃⊇⊊⩽⩾]|\\(?:n?[lg]e|[lg]t|ne|approx|equiv|in(?![a-z])|not|ni|n?mid"
    r"|n?su[bp]set|nless|ngtr|coloneq)"
)
_NUMERAL = re.compile(r"_\s*(?:\{[^{}]*\}|[0-9])|([0-9²³¹⁰⁴-⁹¼-¾⅐-⅞])")
_OTHER_ARITHMETIC = re.compile(
    r"(?:\\in|∈|\\quad|\\qquad)[\s(]*(?:(?:\\mathbb|\\mathbf)?\s*\{?[ZFℤ𝔽]\}?\s*[_/](?!\{?[>+]|\{\\ge)|.{0,14}GF)"
    r"|\\models|\\vdash|[ZFℤ𝔽]\}?[_/]\S{1,12}\s*:"
)


def may_be_relation(latex: str) -> bool:
    """False only if the formula has no relation that could be decided."""
    return _RELATION_SIGN.search(latex) is not None


def has_numeral(latex: str) -> bool:
    """False only if the formula has no numeral outside subscripts."""
    return any(_NUMERAL.findall(latex))


def parse(latex: str) -> Reading:
    """Never raises: what can't be read becomes a side with a problem."""
    if len(latex) > MAX_LENGTH:
        side = read_side(latex, Parser.expression)
        return Reading(latex, (Statement((side, side), ("=",)),))
    return _Splitter(latex).reading()


def read_side(latex: str, rule: Callable[[Parser], Node]) -> Side:
    """A whole text that is not a statement: a declaration, a mark or a label."""
    if len(latex) > MAX_LENGTH:
        side = Side(latex, Tokens(["0"], [""], [len(latex)]), 0, 1)
        side.spoil(over_limit(f"the formula is longer than {MAX_LENGTH:,} characters"))
        return side
    tokens = tokenize(latex)
    tokens.texts[:] = [SKIP if text == r"\quad" else text for text in tokens.texts]
    stop = len(tokens.texts)
    while stop and tokens.texts[stop - 1] in _PUNCTUATION:
        stop -= 1
    return Side(latex, tokens, 0, stop, rule)


def read_tree(latex: str, rule: Callable[[Parser], Node]) -> Node:
    return read_side(latex, rule).require()


class _Piece(Struct):
    """Tokens between two separators, with the places of its relations and moduli."""

    first: int
    stop: int
    marks: list[int]
    has_relation: bool = False
    before: str = ""
    """The separator before it: a comma, a space, or a word's effect."""


class _Splitter:
    def __init__(self, latex: str) -> None:
        self.latex = latex
        self.tokens = tokenize(latex)
        self.texts = self.tokens.texts
        self.context: Context | None = None
        self.problem: Undecided | None = None

    def reading(self) -> Reading:
        pieces = self._pieces(self._notable())
        if len(pieces) > 1:
            pieces = self._rejoined(self._rejoined(pieces, False), True)
        statements = [self._statement(piece) for piece in pieces]
        if len(pieces) > 1:
            self._spoil_lists(pieces, statements)
            statements = _share_moduli(statements)
        if pieces[0].before == "text":
            statements[0].sides[0].spoil(ambiguous(_WORDS_NEARBY))
        if _OTHER_ARITHMETIC.search(self.latex):
            self._note("the arithmetic may be that of a finite ring: mark it {mod n}", False)
        reading = Reading(self.latex, tuple(statements), self.context)
        if self.problem:
            for side in reading.sides:
                side.spoil(self.problem)
        return reading

    def _notable(self) -> list[int]:
        """The places, outside all brackets, of tokens that may cut the formula."""
        texts = self.texts
        if texts[:2] == [r"\boxed", "{"] and self._closer(1) >= len(texts) - 2:
            texts[self._closer(1)] = texts[0] = texts[1] = r"\quad"
        if texts[:1] == [r"\begin{array}"] and self._closer(0) >= len(texts) - 2:
            texts[self._closer(0)] = texts[0] = r"\quad"
        depth, found = 0, []
        for index, text in enumerate(texts):
            if text in _DEPTH:
                depth += _DEPTH[text]
                if depth < 0:
                    break
            elif not depth and (text in _NOTABLE or (text[0] in '@"' and effect_of(text))):
                found.append(index)
        if not depth:
            return found
        self.problem = unreadable(f"a bracket is never {'closed' if depth > 0 else 'opened'}")
        braces = [*accumulate((text == "{") - (text == "}") for text in texts)]
        outside = (index for index, depth in enumerate(braces) if not depth or braces[-1])
        return [index for index in outside if texts[index] in RELATIONS]

    def _closer(self, opener: int) -> int:
        depth = 0
        for index in range(opener, len(self.texts)):
            depth += _DEPTH.get(self.texts[index], 0)
            if not depth:
                return index
        return -1

    def _pieces(self, notable: list[int]) -> list[_Piece]:
        pieces: list[_Piece] = []
        piece = _Piece(0, len(self.texts), [])
        for index in notable:
            text = self.texts[index]
            if text in RELATIONS or text in _MODULI:
                piece.marks.append(index)
                piece.has_relation |= text in RELATIONS
                continue
            separator = self._separator(text)
            if piece.first < index:
                pieces.append(piece)
                piece.stop = index
            elif piece.before in ("word", "text") or (separator == " " and piece.before):
                separator = piece.before
            elif separator == "text" and piece.before:
                separator = "word"
            piece = _Piece(index + 1, len(self.texts), [], before=separator)
        if piece.first < piece.stop or piece.before == "text" or not pieces:
            pieces.append(piece)
        return pieces

    def _separator(self, text: str) -> str:
        if text in _PUNCTUATION:
            return " " if text in _SPACES else ","
        effect = effect_of(text)
        if effect != "joins":
            reason = f"with “{shown(text)}” in it, the formula does not simply assert this"
            self._note(reason, effect != "blocks")
        return "text" if effect == "qualifies" else "word"

    def _note(self, reason: str, may_confirm: bool) -> None:
        if self.context is None or not may_confirm:
            self.context = Context(reason, may_confirm)

    def _rejoined(self, pieces: list[_Piece], signs: bool) -> list[_Piece]:
        """A space or a new row separates two statements only if both are complete."""
        joined = pieces[:1]
        for piece in pieces[1:]:
            previous = joined[-1]
            if piece.first < piece.stop and self._continues(previous, piece, signs):
                self.texts[previous.stop : piece.first] = [SKIP] * (piece.first - previous.stop)
                previous.stop = piece.stop
                previous.marks += piece.marks
                previous.has_relation |= piece.has_relation
            else:
                joined.append(piece)
        return joined

    def _continues(self, previous: _Piece, piece: _Piece, signs: bool) -> bool:
        last, first = self.texts[previous.stop - 1], self.texts[piece.first]
        if first == r"\pmod" or self._opens_modulus(piece.first):
            return piece.before in (" ", ",")
        if piece.before != " ":
            return piece.before == "word" and first in RELATIONS and previous.has_relation
        if first in ("+", "-") and last not in RELATIONS:
            return signs and not (
                previous.has_relation and piece.has_relation and self._opens_row(piece)
            )
        return last == "-" or any(text in RELATIONS or text in _INFIX for text in (last, first))

    def _opens_row(self, piece: _Piece) -> bool:
        """Whether a sign may start a statement, instead of going on with the one before."""
        before = self.texts[piece.first - 1]
        return before == r"\\" or (
            self.texts[piece.first] == "-"
            and r"\\" not in self.texts[piece.first - 3 : piece.first]
        )

    def _opens_modulus(self, index: int) -> bool:
        return self.texts[index] == "(" and not _MODULI.isdisjoint(
            self.texts[index + 1 : index + 2]
        )

    def _statement(self, piece: _Piece) -> Statement:
        texts = self.texts
        cuts = [index for index in piece.marks if texts[index] in RELATIONS]
        if not cuts and texts[piece.first : piece.stop].count("|") == 1:
            cuts = self._dividing_bar(piece)
        relations = tuple([texts[index] for index in cuts])
        spans = list(zip([piece.first, *[c + 1 for c in cuts]], [*cuts, piece.stop], strict=True))
        if not cuts or _MODULI.isdisjoint(texts):
            return Statement(tuple([self._side(*span) for span in spans]), relations)
        sides, moduli = [self._side(*spans[0])], []
        for span in spans[1:]:
            side, modulus = self._with_modulus(*span, piece, relations)
            sides.append(side)
            moduli.append(modulus)
        for position in reversed(range(len(moduli) - 1)):
            moduli[position] = moduli[position] or moduli[position + 1]
        for position in range(1, len(moduli)):
            moduli[position] = moduli[position] or moduli[position - 1]
        return Statement(tuple(sides), relations, tuple(moduli) if any(moduli) else ())

    def _dividing_bar(self, piece: _Piece) -> list[int]:
        bar = self.texts.index("|", piece.first)
        if sum(_DEPTH.get(text, 0) for text in self.texts[piece.first : bar]):
            return []
        self.texts[bar] = r"\mid"
        piece.has_relation = True
        return [bar]

    def _with_modulus(
        self, first: int, stop: int, piece: _Piece, relations: tuple[str, ...]
    ) -> tuple[Side, Side | None]:
        r"""Take `\pmod n`, `(\text{mod } n)` or, after `\equiv`, `\bmod n` off a side."""
        is_congruence = not CONGRUENCES.isdisjoint(relations)
        for index in range(first + 1, stop):
            text = self.texts[index]
            if self._opens_modulus(index) and self._closer(index) == stop - 1:
                return self._side(first, index), self._side(index + 2, stop - 1)
            trailing = text == r"\pmod" or (stop == piece.stop and (text == "mod" or is_congruence))
            if text in _MODULI and trailing and index in piece.marks:
                return self._side(first, index), self._modulus(index + 1, stop)
        return self._side(first, stop), None

    def _modulus(self, first: int, stop: int) -> Side:
        side = self._side(first, stop)
        is_one_argument = (
            side.texts[:1] == ["{"] and self._closer(first) == first + len(side.texts) - 1
        )
        is_one_argument |= len(side.texts) == 1 and (
            len(side.texts[0]) == 1 or side.texts[0][0] == "\\"
        )
        if self.texts[first - 1] == r"\pmod" and not is_one_argument:
            side.spoil(
                ambiguous(r"TeX gives \pmod only one character: put braces round the modulus")
            )
        return side

    def _side(self, first: int, stop: int) -> Side:
        while first < stop and self.texts[first] is SKIP:
            first += 1
        while first < stop and self.texts[stop - 1] is SKIP:
            stop -= 1
        return Side(self.latex, self.tokens, first, stop)

    def _spoil_lists(self, pieces: list[_Piece], statements: list[Statement]) -> None:
        """In `x=1,2,3` and `1/2=0,5`, the side next to the comma is not the whole of it."""
        for position, piece in enumerate(pieces[1:]):
            left, right = statements[position], statements[position + 1]
            problem = self._problem_between(pieces[position], piece)
            if problem is not None:
                left.sides[-1].spoil(problem)
                right.sides[0].spoil(problem)
        for piece in pieces:
            if not piece.has_relation:
                for text in self.texts[piece.first : piece.stop]:
                    if effect_of(text) in ("blocks", "hedges"):
                        self._separator(text)

    def _problem_between(self, previous: _Piece, piece: _Piece) -> Undecided | None:
        if piece.before == "text":
            return ambiguous(_WORDS_NEARBY)
        if piece.before == "word":
            return None
        last, first = self.texts[previous.stop - 1], self.texts[piece.first]
        tight = piece.first == previous.stop + 1 and not self.tokens.gaps[piece.first]
        if piece.before == "," and tight and last[-1] in DIGITS and first[0] in DIGITS:
            is_list = previous.has_relation and piece.has_relation and len(first) != 3
            if not is_list or self.texts[piece.first + 1] in RELATIONS:
                return ambiguous("a comma between digits may be part of a number: write 1{,}000")
        if previous.has_relation and piece.has_relation:
            is_aligned_row = (
                self.texts[piece.first - 1] == r"\\"
                and SKIP in self.texts[piece.first : piece.stop]
            )
            unclear = piece.before == " " and first in ("+", "-") and not is_aligned_row
            return ambiguous("this may continue the line before it") if unclear else None
        if first == "(" and previous.has_relation and self.texts[piece.first - 1] != r"\\":
            aside = self.texts[piece.first : piece.stop]
            if not RELATIONS.isdisjoint(aside):
                self._note("the condition in brackets limits what the formula asserts", True)
            if piece.before == " " or not RELATIONS.isdisjoint(aside):
                return None
        if previous.before in ("word", "text") and not previous.has_relation:
            return None
        return ambiguous("this is one of a list of values, and can't be read alone")


def _share_moduli(statements: list[Statement]) -> list[Statement]:
    """A modulus at the end of a list governs the statements before it that have none."""
    shared: list[Statement] = []
    modulus = None
    for statement in reversed(statements):
        if statement.moduli:
            modulus = statement.moduli[-1]
        elif modulus is not None:
            moduli = (modulus,) * len(statement.relations)
            statement = Statement(statement.sides, statement.relations, moduli, True)
        shared.append(statement)
    return shared[::-1]
