"""An author's words as TeX that shows them, and does nothing else."""

import re
from unicodedata import normalize
from urllib.parse import quote

from claimbook.texlive.characters import ACCENTS

_SIGNS = {
    **{sign: "\\" + sign for sign in "{}$&#_%"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    "\u00a0": "~",
    "\t": " ",
    "\r": " ",
}
_SIGN = re.compile(r"[{}$&#_%\\^~`\u00a0\x00-\x09\x0b-\x1f\x7f]|([-<>,'])(?=\1)")
"""Also matches the first of two signs that TeX would join, as it joins `--` into a dash."""
_ACCENTED = re.compile(rf"(?<!\\)([^\W_]|[)\]])([{''.join(ACCENTS)}])")
_LONG_WORD = re.compile(r"\S{26,}")
_PIECE = re.compile(r"[^-/._,]{1,12}[-/._,]?|.")
_BREAK = "\ud800"
"""Marks where a word may break. No text that was read from a file has this character."""
_EMPTY_LINES = re.compile(r"\n\s*\n")
_NOT_IN_A_LABEL = re.compile(r"[^A-Za-z0-9:._/-]")


def escaped(words: str) -> str:
    """A word that may be longer than a line is given places to break."""
    words = _EMPTY_LINES.sub("\n", normalize("NFC", words))
    words = _LONG_WORD.sub(lambda word: _BREAK.join(_PIECE.findall(word[0])), words)
    words = _SIGN.sub(lambda sign: sign[1] + "{}" if sign[1] else _SIGNS.get(sign[0], ""), words)
    words = _ACCENTED.sub(lambda both: f"\\{ACCENTS[both[2]]}{{{both[1]}}}", words)
    return words.replace(_BREAK, r"\allowbreak{}")


def code(source: str) -> str:
    """A code block. Unlike in `verbatim`, long lines wrap, and no text can end the block early."""
    lines = []
    for line in source.expandtabs(4).rstrip().split("\n"):
        shown = escaped(line.rstrip()).replace("'", r"\textquotesingle{}")
        lines.append(re.sub(r"^ | (?= )|(?<= ) ", "~", shown) or "~")
    return "\\begin{code}\n" + "\\par\n".join(lines) + "\n\\end{code}"


def guarded(tex: str) -> str:
    r"""Puts `{}` before a leading `[` or `*`, which `\item` or `\\` would take for an option."""
    return re.sub(r"\A((?:\0\d+\0|\s)*)(?=[\[*])", r"\1{}", tex)


def option(tex: str) -> str:
    """An optional argument, or nothing. A bracket in it would end it early."""
    if not tex:
        return ""
    return f"[{{{tex}}}]" if "]" in tex else f"[{tex}]"


def address(url: str) -> str:
    r"""A URL as the first argument of `\href`."""
    return re.sub("[%#&]", r"\\\g<0>", quote(url, safe="!#%&'*+(),/:;=?@").replace("~", "%7E"))


def label(*names: str) -> str:
    """A label of characters that TeX allows. Different names give different labels."""
    return "+".join(_NOT_IN_A_LABEL.sub(lambda sign: f"({ord(sign[0])})", name) for name in names)
