"""Which of the numerals that a reader sees in a formula are covered by nothing."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import accumulate

from claimbook.algebra.names.scope import Scope
from claimbook.algebra.statements.scanning import after_argument
from claimbook.algebra.statements.sides import Side, Statement, Statements
from claimbook.algebra.tree.cursor import DIGITS, shown
from claimbook.algebra.tree.nodes import Name, Negative, Number, NumberSetName, Power, SetOf
from claimbook.algebra.tree.vocabulary import ACCENTS, CLOSERS, DEPTH, INFIX, OPENERS, is_letter
from claimbook.latex.tokens import Tokens
from claimbook.verdict import Numeral

_REFERRING = (
    "step|row|case|section|chapter|theorem|lemma|corollary|proposition|definition|equation|eq"
)
_IN_WORDS = re.compile(
    r"\(ref\.[\w.]*\)|"
    rf"\b(?:{_REFERRING})s?\.?\s*\(?[1-9][\d.]*|[(\[][A-Z]?[1-9][\d.]*[)\]]|[a-z]\d+|(\d*\.?\d+)",
    re.IGNORECASE,
)
_SQUARED_NAMES = (r"\sigma", r"\chi")
_STYLES = (r"\mathbf", r"\mathbb")


def untested(formula: Statements, judged: Collection[Side], scope: Scope) -> tuple[Numeral, ...]:
    """The numerals outside the sides that were judged, other than labels and references."""
    tokens, covered, remarks = formula.tokens, set[int](), set[int]()
    for side in judged:
        if side.tokens is tokens:
            covered.update(side.places)
        remarks.update(side.passed_over)
    covered -= remarks
    uncovered = sorted(set(range(len(tokens.texts))) - covered)
    rest = [place for place in uncovered if not DIGITS.isdisjoint(tokens.texts[place])]
    if not rest:
        return ()
    exempt = _structure(tokens, scope) - remarks
    for statement in formula.statements:
        for side in statement.sides:
            if _is_a_name(side, scope) or (len(formula.sides) > 1 and _is_reference(statement)):
                exempt.update(side.places)
    return tuple(found for place in rest if place not in exempt for found in _at(tokens, place))


def _at(tokens: Tokens, place: int) -> list[Numeral]:
    text, start = tokens.texts[place], tokens.span(place, place + 1)[0]
    if text[0] in '"@':
        return [Numeral(start, found[1]) for found in _IN_WORDS.finditer(shown(text)) if found[1]]
    return [Numeral(start, text)] if text[0] in DIGITS or text[0] == "." else []


def _is_reference(statement: Statement) -> bool:
    """An equation's number, set apart from it."""
    return not statement.relations and bool(
        re.fullmatch(r"\([1-9][0-9.]*\)", "".join(statement.sides[0].texts))
    )


def _is_a_name(side: Side, scope: Scope) -> bool:
    """A set of states, or a letter with a square or an inverse that is part of its name."""
    match side.tree:
        case Power(Name() | NumberSetName(), Number("2") | Negative(Number("1"))):
            return True
        case SetOf():
            return scope.is_state(side)
    return False


def _structure(tokens: Tokens, scope: Scope) -> set[int]:
    r"""The places of numerals that only tell names apart, as in `x_1`, `\sigma^2` and `P(0,1)`."""
    texts, found = tokens.texts, set[int]()
    arguments: list[bool] = []  # for each open bracket, whether a declared name is applied to it
    for at, text in enumerate(texts):
        before = texts[at - 1] if at else ""
        if text == "_" and _ends_a_name(texts, at):
            subscript = range(at + 1, after_argument(texts, at + 1))
            is_cut = len(subscript) == 1 and len(texts[at + 1]) > 1
            if not is_cut and not any("." in texts[place] for place in subscript):
                found.update(subscript)
        elif text == "^" and before in _SQUARED_NAMES:
            found.update(
                p for p in (at + 1, at + 2) if "".join(texts[at + 1 : p + 1]) in ("2", "{2")
            )
        elif text in _STYLES:
            found.update(
                p for p in (at + 1, at + 2) if "".join(texts[at + 1 : p + 1]) in ("1", "{1")
            )
        elif text in OPENERS:
            arguments.append(text == "(" and bool(before) and scope.declares(shown(before)))
        elif text in CLOSERS:
            del arguments[-1:]
        elif text.isdigit() and arguments[-1:] == [True] and before in "(,":
            found.update([at] if texts[at + 1 : at + 2] in ([","], [")"]) else [])
    return found


def _ends_a_name(texts: list[str], at: int) -> bool:
    r"""Whether a subscript here is on a name, and not on `\sum`, `\log` or a bracket."""
    if texts[at - 2 : at - 1] == ["^"]:
        at -= 2
    before = texts[at - 1] if at else ""
    is_word = before.isalpha() or (before[:1] == "@" and before not in ("@log", "@max", "@min"))
    return is_word or is_letter(before) or before in ("'", "}", "*")


def is_one_name(side: Side) -> bool:
    r"""`\Pr(X=3)` and `E[X^2]` name a quantity. `\Pr(A)+0.3` computes with one."""
    texts = side.texts
    opener = next((at for at, text in enumerate(texts) if text in ("(", "[")), 0)
    depths = list(accumulate(DEPTH.get(text, 0) for text in texts[opener:]))
    if not opener or 0 in depths[:-1] or texts[-1] not in CLOSERS:
        return False
    head = texts[0]
    is_name = is_letter(head) or head in ACCENTS or head[0] == "@" or head.isalpha()
    return is_name and INFIX.isdisjoint(texts[:opener])


def are_pinned(numerals: Iterable[Numeral], mark: Side) -> bool:
    r"""Whether a mark repeats them all, so that none can change unnoticed: `\Pr(X=3)` by `p(3)`."""
    return not Counter(each.text for each in numerals) - Counter(mark.texts)
