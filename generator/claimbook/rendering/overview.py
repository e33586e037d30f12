"""Facts about the library as a whole: its shelves, its totals, and what most needs attention."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from msgspec import Struct

from claimbook.model.graph import components
from claimbook.model.item import Category, Item, Page
from claimbook.model.trust import AssumptionReason, taken_on_trust
from claimbook.rendering import wording
from claimbook.rendering.claims import Tally, tally
from claimbook.rendering.edition import Edition, folders_to


class Shelf(Struct):
    """A folder that holds pages, directly or not."""

    folder: str
    title: str
    category: Category | None
    pages: list[Page] = []
    shelves: list["Shelf"] = []
    size: int = 0
    """How many pages it holds, with those of its shelves."""


class Concern(Struct, frozen=True):
    """Items that need attention for one reason, the most pressing first."""

    title: str
    measure: str
    """What the number beside each item counts."""
    items: list[tuple[Item, int]]


class Overview:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition

    @cached_property
    def shelves(self) -> dict[str, Shelf]:
        """By folder, in reading order; the first is the library's own."""
        edition = self.edition
        categories = edition.library.categories
        shelves = {"": Shelf("", "", categories.get(""))}
        for page in edition.pages:
            shelf = shelves[""]
            for folder in folders_to(page.folder):
                if folder not in shelves:
                    title = edition.folder_title(folder)
                    shelves[folder] = Shelf(folder, title, categories.get(folder))
                    shelf.shelves.append(shelves[folder])
                shelf = shelves[folder]
                shelf.size += 1
            shelf.pages.append(page)
        return shelves

    @cached_property
    def homeless(self) -> list[Item]:
        return [item for item in self.edition.items if not self.edition.home(item)]

    @cached_property
    def claims(self) -> Tally:
        edition = self.edition
        categories = edition.library.categories.values()
        return tally(edition.claims([*edition.items, *edition.pages, *categories]))

    @property
    def provenance(self) -> list[tuple[str, int, int]]:
        """Each label, with how many statements and how many proofs bear it."""
        items = self.edition.items
        statements = Counter(item.provenance.statement for item in items)
        proofs = Counter(i.provenance.proof for i in items if i.has_proof or i.provenance.proof)
        return [(name, statements[key], proofs[key]) for key, name in wording.ORIGINS.items()]

    @property
    def reviews(self) -> list[tuple[str, list[int], int]]:
        """Each kind of review that occurs, with how many are in each state and how many failed."""
        judged = [r for item in self.edition.items for r in self.edition.result(item.id).reviews]
        states = Counter((r.review.kind, r.state) for r in judged)
        failed = Counter(r.review.kind for r in judged if r.review.verdict == "fail")
        rows = (
            (name, [states[kind, state] for state in wording.REVIEW_STATES], failed[kind])
            for kind, name in wording.REVIEW_KINDS.items()
        )
        return [row for row in rows if any(row[1])]

    @property
    def concerns(self) -> list[Concern]:
        def claims(*statuses: str) -> Callable[[Item], int]:
            return lambda item: sum(c.status in statuses for c in result(item.id).claims)

        def failed(item: Item) -> int:
            return sum(r.review.verdict == "fail" for r in result(item.id).reviews)

        def stale(item: Item) -> int:
            return sum(r.state == "stale" for r in result(item.id).reviews)

        result = self.edition.result
        measures = (
            ("Claims that are false", "False claims", claims("refuted")),
            ("Claims that may be slips", "In doubt", claims("suspect")),
            ("Open results that block the most", "Rest on it", self._reach("open")),
            ("Failed reviews", "Failed", failed),
            ("Stale reviews", "Stale", stale),
            ("Unproved results most relied on", "Rest on it", self._reach("unproved")),
            ("Most claims left undecided", "Undecided", claims("partial", "unchecked")),
        )
        concerns = (Concern(title, unit, self._ranked(score)) for title, unit, score in measures)
        return [concern for concern in concerns if concern.items]

    def _ranked(self, score: Callable[[Item], int]) -> list[tuple[Item, int]]:
        scored = ((item, score(item)) for item in self.edition.items)
        return sorted((entry for entry in scored if entry[1]), key=lambda entry: -entry[1])

    def _reach(self, reason: AssumptionReason) -> Callable[[Item], int]:
        """How many items rest, directly or not, on each that is taken on trust for this reason."""
        edition = self.edition

        def wanted(item: Item) -> bool:
            return taken_on_trust(item) == reason

        def users(item: Item) -> list[Item]:
            return edition.shown(edition.library.used_by(item))

        # Sets as the bits of an integer, so that all the counts come from one walk.
        above: dict[Item, int] = {}
        for group in components(filter(wanted, edition.items), users):
            bits = ((1 << len(group)) - 1) << len(above)
            for item in group:
                for user in users(item):
                    bits |= above.get(user, 0)
            above.update(dict.fromkeys(group, bits))
        return lambda item: above[item].bit_count() - 1 if wanted(item) else 0
