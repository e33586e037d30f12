"""Signs that an item works in something other than ordinary arithmetic, with no mark to say so."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from claimbook.algebra import Marks
from claimbook.algebra.tree.units import read_unit
from claimbook.checking.claims.sentences import Stance
from claimbook.model.text import Text
from claimbook.verdict import Verdict

Judge = Callable[[str, Marks], Verdict]

_Z_OR_F = r"(?:\\math(?:bb|bf)\s*\{?\s*[ZF]\}?|\\[ZF](?![a-zA-Z])|[ℤ𝔽]|\bZ(?=[_/]\{?\d))"
_MODULUS = re.compile(
    r"(?:\\[pb]mod|\bmod(?:ulo|ulus)?(?![a-z])|\bGF\b"
    r"|\bcharacteristic(?! (?:poly|func|eq|root|val))"
    rf"|{_Z_OR_F}\s*[_/](?!\{{?(?:[>+<-]|\\[gl]e)))"
    r"[\s${(}\\~,]*(\d{1,9})?"
)
_OTHER_NUMBERS = re.compile(
    r"\b(?:finite field|(?:semi)?rings?|fields?|monoids?|boolean|tropical|ordinals?|cardinals?|adic"
    r"|truncated|xor|nim|clock arithmetic|modular arithmetic|residues?|lattices?)\b",
    re.IGNORECASE,
)
_OTHER_LAWS = [
    (stem, rf"{stem}(?<![a-z]{stem}){after}")
    for stems, after in (
        ("ordinal,cardinal,quaternion,octonion,noncommutative,non-commutative,tropical", ""),
        ("boolean,nilpotent,monoid,subgroup,abelian,finite field", ""),
        ("ring,semiring,subring", r"s? (?:\$|of|with|in)"),
        ("characteristic", r" (?:\$|\d|two)"),
    )
    for stem in stems.split(",")
]
"""Each pattern comes with its word, which is many times quicker to look for."""
_FINITE_RING = re.compile(
    r"[ZFℤ𝔽](?:(?<=[ℤ𝔽])|(?<=\\.)|(?<=b[bf][ {].)\}?|(?<=\bZ)(?=[_/]\{?\d))(?:_\{?[\dnpq]|/)"
)
_MATRICES = re.compile(r"\b(?:matri(?:x|ces)|operators?)\b", re.IGNORECASE)
_CAPITAL = re.compile(r"(?<![\\a-z])[A-Z]")
_HAVE_LENGTHS = re.compile(r"\b(?:complex|vectors?)\b|\\mathbb\s*\{?C|ℂ", re.IGNORECASE)
_RIGHT_ANGLES = re.compile(r"[Oo]rthogonal|[Pp]erpendicular|\\perp|[Uu]ncorrelated|nticommut")
_UNIT = re.compile(r"\d(?:(?:\$|\\\))?(?:\{let\})?[ ~]|[\\, ]*\\(?:text|mathrm)\{ ?)([a-zA-Z]+)\b")
_KINDS_OF_UNIT = [
    {f"{unit}^1" for unit in kind.split()}
    for kind in ("mm cm m km", "ft yd mi", "mg g kg ton", "oz lb", "s min h day", "mL L")
]
_PERCENT_OFF = re.compile(r"^[^%=]*\d\s*[-+]\s*[\d.]+\s*\\%\s*=")
_OTHER_NOTATION = re.compile(r"stem.and.leaf|floating.point|integer division", re.IGNORECASE)
_SECOND_MEANINGS = [
    (re.compile(notation), re.compile(words, re.IGNORECASE), reason)
    for notation, words, reason in (
        (r"matrix\}\s*1\s*&\s*2", r"permutation(?!s? matri)", "its matrices may be permutations"),
        (
            r"\]\s*=\s*(?:\\left)?\[[^\[\]]*,",
            r"\b(?:class|classes|projective|homogeneous)\b",
            "its brackets may be classes of pairs",
        ),
        (
            r"\\(?:sum|prod)[^{]*\{\s*[^d\s]\s*(?:\\mid|\|)",
            r"\bprimes?\b",
            "it may run over primes only",
        ),
        (r"\|\s*\\begin\{matrix\}[^&]*\\end", "determinant", "its bars may be a determinant"),
    )
]
"""Notation that has another meaning in a sentence with one of these words."""
_BASE = re.compile(r"\b[Bb]ases?\b")
_SURELY_A_BASE = re.compile(
    r"\b(?:binary|ternary|octal|hexadecimal)\b(?! (?:op|rel|tree|search|var|out|dec|cho|cla))"
    r"|\bin (?:\w+ )?base\b|\bbase-|\d_\{?[\db]",
    re.IGNORECASE,
)
_OWN_OPERATION = re.compile(
    r"(?<![\w\\])[a-zA-Z]\s*(\*|\\ast\b|\\times\b|\\cdot\b|\\div\b|[+/])\s*[a-zA-Z]\s*(:?=|\\coloneq|\$)"
)
_DEFINES = re.compile(r"\b(?:operations?|[Dd]efine[sd]?|denotes?|means|represents?)\b")
_STAR = re.compile(r"(?<![\^_])(?<![\^_]\{)(?:\*|\\ast\b)")
_PI = r"(?:\\pi(?![a-z])|π)"
_PI_AS_PARAMETER = re.compile(
    rf"(?:[$,]|\\\(|0\s*(?:<|\\leq?))\s*{_PI}\s*(?:=\s*0?\.\d|(?:<|\\leq?)\s*1(?![\d.]\d|\d)|\\in\s*[(\[]\s*0\s*,\s*1\s*[)\]])"
    rf"|\b(?:probability|proportion|parameter|prior|prevalence|share)\s+(?:\$|\\\(){_PI}\s*(?:\$|\\\))"
    rf"|\\(?:wide)?hat\s*\{{?{_PI}|{_PI}\s*\(1\s*-\s*{_PI}"
)
_OF_REAL_NUMBERS = re.compile(r"\.\d|\\(?:sqrt|pi|approx|sin|cos|tan|ln)")
_SURELY_DEFINES = re.compile(r"\b(?:operation|[Dd]efine)\b")
_NUMERAL = re.compile(r"\d+")
_MOST_MODULI = 8
_LARGEST_BASE = 36
_SMALL = 12
_NEARBY = 120


class Arithmetics:
    def __init__(self, texts: Sequence[Text]) -> None:
        self._texts = texts
        self._mentioned: dict[re.Pattern[str], bool] = {}

    @cached_property
    def _prose(self) -> str:
        return "\n\n".join(text.value for text in self._texts)

    def _mentions(self, pattern: re.Pattern[str]) -> bool:
        if pattern not in self._mentioned:
            self._mentioned[pattern] = pattern.search(self._prose) is not None
        return self._mentioned[pattern]

    def redefines(self, latex: str) -> str | None:
        """Why a formula can be neither confirmed nor refuted, if the item gives it a meaning."""
        if re.search(_PI, latex) and self._mentions(_PI_AS_PARAMETER):
            return r"this item uses \pi as a parameter: declare it under `inputs`"
        if _STAR.search(latex) and "*" in self._own_operations:
            return "this item defines its own *"
        return None

    def stance(self, latex: str, sentence: str, judge: Judge) -> tuple[Stance, str]:
        """Whether a formula that is false in ordinary arithmetic is asserted in it, or why not."""
        if any(sign in latex for sign in self._own_operations - {"*"}):
            return "doubts", "unless the item has given one of its signs another meaning"
        if _PERCENT_OFF.match(latex):
            return "withholds", "the percentage may be one of the number before it"
        for notation, words, reason in _SECOND_MEANINGS:
            if notation.search(latex) and words.search(sentence):
                return "withholds", reason
        if self._mentions(_OTHER_NOTATION):
            return "doubts", "unless it is in the item's own notation"
        may_have_a_base = self._mentions(_BASE) or self._mentions(_SURELY_A_BASE)
        if may_have_a_base and self._holds_in_a_base(latex, judge):
            return "withholds", "it holds in another base, which the item may be using"
        if self._mentions(_SURELY_A_BASE):
            return "doubts", "unless it is in another base"
        if _OF_REAL_NUMBERS.search(latex):
            return "asserts", ""
        for modulus in [*filter(None, self._moduli)][:_MOST_MODULI]:
            if judge(latex, Marks(modulus=modulus)).status == "confirmed":
                return (
                    "withholds",
                    f"it holds modulo {modulus}: to check that, add {{mod {modulus}}}",
                )
        is_small = all(len(each) < 3 and int(each) <= _SMALL for each in _NUMERAL.findall(latex))
        if is_small and _OTHER_NUMBERS.search(sentence):
            return "withholds", "its sentence is about another kind of number"
        if self._moduli or (is_small and self._mentions(_OTHER_NUMBERS)):
            return "doubts", "unless it is in another ring: then add {mod n}"
        return "asserts", ""

    def may_convert(self, after: str) -> bool:
        """Whether the words after a formula start with a unit that the item has others beside."""
        word = re.match(r"[a-z]+", after)
        return bool(word and read_unit(word[0])) and self._mixes_units

    @cached_property
    def has_other_numbers(self) -> bool:
        """Whether none of its algebra can be followed by trying real numbers."""
        prose = self._prose.lower()
        is_named = any(stem in prose and re.search(words, prose) for stem, words in _OTHER_LAWS)
        return is_named or self._mentions(_FINITE_RING) or self._mixes_units

    def has_other_letters(self, latex: str) -> bool:
        """Whether the letters of a formula may stand for something other than real numbers."""
        may_be_matrices = _CAPITAL.search(latex) and self._mentions(_MATRICES)
        return bool(may_be_matrices or ("|" in latex and self._mentions(_HAVE_LENGTHS)))

    def has_vanishing_products(self) -> bool:
        """Whether `(u+v)^2` may rightly lack its middle term."""
        return self._mentions(_RIGHT_ANGLES)

    @cached_property
    def _mixes_units(self) -> bool:
        used = {read_unit(word) for word in set(_UNIT.findall(self._prose))}
        return any(len(used.intersection(kind)) > 1 for kind in _KINDS_OF_UNIT)

    @cached_property
    def _moduli(self) -> list[str]:
        """Each that the item mentions, and an empty one for any that is not a numeral."""
        return list(dict.fromkeys(_MODULUS.findall(self._prose)))

    @cached_property
    def _own_operations(self) -> set[str]:
        """A star between two letters is nearly always defined. Other signs need words to say so."""
        found = set()
        for use in _OWN_OPERATION.finditer(self._prose):
            nearby = self._prose[max(use.start() - _NEARBY, 0) : use.end() + _NEARBY]
            is_star, is_equation = use[1] in ("*", r"\ast"), use[2] != "$"
            if is_star and (is_equation or _DEFINES.search(nearby)):
                found.add("*")
            elif is_equation and (use[2] != "=" or _SURELY_DEFINES.search(nearby)):
                found.add(use[1])
        return found

    def _holds_in_a_base(self, latex: str, judge: Judge) -> bool:
        """With all its numerals in that base, or those on one side of its first `=`."""
        left, sign, right = latex.partition("=")
        if "." in latex or not sign or len(latex) > 200:
            return False
        for base in range(2, _LARGEST_BASE + 1):
            first, second = _in_base(left, base), _in_base(right, base)
            for pair in {(first, second), (first, right), (left, second)} - {(left, right)}:
                if (
                    None not in pair
                    and judge(f"{pair[0]}={pair[1]}", Marks()).status == "confirmed"
                ):
                    return True
        return False


def _in_base(latex: str, base: int) -> str | None:
    try:
        return _NUMERAL.sub(lambda digits: str(int(digits[0], base)), latex)
    except ValueError:
        return None
