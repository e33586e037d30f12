"""The library's macros, and the refusal of whatever could show one thing and mean another."""

import re
from collections.abc import Iterable

from claimbook.latex.labels import as_note, with_notes_joined
from claimbook.latex.rewriting import (
    MAX_LENGTH,
    LatexError,
    Rule,
    Unread,
    join,
    mention_of,
    rewrite,
    slots_in,
    template,
    tokenize,
)
from claimbook.latex.spellings import COMMAND, SYNONYMS, without_synonyms

_NAME = re.compile(r"\\?([a-zA-Z]+)(?:\[([0-9])\]|(?:#[1-9])*|(?:\{#[1-9]\})*)")
# Pasted text carries these; they have no width and no meaning.
_INVISIBLE = "\u00ad\u200b\u2060\ufeff"
# Control characters, and those that reorder the text around them.
_CONTROL = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
_UNWRITABLE = re.compile(f"[{_CONTROL}\ud800-\udfff\ufffe\uffff]")
_WITHOUT_INVISIBLE = str.maketrans("", "", _INVISIBLE)
# The one definition that is common inside a formula. It only spaces the rows of a table.
_ROW_SPACING = re.compile(r"\\(?:renewcommand|def)\s*\{?\\arraystretch\}?\s*\{[\d.]+\}")

_REFUSED = {
    "a formula can't define commands: put the macro under `macros` in _library.yml": (
        r"\def \gdef \edef \xdef \let \futurelet \global \newcommand \renewcommand "
        r"\providecommand \newenvironment \renewenvironment \DeclareMathOperator \definecolor"
    ),
    "a formula can't hold a link: write it in the text around the formula": r"\href \url",
    "a formula can't load files or set HTML attributes": (
        r"\includegraphics \require \style \class \cssId \htmlClass \htmlData \htmlId \htmlStyle"
    ),
    "it would show something other than what is written": (
        r"\mathchoice \char \unicode \csname \expandafter \toggle"
    ),
}


def _refusal(reason: str) -> Rule:
    def rule(tokens: Unread) -> list[str]:
        raise LatexError(f"{tokens.current} is not allowed: {reason}")

    return rule


def _reference(tokens: Unread) -> list[str]:
    tokens.take("*")
    return [as_note(join(tokens.argument()))]


_REFUSALS = {
    "%": _refusal(r"in TeX it hides the rest of the line; write \% for a percent sign"),
    **{name: _refusal(reason) for reason, names in _REFUSED.items() for name in names.split()},
}


def signature(name: str, body: str) -> tuple[str, int] | None:
    """The command that a definition makes, and how many arguments it takes."""
    if not (match := _NAME.fullmatch(name.strip())):
        return None
    return "\\" + match[1], max([int(match[2] or 0), *slots_in(tokenize(body)).values()])


def definitions_used(
    latex: str, definitions: Iterable[tuple[str, str]]
) -> tuple[tuple[str, str], ...]:
    """The definitions that the LaTeX uses, directly or through each other, sorted by name."""
    unused = {found[0]: each for each in definitions if (found := signature(*each))}
    used, waiting = [], [latex]
    while waiting and unused:
        for command in unused.keys() & set(COMMAND.findall(waiting.pop())):
            used.append(unused.pop(command))
            waiting.append(used[-1][1])
    return tuple(sorted(used))


class Macros:
    def __init__(self, definitions: Iterable[tuple[str, str]]) -> None:
        self.commands: dict[str, str] = {}
        """The command that each usable definition makes, by its name as typed."""
        self.problems: dict[str, str] = {}
        """What is wrong with each of the others."""
        self._rules = _REFUSALS | dict.fromkeys((r"\ref", r"\eqref"), _reference)
        for name, body in definitions:
            try:
                self._define(name, body)
            except LatexError as error:
                self.problems[name] = str(error)
        for command in (r"\cref", r"\Cref", r"\autoref"):
            self._rules.setdefault(command, _reference)
        self._mention = re.compile(mention_of(self._rules))
        self._mention_or_synonym = re.compile(mention_of([*self._rules, *SYNONYMS]))

    def _define(self, name: str, body: str) -> None:
        match = _NAME.fullmatch(name.strip())
        if not match:
            raise LatexError(r"a macro's name is made of letters, as in `R` or `\norm`")
        command = "\\" + match[1]
        if command in _REFUSALS or command in (r"\begin", r"\end", r"\ref", r"\eqref"):
            raise LatexError(f"{command} can't be redefined")
        if command in self._rules:
            raise LatexError(f"{command} is defined twice")
        self._rules[command] = template(_clean(body).strip(), int(match[2] or 0))
        self.commands[name] = command

    def expand(self, latex: str) -> str:
        """The formula without the library's macros, and without synonyms. Raises `LatexError`."""
        if len(latex) > MAX_LENGTH or not latex.isprintable():
            latex = _clean(latex)
        if "%" not in latex and not self._mention_or_synonym.search(latex):
            return latex
        if "%" in latex or self._mention.search(latex):
            latex = with_notes_joined(join(rewrite(_ROW_SPACING.sub("", latex), self._rules)))
            _check_length(latex, "with its macros expanded, the formula")
        return without_synonyms(latex)


def _clean(latex: str) -> str:
    _check_length(latex, "the formula")
    if found := _UNWRITABLE.search(latex):
        raise LatexError(f"the formula holds the control character U+{ord(found[0]):04X}")
    return latex.translate(_WITHOUT_INVISIBLE)


def _check_length(latex: str, what: str) -> None:
    if len(latex) > MAX_LENGTH:
        raise LatexError(f"{what} has {len(latex):,} characters; the limit is {MAX_LENGTH:,}")
