"""One formula, as the checker should see it: with no comments, definitions or macros."""

from collections.abc import Collection

from claimbook.documents.tex.macros import Macros
from claimbook.documents.tex.tokens import Stream, Token
from claimbook.latex.labels import as_note
from claimbook.model.text import REFERENCE

_UNSEEN = (r"\xspace", r"\ensuremath", r"\protect", r"\relax", r"\qedhere")


def resolve(token: Token, stream: Stream, macros: Macros, kept: Collection[str] = ()) -> bool:
    """Whether this token of a formula was replaced by what it stands for. Raises `Endless`."""
    text = token.text
    if text[0] != "\\":
        return token.is_comment
    if REFERENCE.match(text + "{}"):
        stream.take("*")
        stream.put_back([Token(as_note(stream.name()), token.at, token.depth + 1)])
        return True
    return (
        text in _UNSEEN
        or macros.define(token, stream)
        or (text not in kept and macros.expand(token, stream))
    )
