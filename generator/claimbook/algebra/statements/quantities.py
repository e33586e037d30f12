r"""Makes one token of each unit after a number, as in `3\,\mathrm{m}/\mathrm{s}^2`."""

from claimbook.algebra.tree.cursor import DIGITS, shown
from claimbook.algebra.tree.units import UNIT, read_unit
from claimbook.algebra.tree.vocabulary import CLOSERS, INFIX, RELATIONS
from claimbook.latex.tokens import Tokens

_AFTER_A_UNIT = RELATIONS.union(INFIX, CLOSERS, (",", ".", ";", "&", r"\\", r"\quad", "and", "or"))


def with_units(tokens: Tokens) -> Tokens:
    texts = tokens.texts
    kept: list[int] = []
    index = 0
    while index < len(texts):
        kept.append(index)
        stop = index + 1
        if _is_upright(tokens, index) and _follows_a_number(texts, index):
            unit, end = _unit_at(tokens, index)
            if unit and (end == len(texts) or texts[end] in _AFTER_A_UNIT):
                texts[index], tokens.ends[index], stop = UNIT + unit, tokens.ends[end - 1], end
        index = stop
    return tokens if len(kept) == len(texts) else tokens.picked(kept)


def _is_upright(tokens: Tokens, index: int) -> bool:
    text = tokens.texts[index]
    if len(text) > 1:
        return text[0] in '@"' and tokens.source[tokens.ends[index] - 1] == "}"
    return text.isalpha() and tokens.written(index) != text


def _follows_a_number(texts: list[str], index: int) -> bool:
    before = texts[index - 1] if index else ""
    return before[-1:] in DIGITS or before in ("}", ")", r"\pi")


def _unit_at(tokens: Tokens, index: int) -> tuple[str | None, int]:
    """The longest unit that starts here, and where it stops."""
    texts, words = tokens.texts, ""
    found: tuple[str | None, int] = (None, index)
    while index < len(texts) and _is_upright(tokens, index):
        words += " " + shown(texts[index])
        index += 1
        exponent = texts[index + 1 : index + 5] if texts[index : index + 1] == ["^"] else []
        if exponent:
            size = exponent.index("}") + 1 if exponent[0] == "{" and "}" in exponent else 1
            words += "^" + "".join(exponent[:size]).strip("{}")
            index += 1 + size
        if unit := read_unit(words):
            found = unit, index
        if texts[index : index + 1] in (["/"], [r"\cdot"]):
            words += texts[index]
            index += 1
    return found
