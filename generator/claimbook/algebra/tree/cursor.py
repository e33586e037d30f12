"""A position in a list of tokens."""

from claimbook.algebra.errors import Undecided, ambiguous, unreadable
from claimbook.algebra.limits import MAX_NESTING, over_limit
from claimbook.algebra.tree.vocabulary import KNOWN_COMMANDS

END = "\0end"
DIGITS = frozenset("0123456789")


def shown(token: str) -> str:
    """A token as it appears in names and messages."""
    return token[1:] if len(token) > 1 and token[0] in '@"¤' else token


def not_supported(what: str) -> Undecided:
    return unreadable(f"{what} is not supported")


class Cursor:
    def __init__(self, texts: list[str], gaps: list[str]) -> None:
        self.texts = [*texts, END, END, END]
        self.gaps = [*gaps, "", "", ""]
        self.index = 0
        self.token = self.texts[0]
        self.nesting = 0
        self.is_spliced = False
        self.passed_over: list[int] = []
        """The places of remarks that are shown with the formula and are no part of its tree."""

    def advance(self) -> str:
        token = self.token
        if token is END:
            raise self.unexpected()
        self.index += 1
        self.token = self.texts[self.index]
        return token

    def seek(self, index: int) -> None:
        self.index = index
        self.token = self.texts[index]

    def splice(self, start: int, stop: int, texts: list[str]) -> None:
        """Puts other tokens in place of some that have not been read yet."""
        self.texts[start:stop], self.gaps[start:stop] = texts, [" "] * len(texts)
        self.token, self.is_spliced = self.texts[self.index], True

    @property
    def previous(self) -> str:
        return self.texts[self.index - 1] if self.index else ""

    def peek(self) -> str:
        return self.texts[self.index + 1]

    def accept(self, token: str) -> bool:
        if self.token != token:
            return False
        self.index += 1
        self.token = self.texts[self.index]
        return True

    def accept_script(self, symbol: str) -> bool:
        """Accept a symbol with or without braces round it."""
        if self.token == "{" and self.texts[self.index + 1 : self.index + 3] == [symbol, "}"]:
            self.seek(self.index + 3)
            return True
        return self.accept(symbol)

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.unexpected()

    def unexpected(self) -> Undecided:
        if self.token is END:
            return unreadable("the formula stops where more was expected")
        if (self.token, self.peek()) == (r"\rvert", "_") or (self.previous, self.token) == (
            "|",
            "_",
        ):
            return not_supported("evaluating between two limits")
        if self.token[1:].isalpha() and self.token[0] == "\\" and self.token not in KNOWN_COMMANDS:
            return not_supported(self.token)
        return unreadable(f"{shown(self.token)} can't be read here")

    def descend(self) -> None:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise over_limit(f"the formula is nested more than {MAX_NESTING} deep")

    def take_character(self, more_digits: bool) -> str:
        r"""An argument without braces is one character to TeX: `\frac12`, `x^2y`."""
        token = self.token
        if token is END or len(token) == 1 or not token[0].isalnum():
            return self.advance()
        if token[0] in DIGITS and not (more_digits and token[1] in DIGITS):
            raise ambiguous(f"TeX takes only the first digit of {token} here: put braces round it")
        self.token = self.texts[self.index] = token[1:]
        return token[0]

    def skip_group(self) -> str:
        """Pass over one TeX argument, and return how it is written."""
        if self.token != "{":
            return shown(self.take_character(False))
        start, depth = self.index, 0
        while True:
            token = self.advance()
            depth += (token == "{") - (token == "}")
            if not depth:
                return "".join(map(shown, self.texts[start + 1 : self.index - 1]))
