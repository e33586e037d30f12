"""What is shown of the thing under the cursor, and after each `?`.

It is all plain text, so that an editor takes nothing that an author wrote for markup.
"""

from collections.abc import Iterator

from lsprotocol import types

from claimbook.authoring.fix import answers, placed
from claimbook.checking.claims.evaluation import evaluate_formula
from claimbook.lsp.names import Name, meaning, names_seen
from claimbook.lsp.navigation import occurrence_at
from claimbook.lsp.projects import Buffer
from claimbook.lsp.symbols import Occurrence, extent, proofs_of
from claimbook.model.claim import Claim
from claimbook.model.item import Document, Item, Page, Proof, Written
from claimbook.model.library import Library
from claimbook.model.text import Formula, Phrase, Text
from claimbook.rendering.claims import sign_of
from claimbook.typesetting import plain_text

_LONGEST = 600


def hover(buffer: Buffer, index: int) -> types.Hover | None:
    library, written = buffer.project.library, buffer.written
    parts, place = [], (index, index)
    if symbol := occurrence_at(buffer, index):
        parts += _about(symbol, written, library)
        place = symbol.start, symbol.end
    if written and (found := _span_at(written, index)):
        text, span = found
        claims = (c for c in buffer.claims() if (c.key, c.start) == (text.key, span.start))
        if claim := next(claims, None):
            parts.insert(0, "\n".join(_verdict(claim)))
        elif isinstance(span, Formula) and not text.part.startswith("facts/"):
            parts[:0] = _value(span.latex, written, library)
        place = extent(text, span.start, span.end)
    content = types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(dict.fromkeys(parts)))
    return types.Hover(content, buffer.grid.range(*place)) if parts else None


def values_of_placeholders(buffer: Buffer, start: int, end: int) -> Iterator[types.InlayHint]:
    if "?" not in buffer.text or not (written := buffer.written):
        return
    for asking in placed(written, [claim for claim in buffer.claims() if any(claim.answers)]):
        for answer in answers(written, asking):
            if start <= (after := asking.text.index(answer.start) + 1) <= end:
                label = _cut(answer.text)
                yield types.InlayHint(buffer.grid.position(after), label, padding_left=True)


def _span_at(written: Written, index: int) -> tuple[Text, Formula | Phrase] | None:
    """The innermost formula or marked phrase at this place in the file."""
    found = None
    for text in written.texts:
        for span in text.all_spans if text.start <= index <= text.end else ():
            if isinstance(span, Formula | Phrase):
                start, end = extent(text, span.start, span.end)
                found = (text, span) if start <= index < end else found
    return found


def _verdict(claim: Claim) -> Iterator[str]:
    if any(claim.answers):
        yield from (f"? is {_cut(answer)}" for answer in claim.answers if answer)
        return
    yield sign_of(claim).title + (f": {_cut(claim.reason)}" if claim.reason else "")
    for link in claim.links:
        if link.computed:
            which = f"{_cut(link.latex)}: " if len(claim.links) > 1 else ""
            yield f"{which}computed {_cut(link.computed)}{link.in_decimals}"


def _value(latex: str, written: Written | None, library: Library) -> list[str]:
    """A line with the formula's value, unless it has none or the value is just what was typed."""
    shown = evaluate_formula(latex, library, written if isinstance(written, Item) else None).shown
    is_news = shown and "".join(shown.split()) != "".join(latex.split())
    return [f"{_cut(latex)} is {_cut(shown)}"] if shown and is_news else []


def _about(symbol: Occurrence, written: Written | None, library: Library) -> list[str]:
    if symbol.kind == "id":
        target = library.target(symbol.name)
        return [heading(target, library), *_opening(target)] if target else []
    if symbol.kind == "name":
        names = meaning(symbol.name, names_seen(written, library))
        is_computed = not names[0].declaration.written.is_input
        value = _value(symbol.name, written, library) if is_computed else []
        return ["\n".join([*map(declared, names), *value])]
    assert isinstance(written, Item)
    texts = labelled(proofs_of(written)[symbol.proof], symbol.kind)
    return [_cut(texts[symbol.name].value)] if symbol.name in texts else []


def heading(document: Document, library: Library) -> str:
    kind = document.kind if isinstance(document, Item) else "page"
    return f"{kind}: {plain_text(document.title, library)}"


def _opening(document: Item | Page) -> list[str]:
    text = document.statement if isinstance(document, Item) else document.summary
    return [_cut(text.value)] if text else []


def declared(name: Name) -> str:
    origin = name.owner.id if name.owner else "the library"
    return f"{name.entry.name.value} = {_cut(name.entry.value.value)}  (from {origin})"


def labelled(proof: Item | Proof, kind: str) -> dict[str, Text]:
    """The texts of its facts, or of its steps."""
    if kind == "fact":
        return {fact.label.value: fact.text for fact in proof.facts}
    return {step.number.value: step.text for step in proof.steps}


def _cut(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST else f"{line[:_LONGEST]} ..."
