"""A name and its formula."""

from msgspec import Struct
from msgspec.structs import replace

from claimbook.algebra.errors import Undecided
from claimbook.algebra.readings import Question
from claimbook.algebra.statements.chains import read_tree
from claimbook.algebra.tree import statistics
from claimbook.algebra.tree.nodes import (
    Adjacent,
    BigOperator,
    Clause,
    Constant,
    Either,
    FromTo,
    Law,
    Name,
    Negative,
    Node,
    Number,
    Parens,
    Power,
    Root,
    Sum,
    number,
    subscripted,
    walk,
)
from claimbook.algebra.tree.parser import Parser
from claimbook.algebra.tree.shapes import (
    as_application,
    free_names,
    height,
    is_literal,
    is_plain_name,
    mentions,
    unwrapped,
)
from claimbook.algebra.values.kinds import Value
from claimbook.verdict import Declared

_WHICH_MEAN = Question("this may be the mean of data: write samplemean for that", usual=2)
_HEAD_HELP = r"write a name such as \pi, \tilde p, \delta_2, a_n, f(x,y), s^2 or P(A)"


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
    as_a_name: "Declaration | None" = None
    """`P(A)` may be a function of any set A, and also the name of one number."""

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
    r"""Declaring `\sigma^2` or `s^2` declares its root. Other roots may be negative."""
    match node:
        case Power(Name(r"\sigma" | "s") as name, Number("2")):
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
        is_law = body.lstrip().startswith(r"\sim")
        formula = read_tree(body, statistics.law if is_law else Parser.condition)
    except Undecided as problem:
        raise Undecided("body", problem.message) from None
    is_data = is_literal(formula) or (is_law and not free_names(formula))
    return _declaration(Declared(head, body, origin, is_input or is_data), formula)


def bind(head: str, value: Value) -> Declaration:
    """An input that is given as a value, with no formula."""
    return _declaration(Declared(head, "", None, True), Constant(value))


def _declaration(written: Declared, formula: Node) -> Declaration:
    try:
        head = unwrapped(read_tree(written.name, Parser.expression))
    except Undecided as problem:
        raise Undecided("head", f"{problem.message}: {_HEAD_HELP}") from None
    spelling = None if root_of_variance(head) else statistics.compound_name(head)
    if spelling is None:
        return _with_head(written, head, formula)
    whole = Declaration(written, spelling, "", (), (), (), formula, formula, height(formula))
    match as_application(head):
        case (_, (Name() as name,)) if not variable_in(name) or mentions(formula, name.full):
            return replace(_with_head(written, head, formula), as_a_name=whole)
    return whole


def _with_head(written: Declared, head: Node, formula: Node) -> Declaration:
    name, parameters, is_variance = _read_head(head)
    if isinstance(formula, Law) and (parameters or is_variance):
        raise Undecided("head", "a random variable is one letter, with or without a subscript")
    tree = Root(formula, number("2")) if is_variance else formula
    tree = _with_sample_mean(name, tree)
    indices, letters = name.indices, name.subscript
    match indices:
        case (Sum((Name() as index, Number() as step)),) if variable_in(index):
            indices, tree = (index,), _shifted(tree, index, step)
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
            "head", "subscripts and arguments must be letters or values: a_n or a_{n+1}, not a_{2n}"
        )
    variables = tuple(map(variable_in, patterns))
    if any(variables.count(variable) > 1 for variable in variables if variable):
        raise Undecided("head", "a variable is repeated: use cases in the formula instead")
    subscript = "" if is_family else name.subscript
    return Declaration(
        written, name.base, subscript, indices, parameters, variables, formula, tree, height(tree)
    )


def _shifted(formula: Node, index: Name, step: Number) -> Node:
    """What `a_{n+1}=...` makes of `a_n`. A sum of one term gives n the value n-1."""
    before = Sum((index, Negative(step)))
    clause = Clause((FromTo((index.full,), before, before),), (index.full,))
    return BigOperator(formula, clause, "sum")


def _with_sample_mean(name: Name, formula: Node) -> Node:
    r"""`mean` is that of a distribution, but `\bar x` is the usual name for that of the data x."""
    match as_application(formula):
        case (Name("mean"), (Name(letter, ""),) as data) if name.base == rf"\overline{{{letter}}}":
            return Either(_WHICH_MEAN, (formula, Adjacent((Name("samplemean"), Parens(data)))))
    return formula


def _read_head(node: Node) -> tuple[Name, tuple[Node, ...], bool]:
    """The name, its parameters, and whether what is declared is its square."""
    if root := root_of_variance(node):
        return root, (), True
    if application := as_application(node):
        return *application, False
    if not isinstance(node, Name):
        raise Undecided("head", f"this is not a name: {_HEAD_HELP}")
    return node, (), False
