"""Reads a LaTeX document in TeX's order, into sections with their formulas.

A parser alone can't do this: a macro may open a display, hold a number or name an input.
"""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from claimbook.documents.drafts import Draft, as_typed, with_plain_line_ends
from claimbook.documents.files import Read, read_source
from claimbook.documents.tex.formulas import resolve
from claimbook.documents.tex.inputs import Inputs, NotRead
from claimbook.documents.tex.macros import GROWTH_PER_CHARACTER, Endless, Macros
from claimbook.documents.tex.sections import THEOREMS, Section, Sections
from claimbook.documents.tex.tokens import Stream, Token, text_of, tokenize
from claimbook.latex.rewriting import MAX_LENGTH
from claimbook.model.finding import Finding
from claimbook.model.source import SourceFile
from claimbook.reading.yaml_file import Unreadable

_DISPLAY = re.compile(
    r"(?:align|alignat|flalign|eqnarray|equation|gather|multline|displaymath|math|dmath)\*?"
)
_OPENS_A_FORMULA = re.compile(rf"\s*(?:\\\[|\$|\\begin\{{{_DISPLAY.pattern}\}})")
_CONDITIONAL = re.compile(r"\\if(?!f$|thenelse|toggle|bool|def$|undef|str|blank)[a-zA-Z@]*")
_MARK_COMMENT = re.compile(r"\s*%+\s*claimbook\s*:(.*)", re.IGNORECASE)


class Book(NamedTuple):
    """A main file with all that it inputs."""

    sections: list[Section]
    files: dict[str, SourceFile]
    findings: list[Finding]
    macros: Macros
    theorems: dict[str, str]
    """The theorem-like environments, each with the word that is printed for it."""


def read_book(main: Path, kept: Collection[str] = (), read: Read = read_source) -> Book:
    """In formulas, the macros of `kept` stay as they are typed."""
    book = Book([], {}, [], Macros(), dict(THEOREMS))
    _read_file(main, book, Inputs(main, read), kept)
    return book


def _read_file(path: Path, book: Book, inputs: Inputs, kept: Collection[str]) -> None:
    name = path.as_posix()
    is_new = name not in book.files
    try:
        file = book.files[name] = inputs.read(path) if is_new else book.files[name]
    except Unreadable as error:
        book.files[name] = SourceFile(name, "")
        book.findings.append(error.finding)
        return
    book.macros.allowance += GROWTH_PER_CHARACTER * len(file.text) * is_new
    inputs.open.append(path)
    _Reader(file, book, inputs, kept).run()
    inputs.open.pop()


class _Reader:
    """Each `at_` method takes a token that was just read, and deals with what it starts."""

    def __init__(self, file: SourceFile, book: Book, inputs: Inputs, kept: Collection[str]) -> None:
        self.file, self.book, self.inputs, self.kept = file, book, inputs, kept
        self.macros = book.macros
        self.source: Draft = with_plain_line_ends(as_typed(file.text))
        self.stream = Stream(tokenize(self.source.value))
        is_package = file.path.endswith(".sty")
        self.out = Sections(file, self.source, [] if is_package else book.sections)

    def run(self) -> None:
        stream, macros = self.stream, self.macros
        while stream:
            token = stream.read()
            try:
                if handler := _HANDLERS.get(token.text):
                    handler(self, token)
                elif token.is_comment:
                    self.out.add(*self.marks_of(token))
                elif not (macros.define(token, stream) or macros.expand(token, stream)):
                    macros.open_conditionals += bool(_CONDITIONAL.fullmatch(token.text))
                    self.out.add(token)
            except Endless as error:
                self.refuse(error, token)
        self.out.cut()

    def report(self, rule: str, message: str, token: Token) -> None:
        position = self.file.position(self.source.places[token.at])
        self.book.findings.append(Finding(rule, position, message, subject=message))

    def marks_of(self, comment: Token) -> list[Token]:
        found = _MARK_COMMENT.match(comment.text)
        return [self.out.mark(comment, found[1])] if found else []

    def at_dollar(self, token: Token) -> None:
        if self.stream.peek() == "$":
            self.formula([token, self.stream.read()], "$$")
        else:
            self.formula([token], "$")

    def at_ensuremath(self, token: Token) -> None:
        self.stream.skip_gaps()
        if self.stream.peek() == "{":
            self.formula([self.stream.read()], "}")

    def formula(self, opener: list[Token], closer: str) -> None:
        """A formula that is never closed ends with its paragraph or its group, and is prose."""
        stream, depth, at = self.stream, 0, opener[0].at
        inside: list[Token] = []
        # TeX allows no empty line in a display, but tools that make web pages of it do.
        is_long = "$" not in closer and closer in self.source.value[at : at + MAX_LENGTH]
        while stream and (is_long or stream.peek().count("\n") < 2):
            if depth == 0 and stream.peek() == "}" != closer:
                break
            token = stream.read()
            if depth == 0 and (ending := self.ending(token, closer)):
                self.out.add_formula(opener, inside, ending)
                return
            if token.is_comment:
                inside += self.marks_of(token)
            elif not self.is_replaced(token):
                depth += (token.text == "{") - (token.text == "}")
                inside.append(token)
        self.out.add(*opener, *inside)

    def is_replaced(self, token: Token) -> bool:
        try:
            if token.text == r"\end":
                return self.expand_environment(token)
            return resolve(token, self.stream, self.macros, self.kept)
        except Endless as error:
            self.refuse(error, token)
            return False

    def refuse(self, error: Endless, token: Token) -> None:
        self.stream.drop_expansions()
        self.report("macro-invalid", str(error), token)

    def ending(self, token: Token, closer: str) -> list[Token]:
        if closer == "$$":
            return [token, self.stream.read()] if token.text == self.stream.peek() == "$" else []
        if token.text == r"\end" and closer.startswith(r"\end"):
            name, typed = self.environment(token)
            if closer == rf"\end{{{name}}}":
                return typed
            self.stream.put_back(typed[1:])
        return [token] if token.text == closer else []

    def environment(self, token: Token) -> tuple[str, list[Token]]:
        r"""The name after `\begin` or `\end`, and all their tokens."""
        self.stream.skip_gaps()
        if self.stream.peek() != "{":
            return "", [token]
        brace, name = self.stream.read(), self.stream.until("}")
        last = name[-1] if name else brace
        closer = last._replace(text="}", at=last.at + (0 if last.depth else len(last.text)))
        closer = closer._replace(at=min(closer.at, len(self.source.value) - 1))
        return text_of(name).strip(), [token, brace, *name, closer]

    def expand_environment(self, token: Token) -> bool:
        """An environment of the document's own is followed only if it is a formula."""
        name, typed = self.environment(token)
        macro = self.macros.meanings.get(f"\\{name}")
        if macro and _OPENS_A_FORMULA.match(text_of(macro.body)):
            command = f"\\end{name}" if token.text == r"\end" else f"\\{name}"
            return self.macros.expand(token._replace(text=command), self.stream)
        self.stream.put_back(typed[1:])
        return False

    def at_begin(self, token: Token) -> None:
        if self.expand_environment(token):
            return
        name, typed = self.environment(token)
        if _DISPLAY.fullmatch(name):
            self.formula(typed, rf"\end{{{name}}}")
            return
        if name == "document":
            self.macros.open_conditionals = 0
        else:
            self.macros.open_group()
        self.out.begin(name, typed, is_theorem=name in self.book.theorems)

    def at_end(self, token: Token) -> None:
        name, typed = self.environment(token)
        self.macros.close_group()
        self.out.end(name, typed, is_theorem=name in self.book.theorems)
        if name == "document":
            self.at_endinput(token)

    def at_endinput(self, token: Token) -> None:
        while self.stream and not self.macros.open_conditionals:
            self.stream.read()

    def at_group(self, token: Token) -> None:
        opens = token.text in ("{", r"\begingroup")
        (self.macros.open_group if opens else self.macros.close_group)()
        if token.text in ("{", "}"):
            self.out.add(token)

    def at_heading(self, token: Token) -> None:
        self.out.cut()
        self.out.add(token)

    def at_iffalse(self, token: Token) -> None:
        depth = 1
        while self.stream and depth:
            text = self.stream.read().text
            depth += bool(_CONDITIONAL.fullmatch(text)) - (text == r"\fi")
            if depth == 1 and text == r"\else":
                self.macros.open_conditionals += 1
                return

    def at_fi(self, token: Token) -> None:
        self.macros.open_conditionals = max(self.macros.open_conditionals - 1, 0)

    def at_newtheorem(self, token: Token) -> None:
        stream = self.stream
        stream.take("*")
        stream.option()
        name = stream.name()
        stream.option()
        self.book.theorems[name] = stream.name() if token.text == r"\newtheorem" else name
        stream.option()

    def at_input(self, token: Token) -> None:
        name = self.file_name()
        if token.text in (r"\import", r"\subimport"):
            name = f"{name.rstrip('/') or '.'}/{self.file_name()}"
        try:
            path = self.inputs.find(name)
        except NotRead as reason:
            rule, message = reason.args
            self.report(rule, message, token)
            return
        self.out.cut()
        _read_file(path, self.book, self.inputs, self.kept)

    def at_usepackage(self, token: Token) -> None:
        """A package in the document's own folder holds its macros."""
        self.stream.option()
        for name in self.file_name().split(","):
            with suppress(NotRead):
                path = self.inputs.find(f"{name.strip()}.sty", "")
                _read_file(path, self.book, self.inputs, self.kept)

    def file_name(self) -> str:
        self.stream.skip_gaps()
        if self.stream.peek()[:1] not in "{\\":  # plain TeX's `\input name`
            return self.stream.characters(len(self.stream.peek().partition(" ")[0])).text
        inner, name = Stream(self.stream.argument()), []
        while inner:
            if not self.macros.expand(token := inner.read(), inner):
                name.append(token)
        return text_of(name).replace("{}", "").strip().strip('"')


_STARTS: dict[Callable[[_Reader, Token], object], str] = {
    _Reader.at_dollar: "$",
    lambda reader, token: reader.formula([token], r"\)"): r"\(",
    lambda reader, token: reader.formula([token], r"\]"): r"\[",
    _Reader.at_ensuremath: r"\ensuremath",
    _Reader.at_begin: r"\begin",
    _Reader.at_end: r"\end",
    _Reader.at_endinput: r"\endinput",
    _Reader.at_group: r"{ } \begingroup \endgroup",
    _Reader.at_heading: r"\part \chapter \section \subsection \subsubsection",
    _Reader.at_iffalse: r"\iffalse",
    _Reader.at_fi: r"\fi",
    lambda reader, token: reader.stream.argument(): r"\newif",
    _Reader.at_newtheorem: r"\newtheorem \declaretheorem",
    _Reader.at_input: r"\input \include \subfile \import \subimport",
    _Reader.at_usepackage: r"\usepackage \RequirePackage",
}
_HANDLERS = {text: handler for handler, texts in _STARTS.items() for text in texts.split()}
