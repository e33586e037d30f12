"""One library's formulas, each converted once for the checker and the renderer together."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from html import escape

import math_core
from msgspec import Struct

from claimbook.latex.macros import Macros
from claimbook.latex.rewriting import LatexError
from claimbook.model.item import Entry
from claimbook.typesetting.breaks import breakable, wrappable
from claimbook.typesetting.plain import to_unicode
from claimbook.typesetting.repairs import repair
from claimbook.typesetting.shims import for_math_core

_CONVERT = math_core.LatexToMathML(
    allow_unreliable_rendering=True, fancy_error=False
).convert_with_local_state
# math-core recurses on nesting, and a formula at the limit of length overflows an ordinary stack.
_FITS_ANY_STACK = 250
_DEEP_STACK = 256 * 2**20
_OFFSET = re.compile(r"^\d+: ")
_MOST_REMEMBERED = 3_000_000
"""Characters of LaTeX and MathML. That is about 13,000 ordinary formulas, in about 12 MB."""

Definitions = tuple[tuple[str, str], ...]


class _Converted(Struct, gc=False):
    """What math-core made of a formula. Its finished forms are added when they are asked for."""

    mathml: str
    problem: str | None = None
    html: str | None = None
    plain: str | None = None


class Typesetter:
    def __init__(self, definitions: Definitions = ()) -> None:
        self._macros = Macros(definitions)
        self.expand = self._macros.expand
        self._memos: tuple[dict[str, _Converted], dict[str, _Converted]] = ({}, {})
        """Of inline formulas, and of displays."""
        self._remembered = 0
        self.plain_titles: dict[str, str] = {}
        """A cache of titles without links, which read the same in any library with these macros."""
        self.entries: tuple[Entry, ...] = ()

    @property
    def macro_problems(self) -> tuple[tuple[Entry, str], ...]:
        found = ((entry, self._macro_problem(entry.name.value)) for entry in self.entries)
        return tuple((entry, problem) for entry, problem in found if problem)

    def can_use(self, name: str) -> bool:
        """Whether the macro of this name is sound, and typesets on its own."""
        command = self._macros.commands.get(name)
        return bool(command and not self.problem(command + "{x}" * 9, display=False))

    def _macro_problem(self, name: str) -> str | None:
        if name in self._macros.problems:
            return self._macros.problems[name]
        use = self._macros.commands[name] + "{x}" * 9
        try:
            self.expand(use)
        except LatexError as error:
            return str(error)
        # A macro may be half of something, such as `\left(`, so other failures prove nothing.
        problem = self.problem(use, display=False)
        return problem if problem and problem.startswith("unknown command") else None

    def problem(self, latex: str, display: bool) -> str | None:
        """Why the formula does not render."""
        return (self._memos[display].get(latex) or self._convert(latex, display)).problem

    def mathml(self, latex: str, display: bool) -> str:
        """Safe HTML. A formula that does not render comes back as its source."""
        converted = self._memos[display].get(latex) or self._convert(latex, display)
        if converted.html is not None:
            return converted.html
        if converted.problem:
            title = escape(converted.problem)
            return f'<code class="cb-unrendered" title="{title}">{escape(latex)}</code>'
        html = repair(converted.mathml)
        converted.html = wrappable(html) if display else breakable(html)
        return converted.html

    def plain(self, latex: str) -> str:
        """One line of Unicode, not escaped. A formula that does not render comes back as it is."""
        converted = self._memos[False].get(latex) or self._convert(latex, False)
        if converted.plain is None:
            converted.plain = latex if converted.problem else to_unicode(converted.mathml)
        return converted.plain

    def _convert(self, latex: str, display: bool) -> _Converted:
        try:
            converted = _Converted(_to_mathml(for_math_core(self.expand(latex)), display))
        except LatexError as error:
            converted = _Converted("", str(error))
        except math_core.LatexError as error:
            message = _OFFSET.sub("", str(error)).removesuffix(".")
            converted = _Converted("", message[:1].lower() + message[1:])
        # Starting afresh costs a few more conversions, but less than keeping an order of use.
        self._remembered += len(latex) + len(converted.mathml)
        if self._remembered > _MOST_REMEMBERED:
            self._memos, self._remembered = ({}, {}), 0
        self._memos[display][latex] = converted
        return converted


def _to_mathml(latex: str, display: bool) -> str:
    if len(latex) <= _FITS_ANY_STACK:
        mathml = _CONVERT(latex, displaystyle=display)
    else:
        with ThreadPoolExecutor(max_workers=1) as worker:
            usual = threading.stack_size(_DEEP_STACK)
            result = worker.submit(_CONVERT, latex, displaystyle=display)
            threading.stack_size(usual)
        mathml = result.result()
    # math-core leaves the sign of `\operatorname<` unescaped.
    mathml = mathml.replace("<</", "&lt;</")
    return mathml.replace(">&</", ">&amp;</") if "&" in mathml else mathml


_latest: Typesetter | None = None
"""It is asked for at each formula, and listing a hundred macros takes longer than typesetting."""


@lru_cache(maxsize=4)
def _shared(definitions: Definitions) -> Typesetter:
    return Typesetter(definitions)


def typesetter(macros: tuple[Entry, ...]) -> Typesetter:
    """The same object, and so the same memo, for the same macro values."""
    global _latest
    shared = _latest
    if shared is None or shared.entries is not macros:
        shared = _latest = _shared(tuple([(each.name.value, each.value.value) for each in macros]))
        # The values may be the same while their places in the file have moved.
        shared.entries = macros
    return shared
