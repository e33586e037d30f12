"""Habits of the dump's texts that are not Markdown, or that work only on its own site."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from claimbook.model.text import Code, Formula, ItemLink
from claimbook.reading.text import split
from claimbook.typesetting import typesetter

_ESCAPE = re.compile(r"\\\\|\\n([A-Za-z]*)")
_DOUBLE_QUOTES = re.compile(r"(?<!`)``([^`]+?)(?:''|\")")
_SINGLE_QUOTES = re.compile(r"(?<![`\w])`([^`]+?)'(?!\w)")
_PAGE_LINK = re.compile(
    r"(?<![\\!])\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\((?:\./)?[\w-]+\.html(?:#([^\s()]*))?\)"
)


def with_line_breaks(text: str) -> str:
    r"""A `\n` that was meant as a line break becomes one. Code keeps it, and so does `\neq`."""
    spans = [span for span in split(text) if isinstance(span, Code | Formula)]

    def meant(found: re.Match[str]) -> str:
        word = found[1]
        around = next((span for span in spans if span.start <= found.start() < span.end), None)
        if word is None or (word and typesetter(()).problem(rf"\n{word}{{a}}{{b}}", False) is None):
            return found[0]
        # A fence with no real line break in it has been read as a code span.
        is_fence = around and text.startswith("```", around.start)
        if isinstance(around, Code) and (around.block or not is_fence):
            return found[0]
        # In a formula, a longer word is more likely a macro that we lack, like `\norm`.
        if isinstance(around, Formula) and len(word) > 1:
            return found[0]
        return f"\n{word}"

    return _ESCAPE.sub(meant, text)


def with_real_quotes(text: str) -> str:
    """TeX's quotation marks, whose backticks Markdown would show, or take for code."""
    doubled = _DOUBLE_QUOTES.sub(r"“\1”", text)
    single = _SINGLE_QUOTES.sub(r"‘\1’", doubled)
    # A backtick that is left over may close code that ends in a prime.
    return doubled if "`" in single else single


def with_item_links(text: str, id_of: Callable[[str], str | None]) -> str:
    """`[words](thm.html#Name)` becomes a link to that item, or just the words if there is none."""
    spans = [span for span in split(text) if isinstance(span, Code | Formula)]

    def linked(found: re.Match[str]) -> str:
        if any(span.start <= found.start() < span.end for span in spans):
            return found[0]
        if not (target := id_of(unquote(found[2] or ""))):
            return found[1]
        link = f"[[{target}|{found[1]}]]"
        is_read = any(isinstance(span, ItemLink) and span.end == len(link) for span in split(link))
        return link if is_read else f"{found[1]} ([[{target}]])"

    return _PAGE_LINK.sub(linked, text)
