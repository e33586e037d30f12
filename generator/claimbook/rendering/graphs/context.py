"""What the graphs of one site share."""

from collections.abc import Callable, Iterable
from urllib.parse import quote

from claimbook.model.item import Item, Page
from claimbook.model.library import Library
from claimbook.rendering.graphs.drawing import Box, card
from claimbook.rendering.graphs.reduction import Reach


class GraphContext:
    """`href` and `explorer` are addresses as seen from any item or page."""

    def __init__(
        self,
        library: Library,
        href: Callable[[Item], str],
        label: Callable[[Item], str],
        shown: Callable[[Item], bool],
        explorer: str,
    ) -> None:
        self.library = library
        self.href = href
        self.label = label
        self.shown = shown
        self.explorer = explorer
        self.reach = Reach(self.rests_on)
        self._premises: dict[Item, list[Item]] = {}
        self._boxes: dict[Item, Box] = {}

    def rests_on(self, item: Item) -> list[Item]:
        if item not in self._premises:
            self._premises[item] = self._others(item, self.library.rests_on(item))
        return self._premises[item]

    def used_by(self, item: Item) -> list[Item]:
        return self._others(item, self.library.used_by(item))

    def box(self, item: Item) -> Box:
        if item not in self._boxes:
            self._boxes[item] = card(item.kind, self.label(item), self.href(item))
        return self._boxes[item]

    def explore(self, start: Item | Page) -> str:
        return f"{self.explorer}?{'item' if isinstance(start, Item) else 'page'}={quote(start.id)}"

    def _others(self, item: Item, items: Iterable[Item]) -> list[Item]:
        return [other for other in items if other is not item and self.shown(other)]
