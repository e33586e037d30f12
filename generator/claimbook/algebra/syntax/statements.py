"""A formula as statements and sides. The sides themselves are read later, if at all."""

import re
from collections.abc import Callable

from claimbook.algebra.errors import ambiguous
from claimbook.algebra.limits import MAX_LENGTH, over_limit
from claimbook.algebra.syntax.context import FINITE_RING, mentions_finite_ring
from claimbook.algebra.syntax.parser import Parser
from claimbook.algebra.syntax.pieces import (
    DEPTH,
    MODULI,
    PUNCTUATION,
    Cutter,
    Piece,
    closer_of,
    opens_modulus,
)
from claimbook.algebra.syntax.sides import SKIP, Reading, Side, Statement
from claimbook.algebra.syntax.tree import Node
from claimbook.algebra.syntax.vocabulary import CONGRUENCES, RELATIONS
from claimbook.latex.tokens import Tokens, tokenize

_RELATION_SIGN = re.compile(
    r"[=<>|≤≥≠≈≡≢∈∉∣∤⊂⊆⊃⊇⊊⩽⩾]|\\(?:n?[lg]e(?!ft)|[lg]t|ne|approx|equiv|in(?![a-z])|not|ni|n?mid"
    r"|n?su[bp]set|nless|ngtr|coloneq)"
)
_NUMERAL = re.compile(r"_\s*(?:\{[^{}]*\}|[0-9])|([0-9²³¹⁰⁴-⁹¼-¾⅐-⅞])")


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
        return Reading(latex, (Statement((side, side), ("=",)),), None, side.texts)
    tokens = tokenize(latex)
    latex = tokens.source
    cutter = Cutter(tokens)
    statements = [_Chain(latex, tokens, piece).statement() for piece in cutter.pieces()]
    if mentions_finite_ring(latex):
        cutter.note(FINITE_RING)
    reading = Reading(latex, _with_shared_moduli(statements), cutter.context, tokens.texts)
    if cutter.problem:
        for side in reading.sides:
            side.spoil(cutter.problem)
    return reading


def read_side(latex: str, rule: Callable[[Parser], Node]) -> Side:
    """A whole text that is not a statement: a declaration, a mark or a label."""
    if len(latex) > MAX_LENGTH:
        side = Side(latex, Tokens(latex, ["0"], [""], [len(latex)]), 0, 1)
        side.spoil(over_limit(f"the formula is longer than {MAX_LENGTH:,} characters"))
        return side
    tokens = tokenize(latex)
    latex = tokens.source
    stop = len(tokens.texts)
    while stop and tokens.texts[stop - 1] in PUNCTUATION:
        stop -= 1
    tokens.texts[:] = [SKIP if text == r"\quad" else text for text in tokens.texts]
    return Side(latex, tokens, 0, stop, rule)


def read_tree(latex: str, rule: Callable[[Parser], Node]) -> Node:
    return read_side(latex, rule).require()


class _Chain:
    """Cuts one piece at its relation signs."""

    def __init__(self, latex: str, tokens: Tokens, piece: Piece) -> None:
        self.latex, self.tokens, self.texts, self.piece = latex, tokens, tokens.texts, piece

    def statement(self) -> Statement:
        texts, piece = self.texts, self.piece
        cuts = [index for index in piece.marks if texts[index] in RELATIONS] or self._dividing_bar()
        relations = tuple([texts[index] for index in cuts])
        spans = [*zip([piece.first, *[cut + 1 for cut in cuts]], [*cuts, piece.stop], strict=True)]
        if cuts and not MODULI.isdisjoint(texts[piece.first : piece.stop]):
            is_congruence = not CONGRUENCES.isdisjoint(relations)
            later = [self._with_modulus(*span, is_congruence) for span in spans[1:]]
            sides = (self._side(*spans[0]), *(side for side, _ in later))
            statement = Statement(sides, relations, _spread([modulus for _, modulus in later]))
        else:
            statement = Statement(tuple([self._side(*span) for span in spans]), relations)
        for end, problem in zip((0, -1), piece.problems, strict=True):
            if problem:
                statement.sides[end].spoil(problem)
        return statement

    def _dividing_bar(self) -> list[int]:
        """With no other relation, one bar alone is `\\mid`."""
        own = self.texts[self.piece.first : self.piece.stop]
        if own.count("|") != 1:
            return []
        depth = sum(DEPTH.get(text, 0) for text in own[: own.index("|")])
        if depth:
            return []
        bar = self.piece.first + own.index("|")
        self.texts[bar] = r"\mid"
        return [bar]

    def _with_modulus(self, first: int, stop: int, is_congruence: bool) -> tuple[Side, Side | None]:
        r"""Take `\pmod n`, `(\text{mod } n)` or, after `\equiv`, `\bmod n` off a side."""
        is_last = stop == self.piece.stop
        for index in range(first + 1, stop):
            text = self.texts[index]
            if opens_modulus(self.texts, index) and closer_of(self.texts, index) == stop - 1:
                return self._side(first, index), self._side(index + 2, stop - 1)
            trails = text == r"\pmod" or (is_last and (text == "mod" or is_congruence))
            if text in MODULI and trails and index in self.piece.marks:
                modulus = self._side(index + 1, stop)
                if text == r"\pmod" and not _is_one_argument(modulus.texts):
                    modulus.spoil(ambiguous(r"TeX gives \pmod only one character: add braces"))
                return self._side(first, index), modulus
        return self._side(first, stop), None

    def _side(self, first: int, stop: int) -> Side:
        while first < stop and self.texts[first] is SKIP:
            first += 1
        while first < stop and self.texts[stop - 1] is SKIP:
            stop -= 1
        return Side(self.latex, self.tokens, first, stop)


def _is_one_argument(texts: list[str]) -> bool:
    if len(texts) == 1:
        return len(texts[0]) == 1 or texts[0][0] == "\\"
    return texts[:1] == ["{"] and closer_of(texts, 0) == len(texts) - 1


def _spread(moduli: list[Side | None]) -> tuple[Side | None, ...]:
    """A link takes the next modulus of its chain or, if none follows, the last one."""
    current = next(filter(None, reversed(moduli)), None)
    if current is None:
        return ()
    backwards = [current := modulus or current for modulus in reversed(moduli)]
    return tuple(reversed(backwards))


def _with_shared_moduli(statements: list[Statement]) -> tuple[Statement, ...]:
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
    return tuple(reversed(shared))
