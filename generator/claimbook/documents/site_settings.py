"""`mkdocs.yml`, read as data. Starting MkDocs would be slow, and would run the site's hooks."""

import os
from contextlib import suppress
from pathlib import Path

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from claimbook.documents.files import Read, read_source
from claimbook.model.source import SourceFile
from claimbook.reading.yaml_file import Unreadable, compose


class SiteSettings:
    """A file that is missing or can't be read leaves every setting at its default."""

    def __init__(self, config: Path, read: Read = read_source) -> None:
        self.folder = config.parent
        self.files: dict[SourceFile, Node] = {}
        """The file, then those that it inherits from."""
        seen = set()
        with suppress(Unreadable):
            while config.is_file() and config.resolve() not in seen:
                seen.add(config.resolve())
                if not (tree := compose(file := read(config))):
                    break
                self.files[file] = tree
                config = config.parent / _first_text(values_at([tree], "INHERIT"))

    def option(self, *keys: str) -> str:
        return _first_text(values_at(list(self.files.values()), *keys))

    @property
    def docs(self) -> Path:
        return self.folder / (self.option("docs_dir") or "docs")

    @property
    def library(self) -> Path:
        return self.folder / (self.option("plugins", "claimbook", "items") or "items")


def values_at(nodes: list[Node], *keys: str) -> list[Node]:
    """The values at this path of keys. MkDocs lets a list of mappings stand for a mapping."""
    for key in keys:
        entries = [e for n in nodes for e in (n.value if isinstance(n, SequenceNode) else [n])]
        pairs = [pair for e in entries if isinstance(e, MappingNode) for pair in e.value]
        nodes = [value for name, value in pairs if name.value == key]
    return nodes


def _first_text(nodes: list[Node]) -> str:
    for node in nodes:
        if node.tag == "!ENV":
            return _from_environment(node)
        if isinstance(node, ScalarNode):
            return str(node.value)
    return ""


def _from_environment(node: Node) -> str:
    """MkDocs' `!ENV NAME`, or `!ENV [NAME, OTHER_NAME, default]`."""
    words = [node] if isinstance(node, ScalarNode) else node.value
    names = [word.value for word in words if isinstance(word, ScalarNode)]
    default = names.pop() if len(names) > 1 else ""
    return next((os.environ[name] for name in names if name in os.environ), default)
