"""LaTeX to MathML and to plain text, with the library's macros expanded once."""

from claimbook.latex.rewriting import MAX_LENGTH, LatexError
from claimbook.typesetting.text import plain_text
from claimbook.typesetting.typesetter import Typesetter, typesetter

__all__ = ["MAX_LENGTH", "LatexError", "Typesetter", "plain_text", "typesetter"]
