"""Rewrites a formula so that LaTeX shows what the site does. The site accepts more than LaTeX."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import Struct

from claimbook.latex.labels import LABEL, TAG, labels_in
from claimbook.latex.macros import signature
from claimbook.latex.rewriting import LatexError, Rule, Unread, join, rewrite, tokenize
from claimbook.latex.spellings import without_synonyms
from claimbook.model.item import Entry
from claimbook.texlive.characters import is_built_in, spelled
from claimbook.texlive.preamble import written_out
from claimbook.typesetting import shims, typesetter
from claimbook.typesetting.environments import body_of, split
from claimbook.typesetting.tables import plain_columns

_INNER = {
    **dict.fromkeys(("align", "flalign", "split"), "aligned"),
    **dict.fromkeys(("gather", "equation", "displaymath"), "gathered"),
    "alignat": "alignedat",
    "multline": "multlined",
    "eqnarray": "array",
    "darray": "array",
}
"""For each environment that is a display in itself, the one that can stand inside a display."""
_OUTER = {"aligned": "align", "gathered": "gather", "multlined": "gather"}
"""For each inner environment, the display that can number its rows one by one."""
_AS_ON_THE_SITE = r"""\matrix \pmatrix \cases \eqno \intertext \shortintertext \displaylines \par
    \centerline \leftline \rightline \shoveleft \shoveright \displaybreak \linebreak \noindent
    \indent \smallskip \medskip \bigskip \hfil \lefteqn \vspace \tag \label \textdollar \/ \@
    \LaTeX \TeX \setlength \leftroot \uproot"""
_WORDS = r"""\text \textrm \textit \textbf \textsf \texttt \textsc \emph \fbox \textsuperscript
    \textsubscript"""
_TAKE_ONE = r"""\sqrt \operatorname \hat \bar \tilde \vec \dot \ddot \check \widehat \widetilde
    \overline \underline \boldsymbol \bm"""
_ROW_GAP = re.compile(r"\[\s*-?[\d.]+\s*[a-z]{2}\s*\]")
_ROW_OPTION = re.compile(rf"\A(?:{_ROW_GAP.pattern}|\[[tbc]\](?=\s))")
_IN_MATH = re.compile(r"\\ensuremath\{((?:(?!\}\\ensuremath).)*)\}")
_EMPTY_LINES = re.compile(r"\n\s*\n")
_MAY_BE_WIDE = 40
"""A display of more characters is measured by TeX, and set smaller if it does not fit."""
_MAY_OVERRUN = 50
"""An inline formula of more characters may also break at its commas, or be set smaller."""
_ROWS_KEPT_TOGETHER = 10


class Row(Struct, frozen=True):
    latex: str
    labels: list[str]
    tag: str


Numberer = Callable[[Sequence[str], str], str]
r"""Takes a row's labels and its own `\tag`, and returns the TeX that numbers it, if any."""


class Formulas:
    def __init__(self, macros: tuple[Entry, ...]) -> None:
        self.typesetter = typesetter(macros)
        self._rules: dict[str, Rule] = {
            **{name: shims.RULES[name] for name in _AS_ON_THE_SITE.split()},
            **dict.fromkeys(_WORDS.split(), self._words),
            **dict.fromkeys((r"\color", r"\textcolor", r"\colorbox"), _coloured),
            **dict.fromkeys((r"\begin", r"\end"), _environment),
            **dict.fromkeys("^_", self._script),
            r"\\": _new_row,
        }
        definitions = [(entry.name.value, entry.value.value.strip()) for entry in macros]
        own = {found[0] for each in definitions if (found := signature(*each))}
        self._rules = {name: rule for name, rule in self._rules.items() if name not in own}
        self._rules |= written_out(definitions)
        self.macros = [(name, self._macro(body)) for name, body in definitions]

    def _macro(self, body: str) -> str:
        with suppress(LatexError):  # A macro's body need not be a whole formula.
            return join(self._tokens(body))
        return body

    def _tokens(self, latex: str) -> list[str]:
        tokens = rewrite(without_synonyms(_EMPTY_LINES.sub("\n", latex)), self._rules)
        return [token if token.isascii() or len(token) > 1 else _sign(token) for token in tokens]

    def _script(self, tokens: Unread) -> list[str]:
        r"""TeX needs braces round `\max` or `\sqrt2` here, and reads `^^5c` as a backslash."""
        sign, command = tokens.current, tokens.peek()
        if command in _TAKE_ONE.split():
            tokens.read()
            index = tokens.option()
            script = [command, *(["[", *index, "]"] if index else []), "{", *tokens.argument(), "}"]
        elif command[1:].isalpha() and not self.typesetter.problem(command, False):
            script = [tokens.read()]
        else:
            return [sign, " "] if command == sign else [sign]
        tokens.put_back(["{", *script, "}"])
        return [sign]

    def _words(self, tokens: Unread) -> list[str]:
        r"""In `\text{...}` and the like, only the formulas among the words are rewritten."""
        command = tokens.current
        parts = re.split(r"(?<!\\)(\$|\\[()])", join(tokens.argument()))
        parts[2::4] = [join(self._tokens(formula)) for formula in parts[2::4]]
        return [f"{command}{{{''.join(parts)}}}"]

    def bare(self, latex: str) -> str:
        """The formula without delimiters."""
        body = join(shims.in_rows(self._tokens(latex))).strip(" \n")
        # Without its space, a final backslash would escape the closing dollar.
        return body + " " if latex.endswith("\\ ") else body

    def inline(self, latex: str) -> str:
        body = self.bare(latex) or r"\,"
        is_long = len(self.typesetter.plain(latex)) > _MAY_OVERRUN
        return rf"\longmath{{{body}}}" if is_long else f"${body}$"

    def display(self, latex: str, numberer: Numberer) -> str:
        name, rows = _rows_of(latex)
        has_numbers = any(row.labels or row.tag for row in rows)
        if len(rows) > 1 and (has_numbers or len(rows) > _ROWS_KEPT_TOGETHER):
            name += "" if has_numbers else "*"
            unnumbered = r" \notag" if has_numbers else ""
            lines = [
                ("{}" if row.latex[:1] in "[*" else "")
                + join(self._tokens(row.latex))
                + (numberer(row.labels, row.tag) or unnumbered)
                for row in rows
            ]
            body = " \\\\\n".join(lines)
        else:
            whole = _row(latex)
            body, number = self.bare(whole.latex), numberer(whole.labels, whole.tag)
            if not number:
                return f"\\[\n{body}\n\\]"
            name, body = "equation", body + number
        tex = f"\\begin{{{name}}}\n{body}\n\\end{{{name}}}"
        may_be_wide = len(self.typesetter.plain(latex)) > _MAY_BE_WIDE
        return f"\\begin{{widemath}}\n{tex}\n\\end{{widemath}}" if may_be_wide else tex


def _row(latex: str) -> Row:
    tag = TAG.search(latex)
    return Row(LABEL.sub("", TAG.sub("", latex)).strip(), labels_in(latex), tag[0] if tag else "")


def _rows_of(latex: str) -> tuple[str, list[Row]]:
    """An environment that can number each row, and the rows. Empty if the display has no rows."""
    tokens = shims.in_rows(tokenize(without_synonyms(latex).strip()))
    unread = Unread(join(tokens))
    if unread.take(r"\begin"):
        name = join(unread.argument()).strip()
        body = body_of(unread, name)
        name = name.removesuffix("*")
        inner = _INNER.get(name, name)
        lines = [line for line in map(join, split(body, r"\\")) if line.strip()]
        if name == "eqnarray":
            inner, lines = "aligned", [re.sub("(&[^&]*)&", r"\1", each, count=1) for each in lines]
        if not unread and len(lines) == 1 and inner == "gathered":
            return _rows_of(lines[0])
        if not unread and inner in _OUTER:
            rows = [_row(_ROW_OPTION.sub("", each)) for each in lines]
            return _OUTER[inner], rows
    return "", []


def _sign(character: str) -> str:
    if is_built_in(character):
        return rf"\text{{{character}}}"
    shown = spelled(character)
    if shown is None:
        return f"{{{character}}}"
    shown = inner[1] if (inner := _IN_MATH.fullmatch(shown)) else shown
    return shown + " " if shown[-1:].isalpha() else shown


def _coloured(tokens: Unread) -> list[str]:
    return [tokens.current + shims.colour_of(tokens)]


def _new_row(tokens: Unread) -> list[str]:
    r"""A bracket or a star that starts a row is mathematics, and not an option of `\\`."""
    starts_oddly = tokens.peek() in ("[", "*") and not _ROW_GAP.match(tokens.upcoming(16))
    return [r"\\", "{}"] if starts_oddly else [r"\\"]


def _environment(tokens: Unread) -> list[str]:
    command = tokens.current
    name = join(tokens.argument()).strip()
    inner = _INNER.get(name.removesuffix("*"), name)
    finished = [command, f"{{{inner}}}"]
    if command == r"\end":
        return finished
    if name.startswith("eqnarray"):
        return [*finished, r"{r@{\;}c@{\;}l}"]
    if inner == "array":
        tokens.option()
        columns = join(tokens.argument())
        # The site gives a row with too many cells the columns that it needs.
        body = body_of(tokens, name)
        needed = max(len(split(row, "&")) for row in split(body, r"\\"))
        declared = sum(map(str.isalpha, plain_columns(columns)))
        tokens.put_back([*body, r"\end", "{", name, "}"])
        return [*finished, f"{{{columns}{'c' * (needed - declared)}}}"]
    is_mathematics = tokens.peek() == "[" and not re.match(r"\[[tbclr]?\]", tokens.upcoming(3))
    return [*finished, "{}"] if is_mathematics else finished
