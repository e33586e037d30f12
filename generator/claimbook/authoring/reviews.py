"""Recording a review in an item's file."""

from collections.abc import Mapping
from datetime import date

from claimbook.authoring.edits import Edit, appended, save
from claimbook.checking.digest import digest
from claimbook.checking.reviews import judged_reviews
from claimbook.model.item import Item
from claimbook.model.library import Library

_SAID = ("kind", "actor", "verdict", "by", "note")


def add_review(library: Library, item: Item, fields: Mapping[str, str]) -> None:
    if edits := review_edits(library, item, fields):
        save({item.file: edits})


def review_edits(library: Library, item: Item, fields: Mapping[str, str]) -> list[Edit]:
    """Appends the review with today's date and the digest, unless it stands there already."""
    stamp = digest(item, library, fields["kind"])
    for judged in judged_reviews(item, library):
        same = all(getattr(judged.review, key) == fields.get(key) for key in _SAID)
        if same and judged.review.digest == stamp:
            return []
    review = {key: fields[key] for key in _SAID if key in fields}
    review |= {"date": date.today().isoformat(), "digest": stamp}
    return appended(item.file, "reviews", review)
