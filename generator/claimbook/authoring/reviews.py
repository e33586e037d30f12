"""Recording a review in an item's file."""

from collections.abc import Mapping
from datetime import date

from claimbook.authoring.edits import Edit, appended, save
from claimbook.authoring.files import CannotEdit, editing
from claimbook.checking.digest import digest
from claimbook.checking.reviews import judged_reviews
from claimbook.model.item import Item
from claimbook.model.library import Library
from claimbook.reading.folder import StoredFile

_SAID = ("kind", "actor", "verdict", "by", "note")


def add_review(library: Library, item: Item, fields: Mapping[str, str]) -> None:
    """For a review that took long: the file may have been edited since `item` was read.

    The digest is that of the text that was reviewed, so such an edit leaves the review stale.
    """
    if review := _new_review(library, item, fields):
        with editing(library.root):
            now = StoredFile(item.file.path, item.id, "").parsed
            if not isinstance(now.content, Item):
                raise CannotEdit(f"{item.file.path} can no longer be read: try again")
            save({now.file: appended(now.file, "reviews", review)})


def review_edits(library: Library, item: Item, fields: Mapping[str, str]) -> list[Edit]:
    review = _new_review(library, item, fields)
    return appended(item.file, "reviews", review) if review else []


def _new_review(library: Library, item: Item, fields: Mapping[str, str]) -> dict[str, str]:
    """The review with today's date and the digest; empty if it stands there already."""
    stamp = digest(item, library, fields["kind"])
    for judged in judged_reviews(item, library):
        same = all(getattr(judged.review, key) == fields.get(key) for key in _SAID)
        if same and judged.review.digest == stamp:
            return {}
    review = {key: fields[key] for key in _SAID if key in fields}
    review |= {"date": date.today().isoformat(), "digest": stamp}
    return review
