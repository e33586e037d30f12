"""The first version of the digest. No review is stamped with it, but stored ones are judged by it.

Nothing here may change. That is why it reads LaTeX by its own small rule, and texts as they were
read when it was written.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from claimbook.checking.borrowing import lenders_in_reach
from claimbook.checking.hashing import hashed, pairs, squeezed, stripped
from claimbook.model.item import Entry, Item
from claimbook.model.library import Library
from claimbook.model.text import Code, Formula, ItemLink, Phrase, Span, Text
from claimbook.reading.text import split

_NOT_NAMES = re.compile(r"\\(?:begin|end)\{\w+\*?\}")
_SYMBOL = re.compile(r"\\[A-Za-z]+|[^\W\d_]")
_AFTER_NAME = re.compile(r"[(_].*", re.DOTALL)


# A check asks for each digest several times, and a statement is part of many.
_digests: WeakKeyDictionary[Library, dict[Item, str]] = WeakKeyDictionary()
_statements: WeakKeyDictionary[Library, dict[Item, str]] = WeakKeyDictionary()


def first_digest(item: Item, library: Library) -> str:
    known = _digests.setdefault(library, {})
    if item not in known:
        known[item] = _digest(item, library)
    return known[item]


def _digest(item: Item, library: Library) -> str:
    # Ids stay out, so that renaming changes nothing: an item is known by its statement.
    statements = {target: _statement(target, library) for target in library.rests_on(item)}

    def words(text: Text | None) -> str | None:
        return _words(text, library, statements) if text else None

    formal, trials = item.formal, item.trials
    content = {
        "kind": item.kind,
        "title": words(item.title),
        "short": words(item.short),
        "statement": words(item.statement),
        "before_proof": [(words(part.heading), words(part.text)) for part in item.before_proof],
        "given": words(item.given),
        "facts": {fact.label.value: words(fact.text) for fact in item.facts},
        "technique": words(item.technique),
        "steps": [
            (step.number.value, words(step.text), sorted(cited.name for cited in step.by))
            for step in item.steps
        ],
        "remarks": words(item.remarks),
        "sections": [(words(part.heading), words(part.text)) for part in item.sections],
        "sources": [(words(s.title), s.url, words(s.locator)) for s in item.sources],
        "states": [squeezed(state.value) for state in item.states],
        "states_mod": item.states_mod,
        "constants": sorted(c.value for c in item.constants or library.settings.constants or ()),
        "inputs": pairs(item.inputs),
        "defines": pairs(item.defines),
        "trials": trials and (pairs(trials.draw), [squeezed(c.value) for c in trials.check]),
        "lean": formal
        and [formal.name, *map(stripped, (formal.preamble, formal.code, formal.proof))],
        "disproved": formal and formal.status == "disproved",
        "readback": formal and formal.readback and words(formal.readback.text),
        "rests_on": sorted(statements.values()),
        "uses": pairs(_used_entries(item, library)),
    }
    return "sha256:" + hashed({key: value for key, value in content.items() if value})


def _statement(item: Item, library: Library) -> str:
    known = _statements.setdefault(library, {})
    if item not in known:
        code = stripped(item.formal.code) if item.formal else None
        known[item] = hashed((item.is_false, _words(item.statement, None, {}), code))
    return known[item]


def _spans(text: Text) -> tuple[Span, ...]:
    """An AMS display without dollars was prose, as was a reference. A `math` fence was code."""
    if any(sign in text.value for sign in ("\\begin", "math", "ref", "cite", "@")):
        text = replace(text, split=partial(split, bare_displays=False))
    return text.all_spans


def _words(text: Text, library: Library | None, statements: dict[Item, str]) -> str:
    pieces, done = [], 0
    for span in _spans(text):
        if type(span) is ItemLink:
            target = library.item(span.target) if library else None
            pieces += [
                text.value[done : span.start],
                "[[",
                statements.get(target, "") if target else "",
            ]
            done = span.words.start - 1 if span.words else span.end - 2
        elif type(span) is Code and span.block:  # indenting turns claims into code
            pieces += [text.value[done : span.start], "```"]
            done = span.start
    return squeezed("".join(pieces) + text.value[done:])


def _used_entries(item: Item, library: Library) -> list[Entry]:
    """The borrowed formulas and the macros that the item, or what it rests on, is written with."""
    settings = library.settings
    borrowed = [entry for lender in lenders_in_reach(item, library) for entry in lender.defines]
    macros = [("\\" + e.name.value.lstrip("\\").partition("[")[0], e) for e in settings.macros]
    formulas = [(_AFTER_NAME.sub("", e.name.value), e) for e in (*borrowed, *settings.defines)]
    if not (formulas or macros):
        return []
    stated = (target.statement.value for target in library.rests_on(item))
    return list({*_named_in(_latex(item), formulas + macros), *_named_in(stated, macros)})


def _named_in(latex: Iterable[str], entries: list[tuple[str, Entry]]) -> Iterator[Entry]:
    """The entries whose names occur in the LaTeX, or in an entry that does."""
    unused = [(_symbols(name), entry) for name, entry in entries]
    seen = _symbols(" ".join(latex)) if unused else set()
    while used := [entry for name, entry in unused if name <= seen]:
        unused = [(name, entry) for name, entry in unused if not name <= seen]
        seen |= _symbols(" ".join(entry.value.value for entry in used))
        yield from used


def _latex(item: Item) -> Iterator[str]:
    for span in (span for text in item.texts for span in _spans(text)):
        if isinstance(span, Formula):
            yield from (span.latex, *(mark.argument for mark in span.marks))
        elif isinstance(span, Phrase):
            yield from (mark.argument for mark in span.marks)
    for entry in item.inputs + item.defines:
        yield from (entry.name.value, entry.value.value)
    for scalar in item.states + item.figures + (item.trials.check if item.trials else ()):
        yield scalar.value


def _symbols(latex: str) -> set[str]:
    return set(map(_spelled_out, set(_SYMBOL.findall(_NOT_NAMES.sub(" ", latex)))))


def _spelled_out(symbol: str) -> str:
    r"""`π` is `\pi`, and `\varphi` is `\phi`."""
    name = unicodedata.name(symbol, "") if len(symbol) == 1 else ""
    if name.startswith("GREEK"):
        letter = name.removesuffix(" SYMBOL").split()[-1].lower().replace("lamda", "lambda")
        return "\\" + (letter.capitalize() if "CAPITAL" in name else letter)
    return symbol.replace("\\var", "\\")
