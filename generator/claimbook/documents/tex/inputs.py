r"""The files that a LaTeX document `\input`s. None is read from outside its folder."""

import os
from collections import Counter
from pathlib import Path

from claimbook.documents.files import Read

MAX_NESTING = 30
MAX_READINGS = 20
"""How often one file may be input."""


class NotRead(Exception):
    """With the rule and the message."""


class Inputs:
    def __init__(self, main: Path, read: Read) -> None:
        self.read = read
        self._folder = main.parent
        self._inside = Path(os.path.realpath(main.parent))
        self.open: list[Path] = []
        """The files that are being read, the innermost last."""
        self._readings: Counter[str] = Counter()

    def find(self, name: str, ending: str = ".tex") -> Path:
        """TeX looks beside the main file. Packages for long books also look beside this one."""
        if not name.isprintable() or "\\" in name:
            raise NotRead("input-unread", f"it is not known which file `{name}` means")
        for folder in (self._folder, self.open[-1].parent):
            for path in (folder / f"{name}{ending}", folder / name):
                if not Path(os.path.realpath(path)).is_relative_to(self._inside):
                    message = f"`{name}` is outside the document's folder, and is not read"
                    raise NotRead("input-unread", message)
                if os.path.isfile(path):  # noqa: PTH113 (a Path raises if the name is too long)
                    return self._admitted(Path(os.path.normpath(path)), name)
        raise NotRead("input-unread", f"there is no file `{name}` to read")

    def _admitted(self, path: Path, name: str) -> Path:
        real = os.path.realpath(path)
        self._readings[real] += 1
        if real in map(os.path.realpath, self.open):
            raise NotRead("file-limit", f"`{name}` is already being read: the inputs form a loop")
        if len(self.open) > MAX_NESTING:
            raise NotRead("file-limit", f"inputs are nested more than {MAX_NESTING} deep")
        if self._readings[real] > MAX_READINGS:
            raise NotRead("file-limit", f"`{name}` is input more than {MAX_READINGS} times")
        return path
