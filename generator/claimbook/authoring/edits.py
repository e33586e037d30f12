"""Small changes to the text of a file, which keep its comments, order and line ends."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from yaml import AliasToken, CBaseLoader, MappingNode, Node, ScalarNode, SequenceNode, dump, scan

from claimbook.authoring.files import CannotEdit, Change, write_together
from claimbook.model.manuscript import Passage
from claimbook.model.source import Scalar, SourceFile
from claimbook.reading.document import read_file
from claimbook.reading.folder import ENDINGS
from claimbook.reading.shapes import elements, is_empty
from claimbook.reading.yaml_file import Unreadable, compose, every_node, is_json

_SAFE_PLAIN = re.compile(r"\w(?:[\w./+()-]| (?! )|:(?! |$))*(?<! )")
_ENDS_IN_FLOW = re.compile(r"\s*[,\]}]")
_DECIMAL = re.compile(r"\d+\.\d+")
_COMMENT = re.compile(r"#[^\r\n]*")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_ESCAPES: dict[str, Callable[[str], str]] = {
    "'": lambda text: text.replace("'", "''"),
    '"': lambda text: dump(text, default_style='"', allow_unicode=True, width=inf)[1:-2],
}

Value = str | Mapping[str, str]


class Edit(NamedTuple):
    """Replaces `start` to `end` with `text`."""

    start: int
    end: int
    text: str


def save(edits: Mapping[SourceFile, Iterable[Edit]]) -> None:
    """Applies the edits to all the files, or to none."""
    write_together([changed(file, each) for file, each in edits.items()])


def changed(file: SourceFile, edits: Iterable[Edit]) -> Change:
    def encoded(text: str) -> bytes:
        return ("\ufeff" * file.has_bom + text).encode(file.encoding, "surrogateescape")

    text = spliced(file.text, vetted(file, edits))
    return Change(Path(file.path), encoded(file.text), encoded(text))


def vetted(file: SourceFile, edits: Iterable[Edit]) -> list[Edit]:
    """The edits in order, with the file's own line ends.

    Refuses edits that would break a YAML file, or that would reach further through an anchor.
    """

    def mistakes(text: str) -> int:
        return len(read_file(SourceFile(file.path, text), Path(file.path).stem, "").findings)

    edits, is_yaml = list(edits), file.path.lower().endswith(ENDINGS)
    if is_yaml and (shared := overreaching(file, edits)):
        raise CannotEdit(
            f"{file.path}:{file.position(shared[0].start).line}: a YAML anchor shares this value "
            "with a place that should stay as it is: write it out in both"
        )
    line_end = "\r\n" if "\r\n" in file.text else "\r" if "\r" in file.text else "\n"
    edits = sorted({edit._replace(text=edit.text.replace("\n", line_end)) for edit in edits})
    if is_yaml and mistakes(spliced(file.text, edits)) > mistakes(file.text):
        raise CannotEdit(f"this edit would break the YAML of {file.path}: make it by hand")
    return edits


def overreaching(file: SourceFile, edits: list[Edit]) -> list[Edit]:
    """The edits that a YAML anchor would carry to places that did not ask for them."""
    root = compose(file) if edits and "*" in file.text and "&" in file.text else None
    uses = Counter(n for n in every_node(root) if isinstance(n, ScalarNode)) if root else {}
    return [
        edit
        for node, count in uses.items()
        if count > 1
        for edit, asked in Counter(edits).items()
        if asked < count and node.start_mark.index <= edit.start < node.end_mark.index
    ]


def spliced(text: str, edits: Iterable[Edit]) -> str:
    pieces: list[str] = []
    done = 0
    # Two uses of a YAML alias may ask for the same edit, which is made once.
    for edit in sorted(set(edits)):
        pieces += (text[done : edit.start], edit.text)
        done = edit.end
    return "".join(pieces) + text[done:]


def quoted(value: str) -> str:
    """The value as YAML, on one line, fit for any place."""
    # Other programs would read `1.1` and `1.10` as one number.
    if _SAFE_PLAIN.fullmatch(value) and value != "null" and not _DECIMAL.fullmatch(value):
        return value
    quote = "'" if value.isprintable() else '"'
    return quote + _ESCAPES[quote](value) + quote


def within(scalar: Scalar, changes: list[Edit]) -> list[Edit]:
    """Turns changes to a value into edits of its file."""
    if isinstance(scalar, Passage):
        return [_in_document(scalar, change) for change in changes]
    text = scalar.file.text
    if not scalar.style and any(not _SAFE_PLAIN.fullmatch(change.text) for change in changes):
        value = spliced(scalar.value, changes)
        breaks_plain = ": " in value or " #" in value or value.startswith(("[", "{", "'", "&", "*"))
        if breaks_plain or _ENDS_IN_FLOW.match(text, scalar.end):
            return [Edit(scalar.index(0), scalar.end, quoted(value))]
    escaped = _ESCAPES.get(scalar.style, str)
    return [
        Edit(scalar.index(start), scalar.index(end - 1) + 1, escaped(new))
        for start, end, new in changes
    ]


def _in_document(passage: Passage, change: Edit) -> Edit:
    file = passage.file
    start, end = passage.index(change.start), passage.index(change.end - 1) + 1
    old, new = passage.value[change.start : change.end], change.text
    if file.path.lower().endswith(".ipynb"):
        old, new = (json.dumps(text, ensure_ascii=False)[1:-1] for text in (old, new))
    if file.text[start:end].split() != old.split():
        raise CannotEdit(f"{file.path}:{file.position(start).line}: this text comes from a macro")
    return Edit(start, end, new)


def top_level(file: SourceFile) -> MappingNode:
    """The file as it is laid out: a `*name` is a word in its own place, not its anchor's node."""
    tokens = scan(file.text, CBaseLoader) if "&" in file.text and not is_json(file) else ()
    stars = (t.start_mark.index for t in tokens if isinstance(t, AliasToken) and t.start_mark)
    root = compose(SourceFile(file.path, spliced(file.text, (Edit(i, i + 1, "_") for i in stars))))
    assert isinstance(root, MappingNode)
    return root


def appended(file: SourceFile, key: str, value: Value) -> list[Edit]:
    """Adds a value to the list under a top-level key, in the style that the list has.

    The result is read back, and refused unless that value is all that has changed.
    """
    edits = _appending(file, key, value)
    wanted = _entries(file)
    wanted[key] = [*wanted.get(key, []), value]
    try:
        if _entries(SourceFile(file.path, spliced(file.text, edits))) == wanted:
            return edits
    except Unreadable:
        pass
    raise CannotEdit(
        f"{file.path}: adding to `{key}` would change other values too; "
        "if it has a YAML anchor or alias, write it out"
    )


def _entries(file: SourceFile) -> dict[str, list[Any]]:
    """Each top-level value as a list of plain data."""

    def plain(node: Node) -> Any:
        if isinstance(node, MappingNode):
            return {str(key.value): plain(value) for key, value in node.value}
        if isinstance(node, SequenceNode):
            return [plain(child) for child in node.value]
        # A block at the very end of a file gains a line end when something follows it.
        return node.value.rstrip("\n")

    root = compose(file)
    pairs = root.value if isinstance(root, MappingNode) else []
    return {str(k.value): [] if is_empty(v) else [*map(plain, elements(v))] for k, v in pairs}


def _appending(file: SourceFile, key: str, value: Value) -> list[Edit]:
    root = top_level(file)
    indent = " " * root.start_mark.column
    name, node = next(((k, v) for k, v in root.value if k.value == key), (None, None))
    inline = root.flow_style or isinstance(value, str)
    # A file that a program wrote as JSON stays JSON.
    spelled = partial(json.dumps, ensure_ascii=False) if is_json(file) else _inline
    new_list = f" [{spelled(value)}]" if inline else "\n" + _entry(value, indent + "  ")
    if name is None or node is None:
        if root.flow_style:
            return [_insertion(end_of(root.value[-1][1]), f", {spelled(key)}:{new_list}")]
        return [_on_next_line(file, root, f"{indent}{key}:{new_list}")]
    start, end = node.start_mark.index, node.end_mark.index
    if is_empty(node):
        colon = file.text.index(":", name.end_mark.index) + 1
        comments = "".join(f"  {c}\n{indent}" for c in _COMMENT.findall(file.text, colon, end))
        if inline:
            return [Edit(colon, end, comments + new_list)]
        return [Edit(colon, end, comments.rstrip()), _insertion(_line_end(file, end), new_list)]
    if isinstance(node, SequenceNode) and node.flow_style:
        return [_insertion(end_of(node.value[-1]), f", {spelled(value)}")]
    if isinstance(node, SequenceNode):
        dash = len(line := file.line(file.position(start).line)) - len(line.lstrip())
        return [_on_next_line(file, node, _entry(value, " " * dash))]
    if isinstance(node, ScalarNode) or node.flow_style:
        return [_insertion(start, "["), _insertion(end, f", {spelled(value)}]")]
    return [
        *_as_first_entry(file, node),
        _on_next_line(file, node, _entry(value, " " * node.start_mark.column)),
    ]


def _as_first_entry(file: SourceFile, mapping: Node) -> list[Edit]:
    """Makes a block mapping, which stood for a list of one, the first entry of a list."""
    start = mapping.start_mark.index
    lines = re.compile(r"\n(?=[^\r\n])").finditer(file.text, start, _content_end(file, mapping))
    return [_insertion(start, "- "), *(_insertion(line.end(), "  ") for line in lines)]


def _inline(value: Value) -> str:
    if isinstance(value, str):
        return quoted(value)
    return "{" + ", ".join(f"{key}: {quoted(text)}" for key, text in value.items()) + "}"


def _entry(value: Value, indent: str) -> str:
    if isinstance(value, str):
        return f"{indent}- {quoted(value)}"
    lines = (f"{key}: {quoted(text)}" for key, text in value.items())
    return f"{indent}- " + f"\n{indent}  ".join(lines)


def end_of(node: Node) -> int:
    """Where its last value ends. A block's own end mark lies past the comments that follow it."""
    while not isinstance(node, ScalarNode) and not getattr(node, "flow_style", False):
        last = node.value[-1]
        node = last[1] if isinstance(last, tuple) else last
    return node.end_mark.index


def _content_end(file: SourceFile, node: Node) -> int:
    return len(file.text[: end_of(node)].rstrip())


def _line_end(file: SourceFile, index: int) -> int:
    rest = _REST_OF_LINE.match(file.text, index)
    return rest.end() if rest else index


def _on_next_line(file: SourceFile, node: Node, lines: str) -> Edit:
    return _insertion(_line_end(file, _content_end(file, node)), "\n" + lines)


def _insertion(index: int, text: str) -> Edit:
    return Edit(index, index, text)
