"""Words as search knows them: without case, accents, plurals and spellings that English varies.

The browser treats a query in the same way, by the `RULES` that it is sent with the index.
"""

import re
import unicodedata

_MARKS = (
    "\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u0610-\u061a\u064b-\u065f\u0900-\u0963"
    "\u0966-\u0eff\u20d0-\u20ff\u3099\u309a"
)
"""Combining marks, which are part of a word. Python's patterns have no class for them."""
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma "
    "sigma tau upsilon phi chi psi omega"
)
_SPELLINGS = {chr(code): name for code, name in enumerate(_GREEK.split(), ord("α"))}
_SPELLINGS |= {
    "ß": "ss",
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "æ": "ae",
    "œ": "oe",
    "ı": "i",
    "א": "aleph",
}
_ENDINGS = (
    ("^var(?=(epsilon|theta|kappa|pi|rho|sigma|phi)$)", ""),
    ("['’]s$", ""),
    ("(?<=...)(ices|ix|ex)$", "ix"),
    ("(?<=..)ies$", "y"),
    ("((?<=ss|ch|sh)|(?<=x))es$", ""),
    ("(?<=..[^siu])s$", ""),
    ("(?<=...)iz(?=e|ation|ab|ing)", "is"),
    ("(?<=...)our", "or"),
)
_COMMON = "a an and are as at be by for in is it of on that the there to with".split()  # noqa: SIM905
RULES = {"marks": _MARKS, "spellings": _SPELLINGS, "endings": _ENDINGS, "common": _COMMON}

_WORD = re.compile(rf"[^\W_]+(?:[{_MARKS}]+[^\W_]*)*(?:['’]s\b)?")
_INNER_CAPITAL = re.compile("[A-Z](?<=[a-z].)")
_SUBSTITUTIONS = [(re.compile(pattern).sub, ending) for pattern, ending in _ENDINGS]
_ANY_ENDING = re.compile("|".join(pattern for pattern, _ in _ENDINGS)).search
_IGNORED = frozenset([*_COMMON, ""])
_MOST_REMEMBERED = 30_000


def terms(text: str) -> set[str]:
    """Words as common as `the` count only in a text that has no other."""
    found = set(map(_TERMS.__getitem__, _WORD.findall(text)))
    return found - _IGNORED or found - {""}


def terms_of_name(name: str) -> set[str]:
    """A Lean name is found whole, and by the words in its camel case."""
    spaced, count = _INNER_CAPITAL.subn(_spaced, name)
    return terms(f"{name} {spaced}" if count else name)


def _spaced(capital: re.Match[str]) -> str:
    return f" {capital[0]}"


class _Terms(dict[str, str]):
    """The term of each word. It is asked for every word of a site, where `lru_cache` is slower."""

    def __missing__(self, word: str) -> str:
        if len(self) == _MOST_REMEMBERED:
            self.clear()
        term = _folded(word)
        self[word] = word if term == word else term
        return term


_TERMS = _Terms()


def _folded(word: str) -> str:
    if word.isascii():
        term = word.lower()
    else:
        letters = unicodedata.normalize("NFKD", word)
        bare = "".join([each for each in letters if unicodedata.category(each)[0] != "M"])
        term = "".join([_SPELLINGS.get(each, each) for each in bare.lower()]).replace(" ", "")
    for substitute, ending in _SUBSTITUTIONS if _ANY_ENDING(term) else ():
        term = substitute(ending, term, 1)
    return term
