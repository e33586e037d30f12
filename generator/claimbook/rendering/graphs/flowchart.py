"""A page's logical flowchart."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from msgspec.structs import replace

from claimbook.model.item import RESULT_KINDS, Item, Page
from claimbook.rendering.graphs.context import GraphContext
from claimbook.rendering.graphs.drawing import Box, card, draw, kind_name
from claimbook.rendering.graphs.reduction import Reach

MAX_ITEMS = 40
MAX_ARROWS = 80
MAX_SHARED = 4
_TRIES = 8
_LONG_SEARCH = 4000


def flowchart(page: Page, context: GraphContext) -> str:
    """The landmarks among a page's items, or all of them when none is one."""
    items = [item for item in context.library.contents(page) if context.shown(item)]
    wanted = [item for item in items if item.landmark] or items
    if not wanted:
        return ""
    ranked = _by_weight(wanted, items, context)
    count = min(len(wanted), MAX_ITEMS)
    while True:
        kept = set(ranked[:count])
        drawn = [item for item in wanted if item in kept]
        shared = _shared(drawn, items, context)
        hidden = [item for item in items if item not in kept]
        arrows = context.reach.arrows([*drawn, *shared], through=hidden)
        if len(arrows) <= MAX_ARROWS:
            break
        count -= 1
    if not arrows:
        # Before the note says that nothing links the boxes, a longer search is worth its time.
        arrows = Reach(context.rests_on, _LONG_SEARCH // count).arrows(drawn)
    return draw(
        [*(_own(item, context) for item in drawn), *(_visitor(item, context) for item in shared)],
        arrows,
        style="cards",
        name="flowchart",
        tries=_TRIES,
        title="Logical flowchart",
        note=_note(len(drawn), wanted, items, bool(arrows), context.explore(page)),
    )


def _shared(drawn: list[Item], items: list[Item], context: GraphContext) -> list[Item]:
    """The nearest premises beyond the page that several of its boxes rest on directly."""
    own = set(items)
    uses = Counter(p for item in drawn for p in context.rests_on(item) if p not in own)
    nearest = context.reach.nearest([premise for premise, count in uses.items() if count > 1])
    room = min(MAX_SHARED, MAX_ITEMS - len(drawn))
    return sorted(nearest, key=lambda premise: -uses[premise])[:room]


def _own(item: Item, context: GraphContext) -> Box:
    return replace(context.box(item), href=escape(context.href(item)))


def _visitor(item: Item, context: GraphContext) -> Box:
    heading = f"{kind_name(item.kind)} · elsewhere"
    return card(item.kind, context.label(item), context.href(item), heading)


def _by_weight(wanted: list[Item], items: Sequence[Item], context: GraphContext) -> list[Item]:
    """Those most worth a box come first: theorems, and then what the page uses most."""
    uses = Counter(premise for item in items for premise in context.rests_on(item))
    return sorted(
        wanted,
        key=lambda item: (item.kind != "theorem", -uses[item], item.kind not in RESULT_KINDS),
    )


def _note(
    drawn: int, wanted: list[Item], items: Sequence[Item], linked: bool, explorer: str
) -> str:
    notes = []
    if drawn < len(wanted):
        noun = "items" if len(wanted) == len(items) else "landmarks"
        notes.append(
            f"Showing {drawn} of {len(wanted)} {noun}: theorems first, then the most used. "
            f'The <a href="{escape(explorer)}&amp;list=found">graph explorer</a> has the rest.'
        )
    elif drawn < len(items):
        notes.append(f"Landmarks only: {drawn} of {len(items)} items.")
    if linked:
        notes.append(
            "An arrow leads to what rests on an item, directly or through items not shown. "
            "Arrows that others imply are left out."
        )
    elif drawn > 1:
        notes.append("None of these rests directly on another.")
    return " ".join(notes)
