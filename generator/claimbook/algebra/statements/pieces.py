"""Where a formula falls apart into statements: at commas, spaces, rows and words."""

import re
from itertools import accumulate, pairwise
from typing import Literal

from msgspec import Struct

from claimbook.algebra.errors import Undecided, ambiguous, unreadable
from claimbook.algebra.statements.context import (
    CONDITION,
    MINIMUM,
    SIGNS,
    Context,
    context_of,
    effect_of,
)
from claimbook.algebra.statements.sides import SKIP, THOUSANDS
from claimbook.algebra.tree.cursor import DIGITS
from claimbook.algebra.tree.vocabulary import DEPTH, INFIX, MODULI, RELATIONS
from claimbook.latex.tokens import Tokens

Separator = Literal["", "space", "comma", "and", "word", "text"]
"""`and` also stands for `or`; `word` is one that is understood, and `text` is any other."""

ROW = r"\\"
_SPACES = frozenset({r"\quad", ROW, "&"})
PUNCTUATION = _SPACES | {",", ";", "."}
_NOTABLE = RELATIONS.union(PUNCTUATION, MODULI, SIGNS)
_WRAPPERS = ([r"\boxed", "{"], [r"\begin{array}"])
_WEDGES = (r"\wedge", "∧")
r"""They are `and`, but in `a=1\wedge\frac32=1` they give the smaller of two numbers."""
_REFERENCE = re.compile(r"\((?:[0-9.]+|[a-z]|\*)\)")


class Piece(Struct):
    """The tokens between two separators."""

    first: int
    stop: int
    marks: list[int]
    """Where its relations and moduli are."""
    has_relation: bool = False
    before: Separator = ""
    """What parts it from the piece before."""
    opens_row: bool = True
    problem_at_start: Undecided | None = None
    """Why its first side can't be read alone."""
    problem_at_end: Undecided | None = None


def closer_of(texts: list[str], opener: int) -> int:
    """The place of the bracket that closes this one, or -1."""
    depth = 0
    for index in range(opener, len(texts)):
        depth += DEPTH.get(texts[index], 0)
        if not depth:
            return index
    return -1


def opens_modulus(texts: list[str], index: int) -> bool:
    return texts[index] == "(" and not MODULI.isdisjoint(texts[index + 1 : index + 2])


def unwrap(texts: list[str]) -> None:
    """A box or an array round everything is only layout."""
    for wrapper in _WRAPPERS:
        if wrapper[0] in texts and texts[: (size := len(wrapper))] == wrapper:
            closer = closer_of(texts, size - 1)
            if closer > 0 and PUNCTUATION.issuperset(texts[closer + 1 :]):
                texts[:size] = [r"\quad"] * size
                texts[closer] = r"\quad"


class Cutter:
    """Cuts a formula into pieces, and notes what the words between them do to its claims."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.texts, self.gaps = tokens, tokens.texts, tokens.gaps
        self.context: Context | None = None
        self.problem: Undecided | None = None
        """What keeps every side from being read."""

    def pieces(self) -> list[Piece]:
        pieces = self._cut(self._notable())
        if len(pieces) > 1:
            pieces = self._rejoined(self._rejoined(pieces, signs=False), signs=True)
            self._examine(pieces)
        if pieces[0].before == "text":
            pieces[0].problem_at_start = _words_nearby()
        return pieces

    def note(self, context: Context) -> None:
        if self.context is None or context.strictness > self.context.strictness:
            self.context = context

    def _notable(self) -> list[int]:
        """The places, outside all brackets, of tokens that may cut the formula."""
        found: list[int] = []
        depth = 0
        for index, text in enumerate(self.texts):
            if text in DEPTH:
                depth += DEPTH[text]
                if depth < 0 and text == "}":
                    break
                if depth < 0:  # it was opened in the formula before, as in `P($heads$)=1/2`
                    depth, found = 0, []
            elif not depth and (text in _NOTABLE or (text[0] in '@"' and effect_of(text))):
                found.append(index)
        if not depth:
            return found
        self.problem = unreadable(f"a bracket is never {'closed' if depth > 0 else 'opened'}")
        return self._relations_outside_braces()

    def _relations_outside_braces(self) -> list[int]:
        """All of them, if the braces don't balance either."""
        braces = [*accumulate((text == "{") - (text == "}") for text in self.texts)]
        outside = (index for index, depth in enumerate(braces) if not depth or braces[-1])
        return [index for index in outside if self.texts[index] in RELATIONS]

    def _cut(self, notable: list[int]) -> list[Piece]:
        pieces: list[Piece] = []
        piece = Piece(0, len(self.texts), [])
        for index in notable:
            text = self.texts[index]
            if text in RELATIONS or text in MODULI:
                piece.marks.append(index)
                piece.has_relation |= text in RELATIONS
                continue
            separator, opens_row = self._separator(text), text == ROW
            if piece.first < index:
                if text == "and" and self.tokens.written(index) in _WEDGES:
                    self.note(MINIMUM)
                piece.stop = index
                pieces.append(piece)
            else:
                separator = _merged(piece.before, separator)
                opens_row |= piece.opens_row and text in _SPACES
            piece = Piece(index + 1, len(self.texts), [], False, separator, opens_row)
        if piece.first < piece.stop or piece.before == "text" or not pieces:
            pieces.append(piece)
        return pieces

    def _separator(self, text: str) -> Separator:
        if text in PUNCTUATION:
            return "space" if text in _SPACES else "comma"
        if context := context_of(text):
            self.note(context)
        if text in ("and", "or"):
            return "and"
        return "text" if effect_of(text) == "qualifies" else "word"

    def _rejoined(self, pieces: list[Piece], signs: bool) -> list[Piece]:
        """A space or a new row separates two statements only if both are complete.

        Signs wait for a second pass, when it is known which pieces have a relation.
        """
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

    def _continues(self, previous: Piece, piece: Piece, signs: bool) -> bool:
        """Whether a piece goes on with the statement before it."""
        last, first = self.texts[previous.stop - 1], self.texts[piece.first]
        if first == r"\pmod" or opens_modulus(self.texts, piece.first):
            return piece.before in ("space", "comma")
        if piece.opens_row and not previous.opens_row:
            return False  # the row before ends in a second statement, or in a remark
        if piece.before != "space":
            return piece.opens_row and first in RELATIONS and previous.has_relation
        if last in INFIX and first in INFIX:
            return False  # the sign may be repeated only to mark the break
        if first in ("+", "-") and last not in RELATIONS:
            may_be_new = self.texts[piece.first - 1] == ROW or not (piece.opens_row or first == "+")
            return signs and not (previous.has_relation and piece.has_relation and may_be_new)
        return any(text in RELATIONS or text in INFIX for text in (last, first))

    def _examine(self, pieces: list[Piece]) -> None:
        """Spoils the sides that may reach past a separator, and notes the conditions in remarks."""
        for previous, piece in pairwise(pieces):
            if problem := self._problem_between(previous, piece):
                previous.problem_at_end = piece.problem_at_start = problem
        for piece in pieces:
            remark = () if piece.has_relation else self.texts[piece.first : piece.stop]
            for text in remark:
                if text in RELATIONS:
                    self.note(CONDITION)
                elif effect_of(text) != "qualifies" and (context := context_of(text)):
                    self.note(context)

    def _problem_between(self, previous: Piece, piece: Piece) -> Undecided | None:
        """In `x=1,2,3` and `1/2=0,5`, the side next to the comma is not the whole of it."""
        if piece.before == "text":
            return _words_nearby()
        if piece.before == "word":
            return None
        if self._may_be_one_number(previous, piece):
            return ambiguous(THOUSANDS)
        if previous.has_relation and piece.has_relation:
            own = self.texts[piece.first : piece.stop]
            is_aligned_row = self.texts[piece.first - 1] == ROW and SKIP in own
            is_unclear = piece.before == "space" and own[0] in ("+", "-") and not is_aligned_row
            return ambiguous("this may continue the line before it") if is_unclear else None
        if self._is_remark(piece if previous.has_relation else previous):
            return None
        return ambiguous("this is one of a list of values, and can't be read alone")

    def _may_be_one_number(self, previous: Piece, piece: Piece) -> bool:
        last, first = self.texts[previous.stop - 1], self.texts[piece.first]
        is_tight = self.texts[previous.stop : piece.first] == [","] and not self.gaps[piece.first]
        if not (is_tight and last[-1] in DIGITS and first[0] in DIGITS):
            return False
        # `x=1,2y=3` is two statements. `1/2=0,5=50\%` and `x=1,200y=3` may each be one.
        is_list = previous.has_relation and piece.has_relation and len(first) != 3
        return not is_list or self.texts[piece.first + 1] in RELATIONS

    def _is_remark(self, piece: Piece) -> bool:
        """What follows a word, a reference such as (3), or a condition in brackets."""
        own = self.texts[piece.first : piece.stop]
        if piece.before in ("word", "text"):
            return True
        if own[0] != "(" or own[-1] != ")":
            return False
        has_words = any(text in RELATIONS or text[0] in '@"' for text in own)
        is_apart = piece.before != "comma" and not (piece.opens_row and piece.first > 1)
        return has_words or (is_apart and _REFERENCE.fullmatch("".join(own)) is not None)


def _merged(first: Separator, second: Separator) -> Separator:
    """What two separators in a row count as. Text after a space or a comma belongs to no side."""
    if first in ("word", "text", "and") or (first and second == "space"):
        return first
    return "word" if first and second == "text" else second


def _words_nearby() -> Undecided:
    return ambiguous("the words next to this side may be part of it")
