"""Makes one token of `2,598,960`, where it can only be one number."""

import re

from claimbook.algebra.tree.vocabulary import DEPTH, RELATIONS, is_letter
from claimbook.latex.tokens import Tokens

_MAY_HAVE_GROUPS = re.compile(r",(?<=\d,)\d{3}")
_FIRST = re.compile(r"[1-9]\d{0,2}")
_GROUP = re.compile(r"\d{3}(?:\.\d+)?")


def with_thousands(tokens: Tokens) -> Tokens:
    """Inside brackets it may be two arguments, and is left to `sides.py`."""
    if not _MAY_HAVE_GROUPS.search(tokens.source):
        return tokens
    texts, kept = tokens.texts, []
    index = 0
    brackets: list[bool] = []  # for each that is open, whether it may hold a list
    while index < len(texts):
        kept.append(index)
        if DEPTH.get(texts[index], 0) > 0:
            brackets.append(texts[index] != "{" or texts[index - 1] == "_")
        elif texts[index] in DEPTH:
            del brackets[-1:]
        stop = index + 1 if any(brackets) else _end_of_number(tokens, index)
        if stop > index + 1 and not _may_be_a_list(texts, index, stop):
            texts[index], tokens.ends[index] = (
                "{,}".join(texts[index:stop:2]),
                tokens.ends[stop - 1],
            )
            index = stop - 1
        index += 1
    return tokens.picked(kept)


def _end_of_number(tokens: Tokens, first: int) -> int:
    """The place after the last group of three digits that follows this token."""
    texts, stop = tokens.texts, first + 1
    if not _FIRST.fullmatch(texts[first]) or texts[first - 1] in ("^", "_", r"\frac", r"\sqrt"):
        return stop
    while texts[stop : stop + 1] == [","] and _GROUP.fullmatch("".join(texts[stop + 1 : stop + 2])):
        if tokens.gaps[stop] or tokens.gaps[stop + 1] or "." in texts[stop - 1]:
            break
        stop += 2
    return stop


def _may_be_a_list(texts: list[str], first: int, stop: int) -> bool:
    """As in `n=100,200`, in `5,100,20` and in `1+1=2,100+1=101`."""
    before, after = texts[:first], texts[stop:]
    if before[-1:] == [","] or (after[:1] == [","] and after[1:2] and after[1][0].isdigit()):
        return True
    if not RELATIONS.intersection(before):
        return False
    follows_a_name = len(before) > 1 and (is_letter(before[-2]) or before[-2] == ")")
    is_value_of_a_name = follows_a_name and before[-1] in RELATIONS
    has_leading_zero = any(group[0] == "0" for group in texts[first + 2 : stop : 2])
    starts_another = bool(RELATIONS.intersection(after)) and after[0] not in RELATIONS
    return not has_leading_zero and (is_value_of_a_name or starts_another)
