"""Following a rename in the site's own files: its settings and its hand-written pages."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote, unquote

import pyromark
from msgspec import Struct
from yaml import Node, ScalarNode

from claimbook.authoring.edits import Edit, spliced, within
from claimbook.documents.files import Read
from claimbook.documents.site_settings import SiteSettings, values_at
from claimbook.latex.labels import labels_in
from claimbook.model.source import SourceFile
from claimbook.model.text import REFERENCE
from claimbook.publishing.layout import config_file
from claimbook.reading.shapes import Reading
from claimbook.reading.yaml_file import Unreadable, decode, every_node

_MARKDOWN_ENDINGS = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
# The address of `[words](address)`, of `[label]: address` or of `href="address"`.
_LINK = re.compile(
    r"""(?:\]\(\s*|^[ \t>]*\[[^\]\n]+\]:\s*)(?:<([^<>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))"""
    r"""|\bhref=(?:"([^"]+)"|'([^']+)')""",
    re.MULTILINE,
)
_ID_LINK = re.compile(r"\[\[\s*([^\[\]|\\$\n]+?)\s*(?:\]\]|\\?\|)")
_QUOTE = re.compile(r"<!--\s*claimbook\s*:(?!\s*\{)\s*(.+?)\s*-->", re.IGNORECASE)
_ENDING = re.compile(r"(?:/index\.(?:md|html)|\.md|\.html|/)?(?:[?#].*)?\Z")


class Renaming(Struct, frozen=True):
    folder: str
    """Of the site: `items` or `library`."""
    old: frozenset[str]
    new: str

    def in_address(self, address: str, *bases: str) -> list[Edit]:
        """The change to an address, if it leads to an old name from one of these folders."""
        ending = _ENDING.search(address)
        path = address[: ending.start() if ending else None]
        name = path.rpartition("/")[2]
        reached = {posixpath.normpath(posixpath.join("/", base, unquote(path))) for base in bases}
        if not any(f"/{self.folder}/{old}" in reached for old in self.old):
            return []
        return [Edit(len(path) - len(name), len(path), self.new)]


def site_of(root: Path) -> SiteSettings | None:
    """The site that publishes the library in this folder."""
    for folder in dict.fromkeys([Path(), root.parent]):
        site = SiteSettings(config_file(folder))
        # `build --items` uses the current folder's site for a library that is elsewhere.
        if site.library.resolve() == root.resolve() or (site.files and not site.library.exists()):
            return site
    return None


def read_page(path: Path) -> SourceFile:
    """Bytes that are not UTF-8 are kept, so that a rename can go round them."""
    data = path.read_bytes()
    try:
        return decode(path.as_posix(), data)
    except Unreadable:
        return SourceFile(path.as_posix(), data.decode(errors="surrogateescape"))


def site_edits(
    site: SiteSettings, renaming: Renaming, read: Read
) -> Iterator[tuple[SourceFile, list[Edit]]]:
    for file, tree in site.files.items():
        yield file, list(_in_settings(file, tree, renaming))
    for path in sorted(site.docs.rglob("*")):
        if path.suffix.lower() in _MARKDOWN_ENDINGS and path.is_file():
            file, page = read(path), path.relative_to(site.docs).with_suffix("").as_posix()
            yield file, list(_in_page(file.text, page, renaming))


def quoted_ids(page: str) -> Iterator[re.Match[str]]:
    """The comments that quote an item. Group 1 is its id."""
    return _QUOTE.finditer(_without_code(page))


def _in_settings(file: SourceFile, tree: Node, renaming: Renaming) -> Iterator[Edit]:
    reading = Reading(file, None)
    redirects = values_at([tree], "plugins", "redirects", "redirect_maps")
    for part in values_at([tree], "nav") + redirects:
        for node in every_node(part, keys=False):
            if isinstance(node, ScalarNode):
                yield from within(reading.scalar(node), renaming.in_address(node.value, ""))


def _in_page(text: str, page: str, renaming: Renaming) -> Iterator[Edit]:
    prose = _without_code(text)
    for link in _LINK.finditer(prose):
        address, start = link[link.lastindex or 0], link.start(link.lastindex or 0)
        # MkDocs reads a link to a file from the page's folder, and leaves others to the browser.
        bases = [posixpath.dirname(page), *([] if ".md" in address else [page])]
        for edit in renaming.in_address(address, *bases):
            yield Edit(start + edit.start, start + edit.end, quote(edit.text))
    for found in REFERENCE.finditer(prose):
        name = found["label"].strip()
        if found["command"] != "eqref" and name in renaming.old and name not in labels_in(prose):
            yield Edit(*found.span("label"), renaming.new)
    quotes = _QUOTE.finditer(prose) if renaming.folder == "items" else ()
    for found in (*_ID_LINK.finditer(prose), *quotes):
        if normalize("NFC", found[1]) in renaming.old:
            yield Edit(found.start(1), found.end(1), renaming.new)


def _without_code(text: str) -> str:
    """Blanks out fences and code spans. Indented text may be an admonition's, so it stays."""
    blanks = []
    # The parser counts bytes, so it is given one for each character.
    for event, place in pyromark.events_with_range(text.encode("ascii", "replace").decode()):
        match event:
            case {"Code": _} | {"Start": {"CodeBlock": {"Fenced": _}}}:
                start, end = place["start"], place["end"]
                blanks.append(Edit(start, end, " " * (end - start)))
    return spliced(text, blanks)
