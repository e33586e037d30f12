"""The numbers of pages, items and labelled equations, and so what each reference shows.

It is made from ids, kinds and labels alone, and looks at no text.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from claimbook.model.item import Equation, Item, Page
from claimbook.model.text import EquationLink, ItemLink


class Target(Struct, frozen=True):
    """What a reference leads to."""

    owner: str
    """The id of an item or page. It is empty for an equation of the hand-written page at hand."""
    number: str
    noun: str
    """`Theorem`, `Chapter` or `Equation`."""
    equation: Equation | None = None

    def words(self, link: ItemLink | EquationLink) -> str:
        """`3.2`, `(3.2)` or `Theorem 3.2`."""
        number = f"({self.number})" if self.equation else self.number
        if isinstance(link, EquationLink):
            return number
        return self.number if link.shows == "number" else f"{self.noun} {number}"


class Numbering:
    """Drafts take no numbers, so that a preview has those of the published site."""

    def __init__(
        self,
        chapters: Iterable[tuple[Page, Sequence[Item]]],
        labelled: Iterable[Item | Page],
        *,
        numbered: bool,
    ) -> None:
        """`chapters` are the published pages in reading order, each with the items at home there.

        Equations count through a page. Those of the other `labelled` count through their file.
        """
        self.documents: dict[str, Target] = {}
        """By id. It is empty unless the library is numbered."""
        self.equations: dict[str, dict[str, Target]] = {}
        """By the path of their file, and then by label."""
        self._by_label: defaultdict[str, list[Target]] = defaultdict(list)
        for chapter, (page, items) in enumerate(chapters, 1):
            if numbered:
                self.documents[page.id] = Target(page.id, str(chapter), "Chapter")
                for position, item in enumerate(items, 1):
                    noun = item.kind.replace("-", " ").capitalize()
                    self.documents[item.id] = Target(item.id, f"{chapter}.{position}", noun)
            self._count([page, *items], f"{chapter}." if numbered else "")
        for document in labelled:
            if document.file.path not in self.equations:
                self._count([document], "")

    def _count(self, documents: Iterable[Item | Page], prefix: str) -> None:
        owned = [(each, equation) for each in documents for equation in each.equations]
        numbers = counted([equation for _, equation in owned], prefix)
        for (document, equation), number in zip(owned, numbers, strict=True):
            target = Target(document.id, number, "Equation", equation)
            for label in equation.labels:
                self.equations.setdefault(document.file.path, {})[label] = target
                self._by_label[label].append(target)

    def number(self, id: str) -> str:
        """Empty for what has none."""
        target = self.documents.get(id)
        return target.number if target else ""

    def with_label(self, label: str) -> Sequence[Target]:
        return self._by_label.get(label, ())

    def equation(self, label: str, path: str) -> Target | None:
        """As seen from the file with this path: its own, or else the only one with the label."""
        if own := self.equations.get(path, {}).get(label):
            return own
        everywhere = self.with_label(label)
        return everywhere[0] if len(everywhere) == 1 else None


def counted(equations: Iterable[Equation], prefix: str = "") -> Iterator[str]:
    r"""An equation with a `\tag` keeps that, and is not counted."""
    count = 0
    for equation in equations:
        count += not equation.tag
        yield equation.tag or f"{prefix}{count}"
