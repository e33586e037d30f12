"""The entries of a BibTeX or BibLaTeX file, as bibtexparser finds them."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase
from unicodedata import combining, normalize

from bibtexparser import model
from bibtexparser.entrypoint import parse_string
from msgspec.structs import replace

from claimbook.model.bibliography import Bibliography, Work
from claimbook.model.finding import Finding
from claimbook.model.source import Position, SourceFile
from claimbook.reading.bibliography.wording import work

# What it would log is reported as a finding.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_KEY = re.compile(r"@\s*\w+\s*[{(]\s*([^\s,]+)")
_COMMENT = re.compile(r"^[ \t]*%[^\n]*", re.MULTILINE)
_SIGN = re.compile(r'\\.|[{}"#]')
_NAME = re.compile(r"[\w:.+/-]+")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_SHOWN = frozenset({"author", "editor", "title", "journal", "booktitle", "publisher", "year"})


class _BadEntry(ValueError):
    pass


def parse(file: SourceFile) -> Bibliography:
    text = _COMMENT.sub(_uncommented, re.sub(r"\r\n?", "\n", file.text))
    blocks = parse_string(text, parse_stack=[]).blocks
    strings = {month: month for month in _MONTHS.split()}
    entries: dict[str, tuple[str, dict[str, str]]] = {}
    findings, unreadable = [], set()
    for block in blocks:
        try:
            if isinstance(block, model.DuplicateFieldKeyBlock):  # BibTeX takes the first.
                block = block.ignore_error_block or block
            if isinstance(block, model.String):
                strings[block.key.lower()] = _value(block.value, strings, strict=True)
            elif isinstance(block, model.Entry) and not block.key:
                raise _BadEntry("this entry has no key")
            elif isinstance(block, model.Entry) and block.key not in entries:
                entries[block.key] = block.entry_type.lower(), _fields(block, strings)
            elif isinstance(block, model.Entry | model.DuplicateBlockKeyBlock):
                raise _BadEntry(f"the key `{block.key}` is already that of an earlier entry")
            elif isinstance(block, model.ParsingFailedBlock):
                raise _BadEntry("this entry can't be read: a brace, a quote or a comma is lacking")
        except _BadEntry as problem:
            position = Position(file.path, (block.start_line or 0) + 1)
            findings.append(Finding("references-invalid", position, str(problem)))
            unreadable.update(_KEY.findall(block.raw or "")[:1])
    works = [work(key, kind, _inherited(own, entries)) for key, (kind, own) in entries.items()]
    works.sort(key=lambda each: (_alphabetical(each.label), each.reference[0].text, each.key))
    by_key = {each.key: each for each in _told_apart(works)}
    return Bibliography(file, by_key, frozenset(unreadable), tuple(findings))


def _uncommented(line: re.Match[str]) -> str:
    """A line that starts with `%` is a comment, unless that would unbalance an abstract."""
    typed = line[0]
    return "" if typed.count("{") >= typed.count("}") or not typed.strip(" \t%},") else typed


def _fields(entry: model.Entry, strings: dict[str, str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for field in entry.fields:
        name = field.key.strip().lower()
        fields.setdefault(name, _value(field.value, strings, strict=name in _SHOWN))
    return {name: value for name, value in fields.items() if value}


def _value(typed: str, strings: dict[str, str], *, strict: bool) -> str:
    """Joins the parts of `{a} # name # "b"`, which the parser leaves as they are."""
    parts = []
    for part in map(str.strip, _parts(typed)):
        if part[:1] + part[-1:] in ("{}", '""'):
            parts.append(part[1:-1])
        elif part.lower() in strings or not strict or part.isdecimal():
            parts.append(strings.get(part.lower(), part))
        elif _NAME.fullmatch(part):
            raise _BadEntry(f"`{part}` is neither in braces nor the name of a @string")
        elif part:
            raise _BadEntry("this entry can't be read: a comma or a pair of braces is lacking")
    return " ".join("".join(parts).split())


def _parts(typed: str) -> Iterator[str]:
    start, depth, quoted = 0, 0, False
    for sign in _SIGN.finditer(typed):
        depth += (sign[0] == "{") - (sign[0] == "}")
        quoted ^= sign[0] == '"' and not depth
        if depth or quoted or sign[0] not in '#}"':
            continue
        if sign[0] == "#":
            yield typed[start : sign.start()]
            start = sign.end()
        elif typed[sign.end() :].lstrip()[:1] not in ("", "#"):
            raise _BadEntry("this entry can't be read: a comma is lacking between two fields")
    yield typed[start:]


def _inherited(
    fields: dict[str, str], entries: dict[str, tuple[str, dict[str, str]]]
) -> dict[str, str]:
    """A `crossref` names the volume that a paper is in."""
    if parent := entries.get(fields.get("crossref", "")):
        return {"booktitle": parent[1].get("title", "")} | parent[1] | fields
    return fields


def _alphabetical(label: str) -> str:
    return "".join(c for c in normalize("NFKD", label.casefold()) if not combining(c))


def _told_apart(works: list[Work]) -> Iterator[Work]:
    """Two works of one author and year become 1968a and 1968b."""
    counts = Counter(each.label for each in works)
    seen: Counter[str] = Counter()
    for each in works:
        rounds, letter = divmod(seen[each.label], len(ascii_lowercase))
        seen[each.label] += 1
        ending = " " * (not each.label[-1].isdigit()) + ascii_lowercase[letter] * (rounds + 1)
        yield replace(each, label=each.label + ending) if counts[each.label] > 1 else each
