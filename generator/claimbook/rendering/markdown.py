"""Markdown to safe HTML, with holes left for the spans that the model has already found.

Three noncharacters, which Unicode reserves for a program's own use, do the work. Two of them
enclose the number of a hole. The third follows every `<` that could open a tag, so that each tag
in pyromark's output is pyromark's own and can be found by a regular expression.
"""

import re
from functools import cache
from html import unescape
from typing import Protocol

import pyromark
from markupsafe import escape

from claimbook.rendering.code import lean

_OPEN, _CLOSE, _BREAK = "\ufdd0", "\ufdd1", "\ufdd2"
_BREAK_IN_URL = "%EF%B7%92"
_RESERVED = re.compile(r"[\ufdd0-\ufdd2]|&#0*6497[678];|&#[xX]0*[fF][dD][dD][012];")
_TAG_START = re.compile(r"<(?=[A-Za-z/!?])(?!https?://|mailto:|\w[\w.+-]*@)")
_HOLE = re.compile(f"{_OPEN}([0-9]+){_CLOSE}")
_MARKDOWN = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)

_LINK = re.compile(r'<a href="([^"]*)"(?: title="([^"]*)")?>|</a>')
_IMAGE = re.compile(r'<img src="([^"]*)" alt="([^"]*)"(?: title="([^"]*)")? />')
_FENCE = re.compile(r'<pre><code class="language-([^"]*)">([^<]*)</code></pre>')
_HEADING = re.compile(r"<(/?)h([1-6])>")
_SCHEME = re.compile(r"([^/?#]*):")
_OTHER_HOST = re.compile(r"[/\\]{2}")
_CONTROL = re.compile(r"[\x00-\x1f]")
_FIRST_HEADING = 3
"""Below an item's title and the headings of its parts."""


class Holes(Protocol):
    """What to put in each hole. The last two are for holes inside a link and an attribute."""

    html: list[str]

    def unlinked(self, index: int) -> str: ...
    def plain(self, index: int) -> str: ...


@cache
def hole(index: int) -> str:
    return f"{_OPEN}{index}{_CLOSE}"


def has_reserved(text: str) -> bool:
    return ("&#" in text or not text.isascii()) and _RESERVED.search(text) is not None


def without_reserved(text: str) -> str:
    """An author's text, unable to forge a hole."""
    return _RESERVED.sub("\ufffd", text)


def is_live(url: str) -> bool:
    """Only http, https, mailto and relative addresses may be followed."""
    scheme = _SCHEME.match(url)
    allowed = not scheme or scheme[1].lower() in ("http", "https", "mailto")
    return allowed and not _CONTROL.search(url)


def to_html(masked: str, holes: Holes, *, inline: bool) -> str:
    """With `inline`, the text is one line of a paragraph, whatever it starts with."""
    if "<" in masked:
        masked = _TAG_START.sub(f"<{_BREAK}", masked)
    if inline:
        html = _MARKDOWN.html(f"{_BREAK} {' '.join(masked.splitlines())}")
        html = html.removeprefix(f"<p>{_BREAK}").removesuffix("</p>\n").lstrip(" ")
    else:
        html = _blocks(_MARKDOWN.html(masked))
    filled: set[int] = set()
    if "<a " in html or "<img " in html:
        html = _links(html, holes, filled)
    pieces = _HOLE.split(html.replace(_BREAK, ""))
    indexes = list(map(int, pieces[1::2]))
    pieces[1::2] = map(holes.html.__getitem__, indexes)
    if len(indexes) < len(holes.html):
        # Markdown drops a table's surplus cells and a link's definition, but no formula may go.
        filled.update(indexes)
        pieces += [f" {span}" for index, span in enumerate(holes.html) if index not in filled]
    return "".join(pieces)


def _blocks(html: str) -> str:
    if "<pre>" in html:
        html = _FENCE.sub(_fence, html)
    if "<table>" in html:
        html = html.replace("<table>", '<div class="cb-wide"><table class="cb-table">')
        html = html.replace("</table>", "</table></div>")
    if "<h" in html and (levels := [int(level) for _, level in _HEADING.findall(html)]):
        shift = _FIRST_HEADING - min(levels)
        html = _HEADING.sub(lambda tag: f"<{tag[1]}h{min(int(tag[2]) + shift, 6)}>", html)
    return html


def _fence(match: re.Match[str]) -> str:
    language, code = match.groups()
    if language in ("lean", "lean4") and _OPEN not in code:
        return lean(unescape(code.replace(_BREAK, "")))
    block = f"<pre><code>{code}</code></pre>"
    if language in ("tikz", "tikzcd"):
        return (
            f'<details class="cb-fold"><summary>Diagram, as TikZ source</summary>{block}</details>'
        )
    return block


def _links(html: str, holes: Holes, filled: set[int]) -> str:
    """Keep the links that are safe, and keep holes out of attributes and links out of links."""

    def attribute(value: str) -> str:
        return _HOLE.sub(lambda match: escape(holes.plain(int(match[1]))), value)

    def unlinked(match: re.Match[str]) -> str:
        filled.add(int(match[1]))
        return holes.unlinked(int(match[1]))

    def image(match: re.Match[str]) -> str:
        url, words, title = match.groups()
        titled = f' title="{title}"' if title else ""
        if _SCHEME.match(url) or _OTHER_HOST.match(url):
            return f'<a href="{url}"{titled}>{words or url}</a>'
        filled.update(int(index) for index in _HOLE.findall(words))
        return f'<img src="{url}" alt="{attribute(words)}"{attribute(titled)}>'

    pieces = _LINK.split(_IMAGE.sub(image, html))
    output = [pieces[0]]
    kept: list[bool] = []  # For each link now open: an image in a link, or an autolink, nests.
    inside = False
    for url, title, following in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        if url is None:
            if kept.pop():
                output.append("</a>")
                inside = False
        else:
            kept.append(not inside and is_live(unescape(url)))
            if kept[-1]:
                titled = f' title="{attribute(title)}"' if title else ""
                output.append(f'<a href="{url.replace(_BREAK_IN_URL, "")}"{titled}>')
                inside = True
        output.append(_HOLE.sub(unlinked, following) if inside else following)
    return "".join(output)
