"""What to tell an author about a claim, and what to do next."""

from claimbook.checking.borrowing import unreadable_lenders
from claimbook.checking.claims.judging import Outcome
from claimbook.checking.claims.scopes import Scopes
from claimbook.checking.problem import Problem
from claimbook.model.claim import Claim
from claimbook.model.source import Position, Scalar
from claimbook.model.text import Mark

_MARK_IT = (
    "add {= ...} with the expression that it is the value of, or {label} if it is only a name"
)
_LAST_RESORT = "if it can't be recomputed, say why with {skip ...}"


def refuted(claim: Claim, outcome: Outcome, at: Scalar, *, worked: bool) -> Problem:
    if claim.false_on_purpose:
        message = claim.reason or "it is marked {false}, but it is true"
        return Problem(
            claim.position, message, claim.text, "correct the formula, or remove the mark"
        )
    false = next((link for link in claim.links if link.holds is False), None)
    message = f"{false.latex if false else claim.text} is false"
    if claim.computed and outcome.written:
        message += f": written {outcome.written}, computed {claim.computed}"
    if claim.reason:
        message += f" ({claim.reason})"
    hint = "correct it, or write ? in its place and run `claimbook fix`"
    if not worked:
        hint = (
            "correct it; if it is false on purpose add {false}, and in modular arithmetic {mod n}"
        )
    return Problem(_place_of_fault(claim, outcome, at), message, claim.text, hint)


def _place_of_fault(claim: Claim, outcome: Outcome, at: Scalar) -> Position:
    """In a formula of several lines, the line with the wrong value."""
    start = at.value.find(claim.text, claim.start)
    lines = claim.text.split("\n")[: outcome.lines_down]
    if not lines or start < 0:
        return claim.position
    return at.position(start + sum(len(line) + 1 for line in lines))


def unchecked(claim: Claim, outcome: Outcome, marks: tuple[Mark, ...], scopes: Scopes) -> Problem:
    how = "only partly checked" if claim.status == "partial" else "not checked"
    message = f"{claim.text} is {how}: {claim.reason}"
    return Problem(claim.position, message, claim.text, _next_step(claim, outcome, marks, scopes))


def _next_step(claim: Claim, outcome: Outcome, marks: tuple[Mark, ...], scopes: Scopes) -> str:
    if any(outcome.answers):
        return "run `claimbook fix` to fill it in"
    obstacle = outcome.obstacle
    if obstacle and obstacle.kind == "no-relation":
        return _MARK_IT
    if not obstacle or obstacle.kind != "unknown-name":
        return f"rewrite it, or say what it means with {{= ...}} or {{check ...}}; {_LAST_RESORT}"
    for name in obstacle.names:
        if definers := [item.id for item in scopes.definers.get(name, ()) if item.id != claim.item]:
            return f"{name} is defined in {' and in '.join(definers[:3])}: cite it in facts"
    item = scopes.library.items.get(claim.item)
    if item and (broken := unreadable_lenders(item, scopes.library)):
        return f"it may be defined in {broken[0]}, which can't be read"
    if marks:
        return "declare the name under `inputs` or `defines`, or give it a range with {for ...}"
    return "declare the name under `inputs` or `defines`, or add {= ...} or {for ...}"


def untied(claim: Claim) -> Problem:
    message = f"{claim.text} holds, but as arithmetic only: it reaches none of the inputs"
    hint = "start the chain with the quantity that it computes, or add {= ...}"
    return Problem(claim.position, message, claim.text, hint)


def unaccounted(position: Position, typed: str) -> Problem:
    hint = f"check it with [{typed}]{{= ...}}, or write [{typed}]{{label}} if it is only a name"
    return Problem(position, f"nothing accounts for the number {typed}", typed, hint)
