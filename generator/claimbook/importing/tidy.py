"""YAML as a person would write it: a fixed key order, block text, few quotes.

PyYAML's emitter gives up on block text at a trailing space, a tab or a letter such as 𝔽, and then
doubles every backslash of the TeX.
"""

import re
from collections.abc import Iterator

from claimbook.importing.output import Block, Value

_KEY_ORDER = """
    kind title short status origin landmark authors date tags aliases provenance proved_here
    deps justified_by forward_refs mentions summary order items examples macros defines
    statement hint before_proof given facts technique steps solution remarks sections
    formal sources reviews extra
"""
_RANK = {key: rank for rank, key in enumerate(_KEY_ORDER.split())}
_WIDTH = 100
_LONGEST_SIMPLE_KEY = 200
_UNPRINTABLE = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"
_NEEDS_ESCAPES = re.compile(f"[{_UNPRINTABLE}]")
_ESCAPED = re.compile(rf'[{_UNPRINTABLE}\t\n"\\]')
# Step numbers are quoted for the sake of other programs, which take 1.1 and 1.10 for one number.
_NOT_PLAIN = re.compile(r"""^(?:[\s\-?:,\[\]{}#&*!|>'"%@`<=.]|\d+\.\d+$|$)|[\s:]$|: | #|\t""")
_WORDS = re.compile(r"\w[\w .+/-]*")


def dump(keys: dict[str, Value]) -> str:
    """A file's text. Keys with nothing in them are left out."""
    ordered = {key: keys[key] for key in sorted(keys, key=_RANK.__getitem__) if keys[key]}
    return "".join(f"{line}\n" for line in _mapping(ordered, ""))


def _mapping(mapping: dict[str, Value], indent: str) -> Iterator[str]:
    for key, value in mapping.items():
        name = _scalar(key)
        if len(name) > _LONGEST_SIMPLE_KEY:
            yield f"{indent}? {name}"
            name = ""
        yield from _entry(f"{indent}{name}:", value, indent + "  ")


def _entry(head: str, value: Value, indent: str) -> Iterator[str]:
    if isinstance(value, str):
        yield from _text(head, value, indent)
    elif isinstance(value, list):
        yield from _sequence(head, value, indent)
    elif not value:
        yield f"{head} {{}}"
    elif head.strip() == "-":
        lines = _mapping(value, indent)
        yield f"{head} {next(lines).lstrip(' ')}"
        yield from lines
    else:
        yield head
        yield from _mapping(value, indent)


def _sequence(head: str, values: list[Value], indent: str) -> Iterator[str]:
    words = [_scalar(v) for v in values if isinstance(v, str) and _WORDS.fullmatch(v)]
    line = f"{head} [{', '.join(words)}]"
    if len(words) == len(values) and (len(line) <= _WIDTH or not values):
        yield line
        return
    yield head
    for value in values:
        yield from _entry(f"{indent}-", value, indent + "  ")


def _text(head: str, text: str, indent: str) -> Iterator[str]:
    if isinstance(text, Block):
        text = text.rstrip("\n") + "\n"
    if "\n" not in text or not text.strip() or _NEEDS_ESCAPES.search(text):
        yield f"{head} {_scalar(text)}"
        return
    indentation = "2" if text[0] in " \t\n" else ""
    ending = "+" if text.endswith("\n\n") else "" if text.endswith("\n") else "-"
    yield f"{head} |{indentation}{ending}"
    for line in text.removesuffix("\n").split("\n"):
        yield indent + line if line else ""


def _scalar(text: str) -> str:
    if "\n" in text or _NEEDS_ESCAPES.search(text):
        return '"' + _ESCAPED.sub(_escape, text) + '"'
    if _NOT_PLAIN.search(text):
        return "'" + text.replace("'", "''") + "'"
    return text


def _escape(match: re.Match[str]) -> str:
    return f"\\{match[0]}" if match[0] in '"\\' else f"\\u{ord(match[0]):04x}"
