"""Who lends `defines` to whom."""

from claimbook.model.graph import reach
from claimbook.model.item import Item
from claimbook.model.library import Library


def lenders(item: Item, library: Library) -> list[Item]:
    """The items whose `defines` this one sees."""
    if not library.lending:
        return []
    return [
        target
        for target in library.rests_on(item)
        if target in library.lending and target is not item
    ]


def lenders_in_reach(item: Item, library: Library) -> list[Item]:
    """Those too whose `defines` a borrowed formula may use in turn."""
    reached = reach(item, lambda borrower: lenders(borrower, library))
    return [lender for lender in reached if lender is not item]


def unreadable_lenders(item: Item, library: Library) -> list[str]:
    """The ids that the item cites and might borrow from, if their files could be read."""
    if not library.unreadable:
        return []
    return [name for name in item.cited_ids if name in library.unreadable]
