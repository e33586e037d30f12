"""A formula as statements, each a chain of sides."""

from collections.abc import Callable

from msgspec import Struct

from claimbook.algebra.errors import Undecided
from claimbook.algebra.syntax import scanning, tree
from claimbook.algebra.syntax.context import Context
from claimbook.algebra.syntax.cursor import DIGITS
from claimbook.algebra.syntax.parser import Parser
from claimbook.algebra.syntax.tree import Node
from claimbook.algebra.syntax.vocabulary import ACCENTS, is_letter
from claimbook.latex.tokens import Tokens

SKIP = "\0skip"
"""Stands where spacing or a row break turned out to be in the middle of a statement."""


class Side:
    """What stands between two relation signs. It is parsed only when someone asks."""

    __slots__ = (
        "_first",
        "_is_spoiled",
        "_names",
        "_parsed",
        "_rule",
        "_source",
        "_spoiled",
        "_stop",
        "_tokens",
        "texts",
    )

    def __init__(
        self,
        source: str,
        tokens: Tokens,
        first: int,
        stop: int,
        rule: Callable[[Parser], Node] = Parser.side,
    ) -> None:
        self._rule = rule
        self._source, self._tokens, self._first, self._stop = source, tokens, first, stop
        self.texts = tokens.texts[first:stop]
        self._parsed: Node | Undecided | None = None
        self._names: tuple[str, ...] | None = None
        self._spoiled: Undecided | None = None

    def spoil(self, problem: Undecided) -> None:
        """Something around it keeps it from being read alone."""
        self._spoiled = problem

    @property
    def gaps(self) -> list[str]:
        return self._tokens.gaps[self._first : self._stop]

    @property
    def parsed(self) -> Node | Undecided:
        return self._spoiled or self._parse()

    def _parse(self) -> Node | Undecided:
        if self._parsed is None:
            texts, gaps = self.texts, self.gaps
            if SKIP in texts:
                gaps = [gap for gap, text in zip(gaps, texts, strict=True) if text is not SKIP]
                texts = [text for text in texts if text is not SKIP]
            try:
                self._parsed = Parser(texts, gaps).whole(self._rule)
            except Undecided as problem:
                self._parsed = problem.with_traceback(None)
        return self._parsed

    def require(self) -> Node:
        parsed = self.parsed
        if isinstance(parsed, Undecided):
            raise Undecided(parsed.kind, parsed.message)
        return parsed

    @property
    def tree(self) -> Node | None:
        return parsed if isinstance(parsed := self.parsed, Node) else None

    @property
    def problem(self) -> Undecided | None:
        return None if isinstance(parsed := self.parsed, Node) else parsed

    @property
    def start(self) -> int:
        return self._tokens.span(self._first, self._stop)[0]

    @property
    def end(self) -> int:
        return self._tokens.span(self._first, self._stop)[1]

    @property
    def latex(self) -> str:
        """As it is written, but on one line."""
        if SKIP not in self.texts:
            start, end = self._tokens.span(self._first, self._stop)
            return self._source[start:end]
        cuts = [self._first + index for index, text in enumerate(self.texts) if text is SKIP]
        ranges = zip((self._first, *(cut + 1 for cut in cuts)), (*cuts, self._stop), strict=True)
        return "".join(self._source[slice(*self._tokens.span(*each))] for each in ranges)

    @property
    def is_simple(self) -> bool:
        """Whether every one of its names has to have a value for it to have one."""
        return scanning.NEED_A_TREE.isdisjoint(self.texts) and not self._spoiled

    @property
    def names(self) -> tuple[str, ...]:
        """Its free names, without subscripts; if it can't be read, all its letters and words."""
        if self._names is None:
            node = None if self.is_simple else self.tree
            self._names = tuple(tree.free_names(node)) if node else scanning.names_in(self.texts)
        return self._names

    @property
    def has_numeral(self) -> bool:
        """Outside subscripts."""
        return scanning.numeral_in(self.texts)

    @property
    def is_integer(self) -> bool:
        """A bare integer, with or without a sign."""
        if not 0 < len(self.texts) <= 2 or self.texts[-1][0] not in DIGITS:
            return False
        return (node := self.tree) is not None and tree.is_integer(tree.unsigned(node))

    @property
    def is_letter(self) -> bool:
        """One name and nothing else, though it may have an accent or a subscript."""
        texts = self.texts
        if len(texts) == 1 and is_letter(texts[0]):
            return True
        if len(texts) > 1 and texts[1] not in ("_", "'", "^") and texts[0] not in ACCENTS:
            return False
        if texts[-1:] == [")"] or (len(texts) == 1 and texts[0][0] in DIGITS):
            return False
        return isinstance(node := self._parse(), Node) and node.kind == "name"

    @property
    def is_literal(self) -> bool:
        """A number, or a tuple, set or matrix of them."""
        return (node := self.tree) is not None and tree.is_literal(node)

    @property
    def is_function_of_numbers(self) -> bool:
        node = self.tree
        if node is None or node.kind != "product" or len(node.args) != 2:
            return False
        head, arguments = node.args
        return head.kind in tree.NAMES and arguments.kind == "paren" and tree.is_literal(arguments)

    @property
    def is_placeholder(self) -> bool:
        return self.texts == ["?"]


class Statement(Struct, frozen=True):
    sides: tuple[Side, ...]
    relations: tuple[str, ...]
    """One fewer than the sides, in their canonical spelling."""
    moduli: tuple[Side | None, ...] = ()
    r"""For each relation, the `\pmod` that governs it; empty if the formula has none."""
    modulus_is_shared: bool = False
    """The modulus was written after a later statement of the list."""


class Reading(Struct, frozen=True):
    latex: str
    statements: tuple[Statement, ...]
    context: Context | None = None
    texts: list[str] = []
    """All its tokens, with the words that belong to no side."""

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(side for statement in self.statements for side in statement.sides)

    @property
    def is_relation(self) -> bool:
        return any(statement.relations for statement in self.statements)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for side in self.sides for name in side.names))

    @property
    def has_numeral(self) -> bool:
        return scanning.numeral_in(self.texts)
