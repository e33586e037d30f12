"""Which of an item's reviews still speak of its text."""

from claimbook.checking.digest import is_current
from claimbook.model.item import Item, Review
from claimbook.model.library import Library
from claimbook.model.report import JudgedReview, ReviewState


def judged_reviews(item: Item, library: Library) -> tuple[JudgedReview, ...]:
    """A reviewer's last stamp replaces their earlier ones, which stay in the file as history."""
    last = {_reviewer(review): review for review in item.reviews if review.digest}
    judged = (JudgedReview(review, _state(review, item, library)) for review in item.reviews)
    return tuple(
        each
        for each in judged
        if each.state == "reported" or last[_reviewer(each.review)] is each.review or _stands(each)
    )


def _state(review: Review, item: Item, library: Library) -> ReviewState:
    if not review.digest:
        return "reported"
    return "current" if is_current(review, item, library) else "stale"


def _reviewer(review: Review) -> tuple[str, str, str | None]:
    # Lean stays one reviewer when its version changes.
    return review.kind, review.actor, None if review.kind == "lean" else review.by


def _stands(judged: JudgedReview) -> bool:
    """Two reviews without a name may be two people's, so neither withdraws the other's fail."""
    review = judged.review
    return judged.is_objection and not review.by and review.kind != "lean"
