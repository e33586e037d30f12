"""What the graphs of one site share."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from urllib.parse import quote

from claimbook.model.item import Item, Page
from claimbook.model.library import Library
from claimbook.rendering.graphs.drawing import Box, card
from claimbook.rendering.graphs.reduction import Reach

_REMEMBERED_ITEMS = 2500


class GraphContext:
    """`href` and `explorer` are addresses as seen from any item or page, `item_href` from items."""

    def __init__(
        self,
        library: Library,
        href: Callable[[Item], str],
        item_href: Callable[[Item], str],
        label: Callable[[Item], str],
        shown: Callable[[Item], bool],
        explorer: str,
    ) -> None:
        self.library = library
        self.href = href
        self.item_href = item_href
        self.label = label
        self.shown = shown
        self.explorer = explorer
        self.rests_on = lru_cache(_REMEMBERED_ITEMS)(self._rests_on)
        self.box = lru_cache(_REMEMBERED_ITEMS)(self._box)
        self.reach = Reach(self.rests_on)

    def _rests_on(self, item: Item) -> list[Item]:
        return self._others(item, self.library.rests_on(item))

    def used_by(self, item: Item) -> list[Item]:
        return self._others(item, self.library.used_by(item))

    def _box(self, item: Item) -> Box:
        """For the page of an item."""
        return card(item.kind, self.label(item), self.item_href(item))

    def explore(self, start: Item | Page) -> str:
        return f"{self.explorer}?{'item' if isinstance(start, Item) else 'page'}={quote(start.id)}"

    def _others(self, item: Item, items: Iterable[Item]) -> list[Item]:
        return [other for other in items if other is not item and self.shown(other)]
