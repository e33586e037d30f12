"""Facts about the library as a whole: its shelves, its totals, and what most needs attention."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import compress, product, starmap

from msgspec import Struct

from claimbook.model.claim import Numerals
from claimbook.model.graph import count_in_reach
from claimbook.model.item import Category, Item, Origin, Page, ReviewKind, Written
from claimbook.model.trust import AssumptionReason, taken_on_trust
from claimbook.rendering import wording
from claimbook.rendering.claims import Tally, tally_of
from claimbook.rendering.edition import Edition, folders_to
from claimbook.rendering.listings import Listing, Row
from claimbook.rendering.standings import Standing


class Shelf(Struct):
    """A folder that holds pages, directly or not."""

    folder: str
    title: str
    category: Category | None
    pages: list[Page] = []
    shelves: list["Shelf"] = []
    size: int = 0
    """How many pages it holds, with those of its shelves."""


class Overview:
    def __init__(self, edition: Edition, standing_of: Callable[[Written], Standing]) -> None:
        self.edition = edition
        self._standing_of = standing_of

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
        """The items that are on no published page."""
        return [item for item in self.edition.items if not self.edition.home(item)]

    @cached_property
    def standings(self) -> dict[Written, Standing]:
        edition = self.edition
        written = (*edition.items, *edition.pages, *edition.library.categories.values())
        return {owner: self._standing_of(owner) for owner in written}

    @cached_property
    def claims(self) -> Tally:
        standings = self.standings.values()
        signs = [sign for standing in standings for sign in standing.signs]
        return tally_of(signs, sum(standing.recomputed for standing in standings))

    def _claim_rows(self, *signs: str) -> list[Row]:
        is_counted = frozenset(signs).__contains__
        found = (
            (owner, tuple(compress(standing.anchors, map(is_counted, standing.signs))))
            for owner, standing in self.standings.items()
            if any(map(is_counted, standing.signs))
        )
        return _ranked(Row(owner, len(anchors), anchors) for owner, anchors in found)

    @cached_property
    def numerals(self) -> list[tuple[Item, Numerals]]:
        """Of the worked items, the least checked first."""
        counted = ((item, self.standings[item].numerals) for item in self.edition.items)
        found = [(item, numerals) for item, numerals in counted if numerals]
        return sorted(found, key=lambda each: each[1].percent_checked)

    @cached_property
    def provenance(self) -> list[tuple[str, Listing, Listing]]:
        """Each label, with the statements and the proofs that bear it."""
        items = self.edition.items
        proved = [item for item in items if item.has_proof or item.provenance.proof]

        def listing(part: str, origin: Origin | None, found: list[Item]) -> Listing:
            title = f"{part.capitalize()}: {wording.ORIGINS[origin]}"
            return Listing(f"{part}-{origin or 'not-recorded'}", title, list(map(Row, found)))

        return [
            (
                label,
                listing("statements", key, [i for i in items if i.provenance.statement == key]),
                listing("proofs", key, [i for i in proved if i.provenance.proof == key]),
            )
            for key, label in wording.ORIGINS.items()
        ]

    @cached_property
    def _reviewed(self) -> dict[tuple[str, str], Counter[Item]]:
        """How many reviews each item has, by their kind and state.

        Every review also counts under the kind `any`, and a failed one under the state `failed`.
        """
        found: defaultdict[tuple[str, str], Counter[Item]] = defaultdict(Counter)
        for item in self.edition.items:
            for kind, state, has_failed in self.standings[item].reviews:
                for key in product((kind, "any"), (state, "failed") if has_failed else (state,)):
                    found[key][item] += 1
        return found

    def _review_rows(self, kind: str, state: str) -> list[Row]:
        return _ranked(starmap(Row, self._reviewed[kind, state].items()))

    @cached_property
    def reviews(self) -> list[tuple[str, list[Listing]]]:
        """Each kind of review that occurs, with those in each state and then those that failed."""
        states = (*wording.REVIEW_STATES, "failed")

        def listing(kind: ReviewKind, state: str) -> Listing:
            title = f"{wording.REVIEW_KINDS[kind]}: {state}"
            return Listing(f"{kind}-{state}", title, self._review_rows(kind, state), "Reviews")

        return [
            (name, [listing(kind, state) for state in states])
            for kind, name in wording.REVIEW_KINDS.items()
            if any(self._reviewed[kind, state] for state in states)
        ]

    @cached_property
    def concerns(self) -> list[Listing]:
        """What needs attention, the most pressing first."""
        claims, reviews = self._claim_rows, self._review_rows
        undecided = claims("partial", "unchecked")
        still_open, unproved = self._relied_on("open"), self._relied_on("unproved")
        concerns = (
            Listing("false", "Claims that are false", claims("refuted", "awaiting"), "Claims"),
            Listing("doubted", "Claims that may be slips", claims("suspect"), "Claims"),
            Listing("open", "Open results that block the most", still_open, "Rest on it"),
            Listing("failed", "Failed reviews", reviews("any", "failed"), "Failed"),
            Listing("stale", "Stale reviews", reviews("any", "stale"), "Stale"),
            Listing("unproved", "Unproved results most relied on", unproved, "Rest on it"),
            Listing("undecided", "Most claims left undecided", undecided, "Undecided"),
        )
        return [concern for concern in concerns if concern.rows]

    @property
    def listings(self) -> Iterator[Listing]:
        for sign, _ in self.claims.by_sign:
            rows = self._claim_rows(sign.name)
            yield Listing(f"claims-{sign.name}", f"Claims: {sign.title.lower()}", rows, "Claims")
        for _, statements, proofs in self.provenance:
            yield from (statements, proofs)
        for _, by_state in self.reviews:
            yield from by_state
        yield from self.concerns
        shares = [Row(item, int(numerals.percent_checked)) for item, numerals in self.numerals]
        yield Listing("numerals", "Numerals of worked items", shares, "Per cent checked")
        yield Listing("no-page", "Items on no page", list(map(Row, self.homeless)))

    def _relied_on(self, reason: AssumptionReason) -> list[Row]:
        """How many items rest, directly or not, on each that is taken on trust for this reason."""
        edition = self.edition

        def wanted(item: Item) -> bool:
            return taken_on_trust(item) == reason

        def users(item: Item) -> list[Item]:
            return edition.shown(edition.library.used_by(item))

        roots = list(filter(wanted, edition.items))
        counts = count_in_reach(roots, users, lambda item: True)
        return _ranked(Row(item, counts[item]) for item in roots)


def _ranked(rows: Iterable[Row]) -> list[Row]:
    return sorted((row for row in rows if row.count), key=lambda row: -row.count)
