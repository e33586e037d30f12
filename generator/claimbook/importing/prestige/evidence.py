"""`verification` as reviews, `sources` as sources and `provenance` as labels."""

from collections.abc import Callable

from claimbook.importing.free_text import as_date, plain_source
from claimbook.importing.output import Value, filled
from claimbook.importing.prestige.front_matter import is_absent
from claimbook.importing.prestige.keys import Keys, as_list
from claimbook.reading.values import spelled

_ORIGINS = {
    "literature-derived": "literature",
    "ai-altered": "ai-adapted",
    **{word: word for word in ("literature", "ai-adapted", "ai-generated", "human")},
}
_NO_PROOF = ("not-applicable", "not-supplied")
_QUALIFIED = ("locally-reviewed",)
"""Verdicts that say less than a pass does. The review's note repeats them."""
_VERDICTS = {
    **dict.fromkeys(("pass", "passed", "certify", "certified", *_QUALIFIED), "pass"),
    **dict.fromkeys(("fail", "failed", "reject", "rejected"), "fail"),
}
# The kind of review, who makes it unless a model is named, and the verdict that goes unsaid.
_REVIEWS = {
    "judge": ("judge", "model", ""),
    "verified": ("audit", "model", ""),
    "audited": ("audit", "human", "pass"),
    "sources_checked": ("source-check", "model", "pass"),
}


def provenance(keys: Keys, *, has_proof: bool) -> dict[str, Value]:
    inner = keys.within("provenance")
    labels = {"statement": inner.word("statement", _ORIGINS)}
    if has_proof and inner.rest.get("proof") not in _NO_PROOF:
        labels["proof"] = inner.word("proof", _ORIGINS)
    keys.put_back("provenance", inner)
    return filled(labels)


def reviews(keys: Keys) -> list[Value]:
    inner = keys.within("verification")
    found: list[Value] = []
    for name in _REVIEWS:
        if inner.rest.get(name) != "false":
            found += inner.take(name, _each(name, keys.notes))
    keys.put_back("verification", inner)
    return found


def _each(name: str, notes: list[str]) -> Callable[[Value], Value | None]:
    def read(value: Value) -> Value | None:
        found = [_review(name, entry, notes) for entry in as_list(value)]
        return list(found) if all(found) else None

    return read


def _review(name: str, value: Value, notes: list[str]) -> dict[str, Value]:
    """Empty if the verdict is unknown: that is never guessed."""
    kind, actor, verdict = _REVIEWS[name]
    if isinstance(value, str):
        value = {"date": value} if as_date(value) else {} if value == "true" else {"verdict": value}
    keys = Keys(value, notes)
    typed = str(keys.rest.get("verdict", verdict))
    if isinstance(value, list) or not (verdict := _VERDICTS.get(spelled(typed), "")):
        return {}
    keys.drop_if("verdict", verdict)
    model = keys.text("model")
    review = {"kind": kind, "actor": "model" if model else actor, "verdict": verdict}
    said = f"Recorded as {typed}. " if spelled(typed) in _QUALIFIED else ""
    note = (said + keys.text("note")).strip()
    details = {"by": model or keys.text("by"), "date": keys.date("date"), "note": note}
    return filled({**review, **details, "extra": keys.rest})


def sources(keys: Keys) -> list[Value]:
    if isinstance(keys.rest.get("sources"), list):
        keys.rest["sources"] = {"references": keys.rest["sources"]}
    inner = keys.within("sources")
    found: list[Value] = []
    for name in ("references", "scraped"):
        entries = as_list(inner.rest.pop(name, []))
        left: list[Value] = []
        for entry in (entry for entry in entries if not is_absent(entry)):
            source, rest = _source(entry, keys.notes)
            found += [source] if source else []
            left += [rest] if rest else []
        if left:
            inner.rest[name] = left
    keys.put_back("sources", inner)
    return found


def _source(entry: Value, notes: list[str]) -> tuple[dict[str, Value], Value]:
    """The source, and what it has no key for."""
    if isinstance(entry, str):
        return plain_source(entry.strip()), ""
    keys = Keys(entry, notes)
    source = filled({key: keys.text(key) for key in ("title", "url", "locator", "license")})
    if source:
        return source, keys.rest and dict([next(iter(source.items()))]) | keys.rest
    if len(keys.rest) == 1:
        # Without quotes, `- Rudin: Principles of Analysis` is a mapping.
        [(before, after)] = keys.rest.items()
        if isinstance(after, str):
            return plain_source(f"{before}: {after}"), ""
    notes.append("could not place a reference; kept in `extra`")
    return {}, entry
