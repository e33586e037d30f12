"""MathML as one line of Unicode, for places that show no markup: tabs, graph labels, search."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from html import unescape

from claimbook.typesetting.breaks import RELATIONS

# A token element with its text, or else one tag.
_PART = re.compile(r"<m[ino](?: [^>]*)?>[^<]*</m[ino]>|<mtext>.*?</mtext>|<[^>]*>", re.DOTALL)
_TOKEN = re.compile(r"<(mi|mn|mo|mtext)( [^>]*)?>(.*)</\1>", re.DOTALL)
_TAG = re.compile(r"<[^>]*>")
_SPACED = frozenset([*RELATIONS, *"+−±∓×÷∪∩∖∧∨⊕⊗∣∤", "&lt;", "&gt;"])
_OPERATORS = {",": ", ", ";": "; ", "\u2063": ""}
_SUPERSCRIPTS = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzT⊤∘′″‴*∗†",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵀ°′″‴**†",
        strict=True,
    )
)
_SUBSCRIPTS = dict(
    zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_ACCENTS = {
    **dict.fromkeys("¯‾\u0332", "\u0304"),
    **dict.fromkeys("^ˆ", "\u0302"),
    **dict.fromkeys("~˜", "\u0303"),
    "˙": "\u0307",
    "¨": "\u0308",
    "ˇ": "\u030c",
    "˘": "\u0306",
    "→": "\u20d7",
}
_ATOM = re.compile(r"[\d.]+|.[′\u0300-\u036f⁰-ₜ¹²³ᵃ-ᵪʰ-ʸⱼ]*|\([^()]*\)|\|[^|]*\|")
_CALL = re.compile(r"\w\([^()]*\)")
# Bold, italic and sans-serif letters are missing from most text fonts; script and double-struck
# ones carry meaning and stay. Variation selectors only choose between shapes.
_ORDINARY_LETTERS: dict[int, str | None] = {
    0xFE00: None,
    0xFE01: None,
    **{
        code: unicodedata.normalize("NFKC", chr(code))
        for code in (*range(0x1D400, 0x1D49C), *range(0x1D5A0, 0x1D7D8))
    },
}


class _Quotient(str):
    __slots__ = ()


def _grouped(text: str) -> str:
    text = text.strip()
    return text if _ATOM.fullmatch(text) else f"({text})"


@lru_cache(maxsize=2**12)
def _script(text: str, sign: str) -> str:
    letters = _SUPERSCRIPTS if sign == "^" else _SUBSCRIPTS
    tight = text.replace(" ", "")
    if all(character in letters for character in tight):
        return "".join([letters[character] for character in tight])
    is_word = tight.isascii() and tight.isalpha() and len(tight) > 2
    return sign + (tight if is_word else _grouped(tight if len(tight) < 9 else text))


def _base(text: str) -> str:
    return f"({text})" if isinstance(text, _Quotient) else text.rstrip()


def _below(parts: list[str], attributes: str) -> str:
    if "accent" in attributes:
        return parts[0]
    return _base(parts[0]) + _script(parts[1], "_") + _space_after(parts[0])


def _above(parts: list[str], attributes: str) -> str:
    if "accent" not in attributes:
        return _base(parts[0]) + _script(parts[1], "^") + _space_after(parts[0])
    mark = parts[1].strip()
    return _grouped(parts[0]) + _ACCENTS.get(mark, mark if "\u0300" <= mark <= "\u036f" else "")


def _below_and_above(parts: list[str], attributes: str) -> str:
    return _above([_below(parts, attributes), parts[2]], attributes)


def _space_after(base: str) -> str:
    return " " if base.endswith((" ", *"∑∏∫⋃⋂⨁")) else ""


def _fraction(parts: list[str], attributes: str) -> str:
    if 'linethickness="0"' in attributes:
        return f"{parts[0]} choose {parts[1]}"
    # `f(x)/2` can be read in one way only, unlike `2/x(1 − x)`.
    top = parts[0] if _CALL.fullmatch(parts[0]) else _grouped(parts[0])
    return _Quotient(f"{top}/{_grouped(parts[1])}")


def _row(parts: list[str], attributes: str = "") -> str:
    """A quotient gets brackets where it would run into a neighbour: 2(1/2) is not 21/2."""
    if _Quotient not in map(type, parts):
        return "".join(parts)
    row = [" ", *filter(None, parts), " "]
    for index, part in enumerate(row):
        if isinstance(part, _Quotient) and len(row) > 3:
            apart = row[index - 1][-1] in " ([{|−" and row[index + 1][0] in " )]}|,;."
            row[index] = part if apart else f"({part})"
    return row[1] if len(row) == 3 else "".join(row[1:-1])


# With the number of children that each needs; any other element is a row.
_LAYOUTS: dict[str, tuple[int, Callable[[list[str], str], str]]] = {
    "msub": (2, _below),
    "munder": (2, _below),
    "msup": (2, _above),
    "mover": (2, _above),
    "msubsup": (3, _below_and_above),
    "munderover": (3, _below_and_above),
    "mfrac": (2, _fraction),
    "msqrt": (0, lambda parts, _: "√" + _grouped(_row(parts))),
    "mroot": (2, lambda parts, _: _script(parts[1], "^") + "√" + _grouped(parts[0])),
    "mphantom": (0, lambda parts, _: ""),
    "mtr": (0, lambda parts, _: " ".join(parts).strip()),
    "mtable": (0, lambda parts, _: "; ".join(parts)),
}


def _operator(sign: str, attributes: str) -> str:
    if sign == "&ApplyFunction;":
        return " " if attributes else ""
    if sign in _SPACED and attributes != ' lspace="0" rspace="0"':
        return f"{sign} " if attributes == ' lspace="0"' and sign == "=" else f" {sign} "
    if sign == ":" and "0.2778" in attributes:
        return " :" if 'rspace="0"' in attributes else " : "
    return _OPERATORS.get(sign, sign)


@lru_cache(maxsize=2**14)
def _leaf(part: str) -> str | None:
    """What a part shows, unless it opens or closes an element. Few distinct parts occur."""
    if token := _TOKEN.fullmatch(part):
        name, attributes, text = token.groups("")
        return _operator(text, attributes) if name == "mo" else _TAG.sub("", text)
    if part.endswith("/>"):
        return " " if "width" in part else ""
    return None


def to_unicode(mathml: str) -> str:
    """The formula as one line. `mathml` is math-core's own output, before any repair."""
    parts: list[str] = []
    enclosing: list[tuple[list[str], str]] = []
    for part in _PART.findall(mathml):
        shown = _leaf(part)
        if shown is None:
            if part[1] != "/":
                enclosing.append((parts, part))
                parts = []
                continue
            inner = parts
            parts, opening = enclosing.pop()
            needed, layout = _LAYOUTS.get(part[2:-1], (0, _row))
            shown = layout(inner, opening) if len(inner) >= needed else _row(inner)
        parts.append(shown)
    line = unescape("".join(parts)).replace("...", "…")
    if not line.isascii() and max(line) >= "\ufe00":
        line = line.translate(_ORDINARY_LETTERS)
    return " ".join(line.split()).replace("{ ", "{").replace(" }", "}")
