r"""LaTeX to tokens, with one spelling for each meaning.

A token is a string. An upright word is `@word`, whether it was written `\operatorname{word}`,
`\text{word}` or `\word`. Running text is `"its words`.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from claimbook.latex.spellings import CHARACTERS, SAME_MEANING, without_synonyms

_SIZE = r"(?:left|right|middle|[bB]igg?[lrm]?)"
_GAP = rf"""(?>(?:[\s~\u200b]|\\[,;:!>\s]|%[^\n]*\n|\\(?:left|right)\.|\{{\}}(?![_^])
  |\\(?:(?:display|text|script)style|(?:no)?limits|(?:en|thin)space
     |math(?:bin|rel|op|open|close|ord|strut))(?![a-zA-Z])
  |\\(?:[hv]?phantom|hspace\*?|label|tag\*?|(?:text)?color)\{{[^{{}}]*\}}
  |\\{_SIZE}(?![a-zA-Z])(?!(?<=[lt])\s*\\?\||(?<=r)\s*\\?\|))*)"""
_COMPOUND = r"""\\(?:text(?:rm|it|bf|sf|tt)?|math(?:rm|it|sf|tt)|operatorname\*?)
     \s*\{[^{}]*\}
  |\\math(?:rm|it|sf)\s+[a-zA-Z]
  |\\(?:begin|end)\s*\{[a-zA-Z]+\*?\}(?:(?:(?<=array\})|(?<=at\}))\{[^{}]*\})?
  |\\(?:left|right|[bB]igg?[lr])\s*\\?\|
  |\{\\rm(?:\ +[de]|\{[de]\})\ *\}|\{\\bf(?:\ +e|\{e\})\}(?=\^)
  |\\xrightarrow\s*(?:\[[^\]]*\]\s*)?\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}
  |\\not\s*(?:[=<>|]|\\[a-zA-Z]+)
  |\\(?:overset|stackrel)\s*\{(?:[^{}]|\{[^{}]*\})*\}\s*(?:\{\s*(?:=|\\[a-z]+)\s*\}|=)
  |\\\\\[[0-9.]+[a-z]{2}\]
  |[⁰¹²³⁴-⁹⁻⁺ⁿ]+|[₀-₉]+|[^\x00-\x7f]"""
_SIMPLE = r"""[1-9][0-9]{0,2}(?:(?:\{,\}|,\\!\s?|\\[, ;]|[\u2009\u202f])[0-9]{3})+
     (?![0-9])(?:\.[0-9]+)?
  |[0-9]+\.(?=\\overline|\\bar)|[0-9]+(?:\.[0-9]+)?|\.\.\.|\.[0-9]+|[a-zA-Z]+|\\[a-zA-Z]+|\\.|[:<>]=|=:|\{[-+=<>]\}|.|\Z"""
_TOKEN = re.compile(rf"({_GAP})(?:({_COMPOUND})|({_SIMPLE}))", re.VERBOSE | re.DOTALL)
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
}
_LINE_ENVIRONMENTS = frozenset(
    """aligned align alignat alignedat flalign gathered gather split multline equation eqnarray
    displaymath""".split()  # noqa: SIM905
)


class Tokens(Struct, frozen=True):
    """Parallel lists. A token's gap is the spacing before it."""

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
        return self.source[slice(*self.span(index, index + 1))]

    def picked(self, order: list[int]) -> "Tokens":
        """Some of these tokens, in any order."""
        texts, gaps = ([each[index] for index in order] for each in (self.texts, self.gaps))
        starts, ends = ([each[index] for index in order] for each in (self.starts, self.ends))
        return Tokens(self.source, texts, gaps, starts, ends)


def tokenize(latex: str) -> Tokens:
    latex = without_synonyms(latex)
    found = _matches(latex)
    alias = _ALIASES.get
    ends = list(accumulate([len(gap) + len(rare or text) for gap, rare, text in found]))
    starts = [0, *ends[:-1]] if ends else []
    texts = [alias(text, text) for _, _, text in found]
    if "" not in texts:
        return Tokens(latex, texts, [gap for gap, _, _ in found], starts, ends)
    tokens = Tokens(latex, [], [], [], [])
    for (gap, rare, _), text, start, end in zip(found, texts, starts, ends, strict=True):
        for part in _expand(rare) if rare else (text,):
            tokens.texts.append(part)
            tokens.gaps.append(gap)
            tokens.starts.append(start)
            tokens.ends.append(end)
            gap, start = "", end
    return tokens


@lru_cache(maxsize=256)
def _matches(latex: str) -> list[tuple[str, str, str]]:
    """A formula is read to be screened, to be judged and to be followed, one after the other."""
    found = _TOKEN.findall(latex)
    while found and not (found[-1][1] or found[-1][2]):
        found.pop()
    return found


def first_token(latex: str) -> str:
    """The first token, without reading the rest. It is empty if it would have to be expanded."""
    found = _TOKEN.match(latex)
    return _ALIASES.get(found[3], found[3]) if found and found[3] else ""


def _expand(source: str) -> list[str]:
    if source[0] == "{":
        return [source[4:].strip("{} ")]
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
        return [source[-1]]
    content = content.partition("}")[0]
    if command.startswith((r"\begin", r"\end")):
        name = content.rstrip("*")
        return [r"\\" if name in _LINE_ENVIRONMENTS else f"{command.strip()}{{{name}}}"]
    return _upright(content)


def _annotated_relation(source: str) -> str:
    r"""`\overset{(1)}{=}` is `=`, and one with "def" is `:=`. Other notes may change the sense."""
    if "def" in source:
        return ":="
    plain = re.fullmatch(r"\\\w+\s*\{(?:\\text\{)?[(\[][\w.*]+[)\]]\}+\s*\{?\s*=\s*\}?", source)
    return "=" if plain else r"\sim"


def _upright(content: str) -> list[str]:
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
    if words == spaced and words.isascii() and words.isalnum() and words[0].isalpha():
        return [words if len(words) == 1 else f"@{words}"]
    return [f'"{words}']


def _unicode(source: str) -> list[str]:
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
