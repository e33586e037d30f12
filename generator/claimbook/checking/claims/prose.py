"""The numbers in a worked item's prose, which no formula or mark accounts for."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from claimbook.checking.claims.number_words import CARDINAL, DENOMINATOR, SCALES, VULGAR_FRACTIONS
from claimbook.reading.text import JOINS_NUMBERS

# "In this case 12 is the answer": words that are also ordinary nouns refer only with a capital.
_REFERRED = (
    "step|section|chapter|appendix|theorem|lemma|proposition|corollary|equation|figure|table|page"
    "|(?-i:Volume|Part|Definition|Remark|Example|Exercise|Problem|Algorithm|Fact|Claim|Case)"
)
_ABBREVIATED = "sec|ch|thm|prop|cor|def|ex|fig|eq|vol|pp?"
_PLACE = r"\(?[1-9]\d*+(?>(?:\.\d++)*)\)?(?![/%])"
_AND = rf"(?:{JOINS_NUMBERS}|,\s*)"
_DIGITS = r"\d++(?>(?:,\d{3}(?!\d)){0,10})"
_WORDS = rf"(?:{CARDINAL})(?:[ -](?:{CARDINAL})){{0,8}}"
_BEFORE_A_RESULT = (
    "to|is|are|be|was|were|equals?|becomes?|gives?|yields?|leaves|remains?|both|all|exactly"
    "|probability|mass|weight|sum|total|value|mean|variance|period|rank|determinant|degree"
)
_AFTER_A_RESULT = "and|or|so|at|in|for|by|on|as|if|when|because|since|with|from|too|each|here|there"

# "One" and "two" are often no counts at all, as in "one of the two sides".
_COUNT = rf"(?!(?:zero|one|two|{'|'.join(SCALES)})\b(?![ -](?:{CARDINAL})\b)){_WORDS}"

# Whatever no group captures only looks like a number, and is stepped over.
_NUMBER = re.compile(
    rf"(?:https?|mailto):\S+|\]\([^\s()]*\)|\[\^[^\]\s]+\]|&#\w+;"
    rf"|^[ >]*(?P<marker>\d{{1,2}})[.)](?=\s)"
    rf"|(?:^|[.:;,]\s+|\b(?:by|in|from|see|and|or|into|with|of)\s+)\(\d\)"
    rf"|\b(?:(?:{_REFERRED})s\s+|pp\.\s*){_PLACE}(?>(?:{_AND}{_PLACE})*)"
    rf"|(?:\b(?:{_REFERRED})\s+|\b(?:{_ABBREVIATED})\.\s*|§+\s*){_PLACE}"
    rf"|(?-i:\b[A-Z][a-z]+,?\s+\(?(?:1[5-9]|20)\d\d\))|\b\d++(?:st|nd|rd|th)\b"
    rf"|(?P<value>(?<![^\W_])(?:{_DIGITS}(?:\.\d++)?\s?(?:%|per ?cent)|\d++\s?[/⁄]\s?\d++"
    rf"|(?<!\.)(?:{_DIGITS})?\.\d++(?!\.\d)|\d++e-?\d++)|\d?[{VULGAR_FRACTIONS}])"
    rf"|(?P<integer>(?<![^\W_]){_DIGITS}(?>(?:\.\d++)*))"
    rf"|\b(?P<fraction>{_WORDS}[ -](?:{DENOMINATOR}|per ?cent))\b"
    rf"|\b(?:{_BEFORE_A_RESULT})\s+[*_]*(?P<word>{_WORDS}|(?:an?\s+)(?:{DENOMINATOR})|half)"
    rf"(?=[*_]*(?:\s*(?:[.,;:!?)]|\Z)|\s+(?:{_AFTER_A_RESULT})\b))"
    rf"|\b(?P<count>{_COUNT})\b"
    r"|\d[\w.]*+",
    re.IGNORECASE | re.MULTILINE,
)
_BEFORE_STATES = re.compile(r"[*_]*[ \n-]states?\b")
_LABEL = r"(?:\$[^$]{1,40}\$|\\\(.{1,40}?\\\)|\d+)(?:\{label\})?"
_AFTER_STATE = re.compile(rf"\b(?:state\s+|states\s+(?:{_LABEL}{_AND})*)[*_]*\Z", re.IGNORECASE)
_LOOK_BACK = 300
_LIST_MAY_GO_ON = re.compile(r"\A\Z|\n[ >]*\n\Z|^[ >]*\d{1,2}[.)]\s", re.MULTILINE)
_LONGEST_LIST_ITEM = 4000


class ProseNumber(NamedTuple):
    start: int
    text: str
    kind: Literal["value", "integer", "word"]
    """A value is a fraction, a decimal or a percentage in digits."""


def numbers(value: str, start: int, end: int) -> Iterator[ProseNumber]:
    for found in _NUMBER.finditer(value, start, end):
        group = found.lastgroup
        if group and not (group == "marker" and _starts_a_list_item(value, found)):
            yield ProseNumber(found.start(group), found[group], _KINDS[group])


_KINDS: dict[str, Literal["value", "integer", "word"]] = {
    "value": "value",
    "integer": "integer",
    "fraction": "word",
    "word": "word",
    "count": "word",
    "marker": "integer",
}


def _starts_a_list_item(value: str, marker: re.Match[str]) -> bool:
    """A line that starts with `13.` only goes on with its sentence, unless a list is under way."""
    before = value[max(0, marker.start() - _LONGEST_LIST_ITEM) : marker.start()]
    return marker["marker"] == "1" or bool(_LIST_MAY_GO_ON.search(before))


def counts_the_states(value: str, end: int) -> bool:
    return bool(_BEFORE_STATES.match(value, end))


def follows_the_word_state(value: str, start: int) -> bool:
    """`state $0$`, and each label of `states $0$, $1$ and $2$`."""
    return bool(_AFTER_STATE.search(value, max(0, start - _LOOK_BACK), start))
