"""From the links of a claim to its status."""

from collections.abc import Iterable

from msgspec.structs import replace

from claimbook.algebra.names.scope import Scope
from claimbook.algebra.verdicts.assertion import NOT_READ, Assertion
from claimbook.verdict import HOLDING, Link, Status, Verdict

_WEAKEST_FIRST: tuple[Status, ...] = (
    "refuted",
    "suspect",
    "unchecked",
    "tested",
    "rounded",
    "confirmed",
    "input",
)


def weakest(links: Iterable[Link]) -> Link:
    return min(links, key=lambda link: _WEAKEST_FIRST.index(link.status))


def concluded(draft: Verdict, assertion: Assertion, scope: Scope) -> Verdict:
    """The draft has the links, and says `tested` if they held on samples only."""
    verdict = _denied(draft, assertion) if assertion.marks.expect_false else _asserted(draft)
    if verdict.status in HOLDING or _only_the_checks_were_read(verdict, assertion):
        untested = assertion.untested(draft.links, scope)
        if untested and verdict.status in HOLDING:
            why = f"nothing tests the number {untested[0].text} in it"
            verdict = replace(verdict, status="partial", reason=why)
        if verdict.status == "partial":
            verdict = replace(verdict, obstacle="uncovered", untested=untested)
    false = [link for link in draft.links if link.holds is False]
    shown = false[:1] or [link for link in reversed(draft.links) if link.computed is not None]
    case = ", ".join(f"{name}={value}" for name, value in draft.witness)
    reason = "; ".join(filter(None, (verdict.reason, case and f"for {case}"))) or None
    return replace(verdict, computed=shown[0].computed if shown else None, reason=reason)


def _asserted(draft: Verdict) -> Verdict:
    link = weakest(draft.links)
    if link.status == "unchecked":
        return _undecided(draft, link, any(each.holds for each in draft.links))
    is_sampled = draft.status == "tested" and link.holds
    return replace(draft, status="tested" if is_sampled else link.status, reason=link.reason)


def _undecided(draft: Verdict, link: Link, in_part: bool) -> Verdict:
    status: Status = "partial" if in_part else "unchecked"
    return replace(
        draft, status=status, reason=link.reason, obstacle=link.obstacle, missing=link.missing
    )


def _only_the_checks_were_read(verdict: Verdict, assertion: Assertion) -> bool:
    """`{check}` adds to a formula, and never speaks for a part of it that can't be read."""
    return (verdict.status, bool(assertion.marks.checks)) == ("partial", True) and all(
        link.obstacle in NOT_READ and assertion.is_visible(position)
        for position, link in enumerate(verdict.links)
        if link.holds is None
    )


def _denied(draft: Verdict, assertion: Assertion) -> Verdict:
    """`{false}` denies what the reader sees or, if none of that is decided, what the marks say."""
    links = list(enumerate(draft.links))
    false = [position for position, link in links if link.holds is False]
    seen = [at for at, link in links if link.holds is not None and assertion.is_visible(at)]
    if false and seen and set(false).isdisjoint(seen):
        return replace(
            draft, status="refuted", reason="it is marked {false}, but only its other mark is false"
        )
    if false and assertion.clause:
        return replace(draft, status="confirmed")
    if len(false) > 1:
        reason = f"{{false}} says that one link is false, but {len(false)} are"
        return replace(draft, status="refuted", reason=reason)
    if undecided := [link for link in draft.links if link.holds is None]:
        return _undecided(draft, undecided[0], bool(false))
    if false:
        return replace(draft, status="confirmed")
    if draft.status == "tested":
        reason = "no sample is a counterexample"
        return replace(draft, status="unchecked", reason=reason, obstacle="unsupported")
    return replace(draft, status="refuted", reason="it is marked {false}, but it is true")
