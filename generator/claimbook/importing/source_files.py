"""Reading the files of a source, which may come from anyone."""

import os
import re
from pathlib import Path

from claimbook.documents.files import read_source
from claimbook.importing.output import Malformed
from claimbook.reading.yaml_file import Unreadable

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
# A program that did not escape its backslashes turns the start of \alpha or \frac into these.
_EATEN_TEX = {"\a": r"\a", "\b": r"\b", "\v": r"\v", "\f": r"\f", "\x1b": r"\e"}


class Folder:
    """Tells whether a path stays inside, once its links are followed."""

    def __init__(self, root: Path) -> None:
        self._root = os.path.realpath(root)
        self._known: dict[Path, bool] = {}

    def holds(self, path: Path) -> bool:
        place = path if path.is_symlink() else path.parent
        if place not in self._known:
            self._known[place] = Path(os.path.realpath(place)).is_relative_to(self._root)
        return self._known[place]


def read_text(path: Path, root: Folder, notes: list[str]) -> str:
    """The file's text, with `\\n` for line ends. `root` is the source."""
    try:
        if not root.holds(path):
            raise Malformed("this link leads out of the source, and is not followed")
        text = read_source(path).text
    except OSError as error:
        raise Malformed(f"the file can't be read: {error.strerror}") from None
    except Unreadable as error:
        raise Malformed(error.finding.message) from None
    return without_controls(text.replace("\r\n", "\n").replace("\r", "\n"), notes)


def without_controls(text: str, notes: list[str]) -> str:
    """YAML has no place for control characters, and most were once the start of a TeX command."""

    def mend(control: re.Match[str]) -> str:
        command = text[control.end() : control.end() + 1].isalpha() and _EATEN_TEX.get(control[0])
        return command or "\ufffd"

    if control := _CONTROL.search(text):
        notes.append(f"wrote the control character U+{ord(control[0]):04X} as {mend(control)}")
        return _CONTROL.sub(mend, text)
    return text


def listing(folder: Path) -> list[Path]:
    """What the folder holds, if it is there, without hidden files and editors' leftovers."""
    if not folder.is_dir():
        return []
    names = sorted(entry.name for entry in os.scandir(folder))
    return [folder / name for name in names if name[0] not in ".#~" and name[-1] != "~"]
