"""What a file may say, judged from its bytes: a file can't name what its bytes don't hold.

That is many times faster than parsing it. One whose bytes might hide a name, as UTF-16 does, is
taken to say anything.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from claimbook.model.graph import components
from claimbook.model.item import Item
from claimbook.reading.folder import StoredFile
from claimbook.reading.yaml_file import Unreadable

# In double quotes, an escape may spell any letter or break a word across lines.
_ESCAPE = re.compile(rb"\\(?:(?:x|u00|U000000)[2-7][0-9a-fA-F]|[\r\n])")
_ESCAPED_SPACE = re.compile(rb"\\[nrt]")
_ASCII_WORD = re.compile(r"[\w.-]+", re.ASCII)
_ONLY_WORDS = bytes(byte if _ASCII_WORD.match(chr(byte)) else ord(" ") for byte in range(256))
_ALIASES = re.compile(rb"aliases(.*(?:\n(?![a-z_]+:\s).*)*)")
_PLAIN_NAMES = re.compile(rb"[\w.\s,:'\"\[\]-]*")


class Content(Struct, frozen=True, eq=False):
    file: StoredFile
    data: bytes | None
    """The file's bytes in lower case, or None if they may hide what it says."""

    @classmethod
    def of(cls, file: StoredFile) -> "Content":
        with suppress(Unreadable):
            return cls(file, _lowered(file.read()))
        return cls(file, None)

    def may_hold(self, word: bytes) -> bool:
        return self.data is None or word in self.data

    def may_match(self, pattern: re.Pattern[bytes]) -> bool:
        return self.data is None or bool(pattern.search(self.data))


def _lowered(data: bytes) -> bytes | None:
    return None if b"\0" in data or (b'"' in data and _ESCAPE.search(data)) else data.lower()


def _telling_word(name: str) -> bytes:
    """The longest ASCII word of a name. Unlike quotes and accents, it has only one spelling."""
    return max(_ASCII_WORD.findall(name), key=len, default="").lower().encode()


def naming(name: str, contents: Iterable[Content]) -> Iterator[Content]:
    word = _telling_word(name)
    return (each for each in contents if each.may_hold(word))


def may_name(text: str, names: Iterable[str]) -> bool:
    """It is false only if this YAML surely holds none of the names."""
    data = _lowered(text.encode())
    return data is None or any(_telling_word(name) in data for name in names)


def possible_loops(start: Sequence[Content], contents: Sequence[Content]) -> list[list[Content]]:
    """All the files that those of `start` may rest on, grouped where they may rest on each other.

    A file may rest on another if one of its words is that one's id or alias.
    """
    by_word: defaultdict[bytes, list[Content]] = defaultdict(list)
    for content in contents:
        for word in _names_of(content):
            by_word[word].append(content)
    names = frozenset(by_word)

    # Words are nodes too, so that one which many files share adds only as many edges.
    def onward(node: Content | bytes) -> Iterable[Content | bytes]:
        if isinstance(node, bytes):
            return by_word[node]
        return [b"", *names.intersection(_words_of(node))]

    roots: Sequence[Content | bytes] = start
    groups = components(roots, onward)
    return [[node for node in group if isinstance(node, Content)] for group in groups]


def _names_of(content: Content) -> list[bytes]:
    """The words that may stand for the file. The empty word is for a name that is not one word."""
    data, names = content.data, [content.file.name]
    typed = b" ".join(_ALIASES.findall(data)) if data and b"aliases" in data else b""
    if data is None or not _PLAIN_NAMES.fullmatch(typed):
        typed, item = b"", content.file.parsed.content
        names += [alias.value for alias in item.aliases] if isinstance(item, Item) else ()
    words = [name.lower().encode() if _ASCII_WORD.fullmatch(name) else b"" for name in names]
    return words + [word for word in typed.translate(_ONLY_WORDS).split() if word != b"-"]


def _words_of(content: Content) -> list[bytes]:
    data = content.data
    if data is None:
        item = content.file.parsed.content
        data = " ".join(item.cited_ids).lower().encode() if isinstance(item, Item) else b""
    elif b'"' in data:  # There, an escaped line break may run into the name after it.
        data = _ESCAPED_SPACE.sub(b" ", data)
    return data.translate(_ONLY_WORDS).split()
