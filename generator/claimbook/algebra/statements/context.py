"""What the words and logical signs in a formula do to the relations around them."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from claimbook.algebra.tree.cursor import shown


class Strictness(IntEnum):
    HEDGED = 1
    """After `or` or `if`, what is true is still true, but what is false may not be asserted."""
    QUANTIFIED = 2
    """After `for all`, a declared name may be a variable too: only plain arithmetic is true."""
    BLOCKED = 3
    """After `not` or `in`, nothing is known."""


class Context(Struct, frozen=True):
    """Words or signs that keep a formula from simply asserting its links."""

    reason: str
    strictness: Strictness


CONDITION = Context("the condition in brackets limits what is asserted", Strictness.QUANTIFIED)
MINIMUM = Context(r"\wedge may be a minimum here: write \land or \min", Strictness.HEDGED)
FINITE_RING = Context(
    "the arithmetic may be that of a finite ring: mark it {mod n}", Strictness.BLOCKED
)
_RING = r"[ZFℤ𝔽]\}?\s*[_/](?!\{?[>+]|\{\\ge)"
_FINITE_RING = re.compile(
    rf"(?:\\in|∈|\\q?quad)[\s(]*(?:(?:\\math(?:bb|bf))?\s*\{{?{_RING}|.{{0,14}}GF)"
    rf"|{_RING}\S{{1,12}}\s*:|\\models|\\vdash"
)
_HINT_OF_RING = re.compile(r"[ZFℤ𝔽]|\\(?:models|vdash)")
"""Part of every match of `_FINITE_RING`, and much quicker to look for."""

Effect = Literal["joins", "hedges", "blocks", "qualifies"]
"""`joins` asserts both neighbours; after `hedges` they need not hold; after `blocks` they may
mean something else; `qualifies` is any other text, which may belong to the side next to it."""

_JOINS = frozenset(
    """and so hence thus but while whereas therefore since because with where whence giving
    gives also i.e e.g that is namely as yet indeed then check""".split()  # noqa: SIM905
)
_EXPLAINS = frozenset({"by", "since", "from", "using", "because"})
_HEDGES = frozenset(
    """or if iff when whenever unless otherwise for provided implies either only suppose assume
    assuming given all every some any such""".split()  # noqa: SIM905
)
_BLOCKS = frozenset(
    """not no never false wrong incorrect fails fail impossible contradiction absurd in over mod
    modulo base binary octal hexadecimal neither nor cannot would instead characteristic
    untrue""".split()  # noqa: SIM905
)
SIGNS: dict[str, Effect] = {
    "and": "joins",
    "where": "joins",
    r"\therefore": "joins",
    r"\because": "joins",
    r"\checkmark": "joins",
    r"\square": "joins",
    "not": "blocks",
    r"\nexists": "blocks",
    r"\nRightarrow": "blocks",
    r"\nLeftarrow": "blocks",
    r"\nLeftrightarrow": "blocks",
    r"\bot": "blocks",
    **dict.fromkeys(
        ("or", "if", "otherwise", r"\implies", r"\impliedby", r"\iff", r"\forall", r"\exists"),
        "hedges",
    ),
}
_CONNECTIVES = ("or", "if", r"\implies", r"\impliedby", r"\iff")
_HEADING = re.compile(r'"(?:\([a-z]{1,3}\)|(?:[Ss]tep|[Rr]ow|[Cc]heck)[ 0-9]*:)')
_REFERENCE = re.compile(r"\(ref\.[\w.]*\)")
_WORD = re.compile(r"[a-z]+(?:\.[a-z])?")


@lru_cache(maxsize=1024)
def effect_of(token: str) -> Effect | None:
    """None for a token that is part of the mathematics."""
    if token in SIGNS:
        return SIGNS[token]
    if len(token) == 1 or token[0] not in '@"':
        return None
    # The label of a reference is no word of the sentence.
    words = _WORD.findall(_REFERENCE.sub("", shown(token).lower()))
    if not _BLOCKS.isdisjoint(words):
        return "blocks"
    if not _HEDGES.isdisjoint(words):
        return "hedges"
    if words and (_JOINS.issuperset(words) or words[0] in _EXPLAINS or _HEADING.fullmatch(token)):
        return "joins"
    return "qualifies" if token[0] == '"' else None


def mentions_finite_ring(latex: str) -> bool:
    r"""As in `1+1=0\in\mathbb F_2`."""
    return bool(_HINT_OF_RING.search(latex) and _FINITE_RING.search(latex))


def context_of(token: str) -> Context | None:
    """None for a token that leaves every link of its formula asserted."""
    effect = effect_of(token)
    if effect in (None, "joins"):
        return None
    strictness = Strictness.HEDGED if token in _CONNECTIVES else Strictness.QUANTIFIED
    reason = f"with “{shown(token)}” in it, the formula does not simply assert this"
    return Context(reason, Strictness.BLOCKED if effect == "blocks" else strictness)
