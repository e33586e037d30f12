r"""Citations as Pandoc and LaTeX spell them: `[see @a, p. 3; @b]` and `\cite[p.~3]{a,b}`."""

import re

from claimbook.model.text import Cite, Cited

# As in Pandoc, a sign belongs to a key only if a letter or a digit follows it.
_KEY = r"\w+(?:[-:./+&#?']\w+)*"
_BRACKETS = re.compile(r"\[((?:[^\[\]@\n]{0,40}[ \n])?@[^\[\]]{1,400})\](?![({])")
_CITED = re.compile(rf"\s*(?:([^\W\d][^@$`\\]*)\s)?@({_KEY})(?:[,\s]([^@`]*))?")
_BETWEEN_WORKS = re.compile(r";(?=[^;]*@)|,(?=\s*@)")
_OPTION = r"(?:\s*\[([^\[\]]{0,200})\])?"
_COMMAND = re.compile(
    rf"\\(?:cite[pt]?|(?:auto|paren|text)cite)\*?{_OPTION}{_OPTION}\s*\{{([^{{}}\\$]{{1,400}})\}}"
)
# A locator is plain text, so a formula that may be a claim must not vanish into one.
_NO_CITATION = re.compile(r"\n\s*\n|\\\(|\$(?!\\?[\w.]+\$)(?<![\w.]\$)")
_SPELLINGS = {"~": "\xa0", "--": "–", r"\S": "§", "\\ ": " ", r"\,": "\u202f", "$": ""}
_SPELLED = re.compile("|".join(map(re.escape, _SPELLINGS)))
_WHITE_SPACE = re.compile(r"[ \t]*\n[ \t>]*|[ \t]+")


def bracketed_cite(value: str, start: int) -> Cite | None:
    found = _BRACKETS.match(value, start)
    if not found or _NO_CITATION.search(found[0]):
        return None
    works = []
    for part in _BETWEEN_WORKS.split(found[1]):
        if not (cited := _CITED.fullmatch(part)):
            return None
        works.append(Cited(cited[2], _plain(cited[3]), _plain(cited[1])))
    return Cite(start, found.end(), tuple(works))


def command_cite(value: str, start: int) -> Cite | None:
    r"""In `\cite[see][p. 3]{a,b}`, `see` precedes a and `p. 3` follows b. A lone option follows."""
    found = _COMMAND.match(value, start)
    keys = found[3].replace(",", " ").split() if found else []
    if not (found and keys) or _NO_CITATION.search(found[0]):
        return None
    before, after = ("", found[1]) if found[2] is None else (found[1], found[2])
    works = [
        Cited(key, _plain(after) * (number == len(keys)), _plain(before) * (number == 1))
        for number, key in enumerate(keys, 1)
    ]
    return Cite(start, found.end(), tuple(works))


def _plain(typed: str | None) -> str:
    spelled = _SPELLED.sub(lambda sign: _SPELLINGS[sign[0]], typed or "")
    return _WHITE_SPACE.sub(" ", spelled).strip()
