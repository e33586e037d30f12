"""What to tell an author about a claim, and what to do next.

No hint leads to a check that tests less of what the reader sees.
"""

from textwrap import shorten

from claimbook.checking.borrowing import unreadable_lenders
from claimbook.checking.claims.scopes import Scopes
from claimbook.checking.problem import Problem
from claimbook.model.claim import Claim
from claimbook.model.source import Position, Scalar
from claimbook.model.text import Mark
from claimbook.verdict import Link

_MARK_IT = "add {= ...} with the expression that it is the value of"
_LONGEST_QUOTE = 160


def _quoted(latex: str) -> str:
    """The formula on one line. A finding gives its place, so a long one can lose its middle."""
    line = " ".join(latex.split())
    half = _LONGEST_QUOTE // 2
    return line if len(line) <= _LONGEST_QUOTE else f"{line[:half]} [...] {line[-half:]}"


def _difference(link: Link | None) -> str:
    if link is None or not (link.computed and link.written):
        return ""
    return f": written {_quoted(link.written)}, computed {link.computed}{link.in_decimals}"


def false(claim: Claim, at: Scalar, *, marked: bool, worked: bool) -> Problem:
    """For a refuted claim, or a suspect one."""
    if claim.false_on_purpose:
        message = claim.reason or "it is marked {false}, but it is true"
        return Problem(
            claim.position, message, claim.text, "correct the formula, or remove the mark"
        )
    link = next((link for link in claim.links if link.status == claim.status), None)
    verdict = "is false" if claim.status == "refuted" else "is probably a slip"
    message = f"{_quoted(link.latex if link else claim.text)} {verdict}{_difference(link)}"
    if claim.reason:
        message += f" ({shorten(claim.reason, 4 * _LONGEST_QUOTE)})"
    hint = "correct it, or write ? in its place and run `claimbook fix`"
    if link and link.computed is None and claim.status == "suspect":
        hint = "correct it; if it is meant as it stands, add {skip ...} with the reason"
    elif not worked and claim.status == "refuted":
        hint = (
            "correct it; if it is false on purpose add {false}, and in modular arithmetic {mod n}"
        )
    place = _place_of_fault(claim, link, at)
    return Problem(place, message, claim.text, hint, is_grave=marked or worked)


def _place_of_fault(claim: Claim, link: Link | None, at: Scalar) -> Position:
    """In a formula of several lines, the line with the wrong value."""
    start = at.value.find(claim.text, claim.start)
    line = claim.text.rfind("\n", 0, link.offset) + 1 if link and link.offset else 0
    return at.position(start + line) if line and start >= 0 else claim.position


def rounded(claim: Claim) -> Problem:
    link = next((link for link in claim.links if link.status == "rounded"), None)
    quote = _quoted(link.latex if link else claim.text)
    message = f"{quote} holds only at the digits shown{_difference(link)}"
    return Problem(claim.position, message, claim.text, r"write \approx in place of =")


def unchecked(claim: Claim, marks: tuple[Mark, ...], scopes: Scopes) -> Problem:
    how = "only partly checked" if claim.status == "partial" else "not checked"
    message = f"{_quoted(claim.text)} is {how}: {claim.reason}"
    return Problem(claim.position, message, claim.text, _next_step(claim, marks, scopes))


def _next_step(claim: Claim, marks: tuple[Mark, ...], scopes: Scopes) -> str:
    if any(claim.answers):
        return "run `claimbook fix` to fill it in"
    if claim.obstacle == "no-relation":
        return _MARK_IT + (", or {label} if it is only a name" if claim.text.isdigit() else "")
    if claim.obstacle == "head":
        return "write it as in $n=1{,}000${let} or $f(x)=x^2${let}, and declare each name once"
    if claim.obstacle in ("unreadable", "unsupported", "limit"):
        return "write it in a form that is supported; if there is none, say why with {skip ...}"
    if claim.obstacle != "unknown-name":
        return "rewrite it, so that it has one meaning and a value"
    for name in claim.missing:
        if definers := [item.id for item in scopes.definers.get(name, ()) if item.id != claim.item]:
            return f"{name} is defined in {' and in '.join(definers[:3])}: cite it in facts"
    item = scopes.library.items.get(claim.item)
    if item and (broken := unreadable_lenders(item, scopes.library)):
        return f"it may be defined in {broken[0]}, which can't be read"
    if marks:
        return "declare the name under `inputs` or `defines`, or give it a range with {for ...}"
    return "declare the name with {let} or under `inputs`, or add {= ...} or {for ...}"


def untied(claim: Claim) -> Problem:
    message = f"{_quoted(claim.text)} holds, but as arithmetic only: it reaches none of the inputs"
    hint = "start the chain with the quantity that it computes, or add {= ...}"
    return Problem(claim.position, message, claim.text, hint)


def unaccounted(position: Position, typed: str, *, is_formula: bool) -> Problem:
    if is_formula:
        message = f"nothing accounts for the numbers in {_quoted(typed)}"
        return Problem(position, message, typed, f"write them as declared names, or {_MARK_IT}")
    hint = f"check it with [{typed}]{{= ...}}, or write [{typed}]{{label}} if it is only a name"
    return Problem(position, f"nothing accounts for the number {typed}", typed, hint)


def untested(claim: Claim, at: Scalar) -> Problem:
    numeral, *others = claim.untested
    start = at.value.find(claim.text, claim.start)
    is_in_place = start >= 0 and claim.text.startswith(numeral.text, numeral.offset)
    position = at.position(start + numeral.offset) if is_in_place else claim.position
    listed = _quoted(", ".join(dict.fromkeys(each.text for each in claim.untested)))
    message = f"nothing tests the number{'s' * bool(others)} {listed} in {_quoted(claim.text)}"
    hint = "write each as a declared name, or in a relation of its own that can be checked"
    return Problem(position, message, numeral.text, hint)


def supposed(claim: Claim) -> Problem:
    message = f"nothing accounts for the numbers in {_quoted(claim.text)}: {claim.reason}"
    hint = "if it should hold of the inputs, correct it; if it is meant not to, add {false}"
    return Problem(claim.position, message, claim.text, hint)


def mislabelled(position: Position, latex: str) -> Problem:
    message = f"{{label}} is for names, and {_quoted(latex)} can be checked"
    return Problem(position, message, latex, "remove the mark")
