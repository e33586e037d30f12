"""Typesets a hand-written page. Formulas are taken out before Markdown runs, and put back after.

They are taken from the text that Markdown is about to see, so those that a snippet or another
plugin brought in are typeset and checked too.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink
from msgspec.structs import replace

from claimbook.checking import check
from claimbook.documents.collection import id_of
from claimbook.documents.drafts import as_typed
from claimbook.documents.markdown import read_markdown
from claimbook.model.claim import Claim
from claimbook.model.manuscript import Manuscript, Passage
from claimbook.model.source import SourceFile
from claimbook.publishing.pieces import Piece, Pointers, pieces_of, plain_title
from claimbook.reading.library import with_documents
from claimbook.rendering.edition import Edition
from claimbook.rendering.routes import Urls
from claimbook.rendering.text import Prose

_log = logging.getLogger("mkdocs.plugins.claimbook")
# Characters of private use, which no extension changes and no heading's anchor keeps.
_OPEN, _CLOSE, _DIGITS = "\U000f0cb4", "\U000f0cb5", "".join(map(chr, range(0xF0CC0, 0xF0CCA)))
_HIDE, _SHOW = str.maketrans("0123456789", _DIGITS), str.maketrans(_DIGITS, "0123456789")
_SLOT = re.compile(f"{_OPEN}([{_DIGITS}]+)[^{_OPEN}{_CLOSE}]*{_CLOSE}")
_IN_HTML = re.compile(
    rf"{_SLOT.pattern}|(?P<code><(?P<tag>pre|code|script|style|textarea)\b.*?</(?P=tag)>|<!--.*?-->)"
    r"|<(?P<closes>/?)(?P<name>[a-zA-Z][\w-]*)[^<>]*>",
    re.DOTALL,
)
_AFTER_SNIPPETS, _BEFORE_THE_TOC = 31, 6


class Mathematics(Extension):
    """It works only between `begin` and `finish`, since other plugins convert Markdown too."""

    def __init__(self) -> None:
        super().__init__()
        self._current: tuple[Page, Edition, Urls] | None = None
        self._pieces: list[Piece] = []
        self.pointers: list[Pointers] = []
        """Those of each page that has been typeset. The plugin starts a new list for each build."""

    def add_to(self, extensions: list[Any]) -> None:
        if self not in extensions:
            extensions.append(self)

    def extendMarkdown(self, md: Markdown) -> None:
        class TakeOut(Preprocessor):
            def run(_, lines: list[str]) -> list[str]:
                return self._taken_out("\n".join(lines)).split("\n")

        class KeepAnchors(Treeprocessor):
            """A heading's anchor is made from its formulas as they were typed."""

            def run(_, root: Element) -> None:
                for heading in (each for n in range(1, 7) for each in root.iter(f"h{n}")):
                    for part in heading.iter():
                        part.text = part.text and _SLOT.sub(self._with_source, part.text)
                        part.tail = part.tail and _SLOT.sub(self._with_source, part.tail)

        md.preprocessors.register(TakeOut(md), "claimbook", _AFTER_SNIPPETS)
        md.treeprocessors.register(KeepAnchors(md), "claimbook", _BEFORE_THE_TOC)

    def begin(self, page: Page, edition: Edition, directory_urls: bool) -> None:
        urls = Urls(directory_urls, "../" * page.file.dest_uri.count("/"))
        self._current, self._pieces = (page, edition, urls), []

    def finish(self, html: str, page: Page, edition: Edition) -> str:
        self._current = None
        if isinstance(page.title, str):
            title = _SLOT.sub(self._plain, plain_title(page.title, edition))
            if title != page.title:
                page.title = title
        if isinstance(page.meta.get("title"), str):
            page.meta["title"] = plain_title(page.meta["title"], edition)
        if not self._pieces:
            return html
        for entry in _entries(page.toc):
            entry.title = _SLOT.sub(self._plain, entry.title)
        return self._put_back(html)

    def _taken_out(self, text: str) -> str:
        if not self._current or not re.search(r"[$@\\]|\[\[|\]\{|math", text):
            return text
        page, edition, urls = self._current
        id = id_of(Path(page.file.abs_src_path or page.file.src_uri), edition.library.root)
        document = read_markdown(id, SourceFile(page.file.src_uri, text), [as_typed(text)], True)
        claims = _claims(document, edition)
        if edition.preview and (pointers := Pointers.of(document, urls)).spans:
            self.pointers.append(pointers)
        parts: list[str] = []
        done = 0
        for piece in pieces_of(document, claims, Prose(edition, urls)):
            number = str(len(self._pieces)).translate(_HIDE)
            parts += text[done : piece.start], f"{_OPEN}{number}{_CLOSE}"
            self._pieces.append(piece)
            done = piece.end
        return "".join([*parts, text[done:]])

    def _piece(self, slot: re.Match[str]) -> Piece:
        return self._pieces[int(slot[1].translate(_SHOW))]

    def _with_source(self, slot: re.Match[str]) -> str:
        return f"{_OPEN}{slot[1]}{self._piece(slot).typed}{_CLOSE}"

    def _plain(self, slot: re.Match[str]) -> str:
        return escape(self._piece(slot).plain)

    def _put_back(self, html: str) -> str:
        links = 0

        def filled(found: re.Match[str]) -> str:
            nonlocal links
            if found["code"]:
                return _SLOT.sub(lambda slot: escape(self._piece(slot).typed, False), found[0])
            if not found["name"]:
                piece = self._piece(found)
                return piece.unlinked() if links > 0 else piece.html
            links += (found["name"] == "a") * (-1 if found["closes"] else 1)
            return _SLOT.sub(self._plain, found[0])

        return _IN_HTML.sub(filled, html)


def _entries(toc: Iterable[AnchorLink]) -> Iterator[AnchorLink]:
    for entry in toc:
        yield entry
        yield from _entries(entry.children)


def _claims(document: Manuscript, edition: Edition) -> dict[Passage, list[Claim]]:
    """The claims of each passage. One that a snippet or a plugin has changed is checked now."""
    checked = edition.library.documents.get(document.id)
    by_key = _by_key(edition.result(document.id).claims)
    known = {_content(each): by_key[each.key] for each in checked.passages} if checked else {}
    new = tuple(each for each in document.passages if each.spans and _content(each) not in known)
    if new:
        library = with_documents(edition.library, [replace(document, passages=new)])
        report = check(library, {document.file.path})
        errors = [error for error in report.errors if error.item == document.id]
        for error in errors:
            _log.error("%s, with what it includes: %s", document.id, error.message)
        if errors and not edition.preview:
            raise PluginError(f"claimbook: nothing was published; errors: {len(errors):,}")
        by_key = _by_key(report.claims)
        known |= {_content(each): by_key[each.key] for each in new}
    return {each: known.get(_content(each), []) for each in document.passages}


def _content(passage: Passage) -> object:
    return passage.value, passage.spans


def _by_key(claims: Iterable[Claim]) -> defaultdict[str, list[Claim]]:
    found = defaultdict(list)
    for claim in claims:
        found[claim.key].append(claim)
    return found
