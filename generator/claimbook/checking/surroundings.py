"""What beyond its own file a file's claims, findings and reviews depend on."""

from functools import cached_property
from hashlib import sha256

from claimbook.checking.borrowing import lenders, unreadable_lenders
from claimbook.checking.digest import covered
from claimbook.model.graph import components
from claimbook.model.item import Item, Written
from claimbook.model.library import Library
from claimbook.model.manuscript import Manuscript


class Surroundings:
    def __init__(self, library: Library) -> None:
        self._library = library

    def of(self, written: Written) -> object:
        """Equal between two checks only if examining the file gives the same result."""
        library = self._library
        if isinstance(written, Manuscript):
            linked = [bool(library.target(name)) for name in written.linked_ids]
            return library.settings, linked
        shared = library.settings, library.drawings
        if not isinstance(written, Item):
            return shared
        borrowed = [self.lent[lender.id] for lender in lenders(written, library)]
        is_stamped = any(review.digest for review in written.reviews)
        reviewed = covered(written, library) if is_stamped else None
        return shared, borrowed, unreadable_lenders(written, library), reviewed

    @cached_property
    def lent(self) -> dict[str, bytes]:
        """For each lender, a fingerprint of its formulas and of all that they may use in turn."""
        library = self._library
        found: dict[str, bytes] = {}
        for loop in components(library.lending, lambda item: lenders(item, library)):
            content = [
                (
                    item.id,
                    [(entry.name.value, entry.value.value) for entry in item.defines],
                    [(each.id, found.get(each.id)) for each in lenders(item, library)],
                )
                for item in loop
            ]
            found |= {item.id: sha256(ascii((item.id, content)).encode()).digest() for item in loop}
        return found
