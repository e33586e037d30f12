"""The shapes that values can have. Each reads a YAML node and describes itself in JSON Schema."""

from collections.abc import Callable, Mapping
from sys import intern
from typing import Any, Generic, TypeVar

from msgspec import Struct
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from claimbook.model.finding import Finding
from claimbook.model.source import Scalar, SourceFile
from claimbook.model.spelling import did_you_mean
from claimbook.reading.yaml_file import USE_A_BLOCK, start_of

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Schema = dict[str, Any]


class Invalid(Exception):
    """A value that does not have its shape. Reading goes on with the next one."""

    def __init__(
        self, at: Node | int, message: str, hint: str | None = None, rule: str = "value-invalid"
    ) -> None:
        self.index = at if isinstance(at, int) else at.start_mark.index
        self.message, self.hint, self.rule = message, hint, rule


class Reading:
    """The state of reading one file."""

    def __init__(self, file: SourceFile, owner: str | None) -> None:
        self.file = file
        self.owner = owner
        self.findings: list[Finding] = []
        self.path: list[str] = []
        self.may_have_comments = file.text.find("#", 1) > 0
        """Whether a comment may follow a value, and so cut it short."""

    @property
    def key(self) -> str:
        return self.path[-1] if self.path else "the file"

    def scalar(self, node: ScalarNode) -> Scalar:
        start, end = node.start_mark.index, node.end_mark.index
        return Scalar(intern(node.value), self.file, start, end, node.style or "")

    def report(self, problem: Invalid) -> None:
        position = self.file.position(problem.index)
        self.findings.append(
            Finding(problem.rule, position, problem.message, self.owner, hint=problem.hint)
        )

    def read(self, key: str, node: Node, shape: "Shape[T]") -> T | None:
        """The value under a key; none, with a finding, if it is invalid."""
        self.path.append(key)
        try:
            if node.tag and node.tag != "tag:yaml.org,2002:str":
                message = f"`{node.tag}` is a YAML tag, and tags mean nothing here"
                raise Invalid(node, message, f"if it is part of the text, {USE_A_BLOCK}")
            return shape.read(node, self)
        except Invalid as problem:
            self.report(problem)
            return None
        except Incomplete:
            return None
        finally:
            self.path.pop()

    def pairs(self, node: Node) -> dict[str, tuple[ScalarNode, Node]]:
        if not isinstance(node, MappingNode):
            raise Invalid(node, f"`{self.key}` takes `key: value` lines, not {describe(node)}")
        pairs: dict[str, tuple[ScalarNode, Node]] = {}
        for key, value in node.value:
            if not isinstance(key, ScalarNode):
                hint = "write it without brackets, or in single quotes"
                self.report(Invalid(key, f"a key can't be {describe(key)}", hint))
            elif key.value in pairs:
                first, again = (start_of(k, self.file).line for k in (pairs[key.value][0], key))
                message = f"`{key.value}` is given twice, on line {first} and on line {again}"
                self.report(Invalid(key, message, "keep one, or rename one", "key-duplicate"))
            else:
                pairs[key.value] = key, value
        return pairs


class Shape(Struct, Generic[T_co], frozen=True):
    read: Callable[[Node, Reading], T_co]
    schema: Schema


class Key(Struct, frozen=True):
    shape: Shape[Any]
    description: str
    required: bool = False


def describe(node: Node) -> str:
    if isinstance(node, ScalarNode):
        return "a single value"
    return "a list" if isinstance(node, SequenceNode) else "a mapping"


def is_empty(node: Node) -> bool:
    """Whether the value is blank, or is the `null` or `~` that programs write for no value."""
    value = node.value
    if value and isinstance(node, ScalarNode):
        return value.isspace() or (value in ("null", "~") and not node.style)
    return not value


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def fields(node: Node, reading: Reading, keys: Mapping[str, Key]) -> dict[str, Any]:
    """The values of a mapping with known keys. Raises if a required one is lacking."""
    values = {}
    pairs = reading.pairs(node)
    for name, (key_node, value_node) in pairs.items():
        key = keys.get(name)
        if key is None:
            reading.report(_unknown_key(key_node, node, keys))
        elif is_empty(value_node):
            _refuse_lost_value(value_node, reading)
            if key.required:
                reading.report(Invalid(key_node, f"`{name}` is empty", rule="key-missing"))
        elif (value := reading.read(name, value_node, key.shape)) is not None:
            values[name] = value
    lacking = [name for name, key in keys.items() if key.required and name not in values]
    for name in lacking:
        if name not in pairs:
            hint = f"add `{name}`: {keys[name].description}"
            reading.report(Invalid(node, f"`{name}` is missing", hint, "key-missing"))
    if lacking:
        raise Incomplete
    return values


class Incomplete(Exception):
    """A required value is lacking, and that has been reported."""


def _refuse_lost_value(node: Node, reading: Reading) -> None:
    rest = reading.file.text[node.end_mark.index : node.end_mark.index + 80].lstrip(" ")
    if rest.startswith("#") and rest[1:2].strip() and node.value == "":
        message = "YAML reads this value as a comment, because it starts with `#`"
        reading.report(Invalid(node, message, USE_A_BLOCK, "yaml-comment"))


def _unknown_key(key: ScalarNode, mapping: Node, keys: Mapping[str, Key]) -> Invalid:
    hint = did_you_mean(key.value, keys)
    if not hint and getattr(mapping, "flow_style", False):
        hint = "inside `{...}` a comma ends a value: put the value in single quotes"
    hint = hint or f"the keys here are {', '.join(keys)}"
    return Invalid(key, f"unknown key `{key.value}`", hint, "key-unknown")


def record_schema(keys: Mapping[str, Key]) -> Schema:
    def described(key: Key) -> Schema:
        schema = key.shape.schema if key.required else either(key.shape.schema, {"type": "null"})
        return {"description": key.description, **schema}

    return {
        "type": "object",
        "properties": {name: described(key) for name, key in keys.items()},
        "required": [name for name, key in keys.items() if key.required],
        "additionalProperties": False,
    }


def record(build: Callable[..., T], keys: Mapping[str, Key]) -> Shape[T]:
    return Shape(lambda node, reading: build(**fields(node, reading, keys)), record_schema(keys))


def elements(node: Node) -> list[Node]:
    """One value stands for a list of one."""
    return node.value if isinstance(node, SequenceNode) else [node]


def list_of(element: Shape[T]) -> Shape[tuple[T, ...]]:
    def read(node: Node, reading: Reading) -> tuple[T, ...]:
        values = (
            reading.read(str(index), child, element)
            for index, child in enumerate(elements(node), 1)
            if child.value
        )
        return tuple(value for value in values if value is not None)

    return Shape(read, list_schema(element.schema))


def list_schema(element: Schema) -> Schema:
    return either({"type": "array", "items": element}, element)


def mapping_of(
    build: Callable[[Any, Any], T], key: Shape[Any], value: Shape[Any]
) -> Shape[tuple[T, ...]]:
    """A mapping whose keys the author chooses, kept in order."""

    def read(node: Node, reading: Reading) -> tuple[T, ...]:
        entries = []
        for name, (key_node, value_node) in reading.pairs(node).items():
            if not value_node.value:
                hint = None
                if getattr(node, "flow_style", False):
                    hint = "inside `{...}` a comma ends a value: write one entry a line"
                reading.report(Invalid(key_node, f"`{name}` has no value", hint))
                continue
            read_key = reading.read(f"{name}:key", key_node, key)
            read_value = reading.read(name, value_node, value)
            if read_key is not None and read_value is not None:
                entries.append(build(read_key, read_value))
        return tuple(entries)

    return Shape(read, {"type": "object", "additionalProperties": value.schema})
