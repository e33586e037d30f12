"""Which files are the hand-written pages of a site."""

import os
from pathlib import Path

from claimbook.documents.files import documents_in
from claimbook.documents.site_settings import SiteSettings

_MARKDOWN = (".md", ".markdown")


def page_paths(config: Path) -> list[Path]:
    """The Markdown files that MkDocs would publish with these settings, which need not exist."""
    settings = SiteSettings(config)
    folder = Path(os.path.relpath(settings.docs))
    paths = [path for path in documents_in(folder, everywhere=True) if path.suffix in _MARKDOWN]
    if not paths:
        return []
    from pathspec import GitIgnoreSpec

    patterns = ["/templates/", settings.option("exclude_docs"), settings.option("draft_docs")]
    unpublished = GitIgnoreSpec.from_lines("\n".join(patterns).splitlines())
    return [path for path in paths if not unpublished.match_file(path.relative_to(folder))]
