"""Changes to math-core's MathML, for what browsers draw badly. `math.css` has the other half."""

import re
from functools import lru_cache
from unicodedata import normalize

from claimbook.typesetting.cells import NOTE, with_notes_followed

_PRIME = re.compile("<mo(?: [^>]*)?>([′″‴⁗])</mo>")
_SCRIPTED_BRACKET = re.compile(r"(<msu[bp]>|<msubsup>)(<mo [^>]*minsize[^>]*>[^<]*</mo>)")
_ACCENT_TAG = re.compile(r"(</?m(?:over|under|underover)\b[^>]*>)")
_RULE = '<mo stretchy="true">\u0332</mo>'
_ROUNDHAND = re.compile("<mi>((?:.\ufe01)+)</mi>")
# Chromium does not centre a combining arrow on its letter.
_VECTOR = '<mo stretchy="false">\u20d7</mo>', '<mo stretchy="false" class="vec">→</mo>'
_WIDE_ACCENTS = {'<mo stretchy="true">~</mo>': "over tilde", "<mo>→</mo>": "over arrow"}
_LABELLED_ARROW = re.compile(
    '<mo(?: [lr]space="0")*>([→↦←])</mo>|<mo stretchy="true"[^>]*>(=)</mo>'
)
_ARROW_SHAPES = {"→": "arrow", "↦": "arrow maps", "←": "arrow leftward", "=": "arrow equal"}
_COLOUR = re.compile(r'style="color:(#\w+);"')
_WIDTH = re.compile(r'<mspace width="(\d[\d.]*)([a-z]+)"')
_BACKSPACE = re.compile(r'<mspace style="margin-left:-[^"]*"/>((?:<[^>]*>)*)')
_ANY_BACKSPACE = re.compile(r'<mspace style="margin-left:-[^"]*"/>')
# A sign with no space and no stretch is an ordinary symbol, as it is in TeX, and a fifth as long.
_ORDINARY_SIGN = re.compile(
    '<mo(?: stretchy="false"(?: form="p\\w+fix"| lspace="0" rspace="0")|'
    ' lspace="0" rspace="0"(?=>/))>([|‖/])</mo>'
)
_EMS = {"em": 1.0, "ex": 0.5, "rem": 1.0, "pt": 0.1, "px": 0.1, "mm": 0.3, "cm": 3.0, "in": 7.0}
_WIDEST_SPACE = 10


def repair(mathml: str) -> str:
    # Most formulas need nothing. Looking for one rare letter first is the quickest way to tell.
    if "&" in mathml:  # XML has no such entity.
        mathml = mathml.replace("&ApplyFunction;", "\u2061")
    if ("v" in mathml and "<mover" in mathml) or ("d" in mathml and "<munder" in mathml):
        mathml = _accents(mathml)
    if "\ufe01" in mathml:
        mathml = _ROUNDHAND.sub(_roundhand, mathml)
    if "′" in mathml or "″" in mathml or "‴" in mathml or "⁗" in mathml:
        mathml = _PRIME.sub(lambda prime: f'<mo class="prime">{prime[1]}</mo>', mathml)
    if '"' in mathml:
        mathml = _repair_attributes(mathml)
    return with_notes_followed(mathml) if "-" in mathml and NOTE in mathml else mathml


def _repair_attributes(mathml: str) -> str:
    if "z" in mathml and "minsize" in mathml:
        mathml = _SCRIPTED_BRACKET.sub(lambda found: f"{found[1]}<mrow>{found[2]}</mrow>", mathml)
    if "style=" in mathml:
        # The style sheet mixes each colour with the text's own, so none can hide a number.
        mathml = _COLOUR.sub(r'class="tinted" style="--tint:\1"', mathml)
        mathml = _BACKSPACE.sub(_one_thin_backspace, mathml)
    if "|" in mathml or "‖" in mathml or ">/<" in mathml:
        mathml = _ORDINARY_SIGN.sub(lambda sign: f"<mi>{sign[1]}</mi>", mathml)
    if "w" in mathml and "<mspace w" in mathml:
        mathml = _WIDTH.sub(lambda space: _bounded_space(space[1], space[2]), mathml)
    return mathml


def _roundhand(match: re.Match[str]) -> str:
    r"""The font has one script alphabet, so `\mathscr` takes plain letters from another."""
    letters = normalize("NFKC", match[1].replace("\ufe01", ""))
    return (
        f'<mi mathvariant="normal" class="script">{letters}</mi>' if letters.isupper() else match[0]
    )


def _accents(mathml: str) -> str:
    parts = _ACCENT_TAG.split(mathml.replace(*_VECTOR))
    opened = []
    for index in range(1, len(parts), 2):
        if not parts[index].startswith("</"):
            opened.append(index)
            continue
        start = opened.pop()
        if parts[index - 1].endswith(_RULE):
            # Chromium stretches an overline over the wrong span; a border has the width of its box.
            side = "overline" if parts[index] == "</mover>" else "underline"
            parts[start] = f'<mrow class="{side}">'
            parts[index - 1] = parts[index - 1].removesuffix(_RULE)
            parts[index] = "</mrow>"
        elif shape := _shape(parts[start], parts[start + 1], parts[index - 1]):
            # The style sheet draws the sign in this space, where the browser won't stretch it.
            parts[start] = f"<mrow>{parts[start]}"
            parts[index] += f'<mspace class="{shape}"/></mrow>'
    return "".join(parts)


def _shape(tag: str, opening: str, ending: str) -> str | None:
    if tag != '<mover accent="true">':
        arrow = _LABELLED_ARROW.fullmatch(opening)
        return _ARROW_SHAPES[arrow[1] or arrow[2]] if arrow else None
    return next((shape for sign, shape in _WIDE_ACCENTS.items() if ending.endswith(sign)), None)


def _one_thin_backspace(match: re.Match[str]) -> str:
    """Allows one thin negative space. More would let one symbol be printed over another."""
    return '<mspace class="back"/>' + _ANY_BACKSPACE.sub("<mspace/>", match[1])


@lru_cache(maxsize=64)
def _bounded_space(number: str, unit: str) -> str:
    """Limits the width of a space, which could otherwise push what follows out of sight."""
    width = float(number)
    if width * _EMS.get(unit, _WIDEST_SPACE) > _WIDEST_SPACE:
        width, unit = _WIDEST_SPACE, "em"
    return f'<mspace width="{round(width, 3):g}{unit}"'
