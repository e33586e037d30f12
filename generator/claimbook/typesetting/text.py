"""A title or statement with no TeX and no Markdown."""

import re
from html import unescape

import pyromark

from claimbook.model.library import Library
from claimbook.model.text import Code, Formula, ItemLink, Phrase, Span, Text, Words
from claimbook.typesetting.typesetter import typesetter

_MARKDOWN = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)
_MARKUP = re.compile(r"[*_`\[\\&|]|\n[-+>#\d= ]")
_TAG = re.compile(r"<[^>]*>")
# Noncharacters stand in for what Markdown must not touch: each span, and `<`.
_OPEN, _CLOSE, _LESS_THAN = "\ufdd0", "\ufdd1", "\ufdd2"
_STAND_IN = re.compile(f"{_OPEN}(\\d*){_CLOSE}")
_RESERVED = re.compile("[\ufdd0-\ufdd2]")


def plain_text(text: Text, library: Library) -> str:
    """One line of Unicode, not escaped; links give their words or their targets' titles."""
    return _whole(text, library, titles=True)


def _whole(text: Text, library: Library, titles: bool) -> str:
    known = typesetter(library.settings.macros).plain_titles
    line = known.get(text.value)
    if line is None:
        words = Words(0, len(text.value), text.spans)
        line = " ".join(_words(text, words, library, titles).split())
        if text.key in ("title", "short") and "[[" not in text.value:
            known[text.value] = line
    return line


def _words(text: Text, words: Words, library: Library, titles: bool) -> str:
    spans = [span for span in words.spans if not isinstance(span, Code)]
    starts = [words.start, *(span.end for span in spans)]
    ends = [*(span.start for span in spans), words.end]
    prose = [text.value[start:end] for start, end in zip(starts, ends, strict=True)]
    shown = [_span(text, span, library, titles) for span in spans]
    if not _MARKUP.search(" ".join(prose)):
        return "".join([a + b for a, b in zip(prose, [*shown, ""], strict=True)])
    stand_ins = [f"{_OPEN}{index}{_CLOSE}" for index in range(len(spans))]
    masked = "".join(_RESERVED.sub("", a) + b for a, b in zip(prose, [*stand_ins, ""], strict=True))
    if "\n" not in masked.strip():
        # One line is never a list or a heading, whatever it starts with.
        masked = f"{_OPEN}{_CLOSE} {masked}"
    html = _MARKDOWN.html(masked.replace("<", _LESS_THAN)).replace("><t", "> <t")
    filled = dict(zip(stand_ins, shown, strict=True))
    line = unescape(_TAG.sub("", html)).replace(_LESS_THAN, "<")
    return _STAND_IN.sub(lambda match: filled.get(match[0], ""), line).strip()


def _span(text: Text, span: Span, library: Library, titles: bool) -> str:
    if isinstance(span, Formula):
        shown = typesetter(library.settings.macros).plain(span.latex)
        return f" {shown} " if span.display else shown
    if isinstance(span, Phrase | ItemLink) and span.words:
        return _words(text, span.words, library, titles)
    if isinstance(span, ItemLink):
        # A linked title's own links give their ids, so titles that link each other end.
        target = library.target(span.target) if titles else None
        return _whole(target.title, library, titles=False) if target else span.target
    return text.value[span.start : span.end]
