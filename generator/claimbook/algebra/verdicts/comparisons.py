"""The comparisons that a formula and its marks ask for."""

from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from claimbook.algebra.errors import Undecided, ambiguous
from claimbook.algebra.statements.chains import parse, read_side
from claimbook.algebra.statements.context import CONDITION, Context, Strictness
from claimbook.algebra.statements.sides import THOUSANDS, Side, Statement, Statements
from claimbook.algebra.tree.nodes import And, Node, Number, Parens
from claimbook.algebra.tree.parser import Parser
from claimbook.algebra.tree.vocabulary import CONGRUENCES, is_letter
from claimbook.algebra.verdicts.marks import Marks

IS_TRUE = ""
"""The relation of a comparison whose one side is a condition."""
_ORDERS = (frozenset({"<", r"\le"}), frozenset({">", r"\ge"}))
_DISTRIBUTED = frozenset({r"\ne", r"\in", r"\notin"}).union(*_ORDERS)
_MAY_SHARE_BOUNDS = Context(
    r"the bounds may apply to both letters, or to one each: write \quad between two statements",
    Strictness.HEDGED,
)


class Comparison(Struct, frozen=True):
    left: Side
    relation: str
    right: Side
    statement: Statement | None = None
    """The chain that it is a link of; none if a mark added it."""
    modulus: Side | None = None
    context: Context | None = None
    shown: tuple[Side, ...] = ()
    """The parts of the visible formula that it tests."""
    tendency: str = ""
    r"""For an arrow, what the formula says its variable does, such as `x\to0`."""

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.left, self.right

    @property
    def trees(self) -> tuple[Node, Node]:
        return self.left.require(), self.right.require()

    @property
    def latex(self) -> str:
        if self.relation == IS_TRUE:
            return self.left.latex
        latex = _joined(self.left, self.relation, self.right)
        if self.modulus and self.is_modular:
            return rf"{latex}\pmod{{{self.modulus.latex}}}"
        return latex

    @property
    def is_modular(self) -> bool:
        r"""`\pmod` governs the congruences of its chain or, if there are none, its equations."""
        if self.modulus is None or self.relation in CONGRUENCES:
            return self.modulus is not None
        statement = self.statement
        if statement is None or statement.modulus_is_shared:
            return False
        return self.relation in ("=", r"\ne") and CONGRUENCES.isdisjoint(statement.relations)


_SPELLINGS = {
    r"\nequiv": r"\not\equiv",
    r"\nle": r"\not\le",
    r"\nge": r"\not\ge",
    r"\nsubset": r"\not\subset",
}


def _joined(left: Side, relation: str, right: Side) -> str:
    space = " " if relation[0] == "\\" else ""
    return f"{left.latex}{_SPELLINGS.get(relation, relation)}{space}{right.latex}"


def of_formula(formula: Statements) -> list[Comparison]:
    found = []
    for statement in formula.statements:
        for index, (left, right) in enumerate(pairwise(statement.sides)):
            modulus = statement.moduli[index] if statement.moduli else None
            relation = statement.relations[index]
            shown = (left, right, modulus) if modulus else (left, right)
            found.append(
                Comparison(left, relation, right, statement, modulus, formula.context, shown)
            )
    if len(formula.statements) > 1 and found and (arrows := _with_tendency(formula, found)):
        return arrows
    return _shared_bounds(formula) + found if len(found) > 1 else found


def _with_tendency(formula: Statements, found: list[Comparison]) -> list[Comparison]:
    r"""In `f\to1 \text{ as } x\to0`, the last arrow claims nothing and completes the other."""
    last = formula.statements[-1]
    texts = formula.tokens.texts[last.sides[0].places.start : last.sides[-1].places.stop]
    texts = texts[1:-1] if texts[:1] == ["("] and texts[-1] == ")" else texts
    if texts[1:2] != [r"\to"] or not is_letter(texts[0]) or len(last.relations) > 1:
        return []
    others = [each for each in found if each.statement is not last]
    if not others or others[-1].relation != r"\to" or texts[0] not in others[-1].left.names:
        return []
    arrow, tendency = others[-1], formula.latex[last.sides[0].start : last.sides[-1].end]
    if not last.relations:
        tendency = tendency[tendency.index("(") + 1 : tendency.rindex(")")].removesuffix(r"\right")
    context = None if formula.context == CONDITION and not last.relations else formula.context
    shown = (*arrow.shown, *last.sides)
    return [*others[:-1], replace(arrow, context=context, shown=shown, tendency=tendency)]


def _shared_bounds(formula: Statements) -> list[Comparison]:
    """`0<a,b<1` usually bounds both letters on both sides. Only what is written can refute."""
    found = []
    for first, second in pairwise(formula.statements):
        signs = first.relations[-1:] + second.relations[:1]
        if len(signs) < 2 or not any(order.issuperset(signs) for order in _ORDERS):
            continue
        (low, a), (b, high) = first.sides[-2:], second.sides[:2]
        is_pair = a.is_letter and b.is_letter and formula.latex[a.end : b.start].strip() == ","
        if is_pair and not (low.is_letter and high.is_letter):
            context = formula.context or _MAY_SHARE_BOUNDS
            found.append(Comparison(a, signs[1], high, second, None, context))
            found.append(Comparison(low, signs[0], b, second, None, context))
    return found


def of_list(formula: Statements) -> list[Comparison]:
    """`a,b>0`, letter by letter; nothing if the formula is not of that shape."""
    *others, last = formula.statements
    if not others or any(other.relations for other in others) or last.moduli:
        return []
    if len(last.relations) != 1 or last.relations[0] not in _DISTRIBUTED:
        return []
    *letters, bound = formula.sides
    if any(formula.latex[a.end : b.start].strip() != "," for a, b in pairwise(letters)):
        return []
    if not all(side.is_letter for side in letters) or _has_condition(letters, bound):
        return []
    alone = (read_side(side.latex, Parser.side) for side in letters)
    return [
        Comparison(side, last.relations[0], bound, last, None, formula.context, (bound,))
        for side in alone
    ]


def _has_condition(letters: list[Side], bound: Side) -> bool:
    r"""In `a_n, n\ge1` and `n, k<n`, a letter recurs, so what follows the comma is a condition."""
    elsewhere = {*bound.texts, *(text for side in letters for text in side.texts[1:])}
    return any(len(side.texts) == 1 and side.texts[0] in elsewhere for side in letters)


def of_check(latex: str) -> list[Comparison]:
    """A chain is judged link by link; anything else as one condition."""
    formula = parse(latex)
    if (
        formula.is_relation
        and formula.context is None
        and all(s.relations for s in formula.statements)
    ):
        return [replace(each, shown=()) for each in of_formula(formula)]
    side = read_side(latex, _all_of)
    return [Comparison(side, IS_TRUE, side)]


def _all_of(parser: Parser) -> Node:
    return And(parser.elements())


def of_value_marks(formula: Statements | None, marks: Marks) -> list[Comparison]:
    """`{= q}` and `{\\approx q}` compare the last visible side with q."""
    found = []
    for relation, latex in (("=", marks.equals), (r"\approx", marks.approx)):
        if latex is None:
            continue
        if formula is None:
            raise Undecided("no-relation", "there is no visible number to compare with the mark")
        statement = formula.statements[-1]
        visible = statement.sides[-1]
        shown: tuple[Side, ...] = (visible,)
        if not formula.is_relation and len(formula.statements) > 1:
            visible, shown = read_side(formula.latex, _listed), formula.sides
        if statement.relations[-1:] == (r"\approx",):
            relation = r"\approx"
        modulus = statement.moduli[-1] if statement.moduli else None
        if modulus and relation == "=":
            relation = r"\equiv"
        found.append(
            Comparison(
                read_side(latex, Parser.expression), relation, visible, None, modulus, None, shown
            )
        )
    return found


def _listed(parser: Parser) -> Node:
    """Several values under one mark are a tuple."""
    values = parser.elements()
    if any(
        isinstance(a, Number) and isinstance(b, Number) and len(b.digits) == 3
        for a, b in pairwise(values)
    ):
        raise ambiguous(THOUSANDS)
    return Parens(values)
