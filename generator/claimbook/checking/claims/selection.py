"""Which unmarked formulas are claims."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from claimbook.algebra import Scope, Side, Statements, judge, may_be_relation, parse, untested
from claimbook.algebra.tree.nodes import SetOf

Role = Literal["claim", "labels", "numerals", "nothing"]
"""`labels` are states and nothing else: whether they need a mark depends on the words before.
`numerals` is no claim, but has numerals that a worked item must account for."""


def role_of(latex: str, scope: Scope, *, accounted: bool) -> tuple[Role, Statements | None]:
    """`accounted` says that it stands in a worked item, where every numeral must be checked."""
    if not (accounted or may_be_relation(latex)):
        return "nothing", None
    formula = parse(latex)
    if formula.is_relation and _relation_claims(formula, scope, accounted):
        return "claim", formula
    if not accounted:
        return "nothing", formula
    is_value = not formula.is_relation and (formula.has_numeral or "?" in latex)
    if is_value and (role := _role_of_value(formula, scope)):
        return role, formula
    # Nothing need account for the numbers of `2<3`: any slip that made it false would be found.
    evident = [
        side for each in formula.statements if _are_integers(each.sides) for side in each.sides
    ]
    return "numerals" if untested(formula, evident, scope) else "nothing", formula


def _are_integers(sides: tuple[Side, ...]) -> bool:
    return len(sides) > 1 and all(side.is_integer for side in sides)


def _relation_claims(formula: Statements, scope: Scope, accounted: bool) -> bool:
    if not all(side.texts for side in formula.sides) and not formula.has_numeral:
        return False  # a sign that is mentioned, not used
    if not (formula.has_numeral or all(_known(side.names, scope) for side in formula.sides)):
        return False
    if any(_equates_numbers(each.sides, each.relations) for each in formula.statements):
        return True
    return any(
        _link_claims(left, relation, right, scope, accounted)
        for statement in formula.statements
        for relation, (left, right) in zip(
            statement.relations, pairwise(statement.sides), strict=True
        )
    )


def _equates_numbers(sides: tuple[Side, ...], relations: Sequence[str]) -> bool:
    """`3+4=x=8` says that 3+4 is 8, whatever x is. `0=x=1` only states a contradiction."""
    if len(sides) < 3 or set(relations) != {"="}:
        return False
    numbers = [side for side in sides if side.has_numeral and not side.names and side.tree]
    return len(numbers) > 1 and not all(side.is_integer for side in numbers)


def _link_claims(left: Side, relation: str, right: Side, scope: Scope, accounted: bool) -> bool:
    """Definitions, true comparisons of integers, and conditions such as `x>0` claim nothing."""
    if not (accounted or may_be_relation(relation)):
        return False
    if relation == ":=" and not all(map(scope.declares, left.names)):
        return False
    if left.is_integer and right.is_integer and relation != ":=":
        return not _holds(" ".join([*left.texts, relation, *right.texts]))
    for letter, other in ((left, right), (right, left)):
        if _is_undeclared_letter(letter, scope):
            if _is_undeclared_letter(other, scope):
                return False
            if not other.names:
                return (
                    accounted
                    and relation in ("=", r"\approx")
                    and not _is_set_of_states(other, scope)
                )
    return True


@lru_cache(maxsize=4096)
def _holds(comparison: str) -> bool:
    return judge(parse(comparison), Scope()).status == "confirmed"


def _is_undeclared_letter(side: Side, scope: Scope) -> bool:
    return side.is_letter and not _known(side.names, scope)


def _role_of_value(formula: Statements, scope: Scope) -> Role | None:
    sides = [side for side in formula.sides if not _is_set_of_states(side, scope)]
    if sides and all(map(scope.is_state, sides)):
        return "labels"
    return "claim" if any(_is_loose_number(side, scope) for side in sides) else None


def _is_loose_number(side: Side, scope: Scope) -> bool:
    if side.is_function_of_numbers:
        return not all(map(scope.declares, side.names))
    only_constants = all(map(scope.is_constant, side.names))
    return side.is_placeholder or (side.has_numeral and only_constants)


def _is_set_of_states(side: Side, scope: Scope) -> bool:
    return isinstance(side.tree, SetOf) and scope.is_state(side)


def _known(names: tuple[str, ...], scope: Scope) -> bool:
    return all(map(scope.knows, names))
