"""Who lends `defines` to whom."""

from claimbook.model.graph import reach
from claimbook.model.item import Item
from claimbook.model.library import Library


def lenders_in_reach(item: Item, library: Library) -> list[Item]:
    """Those too whose `defines` a borrowed formula may use in turn."""
    reached = reach(item, library.lenders)
    return [lender for lender in reached if lender is not item]


def unreadable_lenders(item: Item, library: Library) -> list[str]:
    """The ids that the item cites and might borrow from, if their files could be read."""
    return [name for name in item.cited_ids if name in library.unreadable]
