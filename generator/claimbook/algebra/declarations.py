"""A name and its formula."""

from msgspec import Struct

from claimbook.algebra.errors import Undecided
from claimbook.algebra.syntax import tree
from claimbook.algebra.syntax.parser import Parser
from claimbook.algebra.syntax.statements import read_tree
from claimbook.algebra.syntax.tree import NAMES, Node, full_name, subscripted
from claimbook.algebra.values import Value

VARIANCE = "variance"
"""The tag of the root that a declaration of a variance is put under."""
_HEAD_HELP = r"write a name such as \pi, \tilde p, \delta_2, a_n or f(x,y)"


class Declaration(Struct, frozen=True, eq=False):
    head: str
    body: str
    """Both as they were written."""
    origin: str | None
    """The caller's label for where it comes from."""
    is_input: bool
    base: str
    """Its name without a subscript."""
    tag: str
    """A subscript that is part of the name, as in `a_0`."""
    indices: tuple[Node, ...]
    """The subscripts of a family, as in `a_n`. Each is a variable, or a value to match."""
    parameters: tuple[Node, ...]
    """The same for the arguments of a function."""
    variables: tuple[str, ...]
    """For each index and parameter, its name; nothing for a value to match."""
    tree: Node
    height: int

    @property
    def name(self) -> str:
        """In one spelling, however it was typed."""
        return subscripted(self.base, self.tag)

    @property
    def key(self) -> str:
        """Two declarations with one key give one name two meanings."""
        fixed = not all(map(is_variable, self.parameters))
        name = subscripted(self.base, self.tag or _pattern(self.indices))
        return f"{name}({_pattern(self.parameters)})" if fixed else name

    @property
    def is_literal(self) -> bool:
        return self.tree.kind == "value" or tree.is_literal(self.formula)

    @property
    def formula(self) -> Node:
        """The tree of its body as it was written."""
        return (
            self.tree.args[0]
            if self.tree.tag == VARIANCE and self.tree.kind == "operator"
            else self.tree
        )

    @property
    def names(self) -> tuple[str, ...]:
        """The free names of its body."""
        return tuple(tree.free_names(self.tree, frozenset(self.variables)))


def is_variable(pattern: Node) -> bool:
    return pattern.kind == "name" and (len(pattern.text) == 1 or not pattern.text.isalpha())


def is_variance(node: Node) -> bool:
    r"""Declaring `\sigma^2` declares its root. Other letters may stand for a negative one."""
    if node.kind != "power":
        return False
    base, exponent = node.args
    return (base.kind, base.text, exponent.kind, exponent.text) == (
        "name",
        r"\sigma",
        "number",
        "2",
    )


def _pattern(patterns: tuple[Node, ...]) -> str:
    return ",".join("#" if is_variable(part) else _spelling(part) for part in patterns)


def _spelling(node: Node) -> str:
    return node.text + "".join(f"{node.kind[0]}[{_spelling(part)}]" for part in node.args)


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
    return _declaration(head, body, formula, is_input or tree.is_literal(formula), origin)


def bind(head: str, value: Value) -> Declaration:
    """An input that is given as a value, with no formula."""
    return _declaration(head, "", tree.constant(value), True, None)


def _declaration(
    head: str, body: str, formula: Node, is_input: bool, origin: str | None
) -> Declaration:
    name, parameters = _read_head(head)
    if is_variance(name):
        name, formula = name.args[0], Node("operator", (formula, name.args[1]), "root", VARIANCE)
    if (
        len(name.tag) == 2
        and name.tag.isalpha()
        and all(tree.mentions(formula, c) for c in name.tag)
    ):
        name = Node("name", tuple(Node("name", (), letter) for letter in name.tag), name.text)
    is_family = any(
        tree.mentions(formula, part.text)
        for index in name.args
        for part in tree.walk(index)
        if is_variable(part)
    ) or (len(name.args) > 1 and any(map(is_variable, name.args)))
    indices = name.args if is_family else ()
    patterns = indices + parameters
    if not all(part.kind in NAMES or tree.is_literal(part) for part in map(_bare, patterns)):
        raise Undecided(
            "head", "subscripts and arguments must be letters or values: a_n, not a_{n+1}"
        )
    variables = tuple(full_name(part) if is_variable(part) else "" for part in patterns)
    if any(variables.count(variable) > 1 for variable in variables if variable):
        raise Undecided("head", "a variable is repeated: use cases in the formula instead")
    tag = "" if is_family else name.tag
    height = tree.height(formula)
    return Declaration(
        head,
        body,
        origin,
        is_input,
        name.text,
        tag,
        indices,
        parameters,
        variables,
        formula,
        height,
    )


def _bare(pattern: Node) -> Node:
    return pattern.args[0] if pattern.kind == "product" and len(pattern.args) == 1 else pattern


def _read_head(head: str) -> tuple[Node, tuple[Node, ...]]:
    try:
        node = read_tree(head, Parser.expression)
    except Undecided as problem:
        raise Undecided("head", f"{problem.message}: {_HEAD_HELP}") from None
    name, *rest = node.args if node.kind == "product" else (node,)
    if is_variance(node):
        return node, ()
    if name.kind not in NAMES or [part.kind for part in rest] not in ([], ["paren"]):
        raise Undecided("head", f"this is not a name: {_HEAD_HELP}")
    return name, rest[0].args if rest else ()
