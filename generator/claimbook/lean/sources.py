"""The Lean files that an item's `formal` keys stand for: its statement, and its proof.

A proof may be written in several ways, so there may be several readings of it. Whichever is
tried, the kernel has the last word.
"""

import re
import secrets
from textwrap import dedent, indent

from msgspec import Struct

from claimbook.lean.syntax import Theorem, imports, masked, theorems
from claimbook.model.item import Formal

_SORRY = re.compile(r"(\bby\s+)?\b(?:sorry|admit)\b")
_DECLARES = re.compile(r"(?<![\w.'])(?:theorem|lemma|def)\s")
_ENDS_SIGNATURE = re.compile(r":=|^\s*\||\bwhere\b", re.MULTILINE)


class NothingToCheck(Exception):
    """The item has no formal theorem, or no proof of it."""


class Misstated(Exception):
    """The item's `formal` keys don't fit together, so the check fails without running Lean."""


class Piece(Struct, frozen=True):
    key: str
    """The key that the text is from, such as `formal.code`. It is empty for text that we add."""
    text: str
    line: int = 1
    """The line of the key's text at which this piece starts."""


class LeanFile(Struct, frozen=True):
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(piece.text + "\n" for piece in self.pieces)

    def place(self, line: int) -> str:
        """Where a line of the file is in the item."""
        for piece in self.pieces:
            length = piece.text.count("\n") + 1
            if line <= length:
                return f"{piece.key}, line {piece.line + line - 1}" if piece.key else "imports"
            line -= length
        return "the end"


class Sources(Struct, frozen=True):
    statement: LeanFile
    proofs: tuple[LeanFile, ...]
    """The readings of the proof. There are none if `formal.code` holds its own proof."""
    theorem: str
    other_theorems: tuple[str, ...]
    marker: str
    """A random name. Theorems with it stand before and after the code, and the judge looks for
    both, to be sure that no `#exit` or open comment hid a part of the code from Lean."""


def sources(formal: Formal, *, statement_only: bool = False) -> Sources:
    preamble, code = formal.preamble or "", (formal.code or "").rstrip()
    proof = "" if statement_only else (formal.proof or "").rstrip()
    stated = theorems(code)
    if not stated:
        if proof:
            raise Misstated("`formal.code` states no `theorem`")
        raise NothingToCheck("it states no theorem in `formal.code`")
    theorem = _named(formal.name, stated)
    if not _ENDS_SIGNATURE.search(masked(code), theorem.signature):
        code = _with_sorry(code, theorem)
    gap = _SORRY.search(masked(code), theorem.signature)
    if gap and not (proof or statement_only):
        raise NothingToCheck("it has no `formal.proof`")
    marker = f"claimbook_{secrets.token_hex(8)}"
    before, after = (f"theorem {marker}_{end} : True := True.intro" for end in ("a", "b"))
    context = Piece("formal.preamble", preamble)
    statement = _file(context, Piece("", before), Piece("formal.code", code), Piece("", after))
    if not proof:
        readings = []
    elif _DECLARES.search(masked(proof)) and masked(proof).split()[0] != "by":
        readings = _as_declarations(context, code[: theorem.start], proof)
    elif gap:
        negated = theorem.name if formal.status == "disproved" else None
        readings = _in_the_gap(context, code, gap, proof, negated)
    else:
        raise Misstated("`formal.code` has no `sorry` for the proof to replace")
    others = tuple(other.name for other in stated if other is not theorem)
    return Sources(statement, tuple(readings), theorem.name, others, marker)


def _named(name: str | None, stated: list[Theorem]) -> Theorem:
    for theorem in reversed(stated):
        if not name or f".{name}".endswith(f".{theorem.name}") or theorem.name.endswith(f".{name}"):
            return theorem
    raise Misstated(f"`formal.name` is {name}, but `formal.code` states {stated[-1].name}")


def _with_sorry(code: str, theorem: Theorem) -> str:
    """Completes a theorem that has no `:=`, before the `end` of any namespace around it."""
    closing = re.compile(r"^end\b", re.MULTILINE).search(masked(code), theorem.signature)
    end = closing.start() if closing else len(code)
    return f"{code[:end]}\n  := sorry\n{code[end:]}"


def _as_declarations(preamble: Piece, opening: str, proof: str) -> list[LeanFile]:
    """The readings of a proof that declares theorems of its own.

    It may replace the stated theorem, follow the preamble alone, or be a whole file.
    """
    whole = Piece("formal.proof", proof)
    readings = [_file(preamble, Piece("formal.code", opening), whole)]
    if masked(opening).strip():
        readings.append(_file(preamble, whole))
    alone = _file(whole)
    if masked(preamble.text).strip():
        readings.insert(0 if imports(proof)[0] else len(readings), alone)
    return readings


def _in_the_gap(
    preamble: Piece, code: str, gap: re.Match[str], proof: str, negated: str | None
) -> list[LeanFile]:
    """The readings of a proof that replaces the `sorry`: a term, or tactics that lack a `by`."""
    start = code[: gap.start()]
    if negated:
        start = f"{code[: gap.end()]}\ntheorem solution : ¬ (type_of% @{negated}) :="
    text = indent(re.sub(r"\A(\s*):=", r"\1  ", dedent(proof)), "  ")
    if masked(text).split()[:1] == ["by"]:
        leads = [""]
    elif gap[1]:  # In place of `by sorry`, tactics are likelier than a term.
        leads = [" by", ""]
    else:
        leads = ["", " by"]
    rest = Piece("formal.code", code[gap.end() :], code.count("\n", 0, gap.end()) + 1)
    return [
        _file(preamble, Piece("formal.code", start + lead), Piece("formal.proof", text), rest)
        for lead in leads
    ]


def _file(*pieces: Piece) -> LeanFile:
    """Lean takes imports only at the top, so those of every piece move there."""
    modules, bodies = [], []
    for piece in pieces:
        imported, end = imports(piece.text)
        modules += imported
        line = piece.line + piece.text.count("\n", 0, end)
        bodies.append(Piece(piece.key, piece.text[end:], line))
    header = "\n".join(f"import {module}" for module in dict.fromkeys(modules))
    return LeanFile((Piece("", header), *bodies))
