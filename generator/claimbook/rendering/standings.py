"""What the report counts of one item, page or category. It is much smaller than its result."""

from msgspec import Struct

from claimbook.model.claim import Numerals
from claimbook.model.item import Category, Item, Page, Written
from claimbook.rendering.claims import anchors_of, count_recomputed, sign_of
from claimbook.rendering.edition import Edition, warned


class Standing(Struct, frozen=True, gc=False):
    title: str
    """In plain text."""
    signs: tuple[str, ...]
    """The name of each claim's sign."""
    anchors: tuple[str, ...]
    """The anchor of each claim."""
    recomputed: int
    """How many of its claims were recomputed."""
    reviews: tuple[tuple[str, str, bool], ...]
    """The kind and the state of each, and whether it failed."""
    numerals: Numerals | None


def standing_of(owner: Written, edition: Edition) -> Standing:
    result = edition.result(owner.id)
    return Standing(
        title_of(owner, edition),
        tuple([sign_of(claim).name for claim in result.claims]),
        tuple(anchors_of(owner.id, result.claims)),
        count_recomputed(result.claims),
        tuple([(j.review.kind, j.state, j.review.verdict == "fail") for j in result.reviews]),
        result.numerals,
    )


def title_of(owner: Written, edition: Edition) -> str:
    """In plain text, with a warning if it is that of a false item."""
    if isinstance(owner, Category):
        return edition.folder_title(owner.folder) or "Library"
    assert isinstance(owner, Item | Page)
    title = edition.plain(owner.title)
    return warned(owner, title) if isinstance(owner, Item) else title
