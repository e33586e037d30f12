"""What the words and logical signs in a formula do to the relations around them."""

import re
from typing import Literal

from claimbook.algebra.syntax.cursor import shown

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
    r"\blacksquare": "joins",
    r"\qed": "joins",
    "not": "blocks",
    r"\nexists": "blocks",
    r"\nRightarrow": "blocks",
    r"\nLeftrightarrow": "blocks",
    r"\bot": "blocks",
    **dict.fromkeys(
        ("or", "if", "otherwise", r"\implies", r"\impliedby", r"\iff", r"\forall", r"\exists"),
        "hedges",
    ),
}
_WORD = re.compile(r"[a-z]+(?:\.[a-z])?")


def effect_of(token: str) -> Effect | None:
    """None for a token that is part of the mathematics."""
    if token in SIGNS:
        return SIGNS[token]
    if len(token) == 1 or token[0] not in '@"':
        return None
    words = _WORD.findall(shown(token).lower())
    if not _BLOCKS.isdisjoint(words):
        return "blocks"
    if not _HEDGES.isdisjoint(words):
        return "hedges"
    if words and (_JOINS.issuperset(words) or words[0] in _EXPLAINS):
        return "joins"
    return "qualifies" if token[0] == '"' else None
