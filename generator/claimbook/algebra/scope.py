"""Which declaration a name refers to."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property

from msgspec import Struct

from claimbook.algebra.builtins import BUILTINS
from claimbook.algebra.declarations import Declaration
from claimbook.algebra.errors import Undecided, unreadable
from claimbook.algebra.numbers import elementary
from claimbook.algebra.states import States, read_state, state_of
from claimbook.algebra.syntax.sides import Side
from claimbook.algebra.values import Value
from claimbook.latex.tokens import tokenize

CONSTANTS = {r"\pi": elementary.pi, "e": elementary.euler, "i": elementary.imaginary_unit}


class Namespace:
    """The declarations of one item, and the namespaces that it borrows from directly."""

    def __init__(
        self,
        declarations: Iterable[Declaration] = (),
        lenders: "Callable[[], Iterable[Namespace]]" = tuple,
    ) -> None:
        self.declarations = tuple(declarations)
        self._lenders = lenders

    @cached_property
    def in_reach(self) -> "dict[str, list[tuple[Declaration, Namespace]]]":
        found: dict[str, list[tuple[Declaration, Namespace]]] = {}
        for home in dict.fromkeys((self, *self._lenders())):
            for declaration in home.declarations:
                found.setdefault(declaration.base, []).append((declaration, home))
        return found


class Meaning(Struct, frozen=True, eq=False):
    """A declaration, and where the names in its formula are looked up."""

    declaration: Declaration
    frame: "Frame"
    rivals: tuple[Declaration, ...]
    """Every declaration of this name, if there is more than one."""


class Frame:
    """A namespace as one borrower sees it: what it lacks is looked up as the borrower would."""

    def __init__(self, namespaces: tuple[Namespace, ...], borrower: "Frame | None") -> None:
        self._namespaces = namespaces
        self._borrower = borrower
        self._lent: dict[Namespace, Frame] = {}
        self._meanings: dict[str, tuple[Meaning, ...]] = {}

    def meanings(self, base: str) -> tuple[Meaning, ...]:
        """One for each key that has this base: `a_0` and `a_n` may come from different items."""
        known = self._meanings.get(base)
        if known is not None:
            return known
        waiting: list[Frame] = []
        frame: Frame | None = self
        while frame is not None and base not in frame._meanings:
            waiting.append(frame)
            frame = frame._borrower
        known = frame._meanings[base] if frame else ()
        for frame in reversed(waiting):
            known = frame._meanings[base] = frame._over(base, known)
        return known

    def _over(self, base: str, inherited: tuple[Meaning, ...]) -> tuple[Meaning, ...]:
        by_key: dict[str, dict[Declaration, Namespace]] = {}
        for namespace in self._namespaces:
            for declaration, home in namespace.in_reach.get(base, ()):
                by_key.setdefault(declaration.key, {})[declaration] = home
        if not by_key:
            return inherited
        meanings = {meaning.declaration.key: meaning for meaning in inherited}
        for key, homes in by_key.items():
            declaration, home = next(iter(homes.items()))
            rivals = tuple(homes) if len(homes) > 1 else ()
            if key in meanings and declaration in meanings[key].rivals:
                rivals = meanings[key].rivals
            meanings[key] = Meaning(declaration, self._frame_of(home), rivals)
        return tuple(meanings.values())

    def _frame_of(self, home: Namespace) -> "Frame":
        if home is self._namespaces[0]:
            return self
        if home not in self._lent:
            self._lent[home] = Frame((home,), self)
        return self._lent[home]


class Remembered(Struct, frozen=True):
    """A declaration's value at some arguments, with the receipt that lets a later claim pay too."""

    value: Value
    declaration: Declaration
    cost: int
    needs: tuple[Hashable, ...]
    height: int


class Scope:
    """Everything that the claims of one item can see. Raises `Undecided` for a bad label.

    `hidden` names have a meaning that is out of reach here, and so are not constants.
    """

    def __init__(
        self,
        namespace: Namespace | None = None,
        *,
        library: Namespace | None = None,
        states: Iterable[str] = (),
        states_mod: int | None = None,
        constants: Iterable[str] = (),
        hidden: Iterable[str] = (),
    ) -> None:
        own = namespace or Namespace()
        self.frame = Frame((own, library) if library else (own,), None)
        self.states = States(map(read_state, states), states_mod)
        self.constants = frozenset({r"\pi", *map(_constant, constants)}).difference(hidden)
        self.memory: dict[Hashable, Remembered] = {}
        self._declared: dict[str, bool] = {}

    def unknown_in(self, side: Side) -> list[str]:
        return [n for n in side.names if not self.declares(n) and n not in self.constants]

    def declares(self, name: str) -> bool:
        """Whether one of a side's `names` means anything here. π counts only if declared."""
        known = self._declared.get(name)
        if known is None:
            known = self._declared[name] = self._declares(name)
        return known

    def _declares(self, name: str) -> bool:
        if name in BUILTINS or any(map(self.frame.meanings, (name, name.rstrip("'")))):
            return True
        if any(label.partition("_")[0] == name for label in self.states.labels):
            return True
        if len(name) > 1 and name.isascii() and name.isalpha():
            return all(map(self.declares, name))
        return name != r"\pi" and name in self.constants

    def has_variant_of(self, name: str) -> bool:
        """Whether it is declared with a prime or a star, as `p'` and `x^*` are."""
        return any(self.declares(name + suffix) for suffix in ("'", "''", "^*"))

    def is_state(self, side: Side) -> bool:
        """Whether it is the label of a state, or a set of such labels."""
        node = side.tree
        if node is None:
            return False
        try:
            labels = node.args if node.kind == "set" else (node,)
            return all(state_of(label) in self.states for label in labels)
        except Undecided:
            return False


def _constant(latex: str) -> str:
    name = "".join(tokenize(latex).texts)
    if name not in CONSTANTS:
        raise unreadable(rf"{latex} is not a constant: the constants are \pi, e and i")
    return name
