"""Bytes to a tree of YAML nodes, in which every value is the text that was typed."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from yaml import MappingNode, MarkedYAMLError, Node, ScalarNode, SequenceNode
from yaml._yaml import CParser
from yaml.reader import Reader, ReaderError

from claimbook.model.finding import Finding
from claimbook.model.source import Position, SourceFile

MAX_NESTING = 50
MAX_ALIAS_GROWTH = 1_000_000
"""Characters by which `*aliases` may lengthen a file."""

USE_A_BLOCK = (
    "put the text in a block: write `|` after the key, and the text on indented lines below"
)
USE_SINGLE_QUOTES = "use single quotes or a `|` block, where a backslash is just a backslash"

_COUNTED_OTHERWISE = "\x85\u2028\u2029\ufeff"
_VALUE = re.compile(r"\s*(?:- )?(?:[^\s:][^:]*:\s+)?(.*)")
_NOT_JSON = re.compile(r"^(?:[ \t]*#.*|---\s)", re.MULTILINE)
_MAY_BE_PAIRED = re.compile(r"\\u[dD]")
_SURROGATES = re.compile(r"\\\\|\\u[dD]([89abAB]\w\w)\\u[dD]([c-fC-F]\w\w)")


class Unreadable(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class _TooDeep(Exception):
    pass


class _Composer(CParser):
    """A parser that resolves no tags and constructs nothing.

    Its hooks run for every node, so two of them are built-in methods, which are faster to call.
    """

    resolve = "".format  # whatever it is given, the tag is empty

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._above: list[Node | None] = []
        self.ascend_resolver = self._above.pop

    def descend_resolver(self, parent: Node | None, index: object) -> None:
        if len(self._above) == MAX_NESTING:
            raise _TooDeep(parent)
        self._above.append(parent)


class _Decoder(Reader):
    def check_printable(self, data: str) -> None:
        """The composer does this too, and faster."""


def decode(path: str, data: bytes) -> SourceFile:
    try:
        reader = _Decoder(data)
    except ReaderError as error:
        before = data[: error.position].decode(errors="replace")
        position = SourceFile(path, before).position(len(before))
        message = f"the file is not in UTF-8 or UTF-16: the byte {error.character:#x} is invalid"
        hint = "save the file as UTF-8"
        raise Unreadable(Finding("file-encoding", position, message, hint=hint)) from None
    text = reader.buffer[:-1]
    bare = text.removeprefix("\ufeff")
    return SourceFile(path, bare, reader.encoding or "utf-8", has_bom=len(bare) < len(text))


def compose(file: SourceFile) -> Node | None:
    """The file's one document; none if it is empty."""
    # JSON writes 𝔽 as two escapes, which YAML refuses. They are masked, and JSON reads the strings.
    paired = _MAY_BE_PAIRED.search(file.text) and is_json(file)
    composer = _Composer(_SURROGATES.sub(_masked, file.text) if paired else file.text)
    documents = []
    try:
        while composer.check_node():
            node = composer.get_node()
            if node and node.value:
                documents.append(node)
    except ReaderError:
        raise Unreadable(_control_character(file)) from None
    except MarkedYAMLError as error:
        raise Unreadable(_syntax_error(file, error)) from None
    except _TooDeep as error:
        raise _too_deep(file, error.args[0]) from None
    if len(documents) > 1:
        message = "a second YAML document starts here, and a file holds one item or page"
        raise Unreadable(Finding("yaml-syntax", start_of(documents[1], file), message))
    if documents and "&" in file.text and "*" in file.text:
        _limit_aliases(file, documents[0])
    for node in every_node(documents[0]) if paired and documents else ():
        if isinstance(node, ScalarNode) and node.style:
            node.value = json.loads(file.text[node.start_mark.index : node.end_mark.index])
    return documents[0] if documents else None


def _masked(found: re.Match[str]) -> str:
    return rf"\ue{found[1]}\ue{found[2]}" if found[1] else found[0]


@lru_cache(maxsize=1)
def is_json(file: SourceFile) -> bool:
    """Whether the file is JSON, apart from any comments and document markers."""
    try:
        return isinstance(json.loads(_NOT_JSON.sub("", file.text)), dict)
    except (ValueError, RecursionError):
        return False


def every_node(node: Node, *, keys: bool = True) -> Iterator[Node]:
    """The node and all below it. One that has an anchor comes once for each of its uses."""
    yield node
    if isinstance(node, SequenceNode):
        for child in node.value:
            yield from every_node(child, keys=keys)
    elif isinstance(node, MappingNode):
        for pair in node.value:
            for child in pair if keys else pair[1:]:
                yield from every_node(child, keys=keys)


def start_of(node: Node, file: SourceFile) -> Position:
    mark = node.start_mark
    # The parser's own count spares the file a table of its lines. It adds a line at the very end.
    if _counts_lines_alike(file) and mark.index < len(file.text):
        return Position(file.path, mark.line + 1, mark.column + 1)
    return file.position(mark.index)


@lru_cache(maxsize=1)
def _counts_lines_alike(file: SourceFile) -> bool:
    """Whether the parser's lines and columns are an editor's."""
    return not any(character in file.text for character in _COUNTED_OTHERWISE)


def _control_character(file: SourceFile) -> Finding:
    found = Reader.NON_PRINTABLE.search(file.text)
    assert found
    message = f"the control character U+{ord(found[0]):04X} can't stand in YAML"
    hint = "delete it, or save the file as UTF-8"
    return Finding("file-encoding", file.position(found.start()), message, hint=hint)


def _too_deep(file: SourceFile, node: Node) -> Unreadable:
    message = f"lists and mappings are nested more than {MAX_NESTING} deep"
    return Unreadable(Finding("file-limit", start_of(node, file), message))


def _limit_aliases(file: SourceFile, root: Node) -> None:
    left = len(file.text) + MAX_ALIAS_GROWTH
    waiting = [(root, 1)]
    while waiting:
        node, depth = waiting.pop()
        left -= len(node.value) + 1 if isinstance(node, ScalarNode) else 8 * len(node.value)
        if depth > MAX_NESTING:
            raise _too_deep(file, node)
        if left < 0:
            message = f"YAML aliases lengthen the file by more than {MAX_ALIAS_GROWTH:,} characters"
            raise Unreadable(Finding("file-limit", start_of(node, file), message))
        if isinstance(node, SequenceNode):
            waiting += ((child, depth + 1) for child in node.value)
        elif isinstance(node, MappingNode):
            waiting += ((child, depth + 1) for pair in node.value for child in pair)


def _syntax_error(file: SourceFile, error: MarkedYAMLError) -> Finding:
    mark = error.problem_mark or error.context_mark
    position = file.position(mark.index) if mark else Position(file.path)
    problem = error.problem or "it can't be read"
    if "escape" in problem or "hexdecimal" in problem:
        message = "double quotes make YAML read this backslash as an escape, not as TeX"
        return Finding("yaml-escape", position, message, hint=USE_SINGLE_QUOTES)
    pasted = file.text.rfind(":\xa0", 0, mark.index if mark else 0)
    if pasted >= 0 and position.line - file.position(pasted).line <= 1:
        message = "this is not valid YAML: the space after this colon is a no-break space"
        return Finding("yaml-syntax", file.position(pasted), message, hint="retype it")
    lines = [position.line]
    if error.context_mark and "block" not in (error.context or ""):
        opened = file.position(error.context_mark.index)
        lines.append(opened.line)
        if not file.line(position.line).strip() or "simple key" in (error.context or ""):
            position = opened
    causes = (_likely_cause(file.line(line)) for line in lines)
    cause, hint = next(filter(None, causes), (problem, "check the indentation and the quotes"))
    return Finding("yaml-syntax", position, f"this is not valid YAML: {cause}", hint=hint)


def _likely_cause(line: str) -> tuple[str, str] | None:
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return "the line is indented with a tab", "indent with spaces"
    if line.lstrip(" ").startswith("\xa0"):
        return "the line is indented with a no-break space", "indent with ordinary spaces"
    if line.startswith("```"):
        return "the file is wrapped in a Markdown fence", "delete the lines with ```"
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return "a merge conflict is still marked here", "resolve it"
    found = _VALUE.match(line)
    value = found[1] if found else ""
    if value.startswith(("[", "{", "*", "&", "`", "@", "%", "!", "'", '"', "|", ">", "?")):
        if len(value.rstrip()) == 1:
            return None
        return f"`{value[0]}` at the start of a value has a meaning in YAML", USE_A_BLOCK
    if ": " in value or value.endswith(":"):
        return "a colon and a space inside a value start a new key", USE_A_BLOCK
    return None
