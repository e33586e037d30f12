"""The bracket that closes a step, `[L1, step 1.1, algebra] ∎`, as the step's `by`."""

import re

_END_MARK = re.compile(r"(?:[∎□■]|\$\\(?:black)?square\$|\$\\(?:qed|Box)\$)\Z")
_BRACKET = re.compile(r"(?<![^\s.$∎\]])\[((?:[^\[\]]|\[\[[^\[\]]*\]\])+)\](\.?)\Z")
_CLOSED_LINE = re.compile(r"[.:] \[[^\[\]$]+\][ ∎]*$")
_REFERENCE = r"(?:[A-Z]\d+|(?:[Ss]teps?\s+)?\d+\.\d+)"
_REFERENCES = re.compile(rf"(?:and )?{_REFERENCE}(?:(?: and | & | ){_REFERENCE})*")
_RANGE = re.compile(r"(?:[Ss]teps? )?([A-Z]\d+|\d+\.\d+) ?(?:--?|[–—]|to) ?(?:step )?(\S+)")
_NAME = re.compile(r"[A-Z]\d+|\d+\.\d+")
_METHOD = re.compile(r"[^\W\d_][^$\[\]]+")
_ENDS_IN_MID_SENTENCE = re.compile(
    r"\b(?:by|from|in|of|and|or|with|to|is|see|use|using|apply|applying|gives|contradicts"
    r"|contradicting)\Z",
    re.IGNORECASE,
)
_LONGEST_BRACKET = 2000


def split_citations(paragraph: str, labels: list[str]) -> tuple[str, list[str]]:
    """The paragraph without its bracket and end mark, and what the bracket cites.

    `labels` are the proof's facts and steps, in order. A bracket that the sentence needs
    ("follows from [L1]"), or that holds more than `by` can, is cited and also stays.
    """
    text, cited = _split_end(paragraph, labels)
    first, _, rest = text.partition("\n")
    # The bracket may close the first line instead. But in "[F1] / gives", it starts a sentence.
    if rest and not cited and _CLOSED_LINE.search(first[-_LONGEST_BRACKET:]):
        line, names = _split_end(first, labels)
        if len(names) > 1 or not rest.lstrip()[:1].islower():
            return f"{line}\n{rest}", names
    return text, cited


def _split_end(paragraph: str, labels: list[str]) -> tuple[str, list[str]]:
    text, cited = _without_end_mark(paragraph), list[str]()
    while bracket := _BRACKET.search(text, max(0, len(text) - _LONGEST_BRACKET)):
        before = text[: bracket.start()].rstrip()
        parts = [" ".join(part.split()) for part in re.split("[,;]", bracket[1]) if part.strip()]
        entries = [_entries(part, labels) for part in parts]
        names = [name for entry in entries for name in entry]
        in_sentence = _ENDS_IN_MID_SENTENCE.search(before[-20:]) or (
            bracket[2] and not before.endswith((".", "$$"))
        )
        if in_sentence or not all(entries) or (cited and not before.endswith((".", "]"))):
            if not cited and not bracket[2]:
                cited = [name for name in names if name in labels]
            break
        text, cited = _without_end_mark(before), names + cited
    return text, cited


def _without_end_mark(text: str) -> str:
    text = text.rstrip()
    mark = _END_MARK.search(text, max(0, len(text) - 20))
    return text[: mark.start()].rstrip() if mark else text


def _entries(part: str, labels: list[str]) -> list[str]:
    if _REFERENCES.fullmatch(part):
        return _NAME.findall(part)
    if (ends := _RANGE.fullmatch(part)) and ends[1] in labels and ends[2] in labels:
        between = labels[labels.index(ends[1]) : labels.index(ends[2]) + 1]
        return [name for name in between if ends[1][0].isdigit() or name[0] == ends[1][0]]
    return [part] if _METHOD.fullmatch(part) else []
