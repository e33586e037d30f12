"""The order in which pages are best read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from claimbook.model.graph import components
from claimbook.model.item import Category, Page

Place = tuple[str, ...]
"""The folders that lead to a page or a folder, and its name. A folder's name ends with `/`."""


def place_of(page: Page) -> Place:
    return (*(f"{name}/" for name in page.folder.split("/") if name), page.id)


def arranged(
    pages: Iterable[Page], categories: Iterable[Category], needs: Mapping[Page, Iterable[Page]]
) -> tuple[Page, ...]:
    """A folder's pages, then its folders. Among each, those of its `order` come first.

    The others follow what they need, and their names where that leaves a choice.
    """
    listed = {
        (category.folder, name.value): index
        for category in categories
        for index, name in enumerate(category.order)
    }
    places = {page: place_of(page) for page in pages}
    rank = _ranks(places, needs)

    def key(place: Place) -> tuple[bool, int, int]:
        folder, name = "".join(place[:-1]).removesuffix("/"), place[-1].removesuffix("/")
        return name != place[-1], listed.get((folder, name), len(listed)), rank[place]

    return tuple(sorted(places, key=lambda page: list(map(key, _trail(places[page])))))


def _trail(place: Place) -> list[Place]:
    return [place[: depth + 1] for depth in range(len(place))]


def _ranks(places: Mapping[Page, Place], needs: Mapping[Page, Iterable[Page]]) -> dict[Place, int]:
    """A rank for each page and folder, which puts it after those that it needs.

    If `a/x` needs `b/y`, that counts as a need of the folder `a` for the folder `b`.
    """
    weights: defaultdict[Place, Counter[Place]] = defaultdict(Counter)
    for page, others in needs.items():
        trail = _trail(places[page])
        for other in others:
            for own, theirs in zip(trail, _trail(places[other]), strict=False):
                if own != theirs:
                    if own[-1].endswith("/") == theirs[-1].endswith("/"):
                        weights[own][theirs] += 1
                    break
    everything = {step for place in places.values() for step in _trail(place)}
    groups = components(_by_name(everything), lambda place: _by_name(weights[place]))
    ordered = (place for group in groups for place in _untangled(_by_name(group), weights))
    return {place: index for index, place in enumerate(ordered)}


def _by_name(places: Iterable[Place]) -> list[Place]:
    return sorted(places, key=lambda place: (place[:-1], place[-1].removesuffix("/"), place))


def _untangled(loop: Sequence[Place], weights: Mapping[Place, Counter[Place]]) -> list[Place]:
    """Orders places that need each other: first the one that needs least for what it gives."""
    takes, gives = dict.fromkeys(loop, 0), dict.fromkeys(loop, 0)
    for place in loop:
        for other, weight in weights[place].items():
            if other in gives:
                takes[place] += weight
                gives[other] += weight
    ordered = []
    while takes:
        first = min(takes, key=lambda place: takes[place] / (gives[place] + 1))
        ordered.append(first)
        del takes[first]
        for place in takes:
            takes[place] -= weights[place][first]
            gives[place] -= weights[first][place]
    return ordered
