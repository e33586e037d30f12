"""Which of an item's reviews still speak of its text."""

from claimbook.checking.digest import digest
from claimbook.model.item import Item, Review
from claimbook.model.library import Library
from claimbook.model.report import JudgedReview, ReviewState


def judged_reviews(item: Item, library: Library) -> tuple[JudgedReview, ...]:
    """A reviewer's last stamp replaces their earlier ones, which stay in the file as history."""
    last = {_reviewer(review): review for review in item.reviews if review.digest}
    current = digest(item, library) if last else None

    def state(recorded: str | None) -> ReviewState:
        return "reported" if not recorded else "current" if recorded == current else "stale"

    return tuple(
        JudgedReview(review, state(review.digest))
        for review in item.reviews
        if not review.digest or last[_reviewer(review)] is review
    )


def _reviewer(review: Review) -> tuple[str, str, str | None]:
    # Lean stays one reviewer when its version changes.
    return review.kind, review.actor, None if review.kind == "lean" else review.by
