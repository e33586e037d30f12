"""Checking an item's formal proof with the user's Lean.

The statement is compiled on its own, so that nothing in the proof can change what it means. The
proof is compiled next. A third process, `judge.lean`, runs none of the item's code: it reads
both results as data and has the kernel check them afresh.
"""

import re
import time
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import msgspec
from msgspec import Struct

from claimbook.lean.program import Lean, NoLean
from claimbook.lean.sources import LeanFile, Misstated, NothingToCheck, Sources, sources
from claimbook.model.item import Formal, Item
from claimbook.processes import OutOfTime

_JUDGE = files("claimbook.lean").joinpath("judge.lean").read_bytes()
_VERSION = re.compile(r"Lean \(version ([^\s,)]+)")
_MISSING_IMPORT = re.compile(r"unknown module prefix|object file .* does not exist|unknown package")
_REJECTED = "rejected: "
_UNFINISHED = "rests on `sorry`"
_SECONDS_TO_START = 600
"""elan may first have to fetch the toolchain."""


class Outcome(Struct, frozen=True):
    verdict: Literal["pass", "fail"] | None
    """None if Lean could not tell: that says nothing of the proof, and is not recorded."""
    note: str
    errors: tuple[str, ...] = ()
    """The compiler's errors, each with its place in the item."""
    details: str = ""


class _Position(Struct):
    line: int


class _Message(Struct):
    """A line of `lean --json`."""

    severity: str
    pos: _Position
    data: str


def version(lean: Lean) -> str:
    try:
        output = lean.run("--version", deadline=time.monotonic() + _SECONDS_TO_START).output
    except OutOfTime:
        output = f"it gave no answer in {_SECONDS_TO_START} seconds"
    if found := _VERSION.search(output):
        return found[1]
    raise NoLean(f"Lean did not start: {output.strip()}")


def verify(formal: Formal, rests_on: Iterable[Item], lean: Lean, seconds: float) -> Outcome:
    """Raises `NothingToCheck`.

    The proof may import a theorem that ends in `sorry`, if a proved item of `rests_on` states it.
    """
    proved = {i.id: i.formal for i in rests_on if i.formal and i.formal.status == "proved"}
    disproof = formal.status == "disproved"
    try:
        run = _Run(lean, sources(formal), disproof, proved, time.monotonic() + seconds)
        return run.outcome()
    except Misstated as error:
        return Outcome("fail", str(error))
    except OutOfTime:
        return Outcome(None, f"Lean did not finish in {seconds:g} seconds; see --timeout")


class _Premise(Struct, frozen=True):
    id: str
    theorem: str
    statement: bytes


class _Run(Struct, frozen=True):
    lean: Lean
    sources: Sources
    disproof: bool
    proved: dict[str, Formal]
    deadline: float

    def outcome(self) -> Outcome:
        statement = self._compile(self.sources.statement, "statement")
        if isinstance(statement, Outcome):
            return statement
        failures = []
        for reading in self.sources.proofs:
            proof = self._compile(reading, "proof")
            outcome = proof if isinstance(proof, Outcome) else self._judge(statement, proof)
            if outcome.verdict == "pass":
                return outcome
            failures.append(outcome)
        if not failures:
            return self._judge(statement, statement)
        # The reading with the fewest errors is most likely the one that was meant.
        return min(failures, key=lambda failure: len(failure.errors))

    def _compile(self, file: LeanFile, what: str) -> bytes | Outcome:
        """The compiled module stays in memory, out of reach of the code that runs after it."""
        with TemporaryDirectory(prefix="claimbook-") as folder:
            source, module = Path(folder, "Claimbook.lean"), Path(folder, "Claimbook.olean")
            source.write_bytes(file.text.encode(errors="replace"))
            arguments = ("--json", f"--root={folder}", "-o", module, source)
            finished = self.lean.run(*arguments, deadline=self.deadline)
            if finished.ok and module.is_file():
                return module.read_bytes()
        errors = _errors(finished.output, file)
        if errors and _MISSING_IMPORT.search(errors[0]):
            advice = "name a built Lake project that has it with --project"
            return Outcome(None, f"the {what} imports a module that Lean lacks: {advice}", errors)
        return Outcome("fail", f"the {what} does not compile", errors)

    def _judge(self, statement: bytes, proof: bytes) -> Outcome:
        """The premises are compiled only if the proof does not stand without them."""
        outcome = self._ask_kernel(statement, proof, [])
        if outcome.note.endswith(_UNFINISHED) and (premises := list(self._premises())):
            return self._ask_kernel(statement, proof, premises)
        return outcome

    def _premises(self) -> Iterator[_Premise]:
        for name, formal in self.proved.items():
            try:
                stated = sources(formal, statement_only=True)
            except (NothingToCheck, Misstated):
                continue
            if isinstance(module := self._compile(stated.statement, "premise"), bytes):
                yield _Premise(name, stated.theorem, module)

    def _ask_kernel(self, statement: bytes, proof: bytes, premises: list[_Premise]) -> Outcome:
        stated = self.sources
        inputs = {"Judge.lean": _JUDGE, "statement.olean": statement, "proof.olean": proof}
        with TemporaryDirectory(prefix="claimbook-") as folder:
            for name, data in inputs.items():
                Path(folder, name).write_bytes(data)
            given: list[str | Path] = []
            for number, premise in enumerate(premises):
                (path := Path(folder, f"premise{number}.olean")).write_bytes(premise.statement)
                given += premise.id, premise.theorem, path
            finished = self.lean.run(
                "--run",
                *(Path(folder, name) for name in inputs),
                "disprove" if self.disproof else "prove",
                stated.marker,
                stated.theorem,
                *stated.other_theorems,
                "--given",
                *given,
                deadline=self.deadline,
            )
        lines = finished.output.strip().split("\n")
        if finished.ok and lines[-1].startswith(accepted := f"{stated.marker} "):
            return Outcome("pass", lines[-1].removeprefix(accepted))
        if _REJECTED in finished.output:
            note, _, details = finished.output.partition(_REJECTED)[2].strip().partition("\n")
            return Outcome("fail", note, details=details)
        return Outcome(None, "this Lean could not run the kernel check", details=finished.output)


def _errors(output: str, file: LeanFile) -> tuple[str, ...]:
    errors = []
    for line in output.split("\n"):
        try:
            message = msgspec.json.decode(line, type=_Message)
        except msgspec.DecodeError:
            continue
        if message.severity == "error":
            errors.append(f"{file.place(message.pos.line)}: {message.data.strip()}")
    return tuple(errors) or (output.strip()[-2000:] or "Lean stopped without a message",)
