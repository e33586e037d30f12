"""Which declaration a name refers to."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property

from msgspec import Struct

from claimbook.algebra.builtins import BUILTINS
from claimbook.algebra.errors import Undecided, unreadable
from claimbook.algebra.names.declarations import Declaration
from claimbook.algebra.names.states import read_state, state_of
from claimbook.algebra.statements.sides import Side
from claimbook.algebra.tree.nodes import Law, Node, Number, SetOf, walk
from claimbook.algebra.values.kinds import Value
from claimbook.algebra.values.numbers import elementary
from claimbook.algebra.values.states import States
from claimbook.latex.tokens import tokenize

CONSTANTS = {r"\pi": elementary.pi, "e": elementary.euler, "i": elementary.imaginary_unit}


def read_constant(latex: str) -> str:
    name = "".join(tokenize(latex).texts)
    if name not in CONSTANTS:
        raise unreadable(rf"{latex} is not a constant: the constants are \pi, e and i")
    return name


class Namespace:
    """What one item declares, and the namespaces that it borrows from directly.

    Its states and constants go with its formulas when another item borrows them. Raises
    `Undecided` for a state or a constant that can't be read.
    """

    def __init__(
        self,
        declarations: Iterable[Declaration] = (),
        lenders: "Callable[[], Iterable[Namespace]]" = tuple,
        *,
        states: Iterable[str] = (),
        states_mod: int | None = None,
        constants: Iterable[str] = (),
        normal: str | None = None,
    ) -> None:
        self.declarations = tuple(declarations)
        self.normal = normal
        """What the second parameter of a normal law is: `variance` or `sd`."""
        self.states = States(map(read_state, states), states_mod)
        self.constants = frozenset(map(read_constant, constants))
        self._lenders = lenders

    @cached_property
    def in_reach(self) -> "dict[str, list[tuple[Declaration, Namespace]]]":
        found: dict[str, list[tuple[Declaration, Namespace]]] = {}
        for home in dict.fromkeys((self, *self._lenders())):
            for declaration in home.declarations:
                for each in filter(None, (declaration, declaration.as_a_name)):
                    found.setdefault(each.base, []).append((each, home))
        return found

    @cached_property
    def has_statistics(self) -> bool:
        """Whether a random variable, or a name such as `P(A)` or `R^2`, is in reach."""
        return any(
            base.endswith((")", "^2")) or isinstance(each.tree, Law)
            for base, declared in self.in_reach.items()
            for each, _ in declared
        )


_NO_NAMES = Namespace()


class Meaning(Struct, frozen=True, eq=False):
    """A declaration, and where the names in its formula are looked up."""

    declaration: Declaration
    home: "Viewpoint"
    rivals: tuple[Declaration, ...]
    """Every declaration of this name, if there is more than one."""


class Viewpoint:
    """A namespace as one borrower sees it: what it lacks is looked up as the borrower would."""

    def __init__(
        self,
        namespaces: tuple[Namespace, ...],
        borrower: "Viewpoint | None",
        constants: frozenset[str],
    ) -> None:
        own = namespaces[0].states
        self.states: States = borrower.states if borrower and not own.values else own
        self.constants = constants
        self._namespaces = namespaces
        self._borrower = borrower
        self._lent: dict[Namespace, Viewpoint] = {}
        self._meanings: dict[str, tuple[Meaning, ...]] = {}
        self.has_statistics: bool = any(each.has_statistics for each in namespaces) or bool(
            borrower and borrower.has_statistics
        )

    @cached_property
    def has_normal(self) -> bool:
        trees = (each.tree for namespace in self._namespaces for each in namespace.declarations)
        return any(isinstance(tree, Law) and tree.family == "N" for tree in trees)

    def meanings(self, base: str) -> tuple[Meaning, ...]:
        """One for each key that has this base: `a_0` and `a_n` may come from different items."""
        known = self._meanings.get(base)
        if known is not None:
            return known
        waiting: list[Viewpoint] = []
        viewpoint: Viewpoint | None = self
        while viewpoint is not None and base not in viewpoint._meanings:
            waiting.append(viewpoint)
            viewpoint = viewpoint._borrower
        known = viewpoint._meanings[base] if viewpoint else ()
        for viewpoint in reversed(waiting):
            known = viewpoint._meanings[base] = viewpoint._over(base, known)
        return known

    def _over(self, base: str, inherited: tuple[Meaning, ...]) -> tuple[Meaning, ...]:
        """The borrower's meanings of a name, with those declared here put in their place."""
        own = self._namespaces[0]
        if base in own.constants or base in own.states.labels:
            inherited = tuple(each for each in inherited if not each.declaration.is_plain)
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
            meanings[key] = Meaning(declaration, self._viewpoint_of(home), rivals)
        return tuple(meanings.values())

    def _viewpoint_of(self, home: Namespace) -> "Viewpoint":
        if home is self._namespaces[0]:
            return self
        if home not in self._lent:
            self._lent[home] = Viewpoint((home,), self, self.constants | home.constants)
        return self._lent[home]


class Remembered(Struct, frozen=True):
    """A declaration's value at some arguments, with the receipt that lets a later claim pay too."""

    value: Value
    declaration: Declaration
    cost: int
    needs: tuple[Hashable, ...]
    height: int


class Scope:
    """Everything that the claims of one item can see.

    `hidden` names have a meaning that is out of reach here, and so are not constants.
    """

    def __init__(
        self,
        namespace: Namespace | None = None,
        *,
        library: Namespace | None = None,
        hidden: Iterable[str] = (),
    ) -> None:
        self._own = own = namespace or _NO_NAMES
        self.constants = own.constants.union([r"\pi"]).difference(hidden)
        self.states = own.states
        self.normal = library.normal if library else None
        self.viewpoint = Viewpoint((own, library) if library else (own,), None, self.constants)
        self.memory: dict[Hashable, Remembered] = {}
        self.resolved: dict[tuple[Meaning, frozenset[str]], Node] = {}
        """The trees of declarations, by the outer variables that reach into them."""
        self.reach: dict[Meaning, dict[str, Declaration | None]] = {}
        self._declared: dict[str, bool] = {}

    @cached_property
    def data(self) -> frozenset[str]:
        """The digits of each number among the item's inputs. Those are never rounded results."""
        inputs = (each.formula for each in self._own.declarations if each.written.is_input)
        return frozenset(n.digits for tree in inputs for n in walk(tree) if isinstance(n, Number))

    def unknown_in(self, side: Side) -> list[str]:
        return [name for name in side.names if not self.knows(name)]

    def knows(self, name: str) -> bool:
        return self.declares(name) or name in self.constants

    def declares(self, name: str) -> bool:
        """Whether one of a side's `names` means anything here. π counts only if declared."""
        known = self._declared.get(name)
        if known is None:
            known = self._declared[name] = self._declares(name)
        return known

    def _declares(self, name: str) -> bool:
        if name in BUILTINS or any(map(self.viewpoint.meanings, (name, name.rstrip("'")))):
            return True
        if any(label.partition("_")[0] == name for label in self.states.labels):
            return True
        if len(name) > 1 and name.isascii() and name.isalpha():
            return all(map(self.declares, name))
        return name != r"\pi" and name in self.constants

    def is_constant(self, name: str) -> bool:
        return name in self.constants and not self.viewpoint.meanings(name)

    def is_state(self, side: Side) -> bool:
        """Whether it is the label of a state, or a set of such labels."""
        node = side.tree if self.states.values else None
        if node is None:
            return False
        try:
            labels = node.elements if isinstance(node, SetOf) else (node,)
            return all(state_of(label) in self.states for label in labels)
        except Undecided:
            return False
