"""The neighbourhood of an item: the nearest of what it rests on, and of what uses it."""

from heapq import nsmallest
from html import escape

from msgspec.structs import replace

from claimbook.model.item import RESULT_KINDS, Item
from claimbook.rendering.graphs.context import GraphContext
from claimbook.rendering.graphs.drawing import card, draw

MAX_ABOVE = 8
MAX_BELOW = 4
_ROW = 4


def dependency_graph(item: Item, context: GraphContext) -> str:
    premises, users = context.rests_on(item), context.used_by(item)
    if not premises and not users:
        return ""
    above = _above(item, premises, context)
    # If some are left out, the box that says so takes one of the places.
    room = MAX_BELOW - (len(users) > MAX_BELOW)
    below = [user for user in nsmallest(room, users, key=_weight) if user not in above]
    items = [*above, item, *below]
    boxes = [context.box(other) for other in items]
    boxes[len(above)] = replace(context.box(item), href=None)
    arrows = context.reach.arrows(items)
    explore = context.explore(item)
    listed = explore + "&list=found"
    drawn = set(items)
    if more := sum([premise not in drawn for premise in premises]):
        arrows = [(0, len(above) + 1), *[(source + 1, target + 1) for source, target in arrows]]
        boxes.insert(0, card("more", "that it rests on directly", listed, f"and {more:,} more"))
    if more := sum([user not in drawn for user in users]):
        arrows.append((len(boxes) - len(below) - 1, len(boxes)))
        words = "that use it" if more > 1 else "that uses it"
        boxes.append(card("more", words, listed + "&direction=users", f"and {more:,} more"))
    return draw(
        boxes,
        arrows,
        style="cards",
        name="dependencies",
        title="Dependency graph",
        note="An arrow leads to what rests on an item. Arrows that others imply are left out. "
        f'<a href="{escape(explore)}">Explore from here</a>',
    )


def _above(item: Item, premises: list[Item], context: GraphContext) -> list[Item]:
    """The premises that no other implies and, if there is room, a row of what they rest on."""
    nearest = context.reach.nearest(premises)
    if len(nearest) >= _ROW:
        chosen = nsmallest(MAX_ABOVE - (len(premises) > MAX_ABOVE), nearest, key=_weight)
        spare = [premise for premise in premises if premise not in chosen]
        # "And 1 more" would take the room of the item that it hides.
        return spare + chosen if len(spare) == 1 else chosen
    taken = {item, *nearest}
    further = [premise for premise in premises if premise not in taken] or [
        other for premise in nearest for other in context.rests_on(premise) if other not in taken
    ]
    further = list(dict.fromkeys(further))
    if len(further) > _ROW:
        further = nsmallest(_ROW, context.reach.nearest(further), key=_weight)
    return further + nearest


def _weight(item: Item) -> tuple[bool, bool, bool]:
    """Sorts landmarks first, then theorems and axioms, then other results."""
    return not item.landmark, item.kind not in ("theorem", "axiom"), item.kind not in RESULT_KINDS
