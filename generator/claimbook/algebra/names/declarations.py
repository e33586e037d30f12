"""A name and its formula."""

from msgspec import Struct

from claimbook.algebra.errors import Undecided
from claimbook.algebra.statements.chains import read_tree
from claimbook.algebra.tree.nodes import (
    Constant,
    Name,
    Node,
    Number,
    Power,
    Root,
    number,
    subscripted,
    walk,
)
from claimbook.algebra.tree.parser import Parser
from claimbook.algebra.tree.shapes import (
    as_application,
    height,
    is_literal,
    is_plain_name,
    mentions,
    unwrapped,
)
from claimbook.algebra.values.kinds import Value
from claimbook.verdict import Declared

_HEAD_HELP = r"write a name such as \pi, \tilde p, \delta_2, a_n or f(x,y)"


class Declaration(Struct, frozen=True, eq=False):
    written: Declared
    base: str
    """Its name without a subscript."""
    subscript: str
    """One that is part of the name, as in `a_0`."""
    indices: tuple[Node, ...]
    """The subscripts of a family, as in `a_n`. Each is a variable, or a value to match."""
    parameters: tuple[Node, ...]
    """The same for the arguments of a function."""
    variables: tuple[str, ...]
    """For each index and parameter, its name; nothing for a value to match."""
    formula: Node
    """Its body, as it was written."""
    tree: Node
    r"""What its name stands for: the formula or, for a declared `\sigma^2`, the root of that."""
    height: int

    @property
    def name(self) -> str:
        """In one spelling, however it was typed."""
        return subscripted(self.base, self.subscript)

    @property
    def key(self) -> str:
        """Two declarations with one key give one name two meanings."""
        fixed = not all(map(variable_in, self.parameters))
        name = subscripted(self.base, self.subscript or _pattern(self.indices))
        return f"{name}({_pattern(self.parameters)})" if fixed else name

    @property
    def is_plain(self) -> bool:
        """It is used with no subscript."""
        return not (self.subscript or self.indices)


def variable_in(pattern: Node) -> str:
    """The name of a parameter; nothing for a value to match, such as `0` or a state's word."""
    if isinstance(pattern, Name) and is_plain_name(pattern):
        return pattern.full if len(pattern.base) == 1 or not pattern.base.isalpha() else ""
    return ""


def root_of_variance(node: Node) -> Name | None:
    r"""Declaring `\sigma^2` declares its root. Other letters may stand for a negative one."""
    match node:
        case Power(Name(r"\sigma") as name, Number("2")):
            return name
    return None


def _pattern(patterns: tuple[Node, ...]) -> str:
    return ",".join("#" if variable_in(part) else _spelling(unwrapped(part)) for part in patterns)


def _spelling(node: Node) -> str:
    return node.full if isinstance(node, Name) else repr(node)


def declare(
    head: str, body: str, *, is_input: bool = False, origin: str | None = None
) -> Declaration:
    """Raises `Undecided`, of kind `head` or `body`, if that part can't be read.

    A body that is only a literal makes an input, wherever it is declared.
    """
    try:
        formula = read_tree(body, Parser.condition)
    except Undecided as problem:
        raise Undecided("body", problem.message) from None
    return _declaration(Declared(head, body, origin, is_input or is_literal(formula)), formula)


def bind(head: str, value: Value) -> Declaration:
    """An input that is given as a value, with no formula."""
    return _declaration(Declared(head, "", None, True), Constant(value))


def _declaration(written: Declared, formula: Node) -> Declaration:
    name, parameters, is_variance = _read_head(written.name)
    tree = Root(formula, number("2")) if is_variance else formula
    indices, letters = name.indices, name.subscript
    if len(letters) == 2 and letters.isalpha() and all(mentions(formula, c) for c in letters):
        indices = tuple(map(Name, letters))
    in_subscript = filter(None, (variable_in(part) for index in indices for part in walk(index)))
    is_family = any(mentions(formula, variable) for variable in in_subscript) or (
        len(indices) > 1 and any(map(variable_in, indices))
    )
    indices = indices if is_family else ()
    patterns = indices + parameters
    if not all(isinstance(part, Name) or is_literal(part) for part in map(unwrapped, patterns)):
        raise Undecided(
            "head", "subscripts and arguments must be letters or values: a_n, not a_{n+1}"
        )
    variables = tuple(map(variable_in, patterns))
    if any(variables.count(variable) > 1 for variable in variables if variable):
        raise Undecided("head", "a variable is repeated: use cases in the formula instead")
    subscript = "" if is_family else name.subscript
    return Declaration(
        written, name.base, subscript, indices, parameters, variables, formula, tree, height(tree)
    )


def _read_head(head: str) -> tuple[Name, tuple[Node, ...], bool]:
    """The name, its parameters, and whether what is declared is its square."""
    try:
        node = unwrapped(read_tree(head, Parser.expression))
    except Undecided as problem:
        raise Undecided("head", f"{problem.message}: {_HEAD_HELP}") from None
    if root := root_of_variance(node):
        return root, (), True
    if application := as_application(node):
        return *application, False
    if not isinstance(node, Name):
        raise Undecided("head", f"this is not a name: {_HEAD_HELP}")
    return node, (), False
