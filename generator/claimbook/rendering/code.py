"""Lean source, highlighted."""

import re
from functools import cache

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name


@cache
def _tools() -> tuple[Lexer, "HtmlFormatter[str]"]:
    return get_lexer_by_name("lean4"), HtmlFormatter(nowrap=True)


def lean(source: str) -> Markup:
    """A block, to which the theme's script adds a copy button."""
    # Pygments wraps each space in an element, which would take a tenth of the bytes.
    html = highlight(source, *_tools()).replace('<span class="w"> </span>', " ")
    return Markup(f'<div class="cb-code highlight"><pre><code>{html.rstrip()}</code></pre></div>')


def ends_in_sorry(source: str) -> bool:
    return bool(re.search(r"\bsorry\s*\Z", source))
