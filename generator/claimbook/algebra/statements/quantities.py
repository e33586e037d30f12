r"""Makes one token of each unit after a number, as in `3\,\mathrm{m}/\mathrm{s}^2`."""

from claimbook.algebra.tree.cursor import DIGITS, shown
from claimbook.algebra.tree.units import UNIT, read_unit
from claimbook.algebra.tree.vocabulary import CLOSERS, INFIX, RELATIONS
from claimbook.latex.tokens import Tokens

_ENDS_OF_NUMBERS = frozenset({"}", ")", r"\pi"})
_AFTER_A_UNIT = RELATIONS.union(INFIX, CLOSERS, (",", ".", ";", "&", r"\\", r"\quad", "and", "or"))


def with_units(tokens: Tokens) -> Tokens:
    texts = tokens.texts
    merged: set[int] = set()
    for index, before in enumerate(texts[:-1], 1):
        follows_a_number = before[-1] in DIGITS or before in _ENDS_OF_NUMBERS
        if follows_a_number and index not in merged and _is_upright(tokens, index):
            unit, stop = _unit_at(tokens, index)
            if unit and (stop == len(texts) or texts[stop] in _AFTER_A_UNIT):
                texts[index], tokens.ends[index] = UNIT + unit, tokens.ends[stop - 1]
                merged.update(range(index + 1, stop))
    return tokens.picked([at for at in range(len(texts)) if at not in merged]) if merged else tokens


def _is_upright(tokens: Tokens, index: int) -> bool:
    text = tokens.texts[index]
    if len(text) > 1:
        return text[0] in '@"' and tokens.source[tokens.ends[index] - 1] == "}"
    return text.isalpha() and tokens.written(index) != text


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
