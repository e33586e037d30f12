"""Just enough of Lean's syntax to find imports and theorems. No verdict depends on it."""

import re

from msgspec import Struct

_OPENING = re.compile(
    r"""--.*|/-|«[^«»\n]*»|(?<![\w'])'(?:\\.|[^'\\])'|"(?>(?:[^"\\]|\\[\s\S])*)"?"""
)
_IN_COMMENT = re.compile(r"/-|-/")
_VISIBLE = re.compile(r"[^\n]")
_NAME_PART = r"(?>(?:«[^«»\n]*»|[^\s.:(){}\[\]⦃«,])+)"
_NAME = rf"{_NAME_PART}(?>(?:\.{_NAME_PART})*)"
_IMPORT = re.compile(rf"\s*+(?:module\s++)?(?:(?:public|meta)\s++)*import\s++(?:all\s++)?({_NAME})")
_THEOREM = re.compile(rf"(?<![\w.'«])(?:theorem|lemma)\s+({_NAME})")
_MODIFIERS = re.compile(r"(?:(?:@\[[^\]]*\]|\b(?:private|protected|public|nonrec))\s*)*\Z")


class Theorem(Struct, frozen=True):
    name: str
    """As typed, so without the namespace around it."""
    start: int
    """Where its documentation, attributes and modifiers start."""
    signature: int
    """Where its name ends, and its parameters or its type start."""


def masked(code: str) -> str:
    """The code with its comments and strings blanked out, each character in its place."""
    pieces, done = [], 0
    while found := _OPENING.search(code, done):
        end = _comment_end(code, found.end()) if found[0] == "/-" else found.end()
        hidden = code[found.start() : end]
        blank = " " if hidden[0] in "-/" else '"'
        pieces += [
            code[done : found.start()],
            hidden if hidden[0] == "«" else _VISIBLE.sub(blank, hidden),
        ]
        done = end
    return "".join(pieces) + code[done:]


def _comment_end(code: str, position: int) -> int:
    depth = 1
    for sign in _IN_COMMENT.finditer(code, position):
        depth += 1 if sign[0] == "/-" else -1
        if not depth:
            return sign.end()
    return len(code)


def imports(code: str) -> tuple[list[str], int]:
    """The modules that the code starts by importing, and where the imports end."""
    # Most of a long proof lies past its last `import`, and need not be read.
    last = code.rfind("import")
    bare = masked(code[: code.find("\n", last + len("import\n")) + 1 or None]) if last >= 0 else ""
    modules, end = [], 0
    while found := _IMPORT.match(bare, end):
        modules.append(found[1])
        end = found.end()
    return modules, end


def theorems(code: str) -> list[Theorem]:
    bare, found = masked(code), []
    for theorem in _THEOREM.finditer(bare):
        modifiers = _MODIFIERS.search(bare, max(0, theorem.start() - 200), theorem.start())
        start = modifiers.start() if modifiers else theorem.start()
        while start and bare[start - 1].isspace():
            start -= 1
        found.append(Theorem(theorem[1].removeprefix("_root_."), start, theorem.end()))
    return found
