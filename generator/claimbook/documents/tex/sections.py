"""Collects what is read of a LaTeX file into sections. A theorem with its proof is one too."""

import re
from typing import NamedTuple

from claimbook.documents.drafts import Draft, joined
from claimbook.documents.passages import MARK, passage
from claimbook.documents.tex.tokens import Token, draft_of, text_of
from claimbook.model.manuscript import Passage
from claimbook.model.source import SourceFile
from claimbook.model.text import Formula
from claimbook.reading.text import trimmed

_USUAL = """theorem lemma proposition corollary definition axiom example counterexample remark
    conjecture claim fact exercise problem note notation observation"""
THEOREMS = {f"{name}{star}": name.title() for name in _USUAL.split() for star in ("", "*")}
"""These need no declaration, since a class or a package may have made them."""

_PROOFS = ("proof", "solution")
_INLINE = ("$", r"\(", "{", r"\begin{math}")
_MARKUP = re.compile(r"(?P<item>\\item\b)|\\(?:begin|end|label)\{[^{}]*\}|\\[a-zA-Z@]+|[{}~]")


class Section(NamedTuple):
    file: SourceFile
    draft: Draft
    formulas: list[Formula]
    comments: dict[int, str]

    def as_typed(self) -> Passage:
        return passage(self.file, self.draft, self.formulas, self.comments)

    def as_prose(self) -> Passage:
        """With the commands round its formulas blanked out, so that the checker reads words."""
        pieces: list[str] = []
        value, done = self.draft.value, 0
        for start, end in [*((each.start, each.end) for each in self.formulas), (len(value),) * 2]:
            pieces += _MARKUP.sub(_blank, value[done:start]), value[start:end]
            done = end
        return self._replace(draft=Draft("".join(pieces), self.draft.places)).as_typed()


def _blank(markup: re.Match[str]) -> str:
    return ("\n- " if markup["item"] else "").ljust(len(markup[0]))


class Sections:
    def __init__(self, file: SourceFile, source: Draft, finished: list[Section]) -> None:
        self._file, self._source, self._finished = file, source, finished
        self._comments: dict[int, str] = {}
        self._prose: list[Token] = []
        self._drafts: list[Draft] = []
        self._formulas: list[Formula] = []
        self._length = 0
        self._theorem_is_over = False
        """Its section stays open until it is known whether a proof follows."""

    def add(self, *tokens: Token) -> None:
        if self._theorem_is_over and not all(token.text.isspace() for token in tokens):
            self.cut()
        self._prose += tokens

    def mark(self, comment: Token, marks: str) -> Token:
        at = comment.at + comment.text.index("%")
        self._comments[self._source.places[at]] = marks
        return Token(MARK, at)

    def begin(self, name: str, tokens: list[Token], *, is_theorem: bool) -> None:
        if is_theorem:
            self.cut()
        self._theorem_is_over &= name not in _PROOFS
        self.add(*tokens)

    def end(self, name: str, tokens: list[Token], *, is_theorem: bool) -> None:
        self.add(*tokens)
        self._theorem_is_over = is_theorem or name in _PROOFS

    def add_formula(self, opener: list[Token], inside: list[Token], closer: list[Token]) -> None:
        if self._theorem_is_over:
            self.cut()
        self._flush()
        draft, before = draft_of([*opener, *inside, *closer], self._source), text_of(opener)
        # These environments say how their rows are aligned, so they are a part of the formula.
        is_whole = before.startswith(r"\begin") and not re.search(r"\{d?math", before)
        margin = 0 if is_whole else len(before)
        latex = draft.value[margin : None if is_whole else -len(text_of(closer))]
        margin += len(latex) - len(latex.lstrip())
        latex = trimmed(latex)
        start = self._length
        self._append(draft)
        self._formulas.append(Formula(start, self._length, latex, margin, before not in _INLINE))

    def cut(self) -> None:
        self._flush()
        if self._length:
            draft = joined(self._drafts)
            self._finished.append(Section(self._file, draft, self._formulas, self._comments))
        self._drafts, self._formulas, self._length, self._theorem_is_over = [], [], 0, False

    def _flush(self) -> None:
        self._append(draft_of(self._prose, self._source))
        self._prose = []

    def _append(self, draft: Draft) -> None:
        self._drafts.append(draft)
        self._length += len(draft.value)
