"""From the links of a claim to its status."""

from collections.abc import Iterable

from msgspec.structs import replace

from claimbook.algebra.names.scope import Scope
from claimbook.algebra.verdicts.assertion import NOT_READ, Assertion
from claimbook.verdict import FAILING, HOLDING, Link, Status, Verdict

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
    """Gives a draft its status. It comes with its links, and as `tested` if they were sampled."""
    verdict = _denied(draft, assertion) if assertion.marks.expect_false else _asserted(draft)
    if verdict.status in HOLDING or _only_the_checks_were_read(verdict, assertion):
        untested = assertion.untested(draft.links, scope)
        if untested and verdict.status in HOLDING:
            why = f"nothing tests the number {untested[0].text} in it"
            verdict = replace(verdict, status="partial", reason=why)
        if verdict.status == "partial":
            verdict = replace(verdict, obstacle="uncovered", untested=untested)
    if draft.witness:
        case = ", ".join(f"{name}={value}" for name, value in draft.witness)
        verdict = replace(verdict, reason="; ".join(filter(None, (verdict.reason, f"for {case}"))))
    computed = _computed(draft.links)
    return verdict if computed is None else replace(verdict, computed=computed)


def _computed(links: tuple[Link, ...]) -> str | None:
    """The value to show: that of the first false link, or else the last that any link has."""
    last = None
    for link in links:
        if link.status in FAILING:
            return link.computed
        last = last if link.computed is None else link.computed
    return last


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
    if verdict.status != "partial" or not assertion.marks.checks:
        return False
    return all(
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
