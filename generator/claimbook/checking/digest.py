"""The digest that ties a review to what was reviewed: what the reader and the checker saw.

Digests are stored in users' files, so what goes into one must never change by accident:

- LaTeX goes in as typed, never as tokens, whose spellings grow;
- the nodes of a text go in under the names in `text_shape.py`, not those of their classes;
- empty keys are left out, so a key added to the format changes no digest.

A change on purpose needs a new version, and the old one kept as `first_digest.py` is.
"""

from collections.abc import Callable, Iterable
from typing import Any
from weakref import WeakKeyDictionary

from claimbook.checking.borrowing import lenders_in_reach
from claimbook.checking.first_digest import first_digest
from claimbook.checking.hashing import hashed, pairs, squeezed, stripped
from claimbook.checking.text_shape import Identify, Pointer, shape
from claimbook.checking.used_names import latex_of, used
from claimbook.model.item import Entry, Item, Page, Proof, Review, links_in
from claimbook.model.library import Library
from claimbook.model.prose import Image
from claimbook.model.text import REFERENCE, Cite, ItemLink, Text
from claimbook.reading.prose import blocks, line

_VERSION = "v2:"


def digest(item: Item, library: Library, kind: str = "") -> str:
    """For a review of this kind. Lean's verdict holds whether the status is open or proved."""
    status = item.formal.status if item.formal and kind != "lean" else None
    return _VERSION + hashed((_content(item, library), status))


def is_current(review: Review, item: Item, library: Library) -> bool:
    """Each review is judged by the version of the digest that it was stamped with."""
    if review.digest and review.digest.startswith(_VERSION):
        return review.digest == digest(item, library, review.kind)
    # The first version can't see these keys, and so was never stamped on an item that had one.
    is_later = item.hint or item.solution or item.proofs or any(s.cite for s in item.sources)
    return not is_later and review.digest == first_digest(item, library)


def covered(item: Item, library: Library) -> object:
    """Looks up all that the item's digest depends on, beyond the item and the settings."""
    premises = library.rests_on(item)
    linked = [library.target(name) for each in (item, *premises) for name in each.linked_ids]
    lenders = [lenders_in_reach(each, library) for each in (item, *premises)]
    named = [_pointed_to(each, each.texts, library) for each in (item, *premises)]
    in_titles = [_pointed_to(each, [each.title], library) for each in linked if each]
    return premises, linked, lenders, named, in_titles


def _pointed_to(document: Item | Page, texts: Iterable[Text], library: Library) -> list[object]:
    """The document's works and pictures, and the equations that these of its texts name."""
    found: list[object] = [_work(key, library) for key in document.cited_works]
    found += [library.pictures.get((document.file.path, url)) for url in document.images]
    return found + [_outside(link, text, library) for text in texts for link in text.references]


def _outside(pointer: Pointer, text: Text, library: Library) -> object:
    """What stands for a target that is no item or page. A number is layout, and stays out."""
    if isinstance(pointer, Image):
        picture = library.pictures.get((text.file.path, pointer.url))
        return picture and picture.digest
    if isinstance(pointer, Cite):
        works = [_work(cited.key, library) for cited in pointer.works]
        return any(works) and works
    if isinstance(pointer, ItemLink) and (
        pointer.shows == "title" or library.target(pointer.target)
    ):
        return None
    target = library.referent(pointer, text)
    if not (target and target.equation):
        return None
    return pointer.target, squeezed(REFERENCE.sub("", target.equation.latex))


def _work(key: str, library: Library) -> object:
    """Its fields, since the wording of a reference may change. Its key stays out."""
    work = library.bibliography.works.get(key)
    return work and work.content


def _remembered(make: Callable[[Any, Library], str]) -> Callable[[Any, Library], str]:
    """A check asks for each digest several times, and a premise is a part of many."""
    memory: WeakKeyDictionary[Library, dict[Item | Page, str]] = WeakKeyDictionary()

    def remembered(document: Item | Page, library: Library) -> str:
        known = memory.setdefault(library, {})
        if document not in known:
            known[document] = make(document, library)
        return known[document]

    return remembered


@_remembered
def _content(item: Item, library: Library) -> str:
    premises: dict[Item | Page, str] = {
        each: _premise(each, library) for each in library.rests_on(item)
    }

    def identify(pointer: Pointer, text: Text) -> object:
        """What it rests on is known by its statement, and any other item by its title."""
        if isinstance(pointer, ItemLink) and (target := library.target(pointer.target)):
            return premises.get(target) or _title(target, library)
        return _outside(pointer, text, library)

    def with_links(premise: Item) -> str:
        targets = [identify(link, text) for text, link in links_in(_stated(premise))]
        return hashed((premises[premise], targets))

    def block(text: Text | None) -> object:
        return text and shape(text, blocks(text).children, identify)

    def inline(text: Text | None) -> object:
        return text and shape(text, line(text).children, identify)

    def argument(proof: Item | Proof) -> dict[str, object]:
        steps = [
            (
                step.number.value,
                block(step.text),
                sorted(hashed(inline(c.at)) if isinstance(c.at, Text) else c.name for c in step.by),
            )
            for step in proof.steps
        ]
        return {
            "given": block(proof.given),
            "facts": {fact.label.value: block(fact.text) for fact in proof.facts},
            "technique": block(proof.technique),
            "steps": steps,
        }

    formal, trials = item.formal, item.trials
    checks = trials.check if trials else ()
    draws = [entry.name for entry in trials.draw] if trials else []
    latex = [
        *latex_of(item, item.texts),
        *(each.value for each in (*item.figures, *checks, *draws)),
    ]
    latex += [side.value for entry in item.defines for side in (entry.name, entry.value)]
    return _without_empty_keys(
        kind=item.kind,
        title=inline(item.title),
        short=inline(item.short),
        statement=block(item.statement),
        before_proof=[(inline(part.heading), block(part.text)) for part in item.before_proof],
        **argument(item),
        proofs=[
            _without_empty_keys(title=inline(each.title), text=block(each.text), **argument(each))
            for each in item.proofs
        ],
        hint=block(item.hint),
        solution=block(item.solution),
        remarks=block(item.remarks),
        sections=[(inline(part.heading), block(part.text)) for part in item.sections],
        quoted=not item.proved_here,
        sources=[(inline(s.title), s.url, inline(s.locator)) for s in item.sources],
        works=[(n, _work(s.cite.value, library)) for n, s in enumerate(item.sources) if s.cite],
        data=_data(item, library),
        defines=pairs(item.defines),
        figures=[squeezed(figure.value) for figure in item.figures],
        trials=trials
        and (pairs(trials.draw), [squeezed(c.value) for c in checks], trials.sizes, trials.count),
        lean=formal and (formal.name, formal.toolchain, formal.mathlib, stripped(formal.proof)),
        readback=formal and formal.readback and block(formal.readback.text),
        rests_on=sorted(map(with_links, library.rests_on(item))),
        uses=_uses(latex, item, library),
    )


@_remembered
def _premise(item: Item, library: Library) -> str:
    """What an item says, to those that rest on it. Its title and its proof are not part of that."""
    texts = _stated(item)
    return _without_empty_keys(
        texts=[shape(text, blocks(text).children, _anonymously(library)) for text in texts],
        data=_data(item, library),
        uses=_uses(latex_of(item, texts), item, library),
    )


def _anonymously(library: Library) -> Identify:
    """Does not tell linked items apart, so that digests can't depend on each other in a loop."""

    def identify(pointer: Pointer, text: Text) -> object:
        if isinstance(pointer, ItemLink) and pointer.shows != "title":
            return bool(library.target(pointer.target)) or _outside(pointer, text, library)
        return _outside(pointer, text, library)

    return identify


def _stated(item: Item) -> list[Text]:
    return [text for text in (item.statement, item.given) if text]


@_remembered
def _title(document: Item | Page, library: Library) -> str:
    title = document.title
    is_false = isinstance(document, Item) and document.is_false
    return hashed((shape(title, line(title).children, _anonymously(library)), is_false))


def _data(item: Item, library: Library) -> str:
    """What gives the item's statement its meaning, beside its words."""
    formal = item.formal
    return _without_empty_keys(
        false=item.is_false,
        setting=_setting(item, library),
        inputs=pairs(item.inputs),
        preamble=formal and stripped(formal.preamble),
        code=formal and stripped(formal.code),
    )


def _setting(item: Item | None, library: Library) -> str:
    """What formulas are read with, in the item or else in `_library.yml`."""
    constants = (
        item.constants if item and item.constants is not None else library.settings.constants
    )
    return _without_empty_keys(
        states=item and [squeezed(state.value) for state in item.states],
        states_mod=item and item.states_mod,
        # An empty list of constants is not the same as no list.
        constants=constants is not None and [sorted(each.value for each in constants)],
    )


def _uses(latex: Iterable[str], item: Item, library: Library) -> list[object]:
    """The macros and declared formulas whose names occur in the LaTeX."""
    settings = library.settings
    owners: dict[Entry, Item | None] = dict.fromkeys(settings.defines)
    for owner in (item, *lenders_in_reach(item, library)):
        owners |= dict.fromkeys(owner.defines, owner)
    macros, formulas = used(latex, settings.macros, tuple(owners))
    # A formula is read with the states and constants of the item that declares it.
    meanings = {hashed((pairs([entry]), _setting(owners[entry], library))) for entry in formulas}
    return [*pairs(macros), *sorted(meanings)]


def _without_empty_keys(**content: object) -> str:
    return hashed({key: value for key, value in content.items() if value})
