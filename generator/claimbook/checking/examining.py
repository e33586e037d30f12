"""Checks one file: first what its own text says, then how it stands to the other files."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from claimbook.checking.baseline import apply_baseline, reach_of, stale
from claimbook.checking.borrowing import lenders_in_reach
from claimbook.checking.claims import Recomputer
from claimbook.checking.digest import covered
from claimbook.checking.documents import examine_document
from claimbook.checking.problem import as_subject
from claimbook.checking.reads import Read, Recorder
from claimbook.checking.reviews import judged_reviews
from claimbook.checking.rules import Reach, rules_for
from claimbook.checking.severity import Severities
from claimbook.keeping import Kept
from claimbook.model.claim import Claim
from claimbook.model.finding import Finding
from claimbook.model.item import Item, Written
from claimbook.model.library import Library
from claimbook.model.manuscript import Manuscript
from claimbook.model.report import Outcome, Result, unaccepted
from claimbook.model.text import Formula
from claimbook.reading.index import held_open
from claimbook.stages import Staged, alone, together

_OF_CLAIMS = ("claim-refuted", "claim-suspect", "claim-unchecked")
_MOST_FILES_REMEMBERED = 400
"""A recomputer keeps every formula that it has judged, so after these a new one takes over."""

Keeping = Literal["whole", "packed", "none"]
"""How a file's result is kept. Its findings always are."""


class Part(Struct, frozen=True):
    findings: tuple[Finding, ...]
    """Those that the baseline accepts are marked already."""
    reads: tuple[Read, ...]
    """What finding them asked of the library, beyond the file and `_library.yml`."""


class Examined(Struct, frozen=True):
    outcome: Outcome
    own: Part
    """The claims, the reviews and the `file` rules, which take nearly all the time."""
    related: Part
    """The `library` rules."""

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.related.findings + self.own.findings

    @property
    def errors(self) -> tuple[Finding, ...]:
        return unaccepted(self.findings, "error")

    def kept(self, keeping: Keeping) -> "Examined":
        statuses, whole = self.outcome.statuses, self.outcome.result
        if keeping == "whole" or not whole:
            return self
        result = Kept.of(whole.value, packed=True) if keeping == "packed" else None
        return Examined(Outcome(statuses, result), self.own, self.related)


class Examiner(Struct, dict=True):
    """Only these fields are sent to a worker, which makes the rest for itself."""

    library: Library
    forgets: bool = False
    """Whether to save memory by remembering fewer formulas."""
    records: bool = False
    """Whether `reads` are filled in."""
    done: int = 0
    """How many files its recomputer has seen."""

    @cached_property
    def _recorder(self) -> Recorder:
        return Recorder(self.library)

    @cached_property
    def _seen(self) -> Library:
        return self._recorder.library if self.records else self.library

    @cached_property
    def severities(self) -> Severities:
        return Severities(self.library.settings)

    @cached_property
    def recomputer(self) -> Recomputer:
        return Recomputer(self._seen)

    def examine(self, files: Sequence[Written]) -> list[Examined]:
        """It is quickest for a few dozen files at a time."""
        self.done += len(files)
        if self.forgets and self.done > _MOST_FILES_REMEMBERED:
            self.done = len(files)
            vars(self).pop("recomputer", None)
            gc.collect(1)  # Its parts refer to each other, and so are not freed by themselves.
        works = (held_open(written, self._examining(written)) for written in files)
        # The recorder can't tell whose reads are whose, unless each file is finished first.
        return list(map(alone, works)) if self.records else together(works)

    def _examining(self, written: Written) -> Staged[Examined]:
        if isinstance(written, Manuscript):
            result, found = examine_document(written, self.recomputer, self.severities)
            own = self._part(written, found, ("file", "claims", "fixed", "library"))
        else:
            result, found = yield from self._recomputing(written)
            own = self._part(written, found, ("file", "claims", "fixed"))
        if accepted := {f.subject for f in own.findings if f.baselined and f.rule in _OF_CLAIMS}:
            result = replace(result, claims=tuple(_marked(c, accepted) for c in result.claims))
        statuses = tuple([claim.status for claim in result.claims])
        outcome = Outcome(statuses, Kept.of(result, packed=False))
        yield
        return Examined(outcome, own, self.relate(written))

    def relate(self, written: Written) -> Part:
        """Runs only the `library` rules."""
        if isinstance(written, Manuscript):
            return Part((), ())
        return self._part(written, self._run_rules("library", written), ("library",))

    def _recomputing(self, written: Written) -> Staged[tuple[Result, tuple[Finding, ...]]]:
        written.spans(Formula)  # This splits all its texts.
        yield
        found: list[Finding] = []
        for name, find in rules_for("file", written.__class__):
            for problem in find(written, self._seen):
                found += self.severities.findings(name, written.id, problem)
            yield
        result, problems = yield from self.recomputer.recomputing(written)
        if isinstance(written, Item) and written.reviews:
            result = replace(result, reviews=judged_reviews(written, self._seen))
        for rule, problem in problems:
            found += self.severities.findings(rule, written.id, problem)
        return result, tuple(found)

    def _run_rules(self, reach: Reach, written: Written) -> Iterator[Finding]:
        for name, find in rules_for(reach, written.__class__):
            for problem in find(written, self._seen):
                yield from self.severities.findings(name, written.id, problem)

    def _part(self, written: Written, found: Iterable[Finding], reaches: tuple[Reach, ...]) -> Part:
        findings = list(found)
        accepted = self._seen.accepted.get(written.id, ())
        if entries := [entry for entry in accepted if reach_of(entry) in reaches]:
            findings, unused = apply_baseline(findings, entries, self.library)
            findings += stale(unused, self._seen, None, self.severities)
        if self.records and "claims" in reaches:
            self._read_what_is_remembered(written, findings)
        return Part(tuple(findings), self._recorder.take() if self.records else ())

    def _read_what_is_remembered(self, written: Written, findings: list[Finding]) -> None:
        """Records the reads that a cache has hidden.

        Borrowed names and digests are worked out once, so only the first file to need one would
        otherwise be seen to depend on it.
        """
        if any(finding.rule == "claim-unchecked" for finding in findings):
            list(self._seen.lending)  # The hint may name any item that defines what is missing.
        if isinstance(written, Item):
            lenders_in_reach(written, self._seen)
            if written.is_stamped:
                covered(written, self._seen)


def _marked(claim: Claim, accepted: set[str]) -> Claim:
    baselined = claim.status != "confirmed" and as_subject(claim.text) in accepted
    return replace(claim, baselined=baselined)
