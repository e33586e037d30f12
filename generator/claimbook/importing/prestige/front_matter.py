"""A file's YAML front matter, with every value as the text that was typed."""

import re
from collections.abc import Iterator
from itertools import chain, count

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from claimbook.importing.output import Malformed, Value
from claimbook.importing.source_files import without_controls
from claimbook.model.source import SourceFile
from claimbook.reading.yaml_file import Unreadable, compose

_FRONT_MATTER = re.compile(r"(\s*---[ \t]*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_DOUBLE_QUOTED = re.compile(
    r'^([ -]*+(?:\w+: +)?)("(?>(?:[^"\\\n]|\\.)*)")(?=[ \t]*$)', re.MULTILINE
)
_ESCAPE = re.compile(r'\\(?:["\\]|u[0-9a-fA-F]{4}|n(?![a-z]))|(\\)')
_PLAIN_TITLE = re.compile(r"""^([ -]*+(?:title|short): +)([^\s"'|>].*)$""", re.MULTILINE)
_ABSENT = ("", "null", "~")


def split(text: str, notes: list[str]) -> tuple[dict[str, Value], str]:
    """The keys and the body. Comments come back under the key `comments`."""
    match = _FRONT_MATTER.match(text)
    if not match:
        raise Malformed("there is no front matter between two `---` lines")
    typed = match[1]
    mended = _PLAIN_TITLE.sub(_quote_title, _DOUBLE_QUOTED.sub(_keep_backslashes, typed))
    if mended != typed:
        notes.append("read a wrongly quoted value as it was typed, not as YAML would")
    try:
        node = compose(SourceFile("", mended))
    except Unreadable as error:
        raise Malformed(f"line {error.finding.position.line}: {error.finding.message}") from None
    keys = _value(node, notes) if node else {}
    if not isinstance(keys, dict):
        raise Malformed("the front matter is not `key: value` lines")
    if "#" in mended and (comments := "\n".join(_comments(mended, node))):
        keys[free_key("comments", keys)] = comments
    return keys, text[match.end() :]


def free_key(name: str, taken: dict[str, Value]) -> str:
    numbered = (f"{name} ({number})" for number in chain([2], count(len(taken))))
    return next(key for key in chain([name], numbered) if key not in taken)


def is_absent(value: Value) -> bool:
    return value.strip() in _ABSENT if isinstance(value, str) else not value


def _keep_backslashes(line: re.Match[str]) -> str:
    r"""`"$\beta$"` means TeX, though YAML reads a backspace."""
    if "$" not in line[2]:
        return line[0]
    return line[1] + _ESCAPE.sub(lambda escape: r"\\" if escape[1] else escape[0], line[2])


def _quote_title(line: re.Match[str]) -> str:
    title = line[2].rstrip()
    cut = re.split(r" #", title)
    if ": " in cut[0] or title[0] in "[{*`" or (len(cut) > 1 and not cut[1].startswith(" ")):
        return line[1] + "'" + title.replace("'", "''") + "'"
    return line[0]


def _value(node: Node, notes: list[str]) -> Value:
    # `compose` bounds the depth.
    if isinstance(node, ScalarNode):
        return without_controls(node.value, notes)
    if isinstance(node, SequenceNode):
        return [_value(child, notes) for child in node.value]
    keys: dict[str, Value] = {}
    for key, value in node.value:
        name = str(_value(key, notes)).strip()
        if name in keys:
            notes.append(f"`{name}` occurs twice; the second is kept in `extra`")
        keys[free_key(name, keys)] = _value(value, notes)
    return keys


def _comments(text: str, root: Node | None) -> Iterator[str]:
    """The text after each `#` that stands outside the values."""
    values = {(len(text), len(text))}
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ScalarNode):
            values.add((node.start_mark.index, node.end_mark.index))
        elif isinstance(node, MappingNode):
            waiting += (child for pair in node.value for child in pair)
        elif node:
            waiting += node.value
    position = 0
    for start, end in sorted(values):
        yield from (comment.strip() for comment in re.findall("#(.*)", text[position:start]))
        position = end
