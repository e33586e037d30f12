"""Unicode for pdfLaTeX, which by itself knows little beyond the Latin letters."""

import re
import unicodedata
from functools import cache

from pylatexenc.latexencode import get_builtin_conversion_rules

from claimbook.latex.spellings import CHARACTERS
from claimbook.texlive.commands import NOT_IN_LATEX
from claimbook.typesetting import Typesetter

_BUILT_IN = re.compile("[\0-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’‚“”„†‡•…‰‹›€№™]")
_SIGNS = "×÷±¬·µ"
"""LaTeX has these for text only."""
# In each pair, the first character is the sign, and the rest is its TeX.
_OWN = {
    pair[0]: pair[1:]
    for pair in r"""∎\blacksquare ■\blacksquare ✓\checkmark ✔\checkmark ✗\times ✘\times √\surd
    ″'' ‴''' ⋯\cdots ⋮\vdots ⋱\ddots ⋰\reflectbox{$\ddots$} ⇒\Rightarrow ⇐\Leftarrow
    ⇔\Leftrightarrow ∶: ⟦[\![ ⟧]\!] ⟪\langle\!\langle ⟫\rangle\!\rangle ⦃\{\!| ⦄|\!\} ⦇(\!| ⦈|\!)
    ⦉\langle\!| ⦊|\!\rangle ↤\mathrel{\reflectbox{$\mapsto$}} ≝\overset{\mathrm{def}}{=}
    ≟\overset{?}{=} ≙\overset{\wedge}{=} ≚\overset{\vee}{=} ≛\overset{\star}{=}
    ≘\overset{\frown}{=} ≞\overset{\mathrm{m}}{=} ⨅\mathop{\sqcap} ∯\oint\!\!\!\oint
    ∰\oint\!\!\!\oint\!\!\!\oint ⨍\mathop{\rlap{$-$}\!\int} ⨏\mathop{\rlap{$\,/$}\!\int}
    ⨃\mathop{\dot{\bigcup}} ⬝\cdot ▸\blacktriangleright ⊨\vDash ⟂\perp ⫫\perp\!\!\!\perp ∆\Delta
    ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX οo ℵ\aleph ℑ\Im ℜ\Re ℘\wp ℏ\hbar""".split()  # noqa: SIM905
}
_ALPHABETS = {
    "DOUBLE-STRUCK": r"\mathbb",
    "SCRIPT": r"\mathcal",
    "FRAKTUR": r"\mathfrak",
    "BLACK-LETTER": r"\mathfrak",
    "SANS-SERIF": r"\mathsf",
    "MONOSPACE": r"\mathtt",
    "BOLD": r"\boldsymbol",
}
ACCENTS = {
    unicodedata.normalize("NFD", letter)[1]: sign
    for letter, sign in zip("àáâãāăȧäåőǎạçąḇ", "`'^~=u.\"rHvdckb", strict=True)
}
"""The letter or sign of the command for each combining accent."""
_NEGATION = "\u0338"
_IN_MATH = re.compile(r"\\ensuremath\{(.*)\}")
_COMMAND = re.compile(r"\\([A-Za-z]+)")


def is_built_in(character: str) -> bool:
    return bool(_BUILT_IN.match(character)) and character not in _SIGNS


@cache
def spelled(character: str) -> str | None:
    """TeX that shows the character in text and in formulas, if these fonts can."""
    if is_built_in(character):
        return character
    if unicodedata.category(character) in ("Cf", "Cc") or "\ufe00" <= character <= "\ufe0f":
        return ""
    if character.isspace():
        return r"\,"
    if character in "‐‑‒―":
        return "-"
    if symbol := _symbol(character):
        return rf"\ensuremath{{{symbol}}}"
    return _composed(character)


def _symbol(character: str) -> str | None:
    if known := _OWN.get(character) or CHARACTERS.get(character):
        return "{}" + known if known.startswith("^") else known
    for table in ("defaults", "unicode-xml"):
        latex = get_builtin_conversion_rules(table)[0].rule.get(ord(character), "")
        latex = _IN_MATH.sub(r"\1", latex)
        name = _COMMAND.fullmatch(latex)
        if name and name[1] not in NOT_IN_LATEX and not Typesetter().problem(latex, False):
            return str(latex)
    return None


def _composed(character: str) -> str | None:
    """Spells a character from its Unicode decomposition, as `≢` is made of `≡` and a stroke."""
    tag, *codes = unicodedata.decomposition(character).split() or [""]
    if not tag:
        return None
    parts = [chr(int(code, 16)) for code in (codes if tag[0] == "<" else [tag, *codes])]
    mark = parts.pop() if unicodedata.combining(parts[-1]) else ""
    pieces = [spelled(part) for part in parts]
    if None in pieces or mark not in (*ACCENTS, _NEGATION, ""):
        return None
    base = "".join(filter(None, pieces))
    if mark == _NEGATION:
        return rf"\ensuremath{{\not{base}}}"
    if mark:
        return rf"\text{{\{ACCENTS[mark]}{{\mbox{{{base}}}}}}}"
    if tag in ("<super>", "<sub>"):
        return rf"\ensuremath{{{{}}{'^' if tag == '<super>' else '_'}{{{base}}}}}"
    if tag == "<font>":
        name = unicodedata.name(character)
        font = next((command for style, command in _ALPHABETS.items() if style in name), "")
        return rf"\ensuremath{{{font}{{{base}}}}}"
    # Anything else may hold a sign that means something to TeX, as the wide `％` does.
    is_harmless = base.isalnum() or "\\" in base or base.strip(".") == ""
    return base if is_harmless else None
