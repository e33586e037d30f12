r"""LaTeX to tokens, with one spelling for each meaning.

A token is a string. An upright word is `@word`, whether it was written `\operatorname{word}`,
`\text{word}` or `\word`. Running text is `"its words`.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate, compress, count
from operator import add

from msgspec import Struct

from claimbook.latex.spellings import CHARACTERS, SAME_MEANING, without_synonyms

_SIZE = r"(?:left|right|middle|[bB]igg?[lrm]?)"
# What takes up room, or only changes how things look. A sized bar is a token, as it has a side.
_SPACER = rf"""[~\u200b] | %[^\n]*\n | \{{\}}(?![_^])
  | \\(?: [,;:!>\s] | left\. | right\.
        | (?:displaystyle|textstyle|scriptstyle|limits|nolimits|enspace|thinspace
             |math(?:bin|rel|op|open|close|ord|strut))(?![a-zA-Z])
        | (?:[hv]?phantom|hspace\*?|label|tag\*?|color|textcolor)\{{[^{{}}]*\}}
        | {_SIZE}(?![a-zA-Z])(?!(?<=[ltr])\s*\\?\|) )"""
# The lookahead only saves time: most tokens have no spacer before them.
_GAP = rf"(?>\s*(?:(?=[\\~%{{\u200b])(?:(?:{_SPACER})\s*)*|))"
# The commonest tokens. No other starts as they do, so they can be tried first.
_COMMON = r"[a-zA-Z]+|[-+*/^_,()\[\]}|]"
# What `_rewritten` turns into other tokens.
_COMPOUND = r"""
    \\(?: (?:text(?:rm|it|bf|sf|tt)?|math(?:rm|it|sf|tt)|operatorname\*?)\s*\{[^{}]*\}
        | math(?:rm|it|sf)\s+[a-zA-Z]
        | (?:begin|end)\s*\{[a-zA-Z]+\*?\}(?:(?:(?<=array\})|(?<=at\}))\{[^{}]*\})?
        | (?:left|right|[bB]igg?[lr])\s*\\?\|
        | xrightarrow\s*(?:\[[^\]]*\]\s*)?\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}
        | not\s*(?:[=<>|]|\\[a-zA-Z]+)
        | (?:overset|stackrel)\s*\{(?:[^{}]|\{[^{}]*\})*\}\s*(?:\{\s*(?:=|\\[a-z]+)\s*\}|=)
        | \\\[[0-9.]+[a-z]{2}\] )
  | \{\\(?: rm(?:\ +[de]|\{[de]\})\ *\} | bf(?:\ +e|\{e\})\}(?=\^) )
  | [⁰¹²³⁴-⁹⁻⁺ⁿ]+ | [₀-₉]+ | [^\x00-\x7f]"""
_NUMBER = r"""
    [1-9][0-9]{0,2}(?:(?:\{,\}|,\\!\s?|\\[, ;]|[\u2009\u202f])[0-9]{3})+(?![0-9])(?:\.[0-9]+)?
  | [0-9]+\.(?=\\overline|\\bar) | [0-9]+(?:\.[0-9]+)? | \.[0-9]+"""
_OTHER = r"\\(?:[a-zA-Z]+|.) | \.\.\. | [:<>]= | =: | \{[-+=<>]\} | . | \Z"
_TOKEN = re.compile(
    rf"({_GAP})({_COMMON}|({_COMPOUND})|{_NUMBER}|{_OTHER})", re.VERBOSE | re.DOTALL
)
_LAST_SIZE = re.compile(rf"\\{_SIZE}\s*\Z")
_WRAPPED_NUMBER = re.compile(r"-?[0-9]*\.?[0-9]+(?:/[0-9]+| ?\\%)?")
_SPACING = re.compile(r"\\[,;:! ]|~|\\q?quad")

KEYWORDS = frozenset({"and", "or", "not", "if", "otherwise", "where", "mod"})
FUNCTIONS = frozenset(
    "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh exp ln log lg "  # noqa: SIM905
    "arccot arcsec arccsc coth sech csch arsinh arcosh artanh arcoth arsech arcsch "
    "arcsinh arccosh arctanh arccoth arcsech arccsch cosec tg ctg arctg arcctg "
    "det gcd lcm min max sup inf Re Im".split()
)
"""Written before their argument, with or without brackets."""

_ALIASES = SAME_MEANING | {
    f"\\{name}": f"@{name}" for name in (*FUNCTIONS, "Pr", "deg", "dim", "ker", "arg")
}
_NEGATIONS = {
    "=": r"\ne",
    "<": r"\nless",
    ">": r"\ngtr",
    "|": r"\nmid",
    r"\le": r"\nle",
    r"\ge": r"\nge",
    r"\in": r"\notin",
    r"\mid": r"\nmid",
    r"\equiv": r"\nequiv",
    r"\subset": r"\nsubset",
    r"\subseteq": r"\nsubseteq",
    r"\supseteq": r"\nsupseteq",
    r"\implies": r"\nRightarrow",
    r"\impliedby": r"\nLeftarrow",
    r"\iff": r"\nLeftrightarrow",
    r"\exists": r"\nexists",
}
_UNDECIDABLE = r"\sim"
"""Stands for a relation whose meaning is not known."""
_ANNOTATED = re.compile(
    r"\\[a-z]+\s*\{(?P<note>.*)\}\s*\{?\s*(?P<sign>=|\\[a-z]+)\s*\}?", re.DOTALL
)
_REFERENCE = re.compile(r"(?:\\text\{)?[(\[][\w.*]+[)\]]\}*")
_LINE_ENVIRONMENTS = frozenset(
    """aligned align alignat alignedat flalign gathered gather split multline equation eqnarray
    displaymath""".split()  # noqa: SIM905
)


class Tokens(Struct, frozen=True):
    """A formula's tokens, as lists of one length. A token's gap is the spacing before it."""

    source: str
    """The formula without its synonyms, which is what the offsets refer to."""
    texts: list[str]
    gaps: list[str]
    starts: list[int]
    """Where the gap before each token starts."""
    ends: list[int]

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """Where the tokens `first` up to `stop` are in the source."""
        if first >= stop:
            before = self.ends[first - 1] if first else 0
            return before, before
        gap = self.gaps[first]
        size = _LAST_SIZE.search(gap) if "\\" in gap else None
        return self.starts[first] + (size.start() if size else len(gap)), self.ends[stop - 1]

    def written(self, index: int) -> str:
        r"""A token as its author typed it, such as `\leq` for `\le`."""
        return self.source[slice(*self.span(index, index + 1))]

    def picked(self, order: list[int]) -> "Tokens":
        """Some of these tokens, in any order."""
        texts, gaps = ([each[index] for index in order] for each in (self.texts, self.gaps))
        starts, ends = ([each[index] for index in order] for each in (self.starts, self.ends))
        return Tokens(self.source, texts, gaps, starts, ends)


def tokenize(latex: str) -> Tokens:
    latex = without_synonyms(latex)
    # For each match: the nothing before it, its gap, its token, and that again if it is compound.
    parts = _TOKEN.split(latex)
    typed = [*filter(None, parts[2::4])]
    gaps = parts[1 : 4 * len(typed) : 4]
    starts = [*accumulate(map(add, map(len, gaps), map(len, typed)), initial=0)]
    ends = starts[1:]
    del starts[-1]
    tokens = Tokens(latex, [*map(_ALIASES.get, typed, typed)], gaps, starts, ends)
    if any(compounds := parts[3::4]):
        _rewrite_compounds(tokens, compounds)
    return tokens


def _rewrite_compounds(tokens: Tokens, compounds: list[str | None]) -> None:
    """Of several tokens that come from one, the first takes up all its room."""
    for at in reversed([*compress(count(), compounds)]):
        texts = _rewritten(compounds[at])
        tokens.texts[at : at + 1] = texts
        if more := len(texts) - 1:
            tokens.gaps[at + 1 : at + 1] = [""] * more
            tokens.starts[at + 1 : at + 1] = tokens.ends[at + 1 : at + 1] = [tokens.ends[at]] * more


@lru_cache(maxsize=1024)
def _rewritten(source: str) -> list[str]:
    """The tokens that a match of `_COMPOUND` stands for."""
    if source[0] == "{":
        return [source[4:].strip("{} ")]  # `{\rm d}` or `{\bf e}`
    if source.startswith(r"\xrightarrow"):
        return [r"\to"]
    if source[0] != "\\":
        return _unicode(source)
    if source.startswith("\\\\"):
        return [r"\\"]
    if source.startswith(r"\not"):
        relation = source[4:].strip()
        return [_NEGATIONS.get(_ALIASES.get(relation, relation), r"\nsim")]
    if source[-1] == "|":
        side = "l" if source.rstrip("\\| \n").endswith(("left", "l")) else "r"
        return [rf"\{side}Vert" if source[-2] == "\\" else rf"\{side}vert"]
    if source.startswith((r"\overset", r"\stackrel")):
        return [_annotated_relation(source)]
    command, brace, content = source.partition("{")
    if not brace:
        return [source[-1]]  # `\mathrm d`
    content = content.partition("}")[0]
    if command.startswith((r"\begin", r"\end")):
        name = content.rstrip("*")
        return [r"\\" if name in _LINE_ENVIRONMENTS else f"{command.strip()}{{{name}}}"]
    return _upright(content)


def _annotated_relation(source: str) -> str:
    r"""`\overset{(1)}{=}` is `=`, and one with "def" is `:=`. Other notes may change the sense."""
    found = _ANNOTATED.fullmatch(source)
    assert found, "`_COMPOUND` matches nothing else"
    sign = _ALIASES.get(found["sign"], found["sign"])
    if sign in (r"\implies", r"\impliedby", r"\iff"):
        return sign
    if "def" in found["note"] and sign in ("=", r"\equiv"):
        return ":="
    return "=" if sign == "=" and _REFERENCE.fullmatch(found["note"]) else _UNDECIDABLE


def _upright(content: str) -> list[str]:
    r"""The argument of `\text` or `\mathrm`: a keyword, a number, a name or running text."""
    spaced = _SPACING.sub(" ", content)
    words = " ".join(spaced.split())
    if words in KEYWORDS or words in (",", ".", ";", r"\%", r"\$"):
        return [words]
    if modulus := re.fullmatch(r"\(?mod(?:ulo)? ?([0-9]+)\)?", words):
        return [r"\pmod", "{", modulus[1], "}"]
    if _WRAPPED_NUMBER.fullmatch(words):
        return ["{", *tokenize(words).texts, "}"]
    if not words:
        return [r"\quad"]
    is_name = words == spaced and words.isascii() and words.isalnum() and words[0].isalpha()
    if is_name:
        return [words if len(words) == 1 else f"@{words}"]
    return [f'"{words}']


def _unicode(source: str) -> list[str]:
    """The LaTeX for a character outside ASCII, or for a run of raised or lowered ones."""
    if source in CHARACTERS:
        return tokenize(CHARACTERS[source]).texts
    name = unicodedata.name(source[0], "")
    plain = unicodedata.normalize("NFKC", source).replace("−", "-")
    if name.startswith(("SUPERSCRIPT", "SUBSCRIPT")):
        script = "^" if name.startswith("SUPER") else "_"
        return [script, "{", *re.findall(r"[0-9]+|.", plain), "}"]
    if name.startswith("VULGAR FRACTION"):
        top, _, bottom = plain.partition("⁄")
        return [r"\frac", "{", top, "}", "{", bottom, "}"]
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", name):
        return ["\\" + (greek[2].lower() if greek[1] == "SMALL" else greek[2].title())]
    return [source]
