"""A document's own macros, as they stand at each point of it.

A macro whose meaning is not certain is left as it is typed, and its formulas stay undecided.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from claimbook.documents.tex.tokens import Stream, Token, text_of, tokenize

MAX_DEPTH = 50
MAX_GROWTH = 1_000_000
"""Characters that macros may make, beyond `GROWTH_PER_CHARACTER` for each one that is read."""
GROWTH_PER_CHARACTER = 10

_PROGRAMMING = re.compile(r"\\(?:if(?!f\b)|csname|expandafter|futurelet|[a-zA-Z]*@[a-zA-Z])")
_PARAMETERS = re.compile(r"(?:#[1-9])*")
# A document may redefine how these look, but we need their usual meaning.
_STRUCTURE = re.compile(
    r"\\(?:begin|end|input|include|item|label|(?:eq|auto|[cC])?ref|cite[a-z]*|part|chapter|title"
    r"|(?:sub)*section|uses|proves|lean|(?:lean|mathlib)ok|notready|discussion|(?:end)?proof)"
)


class Endless(Exception):
    """Macros that go on expanding. The message is for their author."""


class Macro(NamedTuple):
    body: list[Token]
    arguments: int = 0
    default: list[Token] | None = None
    """The first argument, if that is optional and left out."""
    is_paired: bool = False
    """It is a pair of delimiters, whose size a star or an option may set."""


class Macros:
    def __init__(self) -> None:
        self.meanings: dict[str, Macro | None] = {}
        """None for a macro that is defined, but can't be followed."""
        self.definitions: Counter[str] = Counter()
        self.open_conditionals = 0
        self.allowance = MAX_GROWTH
        self._groups: list[dict[str, Macro | None]] = []
        self._is_global = False

    def open_group(self) -> None:
        self._groups.append({})

    def close_group(self) -> None:
        if self._groups:
            self.meanings |= self._groups.pop()

    def define(self, token: Token, stream: Stream) -> bool:
        """Reads the definition that this token starts, if it starts one."""
        if reader := DEFINERS.get(token.text):
            stream.take("*")
            self._is_global |= token.text in (r"\gdef", r"\xdef", r"\global")
            reader(self, token.text, stream)
            self._is_global = token.text == r"\global" and stream.peek() in DEFINERS
        return bool(reader)

    def expand(self, token: Token, stream: Stream) -> bool:
        """Puts back what this token stands for, if it is a macro. Raises `Endless`."""
        macro = self.meanings.get(token.text)
        if not macro or token.is_final or self.allowance < 0:
            return False
        if token.depth >= MAX_DEPTH:
            self.meanings[token.text] = None
            raise Endless(f"{token.text} expands without end, or more than {MAX_DEPTH} deep")
        if token.text[-1].isalpha() and (macro.arguments or not token.depth):
            stream.skip_gaps()
        if macro.is_paired and not stream.take("*"):
            stream.option()
        values = []
        if macro.default is not None:
            option = stream.option()
            values.append(_made(macro.default, token) if option is None else option)
        values += [stream.argument() for _ in range(macro.arguments - len(values))]
        slots = {f"#{number}": value for number, value in enumerate(values, 1)}
        tokens = []
        for each in _made(macro.body, token):
            is_inner = each.text.startswith("##")  # It is a parameter of an inner macro.
            tokens += slots.get(each.text, [each._replace(text=each.text[is_inner:])])
        self.allowance -= 1 + sum([len(each.text) for each in tokens])
        if self.allowance < 0:
            raise Endless(f"with {token.text}, macros expand to too much; the rest stay as typed")
        stream.put_back(tokens)
        return True

    def _set(self, name: str, macro: Macro | None) -> None:
        if not name.startswith("\\") or _STRUCTURE.fullmatch(name):
            return
        if macro and _PROGRAMMING.search(text_of(macro.body)):
            macro = None
        if self.open_conditionals and name in self.meanings:
            macro = None  # We can't tell which branch TeX takes.
        if self._is_global:
            for group in self._groups:
                group.pop(name, None)
        elif self._groups:
            self._groups[-1].setdefault(name, self.meanings.get(name))
        self.meanings[name] = macro
        self.definitions[name] += 1

    def _command(self, definer: str, stream: Stream) -> None:
        name, macro = stream.name(), _signature_and_body(stream)
        if definer != r"\providecommand" or not self.meanings.get(name):
            self._set(name, macro)

    def _environment(self, definer: str, stream: Stream) -> None:
        name = stream.name()
        self._set(f"\\{name}", _signature_and_body(stream))
        self._set(f"\\end{name}", Macro(_body(stream)))

    def _def(self, definer: str, stream: Stream) -> None:
        name, parameters = stream.name(), text_of(stream.until("{")).strip()
        body = [token for token in stream.until("}") if not token.is_comment]
        is_plain = definer in (r"\def", r"\gdef") and _PARAMETERS.fullmatch(parameters)
        self._set(name, Macro(body, len(parameters) // 2) if is_plain else None)

    def _let(self, definer: str, stream: Stream) -> None:
        name, other = stream.name(), stream.argument()
        if text_of(other) == "=":
            other = stream.argument()
        as_in_tex = Macro([token._replace(is_final=True) for token in other])
        self._set(name, self.meanings.get(text_of(other), as_in_tex))

    def _operator(self, definer: str, stream: Stream) -> None:
        name = stream.name()
        self._set(name, Macro(tokenize(rf"\operatorname{{{stream.name()}}}")))

    def _delimiters(self, definer: str, stream: Stream) -> None:
        name, left, right = stream.name(), stream.name(), stream.name()
        self._set(name, Macro(tokenize(rf"\left{left} #1\right{right}"), 1, is_paired=True))

    def _unknown(self, definer: str, stream: Stream) -> None:
        self._set(stream.name(), None)
        for _ in range(2 if definer.endswith("Command") else 1):
            stream.argument()


def _made(body: list[Token], use: Token) -> list[Token]:
    return [Token(each.text, use.at, use.depth + 1, each.is_final) for each in body]


def _body(stream: Stream) -> list[Token]:
    return [token for token in stream.argument() if not token.is_comment]


def _signature_and_body(stream: Stream) -> Macro:
    count = text_of(stream.option() or []).strip()
    default = stream.option()
    return Macro(_body(stream), int(count) if re.fullmatch("[0-9]", count) else 0, default)


_DEFINERS: dict[Callable[[Macros, str, Stream], None], str] = {
    Macros._command: r"\newcommand \renewcommand \providecommand \DeclareRobustCommand",
    Macros._environment: r"\newenvironment \renewenvironment",
    Macros._def: r"\def \gdef \edef \xdef",
    Macros._let: r"\let",
    Macros._operator: r"\DeclareMathOperator",
    Macros._delimiters: r"\DeclarePairedDelimiter",
    Macros._unknown: r"\NewDocumentCommand \RenewDocumentCommand \DeclareDocumentCommand"
    r" \pgfmathsetmacro",
    lambda macros, definer, stream: stream.skip_gaps(): r"\global",
}
DEFINERS = {name: reader for reader, names in _DEFINERS.items() for name in names.split()}
