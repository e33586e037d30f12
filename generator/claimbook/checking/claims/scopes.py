"""The names that an item sees: its own, those it borrows, and the library's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct

from claimbook.algebra import Declaration, Namespace, Scope, Undecided, declare
from claimbook.algebra.names.scope import read_constant
from claimbook.algebra.tree.shapes import mentions
from claimbook.checking.problem import Problem
from claimbook.model.item import Entry, Item
from claimbook.model.library import LIBRARY, Library
from claimbook.model.source import Scalar
from claimbook.typesetting import LatexError, typesetter


class Declarations(Struct, frozen=True):
    sound: list[Declaration]
    problems: list[Problem]


class Scopes:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.expand = typesetter(library.settings.macros).expand
        self.shared = self._declare(library.settings.defines, (), LIBRARY)
        self._shared_namespace = Namespace(
            self.shared.sound, constants=self._constants(None), normal=library.settings.normal
        )
        self._declarations: dict[Item, Declarations] = {}
        self._namespaces: dict[Item, Namespace] = {}

    @cached_property
    def plain(self) -> Scope:
        """The one scope of all the texts that see only the library's names."""
        return Scope(Namespace(constants=self._constants(None)), library=self._shared_namespace)

    def of(self, item: Item) -> Scope:
        """Raises `Undecided` if the item's states can't be read."""
        if not (item.states or item.inputs or item.defines or item.trials):
            return self.general(item)
        return self.with_values(item, [], self._states(item))

    def with_values(self, item: Item, values: list[Declaration], states: list[str]) -> Scope:
        namespace = self._namespace(item, [*self.declarations(item).sound, *values], states)
        return Scope(namespace, library=self._shared_namespace, hidden=_drawn(item))

    def of_passage(self, entries: list[Entry], origin: str) -> tuple[Scope, list[Problem]]:
        """For a section of a document, with what it declares in place."""
        own = self._declare(entries, (), origin)
        namespace = Namespace(own.sound, constants=self._constants(None))
        return Scope(namespace, library=self._shared_namespace), own.problems

    def general(self, item: Item) -> Scope:
        """For facts: without the item's own names, and without the constants that those hide."""
        own = {declaration.name for declaration in self.declarations(item).sound}
        own.update(_drawn(item))
        if not (own or item.constants or self.library.lenders(item)):
            return self.plain
        return Scope(self._namespace(item, [], None), library=self._shared_namespace, hidden=own)

    def declarations(self, item: Item) -> Declarations:
        if item not in self._declarations:
            self._declarations[item] = self._declare(item.defines, item.inputs, item.id)
        return self._declarations[item]

    def visible(self, item: Item | None) -> Iterator[Declaration]:
        for owner in (item, *self.library.lenders(item)) if item else ():
            yield from self.declarations(owner).sound
        yield from self.shared.sound

    @cached_property
    def definers(self) -> dict[str, list[Item]]:
        """For each name, the items that would lend it."""
        definers = defaultdict(list)
        for item in self.library.lending:
            for name in dict.fromkeys(
                name for each in self.declarations(item).sound for name in (each.name, each.base)
            ):
                definers[name].append(item)
        return definers

    def _namespace(
        self, item: Item, declarations: list[Declaration], states: list[str] | None
    ) -> Namespace:
        return Namespace(
            declarations,
            lambda: [self._lent(each) for each in self.library.lenders(item)],
            states=states or (),
            states_mod=None if states is None else item.states_mod,
            constants=self._constants(item),
        )

    def _lent(self, item: Item) -> Namespace:
        if item not in self._namespaces:
            declarations = self.declarations(item).sound
            try:
                namespace = self._namespace(item, declarations, self._states(item) or None)
            except Undecided:
                # With states that can't be read, its formulas could be indexed wrongly.
                namespace = Namespace()
            self._namespaces[item] = namespace
        return self._namespaces[item]

    def _states(self, item: Item) -> list[str]:
        return [self._expanded(state) for state in item.states]

    def _constants(self, item: Item | None) -> list[str]:
        r"""\pi is a constant anyway. Only an item that lists it keeps it so for its borrowers."""
        own = item.constants if item else None
        names = (name.value for name in own or self.library.settings.constants or ())
        sound = [read_constant(name) for name in names if not _why_no_constant(name)]
        return [name for name in sound if own or name != r"\pi"]

    def _expanded(self, latex: Scalar) -> str:
        try:
            return self.expand(latex.value)
        except LatexError as error:
            raise Undecided("unreadable", str(error)) from None

    def _declare(
        self, defines: Iterable[Entry], inputs: Iterable[Entry], origin: str
    ) -> Declarations:
        declarations, entries = Declarations([], []), []
        for entry, is_input in (*((e, True) for e in inputs), *((e, False) for e in defines)):
            try:
                head, body = self._expanded(entry.name), self._expanded(entry.value)
                declarations.sound.append(declare(head, body, is_input=is_input, origin=origin))
                entries.append(entry)
            except Undecided as reason:
                at = entry.name if reason.kind == "head" else entry.value
                message = f"the declaration of {entry.name.value} can't be read: {reason}"
                declarations.problems.append(Problem(at.position(), message, entry.name.value))
        declarations.problems.extend(_squares_of_declared_names(declarations.sound, entries))
        return declarations


def _squares_of_declared_names(sound: list[Declaration], at: list[Entry]) -> Iterator[Problem]:
    """`R=0.9` and `R^2=0.8` would both pass as data, unless one is declared by the other."""
    by_name = {each.name: each for each in sound}
    for square, entry in zip(sound, at, strict=True):
        root = by_name.get(square.name[:-2]) if square.name.endswith("^2") else None
        if root and not mentions(root.tree, root.base):
            message = f"{entry.name.value} follows from {root.written.name}, which is declared too"
            yield Problem(entry.name.position(), message, entry.name.value, "declare only one")


def _drawn(item: Item) -> list[str]:
    r"""The names that trials draw at random. If \pi is among them, it is not the constant."""
    return (
        [entry.name.value.replace("π", r"\pi") for entry in item.trials.draw] if item.trials else []
    )


def unknown_constants(names: tuple[Scalar, ...] | None) -> Iterator[Problem]:
    for name in names or ():
        if reason := _why_no_constant(name.value):
            yield Problem(name.position(), reason, name.value, "give it a formula under `defines`")


def _why_no_constant(latex: str) -> str | None:
    try:
        read_constant(latex)
    except Undecided as reason:
        return reason.message
    return None
