"""The outcome of checking a library: all that a renderer or a pipeline needs."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from claimbook.keeping import Kept
from claimbook.model.claim import Claim, Numerals, Trial
from claimbook.model.figure import Figure
from claimbook.model.finding import Finding, Severity
from claimbook.model.item import Item, Review
from claimbook.model.library import Library
from claimbook.model.trust import Assumption
from claimbook.verdict import Declared, Status

ReviewState = Literal["current", "stale", "reported"]
SourceCheck = Literal["failed", "current", "reported", "stale", "none"]
_BEST_FIRST: tuple[SourceCheck, ...] = ("current", "reported", "stale")


class JudgedReview(Struct, frozen=True):
    review: Review
    state: ReviewState

    @property
    def is_objection(self) -> bool:
        """It failed, and the item is not known to have changed since."""
        return self.review.verdict == "fail" and self.state != "stale"


class Assumed(Struct, frozen=True, eq=False):
    """Where to look an item's assumptions up. Few callers ask, and tracing them is costly."""

    item: Item
    library: Library

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Assumed) and self.found() == other.found()

    def __hash__(self) -> int:
        return hash(self.found())

    def __repr__(self) -> str:
        return repr(self.found())

    def found(self) -> tuple[tuple[Assumption, ...], int]:
        return self.library.trust.assumed_by(self.item), self.library.trust.count(self.item)


class Result(Struct, frozen=True):
    """What checking found out about one item, page or category."""

    claims: tuple[Claim, ...] = ()
    declared: tuple[Declared, ...] = ()
    trials: tuple[Trial, ...] = ()
    figures: tuple[Figure, ...] = ()
    reviews: tuple[JudgedReview, ...] = ()
    assumed: Assumed | None = None
    numerals: Numerals | None = None
    """How many of its numerals were checked. Only an item with `inputs` has this."""

    @property
    def assumes(self) -> tuple[Assumption, ...]:
        """The gravest first, then the nearest. Bounded: `assumption_count` counts them all."""
        return self.assumed.found()[0] if self.assumed else ()

    @property
    def assumption_count(self) -> int:
        return self.assumed.found()[1] if self.assumed else 0

    @property
    def source_check(self) -> SourceCheck:
        """What the `source-check` reviews say of the item's sources. A failure outweighs a pass."""
        checks = [judged for judged in self.reviews if judged.review.kind == "source-check"]
        if any(judged.is_objection for judged in checks):
            return "failed"
        passed = {judged.state for judged in checks if judged.review.verdict == "pass"}
        return next((state for state in _BEST_FIRST if state in passed), "none")

    @property
    def formal_checked(self) -> bool:
        """A current `lean` review passes. Otherwise `formal.status` is only reported."""
        return any(
            (judged.review.kind, judged.review.verdict, judged.state) == ("lean", "pass", "current")
            for judged in self.reviews
        )


class Outcome(Struct, frozen=True):
    """What a report holds of one file."""

    statuses: tuple[Status, ...]
    """The status of each claim."""
    result: Kept[Result] | None
    """None if it was not kept, or not yet worked out. `Results` then examines the file."""


class Results(Mapping[str, Result]):
    """By the id of each item, page, category and document that was checked."""

    def __init__(
        self,
        library: Library,
        outcomes: dict[str, Outcome],
        examine: Callable[[str], Result] | None,
    ) -> None:
        """`examine` works out a result that was not kept, or is asked for ahead of its turn."""
        self._library = library
        self._outcomes = outcomes
        self._examine = examine

    def __getitem__(self, name: str) -> Result:
        outcome, item = self._outcomes[name], self._library.items.get(name)
        if outcome.result:
            result = outcome.result.value
        else:
            assert self._examine
            result = self._examine(name)
        return replace(result, assumed=Assumed(item, self._library)) if item else result

    def __contains__(self, name: object) -> bool:
        return name in self._outcomes

    def __iter__(self) -> Iterator[str]:
        return iter(self._outcomes)

    def __len__(self) -> int:
        return len(self._outcomes)

    def __repr__(self) -> str:
        return repr(dict(self))


def unaccepted(findings: Iterable[Finding], severity: Severity) -> tuple[Finding, ...]:
    """The findings of this severity that the baseline does not accept."""
    return tuple(f for f in findings if f.severity == severity and not f.baselined)


class Report(Struct, frozen=True, eq=False, dict=True):
    library: Library
    results: Results
    findings: tuple[Finding, ...]
    """In the order of their positions, with the baselined ones."""
    claim_counts: Counter[Status]

    @cached_property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(claim for result in self.results.values() for claim in result.claims)

    @cached_property
    def errors(self) -> tuple[Finding, ...]:
        return unaccepted(self.findings, "error")

    @cached_property
    def warnings(self) -> tuple[Finding, ...]:
        return unaccepted(self.findings, "warning")

    @property
    def ok(self) -> bool:
        return not self.errors

    def blockers(self, *, drafts: bool = False) -> tuple[Finding, ...]:
        """The errors that stop a build. Those of drafts do so only if drafts are published."""
        library = self.library
        unpublished = {
            document.file.path
            for document in (*library.items.values(), *library.pages.values())
            if document.status == "draft" and not drafts
        }
        return tuple(error for error in self.errors if error.position.file not in unpublished)
