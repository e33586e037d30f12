"""A formula as statements, each a chain of sides."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from claimbook.algebra.errors import Undecided, unreadable
from claimbook.algebra.readings import Question
from claimbook.algebra.statements import scanning
from claimbook.algebra.statements.context import Context
from claimbook.algebra.tree import shapes
from claimbook.algebra.tree.cursor import DIGITS
from claimbook.algebra.tree.nodes import Either, Node
from claimbook.algebra.tree.parser import Parser
from claimbook.algebra.tree.vocabulary import is_letter
from claimbook.latex.tokens import Tokens

SKIP = "\0skip"
"""Stands where spacing or a row break turned out to be in the middle of a statement."""
THOUSANDS = "a comma between digits may be part of a number: write 1{,}000"


class Side:
    """What stands between two relation signs. It is parsed only when someone asks."""

    __slots__ = (
        "_names",
        "_parsed",
        "_rule",
        "_spoiled",
        "passed_over",
        "places",
        "texts",
        "tokens",
    )

    def __init__(
        self, tokens: Tokens, first: int, stop: int, rule: Callable[[Parser], Node] = Parser.side
    ) -> None:
        self.tokens, self.places, self._rule = tokens, range(first, stop), rule
        self.texts = tokens.texts[first:stop]
        self.passed_over: tuple[int, ...] = ()
        """Once it is parsed, the places of remarks that are no part of its tree."""
        self._parsed: Node | Undecided | None = None
        self._names: tuple[str, ...] | None = None
        self._spoiled: Undecided | None = None

    def spoil(self, problem: Undecided) -> None:
        """Records that something around it keeps it from being read alone."""
        self._spoiled = problem

    @property
    def gaps(self) -> list[str]:
        return self.tokens.gaps[self.places.start : self.places.stop]

    @property
    def parsed(self) -> Node | Undecided:
        return self._spoiled or self._parse()

    def _parse(self) -> Node | Undecided:
        if self._parsed is None:
            try:
                self._parsed = self._read()
            except Undecided as problem:
                self._parsed = problem.with_traceback(None)
        return self._parsed

    def _read(self) -> Node:
        places: Sequence[int] = self.places
        texts, gaps = self.texts, self.gaps
        if SKIP in texts:
            places = [place for place, text in zip(places, texts, strict=True) if text is not SKIP]
            texts = [text for text in texts if text is not SKIP]
            gaps = [self.tokens.gaps[place] for place in places]
        parser = Parser(texts, gaps)
        node = parser.whole(self._rule)
        if parser.passed_over:
            if parser.is_spliced:
                raise unreadable("a remark by a brace can't be told apart in this notation")
            self.passed_over = tuple([places[index] for index in parser.passed_over])
        if "," in texts and self._rule is Parser.side:
            return _with_thousands(node, texts, gaps)
        return node

    def require(self) -> Node:
        parsed = self.parsed
        if isinstance(parsed, Undecided):
            raise Undecided(parsed.kind, parsed.message)
        return parsed

    @property
    def tree(self) -> Node | None:
        """In its usual reading. None if it can't be read."""
        return shapes.usual(parsed) if isinstance(parsed := self.parsed, Node) else None

    @property
    def problem(self) -> Undecided | None:
        return None if isinstance(parsed := self.parsed, Node) else parsed

    @property
    def start(self) -> int:
        return self.tokens.span(self.places.start, self.places.stop)[0]

    @property
    def end(self) -> int:
        return self.tokens.span(self.places.start, self.places.stop)[1]

    @property
    def latex(self) -> str:
        """As it is written, but on one line."""
        tokens, first, stop = self.tokens, self.places.start, self.places.stop
        if SKIP not in self.texts:
            return tokens.source[slice(*tokens.span(first, stop))]
        cuts = [first + index for index, text in enumerate(self.texts) if text is SKIP]
        ranges = zip((first, *(cut + 1 for cut in cuts)), (*cuts, stop), strict=True)
        return "".join(tokens.source[slice(*tokens.span(*each))] for each in ranges)

    @property
    def is_simple(self) -> bool:
        """Whether every one of its names has to have a value for it to have one."""
        return not (self._spoiled or scanning.needs_a_tree(self.texts))

    @property
    def names(self) -> tuple[str, ...]:
        """Its free names, without subscripts; if it can't be read, all its letters and words."""
        if self._names is None:
            node = self._parse() if scanning.needs_a_tree(self.texts) else None
            if isinstance(node, Node):
                self._names = tuple(shapes.free_names(shapes.usual(node)))
            else:
                self._names = scanning.names_in(self.texts)
        return self._names

    @property
    def has_numeral(self) -> bool:
        """Whether it has one outside its subscripts."""
        return scanning.numeral_in(self.texts)

    @property
    def is_integer(self) -> bool:
        """A bare integer, with or without a sign."""
        if not 0 < len(self.texts) <= 2 or self.texts[-1][0] not in DIGITS:
            return False
        return (node := self.tree) is not None and shapes.is_integer(shapes.unsigned(node))

    @property
    def is_letter(self) -> bool:
        """One name and nothing else, though it may have an accent or a subscript."""
        texts = self.texts
        if not texts or texts[0][0] in DIGITS or texts[-1] == ")":
            return False
        rest = texts[scanning.after_name(texts) :]
        if not rest and is_letter(texts[0]) and texts[-1] in (texts[0], "}"):
            return True
        if rest and scanning.DECORATIONS.isdisjoint(rest[:3]):
            return False
        return isinstance(node := self._parse(), Node) and shapes.is_plain_name(node)

    @property
    def is_literal(self) -> bool:
        """A number, or a tuple, set or matrix of them."""
        return (node := self.tree) is not None and shapes.is_literal(node)

    @property
    def is_function_of_numbers(self) -> bool:
        application = shapes.as_application(node) if (node := self.tree) else None
        return application is not None and all(map(shapes.is_literal, application[1]))

    @property
    def is_placeholder(self) -> bool:
        return self.texts == ["?"]


def _with_thousands(node: Node, texts: list[str], gaps: list[str]) -> Node:
    """Inside brackets, `1,200` is two numbers or one.

    If other commas have a space after them, as in `(1,200, 950)`, it is more likely to be one.
    """
    joined, spaces, is_likely = texts[:1], gaps[:1], False
    for at in range(1, len(texts)):
        is_group = len(texts[at].partition(".")[0]) == 3 and texts[at][0] in DIGITS
        is_tight = texts[at - 1] == "," and not (gaps[at] or gaps[at - 1])
        if is_group and is_tight and len(texts[at - 2]) <= 3 and texts[at - 2].isdigit():
            is_likely |= texts[at + 1 : at + 2] == [","] and any(gaps[at + 2 : at + 3])
            is_likely |= texts[at - 3] == "," and bool(gaps[at - 2])
            joined[-2:], spaces[-1:] = [joined[-2] + texts[at]], []
        else:
            joined.append(texts[at])
            spaces.append(gaps[at])
    if len(joined) == len(texts):
        return node
    try:
        other = Parser(joined, spaces).whole(Parser.expression)
    except Undecided:
        return node
    question = Question(THOUSANDS, usual=0) if is_likely else Question(THOUSANDS, is_rare=True)
    return Either(question, (node, other))


class Statement(Struct, frozen=True):
    sides: tuple[Side, ...]
    relations: tuple[str, ...]
    """One fewer than the sides, in their canonical spelling."""
    moduli: tuple[Side | None, ...] = ()
    r"""For each relation, the `\pmod` that governs it; empty if the formula has none."""
    modulus_is_shared: bool = False
    """The modulus was written after a later statement of the list."""


class Statements(Struct, frozen=True):
    """All that one formula says."""

    tokens: Tokens
    """With the words that belong to no side."""
    statements: tuple[Statement, ...]
    sides: tuple[Side, ...]
    context: Context | None = None

    @property
    def latex(self) -> str:
        return self.tokens.source

    @property
    def is_relation(self) -> bool:
        return len(self.sides) > len(self.statements)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for side in self.sides for name in side.names))

    @property
    def has_numeral(self) -> bool:
        return scanning.numeral_in(self.tokens.texts)
