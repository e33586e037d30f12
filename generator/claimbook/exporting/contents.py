"""What goes into one export, in what order, and under which labels and numbers."""

from collections.abc import Sequence

from msgspec import Struct

from claimbook.exporting.escaping import label
from claimbook.model.item import Item, Page
from claimbook.model.numbering import Target
from claimbook.rendering.edition import Edition

_OF_A_SOLUTION = ("given", "facts", "technique", "steps", "proofs")


class Chapter(Struct, frozen=True):
    page: Page | None
    """None for items that were named by themselves, or that no page lists."""
    items: Sequence[Item]


class Contents:
    def __init__(self, edition: Edition, chosen: Sequence[Item | Page], *, solutions: bool) -> None:
        """With nothing chosen, it is the whole library."""
        self._solutions = solutions
        self._library = edition.library
        self.is_whole = not chosen
        pages = [each for each in chosen if isinstance(each, Page)] if chosen else edition.pages
        self.places: dict[Item, Page | None] = {}
        """Where each item is printed in full: at its home, or else where it is first listed."""
        for page in pages:
            for item in edition.contents(page):
                if item not in self.places or edition.home(item) is page:
                    self.places[item] = page
        others = [each for each in chosen if isinstance(each, Item)] if chosen else edition.items
        loose = [item for item in others if item not in self.places]
        self.places |= dict.fromkeys(loose)
        self.chapters = [Chapter(page, edition.contents(page)) for page in pages]
        self.chapters += [Chapter(None, loose)] if loose else []
        self.pages = pages
        self._ids = {each.id for each in (*pages, *self.places)}

    def has(self, document: Item | Page) -> bool:
        return document.id in self._ids

    def shows(self, item: Item, key: str) -> bool:
        """Whether the texts under this key of an item are printed."""
        part = key.partition("/")[0]
        is_answer = part == "solution" or (item.kind == "exercise" and part in _OF_A_SOLUTION)
        return self._solutions or not is_answer

    def label_of(self, target: Target) -> str | None:
        """Returns None if the target is not printed in this export."""
        if target.owner not in self._ids:
            return None
        if not target.equation:
            return label(target.owner)
        item = self._library.items.get(target.owner)
        if item and not self.shows(item, target.equation.key):
            return None
        return label(target.owner, target.equation.labels[0])


class Counters:
    """Follows LaTeX's counters, so that a number is set by hand only where the site's differs."""

    def __init__(self) -> None:
        self.section = 0
        self._counts: dict[str, int] = {}

    def begin_section(self, number: int) -> None:
        self.section = number
        self._counts.clear()

    def advance_to(self, counter: str, number: str) -> bool:
        """Steps the counter if that gives this number, and returns whether it did."""
        count = self._counts.get(counter, 0) + 1
        if number != f"{self.section}.{count}":
            return False
        self._counts[counter] = count
        return True
