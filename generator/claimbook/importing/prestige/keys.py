"""Takes from the front matter what has a key of ours. What is left goes to `extra`."""

import re
from collections.abc import Callable, Mapping

from claimbook.importing.free_text import as_date
from claimbook.importing.output import Value
from claimbook.importing.prestige.front_matter import is_absent
from claimbook.reading.values import spelled

_FLAGS = {"true": "true", "yes": "true", "false": "false", "no": "false"}


class Keys:
    """A value is taken only if it fits; one that doesn't stays in `rest`, with a note."""

    def __init__(self, values: Value, notes: list[str]) -> None:
        self.rest = dict(values) if isinstance(values, dict) else {}
        self.notes = notes

    def take(self, key: str, read: Callable[[Value], Value | None]) -> Value:
        """Empty if there is nothing to take."""
        if key not in self.rest:
            return ""
        value = "" if is_absent(self.rest[key]) else read(self.rest[key])
        if value is None:
            self.notes.append(f"could not place `{key}: {self.rest[key]!s:.60}`; kept in `extra`")
            return ""
        del self.rest[key]
        return value

    def text(self, key: str) -> str:
        return str(self.take(key, lambda value: value.strip() if isinstance(value, str) else None))

    def word(self, key: str, words: Mapping[str, str]) -> str:
        return str(self.take(key, lambda value: words.get(spelled(str(value)))))

    def flag(self, key: str) -> str:
        return self.word(key, _FLAGS)

    def date(self, key: str) -> str:
        return str(self.take(key, as_date))

    def words(self, key: str) -> list[Value]:
        return list(self.take(key, as_words))

    def status(self) -> str:
        """Only what the source publishes is published."""
        status = self.word("status", {"published": "published", "draft": "draft"})
        return "draft" if "status" in self.rest else status

    def within(self, key: str) -> "Keys":
        """The keys of a mapping. `put_back` returns what was not taken from it."""
        inner = self.take(key, lambda value: value if isinstance(value, dict) else None)
        return Keys(inner, self.notes)

    def put_back(self, key: str, inner: "Keys") -> None:
        if inner.rest:
            self.rest[key] = inner.rest

    def drop_if(self, key: str, redundant: str) -> None:
        if self.rest.get(key) == redundant:
            del self.rest[key]


def as_list(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [value]


def as_words(value: Value) -> list[Value] | None:
    entries = value.split(",") if isinstance(value, str) else as_list(value)
    words = [entry.strip() for entry in entries if isinstance(entry, str)]
    if len(words) < len(entries) or any(re.search(r"[()\n]", word) for word in words):
        return None
    return [word for word in words if word]
