"""Numbers as prose writes them (`one half`, `35%`, `1,000`), as LaTeX."""

import re
from unicodedata import normalize

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINALS = {word: value for value, word in enumerate(_SMALL.split())}
_CARDINALS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
SCALES = {"billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
"""The largest comes first, since a number is cut at its largest scale."""
_IRREGULAR = {"first": "one", "second": "two", "third": "three", "fifth": "five", "eighth": "eight"}
_IRREGULAR |= {"ninth": "nine", "twelfth": "twelve", "half": "two", "quarter": "four"}
_ORDINALS = {re.sub("y$", "ie", word) + "th": word for word in _CARDINALS | SCALES} | _IRREGULAR
_MOST_WORDS = 20

CARDINAL = "|".join([*_CARDINALS, *SCALES])
DENOMINATOR = "halves|(?:" + "|".join(w for w in _ORDINALS if w not in ("first", "second")) + ")s?"
"""Patterns for one word of each kind."""

VULGAR_FRACTIONS = "¼-¾⅐-⅞"
_DIGITS = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+|\d+ ?/ ?\d+", re.ASCII)
_SIGN = re.compile(r"(?:[-−–]|minus\s|negative\s)\s*")
_PERCENT = re.compile(r"\s*(?:%|\sper ?cent)$")


def as_latex(words: str) -> str | None:
    """The number that these words are, all of them; none if they are anything else."""
    words = " ".join(words.lower().strip("*_ \n").split())
    sign, percent = _SIGN.match(words), _PERCENT.search(words)
    core = words[sign.end() if sign else 0 : percent.start() if percent else None]
    if re.fullmatch(f"[{VULGAR_FRACTIONS}]", core):
        core = normalize("NFKC", core).replace("⁄", "/")
    latex = core.replace(",", "{,}") if _DIGITS.fullmatch(core) else _spelled(core)
    if latex is None or (percent and "/" in latex):
        return None
    return f"{'-' if sign else ''}{latex}" + (r"\%" if percent else "")


def _spelled(text: str) -> str | None:
    words = re.split(r"[ ‐‑-]", {"once": "one", "twice": "two", "half": "a half"}.get(text, text))
    if len(words) > _MOST_WORDS:
        return None
    if (whole := _cardinal(words)) is not None:
        return str(whole)
    for joint in (" in ", " out of "):
        part, _, total = (
            _cardinal(side.replace("-", " ").split()) for side in text.partition(joint)
        )
        if part is not None and total:
            return f"{part}/{total}"
    # `twenty one hundredths` can be cut in two ways, and then it is not read at all.
    readings = _fractions(words) | _mixed(words)
    return readings.pop() if len(readings) == 1 else None


def _fractions(words: list[str]) -> set[str]:
    cuts = (_fraction(words[:cut], words[cut:]) for cut in range(1, len(words)))
    return {fraction for fraction in cuts if fraction}


def _mixed(words: list[str]) -> set[str]:
    """`one and a half`. `one hundred and three quarters` may be this, or 103/4."""
    found = set()
    for cut in (index for index, word in enumerate(words) if word == "and"):
        if whole := _cardinal(words[:cut]):
            for fraction in _fractions(words[cut + 1 :]):
                above, below = map(int, fraction.split("/"))
                found.add(f"{whole * below + above}/{below}")
    return found


def _fraction(above: list[str], below: list[str]) -> str | None:
    """`three` and `quarters` as `3/4`. The plural must agree with the numerator."""
    last = "half" if below[-1] == "halves" else below[-1].removesuffix("s")
    alone = len(below) == 1
    if last not in _ORDINALS or last in (("first", "second") if alone else ("half", "quarter")):
        return None
    if below[0] in SCALES and last == below[-1] and _ORDINALS[last] not in SCALES:
        return None  # `one hundred and first` is a place in a row
    numerator = 1 if above in (["a"], ["an"]) else _cardinal(above)
    cardinal = [*below[:-1], _ORDINALS[last]]
    denominator = _cardinal(["one", *cardinal] if cardinal[0] in SCALES else cardinal)
    if numerator is None or not denominator or (numerator == 1) != (last == below[-1]):
        return None
    return f"{numerator}/{denominator}"


def _cardinal(words: list[str]) -> int | None:
    for scale, size in SCALES.items():
        if scale in words:
            cut = words.index(scale)
            above, below = words[:cut], words[cut + 1 :]
            times = 1 if above == ["a"] else _cardinal(above)
            rest = _cardinal(below[1:] if below[0] == "and" else below) if below else 0
            if not times or rest is None or rest >= size or times >= size:
                return None
            return times * size + rest
    match [_CARDINALS.get(word) for word in words]:
        case [value]:
            return value
        case [int(tens), int(units)] if tens >= 20 and 0 < units < 10:
            return tens + units
    return None
