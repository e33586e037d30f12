"""What may be typed next. The text before the cursor decides, as the file may not be YAML yet."""

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

from lsprotocol import types

from claimbook.algebra import BUILTINS
from claimbook.authoring.edits import Edit
from claimbook.lsp.hover import declared, heading, labelled
from claimbook.lsp.names import names_seen
from claimbook.lsp.projects import Buffer
from claimbook.model.item import Item, Proof
from claimbook.model.manuscript import is_document

TRIGGERS = ["[", "\\"]

_MOST_IDS = 100
_CONTEXT = 20_000
_KEYS_OF_ITEMS = ("deps", "items", "examples")
_KEYS_OF_IDS = (*_KEYS_OF_ITEMS, "forward_refs", "justified_by", "mentions", "order")
_KEYS_OF_FORMULAS = ("inputs", "defines", "trials", "figures")

# A line's indentation, with any dash of a list, and then its key, if it has one.
_KEY = re.compile(r"""( *(?:- +(?=\w+:))?)(?:['"]?([^\s'":#-][^\s'":]*)['"]?:(?: |$))?""")
# Most of these match at the end of the text before the cursor, and capture what was typed so far.
_LINK = re.compile(r"(\[\[|\\(?:auto|[cC])?ref\{)([^\[\]{}|$]*)$")
_LINK_END = re.compile(r"([^\s\[\]{}|$]*)(?:\]\]|\\?\||\})")
_EQUATION = re.compile(r"\\eqref\{([^{}]*)$")
_WORK = re.compile(r"(?:\\cite\w*(?:\[[^\]]*\])*\{(?:[^{}]*,)?|[\[ ]@|\bcite: )([\w:./-]*)$")
_ENTRY = re.compile(r"""[^\s,:\[\]{}'"]*$""")
_BY_IN_BRACES = re.compile(r"[{,]\s*by:\s+(?:\[[^\]]*|[^,\[]*)$")
_FACT = re.compile(r"\[(?:[A-Z]\d+,\s*)*([A-Z]?\d*)$")
_STEP = re.compile(r"\b[Ss]teps?\s+(?:[\d.]+(?:,|,? and|,? or| to)\s+)*([\d.]*)$")
_NAME = re.compile(r"\\?[a-zA-Z]*$")
_CLOSED = re.compile(r"(?s)\\[$\\]|\$\$.+?\$\$|\$(?:\\.|[^$\\])+\$|\\\(.*?\\\)|\\\[.*?\\\]")
_OPEN = re.compile(
    r"\$|\\[(\[]|\\begin\{(?!.*\\end\{)|\{\s*(?:=|\\approx|check|for)(?:[^{}]|\{[^{}]*\})*$", re.S
)
_NEW_PARAGRAPH = re.compile(r"\n\s*\n")

_Kind = types.CompletionItemKind


class _Offer(NamedTuple):
    text: str
    kind: types.CompletionItemKind
    detail: str


def complete(buffer: Buffer, index: int) -> types.CompletionList:
    lines = re.split(r"\r\n?|\n", buffer.text[max(0, index - _CONTEXT) : index])
    line = lines[-1]
    keys, value = ([], "\n".join(lines)) if is_document(buffer.path.name) else _under_keys(lines)
    proof: Item | Proof | None = buffer.last_item
    if keys[:1] == ["proofs"]:
        keys, proof = keys[1:], _further_proof(buffer.last_item, index)
    top = keys[0] if keys else ""
    entry = _last(_ENTRY, line)
    end, closing = index, ""
    if top in _KEYS_OF_IDS:
        typed, offers = entry, _ids(buffer, entry, with_pages=top not in _KEYS_OF_ITEMS)
    elif link := _LINK.search(line):
        typed, offers = link[2], _ids(buffer, link[2], with_pages=True)
        rest = _LINK_END.match(buffer.text, index)
        end, closing = (rest.end(1), "") if rest else (index, "]]" if link[1] == "[[" else "}")
    elif found := _EQUATION.search(line):
        typed, offers = found[1], _equations(buffer, found[1])
    elif found := _WORK.search(line):
        typed, offers = found[1], _works(buffer, found[1])
    elif top == "steps" and (keys[2:] == ["by"] or _BY_IN_BRACES.search(line)):
        steps = takewhile(lambda step: [step.text] != keys[1:2], _labels(proof, "step"))
        typed, offers = entry, chain(_labels(proof, "fact"), steps)
    elif top in _KEYS_OF_FORMULAS or _is_in_a_formula(value):
        typed, offers = _last(_NAME, line), _names(buffer)
    elif cited := _FACT.search(line) or _STEP.search(line):
        typed, offers = cited[1], _labels(proof, "fact" if cited.re is _FACT else "step")
    else:
        return types.CompletionList(is_incomplete=False, items=[])
    items = [
        types.CompletionItem(
            offer.text,
            kind=offer.kind,
            detail=offer.detail,
            sort_text=f"{rank:04}",
            text_edit=buffer.grid.edit(Edit(index - len(typed), end, offer.text + closing)),
        )
        for rank, offer in enumerate(offers)
    ]
    # One more character may change what is meant, as a second bracket does.
    return types.CompletionList(is_incomplete=True, items=items)


def _last(pattern: re.Pattern[str], line: str) -> str:
    found = pattern.search(line, max(0, len(line) - 300))
    return found[0] if found else ""


def _under_keys(lines: list[str]) -> tuple[list[str], str]:
    """The keys that the last line stands under, outermost first, and the innermost one's value."""
    keys: list[str] = []
    value, depth = "", None
    for number in reversed(range(len(lines))):
        line = lines[number]
        found = _KEY.match(line)
        assert found
        indent = len(found[1])
        if depth is None:
            # A list may stand as far left as its key.
            depth = indent + (bool(found[2]) or line.startswith("-", indent))
        if found[2] and indent < depth:
            value = value if keys else "\n".join(lines[number:])
            keys.insert(0, found[2])
            depth = indent
    return keys, value


def _is_in_a_formula(before: str) -> bool:
    """Whether a formula or a mark of this paragraph is still open."""
    return bool(_OPEN.search(_CLOSED.sub(" ", _NEW_PARAGRAPH.split(before)[-1])))


def _ids(buffer: Buffer, typed: str, *, with_pages: bool) -> Iterator[_Offer]:
    """The ids that start with what was typed, and then those that contain it."""
    library, typed = buffer.project.library, typed.strip().lower()
    ids = [*library.items, *(library.pages if with_pages else ())]
    starting = (name for name in ids if name.lower().startswith(typed))
    containing = (name for name in ids if name.lower().find(typed) > 0)
    for name in islice(chain(starting, containing), _MOST_IDS):
        if name != buffer.path.stem and (target := library.target(name)):
            yield _Offer(name, _Kind.Reference, heading(target, library))


def _equations(buffer: Buffer, typed: str) -> Iterator[_Offer]:
    equations = buffer.project.library.numbering.equations
    found = (pair for own in equations.values() for pair in own.items() if typed in pair[0])
    for label, target in islice(found, _MOST_IDS):
        yield _Offer(label, _Kind.Reference, f"({target.number}) in {target.owner}")


def _works(buffer: Buffer, typed: str) -> Iterator[_Offer]:
    works = buffer.project.library.bibliography.works.values()
    for work in islice((work for work in works if typed.lower() in work.key.lower()), _MOST_IDS):
        yield _Offer(work.key, _Kind.Reference, "".join(part.text for part in work.reference))


def _further_proof(item: Item | None, index: int) -> Proof | None:
    """The entry of `proofs` that the cursor is in."""
    proofs = item.proofs if item else ()
    begun = [proof for proof in proofs if any(text.start <= index for text in proof.texts)]
    return begun[-1] if begun else next(iter(proofs), None)


def _labels(proof: Item | Proof | None, kind: str) -> Iterator[_Offer]:
    for label, text in labelled(proof, kind).items() if proof else ():
        yield _Offer(label, _Kind.Constant, " ".join(text.value.split()))


def _names(buffer: Buffer) -> Iterator[_Offer]:
    nearest: dict[str, str] = {}
    for name in names_seen(buffer.last_item, buffer.project.library):
        nearest.setdefault(name.typed, declared(name))
    yield from (_Offer(text, _Kind.Variable, detail) for text, detail in nearest.items())
    for text, builtin in BUILTINS.items():
        yield _Offer(text, _Kind.Function, f"{builtin.usage}: {builtin.summary}")
