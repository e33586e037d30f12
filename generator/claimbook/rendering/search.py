"""The index that search looks through: for each term, the entries that have it, and how strongly.

A posting is one integer. From the top, its fields are the entry's number, whether the term is in
one of the entry's names, and its strength on a scale of logarithms.
"""

import math
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from operator import sub

import msgspec
from msgspec import Struct

from claimbook.model.item import Item, Page
from claimbook.model.library import Library
from claimbook.model.prose import Plain, walk
from claimbook.model.text import Formula, Span
from claimbook.reading.prose import blocks
from claimbook.rendering.edition import Edition
from claimbook.rendering.shards import HEAD, Shard, by_key, by_number
from claimbook.rendering.terms import RULES, terms, terms_of_name

_LEAD_LENGTH = 160
_NAMED = re.compile(r"\\(?:operatorname|mathrm|text)\{([^{}]*)")
_ENTRIES_IN_A_SHARD = 32
_LEVELS = 64
_LEVELS_IN_A_DOUBLING = 8
_KIND_WEIGHTS = {
    "theorem": 1.3,
    "definition": 1.25,
    "axiom": 1.3,
    "remark": 0.85,
    "false-statement": 0.8,
}


class Section(Struct, frozen=True):
    """A section of a hand-written page, in plain text. Its `url` starts at the site's root."""

    title: str
    url: str
    text: str
    page: str = ""
    """The title of the page that it is a part of."""


class Entry(Struct, frozen=True, omit_defaults=True):
    """What a result shows. Whole statements would double the data, so `text` is only the lead."""

    kind: str
    url: str
    title: str
    text: str
    id: str = ""
    names: str = ""
    """What else it is called, one to a line: its short title, aliases, number and Lean name."""
    place: str = ""


class Abridged(Struct, frozen=True, gc=False):
    """An entry and its terms in few bytes, since all are held until the index is written."""

    entry: bytes
    """As JSON."""
    terms: bytes
    """Each line is a posting without the entry's number, and then the terms that share it."""


def abridge(document: Item | Page, edition: Edition, url: str) -> Abridged:
    text = document.statement if isinstance(document, Item) else document.summary
    opening, later = edition.opening(text) if text else ("", [])
    lead = _lead(opening, goes_on=bool(later))
    library, title = edition.library, edition.plain(document.title)
    whole = " ".join([opening, _words(later), *_further_words(document, library)])
    if isinstance(document, Page):
        return indexed(Entry("page", url, title, lead, document.id), whole)
    number = library.numbering.documents.get(document.id) if library.settings.numbered else None
    names = [
        edition.plain(document.short) if document.short else None,
        document.formal.name if document.formal else None,
        *(alias.value for alias in document.aliases),
        f"{number.noun} {number.number}" if number else None,
    ]
    home = edition.home(document)
    place = edition.plain(home.title) if home else ""
    entry = Entry(
        document.kind, url, title, lead, document.id, "\n".join(filter(None, names)), place
    )
    # Of two equal matches, the one that more items rest on comes first.
    uses = len(edition.shown(library.used_by(document)))
    standing = 1 + math.log1p(uses) / 8 + 0.15 * document.landmark
    return indexed(entry, whole, " ".join(document.tags), standing)


def _lead(opening: str, *, goes_on: bool) -> str:
    if len(opening) > _LEAD_LENGTH:
        return f"{opening[:_LEAD_LENGTH].rsplit(' ', 1)[0]} …"
    return f"{opening} …" if goes_on else opening


def indexed(entry: Entry, text: str, tags: str = "", standing: float = 1) -> Abridged:
    """A term is stronger in a title than in the text, and in a short title than in a long one."""
    named: dict[str, float] = dict.fromkeys(entry.kind.split("-"), 0.5)
    for name, boost, usual_length in ((entry.title, 5, 8), (entry.names, 3, 4), (entry.id, 3, 5)):
        found = terms_of_name(name)
        strength = boost * _for_length(len(found) / usual_length)
        for term in found:
            named[term] = named.get(term, 0) + strength
    tagged = terms_of_name(tags).difference(named) if tags else set()
    others = [term for term in terms(text).difference(named, tagged) if len(term) > 1]
    # The terms are grouped by whether they are in a name, and by their strength.
    groups: defaultdict[tuple[bool, float], list[str]] = defaultdict(list)
    for term, strength in named.items():
        groups[True, strength].append(term)
    groups[False, 2] += tagged
    groups[False, _for_length(len(others) / 30)] += others
    # The browser ranks by the square root of a sum of strengths.
    factor = (standing * _KIND_WEIGHTS.get(entry.kind, 1)) ** 2
    lines = [
        f"{is_name * _LEVELS + _level(strength * factor)} {' '.join(group)}"
        for (is_name, strength), group in groups.items()
    ]
    return Abridged(msgspec.json.encode(entry), "\n".join(lines).encode())


def _for_length(relative: float) -> float:
    """What BM25+ gives a word that occurs once in a field of this length, where 1 is usual."""
    return 0.5 + 2.2 / (1.36 + 0.84 * relative)


def _level(strength: float) -> int:
    return max(0, min(round(_LEVELS_IN_A_DOUBLING * math.log2(strength)), _LEVELS - 1))


def shards(
    items: Iterable[Abridged], pages: Iterable[Abridged], sections: Iterable[Section]
) -> Iterator[Shard]:
    """Give the items in reading order: neighbours are often found together, and share a shard."""
    of_sections = (
        indexed(Entry("section", each.url, each.title, each.text, place=each.page), each.text)
        for each in sections
    )
    entries: list[msgspec.Raw] = []
    postings: defaultdict[bytes, array[int]] = defaultdict(partial(array, "I"))
    ends = {}
    for sort, group in (("items", items), ("pages", pages), ("sections", of_sections)):
        for abridged in group:
            for line in abridged.terms.split(b"\n"):
                low, *found = line.split()
                posting = len(entries) * 2 * _LEVELS + int(low)
                for term in found:
                    postings[term].append(posting)
            entries.append(msgspec.Raw(abridged.entry))
        ends[sort] = len(entries)
    yield from by_number("entries", entries, _ENTRIES_IN_A_SHARD)
    firsts: dict[str, list[str]] = {"terms": [], "words": []}
    # JavaScript compares strings by their UTF-16 units.
    ordered = sorted(map(bytes.decode, postings), key=lambda term: term.encode("utf-16-be"))
    rows = ((term, _gaps(postings.pop(term.encode()))) for term in ordered)
    yield from by_key("terms", rows, firsts["terms"])
    # A misspelt word is looked for among these, which come without their postings.
    words = ((term, 0) for term in ordered if len(term) > 2 and not term.isdigit())
    yield from by_key("words", words, firsts["words"])
    scale = {"levels": _LEVELS, "doubling": _LEVELS_IN_A_DOUBLING}
    head = {"ends": ends, "entriesInAShard": _ENTRIES_IN_A_SHARD, "rules": RULES}
    yield HEAD, head | scale | firsts


def _gaps(postings: "array[int]") -> list[int]:
    return [postings[0], *map(sub, postings[1:], postings)]


def _further_words(document: Item | Page, library: Library) -> Iterator[str]:
    """Words that find the document, but that no result shows: a hint could give an answer away."""
    for key in document.cited_works:
        if work := library.bibliography.works.get(key):
            yield from (part.text for part in work.reference if part.style != "formula")
    if isinstance(document, Item):
        texts = (document.hint, document.solution, *(proof.title for proof in document.proofs))
        yield from (_words(blocks(text).children) for text in texts if text)


def _words(nodes: Sequence[Span]) -> str:
    """The prose, and the named parts of formulas. The titles of linked items are left out."""
    pieces = []
    for node in walk(nodes):
        if type(node) is Plain:
            pieces.append(node.text)
        elif type(node) is Formula and "{" in node.latex:
            pieces += _NAMED.findall(node.latex)
    return " ".join(pieces)
