"""A LaTeX document or a Lean blueprint: theorems become items, and chapters become pages."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from claimbook.importing.latex.links import Links, slug
from claimbook.importing.latex.outline import Chapter, Entry, Outline, Text
from claimbook.importing.latex.prose import Writer
from claimbook.importing.latex.signs import FORMULA, REFERENCE
from claimbook.importing.latex.source import Source, name_of
from claimbook.importing.output import Block, NoSource, Notice, Output, Value, filled
from claimbook.model.item import RESULT_KINDS, Kind

# An environment's kind is the first of these that its name contains, so long names come first.
_KINDS = {kind: kind for kind in sorted(get_args(Kind), key=len, reverse=True)} | {
    **dict.fromkeys(("thm", "satz", "théorème", "teorema"), "theorem"),
    **dict.fromkeys(("claim", "fact", "observation", "prop"), "proposition"),
    **dict.fromkeys(("beispiel", "exemple"), "example"),
    **dict.fromkeys(("problem", "aufgabe", "übung", "exercice"), "exercise"),
    **dict.fromkeys(("conj", "vermutung"), "conjecture"),
    **dict.fromkeys(("notation", "def", "déf"), "definition"),
    **dict.fromkeys(("assumption", "hypothesis", "postulate"), "axiom"),
    "lem": "lemma",
    "cor": "corollary",
}
_FLAGS = ("leanok", "mathlibok", "notready")


def convert(main: Path) -> Iterator[Output | Notice]:
    """Raises `NoSource`."""
    source = Source(main)
    try:
        outline = Outline(source, main.stem)
    except RecursionError:
        raise NoSource(f"{main}: its groups and environments are nested too deeply") from None
    if not outline.chapters:
        reasons = "".join(f"; {notice.path}: {notice.message}" for notice in source.notices[:3])
        raise NoSource(f"{main} holds no text to import{reasons}")
    _keep_strays(outline)
    return _files(outline, slug(outline.title.lower()) or "notes")


def _keep_strays(outline: Outline) -> None:
    """The parser may skip text near unbalanced braces. Its formulas are kept in a last item."""
    source, writer = outline.source, Writer(outline.source, outline.written)
    signs = FORMULA.pattern.finditer(source.text, source.body_start)
    if strays := [sign[0] for sign in signs if int(sign[1]) not in outline.written]:
        body = writer.with_formulas("\n\n".join(strays), lambda each: f"$${each.latex}$$")
        title = "Formulas that could not be placed"
        outline.chapters[-1].entries.append(Entry(None, Text(writer, title, body)))
        source.notices.append(Notice(source.main, f"see the last item: {title.lower()}"))


def _files(outline: Outline, folder: str) -> Iterator[Output | Notice]:
    links, source = Links(outline), outline.source
    if source.macros:
        yield Output("_library.yml", {"title": outline.title, "macros": dict(source.macros)})
    order: list[Value] = [chapter.id for chapter in outline.chapters]
    yield Output(f"{folder}/_category.yml", {"title": outline.title, "order": order})
    for chapter in outline.chapters:
        yield Output(f"{folder}/{chapter.id}.yml", _page(chapter, links))
        for entry in chapter.entries:
            yield Output(f"{folder}/{entry.id}.yml", _item(entry, links))
    yield from (Output(path, {}, data) for path, data in source.attachments.files(folder))
    yield from _each_once(source.notices)


def _each_once(notices: list[Notice]) -> Iterator[Notice]:
    """Each message once, with a count: one unknown command may be used all over a book."""
    counts = Counter(notice.message for notice in notices)
    for notice in notices:
        if count := counts.pop(notice.message, 0):
            more = f" (and {count - 1:,} more)" if count > 1 else ""
            yield replace(notice, message=notice.message + more)


def _page(chapter: Chapter, links: Links) -> dict[str, Value]:
    text = chapter.text
    return {
        "kind": "page",
        "title": links.resolved(text.title, text, chapter, linked=False) or chapter.id,
        "summary": text.body and Block(links.resolved(text.body, text, chapter)),
        "items": [entry.id for entry in chapter.entries],
    }


def _item(entry: Entry, links: Links) -> dict[str, Value]:
    text, uses = entry.text, links.uses[entry]
    names = f"{entry.word} {name_of(entry.node)}".lower() if entry.word else ""
    kind = next((kind for name, kind in _KINDS.items() if name in names), "remark")
    title = links.resolved(text.title, text, entry, linked=False)
    if title and entry.word and entry.word.lower() != kind:
        title = f"{entry.word}: {title}"
    title = title or f"{entry.word} {entry.number}"
    tag = re.sub(r"[$*\\]", "", REFERENCE.pattern.sub("", entry.heading))
    return {
        "kind": kind,
        "title": title,
        "tags": [tag] if entry.heading else [],
        "deps": [each.id for each in uses if (entry, each) not in links.loops],
        "mentions": [each.id for each in uses if (entry, each) in links.loops],
        "statement": Block(links.resolved(text.body, text, entry) or title),
        **{key: Block(links.resolved(own.body, own, entry)) for key, own in entry.answers.items()},
        "sections": _proofs(entry, links),
        "formal": _formal(entry, kind),
        "extra": filled(
            {
                "label": list(text.noted("label")) if text.noted("label") != [entry.id] else [],
                "discussion": list(text.noted("discussion")),
                "blueprint": [name for name in _FLAGS if name in text.writer.noted],
            }
        ),
    }


def _proofs(entry: Entry, links: Links) -> dict[str, Value]:
    sections: dict[str, Value] = {}
    for number, proof in enumerate(entry.proofs, 1):
        heading = links.resolved(proof.title, proof, entry, linked=False) or "Proof"
        if not heading.lower().startswith("proof"):
            heading = f"Proof: {heading}"
        heading += f" ({number})" * (heading in sections)
        if body := links.resolved(proof.body, proof, entry):
            sections[heading] = Block(body)
    return sections


def _formal(entry: Entry, kind: str) -> dict[str, Value]:
    r"""`\leanok` in a statement means stated in Lean, and in a proof it means proved."""
    noted, status = entry.text.writer.noted, ""
    if "mathlibok" in noted or any("leanok" in proof.writer.noted for proof in entry.proofs):
        status = "proved"
    elif "leanok" in noted and kind in {*RESULT_KINDS, "conjecture"}:
        status = "open"
    return filled({"name": ", ".join(entry.text.noted("lean")), "status": status})
