"""A formula that only repeats a declaration is right, even if it has no value: `f(x)=x^2-5`."""

from claimbook.algebra import Declaration, Scope, Statement, Statements, Undecided, declare
from claimbook.verdict import Verdict


def as_restatement(formula: Statements, scope: Scope) -> Verdict | None:
    found = [_restated(statement, scope) for statement in formula.statements]
    if formula.context or None in found:
        return None
    return Verdict("input", used=tuple(each.written for each in found if each), reaches_input=True)


def _restated(statement: Statement, scope: Scope) -> Declaration | None:
    if statement.relations not in (("=",), (":=",)) or statement.moduli:
        return None
    head, body = statement.sides
    if not any(map(scope.declares, head.names[:1])) or head.problem or body.problem:
        return None
    try:
        own = declare(head.latex, body.latex)
    except Undecided:
        return None
    meanings = [each for each in scope.viewpoint.meanings(own.base) if not each.rivals]
    return next((m.declaration for m in meanings if _parts(m.declaration) == _parts(own)), None)


def _parts(declaration: Declaration) -> object:
    return declaration.name, declaration.indices, declaration.parameters, declaration.tree
