"""A formula as statements, each a chain of sides."""

from collections.abc import Callable

from msgspec import Struct

from claimbook.algebra.errors import Undecided
from claimbook.algebra.syntax import tree
from claimbook.algebra.syntax.cursor import DIGITS, shown
from claimbook.algebra.syntax.parser import Parser
from claimbook.algebra.syntax.tokens import FUNCTIONS, KEYWORDS, Tokens
from claimbook.algebra.syntax.tree import Node
from claimbook.algebra.syntax.vocabulary import GREEK

SKIP = "\0skip"
"""Stands where spacing or a row break turned out to be in the middle of a statement."""


class Side:
    """What stands between two relation signs. It is parsed only when someone asks."""

    __slots__ = ("_first", "_parsed", "_rule", "_source", "_stop", "_tokens", "texts")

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

    def spoil(self, problem: Undecided) -> None:
        self._parsed = problem

    @property
    def gaps(self) -> list[str]:
        return self._tokens.gaps[self._first : self._stop]

    @property
    def parsed(self) -> Node | Undecided:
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
        start, end = self._tokens.span(self._first, self._stop)
        return self._source[start:end]

    @property
    def names(self) -> tuple[str, ...]:
        """Its free names, without subscripts; if it can't be read, all its letters and words."""
        if (node := self.tree) is not None:
            return tuple(tree.free_names(node))
        names = (shown(text) for text in self.texts if text in GREEK or text.lstrip("@").isalpha())
        return tuple(dict.fromkeys(n for n in names if n not in FUNCTIONS and n not in KEYWORDS))

    @property
    def has_numeral(self) -> bool:
        """Outside subscripts."""
        depth, previous = 0, ""
        for text in self.texts:
            if depth or (previous == "_" and text == "{"):
                depth += (text == "{") - (text == "}")
            elif text[-1] in DIGITS and text[0] not in '@"' and (previous != "_" or len(text) > 1):
                return True
            previous = text
        return False

    @property
    def is_integer(self) -> bool:
        """A bare integer, with or without a sign."""
        node = self.tree if len(self.texts) <= 2 else None
        return node is not None and tree.is_integer(tree.unsigned(node))

    @property
    def is_letter(self) -> bool:
        """One name and nothing else, though it may have an accent or a subscript."""
        return (node := self.tree) is not None and node.kind == "name"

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


class Context(Struct, frozen=True):
    """Words or signs that keep a formula from simply asserting its links."""

    reason: str
    may_confirm: bool
    """After `or` or `if`, true arithmetic is still true. After `not` or `in`, nothing is known."""


class Reading(Struct, frozen=True):
    latex: str
    statements: tuple[Statement, ...]
    context: Context | None = None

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
        return any(side.has_numeral for side in self.sides)
