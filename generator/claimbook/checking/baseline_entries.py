"""How the baseline names a finding. These names are stored in users' files."""

from bisect import bisect_right

from claimbook.checking.problem import as_subject
from claimbook.checking.rules import RULES
from claimbook.model.finding import Finding
from claimbook.model.item import Written
from claimbook.model.library import Library
from claimbook.model.source import Position
from claimbook.model.text import Formula, ItemLink, Phrase, Span, Text


def entry_for(finding: Finding, library: Library) -> str:
    """A claim is named with its marks, since they say what is claimed: `$1/15${= p^2}`.

    A number in prose is `[3]`, and one inside a claim `[3] in $x=3${check f(x)}`. Any other
    finding is named by its subject.
    """
    text = _text_at(finding, library) if RULES[finding.rule].reach == "claims" else None
    if not text:
        return finding.subject
    claim = _claim_at(finding.position, text, text.spans)
    if not claim:
        return f"[{finding.subject}]"
    shown = claim.latex if isinstance(claim, Formula) else text.words(claim.words)
    shown = as_subject(shown)
    marks = "".join("{" + as_subject(f"{mark.kind} {mark.argument}") + "}" for mark in claim.marks)
    whole = f"${shown}${marks}" if isinstance(claim, Formula) else f"[{shown}]{marks}"
    return whole if finding.subject == shown else f"[{finding.subject}] in {whole}"


def _text_at(finding: Finding, library: Library) -> Text | None:
    name, at = finding.item or "", finding.position
    categories = (each for each in library.categories.values() if each.id == name)
    written: Written | None = (
        library.items.get(name) or library.pages.get(name) or next(categories, None)
    )
    written = written or library.documents.get(name)
    if not written or written.file.path != at.file:
        return None
    index = written.file.line_starts[at.line - 1] + at.column - 1
    return next((text for text in written.texts if text.start <= index < text.end), None)


def _claim_at(at: Position, text: Text, spans: tuple[Span, ...]) -> Formula | Phrase | None:
    """The innermost formula or phrase at this place."""
    count = bisect_right(spans, at, key=lambda span: text.position(span.start))
    if not count or at >= text.range(span := spans[count - 1])[1]:
        return None
    words = span.words if isinstance(span, Phrase | ItemLink) else None
    inner = _claim_at(at, text, words.spans) if words else None
    return inner or (span if isinstance(span, Formula | Phrase) else None)
