"""The equations of a formula: each `=` between two sides that are arithmetic on letters."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from claimbook.algebra import Side, Statement, Statements, parse
from claimbook.algebra.statements.context import Strictness
from claimbook.algebra.tree.cursor import shown
from claimbook.algebra.tree.vocabulary import GREEK
from claimbook.derivations.expressions import (
    IMAGINARY,
    ROUGH,
    Applied,
    Digits,
    Expression,
    Letter,
    Operation,
    Repeated,
    counting,
    is_free,
    parts,
    terms,
    with_letters,
)
from claimbook.derivations.reading import NotArithmetic, Reader

_LONGEST_FORMULA = 3000
_MOST_PARTS = 150
_COMMAND = re.compile(r"\\([a-zA-Z]+)")
_NUMERAL = re.compile(r"(?<![_\d])(?<!_\{)\d")
_WORKING = re.compile(r"(?<![_\d])(?<!_\{)(?:[2-9]|1\d|0\.\d)")
_ARITHMETIC = frozenset(
    r"""frac dfrac tfrac sqrt cdot times div left right big Big bigg Bigg bigl bigr Bigl Bigr boxed
    binom dbinom begin end text textbf mbox mathrm quad qquad implies iff Rightarrow Longrightarrow
    Leftrightarrow rightarrow therefore displaystyle circ angle measuredangle le leq ge geq ne neq
    approx tag label nonumber notag pm dots cdots ldots overline bar hat sum prod limits""".split()  # noqa: SIM905
).union(ROUGH, (letter[1:] for letter in GREEK))
_ANGLE = re.compile(r"(?:\bm\s*)?\\(?:measured)?angle\s*\{?([A-Z]{1,3})\b(?:(?<=\{...)\}|)")
_AS_A_LETTER = re.compile(r"\\Upsilon_\{(\w+)\}")
"""The parser knows no angles, so each is given to it as this letter."""
_RESTRICTS = {"/": 1, "root": 0, "ln": 0, "log": 0}
_RANGE = re.compile(r"\\(?:sum|prod|[lc]?dots)|\.\.\.")
_COUNT = re.compile(r"(?:\{\}|(?<![\w})]))[_^]\{?(\d+)\}?\s*([PC])_(?:\{(\d+)\}|(\d))")
"""`{}_{13}P_5` is read as `P(13,5)`."""
_EQUALS = re.compile(r"_\{[^{}]*\}|:=|=:|(=)")
_NO_NUMBER = re.compile(r"\\\{|\)'|=\s*[(\[][^()\[\],]*,[^()\[\]]*[)\]]\W*\Z")
"""A set, a derivative, or a pair after the sign."""
_ARROW = re.compile(r"\\rightarrow(?![a-z])")


def may_have_equations(latex: str) -> bool:
    """Most formulas of a library have no numeral, or a sign that is no arithmetic."""
    if "=" not in latex or len(latex) > _LONGEST_FORMULA or not _NUMERAL.search(latex):
        return False
    if not _ARITHMETIC.issuperset(_COMMAND.findall(latex)):
        return False
    signs = sum(map(bool, _EQUALS.findall(latex)))
    return signs > 1 or (signs == 1 and not _NO_NUMBER.search(latex))


def computes(latex: str) -> bool:
    """Equations with only 0, 1 and lone letters are laws and definitions, and no working."""
    return _WORKING.search(latex) is not None and may_have_equations(latex)


class Equation:
    def __init__(self, left: Expression, right: Expression, latex: str = "") -> None:
        self.left, self.right, self.latex = left, right, latex
        self.sides = left, right
        self.is_conditional = False
        """Its formula has an inequality too, as in `g(x)=x^2, x>0`."""
        self.terms = terms(left), terms(right)

    @cached_property
    def parts(self) -> list[Expression]:
        return [*parts(self.left), *parts(self.right)]

    @cached_property
    def letters(self) -> tuple[str, ...]:
        names = (each.name for each in self.parts if isinstance(each, Letter) and is_free(each))
        return tuple(dict.fromkeys(names))

    @cached_property
    def functions(self) -> frozenset[str]:
        return frozenset(each.name for each in self.parts if isinstance(each, Applied))

    @property
    def is_complex(self) -> bool:
        return Letter(IMAGINARY) in self.parts

    @cached_property
    def has_range(self) -> bool:
        return any(isinstance(each, Repeated) for each in self.parts)

    @cached_property
    def lone_letters(self) -> set[str]:
        """Nothing can cancel a letter that occurs only once."""
        names = [each.name for each in self.parts if isinstance(each, Letter)]
        return {name for name in self.letters if names.count(name) == 1}

    @cached_property
    def numerals(self) -> list[Digits]:
        return [each for each in self.parts if isinstance(each, Digits)]

    @cached_property
    def largest(self) -> float:
        """Of its numerals. A decimal counts as its digits do."""
        return max((int(each.digits.replace(".", "")) for each in self.numerals), default=0)

    @cached_property
    def restrictions(self) -> set[Expression]:
        """What it divides by, or takes a root or a logarithm of, where that has a letter."""
        operations = (each for each in self.parts if isinstance(each, Operation))
        found = (
            each.operands[_RESTRICTS[each.name]] for each in operations if each.name in _RESTRICTS
        )
        return {each for each in found if any(isinstance(part, Letter) for part in parts(each))}

    @cached_property
    def shape(self) -> frozenset[object]:
        """What is left without numerals, signs and the order of terms and factors."""
        return frozenset(map(_shape, self.sides))

    @cached_property
    def setting(self) -> tuple[str, Expression] | None:
        """For `x=2y+1`, the letter and what it is set to."""
        for name, other in (self.sides, self.sides[::-1]):
            if isinstance(name, Letter) and name.name in self.letters and name not in parts(other):
                return name.name, other
        return None

    @cached_property
    def is_solved(self) -> bool:
        """It gives a letter a number."""
        return bool(self.setting) and len(self.letters) == 1 and not self.functions


def _shape(expression: Expression) -> object:
    if not isinstance(expression, Operation):
        return expression.name if isinstance(expression, Letter) else "#"
    inside = [*map(_shape, expression.operands)]
    if expression.name == "-":
        return inside[0]
    if expression.name in ("+", "*"):
        inside = sorted((each for each in inside if expression.name + str(each) != "*#"), key=str)
    return inside[0] if len(inside) == 1 and expression.name == "*" else (expression.name, *inside)


class EquationChain(NamedTuple):
    """Sides with relation signs between them."""

    links: list[Equation | None]
    """None for a link that is no `=`, or that can't be read."""
    written: list[tuple[str, int]]
    """The LaTeX of each link, and where its right side starts."""
    ends: Equation | None
    """Its first side and its last, if it has several links and all are `=`."""
    words: str
    """The words and signs between it and the chain before it."""


def chains_of(latex: str, functions: frozenset[str]) -> tuple[list[EquationChain], bool]:
    """They come with whether the formula says nothing else."""
    latex = _COUNT.sub(r"\2(\1,\3\4)", latex)
    formula = parse(_ARROW.sub(r"\\Rightarrow", _ANGLE.sub(r"\\Upsilon_{\1}", latex)))
    if formula.context and formula.context.strictness > Strictness.HEDGED:
        return [], False
    reader, end, chains = Reader(functions, has_ranges=bool(_RANGE.search(latex))), 0, []
    for statement in _joined(formula):
        sides = statement.sides
        words = " ".join(map(shown, formula.tokens.texts[end : sides[0].places.start]))
        end = sides[-1].places.stop
        if statement.relations and not statement.moduli:
            chains.append(_chain(statement, reader, words))
    if any("=" not in statement.relations for statement in formula.statements):
        for equation in filter(None, (link for chain in chains for link in chain.links)):
            equation.is_conditional = True
    is_whole = len(chains) == len(formula.statements)
    return chains, is_whole and not any(side.passed_over for side in formula.sides)


def _joined(formula: Statements) -> Iterator[Statement]:
    """A row that starts with `=` goes on with the row before it."""
    last: Statement | None = None
    for statement in formula.statements:
        if last and statement.relations and not statement.sides[0].texts:
            sides, relations = (
                last.sides + statement.sides[1:],
                last.relations + statement.relations,
            )
            last = Statement(sides, relations, last.moduli or statement.moduli)
        else:
            yield from (last,) if last else ()
            last = statement
    yield from (last,) if last else ()


def _read(side: Side, reader: Reader) -> Expression | None:
    if len(side.texts) == 1 and side.is_simple and (lone := reader.lone(side.texts[0])):
        return lone
    try:
        return reader.read(side.tree) if side.tree and len(side.texts) <= _MOST_PARTS else None
    except NotArithmetic:
        return None


def _ends(expression: Expression | None) -> Iterator[str]:
    """The letters that say where its sums start and stop."""
    for part in parts(expression) if expression else ():
        for end in part.operands[1:] if isinstance(part, Repeated) else ():
            yield from (p.name for p in parts(end) if isinstance(p, Letter) and is_free(p))


def _chain(statement: Statement, reader: Reader, words: str) -> EquationChain:
    sides, relations = statement.sides, statement.relations
    read: dict[Side, Expression | None] = dict.fromkeys(sides)
    for at, side in enumerate(sides):
        # A side is worth reading only if it can be set equal to another.
        follows_one = at and relations[at - 1] == "=" and (read[sides[at - 1]] or read[sides[0]])
        if follows_one or relations[at : at + 1] == ("=",):
            read[side] = _read(side, reader)
    if reader.has_ranges:
        counts = {name: Letter(counting(name)) for each in read.values() for name in _ends(each)}
        read = {side: each and with_letters(each, counts) for side, each in read.items()}

    def equation(left: Side, right: Side) -> Equation | None:
        first, second = read[left], read[right]
        return Equation(first, second, _latex(left, "=", right)) if first and second else None

    pairs = list(zip(relations, pairwise(sides), strict=True))
    is_long = len(relations) > 1 and set(relations) == {"="}
    return EquationChain(
        [equation(*pair) if relation == "=" else None for relation, pair in pairs],
        [(_latex(left, relation, right), right.start) for relation, (left, right) in pairs],
        equation(sides[0], sides[-1]) if is_long else None,
        words,
    )


def _latex(left: Side, relation: str, right: Side) -> str:
    space = " " * relation[-1].isalpha()
    return _AS_A_LETTER.sub(r"\\angle \1", f"{left.latex}{relation}{space}{right.latex}")
