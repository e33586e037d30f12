"""What every version of the digest is made with. It is stored data, and may not change."""

import hashlib
import json
import unicodedata
from collections.abc import Iterable

from claimbook.model.item import Entry


def hashed(content: object) -> str:
    text = unicodedata.normalize("NFC", json.dumps(content, sort_keys=True, ensure_ascii=False))
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def squeezed(text: str) -> str:
    return " ".join(text.split())


def stripped(code: str | None) -> str | None:
    return code.strip() if code else None


def pairs(entries: Iterable[Entry]) -> list[tuple[str, str]]:
    return sorted((squeezed(entry.name.value), squeezed(entry.value.value)) for entry in entries)
