"""The one way in which algebra gives up."""

from typing import Literal

Kind = Literal[
    "unreadable",  # not in the grammar
    "ambiguous",  # notation with more than one common meaning
    "unknown-name",
    "clash",  # a name with two meanings in reach
    "undefined",  # division by zero, an index out of range, no case applies
    "unsupported",  # readable, but not something that can be decided
    "limit",  # past the counted budget
    "not-asserted",  # the formula does not claim that this link holds
    "definition",  # `:=` on something undeclared
    "bare-integers",  # an unmarked false comparison that computes nothing
    "placeholder",  # a `?` that waits for its value
    "no-case",  # a `for` that covers nothing
    "no-relation",  # a value with nothing to compare it with
    "head",  # the name of a declaration can't be read
    "body",  # the formula of a declaration can't be read
]


class Undecided(Exception):
    """No verdict or value, and why: a kind, a sentence, and the names at fault."""

    def __init__(self, kind: Kind, message: str, names: tuple[str, ...] = ()) -> None:
        self.kind = kind
        self.message = message
        self.names = names

    def __str__(self) -> str:
        return self.message


def unreadable(message: str) -> Undecided:
    return Undecided("unreadable", message)


def ambiguous(message: str) -> Undecided:
    return Undecided("ambiguous", message)


def undefined(message: str) -> Undecided:
    return Undecided("undefined", message)


def unsupported(message: str) -> Undecided:
    return Undecided("unsupported", message)


def unknown(*names: str) -> Undecided:
    verb = "is" if len(names) == 1 else "are"
    return Undecided("unknown-name", f"{', '.join(names)} {verb} not declared", names)
