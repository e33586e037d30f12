"""TeX's tokens, and bounded rewriting of them. Macros and shims are both tables of rules."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import TypeAlias

MAX_LENGTH = 10_000
"""Characters in a formula, before and after its macros are expanded."""

_MAX_REREAD = 10 * MAX_LENGTH
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|#[1-9]|\s+|.", re.DOTALL)


class LatexError(Exception):
    """A formula that can't be shown. The message is for its author."""


def tokenize(latex: str) -> list[str]:
    return _TOKEN.findall(latex)


def join(tokens: Iterable[str]) -> str:
    """The LaTeX of the tokens; a command's name never runs into what follows it."""
    pieces = []
    after_word = False
    for token in tokens:
        if after_word and (token[:1].isalpha() or token == "*"):
            pieces.append(" ")
        pieces.append(token)
        after_word = token[:1] == "\\" and token[1:].isalpha()
    return "".join(pieces)


class Unread:
    """What is left to read of a formula."""

    def __init__(self, latex: str) -> None:
        self._stack = tokenize(latex)[::-1]
        self._reread = 0
        self.current = ""

    def __bool__(self) -> bool:
        return bool(self._stack)

    def read(self) -> str:
        self.current = self._stack.pop()
        return self.current

    def peek(self) -> str:
        return self._stack[-1] if self._stack else ""

    def upcoming(self, count: int) -> str:
        return "".join(reversed(self._stack[-count:]))

    def put_back(self, tokens: list[str]) -> None:
        self._reread += len(tokens) + 1
        if self._reread > _MAX_REREAD:
            raise LatexError(f"{self.current} expands without end, or to too much")
        self._stack.extend(reversed(tokens))

    def skip_space(self) -> None:
        while self.peek().isspace():
            self._stack.pop()

    def take(self, token: str) -> bool:
        """Read the next token if it is this one."""
        found = self.peek() == token
        if found:
            self._stack.pop()
        return found

    def argument(self) -> list[str]:
        """One token, or a group without its braces."""
        self.skip_space()
        if self.peek() in ("", "}"):
            raise LatexError(f"{self.current} lacks an argument")
        return self._until("}") if self.take("{") else [self._stack.pop()]

    def option(self) -> list[str]:
        """What stands in square brackets, if they come next."""
        return self._until("]") if self.take("[") else []

    def _until(self, closer: str) -> list[str]:
        tokens: list[str] = []
        depth = 0
        while self._stack:
            token = self._stack.pop()
            if token == closer and depth == 0:
                return tokens
            depth += (token == "{") - (token == "}")
            tokens.append(token)
        raise LatexError(f"the argument of {self.current} lacks its closing {closer}")


Rule: TypeAlias = Callable[[Unread], list[str]]
"""Reads a command's arguments and gives finished tokens. What it puts back is rewritten too."""


def slots_in(body: list[str]) -> dict[str, int]:
    """The number of each `#n` among these tokens."""
    return {token: int(token[1]) for token in body if token[0] == "#" and token != "#"}


def template(latex: str, arguments: int = 0) -> Rule:
    """A macro. It takes as many arguments as its highest `#n` says, or as are stated."""
    body = tokenize(latex)
    slots = slots_in(body)
    count = max([arguments, *slots.values()])

    def rule(tokens: Unread) -> list[str]:
        values = [tokens.argument() for _ in range(count)]
        for token in reversed(body):
            tokens.put_back(values[slots[token] - 1] if token in slots else [token])
        return []

    return rule


def rewrite(latex: str, rules: Mapping[str, Rule]) -> list[str]:
    tokens = Unread(latex)
    finished: list[str] = []
    while tokens:
        token = tokens.read()
        if rule := rules.get(token):
            finished += rule(tokens)
        else:
            finished.append(token)
    return finished


def mention_of(commands: Iterable[str]) -> str:
    """A pattern that finds any of these commands, to spare most formulas the rewriting."""
    names = sorted(command[1:] for command in commands if command[1:].isalpha())
    # Grouped by their first letters, most names are ruled out by one comparison.
    groups = [
        f"{initial}(?:{'|'.join(name[1:] for name in group)})"
        for initial, group in groupby(names, key=lambda name: name[0])
    ]
    return rf"\\(?:{'|'.join(groups)})(?![a-zA-Z])" if names else "(?!)"
