"""The nearest known name to a mistyped one."""

from collections.abc import Collection


def nearest(name: str, known: Collection[str]) -> str | None:
    from rapidfuzz import fuzz, process  # only a library with a mistake pays for the import

    found = process.extractOne(name.lower(), list(known), scorer=fuzz.ratio, score_cutoff=60)
    return found[0] if found else None


def did_you_mean(name: str, known: Collection[str]) -> str | None:
    match = nearest(name, known)
    return f"did you mean {match}?" if match else None
