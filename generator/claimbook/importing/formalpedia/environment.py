"""One environment of the dump. Only its graph is held in memory: texts are read again when due."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from msgspec import Struct

from claimbook.importing.formalpedia.files import Solution, read_solution, read_statement
from claimbook.importing.output import Malformed, Notice
from claimbook.importing.source_files import Folder, listing

_FURTHER = re.compile(r"_\d+\Z")
_LONGEST_ID = 60


class Entry(Struct, frozen=True):
    """A theorem or definition, and the modules that it imports."""

    path: Path
    solutions: tuple[Path, ...]
    stated: tuple[str, ...]
    """What its statement imports."""
    main: tuple[str, ...]
    """What the solution that decides its status imports."""
    further: tuple[str, ...]
    """What other solutions of the same standing import."""
    aside: tuple[str, ...]
    """What the remaining solutions import, such as sketches that a proof has overtaken."""

    @property
    def imported(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.stated + self.main + self.further + self.aside))


def deciding(status: str, solutions: list[Solution]) -> list[Solution]:
    """The solutions that the status rests on. Failing those, the sketches."""
    role = {"proved": "proof", "disproved": "disproof"}.get(status.lower())
    accepted = [solution for solution in solutions if solution.role == role]
    return accepted or [solution for solution in solutions if solution.role == "sketch"]


class Environment:
    def __init__(self, folder: Path, root: Folder, *, toolchain: str, mathlib: str) -> None:
        self.folder = folder
        self.root = root
        self.toolchain = toolchain
        self.mathlib = mathlib
        self.entries: dict[str, Entry] = {}
        self._paths = {
            f"{kind}.{path.stem}": path
            for kind in ("Definitions", "Theorems")
            for path in _lean_files(folder / kind)
        }
        self._unclaimed = dict.fromkeys(_lean_files(folder / "Solutions"))
        # `Sol_a_2` may be the first solution of `a_2` or the second of `a`: its header tells.
        self._candidates: defaultdict[str, list[Path]] = defaultdict(list)
        for path in self._unclaimed:
            slug = path.stem.removeprefix("Sol_")
            for candidate in {slug, _FURTHER.sub("", slug)}:
                self._candidates[candidate].append(path)

    def id(self, module: str) -> str:
        """The same in every import, and distinct even where letter case is ignored."""
        words = re.findall(r"[a-z0-9]+", normalize("NFKD", module.partition(".")[2]).lower())
        key = f"{self.folder.name}/{module}".encode(errors="replace")
        return f"{'-'.join(words)[:_LONGEST_ID].rstrip('-')}-{hashlib.sha256(key).hexdigest()[:8]}"

    def modules_named(self, name: str) -> list[str]:
        slug = name.replace(".", "_")
        modules = (f"Theorems.Thm_{slug}", f"Definitions.Def_{slug}", name)
        return [module for module in modules if module in self._paths]

    def scan(self, roots: list[str] | None) -> Iterator[Notice]:
        """Fills `entries` with the roots and all that they import, or with everything."""
        waiting = list(self._paths) if roots is None else list(roots)
        seen = set(waiting)
        for module in waiting:
            yield from self._scan(module)
            imported = self.entries[module].imported if module in self.entries else ()
            new = [name for name in imported if name in self._paths and name not in seen]
            seen.update(new)
            waiting += new
        for path in self._unclaimed if roots is None else ():
            try:
                theorem = read_solution(path, self.root, []).theorem
                yield Notice(path, f"not imported: this copy lacks its theorem, {theorem}")
            except Malformed as error:
                yield Notice(path, str(error), failed=True)

    def _scan(self, module: str) -> Iterator[Notice]:
        path = self._paths[module]
        try:
            file = read_statement(path, self.root, [])
        except Malformed as error:
            yield Notice(path, str(error), failed=True)
            return
        found: list[tuple[Solution, Path]] = []
        is_theorem = module.startswith("Theorems.")
        for candidate in self._candidates.pop(path.stem[len("Thm_") :], []) if is_theorem else ():
            if candidate not in self._unclaimed:
                continue
            try:
                solution = read_solution(candidate, self.root, [])
                if solution.theorem != file.fields["name"]:
                    continue
                found.append((solution, candidate))
            except Malformed as error:
                yield Notice(candidate, str(error), failed=True)
            del self._unclaimed[candidate]
        found.sort(key=lambda pair: pair[0].number)
        solutions = [solution for solution, _ in found]
        decisive = deciding(file.fields["status"], solutions)
        self.entries[module] = Entry(
            path,
            tuple(path for _, path in found),
            file.modules,
            _modules(decisive[:1]),
            _modules(decisive[1:]),
            _modules([solution for solution in solutions if solution not in decisive]),
        )


def _modules(solutions: list[Solution]) -> tuple[str, ...]:
    return tuple(module for solution in solutions for module in solution.file.modules)


def _lean_files(folder: Path) -> list[Path]:
    return [path for path in listing(folder) if path.suffix.lower() == ".lean"]
