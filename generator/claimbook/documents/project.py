"""A library together with the hand-written pages of its site."""

import os
from collections.abc import Callable
from pathlib import Path

from claimbook.documents.collection import id_of, read_documents
from claimbook.documents.pages import page_paths
from claimbook.model.library import Library
from claimbook.reading.library import (
    NoLibrary,
    has_library,
    load,
    require_items,
    settings_only,
    with_documents,
)


def load_site(root: Path, config: Path, meanwhile: Callable[[], object] = lambda: None) -> Library:
    pages = page_paths(config)
    try:
        library = load(root, parallel=True, meanwhile=meanwhile)
    except NoLibrary:
        if not _may_lack_items(root, config):
            raise
        library = settings_only(root)
    ids = {id_of(path, root) for path in pages}
    return with_documents(library, read_documents(pages, root, ids, {})) if pages else library


def require_content(library: Library, config: Path) -> None:
    """Raises `NoLibrary` where `load_site` would."""
    if not library.items and not _may_lack_items(library.root, config):
        require_items(library)


def _may_lack_items(root: Path, config: Path) -> bool:
    """A site may have no library. One that names a library, or has begun one, needs items."""
    is_usual = os.path.relpath(root, config.parent) == "items"
    return is_usual and config.exists() and not has_library(root) and bool(page_paths(config))
