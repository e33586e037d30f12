"""What a piece of TeX needs before it: packages, macros, missing commands and characters."""

import re
from collections.abc import Iterable, Sequence

from claimbook.latex.macros import signature
from claimbook.latex.rewriting import Rule, join, rewrite, template
from claimbook.texlive.characters import is_built_in, spelled
from claimbook.texlive.commands import DEFINITIONS, SYMBOLS
from claimbook.typesetting import Typesetter

MATHEMATICS = r"""\usepackage[T1]{fontenc}
\usepackage[dvipsnames]{xcolor}
\usepackage{lmodern,mathtools,amssymb,amscd,mathrsfs,bm}
\setcounter{MaxMatrixCols}{60}"""

_COMMAND = re.compile(r"\\([A-Za-z]+)|\\.")
_KEPT_BY_TEX = re.compile(
    r"\\(?:end.*|if.*|span|omit|par|or|fi|else|box|copy|ht|dp|wd|the|number|count|skip|kern|mark"
    r"|raise|lower|relax|over|left|right|text|item|label|tag|long|outer|write|fit|by|space)"
)
"""LaTeX needs these for itself, so a macro with such a name is written out where it is used."""
_PARAMETER = re.compile(r"#([1-9])")
_NOT_CAPITALS = re.compile(r"\\math(?:bb|bbm|ds|cal|scr)(?![A-Za-z])\s*+(?![A-Z]|\{[A-Z]+\})")
_BEYOND_CAPITALS = r"""% These have only capitals, and would show other signs for the rest.
\DeclareMathAlphabet{\mathpzc}{OT1}{pzc}{m}{it}
\newcommand{\mathstruck}[1]{\mathrlap{\mathrm{#1}}\mkern3mu\mathrm{#1}}
\NewCommandCopy\capitalbb\mathbb \NewCommandCopy\capitalcal\mathcal
\NewCommandCopy\capitalscr\mathscr
\ExplSyntaxOn
\newcommand{\ifcapitals}[3]{{\regex_match:nnTF{\A[A-Z\s]*\Z}{#1}{#2{#1}}{#3{#1}}}}
\ExplSyntaxOff
\DeclareRobustCommand{\mathbb}[1]{\ifcapitals{#1}\capitalbb\mathstruck}
\DeclareRobustCommand{\mathcal}[1]{\ifcapitals{#1}\capitalcal\mathpzc}
\DeclareRobustCommand{\mathscr}[1]{\ifcapitals{#1}\capitalscr\mathpzc}"""
_MACRO = r"""% A name that LaTeX uses already, such as \H, is taken over in formulas only.
\NewDocumentCommand\NewMathCommand{m O{0} m}{%
  \ifdefined#1%
    \ExpandArgs{c}\NewCommandCopy{text\string#1}#1%
    \ExpandArgs{c}\newcommand{math\string#1}[#2]{#3}%
    \protected\def#1{\csname\ifmmode math\else text\fi\string#1\endcsname}%
  \else\newcommand#1[#2]{#3}\fi}"""


def supplement(tex: str, macros: Sequence[tuple[str, str]]) -> str:
    """The definitions for this TeX, which uses these macros. They come after every package."""
    own = {found[0]: (found[1], body) for name, body in macros if (found := signature(name, body))}
    rules = written_out(macros)
    lines = [
        _definition(r"\NewMathCommand", name, count, join(rewrite(body, rules)))
        for name, (count, body) in own.items()
        if name not in rules
    ]
    lines = [_MACRO, *lines] if lines else []
    # A command that LaTeX lacks is defined here, and its definition may need further ones.
    waiting, seen = _commands("\n".join([tex, *lines])), {name[1:] for name in own}
    while waiting:
        name = waiting.pop(0)
        if name not in seen and (body := DEFINITIONS.get(name) or _symbol(name)):
            count = max(map(int, _PARAMETER.findall(body)), default=0)
            lines.append(_definition(r"\providecommand", "\\" + name, count, body))
            waiting += _commands(body)
        seen.add(name)
    for character in unusual("\n".join([tex, *lines])):
        code, shown = f"{ord(character):04X}", spelled(character)
        shown = rf"\fbox{{\tiny U+{code}}}" if shown is None else shown
        lines.append(rf"\DeclareUnicodeCharacter{{{code}}}{{{shown}}}")
    if _NOT_CAPITALS.search("\n".join([tex, *lines])):
        lines.insert(0, _BEYOND_CAPITALS)
    return "\n".join(lines)


def written_out(macros: Sequence[tuple[str, str]]) -> dict[str, Rule]:
    """The rules for those macros that can't be defined in TeX."""
    return {
        found[0]: template(body, found[1])
        for name, body in macros
        if (found := signature(name, body)) and _KEPT_BY_TEX.fullmatch(found[0])
    }


def unusual(tex: str) -> Iterable[str]:
    """The characters that pdfLaTeX does not know by itself."""
    return sorted(character for character in set(tex) if not is_built_in(character))


def _commands(tex: str) -> list[str]:
    return sorted(set(_COMMAND.findall(tex)))


def _symbol(name: str) -> str | None:
    """A definition that shows what the site shows: a word as an operator, or else the sign."""
    if name not in SYMBOLS:
        return None
    shown = Typesetter().plain("\\" + name)
    if shown.isascii() and shown[:2].isalpha() and len(shown) > 1:
        takes_limits = " " in shown or "lim" in shown
        command = r"\operatorname*" if takes_limits else r"\operatorname"
        words = shown.replace(" ", r"\,")
        return f"{command}{{{words}}}"
    return rf"\text{{{shown}}}" if shown in "¢€§°" else shown


def _definition(definer: str, command: str, arguments: int, body: str) -> str:
    count = f"[{arguments}]" if arguments else ""
    return f"{definer}{{{command}}}{count}{{{' '.join(body.split())}}}"
