"""Quick fixes. Those for a false claim are tried first, and offered only if they work."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from lsprotocol import types

from claimbook.authoring.edits import Edit, spliced, vetted, within
from claimbook.authoring.files import CannotEdit
from claimbook.authoring.fix import Placed, answers, filling, placed
from claimbook.lsp.projects import Buffer
from claimbook.lsp.symbols import extent
from claimbook.model.item import Written
from claimbook.model.manuscript import Manuscript
from claimbook.model.text import Formula, Phrase
from claimbook.verdict import FAILING

Fix = tuple[str, list[Edit]]

_MOST_TRIED = 5
_LONGEST_IN_A_TITLE = 60
_PUNCTUATION = re.compile(r"[.,;:!?)]*")
_BLANK_TO_THE_END = re.compile(r"[ \t]*(?:[\r\n]|\Z)")
_MARGIN = re.compile(r"[ \t>]*")


def quick_fixes(buffer: Buffer, start: int, end: int) -> Iterator[types.CodeAction]:
    if not (written := buffer.written):
        return
    open_claims = (c for c in buffer.claims() if any(c.answers) or c.status in FAILING)
    found = list(placed(written, open_claims))
    asking = [each for each in found if answers(written, each)]
    chosen = [each for each in found if _touches(each, start, end)]
    for each in chosen[:_MOST_TRIED]:
        for make in _FIXES:
            with suppress(CannotEdit):
                if fix := make(buffer, written, each):
                    yield _action(buffer, written, fix)
    if len(asking) > 1 and any(each in asking for each in chosen):
        with suppress(CannotEdit):
            yield _action(buffer, written, ("Fill in every ?", filling(written, asking)))


def _touches(found: Placed, start: int, end: int) -> bool:
    first, last = extent(found.text, found.span.start, found.span.end)
    return first <= end and start <= last


def _action(buffer: Buffer, written: Written, fix: Fix) -> types.CodeAction:
    title, edits = fix
    changes = [buffer.grid.edit(edit) for edit in vetted(written.file, edits)]
    edit = types.WorkspaceEdit(changes={buffer.uri: changes})
    return types.CodeAction(title, types.CodeActionKind.QuickFix, edit=edit)


def _shown(changes: list[Edit]) -> str:
    values = ", ".join(change.text.strip() for change in changes)
    return values if len(values) <= _LONGEST_IN_A_TITLE else f"{values[:_LONGEST_IN_A_TITLE]} ..."


def _fill(buffer: Buffer, written: Written, found: Placed) -> Fix | None:
    changes = answers(written, found)
    return (f"Fill in {_shown(changes)}", within(found.text, changes)) if changes else None


def _take_computed(buffer: Buffer, written: Written, found: Placed) -> Fix | None:
    """Writes what a `?` in place of the wrong side would be filled with."""
    if found.claim.false_on_purpose or not (side := _wrong_side(found)):
        return None
    start, end = side
    asked = _after(buffer, found, within(found.text, [Edit(start, end, "?")]))
    has_decimals = "." in found.text.value[start:end]
    for answer in answers(written, asked, decimals=has_decimals) if asked else ():
        if answer.start == start:
            changes = [answer._replace(end=end)]
            return f"Take the computed value, {_shown(changes)}", within(found.text, changes)
    return None


def _wrong_side(found: Placed) -> tuple[int, int] | None:
    claim = found.claim
    link = next((link for link in claim.links if link.status in FAILING), None)
    if link is None or not link.written or link.offset is None:
        return None
    if isinstance(found.span, Phrase):
        return found.span.words.start, found.span.words.end
    # The link's offset is in the formula with its macros expanded, so it is only a guide.
    places = [each.start() for each in re.finditer(re.escape(link.written), claim.text)]
    offset = link.offset
    nearest = min(places, key=lambda place: abs(place - offset), default=None)
    if nearest is None:
        return None
    return found.start + nearest, found.start + nearest + len(link.written)


def _mark_false(buffer: Buffer, written: Written, found: Placed) -> Fix | None:
    if found.claim.status != "refuted" or found.claim.false_on_purpose:
        return None
    text, end = found.text, found.span.end
    if isinstance(written, Manuscript):
        edits = [_false_in_a_comment(written, found)]
    else:
        edits = within(text, [Edit(end - 1, end, text.value[end - 1] + "{false}")])
    marked = _after(buffer, found, edits)
    if marked and marked.claim.false_on_purpose and marked.claim.status not in FAILING:
        return "Add {false}: it is false on purpose", edits
    return None


def _false_in_a_comment(document: Manuscript, found: Placed) -> Edit:
    """Puts `{false}` in a comment, at a place where it changes nothing that readers see."""
    file, name = document.file, document.file.path.lower()
    punctuation = _PUNCTUATION.match(file.text, extent(found.text, 0, found.span.end)[1])
    assert punctuation
    at = punctuation.end()
    ends_its_line = _BLANK_TO_THE_END.match(file.text, at)
    margin = _MARGIN.match(file.line(file.position(at).line))
    new_line = "\n" + (margin[0] if margin else "")
    if name.endswith(".tex"):
        space = " " if ends_its_line or file.text[at].isspace() else ""
        return Edit(at, at, space + "% claimbook: {false}" + ("" if ends_its_line else new_line))
    is_block = ends_its_line and isinstance(found.span, Formula) and found.span.display
    space = " " if ends_its_line else ""
    gap = new_line if is_block else space
    return Edit(at, at, gap + "<!-- claimbook: {false} -->")


def _after(buffer: Buffer, found: Placed, edits: list[Edit]) -> Placed | None:
    """The same claim, as it would be after these edits."""
    with buffer.supposing(spliced(buffer.text, edits)):
        place = found.claim.key, found.claim.start
        same = [claim for claim in buffer.claims() if (claim.key, claim.start) == place]
        written = buffer.written
        return next(placed(written, same), None) if written else None


_FIXES: tuple[Callable[[Buffer, Written, Placed], Fix | None], ...] = (
    _fill,
    _take_computed,
    _mark_false,
)
