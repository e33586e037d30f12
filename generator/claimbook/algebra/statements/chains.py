"""A formula as statements and sides. The sides themselves are read later, if at all."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from claimbook.algebra.errors import ambiguous, unreadable
from claimbook.algebra.limits import over_limit
from claimbook.algebra.statements.columns import by_columns
from claimbook.algebra.statements.context import FINITE_RING, mentions_finite_ring
from claimbook.algebra.statements.pieces import (
    PUNCTUATION,
    Cutter,
    Piece,
    closer_of,
    opens_modulus,
    unwrap,
)
from claimbook.algebra.statements.quantities import with_units
from claimbook.algebra.statements.remainders import with_remainder
from claimbook.algebra.statements.sides import SKIP, Side, Statement, Statements
from claimbook.algebra.statements.thousands import with_thousands
from claimbook.algebra.tree.cursor import shown
from claimbook.algebra.tree.nodes import Node
from claimbook.algebra.tree.parser import Parser
from claimbook.algebra.tree.vocabulary import CONGRUENCES, DEPTH, MODULI, RELATIONS
from claimbook.latex.rewriting import MAX_LENGTH
from claimbook.latex.tokens import Tokens, tokenize

_RELATION_SIGN = re.compile(
    r"[=<>|≤≥≠≈≡≢∈∉∣∤⊂⊆⊃⊇⊊⩽⩾]|\\(?:n?[lg]e(?!ft)|[lg]t|ne|approx|equiv|in(?![a-z])|not|ni|n?mid"
    r"|n?su[bp]set|nless|ngtr|coloneq)"
)
# `\mathrm{dx}` is no word, and in an integral `\mathrm{~d}` is no day.
_DIFFERENTIALS = {f"{kind}d{letter}": f"d{letter}" for kind in '@"' for letter in "xyztu"}
_IN_AN_INTEGRAL = _DIFFERENTIALS | {'"d': "d"}
_UPRIGHT = re.compile(r"\\(?:text|math(?:rm|sf|tt|it)|operatorname)")


def may_be_relation(latex: str) -> bool:
    """False only if the formula has no relation that could be decided."""
    return _RELATION_SIGN.search(latex) is not None


def parse(latex: str) -> Statements:
    """Never raises: what can't be read becomes a side with a problem."""
    if len(latex) > MAX_LENGTH:
        side = read_side(latex, Parser.expression)
        return Statements(side.tokens, (Statement((side, side), ("=",)),), (side, side))
    shared = statement_tokens(latex)
    tokens = replace(shared, texts=shared.texts.copy())
    unwrap(tokens.texts)
    if "]" in tokens.texts:
        _read_lone_brackets_as_bars(tokens.texts)
    if "&" in tokens.texts:
        tokens = by_columns(tokens)
    cutter = Cutter(tokens)
    statements = [_Chain(tokens, piece).statement() for piece in cutter.pieces()]
    if mentions_finite_ring(latex):
        cutter.note(FINITE_RING)
    sides = statements[0].sides
    if len(statements) > 1:
        sides = tuple([side for statement in statements for side in statement.sides])
        statements = _with_shared_moduli(statements)
    if cutter.problem:
        for side in sides:
            side.spoil(cutter.problem)
    return Statements(tokens, tuple(statements), sides, cutter.context)


def _read_lone_brackets_as_bars(texts: list[str]) -> None:
    """Some books write `F]_a^b`, with a bracket that closes nothing."""
    depth = 0
    for at, text in enumerate(texts):
        if not depth and text == "]" and texts[at + 1 : at + 2] in (["_"], ["^"]):
            texts[at] = r"\rvert"
        depth += DEPTH.get(texts[at], 0)


@lru_cache(maxsize=256)
def statement_tokens(latex: str) -> Tokens:
    """They are shared by all who screen, judge or follow the formula, and must not be changed."""
    return with_remainder(with_thousands(_side_tokens(latex)))


def _side_tokens(latex: str) -> Tokens:
    tokens = tokenize(latex)
    if not _UPRIGHT.search(tokens.source):
        return tokens
    if "int" in latex or "frac" in latex:
        italic = _IN_AN_INTEGRAL if "int" in latex else _DIFFERENTIALS
        tokens.texts[:] = map(italic.get, tokens.texts, tokens.texts)
    return with_units(tokens)


def read_side(latex: str, rule: Callable[[Parser], Node]) -> Side:
    """A whole text that is not a statement: a declaration, a mark or a label."""
    if len(latex) > MAX_LENGTH:
        side = Side(Tokens(latex, ["0"], [""], [0], [len(latex)]), 0, 1)
        side.spoil(over_limit(f"the formula is longer than {MAX_LENGTH:,} characters"))
        return side
    tokens = _side_tokens(latex)
    stop = len(tokens.texts)
    while stop and tokens.texts[stop - 1] in PUNCTUATION:
        stop -= 1
    tokens.texts[:] = [SKIP if text == r"\quad" else text for text in tokens.texts]
    return Side(tokens, 0, stop, rule)


def read_tree(latex: str, rule: Callable[[Parser], Node]) -> Node:
    return read_side(latex, rule).require()


def call_of(latex: str) -> tuple[str, tuple[str, ...]]:
    """`f(a, g(b,c))` as its name and the LaTeX of each argument."""
    tokens = tokenize(latex)
    texts = tokens.texts
    if len(texts) < 4 or texts[1] != "(" or texts[-1] != ")":
        raise unreadable("write a name and its arguments, as in chain(P)")
    cuts, depth = [1], 0
    for index in range(2, len(texts) - 1):
        depth += DEPTH.get(texts[index], 0)
        if not depth and texts[index] == ",":
            cuts.append(index)
    spans = (tokens.span(first + 1, stop) for first, stop in pairwise([*cuts, len(texts) - 1]))
    return shown(texts[0]), tuple(tokens.source[start:end] for start, end in spans)


class _Chain:
    """Cuts one piece at its relation signs."""

    def __init__(self, tokens: Tokens, piece: Piece) -> None:
        self.tokens, self.texts, self.piece = tokens, tokens.texts, piece

    def statement(self) -> Statement:
        texts, piece = self.texts, self.piece
        cuts = [index for index in piece.marks if texts[index] in RELATIONS] or self._dividing_bar()
        relations = tuple([texts[index] for index in cuts])
        may_have_moduli = not MODULI.isdisjoint(texts[piece.first : piece.stop])
        sides: list[Side] = []
        moduli: list[Side | None] = []
        first = piece.first
        for stop in (*cuts, piece.stop):
            if sides and may_have_moduli:
                side, modulus = self._with_modulus(first, stop, relations)
                moduli.append(modulus)
            else:
                side = self._side(first, stop)
            sides.append(side)
            first = stop + 1
        if piece.problem_at_start:
            sides[0].spoil(piece.problem_at_start)
        if piece.problem_at_end:
            sides[-1].spoil(piece.problem_at_end)
        return Statement(tuple(sides), relations, _spread(moduli) if moduli else ())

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

    def _with_modulus(
        self, first: int, stop: int, relations: tuple[str, ...]
    ) -> tuple[Side, Side | None]:
        r"""Take `\pmod n`, `(\text{mod } n)` or, after `\equiv`, `\bmod n` off a side."""
        is_last, is_congruence = stop == self.piece.stop, not CONGRUENCES.isdisjoint(relations)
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
        return Side(self.tokens, first, stop)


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


def _with_shared_moduli(statements: list[Statement]) -> list[Statement]:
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
