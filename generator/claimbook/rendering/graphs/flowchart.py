"""A page's logical flowchart."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from claimbook.model.item import RESULT_KINDS, Item
from claimbook.rendering.graphs.context import GraphContext
from claimbook.rendering.graphs.drawing import draw

MAX_ITEMS = 40
MAX_ARROWS = 80
_TRIES = 8


def flowchart(items: Sequence[Item], context: GraphContext) -> str:
    """The landmarks among a page's items, or all of them when none is one."""
    items = [item for item in items if context.shown(item)]
    wanted = [item for item in items if item.landmark] or items
    if not wanted:
        return ""
    ranked = _by_weight(wanted, items, context)
    count = min(len(wanted), MAX_ITEMS)
    while True:
        kept = set(ranked[:count])
        drawn = [item for item in wanted if item in kept]
        arrows = context.reach.arrows(drawn)
        if len(arrows) <= MAX_ARROWS:
            break
        count -= 1
    return draw(
        [context.box(item) for item in drawn],
        arrows,
        style="cards",
        name="flowchart",
        tries=_TRIES,
        title="Logical flowchart",
        note=_note(len(drawn), wanted, items, bool(arrows), context),
    )


def _by_weight(wanted: list[Item], items: Sequence[Item], context: GraphContext) -> list[Item]:
    uses = Counter(premise for item in items for premise in context.rests_on(item))
    return sorted(
        wanted,
        key=lambda item: (item.kind != "theorem", -uses[item], item.kind not in RESULT_KINDS),
    )


def _note(
    drawn: int, wanted: list[Item], items: Sequence[Item], linked: bool, context: GraphContext
) -> str:
    notes = []
    if drawn < len(wanted):
        noun = "items" if len(wanted) == len(items) else "landmarks"
        notes.append(
            f"Showing {drawn} of {len(wanted)} {noun}: theorems first, then the most used. "
            f'The <a href="{escape(context.explorer)}">graph explorer</a> has the rest.'
        )
    elif drawn < len(items):
        notes.append(f"Landmarks only: {drawn} of {len(items)} items.")
    if linked:
        notes.append(
            "An arrow leads to what rests on an item, directly or through items not shown. "
            "Arrows that others imply are left out."
        )
    elif drawn > 1:
        notes.append("None of these rests on another.")
    return " ".join(notes)
