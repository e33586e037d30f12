"""The rules that every construct may call for its parts. `parser.py` supplies them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Self, TypeVar

from claimbook.algebra.tree.cursor import END, Cursor
from claimbook.algebra.tree.nodes import Negative, Node

Parsed = TypeVar("Parsed")


class Grammar(Cursor, ABC):
    bar = ""
    """The bar that is open, so that the next one closes it."""
    integrals = 0
    """How many integrals wait for their `dx`."""

    def whole(self, rule: Callable[[Self], Parsed]) -> Parsed:
        node = rule(self)
        if self.token is not END:
            raise self.unexpected()
        return node

    def inner(self, texts: list[str]) -> Self:
        """A parser for some tokens of this one."""
        parser = type(self)(texts, [""] * len(texts))
        parser.nesting = self.nesting
        return parser

    def signed(self, rule: Callable[[], Node]) -> Node:
        if self.token == "-":
            self.advance()
            return Negative(rule())
        if self.token == "+":
            self.advance()
        return rule()

    def elements(self) -> tuple[Node, ...]:
        found = [self.element()]
        while self.accept(","):
            found.append(self.element())
        return tuple(found)

    def enclosed(self, bar: str = "") -> tuple[Node, ...]:
        """The elements inside a bracket, where outer bars and integrals don't reach."""
        outer = self.bar, self.integrals
        self.bar, self.integrals = bar, 0
        found = self.elements()
        self.bar, self.integrals = outer
        return found

    @abstractmethod
    def element(self) -> Node:
        """What stands between commas: an expression, or a condition if it turns out to be one."""

    @abstractmethod
    def expression(self) -> Node: ...

    @abstractmethod
    def term(self) -> Node:
        r"""Factors joined by `\cdot`, `\times` and `/`."""

    @abstractmethod
    def starts_factor(self) -> bool: ...

    @abstractmethod
    def factor(self) -> Node:
        """An atom with its powers, subscripts and factorials."""

    @abstractmethod
    def atom(self) -> Node: ...

    @abstractmethod
    def argument(self, more_digits: bool = False) -> Node:
        """One TeX argument: a group in braces, or a single character or command."""

    @abstractmethod
    def subscript(self) -> tuple[str, tuple[Node, ...]]:
        """As written, and as expressions if it can be read so."""
