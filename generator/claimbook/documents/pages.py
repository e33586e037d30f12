"""Which files are the hand-written pages of a site."""

import os
from contextlib import suppress
from pathlib import Path

from yaml import MappingNode, ScalarNode

from claimbook.documents.files import documents_in, read_source
from claimbook.reading.yaml_file import Unreadable, compose

_MARKDOWN = (".md", ".markdown")


def page_paths(config: Path) -> list[Path]:
    """The Markdown files that MkDocs would publish with these settings, which need not exist."""
    settings = _plain_settings(config)
    folder = Path(os.path.relpath(config.parent / settings.get("docs_dir", "docs")))
    paths = [path for path in documents_in(folder, everywhere=True) if path.suffix in _MARKDOWN]
    if not paths:
        return []
    from pathspec import GitIgnoreSpec

    patterns = ["/templates/", settings.get("exclude_docs", ""), settings.get("draft_docs", "")]
    unpublished = GitIgnoreSpec.from_lines("\n".join(patterns).splitlines())
    return [path for path in paths if not unpublished.match_file(path.relative_to(folder))]


def _plain_settings(config: Path) -> dict[str, str]:
    """Starting MkDocs would take longer than the check, and would run the site's hooks."""
    with suppress(Unreadable):
        if isinstance(node := compose(read_source(config)), MappingNode):
            pairs = [pair for pair in node.value if all(type(n) is ScalarNode for n in pair)]
            return {key.value: value.value for key, value in pairs if value.value}
    return {}
