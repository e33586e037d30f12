"""TeX's tokens, each with its place in the file. A run of ordinary characters is one token."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from claimbook.documents.drafts import Draft, joined, pinned

_VERBATIM = r"[vV]erbatim\*?|lstlisting|minted|comment|alltt|filecontents\*?|Sinput|Soutput"
_TOKEN = re.compile(
    rf"""\\begin\s*\{{(?P<name>{_VERBATIM})\}}.*?(?:\\end\s*\{{(?P=name)\}}|\Z)
    |\\(?:verb\*?|lstinline)(?P<bar>[^a-zA-Z\s{{\[])[^\n]{{0,500}}?(?P=bar)
    |\\(?:url|href|lstinline)\{{[^{{}}\\\n]*+\}}
    |\\[a-zA-Z@]+|\\.
    |(?<![^\n])[ \t]*+%[^\n]*\n?|%[^\n]*
    |\n(?>(?:[ \t]*+\n)*)|\#+[1-9]?|[{{}}$\[\]*]|[^\\%\n\#{{}}$\[\]*]+|.""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r"\\[a-zA-Z@]+")


class Token(NamedTuple):
    text: str
    at: int
    """Where it starts in the draft. A token of a macro's body is where the macro was used."""
    depth: int = 0
    """How many macros deep it was made."""
    is_final: bool = False
    """It means what TeX means by it, whatever the document has defined."""

    @property
    def is_comment(self) -> bool:
        return self.text.lstrip(" \t").startswith("%")

    @property
    def is_gap(self) -> bool:
        """Space that TeX skips before an argument. An empty line is not skipped."""
        return self.is_comment or (self.text.isspace() and self.text.count("\n") < 2)


def text_of(tokens: Iterable[Token]) -> str:
    return "".join([token.text for token in _spaced(tokens) if not token.is_comment])


def draft_of(tokens: Iterable[Token], source: Draft) -> Draft:
    places = source.places
    return joined(
        pinned(text, places[at]) if depth else Draft(text, places[at : at + len(text)])
        for text, at, depth, _ in _spaced(tokens)
    )


def _spaced(tokens: Iterable[Token]) -> Iterable[Token]:
    """A command's name must not run into the letters that a macro puts after it."""
    before = ""
    for token in tokens:
        if token.text[0].isalpha() and _WORD.fullmatch(before):
            yield Token(" ", token.at, 1)
        before = token.text
        yield token


def tokenize(text: str) -> list[Token]:
    return [Token(found[0], found.start()) for found in _TOKEN.finditer(text)]


class Stream:
    """What is left to read."""

    def __init__(self, tokens: list[Token]) -> None:
        self._stack = tokens[::-1]

    def __bool__(self) -> bool:
        return bool(self._stack)

    def read(self) -> Token:
        return self._stack.pop()

    def peek(self) -> str:
        return self._stack[-1].text if self._stack else ""

    def put_back(self, tokens: list[Token]) -> None:
        self._stack.extend(reversed(tokens))

    def drop_expansions(self) -> None:
        while self._stack and self._stack[-1].depth:
            self._stack.pop()

    def take(self, text: str) -> bool:
        """Reads the next token if it is this one."""
        return self.peek() == text and bool(self._stack.pop())

    def skip_gaps(self) -> None:
        while self._stack and self._stack[-1].is_gap:
            self._stack.pop()
        if self.peek().startswith((" ", "\t")):
            self.characters(len(self.peek()) - len(self.peek().lstrip(" \t")))

    def characters(self, count: int) -> Token:
        """Reads only the start of a run."""
        run = self._stack.pop()
        if rest := run.text[count:]:
            self._stack.append(run._replace(text=rest, at=run.at + (0 if run.depth else count)))
        return run._replace(text=run.text[:count])

    def argument(self) -> list[Token]:
        """One token or character, or a group without its braces."""
        self.skip_gaps()
        if self.take("{"):
            return self.until("}")
        if self.peek() in ("", "}"):
            return []
        return [self.read() if self.peek()[0] in "\\#" else self.characters(1)]

    def name(self) -> str:
        return text_of(self.argument()).strip()

    def option(self) -> list[Token] | None:
        """What stands in square brackets, if they come next."""
        self.skip_gaps()
        return self.until("]") if self.take("[") else None

    def until(self, closer: str) -> list[Token]:
        tokens, depth = [], 0
        while self._stack:
            token = self._stack.pop()
            if token.text == closer and depth <= 0:
                break
            depth += (token.text == "{") - (token.text == "}")
            tokens.append(token)
        return tokens
