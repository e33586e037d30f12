"""Following a rename in the site's own files: its settings and its hand-written pages."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

import pyromark
from msgspec import Struct
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from claimbook.authoring.edits import Edit, changed, within
from claimbook.authoring.files import Change, remove_leftovers
from claimbook.model.source import SourceFile
from claimbook.publishing.layout import config_file
from claimbook.reading.shapes import Reading
from claimbook.reading.yaml_file import Unreadable, compose, decode, every_node

_MARKDOWN_ENDINGS = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
# The address of `[words](address)`, of `[label]: address` or of `href="address"`.
_LINK = re.compile(
    r"""(?:\]\(\s*|^[ \t>]*\[[^\]\n]+\]:\s*)(?:<([^<>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))"""
    r"""|\bhref=(?:"([^"]+)"|'([^']+)')""",
    re.MULTILINE,
)
_QUOTE = re.compile(r"<!--\s*claimbook\s*:\s*(.+?)\s*-->", re.IGNORECASE)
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


def site_changes(root: Path, renaming: Renaming) -> Iterator[Change]:
    """For the project whose library is `root`. Nothing of the project's is run."""
    for folder in dict.fromkeys([Path(), root.parent]):
        settings = list(_settings(config_file(folder)))
        trees = [tree for _, tree in settings]
        library = folder / _option(trees, "plugins", "claimbook", "items", default="items")
        # `build --items` uses the current folder's site for a library that is elsewhere.
        if library.resolve() == root.resolve() or (settings and not library.exists()):
            docs = folder / _option(trees, "docs_dir", default="docs")
            remove_leftovers(folder, below=False)
            remove_leftovers(docs)
            for file, tree in settings:
                if edits := list(_in_settings(file, tree, renaming)):
                    yield changed(file, edits)
            yield from _in_pages(docs, renaming)
            return


def _read(path: Path) -> SourceFile:
    return decode(path.as_posix(), path.read_bytes())


def _settings(path: Path) -> Iterator[tuple[SourceFile, Node]]:
    """The file, then those that it inherits from. One that can't be read builds no site."""
    seen = set()
    with suppress(Unreadable):
        while path.is_file() and path.resolve() not in seen:
            seen.add(path.resolve())
            if not (tree := compose(file := _read(path))):
                return
            yield file, tree
            path = path.parent / _option([tree], "INHERIT", default="")


def _under(nodes: list[Node], *keys: str) -> list[Node]:
    """The values at this path of keys. MkDocs lets a list of mappings stand for a mapping."""
    for key in keys:
        entries = [e for n in nodes for e in (n.value if isinstance(n, SequenceNode) else [n])]
        pairs = [pair for e in entries if isinstance(e, MappingNode) for pair in e.value]
        nodes = [value for name, value in pairs if name.value == key]
    return nodes


def _option(trees: list[Node], *keys: str, default: str) -> str:
    return next((n.value for n in _under(trees, *keys) if isinstance(n, ScalarNode)), default)


def _in_settings(file: SourceFile, tree: Node, renaming: Renaming) -> Iterator[Edit]:
    reading = Reading(file, None)
    for part in _under([tree], "nav") + _under([tree], "plugins", "redirects", "redirect_maps"):
        for node in every_node(part, keys=False):
            if isinstance(node, ScalarNode):
                yield from within(reading.scalar(node), renaming.in_address(node.value, ""))


def _in_pages(docs: Path, renaming: Renaming) -> Iterator[Change]:
    for path in sorted(docs.rglob("*")):
        if path.suffix.lower() in _MARKDOWN_ENDINGS and path.is_file():
            before = path.read_bytes()
            # One character for each byte, so that the parser's offsets are ours too.
            text = before.decode("latin-1")
            after = before
            page = path.relative_to(docs).with_suffix("").as_posix()
            for start, end, new in sorted(_in_page(text, page, renaming), reverse=True):
                after = after[:start] + new.encode() + after[end:]
            if after != before:
                yield Change(path, before, after)


def _in_page(text: str, page: str, renaming: Renaming) -> Iterator[Edit]:
    def typed(part: str) -> str:
        return part.encode("latin-1").decode(errors="replace")

    prose = _without_code(text)
    for link in _LINK.finditer(prose):
        address, start = link[link.lastindex or 0], link.start(link.lastindex or 0)
        # MkDocs reads a link to a file from the page's folder, and leaves others to the browser.
        bases = [posixpath.dirname(page), *([] if ".md" in address else [page])]
        for edit in renaming.in_address(typed(address), *bases):
            at, end = (start + len(typed(address)[:index].encode()) for index in edit[:2])
            yield Edit(at, end, quote(edit.text))
    for found in _QUOTE.finditer(prose) if renaming.folder == "items" else ():
        if typed(found[1]) in renaming.old:
            yield Edit(*found.span(1), renaming.new)


def _without_code(text: str) -> str:
    """Blanks out fences and code spans. Indented text may be an admonition's, so it stays."""
    pieces, done = [], 0
    for event, place in pyromark.events_with_range(text.encode("ascii", "replace").decode()):
        match event:
            case {"Code": _} | {"Start": {"CodeBlock": {"Fenced": _}}}:
                pieces += [text[done : place["start"]], " " * (place["end"] - place["start"])]
                done = place["end"]
    return "".join(pieces) + text[done:]
