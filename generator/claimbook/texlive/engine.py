"""TeX in a scratch folder, with no shell, no files but its own, and a time limit."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from claimbook import processes

HOW_TO_GET_IT = (
    "Install TeX Live and dvisvgm. On Debian and Ubuntu: `apt install --no-install-recommends "
    "texlive-latex-recommended texlive-pictures texlive-fonts-recommended lmodern dvisvgm`. "
    "Only `draw` and `export --format pdf` need them."
)
JOB = "claimbook-job"
_LARGEST_FILE = 500_000_000
_LARGEST_LOG = 20_000_000
_SECONDS_TO_ASK = 30
_INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "TEXMFCNF")
_SETTINGS = {
    "openin_any": "p",
    "openout_any": "p",
    "shell_escape": "f",
    # Each of these would run a script to make a missing file.
    **dict.fromkeys(("MKTEXTFM", "MKTEXPK", "MKTEXMF", "MKTEXTEX", "MKTEXFMT"), "0"),
    "max_print_line": "10000",
    "SOURCE_DATE_EPOCH": "0",
}
_OPTIONS = ("-no-shell-escape", "-halt-on-error", "-interaction=batchmode", "-recorder")
_ERROR = re.compile(r"^! ?(.*)", re.MULTILINE)
_PLACE = re.compile(r"^l\.(\d+) (.*)", re.MULTILINE)
_LAST_COMMAND = re.compile(r"(\\[A-Za-z@]+) ?$", re.MULTILINE)
_REFUSED = re.compile(r"Not (reading from|writing to) (.*) \(open(?:in|out)_any")
_SHELL = re.compile(r"^runsystem\(", re.MULTILINE)


class NoTex(Exception):
    def __init__(self, program: str) -> None:
        super().__init__(f"there is no `{program}` on PATH\n{HOW_TO_GET_IT}")


class TexFailed(Exception):
    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line
        """The line of the source that TeX was given."""


def find(program: str) -> str:
    if path := shutil.which(program):
        return str(Path(path).absolute())
    raise NoTex(program)


class Scratch(Struct, frozen=True):
    folder: Path
    seconds: float
    deadline: float

    def file(self, ending: str) -> Path:
        return self.folder / f"{JOB}.{ending}"

    def run(self, program: str, *arguments: str) -> processes.Finished:
        # TeX expands `~` and `$NAME` in the names of files, so it gets almost no environment.
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        try:
            return processes.run(
                [find(program), *arguments],
                self.folder,
                self.deadline,
                environment=environment | _SETTINGS | {"HOME": str(self.folder)},
                largest_file=_LARGEST_FILE,
            )
        except processes.OutOfTime:
            raise TexFailed(f"{program} did not finish within {self.seconds:g} s") from None

    def compile(self, program: str, source: str) -> str:
        """Gives TeX's log. Raises `TexFailed`."""
        self.file("tex").write_text(source, encoding="utf-8", errors="replace", newline="\n")
        finished = self.run(program, *_OPTIONS, JOB)
        log = self._read("log")
        place = _PLACE.search(log)
        line = int(place[1]) if place and not finished.ok else None
        # This is tested first, because TeX's own error might quote a file that it may not read.
        if trespass := self._trespass(finished.output, log):
            raise TexFailed(trespass, line)
        if not finished.ok:
            raise TexFailed(_reason(log) or f"{program} stopped: {finished.output[-200:]}", line)
        return log

    def _read(self, ending: str) -> str:
        if not self.file(ending).exists():
            return ""
        with self.file(ending).open("rb") as stream:
            return stream.read(_LARGEST_LOG).decode(errors="replace")

    def _trespass(self, output: str, log: str) -> str | None:
        """Says what TeX tried to read, write or run that it may not."""
        if refused := _REFUSED.search(output):
            verb = "read" if refused[1] == "reading from" else "write"
            return f"TeX may not {verb} `{refused[2]}`"
        if _SHELL.search(log):
            return "TeX may not run programs"
        # Not every release of TeX obeys `openin_any`, so what it did read is looked at too.
        allowed = (self.folder.resolve(), *_installation())
        for line in set(self._read("fls").splitlines()):
            if line.startswith("INPUT "):
                path = Path(os.path.normpath(self.folder.resolve() / line[len("INPUT ") :]))
                if not any(map(path.is_relative_to, allowed)):
                    return f"TeX may not read `{path}`"
        return None


@contextmanager
def scratch(seconds: float) -> Iterator[Scratch]:
    """A temporary folder. All the programs that run in it share one time limit."""
    with TemporaryDirectory(prefix="claimbook-") as folder:
        yield Scratch(Path(folder), seconds, time.monotonic() + seconds)


@cache
def _installation() -> tuple[Path, ...]:
    """The folders of TeX's own packages and fonts, and its configuration files."""
    with scratch(_SECONDS_TO_ASK) as place:
        trees = place.run("kpsewhich", "--expand-path=$TEXMF").output.strip().split(os.pathsep)
        settings = place.run("kpsewhich", "--all", "texmf.cnf").output.splitlines()
    return tuple(Path(os.path.normpath(path)) for path in trees + settings if path)


def _reason(log: str) -> str | None:
    error = _ERROR.search(log)
    if not error:
        return None
    reason = error[1].strip().removeprefix("LaTeX Error: ").removesuffix(".")
    if reason == "Undefined control sequence":
        command = _LAST_COMMAND.search(log, error.end())
        return f"TeX does not know the command {command[1] if command else ''}"
    if reason == "Emergency stop":
        return "TeX came to the end with something still open"
    return f"TeX says: {reason}"
