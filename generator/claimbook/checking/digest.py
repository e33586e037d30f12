"""The digest that ties a review to the text that was reviewed.

Digests are stored in users' files, so what goes into one must never change by accident. That is
why this module reads LaTeX by its own small rule, and not with the algebra's growing parser, and
why empty keys are left out: a key added to the format changes no digest.
"""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from claimbook.checking.borrowing import lenders_in_reach
from claimbook.model.item import Entry, Item
from claimbook.model.library import Library
from claimbook.model.text import Code, Formula, ItemLink, Phrase, Text

_NOT_NAMES = re.compile(r"\\(?:begin|end)\{\w+\*?\}")
_SYMBOL = re.compile(r"\\[A-Za-z]+|[^\W\d_]")
_AFTER_NAME = re.compile(r"[(_].*", re.DOTALL)


# A check asks for each digest several times, and a statement is part of many.
_digests: WeakKeyDictionary[Library, dict[Item, str]] = WeakKeyDictionary()
_statements: WeakKeyDictionary[Library, dict[Item, str]] = WeakKeyDictionary()


def digest(item: Item, library: Library) -> str:
    known = _digests.setdefault(library, {})
    if item not in known:
        known[item] = _digest(item, library)
    return known[item]


def covered(item: Item, library: Library) -> object:
    """With the item and the library's settings, all that its digest depends on."""
    premises = library.rests_on(item)
    linked = [name for name in item.linked_ids if library.item(name) in premises]
    return premises, list(map(library.item, linked)), linked, lenders_in_reach(item, library)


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
        "states": [_squeezed(state.value) for state in item.states],
        "states_mod": item.states_mod,
        "constants": sorted(c.value for c in item.constants or library.settings.constants or ()),
        "inputs": _entries(item.inputs),
        "defines": _entries(item.defines),
        "trials": trials and (_entries(trials.draw), [_squeezed(c.value) for c in trials.check]),
        "lean": formal and [formal.name, *map(_code, (formal.preamble, formal.code, formal.proof))],
        "disproved": formal and formal.status == "disproved",
        "readback": formal and formal.readback and words(formal.readback.text),
        "rests_on": sorted(statements.values()),
        "uses": _entries(_used_entries(item, library)),
    }
    return "sha256:" + _hash({key: value for key, value in content.items() if value})


def _hash(content: object) -> str:
    text = unicodedata.normalize("NFC", json.dumps(content, sort_keys=True, ensure_ascii=False))
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _statement(item: Item, library: Library) -> str:
    known = _statements.setdefault(library, {})
    if item not in known:
        code = _code(item.formal.code) if item.formal else None
        known[item] = _hash((item.is_false, _words(item.statement, None, {}), code))
    return known[item]


def _words(text: Text, library: Library | None, statements: dict[Item, str]) -> str:
    pieces, done = [], 0
    for span in text.all_spans:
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
    return _squeezed("".join(pieces) + text.value[done:])


def _squeezed(text: str) -> str:
    return " ".join(text.split())


def _code(code: str | None) -> str | None:
    return code.strip() if code else None


def _entries(entries: Iterable[Entry]) -> list[tuple[str, str]]:
    return sorted((_squeezed(entry.name.value), _squeezed(entry.value.value)) for entry in entries)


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
    for _, formula in item.spans(Formula):
        yield from (formula.latex, *(mark.argument for mark in formula.marks))
    for _, phrase in item.spans(Phrase):
        yield from (mark.argument for mark in phrase.marks)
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
