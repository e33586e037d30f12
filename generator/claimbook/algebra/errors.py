"""The one way in which algebra gives up."""

from claimbook.verdict import Obstacle


class Undecided(Exception):
    """No verdict or value, and why: a kind, a sentence, and the names at fault."""

    def __init__(self, kind: Obstacle, message: str, names: tuple[str, ...] = ()) -> None:
        self.kind = kind
        self.message = message
        self.names = names

    def __str__(self) -> str:
        return self.message


class Inconclusive(Undecided):
    """The numerics failed at this point, though they may succeed at others."""

    def __init__(self, message: str) -> None:
        super().__init__("unsupported", message)


class Unbracketed(Undecided):
    """Brackets are missing, but calculus may still tell what is meant."""

    def __init__(self, message: str) -> None:
        super().__init__("ambiguous", message)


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
