"""Rules on what an item rests on."""

from collections.abc import Callable, Iterator, Sequence

from claimbook.checking.problem import Problem
from claimbook.model.graph import shortest_loop
from claimbook.model.item import Document, Item, Written
from claimbook.model.library import Library

_LONGEST_LOOP_SHOWN = 40


def _resting_on(
    item: Item, library: Library, is_doubtful: Callable[[Item], bool], what: str, hint: str
) -> Iterator[Problem]:
    doubtful = set(filter(is_doubtful, library.rests_on(item)))
    for edge in library.dependencies(item) if doubtful else ():
        if edge.target in doubtful:
            doubtful.remove(edge.target)
            message = f"this rests on {edge.target.id}, {what}"
            yield Problem(edge.position, message, edge.target.id, hint)


def rests_on_draft(item: Item, library: Library) -> Iterator[Problem]:
    if item.status == "published":
        hint = "publish that item, or make this one a draft too"
        yield from _resting_on(item, library, lambda t: t.status == "draft", "a draft", hint)


def rests_on_generated(item: Item, library: Library) -> Iterator[Problem]:
    return _resting_on(
        item,
        library,
        lambda target: target.provenance.statement == "ai-generated",
        "whose statement is AI-generated",
        "find a source for that statement, or list it under `mentions` if it is only mentioned",
    )


def rests_on_false(item: Item, library: Library) -> Iterator[Problem]:
    # A counterexample cites a false statement in order to refute it.
    if item.kind != "counterexample":
        hint = "if it is only mentioned here, list it under `mentions`, not `deps`"
        yield from _resting_on(item, library, lambda t: t.is_false, "a false statement", hint)


def dependency_cycles(
    checked: Sequence[Written], library: Library
) -> Iterator[tuple[Written, Problem]]:
    loops: dict[int, list[Item]] = {}
    for item in checked:
        if isinstance(item, Item) and (component := library.loop_of(item)):
            loops.setdefault(id(component), []).append(item)
    for members in loops.values():
        # A loop through a published item must stop a build, so such an item reports it.
        first = min(members, key=lambda item: item.status == "draft")
        if component := library.loop_of(first):
            loop = shortest_loop(first, component, library.rests_on)
            edge = next(edge for edge in library.dependencies(first) if edge.target is loop[1])
            hint = "drop one of these from `deps`, or list it under `forward_refs`"
            message = f"these items rest on each other: {as_loop(loop)}"
            yield first, Problem(edge.position, message, members_of(component), hint)


def members_of(component: Sequence[Document]) -> str:
    """Names a tangle in the baseline, so that a loop which joins an accepted one is new."""
    return " ".join(sorted(document.id for document in component))


def as_loop(loop: Sequence[Document]) -> str:
    ids = [document.id for document in loop]
    if len(ids) > _LONGEST_LOOP_SHOWN:
        ids[_LONGEST_LOOP_SHOWN - 2 : -2] = [f"({len(ids) - _LONGEST_LOOP_SHOWN} more)"]
    return " -> ".join(ids)
