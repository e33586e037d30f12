"""Which unmarked formulas are claims."""

from functools import lru_cache
from itertools import pairwise
from typing import Literal

from claimbook.algebra import Reading, Scope, Side, has_numeral, judge, may_be_relation, parse

Role = Literal["claim", "labels", "nothing"]
"""`labels` are states and nothing else: whether they need a mark depends on the words before."""


def role_of(latex: str, scope: Scope, *, accounted: bool) -> tuple[Role, Reading | None]:
    """`accounted`: the formula stands in a worked item, outside its facts."""
    if not (may_be_relation(latex) or (accounted and (has_numeral(latex) or "?" in latex))):
        return "nothing", None
    reading = parse(latex)
    if reading.is_relation:
        return "claim" if _relation_claims(reading, scope, accounted) else "nothing", reading
    return _role_of_value(reading, scope) if accounted else "nothing", reading


def _relation_claims(reading: Reading, scope: Scope, accounted: bool) -> bool:
    if not all(side.texts for side in reading.sides) and not reading.has_numeral:
        return False  # a sign that is mentioned, not used
    if not (reading.has_numeral or all(_known(side.names, scope) for side in reading.sides)):
        return False
    return any(
        _link_claims(left, relation, right, scope, accounted)
        for statement in reading.statements
        for relation, (left, right) in zip(
            statement.relations, pairwise(statement.sides), strict=True
        )
    )


def _link_claims(left: Side, relation: str, right: Side, scope: Scope, accounted: bool) -> bool:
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


def _role_of_value(reading: Reading, scope: Scope) -> Role:
    sides = [side for side in reading.sides if not _is_set_of_states(side, scope)]
    if sides and all(map(scope.is_state, sides)):
        return "labels"
    return "claim" if any(_is_loose_number(side, scope) for side in sides) else "nothing"


def _is_loose_number(side: Side, scope: Scope) -> bool:
    if side.is_function_of_numbers:
        return not all(map(scope.declares, side.names))
    only_constants = all(n in scope.constants and not scope.frame.meanings(n) for n in side.names)
    return side.is_placeholder or (side.has_numeral and only_constants)


def _is_set_of_states(side: Side, scope: Scope) -> bool:
    return side.tree is not None and side.tree.kind == "set" and scope.is_state(side)


def _known(names: tuple[str, ...], scope: Scope) -> bool:
    return all(name in scope.constants or scope.declares(name) for name in names)
