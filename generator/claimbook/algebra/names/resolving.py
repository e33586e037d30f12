r"""The pass between parsing and evaluating: each name becomes a node for what it refers to.

It also finds which names a declaration depends on, through any number of others. So with
`L: p(1-p)`, evaluation knows that the p of `\frac{d}{dp}L` occurs in L.
"""

from msgspec import Struct

from claimbook.algebra.builtins import BUILTINS
from claimbook.algebra.builtins.table import Builtin
from claimbook.algebra.names.declarations import Declaration
from claimbook.algebra.names.scope import Meaning, Scope, Viewpoint
from claimbook.algebra.readings import Question
from claimbook.algebra.tree.nodes import (
    Adjacent,
    Antiderivative,
    BigOperator,
    Binder,
    Clause,
    Comprehension,
    Constant,
    Derivative,
    Dotted,
    Either,
    Entry,
    Evaluated,
    Fraction,
    Integral,
    Law,
    Limit,
    Name,
    Negative,
    Node,
    Number,
    Parens,
    Power,
    Quantity,
    Range,
    Subject,
    Suffixed,
    Sum,
    Term,
    Word,
    number,
    walk,
    with_children,
)
from claimbook.algebra.tree.shapes import (
    core,
    mentions,
    with_core,
)
from claimbook.algebra.tree.statistics import Operator, compound_name, operator_of

_LONGEST_PRODUCT_WORD = 3
_NAMELESS = frozenset({Number, Constant})
_ARITHMETIC = frozenset({Sum, Term, Negative, Fraction, Parens})
"""The commonest nodes. Only their children need resolving, so they skip the other cases."""
_STAND_IN = number("1")
_UNIT_OR_NAME = Question(
    "an upright letter after a number is a unit: write it in italic", is_rare=True
)
_WHICH_POWER = "the power may be inside the mean or outside: write E[(X-1)^2] or (E[X-1])^2"
_MEAN_OF_POWER = Question(_WHICH_POWER)
_POWER_OF_MEAN = Question(_WHICH_POWER, is_rare=True)


class Variable(Node, frozen=True):
    """Bound by a sum, a `for`, a derivative or the head of a function."""

    name: str


class Reference(Node, frozen=True):
    """To the declarations of a name: several if they cover different arguments."""

    name: str
    meanings: tuple[Meaning, ...]


class Primed(Node, frozen=True):
    """`f'`, where only f is declared."""

    function: Reference
    order: int


class Subscripted(Node, frozen=True):
    """A subscript that has to be evaluated before it is known which declaration is meant."""

    base: str
    whole: Node | None
    """What the name means with no subscript, if anything."""
    meanings: tuple[Meaning, ...]
    indices: tuple[Node, ...]
    pair: tuple[Node, ...]
    """The same subscript as two, for `P_{01}` and `P_{xy}`."""


class EntryOf(Suffixed, frozen=True):
    indices: tuple[Node, ...]
    pair: tuple[Node, ...]


class MaybeTransposed(Suffixed, frozen=True):
    """`A^T`, where T is not a declared number."""

    exponent: Node


class ConstantName(Node, frozen=True):
    name: str


class BuiltinName(Node, frozen=True):
    builtin: Builtin


class Unknown(Node, frozen=True):
    name: str


class Random(Node, frozen=True):
    name: str
    law: Node


class Statistic(Node, frozen=True):
    """A probability, a mean or a variance that is not declared, and has to be computed."""

    name: str
    operator: Operator
    body: Node


class Written(Struct, frozen=True):
    """Keeps a tree out of sight of `walk`, which should meet resolved nodes only."""

    dotted: Dotted


class Unexpanded(Node, frozen=True):
    """Dots keep their parts as they are written, since their pattern is in the writing."""

    written: Written
    resolved: tuple[Node, ...]


NAMED = (Variable, Reference, Primed, Subscripted, ConstantName, BuiltinName, Unknown)


class Resolver:
    def __init__(self, viewpoint: Viewpoint, bound: frozenset[str]) -> None:
        self._viewpoint, self._bound = viewpoint, bound

    def resolve(self, node: Node) -> Node:
        if type(node) in _NAMELESS:
            return node
        if type(node) in _ARITHMETIC:
            return with_children(node, self.resolve)
        match node:
            case Name():
                found = self._with_subscript(node) if node.subscript else self._plain(node.base)
                return _as_random(found) if self._viewpoint.has_statistics else found
            case Adjacent(written):
                parts = [
                    part
                    for factor, after in zip(written, (*written[1:], node), strict=True)
                    for part in self._letters(factor, after)
                ]
                return Adjacent(self._factors(parts))
            case Power(Name(r"\Phi", ""), Negative(Number("1"))) if self._is_normal_cdf():
                return BuiltinName(BUILTINS["norminv"])
            case Subject(elements):
                return Parens(self._each(elements))
            case Power() if self._viewpoint.has_statistics and (square := self._compound(node)):
                return square
            case Power(base, Name("T" | "t" as letter, "")) if self._may_transpose(letter):
                return MaybeTransposed(self.resolve(base), self._plain(letter))
            case Entry(base, indices, subscript):
                return EntryOf(self.resolve(base), self._each(indices), self._pair(subscript))
            case Dotted(parts=parts):
                return Unexpanded(Written(node), self._each(parts))
            case Quantity(amount, unit) if self._viewpoint.meanings(unit.removesuffix("^1")):
                quantity = Quantity(self.resolve(amount), unit)
                product = Term((quantity.amount, self._plain(unit.removesuffix("^1"))), ("*",))
                return Either(_UNIT_OR_NAME, (quantity, product))
            case Clause():
                return self.clause(node)
            case Binder():
                return self._binder(node)
        return with_children(node, self.resolve)

    def _each(self, nodes: tuple[Node, ...]) -> tuple[Node, ...]:
        return tuple(map(self.resolve, nodes))

    def _letters(self, factor: Node, following: Node) -> list[Node]:
        """As `spelled`, but the `Var` of `Var(X)` stays whole."""
        is_operator = isinstance(core(following), Subject) and operator_of(factor)
        return [factor] if is_operator and self._viewpoint.has_statistics else self.spelled(factor)

    def _factors(self, parts: list[Node]) -> tuple[Node, ...]:
        """Resolved, with each pair such as `E` and `[X]^2` joined into one factor."""
        found: list[Node] = []
        for at, part in enumerate(parts):
            subject = core(part)
            if at and isinstance(subject, Subject) and (one := self._of(parts[at - 1], subject)):
                # The stand-in keeps the place of the subject while its suffixes are resolved.
                suffixes = self.resolve(with_core(part, _STAND_IN))
                found[-1] = _with_mean_of_power(with_core(suffixes, one))
            else:
                found.append(self.resolve(part))
        return tuple(found)

    def _of(self, head: Node, subject: Subject) -> Node | None:
        """`P(A)` as one thing, unless P is a function or a matrix that is applied to A."""
        operator, whole = operator_of(head), Adjacent((head, subject))
        has_chi_square = r"\chi" in subject.written and not self._is_known(r"\chi")
        if not (operator and (has_chi_square or self._viewpoint.has_statistics)):
            return None
        if declared := self._compound(whole):
            return declared
        [body] = subject.elements
        body = self.resolve(_with_chi_square(body) if has_chi_square else body)
        is_random = any(isinstance(part, Random) for part in walk(body))
        if isinstance(head, Name) and self._is_known(head.base) and not is_random:
            return None
        return Statistic(compound_name(whole) or "", operator, body)

    def _is_normal_cdf(self) -> bool:
        r"""To declare a normal variable is to say what `\Phi` is."""
        return self._viewpoint.has_normal and not self._is_known(r"\Phi")

    def _compound(self, node: Node) -> Node | None:
        """What a name such as `P(A)` or `R^2` refers to, if it is declared or bound as a whole."""
        name = compound_name(node)
        if name in self._bound:
            return Variable(name or "")
        meanings = self._viewpoint.meanings(name) if name else ()
        # In a function of the set A, `P(A)` is not the number that has that name.
        if not (name and meanings) or any(mentions(node, each) for each in self._bound if each):
            return None
        return Reference(name, meanings)

    def _binding(self, *variables: str) -> "Resolver":
        return Resolver(self._viewpoint, self._bound.union(variables))

    def clause(self, clause: Clause) -> Clause:
        """Each range sees the variables of those before it."""
        steps, resolver = [], self
        for step in clause.steps:
            steps.append(resolver.resolve(step))
            resolver = resolver._binding(*step.variables) if isinstance(step, Range) else resolver
        return Clause(tuple(steps), clause.variables)

    def _binder(self, node: Binder) -> Node:
        if isinstance(node, Integral | Derivative | Antiderivative | Limit | Evaluated):
            inside = self._binding(node.variable)
        else:
            assert isinstance(node, BigOperator | Comprehension)
            inside = self._binding(*node.clause.variables)
        return with_children(
            node, lambda part: (inside if part is node.body else self).resolve(part)
        )

    def _is_known(self, name: str) -> bool:
        viewpoint = self._viewpoint
        is_declared = name in self._bound or bool(viewpoint.meanings(name))
        return is_declared or name in viewpoint.states.labels or name in BUILTINS

    def spelled(self, factor: Node) -> list[Node]:
        """A word that is not declared is a product of its letters: `xy^2` is `x` and `y^2`."""
        word = core(factor)
        if not isinstance(word, Word) or self._is_known(word.base):
            return [factor]
        letters = word.base.rstrip("'^*")
        if len(letters) > _LONGEST_PRODUCT_WORD and not all(map(self._is_known, letters)):
            return [factor]
        last = Name(word.base[len(letters) - 1 :], word.subscript, word.indices)
        return [*map(Name, letters[:-1]), with_core(factor, last)]

    def _may_transpose(self, letter: str) -> bool:
        meanings = self._viewpoint.meanings(letter)
        return letter not in self._bound and all(each.declaration.parameters for each in meanings)

    def _plain(self, name: str) -> Node:
        if name in self._bound:
            return Variable(name)
        viewpoint = self._viewpoint
        meanings = viewpoint.meanings(name)
        if plain := tuple([each for each in meanings if each.declaration.is_plain]):
            return Reference(name, plain)
        if name in viewpoint.states.labels:
            return Constant(viewpoint.states.labels[name])
        if name in viewpoint.constants and not meanings:
            return ConstantName(name)
        if name in BUILTINS and not meanings:
            return BuiltinName(BUILTINS[name])
        if name == r"\Phi" and self._is_normal_cdf():
            return BuiltinName(BUILTINS["normcdf"])
        stem = name.rstrip("'")
        base = self._plain(stem) if stem != name else None
        if isinstance(base, Reference) and len(base.meanings[0].declaration.parameters) == 1:
            return Primed(base, len(name) - len(stem))
        return Unknown(name)

    def _with_subscript(self, name: Name) -> Node:
        if name.full in self._bound:
            return Variable(name.full)
        viewpoint = self._viewpoint
        meanings = viewpoint.meanings(name.base)
        exact = tuple(each for each in meanings if each.declaration.subscript == name.subscript)
        if exact and not any(mentions(index, v) for index in name.indices for v in self._bound):
            return Reference(name.full, exact)
        if name.full in viewpoint.states.labels:
            return Constant(viewpoint.states.labels[name.full])
        if not name.indices or not (meanings or name.base in self._bound):
            return Unknown(name.full)
        whole = self._plain(name.base)
        return Subscripted(
            name.base,
            whole if isinstance(whole, Variable | Reference) else None,
            meanings,
            self._each(name.indices),
            self._pair(name.subscript),
        )

    def _pair(self, subscript: str) -> tuple[Node, ...]:
        if len(subscript) != 2 or not (subscript.isascii() and subscript.isalnum()):
            return ()
        return tuple(number(c) if c.isdigit() else self._plain(c) for c in subscript)


def _as_random(node: Node) -> Node:
    if isinstance(node, Reference) and isinstance(node.meanings[0].declaration.tree, Law):
        return Random(node.name, node)
    return node


def _with_mean_of_power(node: Node) -> Node:
    r"""`E(X-\mu)^2` is usually the mean of a square, and `E(X)^2` the square of a mean."""
    match node:
        case Power(Statistic(name, operator, body), exponent) if operator != "P":
            inside = Statistic(name, operator, Power(Parens((body,)), exponent))
            if isinstance(body, Sum):
                return Either(_MEAN_OF_POWER, (inside, node))
            return Either(_POWER_OF_MEAN, (node, inside))
    return node


def _with_chi_square(node: Node) -> Node:
    r"""In an event, `\chi^2_3` is a variable with that law."""
    match node:
        case Power(Name(r"\chi", _, (_,) as indices) as name, Number("2")):
            return Random(name.full, Law(r"\chi", indices))
    return with_children(node, _with_chi_square)


def formula_of(meaning: Meaning, outer: frozenset[str], scope: Scope) -> Node:
    """The resolved tree of a declaration, where these outer variables reach into it."""
    tree = scope.resolved.get((meaning, outer))
    if tree is None:
        declaration = meaning.declaration
        resolver = Resolver(meaning.home, outer.union(declaration.variables))
        tree = scope.resolved[meaning, outer] = resolver.resolve(declaration.tree)
    return tree


def meanings_in(node: Node) -> tuple[Meaning, ...]:
    return node.meanings if isinstance(node, Reference | Subscripted) else ()


def reach_of(meaning: Meaning, scope: Scope) -> dict[str, Declaration | None]:
    """The names that its value depends on, other than functions, each with its declaration."""
    if meaning in scope.reach:
        return scope.reach[meaning]
    found: dict[str, Declaration | None] = {}
    reached = [meaning]
    seen = {meaning}
    for each in reached:
        for part in walk(formula_of(each, frozenset(), scope)):
            if isinstance(part, Unknown):
                found[part.name] = found[part.name.partition("_")[0]] = None
            elif isinstance(part, Reference) and not part.meanings[0].declaration.parameters:
                found.setdefault(part.name, part.meanings[0].declaration)
            reached += [other for other in meanings_in(part) if other not in seen]
            seen.update(meanings_in(part))
    for variable in meaning.declaration.variables:
        found.pop(variable, None)
    scope.reach[meaning] = found
    return found


def depends_on(node: Node, variable: str, scope: Scope) -> bool:
    """Whether a resolved tree may change with a variable, directly or through a declaration."""
    return any(
        part == Variable(variable) or any(variable in reach_of(m, scope) for m in meanings_in(part))
        for part in walk(node)
    )
