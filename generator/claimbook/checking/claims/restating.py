"""A formula that only repeats a declaration is right, even if it has no value: `f(x)=x^2-5`."""

from claimbook.algebra import Declaration, Scope, Statement, Statements, Undecided, declare
from claimbook.verdict import Verdict


def as_restatement(formula: Statements, scope: Scope) -> Verdict | None:
    found = [_restated(statement, scope) for statement in formula.statements]
    if formula.context or None in found:
        return None
    return Verdict("input", used=tuple(each.written for each in found if each), reaches_input=True)


def as_declared(head: str, body: str, scope: Scope) -> Verdict | None:
    """For a column of a table. It may have rivals: two tables may each have a column `x`."""
    found = _same_as(head, body, scope)
    return found and Verdict("input", used=(found[0].written,), reaches_input=True)


def _restated(statement: Statement, scope: Scope) -> Declaration | None:
    if statement.relations not in (("=",), (":=",), (r"\sim",)) or statement.moduli:
        return None
    head, body = statement.sides
    may_be_declared = scope.viewpoint.has_statistics or any(map(scope.declares, head.names[:1]))
    if not may_be_declared or head.problem or body.problem:
        return None
    found = _same_as(head.latex, r"\sim " * (r"\sim" in statement.relations) + body.latex, scope)
    return found[0] if found and not found[1] else None


def _same_as(head: str, body: str, scope: Scope) -> tuple[Declaration, bool] | None:
    """The declaration that says this, and whether it has rivals."""
    try:
        own = declare(head, body)
    except Undecided:
        return None
    own = own.as_a_name or own
    for meaning in scope.viewpoint.meanings(own.base):
        for each in meaning.rivals or (meaning.declaration,):
            if _parts(each) == _parts(own):
                return each, bool(meaning.rivals)
    return None


def _parts(declaration: Declaration) -> object:
    return declaration.name, declaration.indices, declaration.parameters, declaration.tree
