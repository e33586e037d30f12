"""The shapes of single values and of lists of them, as people type them."""

import re
from collections.abc import Callable, Iterator
from sys import intern
from typing import Any, TypeVar, get_args
from unicodedata import normalize

from msgspec.structs import replace
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from claimbook.model.item import Extra
from claimbook.model.source import Scalar
from claimbook.model.spelling import did_you_mean
from claimbook.model.text import Text
from claimbook.reading.dates import read_date
from claimbook.reading.pitfalls import refuse_cut_text, refuse_eaten_tex
from claimbook.reading.shapes import Invalid, Reading, Schema, Shape, describe, list_schema
from claimbook.reading.text import split
from claimbook.reading.yaml_file import USE_A_BLOCK

T = TypeVar("T")

# An editor's YAML parser takes `1.1` for a number and `on` for a boolean; here both are text.
SCALAR: Schema = {"type": ["string", "number", "boolean"]}

_UNQUOTED_LINK = re.compile(r"\[\[[^\[\]\n]+\]\]|\[[A-Z]\d+\]")
_WORD_BREAKS = re.compile(r"[\s_‐‑–-]+")
_BRACKET_OR_COMMA = re.compile(r"\\[,;]|[()\[\]{},]")


def _single(node: Node, reading: Reading) -> ScalarNode:
    if not isinstance(node, ScalarNode):
        message = f"`{reading.key}` takes a single value, and YAML reads this as {describe(node)}"
        raise Invalid(node, message, USE_A_BLOCK)
    if node.style == '"':
        refuse_eaten_tex(node, reading.file, all_math=False)
    return node


def _whole(node: Node, reading: Reading) -> ScalarNode:
    """Free text, in which ` #` may not have been meant as a comment."""
    node = _single(node, reading)
    if not node.style and reading.may_have_comments:
        refuse_cut_text(node, reading.file)
    return node


def _read_text(node: Node, reading: Reading) -> Text:
    start, end = node.start_mark.index, node.end_mark.index
    if isinstance(node, ScalarNode) and node.style == "|":
        value, style = node.value, "|"
    elif isinstance(node, SequenceNode) and _UNQUOTED_LINK.fullmatch(reading.file.text, start, end):
        value, style = reading.file.text[start:end], ""
    else:
        node = _whole(node, reading)
        value, style = node.value, node.style or ""
    return Text(value, reading.file, start, end, style, intern("/".join(reading.path)), split)


def _read_formula(node: Node, reading: Reading) -> Scalar:
    if not isinstance(node, ScalarNode):
        hint = r"write a tuple as (1, 2), a set as \{1, 2\} and a matrix with \begin{pmatrix}"
        raise Invalid(node, f"`{reading.key}` takes LaTeX, not {describe(node)}", hint)
    if node.style == '"':
        refuse_eaten_tex(node, reading.file, all_math=True)
    latex = _whole(node, reading).value.strip()
    if len(latex) > 2 and latex[0] == latex[-1] == "$" and "$" not in latex.strip("$"):
        latex = latex.strip("$").strip()
    return replace(reading.scalar(node), value=latex)


def _read_extra(node: Node, reading: Reading) -> Extra:
    if isinstance(node, MappingNode):
        return {key: _read_extra(value, reading) for key, (_, value) in reading.pairs(node).items()}
    if isinstance(node, SequenceNode):
        return [_read_extra(child, reading) for child in node.value]
    return str(node.value)


def _read_extra_mapping(node: Node, reading: Reading) -> Extra:
    if not isinstance(node, MappingNode):
        raise Invalid(node, f"`extra` takes `key: value` lines, not {describe(node)}")
    return _read_extra(node, reading)


TEXT = Shape(_read_text, {"anyOf": [SCALAR, {"type": "array", "maxItems": 1}]})
FORMULA = Shape(_read_formula, SCALAR)
STRING = Shape(lambda node, reading: str(_whole(node, reading).value.strip()), SCALAR)
CODE = Shape(lambda node, reading: str(_whole(node, reading).value), SCALAR)
WORD = Shape(lambda node, reading: reading.scalar(_single(node, reading)), SCALAR)
EXTRA = Shape(_read_extra_mapping, {"type": "object"})


def parsed(parse: Callable[[str], T], schema: Schema = SCALAR) -> Shape[T]:
    """A value that `parse` understands, or refuses with `ValueError(message, [hint])`."""

    def read(node: Node, reading: Reading) -> T:
        try:
            return parse(_single(node, reading).value.strip())
        except ValueError as error:
            raise Invalid(node, *error.args) from None

    return Shape(read, schema)


def spelled(word: str) -> str:
    """`AI-Generated`, `ai generated` and `ai_generated` are one word."""
    return _WORD_BREAKS.sub("-", normalize("NFKC", word).strip().lower().removesuffix("."))


def one_of(options: dict[str, T], shown: list[str], schema: Schema) -> Shape[T]:
    def parse(word: str) -> T:
        key = word if word in options else spelled(word)
        if key not in options:
            message = f"`{word}` is not one of {', '.join(shown)}"
            raise ValueError(message, did_you_mean(key, shown))
        return options[key]

    return parsed(parse, schema)


def choice(literal: Any, synonyms: dict[str, str] | None = None) -> Shape[str]:
    words = list(get_args(literal))
    return one_of({word: word for word in words} | (synonyms or {}), words, {"enum": words})


FLAG = one_of(
    dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False),
    ["true", "false"],
    {"type": "boolean"},
)
DATE = parsed(read_date, {"type": ["string", "integer"]})


def whole_number(least: int, most: int) -> Shape[int]:
    def parse(word: str) -> int:
        if not (word.isdecimal() and len(word) < 20 and least <= int(word) <= most):
            raise ValueError(f"`{word}` is not a whole number from {least} to {most:,}")
        return int(word)

    return parsed(parse, {"type": "integer", "minimum": least, "maximum": most})


def matching(pattern: str, what: str) -> Shape[Scalar]:
    fits = re.compile(pattern, re.ASCII).fullmatch

    def read(node: Node, reading: Reading) -> Scalar:
        node = _single(node, reading)
        if not fits(node.value):
            raise Invalid(node, f"`{node.value}` is not {what}")
        return reading.scalar(node)

    return Shape(read, SCALAR)


def comma_list(node: Node, reading: Reading, element: Shape[Scalar] = WORD) -> Iterator[Scalar]:
    """The entries of a YAML list, or of one value with commas in it."""
    if isinstance(node, SequenceNode):
        may_be_cut = node.flow_style and _has_parentheses(node, reading)
        for child in _rejoined(node, reading) if may_be_cut else node.value:
            if element is WORD and isinstance(child, ScalarNode) and child.style != '"':
                if child.value:
                    yield reading.scalar(child)
            elif isinstance(child, SequenceNode) and element is WORD:  # `deps: [[lem-a]]`
                yield from comma_list(child, reading)
            elif child.value:
                yield element.read(child, reading)
        return
    whole = element.read(node, reading)
    depth = start = 0
    for sign in (*_BRACKET_OR_COMMA.finditer(whole.value), None):
        if sign is None or (sign[0] == "," and not depth):
            end = sign.start() if sign else len(whole.value)
            if piece := whole.value[start:end].strip():
                index = whole.index(start)
                yield Scalar(piece, whole.file, index, index + len(piece), "")
            start = end + 1
        else:
            depth += (sign[0] in "([{") - (sign[0] in ")]}")


def _has_parentheses(node: SequenceNode, reading: Reading) -> bool:
    """They may also come in by an `*alias`."""
    typed = reading.file.text[node.start_mark.index : node.end_mark.index]
    return "(" in typed or "*" in typed


def _rejoined(node: SequenceNode, reading: Reading) -> Iterator[Node]:
    """YAML cuts `[(0,1), f(x,y)]` at every comma; this mends the cuts inside parentheses."""
    first: Node | None = None
    depth = 0
    for child in node.value:
        if isinstance(child, ScalarNode) and not child.style:
            depth += child.value.count("(") - child.value.count(")")
        if depth > 0:
            first = first or child
        elif first:
            typed = reading.file.text[first.start_mark.index : child.end_mark.index]
            yield ScalarNode("", typed, first.start_mark, child.end_mark)
            first = None
        else:
            yield child
    if first:
        raise Invalid(first, "this parenthesis is never closed")


def _read_ids(node: Node, reading: Reading) -> tuple[Scalar, ...]:
    return tuple(
        name if name.value.isascii() and "[" not in name.value else _as_id(name)
        for name in comma_list(node, reading)
    )


def _as_id(name: Scalar) -> Scalar:
    bare = name.value.removeprefix("[[").removesuffix("]]").strip()
    start = name.index(name.value.find(bare))
    return Scalar(normalize("NFC", bare), name.file, start, start + len(bare), "")


IDS = Shape(_read_ids, list_schema(SCALAR))
FORMULAS = Shape(lambda node, reading: tuple(comma_list(node, reading, FORMULA)), IDS.schema)
TAGS = Shape(lambda node, reading: tuple(w.value for w in comma_list(node, reading)), IDS.schema)
