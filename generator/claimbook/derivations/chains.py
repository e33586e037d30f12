"""The equations of a formula: each `=` between two sides that are arithmetic on letters."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from claimbook.algebra import Side, Statement, Statements, parse
from claimbook.algebra.statements.context import Strictness
from claimbook.algebra.tree.cursor import shown
from claimbook.algebra.tree.vocabulary import GREEK
from claimbook.derivations.equations import Equation
from claimbook.derivations.expressions import (
    ROUGH,
    Expression,
    Letter,
    Repeated,
    counting,
    is_free,
    parts,
    with_letters,
)
from claimbook.derivations.reading import NotArithmetic, Reader

_LONGEST_FORMULA = 3000
_MOST_TOKENS = 150
_COMMAND = re.compile(r"\\([a-zA-Z]+)")
_NUMERAL = re.compile(r"\d(?<![_\d]\d)(?<!_\{\d)")
"""The first digit of a numeral that is no subscript."""
_WORKING = re.compile(r"\d(?<![_\d]\d)(?<!_\{\d)(?:(?<=[2-9])|(?<=1)\d|(?<=0)\.\d)")
"""The same, of a numeral other than 0 and 1."""
_ARITHMETIC = frozenset(
    r"""frac dfrac tfrac sqrt cdot times div left right big Big bigg Bigg bigl bigr Bigl Bigr boxed
    binom dbinom begin end text textbf mbox mathrm quad qquad implies iff Rightarrow Longrightarrow
    Leftrightarrow rightarrow therefore displaystyle circ angle measuredangle le leq ge geq ne neq
    approx tag label nonumber notag pm dots cdots ldots overline bar hat sum prod limits""".split()  # noqa: SIM905
).union(ROUGH, (letter[1:] for letter in GREEK))
_ANGLE = re.compile(r"(?:\bm\s*)?\\(?:measured)?angle\s*\{?([A-Z]{1,3})\b(?:(?<=\{...)\}|)")
_AS_A_LETTER = re.compile(r"\\Upsilon_\{(\w+)\}")
"""The parser knows no angles, so each is given to it as this letter."""
_RANGE = re.compile(r"\\(?:sum|prod|[lc]?dots)|\.\.\.")
_COUNT = re.compile(r"(?:\{\}|(?<![\w})]))[_^]\{?(\d+)\}?\s*([PC])_(?:\{(\d+)\}|(\d))")
"""`{}_{13}P_5` is read as `P(13,5)`."""
_EQUALS = re.compile(r"_\{[^{}]*\}|:=|=:|(=)")
"""Its group is an `=` that is no definition, and not in a subscript."""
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
    """The chains of a formula, and whether it says nothing besides them."""
    formula = parse(_for_the_parser(latex))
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


def _for_the_parser(latex: str) -> str:
    if "P_" in latex or "C_" in latex:
        latex = _COUNT.sub(r"\2(\1,\3\4)", latex)
    if "angle" in latex:
        latex = _ANGLE.sub(r"\\Upsilon_{\1}", latex)
    return _ARROW.sub(r"\\Rightarrow", latex) if "arrow" in latex else latex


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
    tree = side.tree if len(side.texts) <= _MOST_TOKENS else None
    try:
        return reader.read(tree) if tree else None
    except NotArithmetic:
        return None


def _ends(expression: Expression | None) -> Iterator[str]:
    """The letters that say where its sums start and stop."""
    for part in parts(expression) if expression else ():
        for end in part.operands[1:] if isinstance(part, Repeated) else ():
            yield from (p.name for p in parts(end) if isinstance(p, Letter) and is_free(p))


def _chain(statement: Statement, reader: Reader, words: str) -> EquationChain:
    sides, relations = statement.sides, statement.relations
    read: list[Expression | None] = []
    for at, side in enumerate(sides):
        # A side is worth reading only if it can be set equal to another.
        follows_one = at and relations[at - 1] == "=" and (read[-1] or read[0])
        is_wanted = follows_one or relations[at : at + 1] == ("=",)
        read.append(_read(side, reader) if is_wanted else None)
    if reader.has_ranges and (ends := [name for each in read for name in _ends(each)]):
        counts = {name: Letter(counting(name)) for name in ends}
        read = [each and with_letters(each, counts) for each in read]
    typed = [_as_typed(side) for side in sides]

    def equation(left: int, right: int) -> Equation | None:
        first, second = read[left], read[right]
        return (
            Equation(first, second, f"{typed[left]}={typed[right]}") if first and second else None
        )

    links, written = [], []
    for at, relation in enumerate(relations):
        links.append(equation(at, at + 1) if relation == "=" else None)
        space = " " * relation[-1].isalpha()
        written.append((f"{typed[at]}{relation}{space}{typed[at + 1]}", sides[at + 1].start))
    is_long = len(relations) > 1 and set(relations) == {"="}
    return EquationChain(links, written, equation(0, -1) if is_long else None, words)


def _as_typed(side: Side) -> str:
    latex = side.latex
    return _AS_A_LETTER.sub(r"\\angle \1", latex) if "Upsilon" in latex else latex
