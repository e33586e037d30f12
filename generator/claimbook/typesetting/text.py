"""A text's tree with no TeX and no Markdown."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from claimbook.model.library import Library
from claimbook.model.numbering import Target
from claimbook.model.prose import Block, Footnote, FootnoteMark, LineBreak, Parent, Plain
from claimbook.model.text import Cite, EquationLink, Formula, ItemLink, Span, Text
from claimbook.reading.prose import blocks, line
from claimbook.typesetting.numbers import with_links, with_slots
from claimbook.typesetting.typesetter import typesetter

_MOST_TITLES = 6000
MAY_LINK = re.compile(r"\[\[|ref|cite|@")
"""A text without any of these reads the same whatever the other files say."""


def plain_text(text: Text, library: Library) -> str:
    """A title as one line of Unicode, not escaped. A link gives its words or a title."""
    return _title(text, library, titles=True)


def opening(text: Text, library: Library, length: int) -> tuple[str, list[Span]]:
    """The start of a text as one line, cut where a paragraph or an entry ends, and the later nodes.

    It takes the blocks that begin within `length` characters, and stops early in a long list.
    """
    shown = ""
    later: list[Span] = []
    for block in blocks(text).children:
        if (block.start > length and shown) or type(block) is Footnote:
            later.append(block)
            continue
        for run in _runs([block]):
            if len(shown) > length:
                later += run
            else:
                shown = " ".join(f"{shown} {_plain(text, run, library, titles=True)}".split())
    return shown, later


def _runs(nodes: Sequence[Span]) -> Iterator[list[Span]]:
    """The content of each paragraph, cell and other block that holds no further block."""
    run: list[Span] = []
    for node in nodes:
        if type(node) is Plain or not isinstance(node, Block):
            run.append(node)
            continue
        if run:
            yield run
            run = []
        yield from _runs(node.children)
    if run:
        yield run


def _title(text: Text, library: Library, titles: bool) -> str:
    """Without `titles`, a link gives the id of its target, and not the target's title."""
    known = typesetter(library.settings.macros).plain_titles
    words = known.get(text.value)
    if words is None:
        words = " ".join(_plain(text, line(text).children, library, titles).split())
        if text.key in ("title", "short") and not MAY_LINK.search(text.value):
            if len(known) == _MOST_TITLES:
                known.clear()
            known[text.value] = words
    return words


def plain_nodes(text: Text, nodes: Sequence[Span], library: Library) -> str:
    """A part of a paragraph, such as the description of an image."""
    return _plain(text, nodes, library, titles=True)


def reference_words(link: ItemLink | EquationLink, target: Target | None, library: Library) -> str:
    """The target's number. If it has none, its title, and if it is unknown, the typed name."""
    if target:
        return replace(target, number=shown_number(target, library)).words(link)
    if isinstance(link, EquationLink):
        return f"({link.target})"
    document = library.target(link.target)
    return _title(document.title, library, titles=False) if document else link.target


def shown_number(target: Target, library: Library) -> str:
    r"""A `\tag` may be a symbol, such as `\ast`."""
    is_latex = any(sign in target.number for sign in "\\^_{")
    return typesetter(library.settings.macros).plain(target.number) if is_latex else target.number


def _plain(text: Text, nodes: Sequence[Span], library: Library, titles: bool) -> str:
    return "".join(
        [node.text if type(node) is Plain else _node(text, node, library, titles) for node in nodes]
    )


def _node(text: Text, node: Span, library: Library, titles: bool) -> str:
    match node:
        case Formula():
            plain = typesetter(library.settings.macros).plain
            if references := node.references:
                links = [_node(text, link, library, titles) for link in references]
                shown = with_links(plain(with_slots(node.latex, ())), links)
            else:
                shown = plain(node.latex)
            return f" {shown} " if node.display else shown
        case Parent():
            return _plain(text, node.children, library, titles)
        case EquationLink() | ItemLink(shows="number" | "noun and number"):
            numbered = library.referent(node, text)
            return reference_words(node, numbered, library) if numbered or titles else node.target
        case Cite() if library.bibliography.file:
            return f"[{'; '.join(library.bibliography.words(node))}]"
        case FootnoteMark():
            return ""
        case ItemLink():
            # A linked title's own links give their ids, so a loop of titles ends there.
            target = library.target(node.target) if titles else None
            return _title(target.title, library, titles=False) if target else node.target
        case LineBreak():
            return " "
    return text.value[node.start : node.end]
