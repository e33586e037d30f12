"""One Lean file of the dump: a comment header, then imports and code."""

import re
from pathlib import Path

from msgspec import Struct

from claimbook.importing.free_text import trim
from claimbook.importing.output import Malformed
from claimbook.importing.source_files import Folder, read_text
from claimbook.lean.syntax import imports

STATUSES = ("proved", "open", "disproved", "definition")

_HEADER = re.compile(r"\s*-- *Prove2me *\| *(.*)((?:\n.*\S.*)*)", re.IGNORECASE)
_FIELD = re.compile(r"-- ?(\w+) *:(.*)")
_CONTINUATION = re.compile(r"^--[ \xa0]{0,3}")
_SOLUTION = re.compile(r"solution (\d{1,9}) for (\S.*)", re.IGNORECASE)
_FOLDERS = ("Theorems", "Definitions")


class LeanFile(Struct, frozen=True):
    heading: str
    fields: dict[str, str]
    code: str
    """All that follows the header."""
    modules: tuple[str, ...]
    """The theorems and definitions that it imports, like `Theorems.Thm_odd_sq`."""
    imports_end: int


class Solution(Struct, frozen=True):
    number: int
    theorem: str
    file: LeanFile

    @property
    def role(self) -> str:
        """Only what is plainly accepted as a proof counts as one."""
        words = re.findall(r"\w+", self.file.fields.get("status", "").lower())
        return _ROLES.get(tuple(words), "attempt")


_ROLES: dict[tuple[str, ...], str] = {
    ("accepted", "prove"): "proof",
    ("accepted", "disprove"): "disproof",
    ("sketch_accepted", "prove"): "sketch",
    ("sketch_accepted", "disprove"): "sketch",
}


def read_statement(path: Path, root: Folder, notes: list[str]) -> LeanFile:
    file = _read(path, root, notes)
    if not file.fields.get("name"):
        raise Malformed("its header has no `name`")
    if file.fields.get("status", "").lower() not in STATUSES:
        raise Malformed("its `status` is not Proved, Open, Disproved or Definition")
    return file


def read_solution(path: Path, root: Folder, notes: list[str]) -> Solution:
    file = _read(path, root, notes)
    heading = _SOLUTION.fullmatch(file.heading)
    if not heading:
        raise Malformed("its first line is not `-- Prove2me | solution <n> for <name>`")
    return Solution(int(heading[1]), heading[2], file)


def _read(path: Path, root: Folder, notes: list[str]) -> LeanFile:
    text = read_text(path, root, notes)
    header = _HEADER.match(text)
    if not header:
        raise Malformed("it does not start with a `-- Prove2me |` header")
    lines = header[2].split("\n")[1:]
    # Without the empty line, the header ends with its last comment.
    length = max((n for n, line in enumerate(lines, 1) if line.startswith("--")), default=0)
    code = trim("\n".join([*lines[length:], text[header.end() + 1 :]]))
    imported, end = imports(code)
    if not code.strip():
        raise Malformed("there is no code after its header")
    names = (module.replace("«", "").replace("»", "") for module in imported)
    modules = tuple(dict.fromkeys(name for name in names if name.partition(".")[0] in _FOLDERS))
    return LeanFile(header[1].strip(), _fields(lines[:length]), code, modules, end)


def _fields(lines: list[str]) -> dict[str, str]:
    fields: dict[str, list[str]] = {}
    key = "header"
    for line in lines:
        field = _FIELD.match(line)
        if field and field[1].lower() not in fields:
            key = field[1].lower()
            fields[key] = [field[2].strip()]
        else:
            lines_so_far = fields.setdefault(key, [""])
            text = _CONTINUATION.sub("", line)
            # Under `key: value`, indentation only aligns. Under `key:` it is Markdown's.
            lines_so_far.append(text.lstrip() if lines_so_far[0] else text)
    return {key: trim("\n".join(value)) for key, value in fields.items()}
