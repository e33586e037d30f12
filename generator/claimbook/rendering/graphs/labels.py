"""Labels broken into lines. SVG does not wrap text, so widths are estimated here."""

import unicodedata
from functools import lru_cache

# In hundredths of the font size: generous for the sans-serif fonts that systems ship.
_WIDTHS = {
    character: width
    for characters, width in (
        (" ijl.,:;'|!Ift/", 28),
        ("r()[]{}-", 35),
        ("cksvxyzJ", 52),
        ("abdeghnopqu0123456789L=+<>", 58),
        ("ABCDEFGHKNOPQRSTUVXYZw", 72),
        ("mMW%@→←↔↦⇒⇐⇔—", 95),
        ("⟵⟶⟷⟸⟹⟺⟼", 170),
    )
    for character in characters
}


@lru_cache(maxsize=1 << 14)
def text_width(text: str) -> int:
    """In hundredths of the font size."""
    return sum(_WIDTHS.get(character) or _unusual_width(character) for character in text)


def _unusual_width(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    if unicodedata.decomposition(character).startswith(("<super>", "<sub>")):
        return 45
    return 100 if unicodedata.east_asian_width(character) in "WF" else 80


def wrap(text: str, width: int, limit: int) -> tuple[list[str], bool]:
    """At most `limit` lines of at most `width`, and whether that is the whole text."""
    lines: list[str] = []
    room = 0
    for word in text.split():
        while word:
            needed = text_width(word) + _WIDTHS[" "]
            if needed <= room:
                lines[-1] += " " + word
                room -= needed
                break
            stem, hyphen, rest = word.partition("-")
            if len(stem) > 3 and len(rest) > 3 and text_width(f" {stem}-") <= room:
                lines[-1] += f" {stem}{hyphen}"
                word, room = rest, 0
                continue
            if len(lines) == limit:
                lines[-1] = shorten(lines[-1], width, always=True)
                return lines, False
            lines.append(_head(word, width))
            word = word[len(lines[-1]) :]
            room = 0 if word else width - text_width(lines[-1])
    return lines, True


def shorten(text: str, width: int, *, always: bool = False) -> str:
    if not always and text_width(text) <= width:
        return text
    head = _start(text, width - 100)
    words = head.rpartition(" ")[0]
    if head != text and text[len(head)] != " " and len(words) > len(head) / 2:
        head = words
    return head.rstrip(" ,;:-") + "…"


def _head(word: str, width: int) -> str:
    """The word, or as much of it as fits, up to a hyphen if there is one."""
    if text_width(word) <= width:
        return word
    head = _start(word, width)
    return head[: max(head.rfind("-"), head.rfind("–")) + 1] or head


def _start(text: str, width: int) -> str:
    for index, character in enumerate(text):
        width -= text_width(character)
        if width < 0:
            return text[: max(index, 1)]
    return text
