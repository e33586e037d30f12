"""Prices, shell variables and escaped brackets, which look like formulas in ordinary Markdown."""

import re

_SIGN = re.compile(r"[\\=^_+<>{]")
_WORD = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{3}")
_TWO_WORDS = re.compile(r"(?<!\S)[A-Za-z]{2,},?\s+[A-Za-z]{2}")
_FIRST_WORD = re.compile(r"\s*[A-Za-z]{4,}[,.]?\s+[^\s=]")
_GOES_ON = re.compile(r"[/:,;(=_\"'|-]\$[\w{(]")


def is_mathematics(found: re.Match[str]) -> bool:
    """Whether what stands between two delimiters is a formula. It is the match's first group."""
    value, inside, end = found.string, found[1], found.end()
    opener = value[found.start() : found.start(1)]
    has_sign = bool(_SIGN.search(inside))
    if opener == r"\[":  # `\[1\]` is how Markdown writes [1]
        return has_sign or inside[:1].isspace()
    if opener == r"\(":
        return has_sign or not _WORD.search(inside)
    if opener != "$":
        return opener != "$$" or has_sign or not _TWO_WORDS.search(inside)
    if "`" in inside or ("\n" in inside and not has_sign):
        return False
    if inside[0] == "{" == value[end : end + 1]:  # ${A}${B}
        return False
    if value[end : end + 1].isdigit() and "\\" not in inside:  # $5-$10
        return False
    if _GOES_ON.match(value, end - 2) and len(inside) > 1 and "\\" not in inside:  # $HOME/$USER
        return False
    if inside[0].isspace() or inside[-1].isspace():
        opens_another = inside[-1].isspace() and re.match(r"[\w{(]", value[end : end + 1])
        is_one_letter = len(inside.strip()) == 1 and inside.strip().isalpha()
        is_prose = "\\" not in inside and bool(
            _TWO_WORDS.search(inside) or _FIRST_WORD.match(inside)
        )
        return (has_sign or is_one_letter) and not (opens_another or is_prose)
    return has_sign or not _TWO_WORDS.search(inside)
